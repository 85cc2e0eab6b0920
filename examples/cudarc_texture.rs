//! Samples a cudarc buffer through a texture, with no copy and on cudarc's own stream.
//!
//! `cargo run --features cudarc --example cudarc_texture`

mod common;

use std::sync::Arc;

use common::{Outcome, Texels, check};
use cuda_tex::{Buffer, Context, Grid, Sampler, Stream};
use cudarc::driver::{CudaContext, CudaSlice, CudaStream, DevicePtr};

/// Packed rows can be sampled only if their size is a multiple of the device's pitch alignment.
const WIDTH: usize = 1000;
const HEIGHT: usize = 333;

/// Our view of `slice`, which keeps it allocated for as long as the GPU needs it.
///
/// # Safety
/// `stream` was adopted from `theirs`, and cudarc uses `slice` on no other stream.
unsafe fn adopt(
    stream: &Stream,
    theirs: &CudaStream,
    slice: &Arc<CudaSlice<f32>>,
) -> Outcome<Buffer<f32>> {
    let (address, _use) = slice.device_ptr(theirs);
    // SAFETY: the clone owns that many elements there, and all their uses are on this one stream.
    Ok(unsafe { Buffer::from_raw(stream, address, slice.len(), slice.clone()) }?)
}

pub fn transpose(context: &Context) -> Outcome {
    let values = Vec::from_iter((0..WIDTH * HEIGHT).map(|index| index as f32));
    let theirs = CudaContext::new(context.ordinal())?.new_stream()?;
    let input = Arc::new(theirs.clone_htod(&values)?);
    let output = Arc::new(theirs.alloc_zeros::<f32>(values.len())?);

    // SAFETY: both libraries use the device's primary context, and the clone keeps the stream
    // alive.
    let stream = unsafe { Stream::from_raw(context, theirs.cu_stream().cast(), theirs.clone()) }?;
    // SAFETY: there is only that stream.
    let (image, mut out) =
        unsafe { (adopt(&stream, &theirs, &input)?, adopt(&stream, &theirs, &output)?) };
    let texture = image.view([WIDTH, HEIGHT])?.texture(Sampler::point())?;

    let module = context.load_ptx(include_str!("raw_texture.ptx"))?;
    let (kernel, grid) = (module.kernel("transpose")?, Grid::cover([WIDTH, HEIGHT], [16, 16]));
    let pitch_bytes = HEIGHT * size_of::<f32>();
    let args = (&texture, &mut out, pitch_bytes, WIDTH as i32, HEIGHT as i32);
    // SAFETY: the kernel writes `WIDTH` rows of `HEIGHT` elements, which is all of `out`.
    unsafe { kernel.launch(&stream, grid, args) }?;

    // cudarc's copy follows the launch on the same stream, so nothing has to wait between them.
    let result = Texels::new([HEIGHT, WIDTH], theirs.clone_dtoh(&*output)?);
    check("transposed", &result, 0.0, |[y, x]| values[y * WIDTH + x])
}

fn main() -> std::process::ExitCode {
    common::run(|| transpose(common::stream()?.context()))
}
