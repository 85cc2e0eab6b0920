//! Counts driver calls, and fails the chosen ones.

use cuda_sys::CUresult;
use rustc_hash::FxHashMap;

use super::report::{Outcome, Refusal};

const MAX_UNCOUNTED: usize = 4096;

/// A failure waiting for its call.
pub(super) struct Planned {
    /// The export that counts, or `None` for all.
    pub function: Option<&'static str>,
    /// How many such calls from now; `None` fails every one.
    pub countdown: Option<u64>,
    pub status: CUresult,
}

#[derive(Default)]
pub(super) struct Calls {
    pub total: u64,
    by_name: FxHashMap<&'static str, u64>,
    /// The calls that `by_name` lacks. Under Miri, hashing a name would cost more than most calls.
    uncounted: Vec<&'static str>,
    /// The export being served.
    pub current: &'static str,
    pub planned: Vec<Planned>,
    pub failed: Vec<&'static str>,
}

impl Calls {
    /// How many there have been to the export `name`.
    pub fn to(&mut self, name: &str) -> u64 {
        self.count();
        self.by_name.get(name).copied().unwrap_or(0)
    }

    fn count(&mut self) {
        self.uncounted.drain(..).for_each(|name| *self.by_name.entry(name).or_default() += 1);
    }

    pub fn begin(&mut self, name: &'static str) -> Outcome {
        self.total += 1;
        self.current = name;
        self.uncounted.push(name);
        if self.uncounted.len() == MAX_UNCOUNTED {
            self.count();
        }
        if self.planned.is_empty() {
            return Ok(());
        }

        let mut due = None;
        self.planned.retain_mut(|planned| {
            if planned.function.is_none_or(|function| function == name) {
                planned.countdown = planned.countdown.map(|calls| calls - 1);
                if planned.countdown.is_none_or(|calls| calls == 0) {
                    due = Some(planned.status);
                }
            }
            planned.countdown != Some(0)
        });
        let Some(status) = due else { return Ok(()) };
        self.failed.push(name);
        Err(Refusal::new(status, "the test asked for this call to fail"))
    }
}
