//! Random operands, most of them at or near an edge.

use fastrand::Rng;

use super::form::{Form, width};

/// The error of the approximate sine and cosine is documented up to pi.
#[allow(clippy::approx_constant, reason = "it is meant to stay below")]
const MAX_ANGLE: f32 = 3.14;

/// The bits of a format's exponent and of its fraction.
pub fn float_format(of: &str) -> Option<(u32, u32)> {
    match of.trim_end_matches("x2") {
        "f16" => Some((5, 10)),
        "bf16" => Some((8, 7)),
        "f32" => Some((8, 23)),
        "f64" => Some((11, 52)),
        _ => None,
    }
}

/// Runs of ones and zeros, which make carries and ties.
fn pattern(random: &mut Rng, bits: u32) -> u64 {
    let ones = u64::MAX >> (64 - bits);
    let bit = |random: &mut Rng| 1 << random.u32(..bits);
    let word = match random.u8(..8) {
        0 => 0,
        1 => bit(random),
        2 => bit(random) - 1,
        3 => bit(random) | bit(random),
        4 => random.u64(..) << random.u32(..bits),
        5 => (random.u64(..) & ones) >> random.u32(..bits),
        6 => random.u64(..4),
        _ => random.u64(..),
    };
    (if random.u8(..3) == 0 { !word } else { word }) & ones
}

fn float(random: &mut Rng, (exponent_bits, fraction_bits): (u32, u32)) -> u64 {
    let top = (1 << exponent_bits) - 1;
    // The limits of the integers and of the narrower formats.
    let powers = [
        -149, -133, -127, -126, -25, -24, -15, -14, -9, 7, 8, 15, 16, 23, 31, 32, 52, 63, 64, 127,
        128,
    ];
    let exponent: i64 = match random.u8(..10) {
        0 => 0,
        1 => top,
        2 => [1, 2, top - 2, top - 1][random.usize(..4)],
        3 => random.i64(0..=top),
        4 | 5 => top / 2 + powers[random.usize(..powers.len())],
        _ => top / 2 + random.i64(-3..5),
    };
    let sign = u64::from(random.bool()) << (exponent_bits + fraction_bits);
    sign | (exponent.clamp(0, top) as u64) << fraction_bits | pattern(random, fraction_bits)
}

fn one(random: &mut Rng, of: &str) -> u64 {
    let mut between =
        |low: f32, high: f32| u64::from((low + random.f32() * (high - low)).to_bits());
    match (of, float_format(of)) {
        (_, Some(format)) if of.ends_with("x2") => {
            float(random, format) << 16 | float(random, format)
        }
        (_, Some(format)) => float(random, format),
        ("angle", _) => between(-MAX_ANGLE, MAX_ANGLE),
        ("place", _) => between(-3.0, 12.0),
        ("slope", _) => between(-0.3, 0.3),
        ("pred", _) => random.bool().into(),
        ("mostly", _) => (random.u8(..40) > 0).into(),
        ("lane", _) => random.u64(..32),
        ("near", _) => u64::from(random.i32(-6..12) as u32),
        ("byte", _) => {
            if random.bool() {
                random.u64(..70)
            } else {
                pattern(random, 8)
            }
        }
        ("count", _) if random.u8(..4) > 0 => random.u64(..70),
        _ => pattern(random, width(of)),
    }
}

/// The four inputs of each of `threads`.
pub fn draw(form: &Form, threads: usize, seed: u64) -> Vec<[u64; 4]> {
    let mut random = Rng::with_seed(seed ^ super::hash(form.text.bytes().map(u64::from)));
    let types = ['a', 'b', 'c', 'd'].map(|name| form.type_of(name));
    let case = |_| {
        let mut inputs = types.map(|of| of.map_or(0, |of| one(&mut random, of)));
        // Equal and nearly equal operands compare, cancel and swap.
        if types[0] == types[1]
            && types[0].is_some_and(|of| of.ends_with(char::is_numeric))
            && random.u8(..6) == 0
        {
            let sign = 1 << (width(types[0].unwrap()) - 1);
            inputs[1] = inputs[0] ^ [0, 0, 1, sign, sign | 1][random.usize(..5)];
        }
        inputs
    };
    (0..threads).map(case).collect()
}
