//! Judges a sampler against what it is to read. The driver accepts every mistake refused here, and
//! the hardware then returns something other than what was asked.

use cuda_sys as sys;

use super::{Address, Axis, Encoding, Filter, Format, Kind, Sampler, Shape};

/// Why a [`Sampler`] does not suit a texture.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant and fields mean")]
pub enum SamplerError {
    #[error(
        "{mode:?} along the {axis} does nothing with coordinates in texels, where CUDA C clamped; \
         use `Address::Clamp` for what C did. To repeat the texture, have the kernel divide its \
         coordinates by the size, and only then use `normalized()`"
    )]
    Unnormalized { mode: Address, axis: Axis },

    #[error(
        "a mipmap is always sampled with coordinates from 0 to 1, in CUDA C too; add `normalized()`, \
         and have the kernel give such coordinates"
    )]
    UnnormalizedMipmap,

    #[error(
        "a linear filter cannot blend {format} texels that are read as integers; use \
         `Sampler::point()`, or for 8 and 16-bit integers add `unit_float()` and fetch floats, in \
         which the largest integer is 1"
    )]
    LinearIntegers { format: Format },

    #[error(
        "`unit_float()` converts only 8 and 16-bit integers, and the texels are {format}; leave it \
         out and fetch integers, or store f32"
    )]
    UnitFloat { format: Format },

    #[error(
        "`srgb()` decodes only `u8` texels and the sRGB block types, and the texels are {format}; \
         store one of those, or leave it out to fetch the values as they are"
    )]
    Srgb { format: Format },

    #[error(
        "CUDA cannot sample f64 texels; use f32 (a float literal is f64 unless told otherwise), \
         or add `words()` and fetch each as an int2"
    )]
    Doubles,

    #[error(
        "the border colour {colour:?} is not one that {format} texels can be read as; give whole \
         numbers in their range if they are read as integers, and otherwise unit floats up to 1"
    )]
    Border { colour: [f64; 4], format: Format },

    #[error(
        "the border colour {colour:?} would never be fetched, since no axis of this {kind} has a \
         border; add `address(Address::Border)` to use it, or leave it out for what CUDA C did"
    )]
    UnusedBorder { colour: [f64; 4], kind: Kind },

    #[error("the anisotropy is {asked}, and must be from 1, which is none, to 16")]
    Anisotropy { asked: u32 },

    #[error("mipmap bias {bias} must be finite, and clamp {clamp:?} must ascend from 0 or more")]
    MipLevels { bias: f32, clamp: [f32; 2] },

    #[error("{setting} has no effect on a {kind}: it needs {needs}")]
    Ignored { setting: &'static str, kind: Kind, needs: &'static str },
}

impl Sampler {
    /// The driver's description of this sampler over `shape`, which has `levels` if it is
    /// mipmapped.
    pub(crate) fn descriptor(
        &self,
        shape: &Shape,
        levels: Option<usize>,
    ) -> Result<sys::CUDA_TEXTURE_DESC, SamplerError> {
        let Shape { kind, format, .. } = *shape;
        let integers = self.reads_integers(format, levels.is_some())?;
        self.check_kind(shape)?;
        // A cubemap takes a direction, so there is no unit for `normalized` to choose.
        let normalized = self.normalized || kind.is_cubemap();
        if levels.is_some() && !normalized {
            return Err(SamplerError::UnnormalizedMipmap);
        }
        let (bias, clamp @ [lowest, highest]) = (self.mip_bias, self.mip_clamp);
        if !(bias.is_finite() && 0.0 <= lowest && lowest <= highest) {
            return Err(SamplerError::MipLevels { bias, clamp });
        }
        if !(1..=16).contains(&self.anisotropy) {
            return Err(SamplerError::Anisotropy { asked: self.anisotropy });
        }

        // Unused axes stay clamped: a border there would be blended into every fetch.
        let mut address = [sys::CU_TR_ADDRESS_MODE_CLAMP; 3];
        for (index, &mode) in self.address[..kind.filtered_axes()].iter().enumerate() {
            address[index] = match mode {
                Address::Clamp => sys::CU_TR_ADDRESS_MODE_CLAMP,
                Address::Border => sys::CU_TR_ADDRESS_MODE_BORDER,
                Address::Wrap if normalized => sys::CU_TR_ADDRESS_MODE_WRAP,
                Address::Mirror if normalized => sys::CU_TR_ADDRESS_MODE_MIRROR,
                _ => {
                    return Err(SamplerError::Unnormalized { mode, axis: Axis::ALL[index] });
                }
            };
        }
        if self.border != [0.0; 4] && !address.contains(&sys::CU_TR_ADDRESS_MODE_BORDER) {
            return Err(SamplerError::UnusedBorder { colour: self.border, kind });
        }
        let flags = [
            (integers, sys::CU_TRSF_READ_AS_INTEGER),
            (normalized, sys::CU_TRSF_NORMALIZED_COORDINATES),
            (self.srgb || format.encoding.is_srgb(), sys::CU_TRSF_SRGB),
            (!self.fast_trilinear, sys::CU_TRSF_DISABLE_TRILINEAR_OPTIMIZATION),
            (self.seamless, sys::CU_TRSF_SEAMLESS_CUBEMAP),
        ];
        let filter = |filter| match filter {
            Filter::Point => sys::CU_TR_FILTER_MODE_POINT,
            Filter::Linear => sys::CU_TR_FILTER_MODE_LINEAR,
        };
        let last_level = levels.map_or(0, |levels| levels - 1) as f32;
        Ok(sys::CUDA_TEXTURE_DESC {
            addressMode: address,
            filterMode: filter(self.filter),
            flags: flags.iter().filter(|flag| flag.0).map(|flag| flag.1).sum(),
            maxAnisotropy: self.anisotropy,
            mipmapFilterMode: filter(levels.map_or(Filter::Point, |_| self.mip_filter)),
            mipmapLevelBias: bias,
            minMipmapLevelClamp: lowest.min(last_level),
            maxMipmapLevelClamp: highest.min(last_level),
            borderColor: self.border_colour(format, integers)?,
            ..Default::default()
        })
    }

