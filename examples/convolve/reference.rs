//! The same blur on the CPU.

use super::RADIUS;

/// What the result should be, as RGBA bytes.
pub fn blur(pixels: &[[u8; 4]], [width, height]: [usize; 2], taps: &[f32]) -> Vec<u8> {
    // Blurs along an axis of `length` pixels that lie `stride` values apart, repeating the edge.
    let pass = |values: Vec<f32>, length: usize, stride: usize| {
        Vec::from_iter((0..values.len()).map(|index| {
            let at = index / stride % length;
            let neighbour = |tap: usize| (at + tap).saturating_sub(RADIUS).min(length - 1);
            let weighted =
                |(tap, weight)| weight * values[index - at * stride + neighbour(tap) * stride];
            taps.iter().enumerate().map(weighted).sum::<f32>()
        }))
    };
    let values = pixels.as_flattened().iter().map(|&value| f32::from(value)).collect();
    let blurred = pass(pass(values, width, 4), height, 4 * width);
    blurred.into_iter().map(|value| value.round() as u8).collect()
}
