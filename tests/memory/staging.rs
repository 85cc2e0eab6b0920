//! What the fast routes take from the machine, and that copies stay right without it.

use cuda_tex::fake::Settings;
use cuda_tex::*;

use crate::support::{Outcome, Rig, sample};

/// Just above the size that takes a large ring and threads.
const LARGE: usize = if cfg!(miri) { 5 << 10 } else { 600 << 10 };

fn noise(bytes: usize) -> Vec<u8> {
    crate::model::noise(&mut fastrand::Rng::with_seed(bytes as u64), bytes)
}

/// Sends `rows` rows through a buffer and through pitched memory.
fn round_trip(stream: &Stream, row_bytes: usize, rows: usize) -> Outcome {
    let data = noise(row_bytes * rows);
    assert!(Buffer::from_slice(stream, &data)?.to_vec(stream)? == data, "{row_bytes} x {rows}");
    assert!(
        Pitched::from_slice(stream, [row_bytes, rows], &data)?.to_vec(stream)? == data,
        "{row_bytes} x {rows}"
    );
    Ok(())
}

#[test]
#[cfg_attr(miri, ignore = "too large for Miri")]
fn copies_are_right_on_both_sides_of_every_threshold() -> Outcome {
    let Rig { stream, .. } = &Rig::new();
    for threshold in [32, 48, 128, 192, 512, 1536, 2 << 10, 16 << 10, 32 << 10].map(|kib| kib << 10)
    {
        for bytes in [threshold - 1, threshold, threshold + 1] {
            round_trip(stream, bytes, 1)?;
        }
        round_trip(stream, 1001, threshold / 1001 + 1)?;
    }
    for (row_bytes, rows) in [(64, 4095), (64, 4096), (65, 4096), (3, 50_001), (5 << 20, 3)] {
        round_trip(stream, row_bytes, rows)?;
    }
    Ok(())
}

#[test]
#[cfg_attr(miri, ignore = "too large for Miri")]
fn padded_host_rows_of_any_length_keep_their_padding() -> Outcome {
    let Rig { stream, .. } = &Rig::new();
    for (row_bytes, bytes) in [511, 513, 8191, 8193, 40_001]
        .into_iter()
        .flat_map(|row_bytes| [100_000, 400_000, 3_000_000].map(|bytes| (row_bytes, bytes)))
    {
        let (extent, pitch_bytes) = ([row_bytes, bytes / row_bytes], row_bytes + 3);
        let mut sent = noise(pitch_bytes * extent[1]);
        let rows = Pitched::from_view(stream, HostView::pitched(&sent, extent, pitch_bytes)?)?;
        let mut back = vec![7; sent.len()];
        stream.copy(&rows, &mut HostViewMut::pitched(&mut back, extent, pitch_bytes)?)?;
        sent.chunks_mut(pitch_bytes).for_each(|row| row[row_bytes..].fill(7));
        assert!(back == sent, "{extent:?}");
    }
    Ok(())
}

#[test]
#[cfg_attr(miri, ignore = "too large for Miri")]
fn array_kernels_are_right_at_every_alignment() -> Outcome {
    let Rig { stream, .. } = &Rig::new();
    let (extent @ [width, height], whole) = ([2051, 1031], [2100, 1040]);
    let data = noise(width * height);
    for (x, start, pitch_bytes) in [(0, 0, 2064), (5, 1, 2051), (16, 4, 2052), (31, 16, 2064)] {
        let mut line = Buffer::<u8>::zeroed(stream, start + pitch_bytes * height)?;
        let (mut image, mut other) =
            (Array::<u8, 2>::zeroed(stream, whole)?, Array::<u8, 2>::zeroed(stream, whole)?);
        let mut line = line.slice_mut(start..)?;
        let mut rows = line.view_pitched_mut(extent, pitch_bytes)?;
        rows.write(stream, &data)?;
        stream.copy(&rows, &mut image.region_mut([x, 3], extent)?)?;
        stream.copy(&image.region([x, 3], extent)?, &mut other.region_mut([x + 16, 1], extent)?)?;
        rows.fill(stream, 0)?;
        stream.copy(&other.region([x + 16, 1], extent)?, &mut rows)?;
        assert!(rows.to_vec(stream)? == data, "at {x}");
        // Nothing outside the region was written.
        other.region_mut([x + 16, 1], extent)?.fill(stream, 0)?;
        assert!(other.to_vec(stream)?.iter().all(|&byte| byte == 0), "at {x}");
    }
    Ok(())
}

#[test]
#[cfg_attr(miri, ignore = "the thresholds are lower under Miri")]
fn the_fake_runs_the_same_routes_as_a_gpu() -> Outcome {
    let rig = Rig::fake(Settings::new());
    let (stream, spy) = (&rig.stream, rig.spy());
    let mut column = Pitched::<u8, 2>::zeroed(stream, [1, 4096])?;
    assert_eq!((spy.calls_to("cuMemHostAlloc"), spy.calls_to("cuLaunchKernelEx")), (0, 0));
    column.write(stream, &[7; 4096])?;
    assert_eq!((spy.calls_to("cuMemHostAlloc"), spy.calls_to("cuLaunchKernelEx")), (1, 1));
    Array::<f32, 2>::zeroed(stream, [40, 30])?;
    assert_eq!(spy.calls_to("cuLaunchKernelEx"), 2);
    Buffer::from_slice(stream, &noise(LARGE))?;
    let pinned = spy.calls_to("cuMemHostAlloc") + spy.calls_to("cuMemHostRegister");
    assert_eq!((pinned, spy.calls_to("cuMemcpyHtoDAsync")), (2, 0));
    // Long rows are put in order by the host, and short runs by a kernel.
    let rows = noise(LARGE);
    let rows = HostView::new(&rows, [1024, LARGE / 1024])?;
    for (view, launches) in [(rows.flipped(1), 2), (rows.flipped(0), 3)] {
        Buffer::from_view(stream, view)?;
        assert_eq!(spy.calls_to("cuLaunchKernelEx"), launches);
    }
    Ok(())
}

