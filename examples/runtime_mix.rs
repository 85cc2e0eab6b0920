//! A program that is half ported. The runtime API still makes and fills its array and clears part
//! of its result, while cuda-tex makes the texture and launches the kernel.

mod common;

use std::ptr::null_mut;

use common::{Outcome, Texels, check};
use cuda_sys::{Runtime, cudaChannelFormatKindFloat, cudaMemcpyHostToDevice};
use cuda_tex::{AnyArray, Context, Grid, Pitched, Sampler, Stream};

const WIDTH: usize = 1001;
const HEIGHT: usize = 333;
const CLEARED_ROWS: usize = 100;

pub fn transpose(context: &Context, rt: &Runtime) -> Outcome {
    let values = Vec::from_iter((0..WIDTH * HEIGHT).map(|index| index as f32));
    let mut array = null_mut();
    // SAFETY: the copy is of exactly the array's extent, which `values` holds with packed rows.
    unsafe {
        rt.cudaSetDevice(context.ordinal() as i32)?.result()?;
        let format = rt.cudaCreateChannelDesc(32, 0, 0, 0, cudaChannelFormatKindFloat)?;
        rt.cudaMallocArray(&mut array, &format, WIDTH, HEIGHT, 0)?.result()?;
        let (from, row, kind) = (values.as_ptr().cast(), WIDTH * 4, cudaMemcpyHostToDevice);
        rt.cudaMemcpy2DToArray(array, 0, 0, from, row, row, HEIGHT, kind)?.result()?;
    }

    // The runtime queued that copy on the default stream, so the array is adopted there.
    // SAFETY: null names the default stream, which lives as long as the context.
    let default = unsafe { Stream::from_raw(context, null_mut(), ()) }?;
    // SAFETY: the array is of this context, and is freed only after our last use has finished.
    let image = unsafe { AnyArray::from_raw(&default, array.cast(), ()) }?;
    let texture = image.texture(Sampler::point())?;

    // From here on any stream will do: each use waits for the ones before it.
    let (one, another) = (context.stream()?, context.stream()?);
    let mut out = Pitched::<f32, 2>::zeroed(&one, [HEIGHT, WIDTH])?;
    let (address, pitch_bytes) = (out.raw(), out.pitch_bytes());
    let module = context.load_ptx(include_str!("raw_texture.ptx"))?;
    let (kernel, grid) = (module.kernel("transpose")?, Grid::cover([WIDTH, HEIGHT], [16, 16]));
    let args = (&texture, &mut out, pitch_bytes, WIDTH as i32, HEIGHT as i32);
    // SAFETY: the kernel writes `HEIGHT` elements in each of the `WIDTH` rows of `out`.
    unsafe { kernel.launch(&one, grid, args) }?;

    // `external` gives a runtime call the same ordering as a launch that writes `out`.
    let status = another.external((&mut out,), |raw| {
        // SAFETY: it writes the first rows of `out`.
        unsafe {
            rt.cudaMemset2DAsync(address as _, pitch_bytes, 0, HEIGHT * 4, CLEARED_ROWS, raw.cast())
        }
    })?;
    status?.result()?;
    let result = Texels::new([HEIGHT, WIDTH], out.to_vec(&one)?);

    drop((texture, image));
    context.synchronize()?;
    // SAFETY: nothing of ours refers to the array any more.
    unsafe { rt.cudaFreeArray(array) }?.result()?;

    check("transposed", &result, 0.0, |[y, x]| match x {
        ..CLEARED_ROWS => 0.0,
        _ => values[y * WIDTH + x],
    })
}

fn main() -> std::process::ExitCode {
    common::run(|| transpose(common::stream()?.context(), &Runtime::load()?))
}
