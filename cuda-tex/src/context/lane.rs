//! A driver stream, and the events that stand for its marks.

#![allow(unsafe_code, reason = "calls the driver's stream and event functions")]

use std::collections::VecDeque;
use std::ptr;
use std::sync::{Arc, Mutex};

use cuda_sys::{self as sys, CUevent, CUstream};

use super::mark::Progress;
use super::{Api, Handle, Mark, call, lock};
use crate::Result;

/// The events that a stream keeps. Past this an old one is recorded again, so a wait for the
/// work that it stood for waits a little longer than it must.
const EVENTS: usize = 32;

/// The stream behind a [`Stream`](super::Stream). It does not own the context's state.
pub(super) struct Lane {
    pub api: Arc<Api>,
    /// INVARIANT: valid while this lives if `owned`, and otherwise while its `Stream` does.
    pub raw: Handle<CUstream>,
    pub owned: bool,
    pub progress: Arc<Progress>,
    /// Held while a piece of work is numbered and queued, so that numbers follow the queue.
    pub turn: Mutex<Turn>,
    /// INVARIANT: each event was last recorded after the work with its number, numbers ascend, and
    /// only `Drop` destroys one that has been here.
    events: Mutex<VecDeque<(u64, Handle<CUevent>)>>,
}

#[derive(Default)]
pub(super) struct Turn {
    /// What the work in hand must wait for. It lives here to keep its allocation.
    pub needed: Vec<Mark>,
    /// For other streams, the latest mark that this one has waited for.
    followed: Vec<Mark>,
}

impl Lane {
    pub fn create(api: &Arc<Api>) -> Result<Arc<Self>> {
        let _entered = api.enter()?;
        let mut raw = ptr::null_mut();
        // SAFETY: it writes one local.
        unsafe { call!(api, cuStreamCreate(&mut raw, sys::CU_STREAM_NON_BLOCKING.0)) }?;
        Ok(Self::wrap(api, raw, true))
    }

    pub fn wrap(api: &Arc<Api>, raw: CUstream, owned: bool) -> Arc<Self> {
        Arc::new_cyclic(|lane| Self {
            api: api.clone(),
            raw: Handle(raw),
            owned,
            progress: Arc::new(Progress::new(lane.clone())),
            turn: Mutex::default(),
            events: Mutex::default(),
        })
    }

    /// Makes later work on this stream wait for the marks in `turn.needed`, and empties it.
    pub fn follow(&self, turn: &mut Turn) -> Result<()> {
        let Turn { needed, followed } = turn;
        for mark in needed.drain(..) {
            let covers = |seen: &Mark| seen.is_on(&mark.progress) && seen.ticket >= mark.ticket;
            if mark.is_on(&self.progress) || followed.iter().any(covers) {
                continue;
            }
            let Some(other) = mark.pending_lane() else {
                continue;
            };
            let (ticket, event) = other.event_after(mark.ticket)?;
            // SAFETY: `other` keeps the event alive, and our caller the stream.
            unsafe { call!(self.api, cuStreamWaitEvent(self.raw.0, event, 0)) }?;
            followed.retain(|seen| !seen.is_on(&mark.progress) && !seen.is_finished());
            followed.push(Mark { ticket, ..mark });
        }
        Ok(())
    }

    /// The earliest event that covers submitted work `ticket`, recorded now if there is none, and
    /// the number that it covers.
    pub fn event_after(&self, ticket: u64) -> Result<(u64, CUevent)> {
        let mut events = lock(&self.events);
        if let Some(&(covered, event)) =
            events.get(events.partition_point(|event| event.0 < ticket))
        {
            return Ok((covered, event.0));
        }
        debug_assert!(self.owned, "unfinished work on an adopted stream always has an event");
        self.record(&mut events, self.progress.submitted())
    }

    /// Gives work `ticket`, just queued on an adopted stream, its event, or else waits for it. The
    /// caller holds the `Stream`, and has not yet published the number.
    pub fn record_or_finish(&self, ticket: u64) -> Result<()> {
        let recorded = self.record(&mut lock(&self.events), ticket).map(drop);
        if recorded.is_err() {
            let _ = self.api.settle(self.synchronize());
            self.progress.finish(ticket);
        }
        recorded
    }

