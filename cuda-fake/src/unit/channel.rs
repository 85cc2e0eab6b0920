//! What the unit does with each kind of channel.

use half::f16;

use super::blend::{Operand, Precision, Quad, float_sum, integer_sum};
use super::srgb;

/// How a channel is read. Its raw value is its stored bits, sign-extended if it is a signed
/// integer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Channel {
    /// An integer that is returned as it is.
    Integer {
        bits: u32,
        signed: bool,
    },
    Unsigned8,
    Unsigned16,
    /// A part of a 10:10:10:2 word. Its filter and its border are not held to the hardware's last bit.
    Packed {
        bits: u32,
    },
    Signed8,
    Signed16,
    Srgb,
    Half,
    Float,
    /// A channel that the format lacks, and the result that stands for it.
    Absent(u32),
}

const HALF: Precision = Precision { kept_bits: 14, result_bits: 10, least_exponent: -14 };
const SRGB: Precision = Precision { kept_bits: 7, ..HALF };
const FLOAT: Precision = Precision { kept_bits: 27, result_bits: 23, least_exponent: -256 };

impl Channel {
    /// The result of a fetch with no filter.
    #[inline]
    pub fn widen(self, raw: u32) -> u32 {
        match self {
            Self::Integer { .. } | Self::Float => raw,
            Self::Unsigned8 => unit(raw.into(), 255),
            Self::Unsigned16 => unit(raw.into(), 65535),
            Self::Packed { bits } => unit(raw.into(), (1 << bits) - 1),
            Self::Signed8 => unit((raw as i32).into(), 127),
            Self::Signed16 => unit((raw as i32).into(), 32767),
            Self::Srgb => (srgb::decode(raw).value as f32).to_bits(),
            // A NaN keeps its payload, and stays signalling if it was.
            Self::Half if raw & 0x7c00 == 0x7c00 => {
                (raw & 0x8000) << 16 | 0x7f80_0000 | (raw & 0x3ff) << 13
            }
            Self::Half => f16::from_bits(raw as u16).to_f32_const().to_bits(),
            Self::Absent(result) => result,
        }
    }

    /// The filtered result of channel `index`. Integers of both widths are filtered to 16 bits.
    #[inline]
    pub fn blend(self, quads: &[Quad], index: usize) -> u32 {
        let sum = || integer_sum(quads, index);
        match self {
            Self::Integer { .. } => ((sum() + 128) >> 8) as u32,
            Self::Unsigned8 => unit((sum() * 257 + 128) >> 8, 65535),
            Self::Unsigned16 => unit((sum() + 128) >> 8, 65535),
            Self::Packed { bits } => unit(sum(), ((1 << bits) - 1) << 8),
            Self::Signed8 => {
                // Two shifts stand in for multiplying by 32767 / (127 * 256).
                let sum = sum();
                unit(sum + ((sum + 64 + 16 * (sum >> 12)) >> 7), 32767)
            }
            Self::Signed16 => unit((sum() + 128) >> 8, 32767),
            Self::Srgb => (float_sum(quads, index, &SRGB, srgb::decode) as f32).to_bits(),
            Self::Half => match float_sum(quads, index, &HALF, half_operand) {
                sum if sum.is_nan() => 0x7fff_e000,
                sum => (sum as f32).to_bits(),
            },
            Self::Float => match float_sum(quads, index, &FLOAT, float_operand) {
                sum if sum.is_nan() => 0x7fff_ffff,
                sum => (flush(sum) as f32).to_bits(),
            },
            Self::Absent(result) => result,
        }
    }

    /// The raw value of a border colour: the unit stores it in the texture's own format.
    pub fn encode(self, colour: f32) -> u32 {
        // The colour is first cut to four more bits than the format has.
        let quantise = |least: f32, bits: u32| {
            let cut = f64::from((colour.clamp(least, 1.0) * (16 << bits) as f32) as i32);
            let scaled = cut * f64::from((1 << bits) - 1) / f64::from(16 << bits);
            // The one tie, at a half, goes toward zero.
            (scaled.abs() - 0.5).ceil().copysign(scaled) as i32 as u32
        };
        match self {
            Self::Integer { bits, signed } => extend(colour.to_bits(), bits, signed),
            Self::Unsigned8 => quantise(0.0, 8),
            Self::Unsigned16 => quantise(0.0, 16),
            Self::Packed { bits } => quantise(0.0, bits),
            Self::Signed8 => quantise(-1.0, 7),
            Self::Signed16 => quantise(-1.0, 15),
            Self::Srgb => srgb::encode(colour),
            Self::Half => {
                let nearest = f16::from_f32_const(colour);
                u32::from(nearest.to_bits())
                    - u32::from(nearest.to_f32_const().abs() > colour.abs())
            }
            Self::Float => colour.to_bits(),
            Self::Absent(_) => 0,
        }
    }
}

/// The low `bits` of `word`, as 32.
#[inline]
pub fn extend(word: u32, bits: u32, signed: bool) -> u32 {
    let high = word << (32 - bits);
    if signed { (high as i32 >> (32 - bits)) as u32 } else { high >> (32 - bits) }
}

/// The most negative integer is -1, like its neighbour.
#[inline]
fn unit(value: i64, one: i64) -> u32 {
    (value.max(-one) as f32 / one as f32).to_bits()
}

#[inline]
fn half_operand(raw: u32) -> Operand {
    Operand {
        value: f16::from_bits(raw as u16).to_f32_const().into(),
        exponent: (raw >> 10 & 31).max(1) as i32 - 15,
    }
}

#[inline]
fn float_operand(raw: u32) -> Operand {
    Operand { value: flush(f32::from_bits(raw).into()), exponent: (raw >> 23 & 255) as i32 - 127 }
}

/// The filter has no subnormal `f32`.
#[inline]
fn flush(value: f64) -> f64 {
    if value.abs() < f32::MIN_POSITIVE.into() { 0.0_f64.copysign(value) } else { value }
}
