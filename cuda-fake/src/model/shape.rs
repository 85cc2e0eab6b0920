//! The shapes of arrays, and the device's limits on them.

use cuda_sys::*;

use super::{Format, Number};
use crate::report::{Outcome, Refusal, require};
use crate::settings::Settings;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Geometry {
    Line,
    Plane,
    Volume,
    Cube,
}

#[derive(Clone, Copy, Debug)]
pub struct Shape {
    pub geometry: Geometry,
    pub format: Format,
    /// In texels, at least 1 each. Layers and faces count as depth.
    pub extent: [usize; 3],
    pub flags: u32,
}

impl Shape {
    pub fn new(descriptor: &CUDA_ARRAY3D_DESCRIPTOR) -> Outcome<Self> {
        let &CUDA_ARRAY3D_DESCRIPTOR {
            Width: width,
            Height: height,
            Depth: depth,
            Flags: flags,
            ..
        } = descriptor;
        let format = Format::new(descriptor.Format, descriptor.NumChannels)?;
        let known = CUDA_ARRAY3D_LAYERED
            | CUDA_ARRAY3D_SURFACE_LDST
            | CUDA_ARRAY3D_CUBEMAP
            | CUDA_ARRAY3D_TEXTURE_GATHER;
        require!(flags & !known == 0, "the fake GPU does not know the array flags {flags:#x}");

        let (layered, cube) =
            (flags & CUDA_ARRAY3D_LAYERED != 0, flags & CUDA_ARRAY3D_CUBEMAP != 0);
        let geometry = match (width, height, depth, layered, cube) {
            (1.., 0, 0, false, false) | (1.., 0, 1.., true, false) => Geometry::Line,
            (1.., 1.., 0, false, false) | (1.., 1.., 1.., true, false) => Geometry::Plane,
            (1.., 1.., 1.., false, false) => Geometry::Volume,
            (1.., _, 6, false, true) if width == height => Geometry::Cube,
            (1.., _, 6.., true, true) if width == height && depth % 6 == 0 => Geometry::Cube,
            _ => {
                return Err(Refusal::invalid(format!(
                    "no array is {width} x {height} x {depth} with flags {flags:#x}"
                )));
            }
        };
        let shape = Self { geometry, format, extent: [width, height.max(1), depth.max(1)], flags };
        let flat = geometry == Geometry::Plane && !layered;
        require!(flat || !shape.has(CUDA_ARRAY3D_TEXTURE_GATHER), "only 2D arrays can gather");
        if format.number == Number::Compressed {
            require!(geometry != Geometry::Line, "a compressed array has at least two axes");
            if shape.has(CUDA_ARRAY3D_SURFACE_LDST) {
                return Err(Refusal::new(
                    CUDA_ERROR_NOT_SUPPORTED,
                    "a compressed array has no surface",
                ));
            }
        }
        Ok(shape)
    }

    pub fn has(&self, flag: u32) -> bool {
        self.flags & flag != 0
    }

    /// Whether its depth counts layers or faces.
    pub fn has_layers(&self) -> bool {
        self.has(CUDA_ARRAY3D_LAYERED | CUDA_ARRAY3D_CUBEMAP)
    }

    pub fn descriptor(&self) -> CUDA_ARRAY3D_DESCRIPTOR {
        let [width, height, depth] = self.extent;
        let deep = self.has(CUDA_ARRAY3D_LAYERED | CUDA_ARRAY3D_CUBEMAP)
            || self.geometry == Geometry::Volume;
        CUDA_ARRAY3D_DESCRIPTOR {
            Width: width,
            Height: if self.geometry == Geometry::Line { 0 } else { height },
            Depth: if deep { depth } else { 0 },
            Format: self.format.raw,
            NumChannels: self.format.channels as u32,
            Flags: self.flags,
        }
    }

    /// `[row bytes, rows, slices]`; compressed arrays have rows of blocks.
    pub fn byte_extent(&self) -> [usize; 3] {
        let ([width, height, depth], side) = (self.extent, self.format.block_side());
        [width.div_ceil(side) * self.format.element_bytes, height.div_ceil(side), depth]
    }

