//! Why an OpenGL object cannot be shared.

use cuda_sys::CUresult;

use super::Object;

/// Why an OpenGL object cannot be shared.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant and fields mean")]
pub enum GlError {
    #[error(
        "CUDA finds no OpenGL context that it can share with ({status}): either none is current \
         on this thread, or it is on a software renderer such as llvmpipe, or on a GPU that is not \
         NVIDIA's or that CUDA_VISIBLE_DEVICES hides"
    )]
    NoContext { status: CUresult },

    #[error("the OpenGL loader has no {function}; pass the current context's `get_proc_address`")]
    Loader { function: &'static str },

    #[error(
        "the current OpenGL context has no {object}: it was deleted, was never bound, has another \
         target, or belongs to another context"
    )]
    NoSuchObject { object: Object },

    #[error("{object} has no storage; give it a size first")]
    NoStorage { object: Object },

    #[error("{object} is multisampled; resolve it with glBlitFramebuffer first")]
    Multisampled { object: Object },

    #[error("{object} holds depth, which CUDA cannot register; read it with `gl::DepthReader`")]
    Depth { object: Object },

    #[error("{object} holds no depth; register it with `Interop::register_image`")]
    NotDepth { object: Object },

    #[error(
        "CUDA refuses {object}, of internal format {internal_format:#x}: it takes R, RG and RGBA \
         of 8, 16 or 32 bits a channel, and no packed, compressed or signed normalised format"
    )]
    Format { object: Object, internal_format: u32 },

    #[error(
        "reading the depth of several layers or faces is not possible: the reader takes one 2D image; \
         name one of {object} with glTextureView"
    )]
    DepthLayers { object: Object },

    #[error(
        "registering a cubemap whose base level is not 0 is not possible: the driver gives the wrong \
         texels for its faces, and {object} has base level {base}"
    )]
    CubemapBaseLevel { object: Object, base: usize },

    #[error(
        "registering a view of part of a texture is not possible: the driver gives the wrong texels \
         for {object}; register the whole texture"
    )]
    PartialView { object: Object },

    #[error("{object} has no level {level} to map: it has levels {first} to {last}")]
    NoSuchLevel { object: Object, level: usize, first: usize, last: usize },

    #[error("{object} is mapped already, or is listed twice; unmap it first")]
    AlreadyMapped { object: Object },

    #[error("{object} was registered with another `Interop`")]
    OtherInterop { object: Object },

    #[error("{object} is not part of this mapping; list it in the call to `Interop::map`")]
    NotMapped { object: Object },

    #[error("{object} was asked for as the wrong kind; use `Mapping::{instead}`")]
    WrongKind { object: Object, instead: &'static str },

    #[error(
        "{object} has {bytes} bytes, which is no whole number of {element_bytes}-byte elements"
    )]
    Ragged { object: Object, bytes: usize, element_bytes: usize },

    #[error("the depth reader needs the compute shaders of OpenGL 4.3 or OpenGL ES 3.1: {log}")]
    Shader { log: String },

    #[error("the depth reader cannot put its own program in use while {why}")]
    ProgramPinned { why: &'static str },
}
