//! Makes a call that takes several submissions one step: a conflicting call on another thread comes
//! wholly before it, or wholly after.

use std::marker::PhantomData;
use std::sync::Arc;

use super::queue::Queue;
use super::tracker::{end_step, start_step, tracker};
use super::{Stream, Uses};
use crate::Result;

/// While this lives, other threads' conflicting calls wait.
pub(super) struct Step<'a> {
    id: u64,
    queue: Option<&'a Queue>,
    /// The other streams on which a closure of `Stream::external` has queued work that conflicts
    /// with this step, and may queue more after it.
    pub interrupted: Vec<Arc<Queue>>,
    this_thread: PhantomData<*const ()>,
}

impl<'a> Step<'a> {
    /// Waits for the conflicting steps that came first. No lock may be held meanwhile.
    pub fn begin(
        queue: Option<&'a Arc<Queue>>,
        uses: &dyn Uses,
        runs_user_code: bool,
    ) -> Result<Self> {
        let mut tracker = tracker();
        let mut claims = tracker.steps.new_claims();
        uses.each(&mut |used| claims.push(used.claim()))?;
        let id = tracker.steps.push(queue.cloned(), claims, runs_user_code);
        let interrupted = start_step(tracker, id);
        Ok(Self { id, queue: queue.map(|queue| &**queue), interrupted, this_thread: PhantomData })
    }
}

impl Drop for Step<'_> {
    fn drop(&mut self) {
        for other in &self.interrupted {
            let Some(ours) = self.queue else { break };
            let latest = [ours.timeline().latest()];
            if other.submit_after(&latest, |_| Ok(())).is_err() {
                let _ = latest[0].wait();
            }
        }
        end_step(self.id);
    }
}

impl Stream {
    /// Runs `body`, whose submissions on this stream read and write no more than `uses`, as one step.
    pub(crate) fn step<R>(&self, uses: &dyn Uses, body: impl FnOnce() -> Result<R>) -> Result<R> {
        self.run_step(uses, false, body)
    }

    /// As [`step`](Self::step), for a `body` that calls a user's closure.
    pub(crate) fn user_step<R>(
        &self,
        uses: &dyn Uses,
        body: impl FnOnce() -> Result<R>,
    ) -> Result<R> {
        self.run_step(uses, true, body)
    }

    fn run_step<R>(
        &self,
        uses: &dyn Uses,
        runs_user_code: bool,
        body: impl FnOnce() -> Result<R>,
    ) -> Result<R> {
        if self.is_recording() {
            return body();
        }
        if self.api().is_inherited() {
            return Err(crate::Error::Forked);
        }
        let step = Step::begin(Some(self.queue()), uses, runs_user_code)?;
        for other in &step.interrupted {
            self.queue().submit_after(&[other.submit_nothing()], |_| Ok(()))?;
        }
        body()
    }
}
