//! [`Stream`]: making, waiting for and dropping one.

#![allow(
    unsafe_code,
    reason = "keeps an adopted stream's handle valid, and asks the driver about it"
)]

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};

use cuda_sys::CUstream;

use super::queue::Queue;
use super::{Api, Context, Object, Owner, Recorded, Retired, Submission, call};
use crate::Result;

/// A queue of GPU work.
///
/// Work on different streams overlaps, except where it shares memory and one side writes: there it
/// runs in the order of your calls, with no events to place.
///
/// ```
/// use cuda_tex::Buffer;
/// # let context = cuda_tex::fake::Gpu::new().context()?;
///
/// let (upload, download) = (context.stream()?, context.stream()?);
/// let buffer = Buffer::from_slice(&upload, &[1, 2, 3])?;
/// assert_eq!(buffer.to_vec(&download)?, [1, 2, 3]);
/// # Ok::<(), cuda_tex::Error>(())
/// ```
#[doc(alias = "CUstream", alias = "cudaStream_t")]
pub struct Stream {
    /// INVARIANT: of `context`, and not closed.
    queue: Arc<Queue>,
    context: Context,
    /// For a stream that records a graph, what the recorded work reads and writes. Nothing runs on
    /// such a stream, so it has no submissions.
    recorded: Option<Mutex<Recorded>>,
    /// What keeps an adopted stream alive.
    owner: Option<Owner>,
}

impl Context {
    /// Makes a stream. It does not wait for the legacy default stream.
    ///
    /// # Errors
    /// Only the [common ones](crate::Error).
    #[doc(alias = "cudaStreamCreate", alias = "cuStreamCreate")]
    pub fn stream(&self) -> Result<Stream> {
        Ok(Stream::new(self, self.create(0, || Queue::create(&self.state().api, None))?))
    }

    /// Makes a stream with a priority. A lower number is more urgent, and a plain stream has 0.
    ///
    /// The device starts the blocks of a more urgent stream's kernel first. It interrupts none that
    /// is running, and copies have no priority. A number outside
    /// [`stream_priorities`](Self::stream_priorities) counts as the nearest one inside.
    ///
    /// ```
    /// # let context = cuda_tex::fake::Gpu::new().context()?;
    /// let most_urgent = *context.stream_priorities()?.start();
    /// assert_eq!(context.stream_with_priority(most_urgent)?.priority()?, most_urgent);
    /// # Ok::<(), cuda_tex::Error>(())
    /// ```
    ///
    /// # Errors
    /// Only the [common ones](crate::Error).
    #[doc(alias = "cudaStreamCreateWithPriority", alias = "cuStreamCreateWithPriority")]
    pub fn stream_with_priority(&self, priority: i32) -> Result<Stream> {
        Ok(Stream::new(self, self.create(0, || Queue::create(&self.state().api, Some(priority)))?))
    }

    /// The priorities that the device tells apart, from the most urgent to the least.
    ///
    /// # Errors
    /// Only the [common ones](crate::Error).
    #[doc(alias = "cudaDeviceGetStreamPriorityRange", alias = "cuCtxGetStreamPriorityRange")]
    pub fn stream_priorities(&self) -> Result<RangeInclusive<i32>> {
        let (_entered, mut least, mut greatest) = (self.api().enter()?, 0, 0);
        // SAFETY: it writes two locals.
        unsafe { call!(self.api(), cuCtxGetStreamPriorityRange(&mut least, &mut greatest)) }?;
        Ok(greatest..=least)
    }

    /// A stream to record a graph on.
    pub(crate) fn recording_stream(&self) -> Result<Stream> {
        let mut stream = match self
            .reuse(None, |spare| matches!(spare, Object::RecordingStream(_)))?
            .map(Retired::into_object)
        {
            Some(Object::RecordingStream(queue)) => Stream::over(self, queue),
            _ => self.stream()?,
        };
        stream.recorded = Some(Mutex::default());
        Ok(stream)
    }
}

impl Stream {
    /// # Safety
    /// `raw` must be a stream of `context` while the result lives.
    pub(crate) unsafe fn adopt(context: &Context, raw: CUstream, owner: Owner) -> Self {
        // SAFETY: the caller vouches for it until our drop, which closes the queue.
        let mut stream = Self::new(context, unsafe { Queue::adopt(&context.state().api, raw) });
        stream.owner = Some(owner);
        stream
    }

    fn new(context: &Context, queue: Arc<Queue>) -> Self {
        context.state().add_timeline(queue.timeline());
        Self::over(context, queue)
    }

    fn over(context: &Context, queue: Arc<Queue>) -> Self {
        context.state().live_streams.fetch_add(1, Relaxed);
        Self { queue, context: context.clone(), recorded: None, owner: None }
    }

