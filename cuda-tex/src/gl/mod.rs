//! Buffers, textures and renderbuffers shared with OpenGL.
//!
//! An [`Interop`] joins the current GL context to CUDA. Register each object with it once, by its
//! plain GL name. Then, for each frame, [`map`](Interop::map) the objects, use them as ordinary
//! buffers and arrays, and unmap them before OpenGL touches them again. CUDA cannot register depth
//! images; a [`DepthReader`] copies those.
//!
//! ```
//! use cuda_tex::Array;
//! use cuda_tex::gl::{Access, Target};
//! # let gpu = cuda_tex::fake::Gpu::new();
//! # let (gl, texture) = (gpu.gl(), 1);
//! # gl.define_image::<[u8; 4]>(texture, Target::Texture2D, [640, 480, 1], 1);
//! # let interop = gl.interop(&gpu.context()?)?;
//!
//! // let interop = unsafe { Interop::new(|name| window.get_proc_address(name)) }?;
//! let stream = interop.context().stream()?;
//! // SAFETY: the texture outlives `canvas`, and OpenGL leaves it alone while it is mapped.
//! let canvas = unsafe { interop.register_image(texture, Target::Texture2D, Access::ReadWrite) }?;
//!
//! let mapping = interop.map(&stream, [&canvas])?;
//! let mut pixels: Array<[u8; 4], 2> = mapping.image(&canvas, 0)?.typed()?;
//! pixels.fill(&stream, [255, 0, 0, 255])?;
//! mapping.unmap(&stream)?;
//! assert!(matches!(pixels.to_vec(&stream), Err(cuda_tex::Error::Revoked)));
//! # Ok::<(), cuda_tex::Error>(())
//! ```
//!
//! The types here stay on their GL thread. What a mapping lends can go to any thread.
//!
//! ```compile_fail,E0277
//! fn send<T: Send>() {}
//! send::<cuda_tex::gl::Registration>();
//! ```
//! ```compile_fail,E0277
//! fn send<T: Send>() {}
//! send::<cuda_tex::gl::Mapping>();
//! ```

// `graphics` holds the CUDA calls and `native` the GL calls; the rest is safe code over those two.
mod depth;
mod error;
mod graphics;
mod interop;
mod mapped;
mod mapping;
mod native;
mod object;
mod registration;
mod shared;

pub use depth::DepthReader;
pub use error::GlError;
pub use interop::{Interop, device};
pub use mapping::Mapping;
pub use object::{Access, Object, Target};
#[cfg(feature = "fake")]
pub(crate) use object::{Backend, Storage};
pub use registration::Registration;
