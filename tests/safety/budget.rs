//! After any wait, what is kept is within the budget. A release that fails is tried again.

use cuda_tex::fake::Settings;
use cuda_tex::*;

use crate::drops::busy_owners;
use crate::kernels::ROW;
use crate::lab::{Lab, assert_clean, machine, row};
use crate::support::{Outcome, sample};

const MIB: usize = 1 << 20;

fn buffer(stream: &Stream, bytes: usize) -> Result<Buffer<u8>> {
    // SAFETY: it is never read.
    unsafe { Buffer::uninit(stream, bytes) }
}

/// 4 GiB.
fn array(stream: &Stream) -> Result<Array<f32, 2>> {
    // SAFETY: it is never read.
    unsafe { Array::uninit(stream, [32768, 32768]) }
}

/// Asserts that each kind of wait, after `make_and_drop` on any stream, gives the memory back.
fn assert_given_back(lab: &Lab, make_and_drop: impl Fn(&Stream) -> Result<()>) -> Result<()> {
    let (stream, other) = (&lab.stream, &lab.context.stream()?);
    let (small, mut pinned) = (row(stream, 7)?, Pinned::<u32>::zeroed(&lab.context, ROW)?);
    let waits: [(_, &mut dyn FnMut() -> Result<()>); 5] = [
        ("a stream", &mut || stream.synchronize()),
        ("the context", &mut || lab.context.synchronize()),
        ("an event", &mut || stream.record()?.synchronize()),
        ("a download", &mut || small.to_vec(stream).map(drop)),
        ("a lock", &mut || stream.copy(&small, &mut pinned).and(pinned.lock().map(drop))),
    ];
    for (name, wait) in waits {
        for maker in [stream, other] {
            lab.context.trim()?;
            let free_bytes = lab.context.free_bytes()?;
            make_and_drop(maker)?;
            // The work has finished, though nothing has waited for it.
            match lab.as_fake() {
                Some(gpu) => gpu.run_pending(),
                None => std::thread::sleep(std::time::Duration::from_millis(20)),
            }
            wait()?;
            let kept_bytes = free_bytes.saturating_sub(lab.context.free_bytes()?);
            // A GPU's pool holds memory in steps of 32 MiB.
            let most_bytes = Budget::default().cache_bytes + 64 * MIB;
            assert!(kept_bytes <= most_bytes, "{} MiB after a wait for {name}", kept_bytes / MIB);
        }
    }
    Ok(())
}

#[test]
#[cfg_attr(miri, ignore = "too large")]
fn a_large_buffer_goes_back_at_the_first_wait_whether_idle_or_not() -> Outcome {
    for lab in [Lab::new(), Lab::fake(Settings::new().memory_pools(false))] {
        let bytes = (20_u64 << 30).min(lab.context.total_bytes()? as u64 / 4) as usize;
        assert_given_back(&lab, |stream| {
            buffer(stream, bytes).and_then(|_idle| stream.synchronize())
        })?;
        assert_given_back(&lab, |stream| buffer(stream, bytes)?.slice_mut(..1)?.fill(stream, 7))?;
    }
    Ok(())
}

#[test]
#[cfg_attr(miri, ignore = "too large")]
fn many_buffers_go_back_at_the_first_wait() -> Outcome {
    let lab = Lab::new();
    let count = 640.min(lab.context.total_bytes()? / 4 / (32 * MIB));
    let many =
        |stream: &Stream| Result::<Vec<_>>::from_iter((0..count).map(|_| buffer(stream, 32 * MIB)));
    assert_given_back(&lab, |stream| many(stream).map(drop))?;
    // A creation call queues their frees.
    Ok(assert_given_back(&lab, |stream| many(stream).map(drop).and(buffer(stream, 1).map(drop)))?)
}

#[test]
#[cfg_attr(miri, ignore = "too large")]
fn a_large_array_goes_back_at_the_first_wait() -> Outcome {
    Ok(assert_given_back(&Lab::new(), |stream| array(stream).map(drop))?)
}

#[test]
#[cfg_attr(miri, ignore = "too large")]
fn thin_arrays_count_with_their_padding() -> Outcome {
    let lab = Lab::new();
    let stream = &lab.stream;
    let shapes: [&dyn Fn() -> Result<AnyArray>; 6] = [
        &|| Array::<u8, 2>::zeroed(stream, [1, 60_000]).map(Into::into),
        &|| Array::<u8, 2>::zeroed(stream, [130_000, 9]).map(Into::into),
        &|| Array::<u8, 3>::zeroed(stream, [33, 33, 2048]).map(Into::into),
        &|| Array::<u8, 3>::zeroed(stream, [700, 700, 3]).map(Into::into),
        &|| LayeredArray::<u8, 2>::zeroed(stream, [65, 2048]).map(Into::into),
        &|| LayeredArray::<u8, 3>::zeroed(stream, [3, 17, 2048]).map(Into::into),
    ];
    for (number, make) in shapes.into_iter().enumerate() {
        lab.with_budget(Budget { cache_bytes: 32 * MIB, ..Budget::default() }, || {
            let make = |_| make();
            drop(make(0)?);
            lab.context.trim()?;
            let free_bytes = lab.context.free_bytes()?;
            let objects = || lab.as_fake().map_or(0, |gpu| gpu.live_objects());
            let (before, all) = (objects(), Result::<Vec<_>>::from_iter((0..100).map(make))?);
            lab.stream.synchronize()?;
            drop(all);
            lab.stream.synchronize()?;
            let kept_mib = free_bytes.saturating_sub(lab.context.free_bytes()?) / MIB;
            // The zeros may have come through the pool. The fake pads nothing, so count there.
            assert!(kept_mib <= 64 && objects() <= before + 32, "shape {number}: {kept_mib} MiB");
            Ok(())
        })?;
    }
    Ok(())
}

