//! The events through which other streams, and the host, wait for a part of a stream's work.

#![allow(unsafe_code, reason = "calls the driver's event functions")]

use std::collections::VecDeque;
use std::ops::Range;
use std::ptr;
use std::sync::{Arc, Weak};

use cuda_sys::{self as sys, CUevent, CUresult};

use super::{Queue, Reservation};
use crate::context::api::Unused;
use crate::context::timeline::Timeline;
use crate::context::{Api, Handle, Submission, call, lock};
use crate::{Error, Result};

/// The events that a stream keeps for waits that may never come.
const FEW_EVENTS: usize = 32;
/// The driver queues about this much work on a stream, so no more events can be unfinished.
const MOST_EVENTS: usize = 1024;

/// How likely it is that something will wait for just one piece of work.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum EventNeed {
    None,
    /// Its event may be taken for later work.
    Possible,
    Expected,
}

/// INVARIANT: `raw` is an event of `api`'s context, which only `Drop` destroys.
pub(crate) struct RawEvent {
    api: Arc<Api>,
    raw: Handle<CUevent>,
}

impl RawEvent {
    fn create(api: &Arc<Api>, flags: sys::CUevent_flags) -> Result<Arc<Self>> {
        let (_current, mut raw) = (api.make_current()?, ptr::null_mut());
        // SAFETY: it writes one local.
        unsafe { call!(api, cuEventCreate(&mut raw, flags.0)) }?;
        Ok(Arc::new(Self { api: api.clone(), raw: Handle(raw) }))
    }

    pub fn api(&self) -> &Api {
        &self.api
    }

    pub fn raw(&self) -> CUevent {
        self.raw.0
    }

    pub fn query(&self) -> Result<bool> {
        let _entered = self.api.enter()?;
        // SAFETY: by the invariant.
        self.api.is_ready("cuEventQuery", unsafe { self.api.driver().cuEventQuery(self.raw.0) })
    }

    pub fn synchronize(&self) -> Result<()> {
        let _entered = self.api.enter()?;
        // SAFETY: by the invariant.
        unsafe { call!(self.api, cuEventSynchronize(self.raw.0)) }
    }

    /// The GPU's time from `start`, an event of the same context, to this one.
    pub fn milliseconds_since(&self, start: &Self) -> Result<f32> {
        assert!(Arc::ptr_eq(&self.api, &start.api));
        let (_current, mut time) = (self.api.make_current()?, 0.0);
        // SAFETY: it writes one local, and both events are alive.
        unsafe { call!(self.api, cuEventElapsedTime(&mut time, start.raw.0, self.raw.0)) }?;
        Ok(time)
    }
}

impl Drop for RawEvent {
    fn drop(&mut self) {
        // SAFETY: by the invariant.
        unsafe { self.api.destroy(Unused::Event(self.raw)) };
    }
}

impl Api {
    pub(in crate::context) fn is_ready(
        &self,
        call: &'static str,
        answer: Result<CUresult, sys::Missing>,
    ) -> Result<bool> {
        match answer {
            Ok(sys::CUDA_ERROR_NOT_READY) => Ok(false),
            _ => self.check(call, answer).map(|()| true),
        }
    }
}

/// INVARIANT: each event was last recorded after the work with its number, and numbers ascend.
#[derive(Default)]
pub(super) struct Events {
    ours: VecDeque<Recorded>,
    users: VecDeque<UserEvent>,
    /// How many events users have recorded.
    user_count: u64,
    /// Why the latest work on an adopted stream got no event.
    failure: Option<CUresult>,
}

struct Recorded {
    index: u64,
    event: Arc<RawEvent>,
    need: EventNeed,
}

struct UserEvent {
    index: u64,
    serial: u64,
    event: Weak<RawEvent>,
}

impl UserEvent {
    /// Whether later work has finished. The end of work `index` does not show that the event is
    /// reached, since other code may have queued more before it.
    fn is_passed(&self, timeline: &Timeline) -> bool {
        timeline.has_finished(self.index + 1)
    }
}

