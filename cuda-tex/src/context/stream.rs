//! [`Stream`]: making, waiting for and dropping one.

use std::fmt;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};

use cuda_sys::CUstream;

use super::capture::Recorded;
use super::lane::Lane;
use super::{Api, Context, Disposal, Mark, Object, Owner, lock};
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
    pub(super) lane: Arc<Lane>,
    pub(super) context: Context,
    /// For a stream that records a graph, what the recorded work reads and writes. Nothing runs on
    /// such a stream, so no mark is ever on it.
    pub(super) captured: Option<Mutex<Recorded>>,
    /// What keeps an adopted stream alive.
    owner: Option<Owner>,
}

impl Context {
    /// Makes a stream. It does not wait for the legacy default stream.
    #[doc(alias = "cudaStreamCreate", alias = "cuStreamCreate")]
    pub fn stream(&self) -> Result<Stream> {
        Ok(Stream::new(self, self.create(0, || Lane::create(&self.state().api))?))
    }
}

impl Stream {
    /// A stream over `raw`, which must stay valid while it lives.
    pub(crate) fn adopt(context: &Context, raw: CUstream, owner: Owner) -> Self {
        let mut stream = Self::new(context, Lane::wrap(&context.state().api, raw, false));
        stream.owner = Some(owner);
        stream
    }

    fn new(context: &Context, lane: Arc<Lane>) -> Self {
        let mut lanes = lock(&context.state().lanes);
        lanes.retain(|progress| progress.lane.strong_count() > 0);
        lanes.push(lane.progress.clone());
        Self::over(context, lane)
    }

    pub(super) fn over(context: &Context, lane: Arc<Lane>) -> Self {
        context.state().live_streams.fetch_add(1, Relaxed);
        Self { lane, context: context.clone(), captured: None, owner: None }
    }

    /// A second owner of this stream, which must not be recording. An adopted one can have none.
    #[cfg(feature = "gl")]
    pub(crate) fn share(&self) -> Option<Self> {
        self.lane.owned.then(|| Self::over(&self.context, self.lane.clone()))
    }

    /// The context that it belongs to.
    #[inline]
    pub fn context(&self) -> &Context {
        &self.context
    }

    #[inline]
    pub(crate) fn api(&self) -> &Api {
        &self.lane.api
    }

    /// The raw handle, valid while this `Stream` is.
    pub fn raw(&self) -> CUstream {
        self.lane.raw.0
    }

    /// Waits for all work on this stream.
    #[doc(alias = "cudaStreamSynchronize", alias = "cuStreamSynchronize")]
    pub fn synchronize(&self) -> Result<()> {
        self.refuse_capture("waiting")?;
        self.lane.synchronize()?;
        self.context.state().tidy(&self.lane);
        Ok(())
    }

    /// The mark of all work queued so far.
    pub(crate) fn mark(&self) -> Mark {
        self.lane.progress.now()
    }

    /// Whether new work on this stream follows `mark` with no wait.
    pub(crate) fn is_after(&self, mark: &Mark) -> bool {
        mark.is_on(&self.lane.progress) || mark.is_finished()
    }

    /// Waits for all work on this stream. Even if that fails, the work has stopped on return.
    pub(crate) fn settle(&self) -> Result<()> {
        self.refuse_capture("waiting")?;
        self.lane.api.settle(self.synchronize())
    }
}

/// A dropped stream, kept until its work has finished so that events can still be recorded on it.
struct Dropped {
    _lane: Arc<Lane>,
}

impl Object for Dropped {
    fn disposal(&self) -> Disposal {
        Disposal::Cheap
    }

    fn destroy(self: Box<Self>, _: &Api) -> Result<()> {
        Ok(())
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        let state = self.context.state();
        state.live_streams.fetch_sub(1, Relaxed);
        if self.is_recording() {
            state.recordings.end();
        } else {
            state.retire(Box::new(Dropped { _lane: self.lane.clone() }), vec![self.mark()]);
        }
    }
}

impl fmt::Debug for Stream {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stream").field("context", &self.context).field("raw", &self.raw()).finish()
    }
}
