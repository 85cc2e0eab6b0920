//! Other libraries' memory, streams and types.

use std::ptr;

use cuda_tex::sys::*;
use cuda_tex::{AnyArray, Array, Buffer, HostView, Stream};

use crate::bare::{self, End, cu};
use crate::calls::repeated;
use crate::table::Row;
use crate::{Bench, Outcome};

pub fn rows(bench: &Bench) -> Outcome {
    for (side, repeats) in [(64, 50), (3001, 1)] {
        let row = |what: &str| Row { repeats, ..Row::new(format!("{what}, {side} x {side} f32")) };
        handles(bench, side, &row)?;
        host_views(bench, side, &row)?;
    }
    Ok(())
}

/// Each row does one fill or copy, which C does with nothing to adopt or declare.
fn handles(bench: &Bench, side: usize, row: &dyn Fn(&str) -> Row) -> Outcome {
    let (stream, raw, count) = (&bench.stream, bench.stream.raw(), side * side);
    let (mut buffer, array) =
        (Buffer::<f32>::zeroed(stream, count)?, Array::<f32, 2>::zeroed(stream, [side, side])?);
    let address = buffer.raw();
    let fill = |stream| Ok(cu!(bench, cuMemsetD32Async(address, 1.5f32.to_bits(), count, stream)));
    // SAFETY: `buffer` outlives each adoption, and is used on this stream alone.
    let adopt = || unsafe { Buffer::<f32>::from_raw(stream, address, count, ()) };
    repeated(
        bench,
        row("adopt a buffer and fill it"),
        &mut || Ok(adopt()?.fill(stream, 1.5)?),
        &mut || fill(raw),
        None,
    )?;
    repeated(
        bench,
        row("fill by an external call"),
        &mut || stream.external((&mut buffer,), fill)?,
        &mut || fill(raw),
        None,
    )?;

    // SAFETY: as for the buffer.
    let adopt = || unsafe { AnyArray::from_raw(stream, array.raw(), ()) }?.typed::<Array<f32, 2>>();
    let (from, to) = (End::Device(address, 4 * side, side), End::Array(array.raw()));
    repeated(
        bench,
        row("adopt an array and copy to it"),
        &mut || Ok(stream.copy(&buffer.view([side, side])?, &mut adopt()?)?),
        &mut || bare::copy(bench, from, to, [4 * side, side, 1]),
        None,
    )?;

    // Work on an adopted stream gets an event, and so does C's here.
    // SAFETY: the stream outlives this function.
    let shared = unsafe { Stream::from_raw(&bench.context, raw, ()) }?;
    let mut event = ptr::null_mut();
    cu!(bench, cuEventCreate(&mut event, CU_EVENT_DISABLE_TIMING.0));
    let mut fill_and_record = || fill(raw).and_then(|()| Ok(cu!(bench, cuEventRecord(event, raw))));
    repeated(
        bench,
        row("fill on an adopted stream"),
        &mut || Ok(buffer.fill(&shared, 1.5)?),
        &mut fill_and_record,
        None,
    )?;
    buffer.fill(&shared, 2.5)?;
    assert!(buffer.to_vec(stream)?.iter().all(|&value| value == 2.5));
    Ok(cu!(bench, cuEventDestroy(event)))
}

fn host_views(bench: &Bench, side: usize, row: &dyn Fn(&str) -> Row) -> Outcome {
    let (stream, mut array) =
        (&bench.stream, Array::<f32, 2>::zeroed(&bench.stream, [side, side])?);
    let (to, shape) = (End::Array(array.raw()), [4 * side, side, 1]);
    let image =
        image::ImageBuffer::from_fn(side as u32, side as u32, |x, y| image::Luma([(x + y) as f32]));
    let from = End::Host(image.as_ptr().cast_mut().cast());
    let mut ours = || Ok(stream.copy(&HostView::from_image(&image)?, &mut array)?);
    repeated(
        bench,
        row("upload an image"),
        &mut ours,
        &mut || bare::copy(bench, from, to, shape),
        None,
    )?;

    let grid = ndarray::Array2::from_shape_fn((side, side), |(y, x)| (x * y) as f32);
    let from = End::Host(grid.as_ptr().cast_mut().cast());
    let mut ours = || Ok(stream.copy(&HostView::from_ndarray(&grid)?, &mut array)?);
    repeated(
        bench,
        row("upload an ndarray"),
        &mut ours,
        &mut || bare::copy(bench, from, to, shape),
        None,
    )?;
    stream.copy(&HostView::from_ndarray(&grid)?, &mut array)?;
    assert!(grid.iter().eq(&array.to_vec(stream)?));
    Ok(())
}
