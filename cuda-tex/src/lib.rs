//! Safe CUDA arrays, textures, pitched copies and checked kernel launches.
//!
//! ```
//! use cuda_tex::{Address, Array, HostView, Pitched, Sampler};
//! # let context = cuda_tex::fake::Gpu::new().context()?;
//! // let context = cuda_tex::Context::new(0)?;
//! let stream = context.stream()?;
//!
//! let padded = [1.0_f32, 2.0, 3.0, 0.0, 4.0, 5.0, 6.0];
//! let rows = Pitched::from_view(&stream, HostView::pitched(&padded, [3, 2], 16)?)?;
//! let mut image = Array::<f32, 2>::zeroed(&stream, [2, 2])?;
//! stream.copy(&rows.region([1, 0], [2, 2])?, &mut image)?;
//! assert_eq!(image.to_vec(&stream)?, [2.0, 3.0, 5.0, 6.0]);
//!
//! let texture = image.texture(Sampler::linear().address(Address::Border))?;
//! # Ok::<(), cuda_tex::Error>(())
//! ```
//!
//! | To | Start at |
//! |---|---|
//! | open a device and queue work | [`Context`], [`Stream`], [`Graph`] |
//! | wait in async code | [`EventFuture`] |
//! | hold data | [`Buffer`], [`Pitched`], [`Pinned`], [`Array`], [`LayeredArray`], [`Cubemap`], [`Mipmapped`] |
//! | copy it | [`Stream::copy`], [`HostView`] |
//! | write code for any memory, or wrap it in your own type | [`AsView`], [`AsRegion`], [`Source`] |
//! | sample it | [`Sampler`], [`Texture`], [`Surface`] |
//! | run kernels | [`Module`], [`Global`], [`Kernel::launch`], and `Program` with the feature `nvrtc` |
//! | test with no GPU | `fake::Gpu`, with the feature `fake` |
//!
//! Three rules hold everywhere:
//!
//! - Sizes count elements, and go width, height, depth. Bytes appear only in names that end in
//!   `_bytes`.
//! - Work that shares memory runs in the order of your calls, across streams and threads.
//! - Anything can be dropped at any time. Only a context's last owner waits for the GPU.
//!
//! What a kernel does with a pointer cannot be checked, so launching is `unsafe`. For anything that
//! this crate leaves out, such as managed memory, [`sys`] has the whole C API.

#![cfg_attr(docsrs, feature(doc_cfg))]
#![deny(unsafe_code)]
#![warn(missing_docs, clippy::missing_errors_doc)]

// Each of these uses only the ones above it.
mod error;

mod layout;

mod context;

mod copy;

mod memory;

mod texture;

mod module;

#[cfg(feature = "nvrtc")]
mod program;

mod graph;

mod interop;

#[cfg(feature = "dlpack")]
pub mod dlpack;

#[cfg(feature = "gl")]
pub mod gl;

#[cfg(feature = "vulkan")]
pub mod vulkan;

#[cfg(feature = "fake")]
pub mod fake;

pub use bytemuck;
pub use context::{Budget, Context, Event, EventFuture, Stream};
pub use copy::{Destination, Source};
#[cfg(feature = "nvrtc")]
pub use cuda_compile::{CompileError, Compiled, LEGACY_TEXTURES_HEADER};
pub use cuda_sys as sys;
pub use cuda_tex_derive::{Pod, Zeroable};
pub use error::{Error, Fault, Result};
pub use graph::Graph;
#[cfg(feature = "half")]
pub use half::f16;
pub use layout::*;
pub use memory::*;
pub use module::*;
#[cfg(feature = "nvrtc")]
pub use program::Program;
pub use texture::*;
pub use traits::*;

/// By a glob, these give way to our derive macros of the same names.
mod traits {
    pub use bytemuck::{Pod, Zeroable};
}

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
