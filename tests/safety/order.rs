//! Program order holds across streams.

use cuda_tex::fake::Settings;
use cuda_tex::*;

use crate::kernels::{ROW, launch};
use crate::lab::{Lab, image, rounds, row};
use crate::support::{Outcome, refused, sample};

#[test]
fn a_kernel_never_reads_a_stale_upload_from_another_stream() -> Outcome {
    const BYTES: usize = if cfg!(miri) { 64 } else { 2 << 20 };
    let lab = Lab::new();
    let (upload, compute) = (&lab.stream, &lab.context.stream()?);
    let flag_stale = lab.kernels.module.kernel("flag_stale")?;
    let mut bytes = Buffer::<u8>::zeroed(upload, BYTES)?;
    let mut pinned = Pinned::<u8>::zeroed(&lab.context, BYTES)?;
    let mut stale = Buffer::<u32>::zeroed(compute, 1)?;
    for round in 0..rounds(500) {
        let (value, data) = (round as u8, vec![round as u8; BYTES]);
        if round % 2 == 0 {
            bytes.write(upload, &data)?;
        } else {
            pinned.lock_mut()?.copy_from_slice(&data);
            upload.copy(&pinned, &mut bytes)?;
        }
        let args = (&bytes, BYTES as u32, u32::from(value), &mut stale);
        launch(&flag_stale, compute, args)?;
    }
    assert_eq!(stale.to_vec(upload)?, [0]);
    Ok(())
}

/// Has two held streams read a buffer of 7s, gives it to `then` with one of those streams or a
/// third, and checks what they read.
fn after_two_readers(then: impl Fn(&Stream, Buffer<u32>) -> Result<Buffer<u32>>) -> Outcome {
    let lab = Lab::new();
    let streams = [(); 3].map(|()| lab.context.stream().unwrap());
    for last in &streams {
        let shared = row(last, 7)?;
        let mut outs = [row(&streams[0], 0)?, row(&streams[1], 0)?];
        for (stream, out) in streams.iter().zip(&mut outs) {
            if !std::ptr::eq(stream, last) {
                lab.hold(stream)?;
            }
            lab.kernels.add(stream, &shared, out)?;
        }
        assert_eq!(then(last, shared)?.to_vec(last)?, [9; ROW]);
        for out in outs {
            assert_eq!(out.to_vec(last)?, [7; ROW]);
        }
    }
    Ok(())
}

#[test]
fn a_write_waits_for_both_readers() -> Outcome {
    after_two_readers(|stream, mut shared| shared.fill(stream, 9).map(|()| shared))
}

#[test]
fn a_free_waits_for_both_readers() -> Outcome {
    after_two_readers(|stream, shared| {
        drop(shared);
        row(stream, 9)
    })
}

#[test]
fn readers_do_not_wait_for_each_other() -> Outcome {
    let lab = Lab::new();
    let (slow, quick) = (&lab.stream, &lab.context.stream()?);
    let (shared, mut first, mut second) = (row(slow, 7)?, row(slow, 0)?, row(slow, 0)?);
    slow.synchronize()?;
    lab.hold(slow)?;
    lab.kernels.add(slow, &shared, &mut first)?;
    let end = slow.record()?;
    lab.kernels.add(quick, &shared, &mut second)?;
    assert_eq!(second.to_vec(quick)?, [7; ROW]);
    assert!(!end.is_finished()?);
    Ok(())
}

#[test]
fn each_launch_sees_the_constant_and_the_texels_written_before_it() -> Outcome {
    let lab = Lab::new();
    let (writer, reader, kernels) = (&lab.stream, &lab.context.stream()?, &lab.kernels);
    let (mut array, mut outs) = (image(writer, 0)?, Vec::new());
    let texture = array.texture(Sampler::point())?;
    let mut surface = array.surface()?;
    lab.hold(reader)?;
    for round in 0..rounds(40) as u32 {
        let (mut texels, mut out) = (row(reader, 0)?, row(reader, 0)?);
        kernels.paint(writer, &row(writer, round)?, &mut surface)?;
        kernels.offset.fill(writer, 100 * round)?;
        kernels.fetch(reader, &texture, &mut texels)?;
        kernels.add(reader, &texels, &mut out)?;
        outs.push(out);
    }
    for (round, out) in (0..).zip(outs) {
        assert_eq!(out.to_vec(writer)?, [101 * round; ROW]);
    }
    Ok(())
}

#[test]
fn the_work_of_a_dropped_stream_is_still_waited_for() -> Outcome {
    let lab = Lab::new();
    let mut out = row(&lab.stream, 0)?;
    let brief = lab.context.stream()?;
    lab.hold(&brief)?;
    out.fill(&brief, 7)?;
    lab.kernels.add(&brief, &row(&brief, 8)?, &mut out)?;
    drop(brief);
    lab.stream.synchronize()?;
    assert_eq!(out.to_vec(&lab.stream)?, [8; ROW]);
    Ok(())
}

#[test]
fn work_older_than_every_kept_event_is_still_waited_for() -> Outcome {
    let lab = Lab::new();
    let (busy, other) = (&lab.stream, &lab.context.stream()?);
    lab.hold(busy)?;
    let rows = Result::<Vec<_>>::from_iter((0..40).map(|value| row(busy, value)))?;
    for (value, row) in sample((0..).zip(rows), 4) {
        assert_eq!(row.to_vec(other)?, [value; ROW]);
    }
    Ok(())
}

#[test]
fn an_event_orders_a_stream_and_the_host() -> Outcome {
    let lab = Lab::new();
    let (first, second) = (&lab.stream, &lab.context.stream()?);
    let start = first.record()?;
    lab.hold(first)?;
    let end = first.record()?;
    second.wait(&end)?;
    second.synchronize()?;
    assert!(end.is_finished()?);
    assert!(start.since(&end)?.is_zero());
    Ok(())
}

#[test]
fn a_stream_waits_for_another_device_without_stopping_the_host() -> Outcome {
    let lab = Lab::fake(Settings::new().devices(2));
    let far = lab.spy().context_on(1)?.stream()?;
    let (mut here, mut there) = (row(&lab.stream, 7)?, row(&far, 0)?);
    lab.without_waiting(&lab.stream, || {
        far.copy(&here, &mut there)?;
        here.fill(&lab.stream, 9)
    })?;
    assert_eq!(here.to_vec(&lab.stream)?, [9; ROW]);
    assert_eq!(there.to_vec(&far)?, [7; ROW]);
    Ok(())
}

/// The refused copy has already entered its source in the ledger, under a number with no work.
#[test]
fn refused_work_leaves_nothing_to_wait_for_even_on_an_adopted_stream() -> Outcome {
    let lab = Lab::new();
    let theirs = lab.context.stream()?;
    // SAFETY: `theirs` outlives it.
    let adopted = unsafe { Stream::from_raw(&lab.context, theirs.raw(), ()) }?;
    let mut pinned = Pinned::<u32>::zeroed(&lab.context, ROW)?;
    std::mem::forget(pinned.lock()?);
    for stream in [lab.context.stream()?, adopted] {
        let mut source = row(&lab.stream, 7)?;
        refused(stream.copy(&source, &mut pinned), &["host is using"]);
        drop(stream);
        source.fill(&lab.stream, 8)?;
        assert_eq!(source.to_vec(&lab.stream)?, [8; ROW]);
    }
    Ok(())
}