    /// Whether a fetch returns integers.
    fn reads_integers(&self, format: Format, mipmapped: bool) -> Result<bool, SamplerError> {
        use Encoding::{F64, I32, U8, U32};
        let encoding = format.encoding;
        if encoding == F64 && !self.words {
            return Err(SamplerError::Doubles);
        }
        if self.srgb && encoding != U8 && !encoding.is_srgb() {
            return Err(SamplerError::Srgb { format });
        }
        if self.unit_float && matches!(encoding, U32 | I32 | F64) {
            return Err(SamplerError::UnitFloat { format });
        }
        let integers = encoding == F64 || (encoding.is_integer() && !self.unit_float && !self.srgb);
        let blends =
            self.filter == Filter::Linear || (mipmapped && self.mip_filter == Filter::Linear);
        if integers && blends {
            return Err(SamplerError::LinearIntegers { format });
        }
        Ok(integers)
    }

    fn check_kind(&self, &Shape { kind, gather, .. }: &Shape) -> Result<(), SamplerError> {
        let (indexed, coordinates) = (kind == Kind::Linear, "an array or pitched memory");
        let gatherable = "a 2D array that has no mipmaps and is within `Limits::gather`";
        let ignored = [
            (self.seamless && !kind.is_cubemap(), "`seamless()`", "a cubemap"),
            (self.gather && !gather, "`gather()`", gatherable),
            (indexed && self.filter == Filter::Linear, "a linear filter", coordinates),
            (indexed && self.normalized, "`normalized()`", coordinates),
            (indexed && self.border != [0.0; 4], "a border colour", coordinates),
        ];
        match ignored.into_iter().find(|rule| rule.0) {
            Some((_, setting, needs)) => Err(SamplerError::Ignored { setting, kind, needs }),
            None => Ok(()),
        }
    }

    /// The driver takes floats, and for a texture of integers reads their bits.
    fn border_colour(&self, format: Format, integers: bool) -> Result<[f32; 4], SamplerError> {
        let colour = self.border;
        let (low, high): (f64, f64) = match format.encoding {
            Encoding::U8 | Encoding::U16 if !integers => (0.0, 1.0),
            Encoding::I8 | Encoding::I16 if !integers => (-1.0, 1.0),
            Encoding::Unorm8 | Encoding::Unorm16 | Encoding::Rgb10A2 => (0.0, 1.0),
            Encoding::Snorm8 | Encoding::Snorm16 => (-1.0, 1.0),
            Encoding::U8 => (0.0, u8::MAX.into()),
            Encoding::U16 => (0.0, u16::MAX.into()),
            Encoding::U32 => (0.0, u32::MAX.into()),
            Encoding::I8 => (i8::MIN.into(), i8::MAX.into()),
            Encoding::I16 => (i16::MIN.into(), i16::MAX.into()),
            Encoding::I32 | Encoding::F64 => (i32::MIN.into(), i32::MAX.into()),
            _ => return Ok(colour.map(|value| value as f32)),
        };
        let fits =
            |value: &f64| (low..=high).contains(value) && (!integers || value.fract() == 0.0);
        if !colour.iter().all(fits) {
            return Err(SamplerError::Border { colour, format });
        }
        let bits = |value: f64| f32::from_bits(value as i64 as u32);
        Ok(colour.map(|value| if integers { bits(value) } else { value as f32 }))
    }
}
