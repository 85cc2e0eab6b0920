//! [`Queue`]: a driver stream, and the numbering of its work.

#![allow(unsafe_code, reason = "calls the driver's stream functions")]

mod events;

use std::ptr;
use std::sync::{Arc, Mutex, MutexGuard};

use cuda_sys::{self as sys, CUstream};
use events::Events;
pub(super) use events::{EventNeed, RawEvent};

use super::api::Unused;
use super::timeline::{Dependencies, Timeline};
use super::{Api, Handle, Submission, call, lock};
use crate::{Error, Result};

/// The stream behind a [`Stream`](super::Stream). It does not own the context's state.
pub(crate) struct Queue {
    api: Arc<Api>,
    /// INVARIANT: valid while this lives, or if it is `adopted`, until `order` is closed.
    raw: Handle<CUstream>,
    adopted: bool,
    timeline: Arc<Timeline>,
    /// Held while a piece of work is numbered and queued, so that numbers follow the queue.
    order: Mutex<Order>,
    events: Mutex<Events>,
}

#[derive(Default)]
struct Order {
    dependencies: Dependencies,
    closed: bool,
}

/// The sole right to queue the next piece of work. Dropping it publishes that work's number whatever
/// has happened, since other threads may already be waiting for it.
pub(super) struct Reservation<'a> {
    queue: &'a Queue,
    order: MutexGuard<'a, Order>,
    index: u64,
    /// Whether an event is to follow the work.
    pub event: EventNeed,
}

impl Queue {
    pub(super) fn create(api: &Arc<Api>, priority: Option<i32>) -> Result<Arc<Self>> {
        let _current = api.make_current()?;
        let (mut raw, flags) = (ptr::null_mut(), sys::CU_STREAM_NON_BLOCKING.0);
        // SAFETY: each writes one local.
        unsafe {
            match priority {
                None => call!(api, cuStreamCreate(&mut raw, flags)),
                Some(priority) => call!(api, cuStreamCreateWithPriority(&mut raw, flags, priority)),
            }
        }?;
        Ok(Self::new(api, raw, false))
    }

    /// # Safety
    /// `raw` must be a stream of `api`'s context until [`close`](Self::close) has returned.
    pub(super) unsafe fn adopt(api: &Arc<Api>, raw: CUstream) -> Arc<Self> {
        Self::new(api, raw, true)
    }

    fn new(api: &Arc<Api>, raw: CUstream, adopted: bool) -> Arc<Self> {
        Arc::new_cyclic(|queue| Self {
            api: api.clone(),
            raw: Handle(raw),
            adopted,
            timeline: Arc::new(Timeline::new(api.id(), queue.clone())),
            order: Mutex::default(),
            events: Mutex::default(),
        })
    }

    /// Ends all use of an adopted stream's handle, unless it is the legacy stream's, which stays valid.
    pub(super) fn close(&self) {
        if self.adopted && !self.raw.0.is_null() && self.raw.0 != sys::CU_STREAM_LEGACY {
            lock(&self.order).closed = true;
        }
    }

    #[inline]
    pub(super) fn api(&self) -> &Api {
        &self.api
    }

    #[inline]
    pub(super) fn raw(&self) -> CUstream {
        self.raw.0
    }

    #[inline]
    pub(super) fn is_adopted(&self) -> bool {
        self.adopted
    }

    #[inline]
    pub(super) fn timeline(&self) -> &Arc<Timeline> {
        &self.timeline
    }

