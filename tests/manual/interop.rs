use cuda_tex::sys::CUstream;
use cuda_tex::{Array, Buffer, Grid, Pinned, Sampler};

use crate::SMALL;
use crate::support::{Outcome, Rig};

#[test]
fn a_graph_is_recorded_and_replayed() -> Outcome {
    let Rig { stream, context, .. } = &Rig::new();
    let [width, height] = [2, 1];
    let pinned_frame = Pinned::from_slice(context, &[1.0_f32, 2.0])?;
    let mut image = Array::<f32, 2>::zeroed(stream, [width, height])?;
    let (texture, mut out) = (image.texture(Sampler::point())?, Buffer::<f32>::zeroed(stream, 2)?);
    let (kernel, grid) = (context.load_ptx(SMALL)?.kernel("fetch")?, Grid::new([1], [2]));

    let graph = context.capture(|stream| {
        stream.copy(&pinned_frame.view([width, height])?, &mut image)?;
        // SAFETY: the kernel writes `out` and nothing else.
        unsafe { kernel.launch(stream, grid, (&texture, &mut out)) }
    })?;
    graph.launch(&stream)?;

    assert_eq!(out.to_vec(stream)?, [1.0, 2.0]);
    Ok(())
}

#[test]
fn other_codes_work_is_declared() -> Outcome {
    let Rig { stream, context, .. } = &Rig::new();
    let (input, mut output) =
        (Buffer::from_slice(stream, &[7])?, Buffer::<i32>::zeroed(stream, 1)?);
    let (input_address, output_address) = (input.raw(), output.raw());
    // The transform of one point is that point.
    let their_fft = |from, to, raw: CUstream| -> cuda_tex::Result<()> {
        // SAFETY: each buffer has 4 bytes.
        Ok(unsafe { context.driver().cuMemcpyDtoDAsync(to, from, 4, raw) }?.result()?)
    };

    stream
        .external((&input, &mut output), |raw| their_fft(input_address, output_address, raw))??;

    assert_eq!(output.to_vec(&context.stream()?)?, [7]);
    Ok(())
}
