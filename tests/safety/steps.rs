//! A call that takes several driver calls is one step: another thread sees all of it or none.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Barrier, mpsc};
use std::thread;
use std::time::Duration;

use cuda_tex::*;

use crate::kernels::{ROW, launch};
use crate::lab::{Lab, image, rounds, row};
use crate::support::{Outcome, on_gpu};
use crate::threads::race;

/// A frame that takes many batches, and the budget under which it does.
fn frame() -> ([usize; 2], Budget) {
    match on_gpu() {
        true => ([1920, 1080], Budget::default()),
        false => ([128, 24], Budget { staging_bytes: 16 << 10, ..Budget::default() }),
    }
}

/// Repeats `change` on another thread, with 1, 2, 3 and so on, while `look` gives values that must
/// all be equal. Neither may starve the other.
fn assert_never_torn(
    lab: &Lab,
    mut change: impl FnMut(&Stream, u32) -> Result<()> + Send,
    mut look: impl FnMut(&Stream) -> Result<Vec<u32>>,
) -> Result<()> {
    let (done, other) = (AtomicBool::new(false), lab.context.stream()?);
    thread::scope(|scope| {
        let changer = scope.spawn(|| {
            (1..).take_while(|_| !done.load(Relaxed)).try_for_each(|value| change(&other, value))
        });
        let (mut seen, mut changes, mut torn) = (0, 0, Ok(false));
        while changes < rounds(200) && matches!(torn, Ok(false)) && !changer.is_finished() {
            torn = look(&lab.stream).map(|values| {
                changes += usize::from(std::mem::replace(&mut seen, values[0]) != values[0]);
                values.iter().any(|&value| value != seen)
            });
        }
        done.store(true, Relaxed);
        changer.join().unwrap()?;
        assert!(!torn?, "part of one call was seen, after {changes} whole ones");
        Ok(())
    })
}

#[test]
fn a_launch_sees_one_uploaded_frame_or_the_other() -> Outcome {
    let (lab, (extent, budget)) = (Lab::new(), frame());
    let mut array = Array::<u32, 2>::zeroed(&lab.stream, extent)?;
    let (texture, ends) =
        (array.texture(Sampler::point())?, lab.kernels.module.kernel("fetch_ends")?);
    let mut out = Buffer::<u32>::zeroed(&lab.stream, 2)?;
    let frames = [1, 2].map(|value| vec![value; extent[0] * extent[1]]);
    let write = |stream: &Stream, turn: u32| array.write(stream, &frames[turn as usize % 2]);
    let look = |stream: &Stream| {
        launch(&ends, stream, (&texture, &mut out, extent[1] as u32))?;
        out.to_vec(stream)
    };
    Ok(lab.with_budget(budget, || assert_never_torn(&lab, write, look))?)
}

#[test]
fn a_download_sees_one_replay_or_the_other() -> Outcome {
    let (lab, ([width, height], budget)) = (Lab::new(), frame());
    let mut buffer = Buffer::<u32>::zeroed(&lab.stream, width * height)?;
    let mut fill = |value| lab.context.capture(|stream| buffer.fill(stream, value));
    let graphs = [fill(1)?, fill(2)?];
    // A replay that runs thousands ahead would make each download wait long.
    let replay = |stream: &Stream, turn: u32| {
        graphs[turn as usize % 2].launch(stream).and(stream.synchronize())
    };
    Ok(lab.with_budget(budget, || assert_never_torn(&lab, replay, |on| buffer.to_vec(on)))?)
}

