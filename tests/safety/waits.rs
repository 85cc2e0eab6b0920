//! Work and the host wait for what they conflict with, and for nothing later.

use std::cell::{Cell, OnceCell};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use cuda_tex::fake::Settings;
use cuda_tex::sys::{CUresult, CUstream, Driver};
use cuda_tex::*;

use crate::kernels::ROW;
use crate::lab::{Lab, driver, rounds, row};
use crate::support::Outcome;

#[test]
fn a_lock_waits_for_its_copy_alone() -> Outcome {
    let lab = Lab::new();
    let (stream, buffer) = (&lab.stream, row(&lab.stream, 7)?);
    let mut frames =
        Result::<Vec<_>>::from_iter((0..rounds(100)).map(|_| Pinned::zeroed(&lab.context, ROW)))?;
    stream.copy(&buffer, &mut frames[0])?;
    assert_eq!(*lab.ahead_of_later_work(stream, || frames[0].lock())?, [7; ROW]);

    // Neither do many copies behind it make it wait for more.
    let (early, late) = frames.split_at_mut(2);
    early.iter_mut().try_for_each(|frame| stream.copy(&buffer, frame))?;
    lab.ahead_of_later_work(stream, || {
        late.iter_mut().try_for_each(|frame| stream.copy(&buffer, frame))?;
        early[1].lock_mut().map(drop)
    })?;
    Ok(())
}

#[test]
fn a_lock_learns_where_a_kernels_write_ends() -> Outcome {
    let lab = Lab::new();
    let (stream, from) = (&lab.stream, row(&lab.stream, 7)?);
    let mut pinned = Pinned::<u32>::zeroed(&lab.context, ROW)?;
    lab.kernels.add(stream, &from, &mut pinned)?;
    lab.hold(stream)?;
    drop(pinned.lock()?);
    lab.kernels.add(stream, &from, &mut pinned)?;
    assert_eq!(*lab.ahead_of_later_work(stream, || pinned.lock())?, [7; ROW]);

    let mut next = Pinned::<u32>::zeroed(&lab.context, ROW)?;
    lab.kernels.add(stream, &from, &mut next)?;
    assert_eq!(*lab.ahead_of_later_work(stream, || next.lock())?, [7; ROW]);
    Ok(())
}

#[test]
fn a_users_event_ends_a_wait_whether_or_not_it_is_waited_for() -> Outcome {
    let lab = Lab::new();
    for explicit in [true, false] {
        let (first, second) = (lab.context.stream()?, lab.context.stream()?);
        let (from, mut sum) = (row(&first, 7)?, row(&first, 0)?);
        sum.to_vec(&first)?;
        lab.kernels.add(&first, &from, &mut sum)?;
        let written = first.record()?;
        if explicit {
            second.wait(&written)?;
        }
        let _kept = (!explicit).then_some(written);
        assert_eq!(lab.ahead_of_later_work(&first, || sum.to_vec(&second))?, [7; ROW]);
    }
    Ok(())
}

#[test]
fn with_no_event_a_hand_over_is_exact_from_the_second_round() -> Outcome {
    let lab = Lab::new();
    for new_memory in [false, true] {
        let (first, second) = (lab.context.stream()?, lab.context.stream()?);
        let (from, mut sum) = (row(&first, 7)?, row(&first, 0)?);
        lab.kernels.add(&first, &from, &mut sum)?;
        lab.hold(&first)?;
        sum.to_vec(&second)?;
        for _ in 0..2 {
            if new_memory {
                sum = row(&first, 0)?;
            }
            lab.kernels.add(&first, &from, &mut sum)?;
            assert_eq!(lab.ahead_of_later_work(&first, || sum.to_vec(&second))?, [7; ROW]);
        }
    }
    Ok(())
}

