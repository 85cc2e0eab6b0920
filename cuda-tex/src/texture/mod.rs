//! Textures and surfaces: the objects through which kernels reach arrays.

mod owners;
mod sampled;
mod surface;

pub use sampled::Texture;
pub use surface::Surface;
