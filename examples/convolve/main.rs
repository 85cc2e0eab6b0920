//! A separable Gaussian blur, which reads through a texture and keeps its filter in `__constant__`
//! memory. Each channel, alpha too, is blurred by itself.
//!
//! `cargo run --release --example convolve [-- INPUT [OUTPUT]]`

#[path = "../common/mod.rs"]
mod common;
mod reference;

use std::path::Path;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use common::{Outcome, picture};
use cuda_tex::{Array, Float4, Grid, HostView, Pitched, Sampler, Stream};

/// As in convolve.cu. If they differed, writing the taps would be refused.
const RADIUS: usize = 8;
const SIGMA: f32 = 3.0;

/// Blurs `pixels`, and gives the result and the GPU's time for the two passes.
fn blur(
    stream: &Stream,
    pixels: HostView<'_, [u8; 4], 2>,
    taps: &[f32],
) -> Outcome<(Vec<Float4>, Duration)> {
    let extent = pixels.extent();
    let module = stream.context().load_ptx(include_str!("convolve.ptx"))?;
    module.global::<f32>("taps")?.write(stream, taps)?;
    let kernel = module.kernel("convolve")?;

    let mut texture = Array::from_view(stream, pixels)?.texture(Sampler::point().unit_float())?;
    let mut rows = Pitched::<Float4, 2>::zeroed(stream, extent)?;
    let mut between = Array::<Float4, 2>::zeroed(stream, extent)?;
    let (grid, pitch_bytes) = (Grid::cover(extent, [16, 16]), rows.pitch_bytes() as i32);
    let [width, height] = extent.map(|side| side as i32);

    let start = stream.record()?;
    let args = (&texture, &mut rows, pitch_bytes, width, height, 1, 0);
    // SAFETY: the kernel writes `width` elements in each of `height` rows, and nothing else.
    unsafe { kernel.launch(stream, grid, args) }?;
    stream.copy(&rows, &mut between)?;
    texture = between.texture(Sampler::point())?;
    let args = (&texture, &mut rows, pitch_bytes, width, height, 0, 1);
    // SAFETY: as above.
    unsafe { kernel.launch(stream, grid, args) }?;
    let took = stream.record()?.since(&start)?;
    Ok((rows.to_vec(stream)?, took))
}

/// Blurs the file `input`, or a built-in picture, into the file `output`.
pub fn convolve(stream: &Stream, input: Option<&Path>, output: &Path) -> Outcome {
    let picture = input.map_or_else(|| Ok(picture::draw()), picture::read)?;
    let pixels = picture.view()?;
    let extent = pixels.extent();

    let bell =
        (0..=2 * RADIUS).map(|at| (-(at.abs_diff(RADIUS) as f32 / SIGMA).powi(2) / 2.0).exp());
    let taps = Vec::from_iter(bell.clone().map(|tap| tap / bell.clone().sum::<f32>()));

    let start = Instant::now();
    let (blurred, passes) = blur(stream, pixels, &taps)?;
    let whole = start.elapsed();
    let blurred = Vec::from_iter(
        blurred.into_iter().flat_map(<[f32; 4]>::from).map(|unit| (unit * 255.0).round() as u8),
    );

    let start = Instant::now();
    let expected = reference::blur(&Vec::from_iter(pixels.rows().flatten()), extent, &taps);
    let on_cpu = start.elapsed();
    let worst = blurred
        .iter()
        .zip(&expected)
        .map(|(ours, theirs)| ours.abs_diff(*theirs))
        .max()
        .unwrap_or(0);

    println!("image:      {} x {}", extent[0], extent[1]);
    println!("GPU:        {passes:.2?} for the two passes, {whole:.2?} with loading and copies");
    println!("CPU:        {on_cpu:.2?}");
    println!("difference: at most {worst} of 255");
    if worst > 1 {
        return Err("the GPU's result is not the CPU's".into());
    }
    picture.with_pixels(blurred)?.write(output)?;
    println!("wrote       {}", output.display());
    Ok(())
}

fn main() -> ExitCode {
    common::run(|| {
        let [input, output] = common::paths(["INPUT", "OUTPUT.png"])?;
        common::on_device(|stream| convolve(stream, input.as_deref(), &common::output(output)))
    })
}
