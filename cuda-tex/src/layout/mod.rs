//! Extents, pitches, regions, texel formats, samplers and copy plans.
//!
//! Everything here is a pure function of numbers, so each check is tested with no driver.

#![forbid(unsafe_code)]

mod extent;
mod format;
mod limits;
mod plan;
mod rgb;
#[cfg(feature = "fast-copy")]
mod route;
mod sampler;
mod sampling;
mod shape;
mod site;
mod texel;
mod vector;

pub use extent::{Axis, Side};
pub(crate) use extent::{Extent, byte_size, pad, require_nonempty, unpad};
pub use format::{Encoding, Format};
pub use limits::Limits;
#[cfg(feature = "fast-copy")]
pub(crate) use plan::Pieces;
pub(crate) use plan::Plan;
pub use rgb::{rgb_to_rgba, rgba_to_rgb};
#[cfg(feature = "fast-copy")]
pub(crate) use route::suits_inlining;
pub use sampler::{Address, Filter, Sampler};
pub use sampling::SamplerError;
pub(crate) use shape::Shape;
pub use shape::{Face, Kind};
pub(crate) use site::{Layout, Linear, Site, Space, Tile};
pub use texel::*;
pub use vector::*;
