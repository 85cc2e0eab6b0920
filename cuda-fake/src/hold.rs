//! Keeps queued work from running, as a long kernel would, and puts off the waits for it.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crate::model::{Clock, thread_number};
use crate::state::State;

/// How long a wait gives other threads to signal a semaphore that it lies behind.
const SIGNAL_TIME_LIMIT: Duration = Duration::from_secs(1);

/// While this lives, queued work stays pending. From [`Gpu::hold`](crate::Gpu::hold).
#[derive(Debug)]
#[must_use = "the hold ends when this is dropped"]
pub struct Hold(Arc<Gate>);

#[derive(Debug, Default)]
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
    limit: Duration,
    pub context: usize,
    pub goal: Clock,
}

impl Drop for Hold {
    fn drop(&mut self) {
        self.0.change(|status| status.opened = true);
    }
}

impl Blocked {
    /// Returns once the hold has ended or some work has run, or with false at its time limit.
    pub fn wait(&self) -> bool {
        let is_unchanged = |now: &mut Status| !now.opened && *now == self.seen;
        let waited =
            self.gate.changed.wait_timeout_while(self.gate.status(), self.limit, is_unchanged);
        !waited.unwrap_or_else(PoisonError::into_inner).1.timed_out()
    }
}

impl State {
    pub fn hold(&mut self) -> Hold {
        let gate = Arc::new(Gate { thread: thread_number(), ..Gate::default() });
        self.gates.push(Arc::clone(&gate));
        Hold(gate)
    }

    pub fn is_held(&mut self) -> bool {
        self.gates.retain(|gate| !gate.status().opened);
        !self.gates.is_empty()
    }

    /// Puts off a wait for work that another thread holds, or may yet signal, and says whether it did.
    pub fn defer_wait(&mut self, context: usize, goal: &Clock) -> bool {
        let held = self.is_held() && self.queues.behind(goal).is_some();
        let hold = self.gates.iter().find(|gate| held && gate.thread != thread_number());
        let gate = hold
            .map(|gate| (gate, Duration::MAX))
            .or_else(|| self.lacks_signal(goal).then_some((&self.signal_gate, SIGNAL_TIME_LIMIT)));
        self.blocked = gate.map(|(gate, limit)| {
            let seen = *gate.status();
            Blocked { gate: gate.clone(), seen, limit, context, goal: goal.clone() }
        });
        self.blocked.is_some()
    }

    /// Has the waits that were put off look again, since their work may have run.
    pub fn retry_deferred_waits(&self) {
        let gates = self.gates.iter().chain([&self.signal_gate]);
        gates.for_each(|gate| gate.change(|status| status.waits += 1));
    }
}
