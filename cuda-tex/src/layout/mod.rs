//! Extents, pitches, regions, texel formats, samplers and copy plans.
//!
//! Everything here is a pure function of numbers, so each check is tested with no driver.

#![forbid(unsafe_code)]

mod bounds;
mod extent;
mod footprint;
mod format;
mod limits;
mod plan;
mod rgb;
mod sampler;
mod sampling;
mod shape;
mod texel;
mod vector;

pub(crate) use bounds::{Layout, Location, Space};
pub use extent::{Axis, Side};
pub(crate) use extent::{Extent, byte_size, pad, require_nonempty, unpad};
pub(crate) use footprint::Footprint;
pub use format::{Encoding, Format};
pub use limits::Limits;
pub(crate) use plan::{Plan, Tiling};
pub use rgb::{rgb_to_rgba, rgba_to_rgb};
pub use sampler::{Address, Filter, Sampler};
pub use sampling::SamplerError;
pub(crate) use shape::Shape;
pub use shape::{Face, Kind};
pub use texel::*;
pub use vector::*;