    /// Records an event now, when the driver has all work up to `covered`.
    fn record(
        &self,
        events: &mut VecDeque<(u64, Handle<CUevent>)>,
        covered: u64,
    ) -> Result<(u64, CUevent)> {
        let _entered = self.api.enter()?;
        if events.len() < EVENTS
            && !events.front().is_some_and(|old| self.progress.has_finished(old.0))
        {
            events.push_front((0, Handle(self.api.create_event(sys::CU_EVENT_DISABLE_TIMING)?)));
        }
        // The oldest stays until it is seen to finish. Otherwise a host that keeps far ahead would
        // only ever ask about recent work, and never learn that what it dropped can be destroyed.
        let at = usize::from(!self.progress.has_finished(events[0].0));
        let event = events[at].1;
        // SAFETY: the event is ours, and both callers have made sure that the stream is valid.
        unsafe { call!(self.api, cuEventRecord(event.0, self.raw.0)) }?;
        events.remove(at);
        events.push_back((covered, event));
        Ok((covered, event.0))
    }

    pub fn poll(&self, ticket: u64) -> Result<bool> {
        let covering = self.event_after(ticket)?;
        // If that has not finished, the oldest may still show that some work has.
        let oldest = lock(&self.events).front().map(|old| (old.0, old.1.0));
        let oldest = oldest.filter(|old| old.0 < covering.0);
        for (covered, event) in std::iter::once(covering).chain(oldest) {
            // SAFETY: the event lives as long as `self`.
            if !self.progress.has_finished(covered) && unsafe { self.api.query_event(event) }? {
                self.progress.finish(covered);
            }
        }
        Ok(self.progress.has_finished(ticket))
    }

    pub fn wait(&self, ticket: u64) -> Result<()> {
        let (covered, event) = self.event_after(ticket)?;
        let _entered = self.api.enter()?;
        // SAFETY: the event lives as long as `self`.
        unsafe { call!(self.api, cuEventSynchronize(event)) }?;
        self.progress.finish(covered);
        Ok(())
    }

    /// Waits for everything queued so far. The caller holds the `Stream`, or the lane is owned.
    pub fn synchronize(&self) -> Result<()> {
        let _entered = self.api.enter()?;
        let submitted = self.progress.submitted();
        // SAFETY: the caller keeps the stream valid.
        unsafe { call!(self.api, cuStreamSynchronize(self.raw.0)) }?;
        self.progress.finish(submitted);
        Ok(())
    }
}

impl Drop for Lane {
    fn drop(&mut self) {
        self.progress.finish(u64::MAX);
        let Ok(_entered) = self.api.insist() else {
            return;
        };
        // SAFETY: this lane made the events, and the stream if it is owned, and was their last
        // user.
        unsafe {
            for (_, event) in lock(&self.events).drain(..) {
                let _ = call!(self.api, cuEventDestroy_v2(event.0));
            }
            if self.owned {
                let _ = call!(self.api, cuStreamDestroy_v2(self.raw.0));
            }
        }
    }
}

impl Api {
    /// The context must be current.
    pub(super) fn create_event(&self, flags: sys::CUevent_flags) -> Result<CUevent> {
        let mut raw = ptr::null_mut();
        // SAFETY: it writes one local.
        unsafe { call!(self, cuEventCreate(&mut raw, flags.0)) }?;
        Ok(raw)
    }

    /// # Safety
    /// The event must be alive.
    pub(super) unsafe fn query_event(&self, event: CUevent) -> Result<bool> {
        let _entered = self.enter()?;
        // SAFETY: the caller vouches for the event.
        match unsafe { self.driver.cuEventQuery(event) } {
            Ok(sys::CUDA_ERROR_NOT_READY) => Ok(false),
            outcome => self.check("cuEventQuery", outcome).map(|()| true),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Buffer, fake::Gpu};

    #[test]
    fn a_stream_forgets_the_finished_streams_that_it_followed() -> Result<()> {
        let context = Gpu::new().context()?;
        let reader = context.stream()?;
        for _ in 0..5 {
            Buffer::<u8>::zeroed(&context.stream()?, 1)?.to_vec(&reader)?;
            context.synchronize()?;
        }
        assert_eq!(lock(&reader.lane.turn).followed.len(), 1);
        Ok(())
    }
}
