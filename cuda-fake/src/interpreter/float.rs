//! Floating-point formats, and arithmetic on their bits.
//!
//! The host's own `f32` and `f64` serve where IEEE 754 leaves it no choice. Every NaN is replaced,
//! and all else is done in software, so results are the same on every host.

use std::cmp::Ordering;

use rustc_apfloat::ieee::{BFloat, Double, Float8E4M3FN, Float8E5M2, Half, Quad, Single};
use rustc_apfloat::{Float, FloatConvert};

pub use rustc_apfloat::Round;

use super::low_bits;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    E4M3,
    E5M2,
    Half,
    BFloat,
    Single,
    Double,
}

/// Evaluates `$body` with `$F` as the software type for a format.
macro_rules! soft {
    ($format:expr, $F:ident => $body:expr) => {
        soft!($format, $F => $body;
            E4M3 Float8E4M3FN, E5M2 Float8E5M2, Half Half, BFloat BFloat, Single Single, Double Double)
    };
    ($format:expr, $F:ident => $body:expr; $($variant:ident $type:ty),*) => {
        match $format {
            $(Format::$variant => {
                type $F = $type;
                $body
            })*
        }
    };
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Arithmetic {
    Add,
    Sub,
    Mul,
    Fma,
    Div,
    Sqrt,
}

impl Arithmetic {
    /// The order in which the GPU looks for a NaN to pass on.
    #[inline]
    fn by_priority(self, [a, b, c]: [u64; 3]) -> [u64; 3] {
        if self == Self::Div { [a, b, c] } else { [b, c, a] }
    }
}

const DOUBLE_NAN: u64 = 0xfff8 << 48;
const DOUBLE_QUIET: u64 = 1 << 51;

#[inline]
pub fn single(bits: u64) -> f32 {
    f32::from_bits(bits as u32)
}

#[inline]
pub fn single_bits(value: f32) -> u64 {
    if value.is_nan() { 0x7fff_ffff } else { value.to_bits().into() }
}

/// Only `f64` passes a NaN operand on: the first among `operands`.
#[inline]
pub fn double_bits(value: f64, operands: &[u64]) -> u64 {
    if !value.is_nan() {
        return value.to_bits();
    }
    let passed = operands.iter().find(|&&bits| f64::from_bits(bits).is_nan());
    passed.map_or(DOUBLE_NAN, |bits| bits | DOUBLE_QUIET)
}

macro_rules! on_host {
    ($operation:expr, $operands:expr, $fma:path) => {{
        let [a, b, c] = $operands;
        match $operation {
            Arithmetic::Add => a + b,
            Arithmetic::Sub => a - b,
            Arithmetic::Mul => a * b,
            // MinGW's C library rounds it twice.
            Arithmetic::Fma if cfg!(all(windows, target_env = "gnu")) => $fma(a, b, c),
            Arithmetic::Fma => a.mul_add(b, c),
            Arithmetic::Div => a / b,
            Arithmetic::Sqrt => a.sqrt(),
        }
    }};
}

impl Format {
    pub fn bits(self) -> u32 {
        soft!(self, F => F::BITS as u32)
    }

    pub fn sign(self) -> u64 {
        1 << (self.bits() - 1)
    }

    pub fn fraction_bits(self) -> u32 {
        soft!(self, F => F::PRECISION as u32 - 1)
    }

    pub fn nan(self) -> u64 {
        if self == Self::Double { DOUBLE_NAN } else { self.sign() - 1 }
    }

    pub fn largest(self) -> f64 {
        self.value(soft!(self, F => F::largest().to_bits() as u64))
    }

    /// Whether it is zero or subnormal.
    pub fn is_tiny(self, bits: u64) -> bool {
        (bits & (self.sign() - 1)) >> self.fraction_bits() == 0
    }

    /// A subnormal becomes a zero of its sign.
    #[inline]
    pub fn flush(self, bits: u64) -> u64 {
        if self.is_tiny(bits) { bits & self.sign() } else { bits }
    }

    /// The NaN that an operation makes of the NaN `bits`.
    pub fn pass_nan(self, bits: u64) -> u64 {
        if self == Self::Double { bits | DOUBLE_QUIET } else { self.nan() }
    }

    /// Flushes the `result` of rounding a value. What only the coarser steps of subnormals have rounded
    /// up to the least normal number counts as subnormal.
    #[inline]
    pub fn flush_rounded(self, result: u64, round: Round, value: impl FnOnce() -> f64) -> u64 {
        let (magnitude, least) = (|bits| bits & (self.sign() - 1), 1 << self.fraction_bits());
        if magnitude(result) == least && magnitude(self.round(2.0 * value(), round)) < 2 * least {
            return result & self.sign();
        }
        self.flush(result)
    }

    /// Exact, since every format fits `f64`.
    #[inline]
    pub fn value(self, bits: u64) -> f64 {
        match self {
            Self::Double => f64::from_bits(bits),
            Self::Single => single(bits).into(),
            Self::BFloat => single(bits << 16).into(),
            Self::Half => half::f16::from_bits(bits as u16).to_f64_const(),
            _ => {
                let bits = (bits & low_bits(self.bits())).into();
                let wide: Double = soft!(self, F => F::from_bits(bits).convert(&mut false).value);
                f64::from_bits(wide.to_bits() as u64)
            }
        }
    }

    #[inline]
    pub fn round(self, value: f64, round: Round) -> u64 {
        match (self, round) {
            _ if value.is_nan() => self.nan(),
            (Self::Double, _) => value.to_bits(),
            (Self::Single, Round::NearestTiesToEven) => single_bits(value as f32),
            _ => soft!(self, F => {
                let wide = Double::from_bits(value.to_bits().into());
                FloatConvert::<F>::convert_r(wide, round, &mut false).value.to_bits() as u64
            }),
        }
    }

    #[inline]
    pub fn round_integer(self, value: i128, round: Round) -> u64 {
        // `f64` holds it exactly, so there is still only one rounding.
        if let Ok(small) = i32::try_from(value) {
            return self.round(small.into(), round);
        }
        soft!(self, F => F::from_i128_r(value, round).value.to_bits() as u64)
    }

    /// Clamps to 0..=1. NaN and -0 become 0.
    pub fn saturate(self, bits: u64) -> u64 {
        match self.value(bits) {
            1.0.. => self.round(1.0, Round::NearestTiesToEven),
            value if value > 0.0 => bits,
            _ => 0,
        }
    }

    /// Clamps a negative value to 0.
    pub fn rectify(self, bits: u64) -> u64 {
        if bits & self.sign() == 0 || self.value(bits).is_nan() { bits } else { 0 }
    }

    /// The operands that `operation` does not take must be 0.
    #[inline(always)]
    pub fn calculate(self, operation: Arithmetic, round: Round, operands: [u64; 3]) -> u64 {
        match (self, round) {
            (Self::Single, Round::NearestTiesToEven) => {
                single_bits(on_host!(operation, operands.map(single), libm::fmaf))
            }
            (Self::Double, Round::NearestTiesToEven) => double_bits(
                on_host!(operation, operands.map(f64::from_bits), libm::fma),
                &operation.by_priority(operands),
            ),
            _ => self.calculate_in_software(operation, round, operands),
        }
    }

    fn calculate_in_software(self, operation: Arithmetic, round: Round, operands: [u64; 3]) -> u64 {
        let bits = soft!(self, F => {
            let [a, b, c] = operands.map(|bits| F::from_bits((bits & low_bits(self.bits())).into()));
            let result = match operation {
                Arithmetic::Add => a.add_r(b, round),
                Arithmetic::Sub => a.sub_r(b, round),
                Arithmetic::Mul => a.mul_r(b, round),
                Arithmetic::Fma => a.mul_add_r(b, c, round),
                Arithmetic::Div => a.div_r(b, round),
                Arithmetic::Sqrt => return self.root(operands[0], round),
            };
            result.value.to_bits() as u64
        });
        match self.value(bits) {
            value if self == Self::Double => double_bits(value, &operation.by_priority(operands)),
            value if value.is_nan() => self.nan(),
            _ => bits,
        }
    }

    /// Takes the nearest root, and steps off it if its square is on the wrong side.
    fn root(self, bits: u64, round: Round) -> u64 {
        let exact = self.value(bits).sqrt();
        if exact.is_nan() {
            return if self == Self::Double { double_bits(exact, &[bits]) } else { self.nan() };
        }
        let nearest = self.round(exact, Round::NearestTiesToEven);
        let wide = |bits| -> Quad {
            Double::from_bits(self.value(bits).to_bits().into()).convert(&mut false).value
        };
        match ((wide(nearest) * wide(nearest)).value.partial_cmp(&wide(bits)), round) {
            (Some(Ordering::Less), Round::TowardPositive) => nearest + 1,
            (Some(Ordering::Greater), Round::TowardNegative | Round::TowardZero) => nearest - 1,
            _ => nearest,
        }
    }
}

#[inline]
pub fn round_to_integer(value: f64, round: Round) -> f64 {
    match round {
        Round::NearestTiesToEven => value.round_ties_even(),
        Round::NearestTiesToAway => value.round(),
        Round::TowardZero => value.trunc(),
        Round::TowardNegative => value.floor(),
        Round::TowardPositive => value.ceil(),
    }
}
