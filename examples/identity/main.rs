//! Reads a 37 x 23 image, and 3 texels past each edge, through a `texture<float, 2>` reference.
//! It needs a GPU and NVRTC.

use cuda_tex::{Array, Buffer, Context, Grid, Program, Sampler};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let stream = Context::new(0)?.stream()?;
    let program = Program::new(include_str!("identity.cu")).legacy_textures();
    let module = program.load(stream.context())?;

    let pixels: Vec<f32> = (0..37 * 23).map(|i| i as f32).collect();
    let image = Array::from_slice(&stream, [37, 23], &pixels)?;
    module.bind_texture(&stream, "image", &image.texture(Sampler::point())?)?;

    let mut out = Buffer::<f32>::zeroed(&stream, 43 * 29)?;
    let (identity, grid) = (module.kernel("identity")?, Grid::cover([43, 29], [16, 16]));
    // SAFETY: the kernel writes out[..43 * 29] and nothing else.
    unsafe { identity.launch(&stream, grid, (&mut out, 43, 29, 3)) }?;

    let clamped = |i: usize| pixels[((i / 43).clamp(3, 25) - 3) * 37 + (i % 43).clamp(3, 39) - 3];
    let expected: Vec<f32> = (0..43 * 29).map(clamped).collect();
    assert_eq!(out.to_vec(&stream)?, expected);
    println!("all 43 x 29 texels are right, with the edges clamped");
    Ok(())
}
