//! Texel formats as run-time values.

use std::fmt;

use cuda_sys as sys;

/// Declares each encoding once: its name, the driver's format, and the bytes of a block or, on
/// average, of a channel.
macro_rules! encodings {
    ($($name:ident $text:literal $raw:ident $bytes:literal,)*) => {
        /// How each channel of a texel, or each compressed block, is stored.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Encoding {
            $(#[doc = concat!("`", $text, "`")] $name,)*
        }

        const ENCODINGS: &[(Encoding, &str, sys::CUarray_format, usize)] =
            &[$((Encoding::$name, $text, sys::$raw, $bytes),)*];
    };
}

encodings! {
    U8 "u8" CU_AD_FORMAT_UNSIGNED_INT8 1,
    U16 "u16" CU_AD_FORMAT_UNSIGNED_INT16 2,
    U32 "u32" CU_AD_FORMAT_UNSIGNED_INT32 4,
    I8 "i8" CU_AD_FORMAT_SIGNED_INT8 1,
    I16 "i16" CU_AD_FORMAT_SIGNED_INT16 2,
    I32 "i32" CU_AD_FORMAT_SIGNED_INT32 4,
    F16 "f16" CU_AD_FORMAT_HALF 2,
    F32 "f32" CU_AD_FORMAT_FLOAT 4,
    F64 "f64" CU_AD_FORMAT_SIGNED_INT32 8,
    Bc1 "BC1" CU_AD_FORMAT_BC1_UNORM 8,
    Bc1Srgb "BC1 sRGB" CU_AD_FORMAT_BC1_UNORM_SRGB 8,
    Bc2 "BC2" CU_AD_FORMAT_BC2_UNORM 16,
    Bc2Srgb "BC2 sRGB" CU_AD_FORMAT_BC2_UNORM_SRGB 16,
    Bc3 "BC3" CU_AD_FORMAT_BC3_UNORM 16,
    Bc3Srgb "BC3 sRGB" CU_AD_FORMAT_BC3_UNORM_SRGB 16,
    Bc4 "BC4" CU_AD_FORMAT_BC4_UNORM 8,
    Bc4Signed "BC4 signed" CU_AD_FORMAT_BC4_SNORM 8,
    Bc5 "BC5" CU_AD_FORMAT_BC5_UNORM 16,
    Bc5Signed "BC5 signed" CU_AD_FORMAT_BC5_SNORM 16,
    Bc6h "BC6H" CU_AD_FORMAT_BC6H_UF16 16,
    Bc6hSigned "BC6H signed" CU_AD_FORMAT_BC6H_SF16 16,
    Bc7 "BC7" CU_AD_FORMAT_BC7_UNORM 16,
    Bc7Srgb "BC7 sRGB" CU_AD_FORMAT_BC7_UNORM_SRGB 16,
    Unorm8 "Unorm8" CU_AD_FORMAT_UNORM_INT8X1 1,
    Unorm16 "Unorm16" CU_AD_FORMAT_UNORM_INT16X1 2,
    Snorm8 "Snorm8" CU_AD_FORMAT_SNORM_INT8X1 1,
    Snorm16 "Snorm16" CU_AD_FORMAT_SNORM_INT16X1 2,
    Rgb10A2 "Rgb10A2" CU_AD_FORMAT_UNORM_INT_101010_2 1,
}

impl Encoding {
    /// Whether an element is a compressed block of 4 x 4 texels.
    pub const fn is_compressed(self) -> bool {
        self as usize >= Self::Bc1 as usize && !self.is_unit_float()
    }

    /// Whether channels are integers that a kernel always reads as floats from 0 or -1 to 1.
    pub const fn is_unit_float(self) -> bool {
        self as usize >= Self::Unorm8 as usize
    }

    /// Whether the driver has three formats in a row for it: of 1, 2 and 4 channels.
    const fn has_format_per_count(self) -> bool {
        self.is_unit_float() && !matches!(self, Self::Rgb10A2)
    }

    /// Whether channels are integers, which a kernel reads as such unless they are made unit
    /// floats.
    pub const fn is_integer(self) -> bool {
        self as usize <= Self::I32 as usize
    }

    pub(crate) const fn is_srgb(self) -> bool {
        matches!(self, Self::Bc1Srgb | Self::Bc2Srgb | Self::Bc3Srgb | Self::Bc7Srgb)
    }
}

/// The format of an array's elements: [`Texel::FORMAT`](crate::Texel::FORMAT) as a value.
#[doc(alias = "cudaChannelFormatDesc", alias = "CUarray_format")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Format {
    /// How each channel or block is stored.
    pub encoding: Encoding,
    /// How many channels a texel has.
    pub channels: usize,
}

impl Format {
    /// The size of one element: a texel, or a compressed block.
    pub const fn element_bytes(self) -> usize {
        let bytes = ENCODINGS[self.encoding as usize].3;
        if self.encoding.is_compressed() { bytes } else { bytes * self.channels }
    }

    /// The texels along one side of an element.
    pub(crate) const fn block_side(self) -> usize {
        if self.encoding.is_compressed() { 4 } else { 1 }
    }

    /// The texels in `extent` elements.
    pub(crate) fn texels(self, [width, height, depth]: [usize; 3]) -> [usize; 3] {
        let side = self.block_side();
        [width.saturating_mul(side), height.saturating_mul(side), depth]
    }

    /// The elements that hold `texels`.
    pub(crate) fn elements(self, [width, height, depth]: [usize; 3]) -> [usize; 3] {
        [width.div_ceil(self.block_side()), height.div_ceil(self.block_side()), depth]
    }

    /// The driver's format and channel count. It has no 64-bit format, so `f64` is two words.
    pub(crate) fn raw(self) -> (sys::CUarray_format, u32) {
        let words = if self.encoding == Encoding::F64 { 2 } else { 1 };
        let mut raw = ENCODINGS[self.encoding as usize].2;
        if self.encoding.has_format_per_count() {
            raw.0 += self.channels as u32 / 2;
        }
        (raw, self.channels as u32 * words)
    }

    /// As [`raw`](Self::raw), for linear memory. The driver has the normalised formats only in arrays,
    /// and plain integers are fetched the same.
    pub(crate) fn raw_in_linear_memory(self) -> (sys::CUarray_format, u32) {
        let encoding = match self.encoding {
            Encoding::Unorm8 => Encoding::U8,
            Encoding::Unorm16 => Encoding::U16,
            Encoding::Snorm8 => Encoding::I8,
            Encoding::Snorm16 => Encoding::I16,
            other => other,
        };
        Self { encoding, ..self }.raw()
    }

    pub(crate) fn from_raw(raw: sys::CUarray_format, channels: u32) -> Option<Self> {
        let mut formats =
            ENCODINGS.iter().map(|entry| Self { encoding: entry.0, channels: channels as usize });
        formats.find(|format| format.is_valid() && format.raw() == (raw, channels))
    }

    /// Whether CUDA has this format.
    pub(crate) const fn is_valid(self) -> bool {
        match self.encoding {
            Encoding::Rgb10A2 => self.channels == 4,
            encoding if encoding.is_compressed() => true,
            _ => matches!(self.channels, 1 | 2 | 4) && self.element_bytes() <= 16,
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.channels > 1 && !self.encoding.is_compressed() && self.encoding != Encoding::Rgb10A2
        {
            write!(f, "{} x ", self.channels)?;
        }
        f.write_str(ENCODINGS[self.encoding as usize].1)
    }
}
