//! Keeps queued work from running, as a long kernel would.

use std::sync::{Arc, OnceLock};

use crate::model::{Clock, thread_number};
use crate::state::State;

/// While this lives, queued work stays pending. From [`Gpu::hold`](crate::Gpu::hold).
#[derive(Debug)]
#[must_use = "the hold ends when this is dropped"]
pub struct Hold(Arc<Gate>);

#[derive(Debug)]
pub(super) struct Gate {
    thread: u64,
    opened: OnceLock<()>,
}

/// A wait that goes on once the call has let go of the machine's lock.
pub(super) struct Blocked {
    gate: Arc<Gate>,
    pub context: usize,
    pub goal: Clock,
}

impl Drop for Hold {
    fn drop(&mut self) {
        self.0.opened.get_or_init(|| ());
    }
}

impl Blocked {
    pub fn wait(&self) {
        self.gate.opened.wait();
    }
}

impl State {
    pub fn hold(&mut self) -> Hold {
        let gate = Arc::new(Gate { thread: thread_number(), opened: OnceLock::new() });
        self.gates.push(Arc::clone(&gate));
        Hold(gate)
    }

    pub fn is_held(&mut self) -> bool {
        self.gates.retain(|gate| gate.opened.get().is_none());
        !self.gates.is_empty()
    }

    /// Puts off a wait for work that another thread holds, and says whether it did.
    pub fn defer_wait(&mut self, context: usize, goal: &Clock) -> bool {
        let held = self.is_held() && self.queues.behind(goal).is_some();
        let gate = self.gates.iter().find(|gate| held && gate.thread != thread_number()).cloned();
        self.blocked = gate.map(|gate| Blocked { gate, context, goal: goal.clone() });
        self.blocked.is_some()
    }
}