    /// Locks the order, which keeps the handle valid.
    #[inline]
    fn open_order(&self) -> MutexGuard<'_, Order> {
        let order = lock(&self.order);
        assert!(!order.closed, "an adopted stream is used only while its `Stream` lives");
        order
    }

    /// Refuses a stream on which other code is recording a graph. Our work would become part of
    /// that graph, which we cannot track, and a wait would invalidate it.
    pub(super) fn require_no_capture(&self) -> Result<()> {
        let _valid = self.adopted.then(|| self.open_order());
        // SAFETY: the stream is ours, or the lock keeps it valid.
        unsafe { self.check_capture() }
    }

    /// # Safety
    /// The handle must be valid.
    unsafe fn check_capture(&self) -> Result<()> {
        let (_current, mut status) = (self.api.make_current()?, sys::CU_STREAM_CAPTURE_STATUS_NONE);
        // SAFETY: it writes one local, and the caller vouches for the stream.
        match unsafe { self.api.driver().cuStreamIsCapturing(self.raw.0, &mut status) } {
            Ok(sys::CUDA_SUCCESS) if status == sys::CU_STREAM_CAPTURE_STATUS_NONE => Ok(()),
            // The second: this is the legacy stream, and a stream that it waits for is recording.
            Ok(sys::CUDA_SUCCESS | sys::CUDA_ERROR_STREAM_CAPTURE_IMPLICIT) => {
                Err(Error::Capturing)
            }
            outcome => self.api.check("cuStreamIsCapturing", outcome),
        }
    }

    #[inline]
    pub(super) fn reserve(&self) -> Reservation<'_> {
        self.reserve_with(self.open_order())
    }

    /// As [`reserve`](Self::reserve), unless the stream is closed or other code is recording on it.
    #[cfg(feature = "dlpack")]
    pub(super) fn try_reserve(&self) -> Option<Reservation<'_>> {
        let order = lock(&self.order);
        // SAFETY: it is not closed, and the lock keeps it so.
        let usable = !order.closed && unsafe { self.check_capture() }.is_ok();
        usable.then(|| self.reserve_with(order))
    }

    #[inline]
    fn reserve_with<'a>(&'a self, order: MutexGuard<'a, Order>) -> Reservation<'a> {
        Reservation {
            queue: self,
            order,
            index: self.timeline.submitted() + 1,
            event: EventNeed::None,
        }
    }

    /// Numbers whatever other code has queued so far.
    pub(super) fn submit_nothing(&self) -> Submission {
        self.timeline.at(self.reserve().index)
    }

    /// Queues work after `earlier`, which may be of any stream.
    pub(super) fn submit_after(
        &self,
        earlier: &[Submission],
        enqueue: impl FnOnce(CUstream) -> Result<()>,
    ) -> Result<Submission> {
        // Waiting here, before reserving, keeps these out of the tracker's order of waits.
        earlier.iter().for_each(|submission| drop(submission.pending_queue()));
        let _current = self.api.make_current()?;
        self.require_no_capture()?;
        let mut reservation = self.reserve();
        reservation.dependencies().needed.extend_from_slice(earlier);
        reservation.follow()?;
        enqueue(self.raw.0).map(|()| self.timeline.at(reservation.index))
    }

    /// Waits for everything queued so far.
    ///
    /// # Safety
    /// If the stream is adopted, it must not be closed meanwhile.
    pub(super) unsafe fn synchronize(&self) -> Result<()> {
        let (_entered, submitted) = (self.api.enter()?, self.timeline.submitted());
        // SAFETY: the caller keeps the stream valid.
        unsafe { call!(self.api, cuStreamSynchronize(self.raw.0)) }?;
        self.timeline.finish(submitted);
        Ok(())
    }

    /// Waits for our work up to `index`, by whichever way is open.
    pub(super) fn drain(&self, index: u64) -> Result<()> {
        if self.adopted || self.require_no_capture().is_err() {
            return self.wait(index);
        }
        // SAFETY: it is not adopted.
        unsafe { self.synchronize() }
    }
}

impl Reservation<'_> {
    #[inline]
    pub fn index(&self) -> u64 {
        self.index
    }

    #[inline]
    pub fn dependencies(&mut self) -> &mut Dependencies {
        &mut self.order.dependencies
    }

    /// Makes this and later work wait for all that is needed.
    pub fn follow(&mut self) -> Result<()> {
        while let Some(needed) = self.order.dependencies.needed.pop() {
            if needed.is_on(&self.queue.timeline)
                || self.order.dependencies.is_after(&needed.timeline, needed.index)
            {
                continue;
            }
            if let Some(other) = needed.pending_queue().filter(|other| !other.api.has_stopped()) {
                // Another device's reset has ended its work, and is no failure of ours.
                if !Arc::ptr_eq(&other.api, &self.queue.api)
                    && other.api.require_alive().is_err()
                    && other.api.was_reset()
                {
                    continue;
                }
                let (covered, event) = other.event_after(needed.index)?;
                self.wait_for_event(&event, Submission { index: covered, ..needed })?;
            }
        }
        Ok(())
    }

    /// Makes this and later work wait for `event`, which was recorded after `covered`.
    pub fn wait_for_event(&mut self, event: &RawEvent, covered: Submission) -> Result<()> {
        let Queue { api, raw, .. } = self.queue;
        if !ptr::eq(event.api(), &**api) {
            assert!(event.api().driver() == api.driver(), "callers refuse another driver's work");
            event.api().require_alive()?;
        }
        // SAFETY: the event is alive and of this driver, and the lock keeps the stream valid.
        unsafe { call!(api, cuStreamWaitEvent(raw.0, event.raw(), 0)) }?;
        self.order.dependencies.add_followed(covered);
        Ok(())
    }
}

impl Drop for Reservation<'_> {
    #[inline]
    fn drop(&mut self) {
        self.order.dependencies.needed.clear();
        if self.queue.adopted || self.event != EventNeed::None {
            self.record_event();
        }
        self.queue.timeline.publish(self.index);
    }
}

impl Drop for Queue {
    fn drop(&mut self) {
        self.timeline.finish(u64::MAX);
        if !self.adopted {
            // SAFETY: this queue made the stream, and was its last user.
            unsafe { self.api.destroy(Unused::Stream(self.raw)) };
        }
    }
}
