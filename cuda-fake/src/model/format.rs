//! The texel formats that the fake knows.

use cuda_sys::*;

use crate::report::{Outcome, Refusal, require};

/// What a channel's bits mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Number {
    Unsigned,
    Signed,
    Float,
    /// Blocks of 4 x 4 texels.
    Compressed,
}

#[derive(Clone, Copy, Debug)]
pub struct Format {
    pub raw: CUarray_format,
    pub number: Number,
    pub channels: usize,
    /// The size of a texel, or of a compressed block.
    pub element_bytes: usize,
}

impl Format {
    pub fn new(raw: CUarray_format, channels: u32) -> Outcome<Self> {
        let channels = channels as usize;
        let plain = |number, channel_bytes: usize| {
            require!(
                matches!(channels, 1 | 2 | 4),
                "a texel has 1, 2 or 4 channels, not {channels}"
            );
            Ok(Self { raw, number, channels, element_bytes: channel_bytes * channels })
        };
        let compressed = |wanted: usize, element_bytes| {
            require!(channels == wanted, "{raw:?} has {wanted} channels, not {channels}");
            Ok(Self { raw, number: Number::Compressed, channels, element_bytes })
        };
        // Each of these says how many channels it has.
        let normalised = |number, channel_bytes, wanted: usize| {
            require!(channels == wanted, "{raw:?} has {wanted} channels, not {channels}");
            plain(number, channel_bytes)
        };
        match raw {
            CU_AD_FORMAT_UNORM_INT8X1 => normalised(Number::Unsigned, 1, 1),
            CU_AD_FORMAT_UNORM_INT8X2 => normalised(Number::Unsigned, 1, 2),
            CU_AD_FORMAT_UNORM_INT8X4 => normalised(Number::Unsigned, 1, 4),
            CU_AD_FORMAT_UNORM_INT16X1 => normalised(Number::Unsigned, 2, 1),
            CU_AD_FORMAT_UNORM_INT16X2 => normalised(Number::Unsigned, 2, 2),
            CU_AD_FORMAT_UNORM_INT16X4 => normalised(Number::Unsigned, 2, 4),
            CU_AD_FORMAT_SNORM_INT8X1 => normalised(Number::Signed, 1, 1),
            CU_AD_FORMAT_SNORM_INT8X2 => normalised(Number::Signed, 1, 2),
            CU_AD_FORMAT_SNORM_INT8X4 => normalised(Number::Signed, 1, 4),
            CU_AD_FORMAT_SNORM_INT16X1 => normalised(Number::Signed, 2, 1),
            CU_AD_FORMAT_SNORM_INT16X2 => normalised(Number::Signed, 2, 2),
            CU_AD_FORMAT_SNORM_INT16X4 => normalised(Number::Signed, 2, 4),
            CU_AD_FORMAT_UNORM_INT_101010_2 => normalised(Number::Unsigned, 1, 4),
            CU_AD_FORMAT_UNSIGNED_INT8 => plain(Number::Unsigned, 1),
            CU_AD_FORMAT_UNSIGNED_INT16 => plain(Number::Unsigned, 2),
            CU_AD_FORMAT_UNSIGNED_INT32 => plain(Number::Unsigned, 4),
            CU_AD_FORMAT_SIGNED_INT8 => plain(Number::Signed, 1),
            CU_AD_FORMAT_SIGNED_INT16 => plain(Number::Signed, 2),
            CU_AD_FORMAT_SIGNED_INT32 => plain(Number::Signed, 4),
            CU_AD_FORMAT_HALF => plain(Number::Float, 2),
            CU_AD_FORMAT_FLOAT => plain(Number::Float, 4),
            CU_AD_FORMAT_BC1_UNORM | CU_AD_FORMAT_BC1_UNORM_SRGB => compressed(4, 8),
            CU_AD_FORMAT_BC2_UNORM
            | CU_AD_FORMAT_BC2_UNORM_SRGB
            | CU_AD_FORMAT_BC3_UNORM
            | CU_AD_FORMAT_BC3_UNORM_SRGB
            | CU_AD_FORMAT_BC7_UNORM
            | CU_AD_FORMAT_BC7_UNORM_SRGB => compressed(4, 16),
            CU_AD_FORMAT_BC4_UNORM | CU_AD_FORMAT_BC4_SNORM => compressed(1, 8),
            CU_AD_FORMAT_BC5_UNORM | CU_AD_FORMAT_BC5_SNORM => compressed(2, 16),
            CU_AD_FORMAT_BC6H_UF16 | CU_AD_FORMAT_BC6H_SF16 => compressed(3, 16),
            _ => Err(Refusal::invalid(format!("the fake GPU does not know the format {raw:?}"))),
        }
    }

    /// Whether its integers are read as unit floats whatever the sampler says.
    pub fn is_normalised(self) -> bool {
        let plain = CU_AD_FORMAT_UNORM_INT8X1.0..=CU_AD_FORMAT_SNORM_INT16X4.0;
        plain.contains(&self.raw.0) || self.is_packed()
    }

    /// Whether its channels are 10, 10, 10 and 2 bits of one word.
    pub fn is_packed(self) -> bool {
        self.raw == CU_AD_FORMAT_UNORM_INT_101010_2
    }

    pub fn is_srgb(self) -> bool {
        matches!(
            self.raw,
            CU_AD_FORMAT_BC1_UNORM_SRGB
                | CU_AD_FORMAT_BC2_UNORM_SRGB
                | CU_AD_FORMAT_BC3_UNORM_SRGB
                | CU_AD_FORMAT_BC7_UNORM_SRGB
        )
    }

    /// How many texels an element spans, across and down.
    pub fn block_side(self) -> usize {
        if self.number == Number::Compressed { 4 } else { 1 }
    }
}
