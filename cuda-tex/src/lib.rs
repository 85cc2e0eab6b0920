//! Safe CUDA arrays, textures, pitched copies and checked kernel launches.

#![deny(unsafe_code)]
#![warn(missing_docs)]

mod signature;

#[cfg(feature = "fake")]
pub mod fake;
