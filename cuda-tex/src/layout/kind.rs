//! The kinds of array and texture, and the faces of a cubemap.

use std::fmt;

use cuda_sys as sys;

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

    pub(super) const fn flags(self) -> u32 {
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
