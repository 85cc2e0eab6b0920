//! Who is using each resource, and so what new work must wait for.
//!
//! One lock covers every resource of the process. It is held for a few loads and stores and never
//! across a driver call. That puts all work in one order, whichever resources, contexts and threads
//! it involves, so waits cannot form a cycle; and a launch pays for one lock, not one an argument.

mod history;
mod steps;

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use history::History;
pub(super) use steps::Claim;
use steps::Steps;

use super::queue::Queue;
use super::timeline::{Dependencies, Timeline};
use super::{Submission, Use, lock};
use crate::Error;
use crate::layout::Footprint;

static TRACKER: Mutex<Tracker> =
    Mutex::new(Tracker { usages: Vec::new(), vacant: Vec::new(), steps: Steps::new() });
/// Signalled when a step ends while another is waiting to start.
static STEP_ENDED: Condvar = Condvar::new();

pub(super) struct Tracker {
    usages: Vec<Usage>,
    vacant: Vec<usize>,
    pub steps: Steps,
}

#[derive(Default)]
struct Usage {
    history: History,
    restrictions: Restrictions,
}

/// What keeps work from a resource.
#[derive(Default)]
struct Restrictions {
    revoked: bool,
    read_only: bool,
    host_readers: usize,
    host_writer: bool,
}

/// Why a resource cannot be used just now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Refusal {
    Revoked,
    ReadOnly,
    LentToHost,
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::Revoked => Self::Revoked,
            Refusal::ReadOnly => Self::ReadOnly,
            Refusal::LentToHost => Self::LentToHost,
        }
    }
}

impl Restrictions {
    #[inline]
    fn refusal(&self, write: bool) -> Option<Refusal> {
        if self.revoked {
            Some(Refusal::Revoked)
        } else if write && self.read_only {
            Some(Refusal::ReadOnly)
        } else {
            (self.host_writer || (write && self.host_readers > 0)).then_some(Refusal::LentToHost)
        }
    }
}

/// A resource's index in the tracker. It is vacated by [`Tracker::remove`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Slot(usize);

#[inline]
pub(super) fn tracker() -> MutexGuard<'static, Tracker> {
    lock(&TRACKER)
}

/// Waits until step `id` may start. It gives the other streams whose steps it interrupts.
pub(super) fn start_step(mut tracker: MutexGuard<'static, Tracker>, id: u64) -> Vec<Arc<Queue>> {
    /// Longer than a closure takes that only queues work.
    const PATIENCE: Duration = Duration::from_millis(20);
    let mut since = None;
    loop {
        let overdue = since.as_ref().is_some_and(|since: &Instant| since.elapsed() >= PATIENCE);
        if let Some(interrupted) = tracker.steps.try_start(id, overdue) {
            return interrupted;
        }
        since.get_or_insert_with(Instant::now);
        let woken = STEP_ENDED.wait_timeout(tracker, PATIENCE);
        tracker = woken.unwrap_or_else(PoisonError::into_inner).0;
    }
}

pub(super) fn end_step(id: u64) {
    let mut tracker = tracker();
    let (queue, others_wait) = (tracker.steps.remove(id), tracker.steps.any_waiting());
    drop((tracker, queue));
    if others_wait {
        STEP_ENDED.notify_all();
    }
}

impl Tracker {
    pub fn insert(&mut self) -> Slot {
        Slot(self.vacant.pop().unwrap_or_else(|| {
            self.usages.push(Usage::default());
            self.usages.len() - 1
        }))
    }

    pub fn remove(&mut self, slot: Slot) {
        let usage = &mut self.usages[slot.0];
        usage.history.clear();
        usage.restrictions = Restrictions::default();
        self.vacant.push(slot.0);
    }

    #[inline]
    pub fn refusal(&self, slot: Slot, write: bool) -> Option<Refusal> {
        self.usages[slot.0].restrictions.refusal(write)
    }

    /// As [`add`](Self::add), if the use is allowed, is of the whole resource, and only brings the
    /// stream's last one up to date. Otherwise it is false, and changes nothing.
    #[inline(always)]
    pub fn repeat(&mut self, used: Use<'_>, stream_id: u64, index: u64) -> bool {
        let Usage { history, restrictions } = &mut self.usages[used.slot().0];
        used.is_whole()
            && restrictions.refusal(used.write).is_none()
            && history.repeat(used.write, stream_id, index)
    }

    /// Enters a use by work `index` of `timeline`, and adds what it must wait for to `dependencies`.
    /// It says whether other work is expected to wait for this use in turn.
    ///
    /// If the work is then never queued, that only makes later work wait when it need not.
    pub fn add(
        &mut self,
        used: Use<'_>,
        timeline: &Arc<Timeline>,
        index: u64,
        dependencies: &mut Dependencies,
    ) -> bool {
        let (history, part) = (&mut self.usages[used.slot().0].history, used.footprint());
        history.add(used.write, part.as_ref(), timeline, index, dependencies)
    }

    /// Forgets the work on other streams that a write has been put after, where it covers their
    /// bytes. Whatever would conflict with that work waits for the write.
    pub fn supersede(&mut self, used: Use<'_>, timeline: &Timeline, dependencies: &Dependencies) {
        if used.write {
            let written = used.footprint().unwrap_or(Footprint::ALL);
            self.usages[used.slot().0].history.supersede(&written, timeline, dependencies);
        }
    }

    /// The latest unfinished work on the resource, of each stream.
    pub fn unfinished(&self, slot: Slot) -> Vec<Submission> {
        self.usages[slot.0].history.unfinished()
    }

    /// Refuses all later work, and returns the unfinished.
    #[cfg(feature = "gl")]
    pub fn revoke(&mut self, slot: Slot) -> Vec<Submission> {
        self.usages[slot.0].restrictions.revoked = true;
        self.unfinished(slot)
    }

    #[cfg(any(feature = "gl", feature = "dlpack"))]
    pub fn forbid_writes(&mut self, slot: Slot) {
        self.usages[slot.0].restrictions.read_only = true;
    }

    /// Refuses GPU work that would conflict with the host's read or write until `end_host_access`,
    /// and returns the work that the host must wait for first.
    pub fn begin_host_access(&mut self, slot: Slot, write: bool) -> Vec<Submission> {
        let usage = &mut self.usages[slot.0];
        // The borrow behind this access shows that any guard it conflicts with was forgotten.
        usage.restrictions.host_readers =
            if write { 0 } else { usage.restrictions.host_readers + 1 };
        usage.restrictions.host_writer = write;
        usage.history.await_on_host(write)
    }

    pub fn end_host_access(&mut self, slot: Slot) {
        let usage = &mut self.usages[slot.0];
        usage.restrictions.host_readers = usage.restrictions.host_readers.saturating_sub(1);
        usage.restrictions.host_writer = false;
    }
}

#[cfg(test)]
mod tests;
