//! How far each stream has got, and points in its work.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};
use std::sync::{Arc, Weak};
use std::thread;
use std::time::Duration;

use super::queue::Queue;
use crate::Result;

/// How far a stream has got. Its work is numbered from 1 in the order that it is queued.
pub(super) struct Timeline {
    /// No other stream has had it.
    pub id: u64,
    /// The driver's number for its context.
    pub context_id: u64,
    /// The driver has been given all work up to this number.
    submitted: AtomicU64,
    /// All work up to this number is known to have finished.
    finished: AtomicU64,
    /// The latest work that another stream, or a lock, has had to wait for, or 0.
    pub awaited: AtomicU64,
    /// The latest free of pool memory that the driver may not have seen to finish, or 0.
    pub unconfirmed_free: AtomicU64,
    /// INVARIANT: a queue is only dropped once its tracked work is over.
    queue: Weak<Queue>,
}

impl Timeline {
    pub fn new(context_id: u64, queue: Weak<Queue>) -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self {
            id: NEXT.fetch_add(1, Relaxed),
            context_id,
            submitted: 0.into(),
            finished: 0.into(),
            awaited: 0.into(),
            unconfirmed_free: 0.into(),
            queue,
        }
    }

    pub fn queue(&self) -> Option<Arc<Queue>> {
        self.queue.upgrade()
    }

    pub fn is_destroyed(&self) -> bool {
        self.queue.strong_count() == 0
    }

    #[inline]
    pub fn submitted(&self) -> u64 {
        self.submitted.load(Acquire)
    }

    #[inline]
    pub fn publish(&self, index: u64) {
        self.submitted.store(index, Release);
    }

    #[inline]
    pub fn has_finished(&self, index: u64) -> bool {
        self.finished.load(Acquire) >= index
    }

    pub fn finish(&self, index: u64) {
        self.finished.fetch_max(index, AcqRel);
    }

    pub fn at(self: &Arc<Self>, index: u64) -> Submission {
        Submission { timeline: self.clone(), index }
    }

    pub fn latest(self: &Arc<Self>) -> Submission {
        self.at(self.submitted())
    }
}

/// A piece of work on a stream, and so also all that came before it there.
#[derive(Clone)]
pub(crate) struct Submission {
    pub(super) timeline: Arc<Timeline>,
    pub(super) index: u64,
}

impl Submission {
    /// Whether the work is known to have finished. It asks the driver nothing.
    pub fn is_finished(&self) -> bool {
        self.timeline.has_finished(self.index)
    }

    /// Whether the work has finished or never will, since its own context has stopped.
    pub(super) fn is_over(&self) -> bool {
        self.is_finished() || self.timeline.queue().is_some_and(|queue| queue.api().has_stopped())
    }

    pub(super) fn is_on(&self, timeline: &Timeline) -> bool {
        self.timeline.id == timeline.id
    }

    /// Notes that a wait has shown the work to be finished.
    pub(super) fn finish(&self) {
        self.timeline.finish(self.index);
    }

    /// The stream, unless the work has finished. It returns once the driver has the work.
    pub(super) fn pending_queue(&self) -> Option<Arc<Queue>> {
        /// A driver call takes microseconds, unless its stream's queue is full.
        const YIELDS: usize = 100;
        // Only another thread, between taking its number and its driver call, makes this loop. That
        // thread waits for nothing but work registered before its own, so there is no cycle.
        for round in (0..).take_while(|_| self.timeline.submitted() < self.index) {
            if round < YIELDS {
                thread::yield_now()
            } else {
                thread::sleep(Duration::from_micros(50))
            }
        }
        if self.is_finished() { None } else { self.timeline.queue() }
    }

    /// Asks the driver whether the work has finished. If that fails, so will a wait for it.
    pub fn poll(&self) -> bool {
        self.timeline.submitted() >= self.index
            && self.pending_queue().is_none_or(|queue| queue.poll(self.index).unwrap_or(false))
    }

    /// Records an event now, so that a later wait for this work is not a wait for newer work too.
    #[cfg(feature = "fast-copy")]
    pub fn record_event(&self) {
        // If this fails, the wait records one.
        let _ = self.pending_queue().map(|queue| queue.event_after(self.index));
    }

    /// Waits for the work.
    pub fn wait(&self) -> Result<()> {
        self.pending_queue().map_or(Ok(()), |queue| queue.wait(self.index))
    }
}

/// What one stream has waited for on others, and what its next work has yet to.
#[derive(Default)]
pub(super) struct Dependencies {
    pub needed: Vec<Submission>,
    /// The latest on each stream, sorted by the streams' ids.
    followed: Vec<Submission>,
}

impl Dependencies {
    fn find(&self, timeline: &Timeline) -> Result<usize, usize> {
        self.followed.binary_search_by_key(&timeline.id, |followed| followed.timeline.id)
    }

    /// Whether all later work on this stream comes after work `index` of another.
    pub fn is_after(&self, timeline: &Timeline, index: u64) -> bool {
        timeline.has_finished(index)
            || self.find(timeline).is_ok_and(|at| self.followed[at].index >= index)
    }

    /// Notes that a wait for `submission` has been queued.
    pub fn add_followed(&mut self, submission: Submission) {
        if self.followed.len() == self.followed.capacity() {
            self.followed.retain(|followed| !followed.is_finished());
            self.followed.reserve(self.followed.len());
        }
        match self.find(&submission.timeline) {
            Ok(at) => self.followed[at].index = self.followed[at].index.max(submission.index),
            Err(at) => self.followed.insert(at, submission),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stream_forgets_the_finished_streams_that_it_followed() {
        let mut dependencies = Dependencies::default();
        for _ in 0..100 {
            let other = Arc::new(Timeline::new(0, Weak::new()));
            dependencies.add_followed(other.at(2));
            assert!(dependencies.is_after(&other, 2) && !dependencies.is_after(&other, 3));
            other.finish(2);
        }
        assert!(dependencies.followed.len() < 10);
    }
}
