//! Points in a stream's work, and what is known of them.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Weak};

use super::lane::Lane;
use crate::Result;

/// How far a stream has got. Work is numbered from 1 in the order that it is queued.
pub(super) struct Progress {
    /// The driver has been given all work up to this number.
    submitted: AtomicU64,
    /// All work up to this number is known to have finished.
    finished: AtomicU64,
    /// INVARIANT: a lane is only dropped once its work has finished or its context has faulted.
    pub lane: Weak<Lane>,
}

impl Progress {
    pub fn new(lane: Weak<Lane>) -> Self {
        Self { submitted: AtomicU64::new(0), finished: AtomicU64::new(0), lane }
    }

    #[inline]
    pub fn submitted(&self) -> u64 {
        self.submitted.load(Ordering::Acquire)
    }

    #[inline]
    pub fn publish(&self, ticket: u64) {
        self.submitted.store(ticket, Ordering::Release);
    }

    #[inline]
    pub fn has_finished(&self, ticket: u64) -> bool {
        self.finished.load(Ordering::Acquire) >= ticket
    }

    pub fn finish(&self, ticket: u64) {
        self.finished.fetch_max(ticket, Ordering::AcqRel);
    }

    /// The mark of everything queued so far.
    pub fn now(self: &Arc<Self>) -> Mark {
        Mark { progress: self.clone(), ticket: self.submitted() }
    }
}

/// A piece of work on a stream, and so also all that came before it there.
#[derive(Clone)]
pub(crate) struct Mark {
    pub(super) progress: Arc<Progress>,
    pub(super) ticket: u64,
}

impl Mark {
    /// Whether the work is known to have finished. It asks the driver nothing.
    pub fn is_finished(&self) -> bool {
        self.progress.has_finished(self.ticket)
    }

    /// Whether the work has finished or never will, since its own context has faulted.
    pub(super) fn is_over(&self) -> bool {
        let faulted = |lane: Arc<Lane>| lane.api.fault().is_some();
        self.is_finished() || self.progress.lane.upgrade().is_some_and(faulted)
    }

    pub(super) fn is_on(&self, progress: &Arc<Progress>) -> bool {
        Arc::ptr_eq(&self.progress, progress)
    }

    /// Notes that a wait has shown the work to be finished.
    pub(super) fn finish(&self) {
        self.progress.finish(self.ticket);
    }

    /// The stream, unless the work has finished. It returns once the driver has the work.
    pub(super) fn pending_lane(&self) -> Option<Arc<Lane>> {
        // Only another thread, between taking its number and its driver call, makes this loop. That
        // thread waits for nothing but work registered before its own, so there is no cycle.
        while self.progress.submitted() < self.ticket {
            std::thread::yield_now();
        }
        if self.is_finished() { None } else { self.progress.lane.upgrade() }
    }

    /// Asks the driver whether the work has finished.
    pub fn poll(&self) -> Result<bool> {
        if self.progress.submitted() < self.ticket {
            return Ok(false);
        }
        self.pending_lane().map_or(Ok(true), |lane| lane.poll(self.ticket))
    }

    /// Records an event now, so that a later wait for this work is not a wait for newer work too.
    #[cfg(feature = "fast-copy")]
    pub fn anchor(&self) {
        // If this fails, the wait records one.
        let _ = self.pending_lane().map(|lane| lane.event_after(self.ticket));
    }

    /// Waits for the work.
    pub fn wait(&self) -> Result<()> {
        self.pending_lane().map_or(Ok(()), |lane| lane.wait(self.ticket))
    }
}