    /// A second owner of this stream. An adopted or a recording one can have none.
    #[cfg(feature = "gl")]
    pub(crate) fn share(&self) -> Option<Self> {
        let plain = !self.queue.is_adopted() && !self.is_recording();
        plain.then(|| Self::over(&self.context, self.queue.clone()))
    }

    /// The context that it belongs to.
    #[inline]
    pub fn context(&self) -> &Context {
        &self.context
    }

    #[inline]
    pub(crate) fn api(&self) -> &Api {
        self.queue.api()
    }

    #[inline]
    pub(super) fn queue(&self) -> &Arc<Queue> {
        &self.queue
    }

    #[inline]
    pub(super) fn recorded(&self) -> Option<&Mutex<Recorded>> {
        self.recorded.as_ref()
    }

    /// Ends a stream whose recording the driver has ended, and gives what was recorded.
    pub(crate) fn into_recorded(mut self) -> Recorded {
        let recorded = self.recorded.as_mut().and_then(|it| it.get_mut().ok().map(std::mem::take));
        // SAFETY: the queue has no handle that the release would destroy under another owner.
        unsafe {
            self.context.state().retire(Object::RecordingStream(self.queue.clone()), Vec::new())
        };
        recorded.expect("it is recording, and no panic can poison its lock").without_repeats()
    }

    /// The raw handle, valid while this `Stream` is.
    #[inline]
    pub fn raw(&self) -> CUstream {
        self.queue.raw()
    }

    /// Its [priority](Context::stream_with_priority).
    ///
    /// # Errors
    /// Only the [common ones](crate::Error).
    #[doc(alias = "cudaStreamGetPriority", alias = "cuStreamGetPriority")]
    pub fn priority(&self) -> Result<i32> {
        let (_entered, mut priority) = (self.api().enter()?, 0);
        // SAFETY: it writes one local, and only our drop closes the stream.
        unsafe { call!(self.api(), cuStreamGetPriority(self.raw(), &mut priority)) }?;
        Ok(priority)
    }

    /// Waits for all work on this stream.
    ///
    /// # Errors
    /// [`Driver`](crate::Error::Driver) if a kernel has faulted.
    #[doc(alias = "cudaStreamSynchronize", alias = "cuStreamSynchronize")]
    pub fn synchronize(&self) -> Result<()> {
        self.wait_quietly()?;
        self.after_wait();
        Ok(())
    }

    /// As [`synchronize`](Self::synchronize), but it releases nothing.
    pub(crate) fn wait_quietly(&self) -> Result<()> {
        self.refuse_capture("waiting")?;
        // SAFETY: only our drop closes it.
        unsafe { self.queue.synchronize() }
    }

    /// Asks the driver whether all work on this stream has finished. It must not be recording.
    #[cfg(feature = "fast-copy")]
    pub(crate) fn is_idle(&self) -> Result<bool> {
        let (api, _entered) = (self.api(), self.api().enter()?);
        // SAFETY: only our drop closes it.
        api.is_ready("cuStreamQuery", unsafe { api.driver().cuStreamQuery(self.raw()) })
    }

    /// Releases what a wait for this stream may have left idle, and keeps the budget.
    pub(crate) fn after_wait(&self) {
        self.context.state().after_wait(Some(&self.queue));
    }

    /// Waits for a copy into borrowed memory. Even on an error, the GPU has stopped writing it.
    pub(crate) fn finish_writing_host(&self) -> Result<()> {
        let (api, waited) = (self.api(), self.wait_quietly());
        if waited.is_err() && !api.has_stopped() && api.synchronize().is_err() && !api.has_stopped()
        {
            eprintln!(
                "cuda-tex: the GPU may still write borrowed memory, and cannot be waited for"
            );
            std::process::abort();
        }
        waited
    }

    /// Waits for a copy from borrowed memory. If no wait succeeds, what it reads is unspecified.
    pub(crate) fn finish_reading_host(&self) -> Result<()> {
        self.wait_quietly().inspect_err(|_| _ = self.api().synchronize())
    }

    /// All work queued so far.
    pub(crate) fn latest(&self) -> Submission {
        self.queue.timeline().latest()
    }

    /// Whether new work on this stream follows `earlier` with no wait.
    pub(crate) fn is_after(&self, earlier: &Submission) -> bool {
        earlier.is_on(self.queue.timeline()) || earlier.is_finished()
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        if self.api().is_inherited() {
            return std::mem::forget((self.queue.clone(), self.owner.take()));
        }
        let state = self.context.state();
        state.live_streams.fetch_sub(1, Relaxed);
        self.queue.close();
        if !self.is_recording() {
            // SAFETY: releasing it only drops this reference, after the stream's work.
            unsafe { state.retire(Object::Stream(self.queue.clone()), vec![self.latest()]) };
        }
    }
}

impl fmt::Debug for Stream {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stream").field("context", &self.context).field("raw", &self.raw()).finish()
    }
}
