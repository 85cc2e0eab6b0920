//! The same blur without a GPU.

use cuda_tex::fake::Launch;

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

/// convolve.cu, for the fake GPU.
pub fn stand_in(launch: &Launch<'_>) {
    let (image, out) = (launch.arg::<u64>(0), launch.pointer::<[f32; 4]>(1));
    let [pitch_bytes, width, height, step_x, step_y] =
        [2, 3, 4, 5, 6].map(|at| launch.arg::<i32>(at) as usize);
    let taps = launch.global::<f32>("taps").read(0, 2 * RADIUS + 1);
    for [x, y, _] in launch.threads().filter(|&[x, y, _]| x < width && y < height) {
        let mut sum = [0.0; 4];
        for (index, tap) in taps.iter().enumerate() {
            let centre =
                |at: usize, step: usize| (at + index * step) as f32 - (RADIUS * step) as f32 + 0.5;
            let texel = launch.sample(image, [centre(x, step_x), centre(y, step_y)]);
            sum = std::array::from_fn(|channel| sum[channel] + tap * texel[channel]);
        }
        out.set(y * pitch_bytes / 16 + x, sum);
    }
}
