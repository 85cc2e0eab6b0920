//! The one error type.

use cuda_sys::CUresult;

use crate::layout::{Axis, Format, Kind, SamplerError, Side};

/// What every fallible call returns.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A request that was refused, or a failure of the driver.
///
/// A refused request has changed nothing.
///
/// Each function names its own errors. These common ones can come from any call that they apply to:
///
/// | Variant | When |
/// |---|---|
/// | [`Driver`](Self::Driver) | a driver call fails. After a kernel's [`Fault`], every one does |
/// | [`Missing`](Self::Missing) | the driver is too old to have a function |
/// | [`Reset`](Self::Reset), [`Forked`](Self::Forked) | other code has reset the device, or this process is a fork |
/// | [`OutOfMemory`](Self::OutOfMemory) | the call creates something, and the device has no room |
/// | [`WrongContext`](Self::WrongContext) | an argument belongs to another context |
/// | [`NotCapturable`](Self::NotCapturable) | the stream records a graph, which cannot hold this work |
/// | [`Capturing`](Self::Capturing) | other code is recording a graph on an adopted stream |
/// | [`Revoked`](Self::Revoked), [`ReadOnly`](Self::ReadOnly), [`LentToHost`](Self::LentToHost) | the memory is no longer mapped, must not be written, or is locked by the host |
#[derive(thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant and fields mean")]
pub enum Error {
    #[error(transparent)]
    Load(#[from] cuda_sys::LoadError),

    #[error(transparent)]
    Missing(#[from] cuda_sys::Missing),

    /// `reason` is the driver's own text: for this call, or for the first sign of a `fault`.
    #[error(
        "{call} failed with {status}{}{}",
        .reason.as_ref().map_or_else(String::new, |reason| format!(": {reason}")),
        Fault::explain(.fault)
    )]
    Driver { call: &'static str, status: CUresult, reason: Option<String>, fault: Option<Fault> },

    /// The status of a raw call of your own, so that `?` works on it.
    #[error("a driver call failed with {0}")]
    Status(#[from] CUresult),

    #[error("there is no device {ordinal}: the driver sees {count}, numbered from 0")]
    NoDevice { ordinal: usize, count: usize },

    #[error(
        "other code has reset device {device}, which ended this context and all that was made in it; \
         make a new `Context`"
    )]
    Reset { device: usize },

