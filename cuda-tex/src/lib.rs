//! Safe CUDA arrays, textures, pitched copies and checked kernel launches.

#![deny(unsafe_code)]
#![warn(missing_docs)]

// Each of these uses only the ones above it.
mod error;

mod layout;

mod signature;

mod context;

mod copy;

mod memory;

mod texture;

mod module;

#[cfg(feature = "nvrtc")]
mod compile;

mod graph;

mod interop;

#[cfg(feature = "gl")]
pub mod gl;

#[cfg(feature = "fake")]
pub mod fake;

pub use bytemuck::{self, Pod, Zeroable};
#[cfg(feature = "nvrtc")]
pub use compile::*;
pub use context::{Budget, Context, Event, Stream};
pub use copy::{Destination, Source};
pub use cuda_sys as sys;
pub use error::{Error, Fault, Result};
pub use graph::Graph;
#[cfg(feature = "half")]
pub use half::f16;
pub use layout::*;
pub use memory::*;
pub use module::*;
pub use texture::*;
