//! Creating, filling and dropping things.

use std::ptr;

use cuda_tex::sys::*;
use cuda_tex::{Array, Buffer, Float4, Pinned, Pitched, Sampler};

use crate::bare::{self, End, cu};
use crate::table::{Row, Way};
use crate::{Bench, Outcome};

/// Times `repeats` of each way, and then one wait for the stream.
pub fn repeated(
    bench: &Bench,
    row: Row,
    ours: Way<'_>,
    driver: Way<'_>,
    cudarc: Option<Way<'_>>,
) -> Outcome {
    let repeats = row.repeats;
    let repeat = |way: Way<'_>| (0..repeats).try_for_each(|_| way());
    let mut cudarc =
        cudarc.map(|way| move || repeat(way).and_then(|()| Ok(bench.cudarc.synchronize()?)));
    bench.table.time(
        row,
        &mut || repeat(ours).and_then(|()| Ok(bench.stream.synchronize()?)),
        &mut || repeat(driver).and_then(|()| bare::wait(bench)),
        cudarc.as_mut().map(|way| way as Way<'_>),
    )
}

pub fn rows(bench: &Bench) -> Outcome {
    for (side, repeats) in [(64, 50), (4099, 1)] {
        linear(bench, side, repeats)?;
        arrays(bench, side, repeats)?;
    }
    handles(bench)
}

fn linear(bench: &Bench, side: usize, repeats: usize) -> Outcome {
    let (stream, raw, count) = (&bench.stream, bench.stream.raw(), side * side);
    let row = |what: &str| Row { repeats, ..Row::new(format!("{what}, {side} x {side} f32")) };
    repeated(
        bench,
        row("create zeroed and drop a buffer"),
        &mut || Ok(Buffer::<f32>::zeroed(stream, count).map(drop)?),
        &mut || {
            let mut address = 0;
            cu!(bench, cuMemAllocAsync(&mut address, 4 * count, raw));
            cu!(bench, cuMemsetD8Async(address, 0, 4 * count, raw));
            cu!(bench, cuMemFreeAsync(address, raw));
            Ok(())
        },
        Some(&mut || Ok(bench.cudarc.alloc_zeros::<f32>(count).map(drop)?)),
    )?;
    repeated(
        bench,
        row("create zeroed and drop pitched memory"),
        &mut || Ok(Pitched::<f32, 2>::zeroed(stream, [side, side]).map(drop)?),
        &mut || {
            let (mut address, mut pitch) = (0, 0);
            cu!(bench, cuMemAllocPitch(&mut address, &mut pitch, 4 * side, side, 4));
            cu!(bench, cuMemsetD8Async(address, 0, pitch * side, raw));
            cu!(bench, cuMemFree(address));
            Ok(())
        },
        None,
    )?;
    repeated(
        bench,
        row("create zeroed and drop pinned memory"),
        &mut || Ok(Pinned::<f32>::zeroed(&bench.context, count).map(drop)?),
        &mut || {
            let mut host = ptr::null_mut();
            cu!(bench, cuMemHostAlloc(&mut host, 4 * count, 0));
            // SAFETY: that many bytes were just allocated.
            unsafe { host.cast::<u8>().write_bytes(0, 4 * count) };
            cu!(bench, cuMemFreeHost(host));
            Ok(())
        },
        None,
    )?;
    let (mut ours, mut theirs) = (vec![1f32; count], vec![1f32; count]);
    repeated(
        bench,
        Row { repeats: 1, ..row("register and unregister a vector") },
        &mut || {
            ours = Pinned::register(&bench.context, std::mem::take(&mut ours))?.into_vec()?;
            Ok(())
        },
        &mut || {
            cu!(bench, cuMemHostRegister(theirs.as_mut_ptr().cast(), 4 * count, 0));
            cu!(bench, cuMemHostUnregister(theirs.as_mut_ptr().cast()));
            Ok(())
        },
        None,
    )?;
    let mut rows = Pitched::<f32, 2>::zeroed(stream, [side, side])?;
    let (address, pitch) = (rows.raw(), rows.pitch_bytes());
    let mut bare_fill =
        || Ok(cu!(bench, cuMemsetD2D32Async(address, pitch, 1.5f32.to_bits(), side, side, raw)));
    repeated(
        bench,
        row("fill pitched memory"),
        &mut || Ok(rows.fill(stream, 1.5)?),
        &mut bare_fill,
        None,
    )?;

    // C has no fill this wide, so it takes one strided fill a word.
    let mut wide = Buffer::<Float4>::zeroed(stream, count / 4)?;
    let (address, value) = (wide.raw(), Float4::new(1.0, 2.0, 3.0, 4.0));
    let mut by_words = || {
        (0..4).try_for_each(|word| {
            Ok(cu!(bench, cuMemsetD2D32Async(address + 4 * word, 16, 0, 1, count / 4, raw)))
        })
    };
    repeated(
        bench,
        row("fill a buffer with a float4"),
        &mut || Ok(wide.fill(stream, value)?),
        &mut by_words,
        None,
    )?;
    wide.fill(stream, value)?;
    assert!(wide.to_vec(stream)?.iter().all(|element| *element == value));
    Ok(())
}

fn arrays(bench: &Bench, side: usize, repeats: usize) -> Outcome {
    let (stream, extent, bytes) = (&bench.stream, [side, side], [4 * side, side, 1]);
    let row = |what: &str| Row { repeats, ..Row::new(format!("{what}, {side} x {side} f32")) };
    let pixels = vec![0.5f32; side * side];
    repeated(
        bench,
        Row { goals: [3.0, 0.0], ..row("create, write and drop an array with a texture") },
        &mut || {
            Ok(Array::from_slice(stream, extent, &pixels)?.texture(Sampler::point()).map(drop)?)
        },
        &mut || {
            let array = bare::array(bench, extent)?;
            bare::copy(
                bench,
                End::Host(pixels.as_ptr().cast_mut().cast()),
                End::Array(array),
                bytes,
            )?;
            let texture = bare::texture(bench, array)?;
            cu!(bench, cuTexObjectDestroy(texture));
            Ok(cu!(bench, cuArrayDestroy(array)))
        },
        None,
    )?;
    // C has no fill for arrays, so it copies from a buffer that it keeps.
    let (zeros, mut array) =
        (Buffer::<f32>::zeroed(stream, side * side)?, Array::from_slice(stream, extent, &pixels)?);
    let (from, to) = (End::Device(zeros.raw(), 4 * side, side), End::Array(array.raw()));
    repeated(
        bench,
        row("fill an array"),
        &mut || Ok(array.fill(stream, 0.0)?),
        &mut || bare::copy(bench, from, to, bytes),
        None,
    )
}

fn handles(bench: &Bench) -> Outcome {
    let (stream, row) = (&bench.stream, |name| Row { repeats: 100, ..Row::new(name) });
    let mut array = Array::<f32, 2>::zeroed(stream, [64, 64])?;
    let raw = array.raw();
    repeated(
        bench,
        row("create and drop a texture"),
        &mut || Ok(array.texture(Sampler::point()).map(drop)?),
        &mut || {
            bare::texture(bench, raw)
                .and_then(|texture| Ok(cu!(bench, cuTexObjectDestroy(texture))))
        },
        None,
    )?;
    repeated(
        bench,
        row("create and drop a surface"),
        &mut || Ok(array.surface().map(drop)?),
        &mut || {
            let mut surface = 0;
            cu!(bench, cuSurfObjectCreate(&mut surface, &bare::over(raw)));
            Ok(cu!(bench, cuSurfObjectDestroy(surface)))
        },
        None,
    )?;
    repeated(
        bench,
        row("record and drop an event"),
        &mut || Ok(stream.record().map(drop)?),
        &mut || {
            let mut event = ptr::null_mut();
            cu!(bench, cuEventCreate(&mut event, 0));
            cu!(bench, cuEventRecord(event, stream.raw()));
            Ok(cu!(bench, cuEventDestroy(event)))
        },
        Some(&mut || {
            Ok(bench
                .cudarc
                .record_event(Some(cudarc::driver::sys::CUevent_flags::CU_EVENT_DEFAULT))
                .map(drop)?)
        }),
    )?;
    repeated(
        bench,
        row("create and drop a stream"),
        &mut || Ok(bench.context.stream().map(drop)?),
        &mut || {
            let mut stream = ptr::null_mut();
            cu!(bench, cuStreamCreate(&mut stream, CU_STREAM_NON_BLOCKING.0));
            Ok(cu!(bench, cuStreamDestroy(stream)))
        },
        Some(&mut || Ok(bench.cudarc.context().new_stream().map(drop)?)),
    )?;
    repeated(
        bench,
        row("wait for an idle stream"),
        &mut || Ok(stream.synchronize()?),
        &mut || bare::wait(bench),
        Some(&mut || Ok(bench.cudarc.synchronize()?)),
    )?;
    repeated(
        bench,
        row("wait for an idle context"),
        &mut || Ok(bench.context.synchronize()?),
        &mut || Ok(cu!(bench, cuCtxSynchronize())),
        Some(&mut || Ok(bench.cudarc.context().synchronize()?)),
    )?;
    let (taps, weights) = (bench.module.global::<f32>("taps")?, [0.25f32; 17]);
    let (from, to) =
        (End::Host(weights.as_ptr().cast_mut().cast()), End::Device(taps.raw_parts().0, 68, 1));
    let mut bare_write = || bare::copy(bench, from, to, [68, 1, 1]);
    repeated(
        bench,
        row("write a 68-byte global, queued"),
        &mut || Ok(taps.write(stream, &weights)?),
        &mut bare_write,
        None,
    )?;
    let row = Row::new("write a 68-byte global, and wait");
    repeated(bench, row, &mut || Ok(taps.write(stream, &weights)?), &mut bare_write, None)
}