impl Events {
    /// The earliest event after work `index`, with the number that it follows.
    fn after(&self, index: u64) -> Option<(u64, Arc<RawEvent>)> {
        let ours = self.ours.get(self.ours.partition_point(|it| it.index < index));
        let mut users = self.users.range(self.users.partition_point(|it| it.index < index)..);
        let user = users.find_map(|it| Some((it.index, it.event.upgrade()?)));
        ours.map(|it| (it.index, it.event.clone())).into_iter().chain(user).min_by_key(|it| it.0)
    }
}

impl Queue {
    /// The earliest event after submitted work `index`, recorded now if there is none, and the
    /// number that it follows.
    pub(in crate::context) fn event_after(&self, index: u64) -> Result<(u64, Arc<RawEvent>)> {
        let mut events = lock(&self.events);
        if let Some(found) = events.after(index) {
            return Ok(found);
        }
        if self.adopted {
            let status = events.failure.unwrap_or(sys::CUDA_ERROR_UNKNOWN);
            return Err(self.api.error("cuEventRecord", status, None));
        }
        self.require_no_capture()?;
        // SAFETY: it is not adopted, and the driver has all work that has been submitted.
        unsafe { self.record(&mut events, self.timeline.submitted(), EventNeed::Expected) }?;
        Ok(events.after(index).expect("an expected event is always recorded"))
    }

    /// # Safety
    /// The handle must be valid, and the driver must have all work up to `index`.
    unsafe fn record(&self, events: &mut Events, index: u64, need: EventNeed) -> Result<()> {
        let _current = self.api.make_current()?;
        let Some(event) = self.spare_event(&mut events.ours, need)? else { return Ok(()) };
        // SAFETY: nothing else has the event, and the caller vouches for the stream.
        unsafe { call!(self.api, cuEventRecord(event.raw.0, self.raw.0)) }?;
        events.ours.push_back(Recorded { index, event, need });
        Ok(())
    }

    /// An event whose work has finished, else a new one, else one that matters no more than `need`.
    fn spare_event(
        &self,
        ours: &mut VecDeque<Recorded>,
        need: EventNeed,
    ) -> Result<Option<Arc<RawEvent>>> {
        let finished = |it: &Recorded| self.timeline.has_finished(it.index);
        let unshared = |it: &Recorded| Arc::strong_count(&it.event) == 1;
        let expected = need == EventNeed::Expected;
        // A host that never waits has to ask now and then. One answer can free half of the events.
        let ask =
            expected && ours.len().is_multiple_of(FEW_EVENTS) && !ours.front().is_none_or(finished);
        if ask && ours[ours.len() / 2].event.query().unwrap_or(false) {
            self.timeline.finish(ours[ours.len() / 2].index);
        }
        if ours.front().is_some_and(|oldest| finished(oldest) && unshared(oldest)) {
            return Ok(ours.pop_front().map(|it| it.event));
        }
        if ours.len() >= if expected { MOST_EVENTS } else { FEW_EVENTS } {
            // The oldest stays until it is seen to finish. Otherwise a host that keeps far ahead
            // would only ever ask about recent work, and never learn that older work is done.
            let taken = (1..ours.len()).find(|&at| ours[at].need <= need && unshared(&ours[at]));
            if taken.is_some() || !expected {
                return Ok(taken.and_then(|at| ours.remove(at)).map(|it| it.event));
            }
        }
        RawEvent::create(&self.api, sys::CU_EVENT_DISABLE_TIMING).map(Some)
    }

    /// Records an event for a user, after all work so far. It serves our own waits too. It comes
    /// with that work, and its serial number.
    pub(in crate::context) fn record_timed(&self) -> Result<(Arc<RawEvent>, Submission, u64)> {
        let _current = self.api.make_current()?;
        let event = RawEvent::create(&self.api, sys::CU_EVENT_DEFAULT)?;
        let (_valid, latest) = (self.open_order(), self.timeline.latest());
        // SAFETY: the event is new, and the lock keeps the stream valid.
        unsafe { call!(self.api, cuEventRecord(event.raw.0, self.raw.0)) }?;
        let Events { users, user_count, .. } = &mut *lock(&self.events);
        if users.len() == users.capacity() {
            users.retain(|it| it.event.strong_count() > 0 && !it.is_passed(&self.timeline));
            users.reserve(users.len());
        }
        *user_count += 1;
        let (index, serial) = (latest.index, *user_count);
        users.push_back(UserEvent { index, serial, event: Arc::downgrade(&event) });
        Ok((event, latest, serial))
    }

