//! [`Event`]: a point in a stream that can be waited for and timed.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use cuda_sys::CUevent;

use super::queue::RawEvent;
use super::{Context, Stream, Submission};
use crate::Result;

/// A point in a stream. Work is ordered without events; they are for timing, and for waiting on
/// part of a stream. Async code can [await](crate::EventFuture) one.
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
    /// INVARIANT: it was recorded once, after `latest`.
    pub(super) raw: Arc<RawEvent>,
    pub(super) latest: Submission,
    /// Its number among the stream's `Event`s, from 1.
    pub(super) serial: u64,
    pub(super) context: Context,
}

impl Stream {
    /// Makes an event that follows all work queued so far.
    ///
    /// # Errors
    /// Only the [common ones](crate::Error).
    #[doc(alias = "cudaEventRecord", alias = "cuEventRecord")]
    pub fn record(&self) -> Result<Event> {
        self.refuse_capture("an event")?;
        let (raw, latest, serial) = self.context().create(0, || self.queue().record_timed())?;
        Ok(Event { raw, latest, serial, context: self.context().clone() })
    }

    /// Makes later work on this stream wait for `event`, which may be of another device.
    ///
    /// # Errors
    /// [`WrongContext`](crate::Error::WrongContext) if `event` is of another driver.
    #[doc(alias = "cudaStreamWaitEvent", alias = "cuStreamWaitEvent")]
    pub fn wait(&self, event: &Event) -> Result<()> {
        self.refuse_capture("an event")?;
        self.context().require_reach(&event.context)?;
        let _current = self.api().make_current()?;
        self.queue().reserve().wait_for_event(&event.raw, event.latest.clone())
    }
}

impl Event {
    /// A second owner of this event.
    pub(super) fn share(&self) -> Self {
        let Self { raw, latest, serial, context } = self;
        Self { raw: raw.clone(), latest: latest.clone(), serial: *serial, context: context.clone() }
    }

    /// The raw handle, valid while this `Event` is. It must not be recorded again.
    pub fn raw(&self) -> CUevent {
        self.raw.raw()
    }

    /// Whether the work before the event has finished.
    ///
    /// # Errors
    /// [`Driver`](crate::Error::Driver) if a kernel has faulted.
    #[doc(alias = "cudaEventQuery", alias = "cuEventQuery")]
    pub fn is_finished(&self) -> Result<bool> {
        let finished = self.raw.query()?;
        if finished {
            self.latest.finish();
        }
        Ok(finished)
    }

    /// Waits for the work before the event.
    ///
    /// # Errors
    /// [`Driver`](crate::Error::Driver) if a kernel has faulted.
    #[doc(alias = "cudaEventSynchronize", alias = "cuEventSynchronize")]
    pub fn synchronize(&self) -> Result<()> {
        self.raw.synchronize()?;
        self.latest.finish();
        self.context.state().after_wait(None);
        Ok(())
    }

    /// Waits for both events, and gives the GPU's time from `start` to this one, or zero if this
    /// one came first.
    ///
    /// # Errors
    /// [`WrongContext`](crate::Error::WrongContext) if the two events are of different contexts.
    #[doc(alias = "cudaEventElapsedTime", alias = "cuEventElapsedTime")]
    pub fn since(&self, start: &Self) -> Result<Duration> {
        self.context.require(&start.context)?;
        start.synchronize()?;
        self.synchronize()?;
        let milliseconds = self.raw.milliseconds_since(&start.raw)?;
        Ok(Duration::try_from_secs_f32(milliseconds / 1e3).unwrap_or_default())
    }
}

impl fmt::Debug for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Event").field(&self.raw()).finish()
    }
}
