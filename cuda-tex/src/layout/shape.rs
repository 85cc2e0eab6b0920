//! [`Shape`]: what describes an array, and which shapes a device takes.

use cuda_sys as sys;

use super::{Extent, Format, Kind, Limits, require_nonempty};
use crate::{Error, Result};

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
    /// Checks a size in `texels`, with `levels` if they are mipmapped, against the device. The
    /// array gets surfaces and gather wherever they are allowed, since neither slows a fetch.
    pub fn new(
        kind: Kind,
        format: Format,
        texels: Extent,
        levels: Option<usize>,
        limits: &Limits,
    ) -> Result<Self> {
        require_nonempty(texels)?;
        let compressed = format.encoding.is_compressed();
        if compressed && kind.filtered_axes() == 1 {
            let (what, why) = ("a compressed 1D array", "its blocks are four texels high");
            return Err(Error::Unsupported { what, why });
        }
        let fits = |limit: Extent| (0..3).all(|axis| texels[axis] <= limit[axis]);
        let limit = match levels {
            // The deeper bound is the one that counts, once the other two sides are within it.
            _ if kind == Kind::Array3D
                && fits([limits.deep_3d[0], limits.deep_3d[1], usize::MAX]) =>
            {
                [
                    limits.deep_3d[0],
                    limits.deep_3d[1],
                    limits.deep_3d[2].max(limits.texture(kind)[2]),
                ]
            }
            Some(_) => limits.mipmapped(kind),
            None => limits.texture(kind),
        };
        // A size may have been given in blocks or in cubes, and a limit is in texels and faces.
        let sides_fit = fits([limit[0], limit[1], usize::MAX]);
        let purpose = match levels {
            _ if kind == Kind::LayeredCubemap && sides_fit => ", in faces of which a cube has 6,",
            Some(_) if compressed && !sides_fit => {
                " with mipmaps, in texels of which a block has 4,"
            }
            None if compressed && !sides_fit => ", in texels of which a block has 4,",
            Some(_) => " with mipmaps",
            None => "",
        };
        Limits::check(kind, purpose, texels, limit)?;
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
        self.format.elements(self.texels)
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
        let ((kind, texels), has) = (Self::kind_and_texels(raw), |flag: u32| raw.Flags & flag != 0);
        Ok(Self {
            kind,
            format,
            texels,
            surface: has(sys::CUDA_ARRAY3D_SURFACE_LDST),
            gather: has(sys::CUDA_ARRAY3D_TEXTURE_GATHER),
        })
    }

    pub fn kind_and_texels(raw: &sys::CUDA_ARRAY3D_DESCRIPTOR) -> (Kind, Extent) {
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
        (kind, [raw.Width, height, depth])
    }
}
