//! [`Graph`]: work that is recorded once and replayed.
//!
//! Recording uses a stream of its own in the driver's relaxed mode. No other work ever waits for
//! that stream, and it refuses whatever would spoil the recording, so the rest of the program can
//! go on as usual meanwhile.

#![allow(unsafe_code, reason = "calls the driver's capture and graph functions")]

use std::sync::{Arc, Mutex};
use std::{fmt, ptr};

use cuda_sys::{self as sys, CUgraph, CUgraphExec};

use crate::context::{Handle, Object, Recorded, Resource, Unused, Use, Uses, Work, call, lock};
use crate::{Context, Result, Stream};

/// Launches, fills and copies that run again with one call, which costs less than making them anew.
///
/// It keeps alive everything that it uses, and a replay is ordered like one launch that uses it
/// all. Its kernels read the textures and surfaces that their modules have bound at the replay.
///
/// ```
/// use cuda_tex::Buffer;
/// # let context = cuda_tex::fake::Gpu::new().context()?;
/// # let stream = context.stream()?;
///
/// let mut line = Buffer::from_slice(&stream, &[1, 2, 3])?;
/// let shift = context.capture(|stream| {
///     line.copy_within(stream, [1], [2], [1])?;
///     line.copy_within(stream, [0], [1], [1])
/// })?;
/// shift.launch(&stream)?;
/// assert_eq!(line.to_vec(&stream)?, [1, 1, 2]);
/// shift.launch(&stream)?;
/// assert_eq!(line.to_vec(&stream)?, [1, 1, 1]);
/// # Ok::<(), cuda_tex::Error>(())
/// ```
#[doc(alias("CUgraphExec", "cudaGraphExec_t", "cudaGraph_t"))]
pub struct Graph {
    /// INVARIANT: `resource` owns it. The driver's graphs are not thread-safe, hence the lock.
    raw: Mutex<Handle<CUgraphExec>>,
    resource: Arc<Resource>,
    /// INVARIANT: everything that the recorded work touches.
    recorded: Recorded,
}

/// A stream that is recording. Dropping it, as an error or a panic does, discards the recording.
struct Recording(Option<Stream>);

impl Recording {
    fn begin(context: &Context) -> Result<Self> {
        let (api, stream) = (context.api(), context.recording_stream()?);
        let (_current, mode) = (api.make_current()?, sys::CU_STREAM_CAPTURE_MODE_RELAXED);
        // SAFETY: the stream is alive, and nothing else has it.
        unsafe { call!(api, cuStreamBeginCapture_v2(stream.raw(), mode)) }?;
        Ok(Self(Some(stream)))
    }

    fn stream(&self) -> &Stream {
        self.0.as_ref().expect("only `end` takes the stream")
    }

    /// Ends the recording, and lends it to `take`.
    fn end<R>(&mut self, take: impl FnOnce(CUgraph) -> Result<R>) -> Result<(Stream, R)> {
        let (context, mut graph) = (self.stream().context().clone(), ptr::null_mut());
        let (api, _current) = (context.api(), context.api().make_current()?);
        let stream = self.0.take().expect("it ends once");
        // SAFETY: it writes one local, and the stream is alive.
        unsafe { call!(api, cuStreamEndCapture(stream.raw(), &mut graph)) }?;
        let taken = take(graph);
        // SAFETY: the graph is ours, and an executable made from it does not need it.
        unsafe { api.destroy(Unused::Graph(Handle(graph))) };
        Ok((stream, taken?))
    }

    fn into_graph(mut self) -> Result<Graph> {
        let (context, mut executable) = (self.stream().context().clone(), ptr::null_mut());
        let (stream, resource) = self.end(|graph| {
            // SAFETY: it writes one local, and the graph is alive.
            context.create(0, || unsafe {
                call!(context.api(), cuGraphInstantiateWithFlags(&mut executable, graph, 0))
            })?;
            // SAFETY: it has just been made in this context.
            Ok(unsafe { Resource::new(&context, Object::Graph(Handle(executable))) })
        })?;
        Ok(Graph {
            raw: Mutex::new(Handle(executable)),
            resource,
            recorded: stream.into_recorded(),
        })
    }
}

impl Drop for Recording {
    fn drop(&mut self) {
        if self.0.is_some() {
            let _ = self.end(|_| Ok(()));
        }
    }
}

impl Context {
    /// Records what `record` queues on the stream that it is given. None of it runs yet.
    ///
    /// That stream takes launches, fills, and copies of device or pinned memory. Anything else,
    /// such as a copy of a slice, an allocation or a wait, gives an error and leaves the recording
    /// as it was. What a recorded launch's caller vouches for must hold at every replay.
    ///
    /// # Errors
    /// The error that `record` returns. The recording is then discarded.
    #[doc(alias("cudaStreamBeginCapture", "cudaStreamEndCapture", "cudaGraphInstantiate"))]
    pub fn capture(&self, record: impl FnOnce(&Stream) -> Result<()>) -> Result<Graph> {
        let recording = Recording::begin(self)?;
        record(recording.stream())?;
        recording.into_graph()
    }
}

/// All that one replay touches.
impl Uses for Graph {
    fn each(&self, visit: &mut dyn FnMut(Use<'_>)) -> Result<()> {
        visit(Use::write(&self.resource));
        self.recorded.each(visit)
    }
}

impl Graph {
    /// Queues one replay.
    ///
    /// # Errors
    /// [`LentToHost`](crate::Error::LentToHost) if the host holds a guard of pinned memory that it
    /// conflicts with; [`Unbound`](crate::ModuleError::Unbound) if a reference that it needs has
    /// been unbound.
    #[doc(alias("cudaGraphLaunch", "cuGraphLaunch"))]
    pub fn launch(&self, stream: &Stream) -> Result<()> {
        stream.refuse_capture("another graph")?;
        stream.context().require(self.resource.context())?;
        // SAFETY: the graph and all that it touches are alive, and `submit` keeps them so until it
        // has run.
        stream.submit(Work::Copy, self, |raw| unsafe {
            call!(stream.api(), cuGraphLaunch(lock(&self.raw).0, raw))
        })
    }

    /// The raw handle, valid while this `Graph` is.
    pub fn raw(&self) -> CUgraphExec {
        lock(&self.raw).0
    }
}

impl fmt::Debug for Graph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Graph").field(&self.raw()).finish()
    }
}
