//! Holds the GPU's results to the CPU's.

use super::{Outcome, Texels, Value};

/// How far the texture unit's bilinear blend of values from 0 to 1 can be from the exact one.
///
/// It rounds the position to 256ths of a texel, which costs up to 1/512 on each axis. It rounds the
/// four weights to 256ths too, which moves up to 1/512 from each of two texels to the other two.
pub const BILINEAR: f32 = 4.0 / 512.0;

/// Compares each channel of each texel with what `expected` gives for its place.
pub fn check<T: Value, E: Value>(
    what: &str,
    found: &Texels<T, 2>,
    tolerance: f32,
    expected: impl Fn([usize; 2]) -> E,
) -> Outcome {
    let mut worst = 0f32;
    for (at, found) in found.iter() {
        let (gpu, cpu) = (found.colour(), expected(at).colour());
        let errors = [0, 1, 2, 3].map(|channel| (gpu[channel] - cpu[channel]).abs());
        // Asked this way round, a NaN fails.
        if !errors.iter().all(|&error| error <= tolerance) {
            let values = format!("the GPU gave {gpu:?} and the CPU {cpu:?}");
            return Err(format!("{what}: at {at:?} {values}, over {tolerance} apart").into());
        }
        worst = errors.into_iter().fold(worst, f32::max);
    }
    let [width, height] = found.extent;
    match tolerance {
        0.0 => println!("{what}: all {width} x {height} equal the CPU's"),
        _ => println!(
            "{what}: all {width} x {height} are within {worst:.1e} of the CPU's \
             ({tolerance:.1e} allowed)"
        ),
    }
    Ok(())
}
