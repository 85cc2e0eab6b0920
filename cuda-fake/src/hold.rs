//! Keeps queued work from running, as a long kernel would.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use crate::model::{Clock, thread_number};
use crate::state::State;

/// While this lives, queued work stays pending. From [`Gpu::hold`](crate::Gpu::hold).
#[derive(Debug)]
#[must_use = "the hold ends when this is dropped"]
pub struct Hold(Arc<Gate>);

#[derive(Debug)]
pub(super) struct Gate {
    thread: u64,
    status: Mutex<Status>,
    changed: Condvar,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Status {
    opened: bool,
    /// The waits that have run work in spite of the hold.
    waits: u64,
}

impl Gate {
    fn status(&self) -> MutexGuard<'_, Status> {
        self.status.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn change(&self, change: impl FnOnce(&mut Status)) {
        change(&mut self.status());
        self.changed.notify_all();
    }
}

/// A wait that goes on once the call has let go of the machine's lock.
pub(super) struct Blocked {
    gate: Arc<Gate>,
    seen: Status,
    pub context: usize,
    pub goal: Clock,
}

impl Drop for Hold {
    fn drop(&mut self) {
        self.0.change(|status| status.opened = true);
    }
}

impl Blocked {
    /// Returns once the hold has ended, or its own thread has run some work.
    pub fn wait(&self) {
        let is_unchanged = |now: &mut Status| !now.opened && *now == self.seen;
        drop(self.gate.changed.wait_while(self.gate.status(), is_unchanged));
    }
}

impl State {
    pub fn hold(&mut self) -> Hold {
        let (status, changed) = Default::default();
        let gate = Arc::new(Gate { thread: thread_number(), status, changed });
        self.gates.push(Arc::clone(&gate));
        Hold(gate)
    }

    pub fn is_held(&mut self) -> bool {
        self.gates.retain(|gate| !gate.status().opened);
        !self.gates.is_empty()
    }

    /// Puts off a wait for work that another thread holds, and says whether it did.
    pub fn defer_wait(&mut self, context: usize, goal: &Clock) -> bool {
        let held = self.is_held() && self.queues.behind(goal).is_some();
        let gate = self.gates.iter().find(|gate| held && gate.thread != thread_number()).cloned();
        self.blocked = gate.map(|gate| {
            let seen = *gate.status();
            Blocked { gate, seen, context, goal: goal.clone() }
        });
        self.blocked.is_some()
    }

    /// Has the waits that were put off look again, since their work may have run.
    pub fn retry_deferred_waits(&self) {
        self.gates.iter().for_each(|gate| gate.change(|status| status.waits += 1));
    }
}
