//! What a device allows.

use cuda_sys::*;

use super::{Axis, Extent, Kind};
use crate::{Error, Result};

/// A device's limits, from [`Context::limits`](crate::Context::limits).
///
/// Extents are in texels, with layers and cubemap faces along the last axis in use.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Limits {
    /// The most threads in a block.
    pub block_threads: usize,
    /// The largest block.
    pub block: [usize; 3],
    /// The largest grid, in blocks.
    pub grid: [usize; 3],
    /// The most shared memory that a block can ask for.
    pub shared_bytes: usize,
    /// What the address of memory under a texture must be a multiple of.
    pub texture_alignment_bytes: usize,
    /// What the pitch of memory under a texture must be a multiple of.
    pub texture_pitch_alignment_bytes: usize,
    /// The largest pitch of memory under a texture.
    pub texture_pitch_bytes: usize,
    /// The largest 2D array that a kernel can gather from.
    pub gather: [usize; 3],
    /// A second bound for 3D arrays, deeper and narrower. An array must fit one of the two.
    pub deep_3d: [usize; 3],
    pub(crate) copy_pitch_bytes: usize,
    textures: [Extent; 9],
    mipmaps: [Extent; 9],
    surfaces: [Extent; 9],
}

impl Limits {
    /// Fills the limits from device attributes. `linear` is the longest linear `f32` texture.
    #[rustfmt::skip]
    pub(crate) fn read(get: impl Fn(CUdevice_attribute) -> Result<usize>, linear: usize) -> Result<Self> {
        let sides = |attributes: &[CUdevice_attribute]| -> Result<Extent> {
            let mut extent = [1; 3];
            for (side, &attribute) in extent.iter_mut().zip(attributes) {
                *side = get(attribute)?;
            }
            Ok(extent)
        };
        let cube = |[side, ..]: Extent| [side, side, 6];
        let cubes = |[side, faces, _]: Extent| [side, side, faces];
        // In the order of `Kind`.
        let textures = [
            sides(&[CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE1D_WIDTH])?,
            sides(&[CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_WIDTH, CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_HEIGHT])?,
            sides(&[CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE3D_WIDTH, CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE3D_HEIGHT, CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE3D_DEPTH])?,
            sides(&[CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE1D_LAYERED_WIDTH, CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE1D_LAYERED_LAYERS])?,
            sides(&[CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_LAYERED_WIDTH, CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_LAYERED_HEIGHT, CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_LAYERED_LAYERS])?,
            cube(sides(&[CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURECUBEMAP_WIDTH])?),
            cubes(sides(&[CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURECUBEMAP_LAYERED_WIDTH, CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURECUBEMAP_LAYERED_LAYERS])?),
            [linear, 1, 1],
            sides(&[CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_LINEAR_WIDTH, CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_LINEAR_HEIGHT])?,
        ];
        let mut mipmaps = textures;
        mipmaps[Kind::Array1D as usize] = sides(&[CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE1D_MIPMAPPED_WIDTH])?;
        mipmaps[Kind::Array2D as usize] = sides(&[CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_MIPMAPPED_WIDTH, CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_MIPMAPPED_HEIGHT])?;
        mipmaps[Kind::Linear as usize..].fill([0; 3]);
        let surfaces = [
            sides(&[CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE1D_WIDTH])?,
            sides(&[CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE2D_WIDTH, CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE2D_HEIGHT])?,
            sides(&[CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE3D_WIDTH, CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE3D_HEIGHT, CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE3D_DEPTH])?,
            sides(&[CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE1D_LAYERED_WIDTH, CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE1D_LAYERED_LAYERS])?,
            sides(&[CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE2D_LAYERED_WIDTH, CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE2D_LAYERED_HEIGHT, CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE2D_LAYERED_LAYERS])?,
            cube(sides(&[CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACECUBEMAP_WIDTH])?),
            cubes(sides(&[CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACECUBEMAP_LAYERED_WIDTH, CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACECUBEMAP_LAYERED_LAYERS])?),
            [0; 3],
            [0; 3],
        ];
        Ok(Self {
            block_threads: get(CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK)?,
            block: sides(&[CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_X, CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Y, CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Z])?,
            grid: sides(&[CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_X, CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Y, CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Z])?,
            shared_bytes: get(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN)?,
            texture_alignment_bytes: get(CU_DEVICE_ATTRIBUTE_TEXTURE_ALIGNMENT)?.max(1),
            texture_pitch_alignment_bytes: get(CU_DEVICE_ATTRIBUTE_TEXTURE_PITCH_ALIGNMENT)?.max(1),
            texture_pitch_bytes: get(CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_LINEAR_PITCH)?,
            gather: sides(&[CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_GATHER_WIDTH, CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_GATHER_HEIGHT])?,
            deep_3d: sides(&[CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE3D_WIDTH_ALTERNATE, CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE3D_HEIGHT_ALTERNATE, CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE3D_DEPTH_ALTERNATE])?,
            copy_pitch_bytes: get(CU_DEVICE_ATTRIBUTE_MAX_PITCH)?,
            textures,
            mipmaps,
            surfaces,
        })
    }

    /// The largest array or texture of a kind. For [`Kind::Linear`] it is that of `f32` texels.
    pub fn texture(&self, kind: Kind) -> [usize; 3] {
        self.textures[kind as usize]
    }

    /// The largest mipmapped array of a kind; zeros where there is none.
    pub fn mipmapped(&self, kind: Kind) -> [usize; 3] {
        self.mipmaps[kind as usize]
    }

    /// The largest array of a kind that can have a surface; zeros where there is none.
    pub fn surface(&self, kind: Kind) -> [usize; 3] {
        self.surfaces[kind as usize]
    }

    /// Refuses the first side of `extent` that is over `limit`.
    pub(crate) fn check(
        kind: Kind,
        purpose: &'static str,
        extent: Extent,
        limit: Extent,
    ) -> Result<()> {
        match (0..3).find(|&axis| extent[axis] > limit[axis]) {
            Some(at) => Err(Error::OverLimit {
                kind,
                purpose,
                axis: Axis::ALL[at],
                asked: extent[at],
                limit: limit[at],
            }),
            None => Ok(()),
        }
    }
}