#[test]
fn a_fill_in_bands_and_a_copy_through_scratch_are_whole() -> Outcome {
    let (lab, extent) = (Lab::new(), [64, 64, 6]);
    let any = AnyArray::from(LayeredArray::<u32, 3>::zeroed(&lab.stream, extent)?);
    let [mut writer, reader]: [LayeredArray<u32, 3>; 2] = [any.typed()?, any.typed()?];
    let mut column = Pitched::<u32, 3>::zeroed(&lab.stream, [1, 1, 6])?;
    let mut look = |stream: &Stream| {
        stream.copy(&reader.region([63, 63, 0], [1, 1, 6])?, &mut column)?;
        column.to_vec(stream)
    };
    assert_never_torn(&lab, |stream, value| writer.fill(stream, value), &mut look)?;

    // Its read and its write are two submissions. A fill between them would be half undone.
    let mut copier: LayeredArray<u32, 3> = any.typed()?;
    let copy = |stream: &Stream, _| {
        copier.copy_within(stream, [63, 63, 0], [63, 63, 3], [1, 1, 3]).and(stream.synchronize())
    };
    let mut value = 0;
    Ok(assert_never_torn(&lab, copy, |stream| {
        value += 1;
        writer.region_mut([63, 63, 0], [1, 1, 6])?.fill(stream, value)?;
        look(stream)
    })?)
}

/// Queues a copy of `ROW` elements that this crate does not see.
fn raw_copy(context: &Context, from: u64, to: u64, stream: sys::CUstream) {
    // SAFETY: every caller has that many at both addresses, and declares them to `external`.
    let status = unsafe { context.driver().cuMemcpyAsync(to, from, 4 * ROW, stream) };
    assert_eq!(status, Ok(sys::CUDA_SUCCESS));
}

/// A buffer, and a texture through which `external` can read it without a borrow.
fn aliased(stream: &Stream, value: u32) -> Result<(Buffer<u32>, Texture)> {
    let buffer = row(stream, value)?;
    buffer.texture(Sampler::point()).map(|texture| (buffer, texture))
}

#[test]
fn another_threads_fill_comes_after_all_of_external() -> Outcome {
    let lab = Lab::new();
    let (stream, other, context) = (&lab.stream, &lab.context.stream()?, &lab.context);
    let ((mut buffer, texture), mut outs) =
        (aliased(stream, 0)?, [row(stream, 9)?, row(stream, 9)?]);
    let (from, to) = (buffer.raw(), outs.each_ref().map(Buffer::raw));
    for value in 0..rounds(20) as u32 {
        let (filled, has_filled) = mpsc::channel();
        thread::scope(|scope| {
            let ([first, second], buffer) = (&mut outs, &mut buffer);
            let filler = stream.external((&texture, first, second), |raw| {
                lab.kernels.linger(stream, Duration::from_millis(2)).unwrap();
                raw_copy(context, from, to[0], raw);
                let filler =
                    scope.spawn(move || buffer.fill(other, value + 1).map(|()| filled.send(())));
                let _ = has_filled.recv_timeout(Duration::from_millis(5));
                raw_copy(context, from, to[1], raw);
                filler
            })?;
            filler.join().unwrap().map(drop)
        })?;
        other.synchronize()?;
        for out in &outs {
            assert_eq!(out.to_vec(stream)?, [value; ROW]);
        }
    }
    Ok(())
}

#[test]
fn a_call_inside_external_takes_its_place_among_the_raw_work() -> Outcome {
    let lab = Lab::new();
    let (stream, other, context) = (&lab.stream, &lab.context.stream()?, &lab.context);
    let ((mut buffer, texture), mut outs) =
        (aliased(stream, 0)?, [row(stream, 9)?, row(stream, 9)?]);
    let (from, to) = (buffer.raw(), outs.each_ref().map(Buffer::raw));
    for (value, inner) in (0..).zip([other, stream, other, other]) {
        let [first, second] = &mut outs;
        stream.external((&texture, first, second), |raw| {
            lab.hold(stream)?;
            raw_copy(context, from, to[0], raw);
            lab.hold(inner)?;
            buffer.fill(inner, value + 1)?;
            raw_copy(context, from, to[1], raw);
            lab.kernels.bind(inner, &image(inner, 7)?.texture(Sampler::point())?)
        })??;
        assert_eq!(
            [outs[0].to_vec(other)?, outs[1].to_vec(other)?],
            [[value; ROW], [value + 1; ROW]]
        );
    }
    Ok(())
}

