//! Compares an OpenGL depth texture with a second image in CUDA, and paints the difference into a
//! third texture. It needs an NVIDIA GPU and EGL, but no display.
//!
//! `cargo run --release --example depth_compare [-- OUTPUT]`

#[path = "../headless/mod.rs"]
mod headless;
mod scene;

use std::process::ExitCode;

use cuda_tex::gl::{Access, DepthReader, Target};
use cuda_tex::{Array, Grid, Sampler};
use headless::{Headless, Outcome, Profile};

const EXTENT: [usize; 2] = [1920, 1080];
const NEAR: f32 = 4.0;
const FAR: f32 = 15.0;

fn run() -> Outcome {
    let headless = Headless::new(Profile::Compatibility)?;
    let interop = headless.interop()?;
    let stream = interop.context().stream()?;
    let module = interop.context().load_ptx(include_str!("depth_compare.ptx"))?;

    // The second image stands for a depth camera's, which sees the ball somewhere else.
    let measured = scene::download(&headless, scene::render(&headless, 2.3)?);
    let second = scene::upload(&headless, &measured)?;
    let rendered = scene::render(&headless, 0.6)?;
    let third = headless.texture(glow::RGBA8, EXTENT)?;

    // CUDA cannot register depth, so the reader copies it on the GPU. The other two are shared.
    let flat = Target::Texture2D;
    let depth = DepthReader::new(&interop).read(&stream, rendered.0.get(), flat)?;
    // SAFETY: the textures are never deleted, and OpenGL is not called while they are mapped.
    let (input, output) = unsafe {
        (
            interop.register_image(second.0.get(), flat, Access::ReadOnly)?,
            interop.register_image(third.0.get(), flat, Access::WriteDiscard)?,
        )
    };

    // There are no sizes to guess: `typed` checks each texel type against the driver's word.
    let mapping = interop.map(&stream, [&input, &output])?;
    let other: Array<f32, 2> = mapping.image(&input, 0)?.typed()?;
    let mut canvas: Array<[u8; 4], 2> = mapping.image(&output, 0)?.typed()?;
    let (a, b) = (depth.texture(Sampler::point())?, other.texture(Sampler::point())?);
    let [width, height] = canvas.extent().map(|side| side as i32);
    let (kernel, grid) = (module.kernel("compare")?, Grid::cover(canvas.extent(), [16, 16]));
    let arguments = (&a, &b, &mut canvas.surface()?, width, height, NEAR, FAR);
    // SAFETY: the kernel writes `width` x `height` texels of four bytes, and nothing else.
    unsafe { kernel.launch(&stream, grid, arguments) }?;
    mapping.unmap(&stream)?;

    let mut picture = vec![[0u8; 4]; EXTENT[0] * EXTENT[1]];
    headless.read(third, glow::RGBA, &mut picture);
    println!("device: {}", interop.context().name()?);
    check(&depth.to_vec(&stream)?, &scene::download(&headless, rendered), &measured, &picture)?;
    headless::save(&picture, EXTENT, "depth_compare.png")
}

/// Holds what CUDA saw and painted to what OpenGL gives the host.
fn check(arrived: &[f32], rendered: &[f32], measured: &[f32], picture: &[[u8; 4]]) -> Outcome {
    if bytemuck::cast_slice::<_, u32>(arrived) != bytemuck::cast_slice::<_, u32>(rendered) {
        return Err("the depths in CUDA are not OpenGL's".into());
    }
    let orders = measured.iter().zip(rendered).map(|(b, a)| b.total_cmp(a));
    let tints = picture.iter().map(|[red, _, blue, _]| red.cmp(blue));
    if !orders.clone().eq(tints) {
        return Err("the GPU's comparison is not the CPU's".into());
    }
    let differing = orders.filter(|order| order.is_ne()).count();
    println!(
        "{} depths arrived bit for bit, and {differing} differ from the second image",
        arrived.len()
    );
    Ok(())
}

fn main() -> ExitCode {
    headless::exit("depth_compare", run())
}
