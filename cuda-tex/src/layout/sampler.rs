//! How a texture is read, as plain data.

use super::pad;

/// What a fetch outside the texture returns.
#[doc(alias = "cudaTextureAddressMode", alias = "CUaddress_mode")]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Address {
    /// The nearest texel on the edge.
    #[default]
    Clamp,
    /// The border colour, which is zero unless [`Sampler::border`] sets it.
    Border,
    /// The texture repeats. It needs [`Sampler::normalized`].
    Wrap,
    /// The texture repeats, mirrored each time. It needs [`Sampler::normalized`].
    Mirror,
}

/// How neighbouring texels, or neighbouring mipmap levels, are combined.
#[doc(alias = "cudaTextureFilterMode", alias = "CUfilter_mode")]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Filter {
    /// The nearest one.
    #[default]
    Point,
    /// A blend with weights of 8 bits.
    Linear,
}

/// How a texture is read. It is judged when a texture is made with it.
///
/// The default is [`Sampler::point`]: the nearest texel, coordinates in texels, clamped at the
/// edges, and integers read as integers.
///
/// ```
/// use cuda_tex::{Address, Array, Sampler};
/// # let gpu = cuda_tex::fake::Gpu::new();
/// # let stream = gpu.context()?.stream()?;
///
/// let ramp = Array::from_slice(&stream, [2], &[0u8, 255])?;
/// let tiled = Sampler::linear().unit_float().normalized().address(Address::Wrap);
/// let texture = ramp.texture(tiled)?;
/// # assert_eq!(gpu.sample(texture.handle(), [1.75, 0.0, 0.0])[0], 1.0);
///
/// // The hardware cannot blend what it returns as integers.
/// assert!(ramp.texture(Sampler::linear()).is_err());
/// # Ok::<(), cuda_tex::Error>(())
/// ```
#[doc(alias = "cudaTextureDesc", alias = "CUDA_TEXTURE_DESC")]
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct Sampler {
    /// The filter between texels.
    pub filter: Filter,
    /// The address mode of each axis.
    pub address: [Address; 3],
    /// See [`border`](Self::border()).
    pub border: [f64; 4],
    /// See [`normalized`](Self::normalized()).
    pub normalized: bool,
    /// See [`unit_float`](Self::unit_float()).
    pub unit_float: bool,
    /// See [`srgb`](Self::srgb()).
    pub srgb: bool,
    /// See [`words`](Self::words()).
    pub words: bool,
    /// See [`mip_filter`](Self::mip_filter()).
    pub mip_filter: Filter,
    /// See [`mip_bias`](Self::mip_bias()).
    pub mip_bias: f32,
    /// See [`mip_clamp`](Self::mip_clamp()).
    pub mip_clamp: [f32; 2],
    /// See [`fast_trilinear`](Self::fast_trilinear()).
    pub fast_trilinear: bool,
    /// See [`anisotropy`](Self::anisotropy()).
    pub anisotropy: u32,
    /// See [`seamless`](Self::seamless()).
    pub seamless: bool,
    /// See [`gather`](Self::gather()).
    pub gather: bool,
}

impl Default for Sampler {
    fn default() -> Self {
        Self::point()
    }
}

impl Sampler {
    /// Reads the nearest texel of the nearest level.
    pub const fn point() -> Self {
        Self {
            filter: Filter::Point,
            address: [Address::Clamp; 3],
            border: [0.0; 4],
            normalized: false,
            unit_float: false,
            srgb: false,
            words: false,
            mip_filter: Filter::Point,
            mip_bias: 0.0,
            mip_clamp: [0.0, f32::INFINITY],
            fast_trilinear: false,
            anisotropy: 1,
            seamless: false,
            gather: false,
        }
    }

    /// Blends neighbouring texels of the nearest level. Texel `i` has its centre at `i + 0.5`.
    pub const fn linear() -> Self {
        Self { filter: Filter::Linear, ..Self::point() }
    }

    /// Blends neighbouring texels and neighbouring mipmap levels, with normalised coordinates.
    pub const fn trilinear() -> Self {
        Self::linear().mip_filter(Filter::Linear).normalized()
    }

    /// Sets the address mode of every axis.
    pub const fn address(self, mode: Address) -> Self {
        Self { address: [mode; 3], ..self }
    }

    /// Sets the address mode of each of the first `N` axes.
    pub fn address_per_axis<const N: usize>(mut self, modes: [Address; N]) -> Self {
        pad([0; N], 0);
        self.address[..N].copy_from_slice(&modes);
        self
    }

    /// Sets the colour that [`Address::Border`] gives, as the kernel is to read it: whole numbers
    /// for a texture of integers, and 0 to 1 for unit floats. An axis must have that mode.
    pub fn border(self, colour: [impl Into<f64>; 4]) -> Self {
        Self { border: colour.map(Into::into), ..self }
    }

    /// Takes coordinates from 0 to 1, rather than in texels.
    pub const fn normalized(self) -> Self {
        Self { normalized: true, ..self }
    }

    /// Reads 8 and 16-bit integers as floats from 0 to 1, or from -1 to 1 if they are signed.
    #[doc(alias = "cudaReadModeNormalizedFloat")]
    pub const fn unit_float(self) -> Self {
        Self { unit_float: true, ..self }
    }

    /// Reads `u8` texels as sRGB, and returns linear unit floats. A fourth channel is not decoded.
    pub const fn srgb(self) -> Self {
        Self { srgb: true, unit_float: true, ..self }
    }

    /// Reads each `f64` as two words: the kernel fetches an `int2` and calls `__hiloint2double`.
    pub const fn words(self) -> Self {
        Self { words: true, ..self }
    }

    /// Sets the filter between mipmap levels.
    pub const fn mip_filter(self, mip_filter: Filter) -> Self {
        Self { mip_filter, ..self }
    }

    /// Adds `bias` to the level that a fetch would use.
    pub const fn mip_bias(self, bias: f32) -> Self {
        Self { mip_bias: bias, ..self }
    }

    /// Keeps fetches between two levels. By default they reach all.
    pub const fn mip_clamp(self, lowest: f32, highest: f32) -> Self {
        Self { mip_clamp: [lowest, highest], ..self }
    }

    /// Lets the hardware skip the blend between levels near a whole level, as CUDA C does by
    /// default.
    pub const fn fast_trilinear(self) -> Self {
        Self { fast_trilinear: true, ..self }
    }

    /// Sets the largest ratio of anisotropic filtering, from 1 to 16.
    pub const fn anisotropy(self, anisotropy: u32) -> Self {
        Self { anisotropy, ..self }
    }

    /// Blends across the edges of a cubemap's faces.
    pub const fn seamless(self) -> Self {
        Self { seamless: true, ..self }
    }

    /// Says that the kernel calls `tex2Dgather`, so that an array which cannot serve it is refused.
    pub const fn gather(self) -> Self {
        Self { gather: true, ..self }
    }
}
