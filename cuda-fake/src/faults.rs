//! Counts driver calls, and fails the chosen ones.

use std::collections::BTreeMap;

use cuda_sys::CUresult;

use super::report::{Outcome, Refusal};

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
    pub by_name: BTreeMap<&'static str, u64>,
    /// The export being served.
    pub current: &'static str,
    pub planned: Vec<Planned>,
    pub failed: Vec<&'static str>,
}

impl Calls {
    pub fn begin(&mut self, name: &'static str) -> Outcome {
        self.total += 1;
        *self.by_name.entry(name).or_default() += 1;
        self.current = name;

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