#[test]
#[cfg_attr(miri, ignore = "the thresholds are lower under Miri")]
fn a_short_job_pins_nothing_and_a_long_one_gets_its_ring() -> Outcome {
    for bytes in [100 << 10, 1 << 20] {
        let rig = Rig::fake(Settings::new());
        let (stream, spy) = (&rig.stream, rig.spy());
        let pinned = || spy.calls_to("cuMemHostAlloc") + spy.calls_to("cuMemHostRegister");
        let (mut buffer, data) = (Buffer::zeroed(stream, bytes)?, noise(bytes));
        stream.synchronize()?;
        buffer.write(stream, &data)?;
        assert!(buffer.to_vec(stream)? == data && pinned() == 0);
        let mut writes = std::iter::repeat_with(|| {
            buffer.write(stream, &data).and_then(|()| stream.synchronize())
        });
        assert!(writes.by_ref().take(600).any(|written| written.is_ok() && pinned() == 1));
    }
    Ok(())
}

#[test]
fn a_first_upload_does_not_wait_for_a_busy_stream() -> Outcome {
    let rig = Rig::fake(Settings::new());
    let (mut buffer, data) = (Buffer::zeroed(&rig.stream, LARGE)?, noise(LARGE));
    let waits = rig.spy().host_waits();
    buffer.write(&rig.stream, &data)?;
    assert_eq!(rig.spy().host_waits(), waits);
    assert!(buffer.to_vec(&rig.stream)? == data);
    Ok(())
}

#[test]
fn a_small_upload_waits_for_nothing_and_frees_its_source_on_any_driver() -> Outcome {
    for (version, pinned) in [(13_000, 0), (12_090, 1)] {
        let rig = Rig::fake(Settings::new().driver_version(version));
        let (mut buffer, mut data) = (Buffer::zeroed(&rig.stream, 3)?, vec![1, 2, 3]);
        let waits = rig.spy().host_waits();
        buffer.write(&rig.stream, &data)?;
        data.fill(9);
        assert_eq!((rig.spy().host_waits(), rig.spy().calls_to("cuMemHostAlloc")), (waits, pinned));
        assert_eq!(buffer.to_vec(&rig.stream)?, [1, 2, 3]);
    }
    Ok(())
}

#[test]
fn a_slice_that_happens_to_be_pinned_is_finished_with_too() -> Outcome {
    let Rig { stream, context, .. } = &Rig::new();
    let (mut pinned, mut busy) =
        (Pinned::<u8>::zeroed(context, LARGE)?, Buffer::<u8>::zeroed(stream, 100 * LARGE)?);
    for bytes in [64, LARGE / 8, LARGE] {
        let mut slice = pinned.lock_mut()?;
        slice.fill(1);
        busy.fill(stream, 1)?;
        let buffer = Buffer::from_slice(stream, &slice[..bytes])?;
        slice.fill(2);
        assert!(buffer.to_vec(stream)? == vec![1; bytes]);
    }
    Ok(())
}

#[test]
fn any_budget_gives_the_same_bytes() -> Outcome {
    for (staging_bytes, staging_threads) in
        sample([(0, 0), (1000, 7), (50_000, 1), (3 << 20, 0), (usize::MAX, 3)], 2)
    {
        let rig = Rig::fake(Settings::new().pinned_bytes(staging_bytes.min(64 << 20)));
        rig.context.set_budget(Budget { staging_bytes, staging_threads, ..Budget::default() })?;
        for rows in sample([1, 30, LARGE / 99, 3 * LARGE / 99], 2) {
            round_trip(&rig.stream, 99, rows)?;
        }
        assert_eq!(rig.spy().last_refusal(), None, "it pinned more than {staging_bytes} bytes");
    }
    Ok(())
}

#[test]
fn a_copy_succeeds_where_nothing_can_be_pinned() -> Outcome {
    let rig = Rig::fake(Settings::new().pinned_bytes(0));
    round_trip(&rig.stream, 99, LARGE / 99 + 1)?;
    round_trip(&rig.stream, 9, 9)?;
    assert_eq!(rig.spy().calls_to("cuMemHostAlloc"), 1);
    Ok(())
}

#[test]
fn many_streams_stay_within_64_mib_and_never_wait_for_each_other() -> Outcome {
    let rig = Rig::fake(Settings::new().pinned_bytes(64 << 20));
    let streams =
        sample(0..20, 4).iter().map(|_| rig.context.stream()).collect::<Result<Vec<_>>>()?;
    let (small, large) = (noise(100), noise(LARGE));
    let mut buffers = Vec::new();
    for stream in &streams {
        buffers.extend([Buffer::from_slice(stream, &small)?, Buffer::from_slice(stream, &large)?]);
    }
    assert_eq!((rig.spy().last_refusal(), rig.spy().calls_to("cuEventSynchronize")), (None, 0));
    for pair in buffers.chunks(2) {
        assert!(pair[0].to_vec(&rig.stream)? == small && pair[1].to_vec(&rig.stream)? == large);
    }
    Ok(())
}
