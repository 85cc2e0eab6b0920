//! Modules, their globals and kernels, and the checked launch.

mod arg;
mod args;
mod bind;
mod bind_check;
mod describe;
mod error;
mod function;
mod global;
mod grid;
mod image;
mod kernel;
mod launch;
mod load;
mod loaded;
mod mismatch;
mod raw;

pub use arg::{CudaExtent, InPlace, KernelArg, Null, PitchedPtr, StructArg, Untyped};
pub use args::{ArgList, Args};
pub use error::{ModuleError, NameList};
pub use global::Global;
pub use grid::Grid;
pub use kernel::{Kernel, KernelAttributes};
pub use loaded::Module;

#[cfg(feature = "nvrtc")]
pub use cuda_compile::Build;
pub use cuda_ptx::Parameter;
pub use cuda_ptx::binary::BinaryError;
pub use cuda_ptx::ptx::PtxError;
