//! Launches a kernel that is declared by `cu/kernel.h`.

use cuda_tex::{Array, Buffer, Context, Grid, Module, Program, Result, Sampler};

pub const THREADS: usize = 256;

/// The names of the kernels in a source.
pub fn kernels(source: &str) -> impl Iterator<Item = &str> {
    source.lines().filter_map(|line| Some(line.strip_prefix("KERNEL(")?.split_once(')')?.0))
}

pub fn program(name: &str, source: &str) -> Program {
    Program::named(name, source).header("kernel.h", include_str!("cu/kernel.h"))
}

/// Gives `out`.
pub fn launch(context: &Context, module: &Module, name: &str) -> Result<Vec<i32>> {
    let stream = &context.stream()?;
    let input = Buffer::from_slice(stream, &Vec::from_iter(0..THREADS as i32))?;
    let mut out = Buffer::<i32>::zeroed(stream, THREADS)?;
    // SAFETY: only kernels read these.
    let (mut fresh, blank) = unsafe {
        (Buffer::<i32>::uninit(stream, THREADS)?, Array::<f32, 2>::uninit(stream, [16, 16])?)
    };
    let floats = Array::from_slice(stream, [16, 16], &Vec::from_iter((0..=255_u8).map(f32::from)))?;
    let bytes = Array::from_slice(stream, [16, 16], &Vec::from_iter(0..=255_u8))?;
    let point = Sampler::point();
    let textures =
        [floats.texture(point)?, bytes.texture(point)?, blank.texture(point)?, out.texture(point)?];
    let mut surface = Array::<f32, 2>::zeroed(stream, [16, 16])?.surface()?;

    let grid = Grid::cover([THREADS], [64]).shared_bytes(64);
    let grid = if name.starts_with("cooperative") { grid.cooperative() } else { grid };
    let [floats, bytes, blank, linear] = &textures;
    let args = (&input, &mut out, &mut fresh, floats, bytes, blank, linear, &mut surface);
    // SAFETY: a kernel with a bug runs only on the fake, or in a process of its own under a sanitizer.
    unsafe { module.kernel(name)?.launch(stream, grid, args) }?;
    out.to_vec(stream)
}
