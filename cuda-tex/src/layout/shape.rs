//! The kinds of array, and which shapes a device takes.

use std::fmt;

use cuda_sys as sys;

use super::{Extent, Format, Limits, require_nonempty};
use crate::{Error, Result};

/// What a texture or surface lies over, which decides the function that a kernel fetches with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// `tex1D`
    Array1D,
    /// `tex2D`
    Array2D,
    /// `tex3D`
    Array3D,
    /// `tex1DLayered`
    Layered1D,
    /// `tex2DLayered`
    Layered2D,
    /// `texCubemap`
    Cubemap,
    /// `texCubemapLayered`
    LayeredCubemap,
    /// `tex1Dfetch`, over a buffer.
    Linear,
    /// `tex2D`, over pitched memory.
    Pitched,
}

impl Kind {
    /// Every kind.
    pub const ALL: [Self; 9] = [
        Self::Array1D,
        Self::Array2D,
        Self::Array3D,
        Self::Layered1D,
        Self::Layered2D,
        Self::Cubemap,
        Self::LayeredCubemap,
        Self::Linear,
        Self::Pitched,
    ];

    /// The axes along which texels are filtered and mipmaps shrink. Layers and faces are not.
    pub const fn filtered_axes(self) -> usize {
        match self {
            Self::Array1D | Self::Layered1D | Self::Linear => 1,
            Self::Array3D => 3,
            _ => 2,
        }
    }

    pub(crate) const fn is_cubemap(self) -> bool {
        matches!(self, Self::Cubemap | Self::LayeredCubemap)
    }

    /// Whether its last axis counts layers or faces.
    pub(crate) const fn has_layers(self) -> bool {
        self.flags() != 0
    }

    const fn flags(self) -> u32 {
        match self {
            Self::Layered1D | Self::Layered2D => sys::CUDA_ARRAY3D_LAYERED,
            Self::Cubemap => sys::CUDA_ARRAY3D_CUBEMAP,
            Self::LayeredCubemap => sys::CUDA_ARRAY3D_CUBEMAP | sys::CUDA_ARRAY3D_LAYERED,
            _ => 0,
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Array1D => "1D array",
            Self::Array2D => "2D array",
            Self::Array3D => "3D array",
            Self::Layered1D => "layered 1D array",
            Self::Layered2D => "layered 2D array",
            Self::Cubemap => "cubemap",
            Self::LayeredCubemap => "layered cubemap",
            Self::Linear => "linear texture",
            Self::Pitched => "pitched texture",
        })
    }
}

/// A face of a cubemap, in the order in which faces are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Face {
    PositiveX,
    NegativeX,
    PositiveY,
    NegativeY,
    PositiveZ,
    NegativeZ,
}

impl Face {
    /// The six faces, in order.
    pub const ALL: [Self; 6] = [
        Self::PositiveX,
        Self::NegativeX,
        Self::PositiveY,
        Self::NegativeY,
        Self::PositiveZ,
        Self::NegativeZ,
    ];

    /// The direction in which a kernel finds the point `[u, v]` of this face. Both run from 0 to 1,
    /// along the face's rows and down its columns.
    pub fn direction(self, [u, v]: [f32; 2]) -> [f32; 3] {
        let (s, t) = (2.0 * u - 1.0, 2.0 * v - 1.0);
        match self {
            Self::PositiveX => [1.0, -t, -s],
            Self::NegativeX => [-1.0, -t, s],
            Self::PositiveY => [s, 1.0, t],
            Self::NegativeY => [s, -1.0, -t],
            Self::PositiveZ => [s, -t, 1.0],
            Self::NegativeZ => [-s, -t, -1.0],
        }
    }
}

/// Everything that describes one array, or one level of a mipmap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shape {
    pub kind: Kind,
    pub format: Format,
    /// In texels, which differ from elements where the format is compressed.
    pub texels: Extent,
    /// Whether it was made to take a surface.
    pub surface: bool,
    /// Whether it was made to be gathered from.
    pub gather: bool,
}

impl Shape {
    /// Checks `extent` elements, with `levels` if they are mipmapped, against the device. The
    /// array gets surfaces and gather wherever they are allowed, since neither slows a fetch.
    pub fn new(
        kind: Kind,
        format: Format,
        extent: Extent,
        levels: Option<usize>,
        limits: &Limits,
    ) -> Result<Self> {
        require_nonempty(extent)?;
        let compressed = format.encoding.is_compressed();
        if compressed && kind.filtered_axes() == 1 {
            let (what, why) = ("a compressed 1D array", "its blocks are four texels high");
            return Err(Error::Unsupported { what, why });
        }
        let texels = format.texels(extent);
        let fits = |limit| Limits::check(kind, "", texels, limit).is_ok();
        if !(kind == Kind::Array3D && fits(limits.deep_3d)) {
            match levels {
                Some(_) => Limits::check(kind, " with mipmaps", texels, limits.mipmapped(kind))?,
                None => Limits::check(kind, "", texels, limits.texture(kind))?,
            }
        }
        if let Some(asked) = levels {
            let most = Self::most_levels(kind, texels);
            if !(1..=most).contains(&asked) {
                return Err(Error::Levels { asked, most });
            }
        }
        let surface = !compressed && fits(limits.surface(kind));
        let gather = kind == Kind::Array2D && levels.is_none() && fits(limits.gather);
        Ok(Self { kind, format, texels, surface, gather })
    }

