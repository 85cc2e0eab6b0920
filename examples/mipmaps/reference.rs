//! The floor's patterns, and both kernels on the CPU.

use cuda_tex::Address;

use super::common::scenery::{self, CORAL, CREAM, GOLD, NIGHT, PLUM, TEAL};
use super::common::{Colour, Texels, mix};
use super::{EXTENT, LEVELS, SIDE};

pub type Level = Texels<[u8; 4], 2>;

/// Every level of rings, chequers and diamonds, which would all shimmer in the distance.
pub fn pyramids() -> [Vec<Level>; 3] {
    let patterns: [fn(f32, f32) -> Colour; 3] = [
        |x, y| [GOLD, CORAL][(12.0 * x.hypot(y)) as usize % 2],
        |x, y| [NIGHT, CREAM][((6.0 * x + 3.0) as usize + (6.0 * y + 3.0) as usize) % 2],
        |x, y| [TEAL, PLUM][(8.0 * (x.abs() + y.abs())) as usize % 2],
    ];
    patterns.map(|pattern| {
        let largest = scenery::paint([SIDE; 2], |[u, v]| pattern(u - 0.5, v - 0.5));
        let levels = std::iter::successors(Some(largest), |larger| Some(halve(larger)));
        levels.take(LEVELS).collect()
    })
}

fn halve(larger: &Level) -> Level {
    let side = larger.extent[0];
    Texels::from_fn([side / 2; 2], |[x, y]| {
        let four = [0, 1, side, side + 1].map(|step| larger.values[2 * (y * side + x) + step]);
        let sum = |channel: usize| four.iter().map(|texel| u32::from(texel[channel])).sum::<u32>();
        [0, 1, 2, 3].map(|channel| ((sum(channel) + 2) / 4) as u8)
    })
}

pub fn pave(pyramids: &[Vec<Level>], [x, y]: [usize; 2]) -> Colour {
    let ([width, height], below) = (EXTENT.map(|side| side as f32), y as f32 + 24.5);
    let [u, v] = [1.5 * (x as f32 + 0.5 - width / 2.0), 3.0 * height].map(|part| part / below);
    let levels = &pyramids[(u.floor() + v.floor()).abs() as usize % pyramids.len()];
    let level = (SIDE as f32 * v / below).log2().max(0.0);
    let fetch = |level: f32| {
        levels[(level as usize).min(LEVELS - 1)].linear_normalized([u, v], Address::Wrap)
    };
    mix(fetch(level), fetch(level + 1.0), level.fract())
}
