//! Carries out a plan between two places.

mod access;
mod driver;
#[cfg(feature = "fast-copy")]
mod fast;
mod fill;
mod host;
mod place;
mod transfer;

pub(crate) use access::{Under, access};
pub(crate) use fill::{fill, store_word};
pub(crate) use host::{HostBytes, to_vec};
pub use place::{Destination, Source};
pub(crate) use place::{Memory, Place, RawArray, element_bytes, pointers};
pub(crate) use transfer::transfer;