    /// How many leading axes halve from one mip level to the next.
    fn shrinking_axes(&self) -> usize {
        if self.geometry == Geometry::Volume { 3 } else { 2 }
    }

    pub fn most_levels(&self) -> u32 {
        self.extent[..self.shrinking_axes()].iter().fold(1, |most, side| most.max(side.ilog2() + 1))
    }

    pub fn level(mut self, level: u32) -> Self {
        for axis in 0..self.shrinking_axes() {
            self.extent[axis] = (self.extent[axis] >> level).max(1);
        }
        self
    }

    pub fn check_limits(&self, settings: &Settings, mipmapped: bool) -> Outcome {
        macro_rules! fits {
            ($($axis:literal: $limit:ident),+) => { $(self.extent[$axis] <= settings.limit($limit))&&+ };
        }
        let layered = self.has(CUDA_ARRAY3D_LAYERED);
        let (texture, surface) = match self.geometry {
            Geometry::Line if layered => (
                fits!(
                    0: CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE1D_LAYERED_WIDTH,
                    2: CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE1D_LAYERED_LAYERS
                ),
                fits!(
                    0: CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE1D_LAYERED_WIDTH,
                    2: CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE1D_LAYERED_LAYERS
                ),
            ),
            Geometry::Line if mipmapped => (
                fits!(0: CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE1D_MIPMAPPED_WIDTH),
                fits!(0: CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE1D_WIDTH),
            ),
            Geometry::Line => (
                fits!(0: CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE1D_WIDTH),
                fits!(0: CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE1D_WIDTH),
            ),
            Geometry::Plane if layered => (
                fits!(
                    0: CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_LAYERED_WIDTH,
                    1: CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_LAYERED_HEIGHT,
                    2: CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_LAYERED_LAYERS
                ),
                fits!(
                    0: CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE2D_LAYERED_WIDTH,
                    1: CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE2D_LAYERED_HEIGHT,
                    2: CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE2D_LAYERED_LAYERS
                ),
            ),
            Geometry::Plane if self.has(CUDA_ARRAY3D_TEXTURE_GATHER) => (
                fits!(
                    0: CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_GATHER_WIDTH,
                    1: CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_GATHER_HEIGHT
                ),
                fits!(
                    0: CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE2D_WIDTH,
                    1: CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE2D_HEIGHT
                ),
            ),
            Geometry::Plane if mipmapped => (
                fits!(
                    0: CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_MIPMAPPED_WIDTH,
                    1: CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_MIPMAPPED_HEIGHT
                ),
                fits!(
                    0: CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE2D_WIDTH,
                    1: CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE2D_HEIGHT
                ),
            ),
            Geometry::Plane => (
                fits!(
                    0: CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_WIDTH,
                    1: CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_HEIGHT
                ),
                fits!(
                    0: CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE2D_WIDTH,
                    1: CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE2D_HEIGHT
                ),
            ),
            Geometry::Volume => (
                fits!(
                    0: CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE3D_WIDTH,
                    1: CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE3D_HEIGHT,
                    2: CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE3D_DEPTH
                ) || fits!(
                    0: CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE3D_WIDTH_ALTERNATE,
                    1: CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE3D_HEIGHT_ALTERNATE,
                    2: CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE3D_DEPTH_ALTERNATE
                ),
                fits!(
                    0: CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE3D_WIDTH,
                    1: CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE3D_HEIGHT,
                    2: CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE3D_DEPTH
                ),
            ),
            Geometry::Cube if layered => (
                fits!(
                    0: CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURECUBEMAP_LAYERED_WIDTH,
                    2: CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURECUBEMAP_LAYERED_LAYERS
                ),
                fits!(
                    0: CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACECUBEMAP_LAYERED_WIDTH,
                    2: CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACECUBEMAP_LAYERED_LAYERS
                ),
            ),
            Geometry::Cube => (
                fits!(0: CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURECUBEMAP_WIDTH),
                fits!(0: CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACECUBEMAP_WIDTH),
            ),
        };
        require!(texture, "{:?} is past the device's limits for this kind of array", self.extent);
        let surface = surface || !self.has(CUDA_ARRAY3D_SURFACE_LDST);
        require!(surface, "{:?} is past the device's limits for this kind of surface", self.extent);
        Ok(())
    }
}