#[test]
fn the_last_frame_downloads_while_the_next_kernel_runs() -> Outcome {
    let lab = Lab::new();
    let (compute, download) = (&lab.stream, &lab.context.stream()?);
    let (from, mut frames) = (row(compute, 7)?, [row(compute, 0)?, row(compute, 0)?]);
    let mut pinned = Pinned::<u32>::zeroed(&lab.context, ROW)?;
    for round in 0..5 {
        frames.swap(0, 1);
        let [last, next] = &mut frames;
        lab.context.synchronize()?;
        lab.kernels.add(compute, &from, &mut *last)?;
        let mut overlap = || {
            lab.kernels.add(compute, &from, &mut *next)?;
            download.copy(&*last, &mut pinned)?;
            pinned.lock().map(|frame| assert_eq!(*frame, [7; ROW]))
        };
        if round < 2 { overlap() } else { lab.ahead_of_later_work(compute, overlap) }?;
    }
    Ok(())
}

#[test]
fn chunks_of_one_buffer_do_not_wait_for_each_other() -> Outcome {
    let lab = Lab::new();
    let streams = Result::<Vec<_>>::from_iter((0..4).map(|_| lab.context.stream()))?;
    let input = Pinned::from_slice(&lab.context, &Vec::from_iter(0..16 * ROW as u32))?;
    let mut output = Pinned::<u32>::zeroed(&lab.context, 16 * ROW)?;
    let [mut from, mut sums] =
        [(); 2].map(|()| Buffer::<u32>::zeroed(&lab.stream, 16 * ROW).unwrap());
    lab.stream.synchronize()?;
    lab.ahead_of_later_work(&streams[0], || {
        for (chunk, stream) in (0..16).zip(streams.iter().cycle()) {
            let part = || chunk * ROW..(chunk + 1) * ROW;
            stream.copy(&input.slice(part())?, &mut from.slice_mut(part())?)?;
            lab.kernels.add(stream, from.slice(part())?, sums.slice_mut(part())?)?;
            stream.copy(&sums.slice(part())?, &mut output.slice_mut(part())?)?;
        }
        streams[1..].iter().try_for_each(Stream::synchronize)
    })?;
    assert_eq!(*output.lock()?, *input.lock()?);
    Ok(())
}

#[test]
fn the_halves_of_an_image_and_their_textures_do_not_wait_for_each_other() -> Outcome {
    let lab = Lab::new();
    let (left, right) = (&lab.stream, &lab.context.stream()?);
    let (mut rows, mut out) = (Pitched::<u32, 2>::zeroed(left, [256, 3])?, row(left, 0)?);
    let texture = rows.region([128, 0], [128, 3])?.texture(Sampler::point())?;
    out.to_vec(left)?;
    let fetched = lab.ahead_of_later_work(left, || {
        rows.region_mut([0, 0], [128, 3])?.fill(left, 1)?;
        rows.region_mut([128, 0], [128, 3])?.fill(right, 2)?;
        lab.kernels.fetch(right, &texture, &mut out)?;
        out.to_vec(right)
    })?;
    assert_eq!(fetched, [2; ROW]);

    // One shared column is a conflict.
    lab.hold(left)?;
    rows.region_mut([0, 0], [129, 3])?.fill(left, 3)?;
    lab.kernels.fetch(right, &texture, &mut out)?;
    assert_eq!(out.to_vec(right)?, [3, 2, 2, 2, 2]);
    Ok(())
}

#[test]
#[cfg_attr(miri, ignore = "too large")]
fn many_slices_on_several_streams_keep_their_order() -> Outcome {
    let (lab, mut rng) = (Lab::new(), fastrand::Rng::with_seed(1));
    let streams = Result::<Vec<_>>::from_iter((0..4).map(|_| lab.context.stream()))?;
    let mut expected = vec![0_u32; 50_000];
    let mut buffer = Buffer::<u32>::zeroed(&lab.stream, expected.len())?;
    for value in 0..if lab.as_fake().is_some() { 5000 } else { 100_000 } {
        let start = rng.usize(..expected.len() - 40);
        let part = start..start + rng.usize(1..40);
        buffer.slice_mut(part.clone())?.fill(&streams[rng.usize(..4)], value)?;
        expected[part].fill(value);
    }
    assert_eq!(buffer.to_vec(&lab.stream)?, expected);
    Ok(())
}

