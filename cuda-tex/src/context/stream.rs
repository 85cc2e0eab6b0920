//! [`Stream`], and the one way that work gets onto it.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, MutexGuard};
use std::{fmt, iter};

use cuda_sys::CUstream;

use super::lane::Lane;
use super::ledger::Entry;
use super::mark::Progress;
use super::{Api, Context, Disposal, Mark, Object, Owner, Resource, Use, Uses, lock};
use crate::{Error, Result};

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
    context: Context,
    /// For a stream that records a graph, what the recorded work reads and writes. Nothing runs on
    /// such a stream, so no mark is ever on it.
    captured: Option<Mutex<Recorded>>,
    /// What keeps an adopted stream alive.
    owner: Option<Owner>,
}

/// A resource that a graph keeps alive, and whether the graph writes it.
pub(crate) type Kept = (Arc<Resource>, bool);

/// What a recording stream has been given.
#[derive(Default)]
pub(crate) struct Recorded {
    pub kept: Vec<Kept>,
    /// The kernels that were launched, whose type only a later layer knows.
    pub kernels: Vec<Owner>,
}

/// What sort of work is submitted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Work {
    /// Everything that it uses must belong to the stream's context.
    Launch,
    /// It may use other contexts' memory. Where there are several streams it gets an event, so that
    /// another stream can take over its data without waiting for later copies too.
    Copy,
}

impl Context {
    /// Makes a stream. It does not wait for the legacy default stream.
    #[doc(alias = "cudaStreamCreate", alias = "cuStreamCreate")]
    pub fn stream(&self) -> Result<Stream> {
        Ok(Stream::new(
            self,
            self.create(0, || Lane::create(&self.state().api))?,
        ))
    }

    /// A stream that collects the uses of its work instead of ordering it.
    pub(crate) fn recording_stream(&self) -> Result<Stream> {
        let mut stream = self.stream()?;
        stream.captured = Some(Mutex::default());
        self.state().recordings.begin();
        Ok(stream)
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

    fn over(context: &Context, lane: Arc<Lane>) -> Self {
        context.state().live_streams.fetch_add(1, Relaxed);
        Self {
            lane,
            context: context.clone(),
            captured: None,
            owner: None,
        }
    }

    /// A second owner of this stream, which must not be recording. An adopted one can have none.
    #[cfg(feature = "gl")]
    pub(crate) fn share(&self) -> Option<Self> {
        self.lane
            .owned
            .then(|| Self::over(&self.context, self.lane.clone()))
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

    /// Queues work that reads and writes `uses`, after all earlier work that it conflicts with.
    ///
    /// `enqueue` makes the driver calls, with the context current, and must not submit again. On a
    /// stream that its resources have not left, this adds one driver call and no allocation.
    #[inline(always)]
    pub(crate) fn submit<'a>(
        &self,
        work: Work,
        uses: impl Uses<'a>,
        enqueue: impl FnOnce(CUstream) -> Result<()>,
    ) -> Result<()> {
        if let Some(captured) = &self.captured {
            let mut kept = Vec::new();
            uses.each(|used| kept.push((used.resource.clone(), used.write)));
            let (_entered, _recording) =
                (self.lane.api.enter()?, self.capture(captured, work, kept)?);
            return enqueue(self.raw());
        }
        let _entered = self.lane.api.enter()?;
        self.lane.submit(
            #[inline(always)]
            |ticket, needed| self.register(work, uses, ticket, needed),
            enqueue,
        )
    }

    /// Enters `uses` in the ledger, and says whether an event should follow the work.
    #[inline(always)]
    fn register<'a>(
        &self,
        work: Work,
        uses: impl Uses<'a>,
        ticket: u64,
        needed: &mut Vec<Mark>,
    ) -> Result<bool> {
        let (mut entry, mut stranger) = (Entry::new(&self.lane.progress, ticket, needed), None);
        uses.each(
            #[inline(always)]
            |Use { resource, write }| {
                if work == Work::Launch && *resource.context() != self.context {
                    stranger = Some(resource.context());
                } else {
                    entry.add(resource.account(), write);
                }
            },
        );
        let contended = entry.close()?;
        stranger.map_or(Ok(()), |stranger| self.context.require(stranger))?;
        Ok(
            contended
                || (work == Work::Copy && self.context.state().live_streams.load(Relaxed) > 1),
        )
    }

