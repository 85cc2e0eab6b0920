//! Something to look at, with no file to read.

use std::f32::consts::TAU;

use super::{Colour, Texels, mix};

pub const NIGHT: Colour = rgb(0x1b1740);
pub const PLUM: Colour = rgb(0x7b2f7f);
pub const CORAL: Colour = rgb(0xf2545b);
pub const GOLD: Colour = rgb(0xffc145);
pub const CREAM: Colour = rgb(0xfff6dc);
pub const TEAL: Colour = rgb(0x1fb5b0);

const fn rgb(hex: u32) -> Colour {
    let [_, r, g, b] = hex.to_be_bytes();
    [r as f32 / 255.0, g as f32 / 255.0, b as f32 / 255.0, 1.0]
}

/// The nearest bytes.
pub fn bytes(colour: Colour) -> [u8; 4] {
    colour.map(|channel| (channel * 255.0).round() as u8)
}

/// The gradient through `stops`, at `share` from 0 to 1.
pub fn gradient(stops: &[Colour], share: f32) -> Colour {
    let at = share.clamp(0.0, 1.0) * (stops.len() - 1) as f32;
    let index = (at as usize).min(stops.len() - 2);
    mix(stops[index], stops[index + 1], at - index as f32)
}

/// A picture of `scene`, which takes coordinates from 0 to 1. Each pixel is the mean of four
/// points.
pub fn paint(extent: [usize; 2], scene: impl Fn([f32; 2]) -> Colour) -> Texels<[u8; 4], 2> {
    let [width, height] = extent.map(|side| side as f32);
    Texels::from_fn(extent, |[x, y]| {
        let point = |dx: f32, dy: f32| scene([(x as f32 + dx) / width, (y as f32 + dy) / height]);
        let upper = mix(point(0.375, 0.125), point(0.875, 0.375), 0.5);
        let lower = mix(point(0.125, 0.625), point(0.625, 0.875), 0.5);
        bytes(mix(upper, lower, 0.5))
    })
}

/// A sun behind mountains, for a picture of 3 : 2. The mountains repeat along `u`.
pub fn sunset([u, v]: [f32; 2]) -> Colour {
    let peaks = |count: f32, phase: f32| ((u * count + phase).rem_euclid(1.0) - 0.5).abs() / count;
    for (ridge, shade) in [(3.0, 0.0), (2.0, 0.2), (1.0, 0.45), (0.0, 0.7)] {
        let rough = peaks(2.0, 0.37 * ridge) + peaks(5.0, 0.61 * ridge) + peaks(13.0, 0.2 * ridge);
        let crest = 0.76 + 0.1 * ridge - 0.7 * rough + 0.01 * (TAU * 3.0 * u + ridge).sin();
        if v > crest {
            return gradient(&[NIGHT, PLUM, CORAL], shade + 0.5 * (v - crest));
        }
    }
    match (1.5 * (u - 0.62)).hypot(v - 0.42) {
        ..0.2 => gradient(&[CREAM, GOLD], (v - 0.3) / 0.5),
        _ => gradient(&[NIGHT, PLUM, CORAL, GOLD], (v + 0.1) / 0.8),
    }
}