    #[error(
        "a reset of device {device} ended a mipmapped array, after which the driver would corrupt host \
         memory in making another; start a new process, and before a reset drop every mipmapped \
         array and its textures, then call `Context::trim`"
    )]
    MipmapAfterReset { device: usize },

    #[error(
        "this process is a fork of one that was using CUDA, which does not work after a fork; start \
         the child as a new program, or fork before the first CUDA call"
    )]
    Forked,

    #[error(
        "other code is recording a graph on this stream, or on one that this call must wait for, and \
         this crate's work cannot be part of it; wait until that recording has ended"
    )]
    Capturing,

    #[error(
        "out of device memory: {asked_bytes} bytes were asked for and {free_bytes} are free \
         with the caches released; drop some, or ask for less"
    )]
    OutOfMemory { asked_bytes: usize, free_bytes: usize },

    #[error("out of host memory: {asked_bytes} bytes were asked for")]
    OutOfHostMemory { asked_bytes: usize },

    #[error(
        "the thread that waits for an awaited event could not be started: {reason}; raise the \
         process's limit on threads, or use `Event::synchronize`"
    )]
    Thread { reason: String },

    #[error(
        "something from a context on device {device} was used on a stream of another context, \
         on device {stream_device}; use a stream of its own context, or copy it into memory of the stream's"
    )]
    WrongContext { device: usize, stream_device: usize },

    #[error("{extent:?} elements of {element_bytes} bytes are more than can be addressed")]
    Overflow { extent: [usize; 3], element_bytes: usize },

    #[error("the {axis} is 0, and must be at least 1")]
    Empty { axis: Axis },

    #[error("the {axis} of a {kind}{purpose} is {asked}, and this device allows at most {limit}")]
    OverLimit { kind: Kind, purpose: &'static str, axis: Axis, asked: usize, limit: usize },

    #[error(
        "{asked} mipmap levels were asked for; this extent takes at least 1 and at most {most}"
    )]
    Levels { asked: usize, most: usize },

    #[error("there is no {what} {index}: there are {count}, numbered from 0")]
    NoSuchIndex { what: &'static str, index: usize, count: usize },

    #[error("the pitch is {pitch_bytes} bytes, but one row takes {row_bytes} bytes")]
    PitchTooSmall { pitch_bytes: usize, row_bytes: usize },

    #[error(
        "an array of shape {shape:?} cannot be a view with {axes} axes{}; change the view's type, or \
         move or slice the array's axes",
        .channels.map_or_else(String::new, |count| format!(" and a last axis of {count} channels"))
    )]
    Axes { shape: Box<[usize]>, axes: usize, channels: Option<usize> },

    #[error(
        "a destination of extent {extent:?} overlaps itself: with strides of {strides_bytes:?} bytes, \
         its elements of {element_bytes} bytes or their channels share memory; give each its own"
    )]
    OverlapsItself { extent: [usize; 3], element_bytes: usize, strides_bytes: [isize; 3] },

    #[error("the step along the {axis} is 0, and must be at least 1")]
    ZeroStep { axis: Axis },

    #[error(
        "a row of {row_bytes} bytes cannot be cast to elements of {element_bytes} bytes, since {} \
         would be left over; take a slice or a region that they fill",
        .row_bytes % .element_bytes
    )]
    CastSize { row_bytes: usize, element_bytes: usize },

    #[error(
        "this memory cannot be cast to elements that are aligned to {alignment_bytes} bytes: {what} \
         is {offset_bytes} bytes past such an address; cast it to an array of bytes, or copy it"
    )]
    CastAlignment { what: &'static str, offset_bytes: usize, alignment_bytes: usize },

    #[error("the view needs {needed_bytes} bytes, but its memory has {given_bytes} bytes")]
    TooShort { needed_bytes: usize, given_bytes: usize },

    #[error(
        "the slice has {given} elements, but extent {extent:?} takes exactly {needed}; \
         for a part, use a sub-slice or a region"
    )]
    Length { extent: [usize; 3], needed: usize, given: usize },

    #[error(
        "level {level} has {texels:?} texels, which take {blocks:?} blocks of 4 x 4, but {given} \
         blocks were given; check the size, which each level halves and rounds down"
    )]
    Blocks { level: usize, texels: [usize; 3], blocks: [usize; 3], given: usize },

    #[error(
        "the source's extent is {from:?} but the destination's is {to:?} (width, height, depth); \
         make them equal with a view or a region"
    )]
    Extents { from: [usize; 3], to: [usize; 3] },

    #[error(
        "the {side} region is out of bounds: it starts at {origin} and has {axis} {length}, \
         but the whole {axis} is {size}"
    )]
    OutOfBounds { side: Side, axis: Axis, origin: usize, length: usize, size: usize },

    #[error("the source and destination, of extent {extent:?}, overlap; copy through other memory")]
    Overlap { extent: [usize; 3] },

    #[error("the range starts at {start}, which is after its end at {end}")]
    Backwards { start: usize, end: usize },

    #[error(
        "the {what} is {bytes} bytes, which is no multiple of the alignment of {alignment_bytes} \
         that textures need; copy it into memory of its own: a `Buffer` for one axis, or `Pitched` \
         memory for two"
    )]
    Misaligned { what: &'static str, bytes: usize, alignment_bytes: usize },

    #[error(
        "the array is a {kind} of {format}, but was asked for as a {asked_kind} of {asked_format}"
    )]
    ArrayType { kind: Kind, format: Format, asked_kind: Kind, asked_format: Format },

    #[error(transparent)]
    Sampler(#[from] SamplerError),

    #[error(
        "a texture or surface over part of an array is not possible: it must cover a whole array or \
         level, here {whole:?} and not {extent:?}; let the kernel pick the layer, face or offset"
    )]
    PartOfArray { extent: [usize; 3], whole: [usize; 3] },

    #[error(
        "a texture over one level of a layered or cubemap mipmap is not possible: the driver would \
         read the wrong layers of this {kind}; make it over the whole mipmap, with \
         `normalized().mip_clamp(level, level)`, and fetch with coordinates from 0 to 1"
    )]
    LayeredLevel { kind: Kind },

    #[error(
        "a 3D or compressed texture over linear memory is not possible, and this is {axes}D of \
         {format}: CUDA has those only over arrays; copy it into one"
    )]
    NeedsArray { axes: usize, format: Format },

    #[error("a surface over this array is not possible: {}; have the kernel write \
        linear memory, and copy that to it", if .format.encoding.is_compressed() {
        "it is compressed"
    } else {
        "it was made without surface access, or its largest level is over `Limits::surface`"
    })]
    NoSurface { format: Format },

    #[error(
        "adopting this array is not possible: its format, {format:?} with {channels} channels, is a \
         video one, which has no texel type; copy its planes to linear memory with the raw driver"
    )]
    UnknownFormat { format: cuda_sys::CUarray_format, channels: u32 },

    /// What no other arguments would make possible.
    #[error("{what} is not possible: {why}")]
    Unsupported { what: &'static str, why: &'static str },

    #[error(
        "{what} cannot be part of a graph, which holds only launches, fills and copies of device or \
         pinned memory; do it on another stream"
    )]
    NotCapturable { what: &'static str },

    #[error(
        "this memory was lent by a mapping that has ended; map it again and remake its textures"
    )]
    Revoked,

    #[error(
        "this memory was lent for reading only, so it cannot be written; map or export it with write \
         access, or work on a copy"
    )]
    ReadOnly,

    #[error(
        "the host is using this pinned memory; drop the guard from `Pinned::lock` or `lock_mut` first"
    )]
    LentToHost,

    #[error(transparent)]
    Module(#[from] crate::module::ModuleError),

    #[cfg(feature = "dlpack")]
    #[error(transparent)]
    Dlpack(#[from] crate::dlpack::DlpackError),

    #[cfg(feature = "gl")]
    #[error(transparent)]
    Gl(#[from] crate::gl::GlError),

    #[cfg(feature = "vulkan")]
    #[error(transparent)]
    Vulkan(#[from] crate::vulkan::VulkanError),

    #[cfg(feature = "nvrtc")]
    #[error(transparent)]
    Compile(cuda_compile::CompileError),
}

/// A library that cannot be loaded, or lacks a function, is the same error whichever library it is.
#[cfg(feature = "nvrtc")]
impl From<cuda_compile::CompileError> for Error {
    fn from(error: cuda_compile::CompileError) -> Self {
        match error {
            cuda_compile::CompileError::Load(error) => Self::Load(error),
            cuda_compile::CompileError::Missing(missing) => Self::Missing(missing),
            error => Self::Compile(error),
        }
    }
}

// `unwrap` and `main` print with `Debug`, and the message has the advice that the fields lack.
impl std::fmt::Debug for Error {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        std::fmt::Display::fmt(self, f)
    }
}

impl Error {
    /// The driver's status code, if a driver call failed.
    pub fn status(&self) -> Option<CUresult> {
        match self {
            Self::Driver { status, .. } | Self::Status(status) => Some(*status),
            Self::Reset { .. } => Some(cuda_sys::CUDA_ERROR_CONTEXT_IS_DESTROYED),
            Self::Forked => Some(cuda_sys::CUDA_ERROR_NOT_INITIALIZED),
            _ => None,
        }
    }
}

/// The first sign of a fault that has ruined a context, such as a kernel's bad access or failed
/// assertion. The driver fails every later call in that context.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fault {
    /// The driver call that reported it, usually a wait.
    pub call: &'static str,
    /// What that call returned.
    pub status: CUresult,
}

impl Fault {
    fn explain(fault: &Option<Self>) -> String {
        fault.map_or_else(String::new, |Self { call, status }| {
            format!(
                "; the context is unusable since {call} first reported {status}, \
                 and only a new process recovers, or on the fake a new `Gpu`"
            )
        })
    }
}
