//! [`Event`]: a point in a stream that can be waited for and timed.

#![allow(unsafe_code, reason = "calls the driver's event functions")]

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use cuda_sys::{self as sys, CUevent};

use super::{Api, Disposal, Handle, Mark, Object, Resource, Stream, Work, call};
use crate::Result;

/// A point in a stream. Work is ordered without events; they are for timing, and for waiting on
/// part of a stream.
///
/// ```
/// # let stream = cuda_tex::fake::Gpu::new().context()?.stream()?;
/// let start = stream.record()?;
/// let zeros = cuda_tex::Buffer::<f32>::zeroed(&stream, 1 << 10)?;
/// println!("{:?}", stream.record()?.since(&start)?);
/// # Ok::<(), cuda_tex::Error>(())
/// ```
#[doc(alias = "CUevent", alias = "cudaEvent_t")]
pub struct Event {
    /// INVARIANT: `resource` owns it, and it was recorded once, after `mark`.
    raw: Handle<CUevent>,
    resource: Arc<Resource>,
    mark: Mark,
}

impl Object for Handle<CUevent> {
    fn disposal(&self) -> Disposal {
        Disposal::Cheap
    }

    fn destroy(self: Box<Self>, api: &Api) -> Result<()> {
        // SAFETY: its `Event` is gone. The driver allows this while waits for it are queued.
        unsafe { call!(api, cuEventDestroy_v2(self.0)) }
    }
}

impl Stream {
    /// Makes an event that follows all work queued so far.
    #[doc(alias = "cudaEventRecord", alias = "cuEventRecord")]
    pub fn record(&self) -> Result<Event> {
        self.refuse_capture("an event")?;
        let (context, api) = (self.context(), self.context().api());
        let raw = Handle(context.create(0, || api.create_event(sys::CU_EVENT_DEFAULT))?);
        let (resource, mark) = (Resource::new(context, Box::new(raw)), self.mark());
        // SAFETY: `resource` keeps the event alive, and `submit` the stream.
        self.submit(Work::Launch, &[], &mut |stream| unsafe {
            call!(api, cuEventRecord(raw.0, stream))
        })?;
        Ok(Event { raw, resource, mark })
    }

    /// Makes later work on this stream wait for `event`, which may be of another device.
    #[doc(alias = "cudaStreamWaitEvent", alias = "cuStreamWaitEvent")]
    pub fn wait(&self, event: &Event) -> Result<()> {
        self.refuse_capture("an event")?;
        let api = self.context().api();
        self.context().require_driver(event.resource.context())?;
        // SAFETY: the event is alive and of this driver, and `submit` keeps the stream alive.
        self.submit(Work::Launch, &[], &mut |stream| unsafe {
            call!(api, cuStreamWaitEvent(stream, event.raw.0, 0))
        })
    }
}

impl Event {
    fn api(&self) -> &Api {
        self.resource.context().api()
    }

    /// The raw handle, valid while this `Event` is. It must not be recorded again.
    pub fn raw(&self) -> CUevent {
        self.raw.0
    }

    /// Whether the work before the event has finished.
    #[doc(alias = "cudaEventQuery", alias = "cuEventQuery")]
    pub fn is_finished(&self) -> Result<bool> {
        // SAFETY: the event is alive.
        unsafe { self.api().query_event(self.raw.0) }
    }

    /// Waits for the work before the event.
    #[doc(alias = "cudaEventSynchronize", alias = "cuEventSynchronize")]
    pub fn synchronize(&self) -> Result<()> {
        let _entered = self.api().enter()?;
        // SAFETY: the event is alive.
        unsafe { call!(self.api(), cuEventSynchronize(self.raw.0)) }?;
        self.mark.finish();
        Ok(())
    }

    /// Waits for both events, and gives the GPU's time from `start` to this one, or zero if this
    /// one came first.
    #[doc(alias = "cudaEventElapsedTime", alias = "cuEventElapsedTime")]
    pub fn since(&self, start: &Self) -> Result<Duration> {
        self.resource.context().require(start.resource.context())?;
        start.synchronize()?;
        self.synchronize()?;
        let _entered = self.api().enter()?;
        let mut milliseconds = 0.0;
        // SAFETY: it writes one local, and both events are alive and of this context.
        unsafe {
            call!(self.api(), cuEventElapsedTime(&mut milliseconds, start.raw.0, self.raw.0))
        }?;
        Ok(Duration::try_from_secs_f32(milliseconds / 1e3).unwrap_or_default())
    }
}

impl fmt::Debug for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Event").field(&self.raw.0).finish()
    }
}
