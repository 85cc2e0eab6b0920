//! The filter's weights, and its sums.

use super::texel::Texel;

/// Weights and fractions are in 256ths.
pub const WHOLE: u32 = 256;

/// `weight * fraction`, rounded half up.
#[inline]
fn part(weight: u32, fraction: u32) -> u32 {
    (weight * fraction + WHOLE / 2) / WHOLE
}

/// Shares `weight` between two texels, the second of which is `fraction` near.
#[inline]
pub fn split(weight: u32, fraction: u32) -> [u32; 2] {
    [weight - part(weight, fraction), part(weight, fraction)]
}

/// The 2 x 2 texels that the filter takes in one step, x fastest.
#[derive(Clone, Copy, Default)]
pub struct Quad {
    pub texels: [Texel; 4],
    weights: [u32; 4],
    /// Whether the fetch reaches a texel at all. Its weight may still have rounded to 0.
    reached: [bool; 4],
}

impl Quad {
    #[inline]
    pub fn new(share: u32, across: u32, down: u32) -> Self {
        let [left, right] = split(share, across);
        let ([bottom_left, top_left], [top_right, bottom_right]) =
            (split(left, WHOLE - down), split(right, down));
        Self {
            texels: Default::default(),
            weights: [top_left, top_right, bottom_left, bottom_right],
            reached: [true, across > 0, down > 0, across > 0 && down > 0],
        }
    }

    #[inline]
    pub fn reaches(&self, corner: usize) -> bool {
        self.reached[corner]
    }

    /// Gives the weight of a texel that does not exist, past a cube's corner, to the other three.
    pub fn share_out(&mut self, corner: usize) {
        let weight = std::mem::take(&mut self.weights[corner]);
        let third = part(weight, WHOLE / 3);
        self.reached[corner] = false;
        self.weights[corner ^ 1] += third;
        self.weights[corner ^ 2] += third;
        self.weights[corner ^ 3] += weight - 2 * third;
    }

    /// The weight and value of each texel that the fetch reaches.
    #[inline]
    fn taps(&self, channel: usize) -> impl Iterator<Item = (i64, u32)> {
        let reached = (0..4).filter(|&corner| self.reached[corner]);
        reached.map(move |corner| (self.weights[corner].into(), self.texels[corner][channel]))
    }
}

/// The exact weighted sum of integers, in 256ths.
#[inline]
pub fn integer_sum(quads: &[Quad], channel: usize) -> i64 {
    let taps = quads.iter().flat_map(|quad| quad.taps(channel));
    taps.map(|(weight, value)| weight * i64::from(value as i32)).sum()
}

/// A float as the filter takes it.
#[derive(Clone, Copy)]
pub struct Operand {
    pub value: f64,
    /// Its exponent field, unbiased.
    pub exponent: i32,
}

/// The widths of a floating-point filter.
pub struct Precision {
    /// How far below the largest exponent in a quad each texel is cut off.
    pub kept_bits: i32,
    /// The fractional bits of the result.
    pub result_bits: i32,
    /// The exponent below which results lose bits.
    pub least_exponent: i32,
}

/// The weighted sum of floats, rounded. Every step is exact in `f64`, so only the unit's own
/// roundings show.
#[inline]
pub fn float_sum(
    quads: &[Quad],
    channel: usize,
    precision: &Precision,
    operand: impl Fn(u32) -> Operand,
) -> f64 {
    // Infinities and NaNs come through whatever their weight, and -0 only if nothing else is there.
    let mut special = -0.0;
    let (mut total, mut top) = (0.0, i32::MIN);
    for quad in quads {
        let (mut terms, mut largest) = ([(0.0, 0.0); 4], i32::MIN);
        for ((weight, bits), term) in quad.taps(channel).zip(&mut terms) {
            let Operand { value, exponent } = operand(bits);
            special += if value.is_finite() && value != 0.0 { 0.0 } else { value };
            if weight > 0 {
                largest = largest.max(exponent);
                *term = (weight as f64, value);
            }
        }
        if largest == i32::MIN {
            continue;
        }
        let unit = largest - precision.kept_bits;
        let cut = |value: f64| (value * power_of_two(-unit)) as i64 as f64;
        let sum = terms.iter().map(|&(weight, value)| weight * cut(value)).sum::<f64>()
            * power_of_two(unit - 8);

        // The quads meet in an accumulator whose exponent moves in steps of 4.
        top = top.max((largest + 3) & !3);
        let unit = top - precision.kept_bits - 11;
        let align = |value: f64| (value * power_of_two(-unit)).floor() * power_of_two(unit);
        total = align(total) + align(sum);
    }
    if special != 0.0 || total == 0.0 { special } else { round(total, precision) }
}

/// Rounds half away from zero.
#[inline]
fn round(value: f64, precision: &Precision) -> f64 {
    let exponent = (value.abs().to_bits() >> 52) as i32 - 1023;
    let unit = exponent.max(precision.least_exponent) - precision.result_bits;
    ((value.abs() * power_of_two(-unit) + 0.5) as i64 as f64 * power_of_two(unit)).copysign(value)
}

#[inline]
fn power_of_two(exponent: i32) -> f64 {
    f64::from_bits(((exponent + 1023) as u64) << 52)
}