    pub fn most_levels(kind: Kind, texels: Extent) -> usize {
        texels[..kind.filtered_axes()].iter().fold(1, |a, &b| a.max(b)).ilog2() as usize + 1
    }

    /// The extent in elements.
    pub fn extent(&self) -> Extent {
        let ([width, height, depth], side) = (self.texels, self.format.block_side());
        [width.div_ceil(side), height.div_ceil(side), depth]
    }

    pub fn bytes(&self) -> usize {
        self.extent().iter().fold(self.format.element_bytes(), |a, &b| a.saturating_mul(b))
    }

    /// About the memory that the driver gives it, and rather more than less. Arrays are stored in
    /// tiles of 64 bytes by 8 rows, in groups of up to 16 that lie down, or in 3D along the depth.
    pub fn padded_bytes(&self) -> usize {
        let [width, height, depth] = self.extent();
        let grouped = |side: usize, most| side.next_multiple_of(side.next_power_of_two().min(most));
        let (rows, slices) = match self.kind {
            Kind::Layered1D => (8, height),
            Kind::Array3D => (height.next_multiple_of(8), grouped(depth, 16)),
            _ => (grouped(height.max(8), 8 * 16), depth),
        };
        let row_bytes = (width * self.format.element_bytes()).next_multiple_of(64);
        row_bytes.saturating_mul(rows).saturating_mul(slices)
    }

    /// The shape of a mipmap level.
    pub fn level(mut self, level: usize) -> Self {
        for side in &mut self.texels[..self.kind.filtered_axes()] {
            *side = (*side >> level).max(1);
        }
        self
    }

    /// The driver's description, in which an unused axis is 0 and layers are always the depth.
    pub fn descriptor(&self) -> sys::CUDA_ARRAY3D_DESCRIPTOR {
        let [width, height, depth] = self.texels;
        let (height, depth, unused) = match self.kind {
            Kind::Array1D => (0, 0, [height, depth]),
            Kind::Array2D => (height, 0, [1, depth]),
            Kind::Layered1D => (0, height, [1, depth]),
            Kind::Linear | Kind::Pitched => panic!("linear memory is no array"),
            _ => (height, depth, [1, 1]),
        };
        assert_eq!(unused, [1, 1], "the array would be smaller than its shape");
        let (format, channels) = self.format.raw();
        let flag = |on: bool, flag: u32| if on { flag } else { 0 };
        sys::CUDA_ARRAY3D_DESCRIPTOR {
            Width: width,
            Height: height,
            Depth: depth,
            Format: format,
            NumChannels: channels,
            Flags: self.kind.flags()
                | flag(self.surface, sys::CUDA_ARRAY3D_SURFACE_LDST)
                | flag(self.gather, sys::CUDA_ARRAY3D_TEXTURE_GATHER),
        }
    }

    /// Reads the description of an array that other code made.
    pub fn from_descriptor(raw: &sys::CUDA_ARRAY3D_DESCRIPTOR) -> Result<Self> {
        let (format, channels) = (raw.Format, raw.NumChannels);
        let format =
            Format::from_raw(format, channels).ok_or(Error::UnknownFormat { format, channels })?;
        let has = |flag: u32| raw.Flags & flag != 0;
        let (layered, cubemap) = (has(sys::CUDA_ARRAY3D_LAYERED), has(sys::CUDA_ARRAY3D_CUBEMAP));
        let (kind, height, depth) = match (raw.Height, raw.Depth) {
            (height, depth) if cubemap && layered => (Kind::LayeredCubemap, height, depth),
            (height, depth) if cubemap => (Kind::Cubemap, height, depth),
            (0, layers) if layered => (Kind::Layered1D, layers, 1),
            (height, layers) if layered => (Kind::Layered2D, height, layers),
            (0, _) => (Kind::Array1D, 1, 1),
            (height, 0) => (Kind::Array2D, height, 1),
            (height, depth) => (Kind::Array3D, height, depth),
        };
        Ok(Self {
            kind,
            format,
            texels: [raw.Width, height, depth],
            surface: has(sys::CUDA_ARRAY3D_SURFACE_LDST),
            gather: has(sys::CUDA_ARRAY3D_TEXTURE_GATHER),
        })
    }
}
