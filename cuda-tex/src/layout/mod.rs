//! Extents, pitches, regions, texel formats, samplers and copy plans.
//!
//! Everything here is a pure function of numbers, so each check is tested with no driver.

#![forbid(unsafe_code)]

mod bounds;
mod extent;
mod footprint;
mod format;
mod kind;
mod limits;
mod loops;
mod plan;
mod rgb;
mod sampler;
mod sampling;
mod shape;
mod texel;
mod vector;

pub(crate) use bounds::{Channels, Layout, Location, Space};
pub use extent::{Axis, Side};
pub(crate) use extent::{Extent, byte_size, pad, require_nonempty, unpad};
pub(crate) use footprint::Footprint;
pub use format::{Encoding, Format};
pub use kind::{Face, Kind};
pub use limits::Limits;
pub(crate) use loops::{Loop, Loops};
pub(crate) use plan::{Plan, Tiling};
pub use rgb::{rgb_to_rgba, rgba_to_rgb};
pub use sampler::{Address, Filter, Sampler};
pub use sampling::SamplerError;
pub(crate) use shape::Shape;
pub use texel::*;
pub use vector::*;
