//! The owners of memory, and views of it.
//!
//! Each type only knows how to describe itself as a `Place`. What can be done with one is written
//! once, in `methods`.

mod any_array;
mod array;
mod buffer;
#[cfg(feature = "image")]
mod from_image;
#[cfg(feature = "ndarray")]
mod from_ndarray;
mod generic;
mod host_view;
pub(crate) mod methods;
mod mipmapped;
mod parts;
mod pinned;
mod pitched;
mod region;
pub(crate) mod storage;
mod uninit;
mod view;

pub use any_array::AnyArray;
pub use array::{Array, ArrayKind, Cubemap, LayeredArray, LayeredCubemap};
pub use buffer::Buffer;
#[cfg(feature = "image")]
pub use from_image::ImagePixel;
pub use generic::{AsRegion, AsRegionMut, AsView, AsViewMut};
pub use host_view::{HostView, HostViewMut};
pub use mipmapped::Mipmapped;
pub use pinned::{Pinned, PinnedMut, PinnedRef, RegisterError};
pub use pitched::Pitched;
pub use region::{Region, RegionMut};
pub use view::{View, ViewMut};