#[test]
#[cfg_attr(miri, ignore = "too large")]
fn a_thousand_streams_share_a_buffer_at_a_constant_cost() -> Outcome {
    let lab = Lab::new();
    let streams = Result::<Vec<_>>::from_iter((0..1000).map(|_| lab.context.stream()))?;
    let (table, mut sum) = (row(&lab.stream, 7)?, row(&lab.stream, 0)?);
    let calls = || lab.as_fake().map_or(0, |gpu| gpu.driver_calls());
    let before = calls();
    streams.iter().try_for_each(|stream| lab.kernels.add(stream, &table, &mut sum))?;
    assert!(calls() - before < 20 * 1000, "{}", calls() - before);
    assert_eq!(sum.to_vec(&lab.stream)?, [7; ROW]);
    Ok(())
}

#[test]
#[cfg_attr(miri, ignore = "too large")]
fn a_stream_goes_back_to_two_calls_a_launch_when_nothing_waits_for_it() -> Outcome {
    let lab = Lab::fake(Settings::new());
    let (from, mut sum) = (row(&lab.stream, 7)?, row(&lab.stream, 0)?);
    sum.to_vec(&lab.context.stream()?)?;
    let mut launches =
        |count| (0..count).try_for_each(|_| lab.kernels.add(&lab.stream, &from, &mut sum));
    assert_eq!(lab.calls("cuEventRecord", || launches(1024)), 1024);
    assert_eq!(lab.calls("cuEventRecord", || launches(10)), 0);
    Ok(())
}

thread_local! {
    static DRIVER: OnceCell<Driver> = const { OnceCell::new() };
    /// Stands for a long kernel: this thread's first wait runs it.
    static LONG_WAIT: Cell<Option<Box<dyn FnOnce()>>> = const { Cell::new(None) };
}

fn after_a_long_wait(wait: impl FnOnce(&Driver) -> Result<CUresult, sys::Missing>) -> CUresult {
    LONG_WAIT.take().into_iter().for_each(|wait| wait());
    DRIVER.with(|driver| wait(driver.get().unwrap())).unwrap()
}

unsafe extern "C" fn slow_stream_wait(stream: CUstream) -> CUresult {
    // SAFETY: the contract is the caller's.
    after_a_long_wait(|driver| unsafe { driver.cuStreamSynchronize(stream) })
}

extern "C" fn slow_context_wait() -> CUresult {
    // SAFETY: it takes no pointer.
    after_a_long_wait(|driver| unsafe { driver.cuCtxSynchronize() })
}

#[test]
fn a_recording_does_not_wait_for_another_threads_synchronize() -> Outcome {
    let (_turn, plain) = (Lab::new(), driver());
    // SAFETY: each ends in the function that it replaces.
    let slow = unsafe {
        plain.patched(|table| {
            table.cuStreamSynchronize = Some(slow_stream_wait);
            table.cuCtxSynchronize = Some(slow_context_wait);
        })
    };
    DRIVER.with(|driver| _ = driver.set(plain.clone()));
    let context = &Context::with_driver(slow, 0)?;
    let mut buffer = row(&context.stream()?, 0)?;
    let ((waiting, is_waiting), (recorded, has_recorded)) = (mpsc::channel(), mpsc::channel());
    thread::scope(|scope| {
        let waiter = scope.spawn(move || {
            DRIVER.with(|driver| _ = driver.set(plain));
            LONG_WAIT.set(Some(Box::new(move || {
                waiting.send(()).unwrap();
                has_recorded.recv_timeout(Duration::from_secs(10)).expect("the recording waited");
            })));
            context.synchronize()
        });
        is_waiting.recv().unwrap();
        let graph = context.capture(|stream| buffer.fill(stream, 7));
        recorded.send(()).unwrap();
        waiter.join().unwrap().and(graph).map(drop)
    })?;
    Ok(())
}
