//! The forms of a texture fetch.

/// Where and how a texture is fetched. Coordinates convert into one: `[x]`, `[x, y]` or
/// `[x, y, z]`, which for a cubemap is a direction.
///
/// | CUDA C | Here |
/// |---|---|
/// | `tex1Dfetch(t, i)` | `Fetch::index(i)` |
/// | `tex2D(t, x, y)`, `tex3D(t, x, y, z)` | `[x, y]`, `[x, y, z]` |
/// | `tex2DLayered(t, x, y, n)` | `Fetch::at([x, y]).layer(n)` |
/// | `texCubemapLod(t, x, y, z, lod)` | `Fetch::at([x, y, z]).lod(lod)` |
/// | `tex2DGrad(t, x, y, dx, dy)` | `Fetch::at([x, y]).gradients(dx, dy)` |
/// | `tex2Dgather(t, x, y, c)` | `Fetch::at([x, y]).gather(c)` |
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[must_use]
pub struct Fetch {
    pub(crate) at: [f32; 3],
    pub(crate) index: Option<i32>,
    pub(crate) layer: Option<i32>,
    pub(crate) lod: Option<f32>,
    pub(crate) gradients: Option<[[f32; 3]; 2]>,
    pub(crate) gather: Option<usize>,
    /// In whole texels. Only PTX can give one.
    pub(crate) offset: [i32; 3],
}

impl Fetch {
    /// A fetch at one, two or three coordinates.
    #[inline]
    pub fn at<const N: usize>(coordinates: [f32; N]) -> Self {
        const { assert!(1 <= N && N <= 3, "a texture has one to three coordinates") };
        let mut at = [0.0; 3];
        at[..N].copy_from_slice(&coordinates);
        Self { at, ..Self::default() }
    }

    /// A fetch of one element of linear memory.
    pub fn index(index: i32) -> Self {
        Self { index: Some(index), ..Self::default() }
    }

    /// Chooses a layer. Without this, the coordinate after the texture's own axes does.
    pub fn layer(self, layer: i32) -> Self {
        Self { layer: Some(layer), ..self }
    }

    /// Chooses the level of detail in a mipmap.
    pub fn lod(self, lod: f32) -> Self {
        Self { lod: Some(lod), ..self }
    }

    /// Chooses the level of detail by how the coordinates change from one pixel to the next, across
    /// and down.
    pub fn gradients<const N: usize>(self, across: [f32; N], down: [f32; N]) -> Self {
        Self { gradients: Some([across, down].map(|gradient| Self::at(gradient).at)), ..self }
    }

    /// Returns one `channel` of each of the four texels that a linear filter would blend.
    pub fn gather(self, channel: usize) -> Self {
        Self { gather: Some(channel), ..self }
    }
}

impl<const N: usize> From<[f32; N]> for Fetch {
    #[inline]
    fn from(coordinates: [f32; N]) -> Self {
        Self::at(coordinates)
    }
}