    #[cold]
    fn capture<'a>(
        &self,
        captured: &'a Mutex<Recorded>,
        work: Work,
        kept: Vec<Kept>,
    ) -> Result<MutexGuard<'a, Recorded>> {
        for (resource, _) in &kept {
            if work == Work::Launch {
                self.context.require(resource.context())?;
            }
            resource.require_live()?;
        }
        let mut captured = lock(captured);
        captured.kept.extend(kept);
        Ok(captured)
    }

    /// Adds a kernel to what is being recorded.
    pub(crate) fn record_kernel(&self, kernel: Owner) {
        if let Some(captured) = &self.captured {
            lock(captured).kernels.push(kernel);
        }
    }

    /// What the work recorded so far uses.
    pub(crate) fn take_recorded(&self) -> Recorded {
        self.captured
            .as_ref()
            .map(|captured| std::mem::take(&mut *lock(captured)))
            .unwrap_or_default()
    }

    #[inline]
    pub(crate) fn is_recording(&self) -> bool {
        self.captured.is_some()
    }

    /// Refuses `what` on a stream that records a graph, before the driver can spoil the recording.
    #[inline]
    pub(crate) fn refuse_capture(&self, what: &'static str) -> Result<()> {
        if self.is_recording() {
            Err(Error::NotCapturable { what })
        } else {
            Ok(())
        }
    }

    /// Counts what has just been queued, such as an allocation, as a use of a new resource.
    pub(crate) fn note(&self, used: Use<'_>) -> Result<()> {
        let register =
            |ticket, needed: &mut _| self.register(Work::Launch, iter::once(used), ticket, needed);
        self.lane.submit(register, |_| Ok(()))
    }

    /// Queues work after `marks`, which may be of any stream.
    #[cfg(feature = "gl")]
    pub(crate) fn submit_after(
        &self,
        marks: &[Mark],
        enqueue: impl FnOnce(CUstream) -> Result<()>,
    ) -> Result<()> {
        self.refuse_capture("ordering after other streams")?;
        self.lane.submit_after(marks, enqueue)
    }

    /// The mark of all work queued so far.
    pub(crate) fn mark(&self) -> Mark {
        self.lane.progress.now()
    }

    /// Whether new work on this stream follows `mark` with no wait.
    pub(crate) fn is_after(&self, mark: &Mark) -> bool {
        mark.is_on(&self.lane.progress)
    }

    /// Waits for all work on this stream. Even if that fails, the work has stopped on return.
    pub(crate) fn settle(&self) -> Result<()> {
        self.refuse_capture("waiting")?;
        self.lane.api.settle(self.synchronize())
    }
}

impl Lane {
    /// Numbers a piece of work, and queues it behind the marks that `register` asks for.
    #[inline(always)]
    fn submit(
        &self,
        register: impl FnOnce(u64, &mut Vec<Mark>) -> Result<bool>,
        enqueue: impl FnOnce(CUstream) -> Result<()>,
    ) -> Result<()> {
        let mut turn = lock(&self.turn);
        let ticket = self.progress.submitted() + 1;
        // Other threads may soon wait for this number, so it is published whatever happens.
        let publish = Publish {
            progress: &self.progress,
            ticket,
        };
        let record = match register(ticket, &mut turn.needed) {
            Ok(record) => record,
            Err(refusal) => {
                turn.needed.clear();
                return self.close(publish, false, Err(refusal));
            }
        };
        if record || !self.owned || !turn.needed.is_empty() {
            let followed = self.follow(&mut turn);
            return self.close(publish, record, followed.and_then(|()| enqueue(self.raw.0)));
        }
        enqueue(self.raw.0)
    }

    /// Publishes work that has been queued, or has failed, and gives it its event.
    fn close(&self, publish: Publish<'_>, record: bool, queued: Result<()>) -> Result<()> {
        let ticket = publish.ticket;
        if !self.owned {
            // The stream's owner may destroy it, so its event cannot be left until it is needed.
            return self.record_or_finish(ticket).and(queued);
        }
        drop(publish);
        if record {
            // This event only saves time: a wait that finds none records one.
            let _ = self.event_after(ticket);
        }
        queued
    }

    pub(super) fn submit_after(
        &self,
        marks: &[Mark],
        enqueue: impl FnOnce(CUstream) -> Result<()>,
    ) -> Result<()> {
        // Waiting here, before the turn, keeps these marks out of the ledger's order of waits.
        marks.iter().for_each(|mark| drop(mark.pending_lane()));
        let _entered = self.api.enter()?;
        let register = |_, needed: &mut Vec<Mark>| {
            needed.extend_from_slice(marks);
            Ok(false)
        };
        self.submit(register, enqueue)
    }
}

struct Publish<'a> {
    progress: &'a Progress,
    ticket: u64,
}

impl Drop for Publish<'_> {
    #[inline]
    fn drop(&mut self) {
        self.progress.publish(self.ticket);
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
        }
        state.retire(
            Box::new(Dropped {
                _lane: self.lane.clone(),
            }),
            vec![self.mark()],
        );
    }
}

impl fmt::Debug for Stream {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stream")
            .field("context", &self.context)
            .field("raw", &self.raw())
            .finish()
    }
}
