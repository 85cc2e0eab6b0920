//! The CUDA driver, runtime and NVRTC C APIs, loaded at run time.
//!
//! One build serves CUDA 12 and 13. Building needs no toolkit, and a missing library or function is
//! an error, never a panic. Nothing here checks arguments or frees anything: `cuda-tex` does that.
//!
//! ```no_run
//! use cuda_sys::Driver;
//!
//! let driver = Driver::load()?;
//! let mut count = 0;
//! // SAFETY: `count` is valid for the write.
//! unsafe {
//!     // The first `?`: this library lacks the function. The second: the call failed.
//!     driver.cuInit(0)?.result()?;
//!     driver.cuDeviceGetCount(&mut count)?.result()?;
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # From C
//!
//! - A function is a method of [`Driver`], `Runtime` or `Nvrtc`, under its export name
//!   (`cuMemAlloc_v2`) and under the name that C programs write (`cuMemAlloc`). A driver name that
//!   CUDA 13 gave a new meaning, such as `cuCtxCreate`, keeps the old one, which every driver has.
//! - Types and constants are at the crate root, under their C names.
//! - An enum is a newtype over its integer, so a value newer than these bindings is harmless.
//!   Where C takes flags as a plain integer, write `CU_STREAM_NON_BLOCKING.0`.
//! - A struct's `Default` is all zeros. Start from it: older libraries ignore the newer fields, and
//!   newer ones require the reserved fields to be zero.
//!
//! # Features
//!
//! `runtime` and `nvrtc`, both on by default, add those libraries. The driver is always there.

#![cfg_attr(docsrs, feature(doc_cfg))]

// Each of these uses only the ones above it.
#[macro_use]
mod status;

#[allow(nonstandard_style, missing_docs, clippy::undocumented_unsafe_blocks)]
mod types {
    use core::ffi::*;

    include!("generated/driver_types.rs");
    #[cfg(feature = "runtime")]
    include!("generated/runtime_types.rs");
    #[cfg(feature = "nvrtc")]
    include!("generated/nvrtc_types.rs");
}

mod table;

mod load;

#[macro_use]
mod library;

mod driver;

#[cfg(feature = "nvrtc")]
mod nvrtc;
#[cfg(feature = "runtime")]
mod runtime;

pub use driver::{Driver, DriverTable};
pub use load::{Attempt, Failure, LoadError, toolkit_files, toolkit_folders};
#[cfg(feature = "nvrtc")]
pub use nvrtc::{Nvrtc, NvrtcTable};
#[cfg(feature = "runtime")]
pub use runtime::{Runtime, RuntimeError, RuntimeTable};
pub use table::Missing;
pub use types::*;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