    /// The first of `serials` that a user still has and that may not have been reached.
    pub(in crate::context) fn first_user_event(
        &self,
        serials: Range<u64>,
    ) -> Option<(u64, Arc<RawEvent>)> {
        let users = &lock(&self.events).users;
        let start =
            users.partition_point(|it| it.serial < serials.start || it.is_passed(&self.timeline));
        let mut asked = users.range(start..).take_while(|it| it.serial < serials.end);
        asked.find_map(|it| Some((it.serial, it.event.upgrade()?)))
    }

    /// Whether the driver has nothing left to run here. An adopted stream cannot be asked.
    fn is_idle(&self) -> Result<bool> {
        if self.adopted || self.require_no_capture().is_err() {
            return Ok(false);
        }
        let (_entered, submitted) = (self.api.enter()?, self.timeline.submitted());
        // SAFETY: it is not adopted.
        let answer = unsafe { self.api.driver().cuStreamQuery(self.raw.0) };
        let idle = self.api.is_ready("cuStreamQuery", answer)?;
        if idle {
            self.timeline.finish(submitted);
        }
        Ok(idle)
    }

    pub(in crate::context) fn poll(&self, index: u64) -> Result<bool> {
        // An event that is recorded only now would not be ready, however long ago the work ended.
        let has_event = lock(&self.events).after(index).is_some();
        if !has_event && self.is_idle()? {
            return Ok(true);
        }
        let covering = self.event_after(index)?;
        // If that has not finished, the oldest may still show that some work has.
        let oldest = lock(&self.events).ours.front().map(|it| (it.index, it.event.clone()));
        let oldest = oldest.filter(|oldest| oldest.0 < covering.0);
        for (covered, event) in std::iter::once(covering).chain(oldest) {
            if !self.timeline.has_finished(covered) && event.query()? {
                self.timeline.finish(covered);
            }
        }
        Ok(self.timeline.has_finished(index))
    }

    /// If work `index` has finished, lets the driver see that, which it does only in a wait. Until
    /// then it releases no memory that the work has freed.
    pub(in crate::context) fn confirm(&self, index: u64) -> Result<bool> {
        let finished = self.is_idle()? || self.event_after(index)?.1.query()?;
        if finished { self.wait(index).map(|()| true) } else { Ok(false) }
    }

    pub(in crate::context) fn wait(&self, index: u64) -> Result<()> {
        let (covered, event) = self.event_after(index)?;
        event.synchronize()?;
        self.timeline.finish(covered);
        Ok(())
    }
}

impl Reservation<'_> {
    /// Records the event that follows this work. An adopted stream's cannot be left until it is
    /// needed, since its owner may have destroyed the stream by then.
    pub(super) fn record_event(&self) {
        let (queue, index) = (self.queue, self.index);
        // SAFETY: the reservation keeps the stream valid, and its work has been queued.
        let record = |need| unsafe { queue.record(&mut lock(&queue.events), index, need) };
        if !queue.adopted {
            // This event only saves time: a wait that finds none records one.
            let _ = record(self.event);
            return;
        }
        // SAFETY: as above.
        let capture = unsafe { queue.check_capture() };
        let recorded =
            if let Err(Error::Capturing) = capture { capture } else { record(EventNeed::Expected) };
        match recorded {
            Ok(()) => {}
            // SAFETY: as above.
            Err(Error::Driver { .. }) if unsafe { queue.synchronize() }.is_ok() => {
                queue.timeline.finish(index)
            }
            // Waits for this work now fail until a later one succeeds, and what it uses is kept.
            Err(error) => lock(&queue.events).failure = error.status(),
        }
    }
}