#[test]
fn closures_that_need_each_others_memory_both_finish() -> Outcome {
    let lab = Lab::new();
    let context = &lab.context;
    let arrays = [image(&lab.stream, 0)?, image(&lab.stream, 0)?, image(&lab.stream, 0)?]
        .map(AnyArray::from);
    for count in [2, 3] {
        let all_inside = Barrier::new(count);
        race(count, |index| {
            let (stream, mine) = (context.stream()?, arrays[index].texture(Sampler::point())?);
            let mut theirs: Array<u32, 2> = arrays[(index + 1) % count].typed()?;
            stream.external((&mine,), |_| {
                all_inside.wait();
                theirs.fill(&stream, count as u32)
            })?
        })?;
        for array in &arrays[..count] {
            assert_eq!(
                array.typed::<Array<u32, 2>>()?.to_vec(&lab.stream)?,
                [count as u32; ROW * 3]
            );
        }
    }
    Ok(())
}

#[test]
fn a_closure_may_wait_for_a_thread_that_conflicts_only_with_a_waiting_call() -> Outcome {
    let lab = Lab::new();
    let (waiting, helping) = (&lab.context.stream()?, &lab.context.stream()?);
    let ((mut held, held_alias), (mut other, other_alias)) =
        (aliased(waiting, 1)?, aliased(waiting, 2)?);
    let graph = lab.context.capture(|stream| held.fill(stream, 3).and(other.fill(stream, 3)))?;
    std::thread::scope(|scope| {
        let replay = lab.stream.external((&held_alias,), |_| {
            let replay = scope.spawn(|| graph.launch(waiting));
            std::thread::sleep(std::time::Duration::from_millis(50));
            let helper = scope.spawn(|| {
                helping.external((&other_alias,), |_| ())?;
                Result::<_>::Ok([held.to_vec(helping)?, other.to_vec(helping)?])
            });
            assert_eq!(helper.join().unwrap().unwrap(), [[1; ROW], [2; ROW]]);
            replay
        })?;
        replay.join().unwrap()
    })?;
    assert_eq!(other.to_vec(helping)?, [3; ROW]);
    Ok(())
}

#[test]
fn a_closure_may_bind_while_a_launch_waits_for_it() -> Outcome {
    let lab = Lab::new();
    let (stream, other, kernels) = (&lab.stream, &lab.context.stream()?, &lab.kernels);
    let (mut sevens, mut out) = (image(stream, 7)?, row(stream, 0)?);
    let eights = image(stream, 8)?.texture(Sampler::point())?;
    kernels.bind(stream, &sevens.texture(Sampler::point())?)?;
    let launched = thread::scope(|scope| {
        let out = &mut out;
        let (launcher, bound) = stream.external((&mut sevens.surface()?,), |_| {
            let launcher = scope.spawn(move || kernels.fetch_bound(other, out));
            thread::sleep(Duration::from_millis(20));
            (launcher, kernels.bind(stream, &eights))
        })?;
        launcher.join().unwrap().and(bound)
    });
    launched?;
    assert_eq!(out.to_vec(stream)?, [8; ROW]);
    Ok(())
}

#[test]
fn a_panic_in_external_frees_its_memory_and_keeps_its_work_in_order() -> Outcome {
    let lab = Lab::new();
    let (stream, other, context) = (&lab.stream, &lab.context.stream()?, &lab.context);
    let (mut buffer, mut out) = (row(stream, 7)?, row(stream, 0)?);
    let (from, to) = (buffer.raw(), out.raw());
    let panicked = catch_unwind(AssertUnwindSafe(|| {
        stream.external((&buffer, &mut out), |raw| {
            lab.hold(stream).unwrap();
            raw_copy(context, from, to, raw);
            std::panic::resume_unwind(Box::new(()))
        })
    }));
    assert!(panicked.is_err());
    thread::scope(|scope| scope.spawn(|| buffer.fill(other, 8)).join().unwrap())?;
    assert_eq!(out.to_vec(other)?, [7; ROW]);
    Ok(())
}
