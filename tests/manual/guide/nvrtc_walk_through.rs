//! The `src/lib.rs` of the guide's last part.

use cuda_tex::{Array, Buffer, Context, Grid, Program, Result, Sampler};

const SOURCE: &str = include_str!("enlarge.cu");

/// An image of twice the width and height.
pub fn enlarge(context: &Context, pixels: &[f32], [w, h]: [usize; 2]) -> Result<Vec<f32>> {
    let stream = context.stream()?;
    let kernel = Program::named("enlarge.cu", SOURCE).load(context)?.kernel("enlarge")?;

    let image = Array::from_slice(&stream, [w, h], pixels)?;
    let texture = image.texture(Sampler::linear().normalized())?;
    let (width, height) = (2 * w, 2 * h);
    let mut out = Buffer::<f32>::zeroed(&stream, width * height)?;

    let grid = Grid::cover([width, height], [16, 16]);
    // SAFETY: the kernel writes out[..width * height] and nothing else.
    unsafe { kernel.launch(&stream, grid, (&texture, &mut out, width as i32, height as i32)) }?;
    out.to_vec(&stream)
}

#[ignore = "needs NVRTC"]
#[test]
fn blends_between_the_pixels() -> Result<()> {
    let gpu = cuda_tex::fake::Gpu::new();
    let large = enlarge(&gpu.context()?, &[0.0, 8.0], [2, 1])?;
    assert_eq!(large, [0.0, 2.0, 6.0, 8.0, 0.0, 2.0, 6.0, 8.0]);
    assert_eq!(gpu.violations(), []);
    Ok(())
}

#[test]
#[ignore = "needs NVRTC"]
fn the_planted_bug_is_reported_as_shown() -> Result<()> {
    let gpu = cuda_tex::fake::Gpu::new();
    let stream = gpu.context()?.stream()?;
    let source = SOURCE.replace("y >= height", "y > height");
    let kernel = Program::named("enlarge.cu", source).load(stream.context())?.kernel("enlarge")?;
    let texture = Array::<f32, 2>::zeroed(&stream, [2, 1])?.texture(Sampler::point())?;
    let (mut out, grid) = (Buffer::<f32>::zeroed(&stream, 8)?, Grid::cover([4, 2], [16, 16]));
    // SAFETY: the fake stops the kernel at its overrun.
    unsafe { kernel.launch(&stream, grid, (&texture, &mut out, 4, 2)) }?;

    let error = out.to_vec(&stream).unwrap_err().to_string();
    let start = error.find("at enlarge.cu").expect("it names the line");
    let end = start + error[start..].find(" of pool memory").expect("it names the memory");
    crate::reader::assert_quotes(include_str!("../../../docs/guide.md"), &&error[start..end]);
    Ok(())
}
