//! [`Steps`]: the calls in progress that take several submissions, and those that wait for them.
//!
//! A step claims all that it uses at once, and steps that conflict start in the order that they
//! came. Only `Stream::external` runs a user's code inside a step, so only there can a thread that
//! holds one step ask for another. Such a nested step could wait for ever: for a step of its own
//! thread, or of a thread that is waiting for it in turn. It interrupts those steps instead.
//!
//! A user's code may also wait for any thread that does not conflict with it. So a step that waits for
//! such code does not hold up the steps behind it.

use std::ptr;
use std::sync::Arc;

use super::Slot;
use crate::context::queue::Queue;
use crate::layout::Footprint;

/// A read or a write of a resource by a step.
pub(crate) struct Claim {
    pub(in crate::context) slot: Slot,
    pub write: bool,
    pub footprint: Footprint,
}

struct Step {
    id: u64,
    thread: usize,
    /// `None` for the host's own access.
    queue: Option<Arc<Queue>>,
    claims: Vec<Claim>,
    runs_user_code: bool,
    running: bool,
    interrupts: Vec<u64>,
}

impl Step {
    fn conflicts_with(&self, other: &Claim) -> bool {
        self.claims.iter().any(|claim| {
            claim.slot == other.slot
                && (claim.write || other.write)
                && claim.footprint.may_meet(&other.footprint)
        })
    }

    fn is_on(&self, queue: &Queue) -> bool {
        self.queue.as_deref().is_some_and(|ours| ptr::eq(ours, queue))
    }
}

pub(crate) struct Steps {
    /// In the order that they came.
    open: Vec<Step>,
    next_id: u64,
    /// An ended step's list, to spare the next an allocation.
    spare_claims: Vec<Claim>,
}

/// A number that no other living thread has. Unlike `thread::current`, it works in any destructor.
fn this_thread() -> usize {
    thread_local!(static LOCAL: u8 = const { 0 });
    LOCAL.with(|local| ptr::from_ref(local).addr())
}

impl Steps {
    pub const fn new() -> Self {
        Self { open: Vec::new(), next_id: 0, spare_claims: Vec::new() }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.open.is_empty()
    }

    pub fn any_waiting(&self) -> bool {
        self.open.iter().any(|step| !step.running)
    }

    /// An empty list, for [`push`](Self::push).
    pub fn new_claims(&mut self) -> Vec<Claim> {
        std::mem::take(&mut self.spare_claims)
    }

    /// Adds a step of this thread, which has yet to start.
    pub fn push(
        &mut self,
        queue: Option<Arc<Queue>>,
        claims: Vec<Claim>,
        runs_user_code: bool,
    ) -> u64 {
        let (id, thread) = (self.next_id, this_thread());
        self.next_id += 1;
        self.open.push(Step {
            id,
            thread,
            queue,
            claims,
            runs_user_code,
            running: false,
            interrupts: Vec::new(),
        });
        id
    }

    /// Gives the step's stream, to be dropped outside the lock.
    pub fn remove(&mut self, id: u64) -> Option<Arc<Queue>> {
        let mut step = self.open.remove(self.position(id));
        step.claims.clear();
        self.spare_claims = step.claims;
        step.queue
    }

    fn position(&self, id: u64) -> usize {
        self.open.partition_point(|step| step.id < id)
    }

    fn innermost(&self, thread: usize) -> Option<&Step> {
        self.open.iter().rfind(|step| step.thread == thread && step.running)
    }

    fn rivals<'a>(&'a self, step: &'a Step) -> impl Iterator<Item = &'a Step> {
        let conflicts = |other: &&Step| step.claims.iter().any(|claim| other.conflicts_with(claim));
        self.open.iter().filter(|other| other.id != step.id).filter(conflicts)
    }

    /// Whether this thread may submit `claim` on `queue` without a new step.
    pub fn admits(&self, queue: &Queue, claim: &Claim) -> bool {
        let mut rivals = self.open.iter().filter(|step| step.conflicts_with(claim));
        match self.innermost(this_thread()) {
            None => rivals.next().is_none(),
            Some(ours) => rivals.all(|rival| {
                !rival.running
                    || (rival.thread == ours.thread && rival.is_on(queue))
                    || (ours.is_on(queue) && ours.interrupts.contains(&rival.id))
            }),
        }
    }

    /// Starts a step unless it must wait, and gives the other streams whose steps it interrupts.
    /// `overdue` says that it has already waited for a while.
    pub fn try_start(&mut self, id: u64, overdue: bool) -> Option<Vec<Arc<Queue>>> {
        let at = self.position(id);
        let step = &self.open[at];
        // The steps in the line may be waiting for this thread's outer step, so it goes past them.
        let nested = self.innermost(step.thread).is_some();
        // If closures passed at once, a run of them that read could keep a writer out for ever.
        let passes = |waiting: &Step| {
            (overdue || !step.runs_user_code)
                && self.rivals(waiting).any(|it| it.running && it.runs_user_code)
        };
        let (mut interrupts, mut queues) = (Vec::new(), Vec::new());
        for rival in self.rivals(step) {
            if rival.running && self.waits_for(rival.thread, step.thread) {
                interrupts.push(rival.id);
                queues.extend(rival.queue.iter().filter(|queue| !step.is_on(queue)).cloned());
            } else if rival.running || (!nested && rival.id < id && !passes(rival)) {
                return None;
            }
        }
        (self.open[at].running, self.open[at].interrupts) = (true, interrupts);
        Some(queues)
    }

    /// Whether `thread` is `other`, or cannot go on until a step of `other` has ended.
    fn waits_for(&self, thread: usize, other: usize) -> bool {
        let (mut reached, mut next) = (vec![thread], 0);
        while let Some(&thread) = reached.get(next) {
            let waiting = self.open.iter().filter(|step| step.thread == thread && !step.running);
            for rival in waiting.flat_map(|step| self.rivals(step)).filter(|rival| rival.running) {
                if !reached.contains(&rival.thread) {
                    reached.push(rival.thread);
                }
            }
            next += 1;
        }
        reached.contains(&other)
    }
}
