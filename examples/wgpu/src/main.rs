//! Renders with wgpu, filters the image through a CUDA texture with no copy, and draws the result.
//!
//! Start at `frames.rs`. It needs Linux and an NVIDIA GPU, and no display.

mod bench;
mod checks;
mod export;
mod filter;
mod frames;
mod gpu;
mod handover;
mod passes;
mod readback;
mod soak;

use std::process::ExitCode;

use cuda_tex::Stream;

use frames::{Frames, SharedFrames};
use gpu::Gpu;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const USAGE: &str = "usage: cargo run --release -- [MODE]
  picture [FILE]  draws a frame, checks it and saves it, as wgpu.png unless told (the default)
  check           passes buffers and every kind of image both ways
  soak [FRAMES]   looks for leaks, over 10000 frames unless told
  bench           times frames, and each call beside the bare driver";

const FULL_HD: [usize; 2] = [1920, 1080];

fn main() -> ExitCode {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    let outcome = match Vec::from_iter(arguments.iter().map(String::as_str))[..] {
        [] | ["picture"] => on_gpu(|gpu, stream| picture(gpu, stream, "wgpu.png")),
        ["picture", file] => on_gpu(|gpu, stream| picture(gpu, stream, file)),
        ["check"] => on_gpu(checks::run),
        ["soak"] => on_gpu(|gpu, stream| soak::run(gpu, stream, 10_000)),
        ["soak", frames] => match frames.parse() {
            Ok(frames) => on_gpu(|gpu, stream| soak::run(gpu, stream, frames)),
            Err(error) => Err(format!("{frames} is no number of frames: {error}").into()),
        },
        ["bench"] => on_gpu(bench::run),
        _ => Err(USAGE.into()),
    };
    outcome
        .inspect_err(|error| eprintln!("{error}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn on_gpu(mode: impl FnOnce(&Gpu, &Stream) -> Result<()>) -> Result<()> {
    let gpu = Gpu::open()?;
    let context = cuda_tex::vulkan::context(gpu.uuid)?;
    println!("Vulkan's {} is CUDA's device {}", gpu.name, context.ordinal());
    mode(&gpu, &context.stream()?)?;
    Ok(context.synchronize()?)
}

fn picture(gpu: &Gpu, stream: &Stream, file: &str) -> Result<()> {
    let mut shared = SharedFrames::new(gpu, stream, FULL_HD)?;
    shared.run(gpu, 0..10, 2)?;
    let pixels = frames::compare(&shared, gpu, 9)?;

    let out = std::fs::File::create(file).map_err(|error| format!("{file}: {error}"))?;
    let mut png = png::Encoder::new(out, FULL_HD[0] as u32, FULL_HD[1] as u32);
    png.set_color(png::ColorType::Rgba);
    let mut png = png.write_header()?;
    png.write_image_data(&pixels)?;
    png.finish()?;
    println!("{file}: every pixel equals the same filter's through the host");
    Ok(())
}