#[test]
#[cfg_attr(miri, ignore = "too large")]
fn small_buffers_between_large_ones_do_not_keep_their_memory() -> Outcome {
    let lab = Lab::new();
    lab.context.trim()?;
    let (stream, free_bytes) = (&lab.stream, lab.context.free_bytes()?);
    let pair = |_| Ok((buffer(stream, 16 * MIB)?, buffer(stream, 256)?));
    let (large, small): (Vec<_>, Vec<_>) = (0..200).map(pair).collect::<Result<_>>()?;
    drop(large);
    stream.synchronize()?;
    let kept_mib = free_bytes.saturating_sub(lab.context.free_bytes()?) / MIB;
    assert!(kept_mib <= 512 + 64, "{kept_mib} MiB for {} buffers", small.len());
    // The fake's pools have no blocks.
    lab.as_fake().inspect(|gpu| assert_eq!(gpu.calls_to("cuMemPoolCreate"), 2));
    Ok(())
}

#[test]
fn keeping_the_budget_waits_for_no_other_stream() -> Outcome {
    let lab = Lab::new();
    let (stream, busy) = (&lab.stream, &lab.context.stream()?);
    let (idle, mut in_use) = (buffer(stream, 1024 * MIB)?, buffer(stream, 1024 * MIB)?);
    stream.synchronize()?;
    let free_bytes = lab.context.free_bytes()?;
    lab.ahead_of_later_work(busy, || {
        in_use.slice_mut(..1)?.fill(busy, 7)?;
        drop((idle, in_use));
        stream.synchronize()?;
        assert!(lab.context.free_bytes()? >= free_bytes + 448 * MIB);
        Ok(())
    })?;
    assert!(lab.context.free_bytes()? >= free_bytes + 1472 * MIB);
    Ok(())
}

#[test]
fn no_failed_release_is_lost() -> Outcome {
    let releases = [
        "cuMemFreeAsync",
        "cuMemFree",
        "cuArrayDestroy",
        "cuMipmappedArrayDestroy",
        "cuMemFreeHost",
        "cuMemHostUnregister",
        "cuTexObjectDestroy",
        "cuSurfObjectDestroy",
        "cuModuleUnload",
        "cuEventDestroy",
        "cuStreamDestroy",
    ];
    for (function, pools) in
        sample(releases.into_iter().flat_map(|it| [(it, true), (it, false)]), 1)
    {
        let gpu = machine(Settings::new().memory_pools(pools));
        let (context, stream) = gpu.context().and_then(|it| Ok((it.clone(), it.stream()?)))?;
        let owners = busy_owners(&context, &stream)?;
        gpu.fail_always(function, sys::CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED);
        drop(owners);
        stream.synchronize()?;
        let _ = context.trim();
        assert!(
            !gpu.failed_calls().is_empty() || (function, pools) == ("cuMemFreeAsync", false),
            "{function}"
        );
        gpu.clear_failures();
        drop((stream, context));
        assert_clean(&gpu);
    }
    Ok(())
}

#[test]
fn a_recording_that_cannot_be_destroyed_at_once_is_not_lost() -> Outcome {
    let lab = Lab::fake(Settings::new());
    lab.spy().fail_function("cuGraphDestroy", 1, sys::CUDA_ERROR_UNKNOWN);
    drop(lab.context.capture(|_| Ok(()))?);
    lab.context.synchronize()?;
    assert_eq!(lab.spy().calls_to("cuGraphDestroy"), 2);
    Ok(())
}

#[test]
fn an_element_may_be_larger_than_the_stack() -> Outcome {
    const HEIGHT: usize = if cfg!(miri) { 2 } else { 1080 };
    let lab = Lab::new();
    let mut frames = Buffer::<[[f32; 1920]; HEIGHT]>::zeroed(&lab.stream, 2)?;
    let mut host = frames.to_vec(&lab.stream)?;
    assert!(host.as_flattened().as_flattened().iter().all(|&value| value == 0.0));
    host[1][HEIGHT - 1][1919] = 7.0;
    frames.write(&lab.stream, &host)?;
    assert!(frames.to_vec(&lab.stream)? == host);
    assert!(
        Pitched::<[[f32; 1920]; HEIGHT], 1>::from_slice(&lab.stream, [2], &host)?
            .to_vec(&lab.stream)?
            == host
    );
    Ok(())
}
