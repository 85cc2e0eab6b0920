//! What has been dropped is reused or released, and stays under its caps.

use cuda_tex::fake::Settings;
use cuda_tex::*;

use crate::kernels::ROW;
use crate::lab::{Lab, image, row};
use crate::support::{Outcome, refused};

const KIB: usize = 1 << 10;

/// A device with 64 KiB.
fn small(pools: bool) -> Lab {
    Lab::fake(Settings::new().memory_bytes(64 * KIB).memory_pools(pools))
}

/// It has no padding, if `bytes` is a power of two from 512 up.
fn array(stream: &Stream, bytes: usize) -> Result<Array<u8, 2>> {
    // SAFETY: it is never read.
    unsafe { Array::uninit(stream, [64, bytes / 64]) }
}

fn buffer(stream: &Stream, bytes: usize) -> Result<Buffer<u8>> {
    // SAFETY: it is never read.
    unsafe { Buffer::uninit(stream, bytes) }
}

impl Lab {
    /// How many live objects `function` made.
    fn live(&self, function: &str) -> usize {
        let objects = self.spy().leaks();
        objects.iter().filter(|object| object.contains(function)).count()
    }

    fn cap(&self, cache_bytes: usize) -> Result<()> {
        self.context.set_budget(Budget { cache_bytes, ..Budget::default() })
    }
}

#[test]
fn a_dropped_array_is_reused_on_its_stream_at_once_and_elsewhere_once_idle() -> Outcome {
    let lab = Lab::fake(Settings::new());
    let (stream, other) = (&lab.stream, &lab.context.stream()?);
    let first = array(stream, 512)?.raw();
    assert_eq!(array(stream, 512)?.raw(), first);
    assert_ne!(array(stream, 576)?.raw(), first);

    let busy = image(stream, 7)?;
    stream.copy(&busy, &mut Pitched::<u32, 2>::zeroed(stream, [ROW, 3])?)?;
    let raw = busy.raw();
    drop(busy);
    let second = image(other, 8)?;
    assert_ne!(second.raw(), raw);
    // Nothing has waited for the copy, so this takes a question to the driver.
    lab.spy().run_pending();
    assert_eq!(image(other, 9)?.raw(), raw);
    Ok(())
}

#[test]
fn spare_objects_stay_under_the_cap_in_bytes() -> Outcome {
    let lab = small(true);
    lab.cap(4 * KIB)?;
    let arrays = Result::<Vec<_>>::from_iter((0..5).map(|_| array(&lab.stream, KIB)))?;
    let mut arrays = arrays.into_iter();
    arrays.by_ref().take(4).for_each(drop);
    lab.stream.record()?;
    assert_eq!(lab.live("cuArray3DCreate"), 5, "the cap itself is allowed");
    drop(arrays);
    lab.stream.record()?;
    assert_eq!(lab.live("cuArray3DCreate"), 2, "half of the cap is kept");
    Ok(())
}

#[test]
fn a_creation_that_reuses_an_object_also_keeps_the_cap() -> Outcome {
    let lab = small(true);
    lab.cap(4 * KIB)?;
    drop(Result::<Vec<_>>::from_iter((0..9).map(|_| array(&lab.stream, KIB)))?);
    let _reused = array(&lab.stream, KIB)?;
    assert!(lab.live("cuArray3DCreate") <= 1 + 4);
    Ok(())
}

#[test]
#[cfg_attr(miri, ignore = "too large")]
fn spare_objects_stay_under_the_cap_in_count() -> Outcome {
    let lab = Lab::fake(Settings::new());
    for rows in 1..=257 {
        array(&lab.stream, 64 * rows)?;
    }
    assert_eq!(lab.live("cuArray3DCreate"), 257);
    lab.stream.record()?;
    assert_eq!(lab.live("cuArray3DCreate"), 128);
    Ok(())
}

#[test]
fn the_pool_keeps_no_more_than_its_cap() -> Outcome {
    let lab = small(true);
    lab.cap(8 * KIB)?;
    let free = lab.context.free_bytes()?;
    drop(Result::<Vec<_>>::from_iter((0..40).map(|_| buffer(&lab.stream, KIB)))?);
    // One wait queues the frees, and the next finds them done.
    (0..2).try_for_each(|_| lab.stream.synchronize())?;
    let kept = free - lab.context.free_bytes()?;
    assert!((4 * KIB..=12 * KIB).contains(&kept), "{kept}");
    lab.context.trim()?;
    assert_eq!(lab.context.free_bytes()?, free);
    Ok(())
}

#[test]
fn large_idle_memory_is_freed_by_its_drop() -> Outcome {
    let lab = Lab::fake(Settings::new());
    let [under, at] = [(64 << 20) - 1, 64 << 20].map(|bytes| buffer(&lab.stream, bytes).unwrap());
    lab.stream.synchronize()?;
    // A free behind unfinished work could block on a full queue, which a drop must not.
    drop((under, buffer(&lab.stream, 64 << 20)?));
    assert_eq!(lab.live("cuMemAllocFromPoolAsync"), 3);
    drop(at);
    assert_eq!(lab.live("cuMemAllocFromPoolAsync"), 2);
    Ok(())
}

#[test]
fn a_free_holds_up_no_stream_that_did_not_use_the_memory() -> Outcome {
    let lab = Lab::fake(Settings::new());
    let [first, second, bystander] = [(); 3].map(|()| lab.context.stream().unwrap());
    let (alone, shared, mut out) = (row(&first, 1)?, row(&first, 2)?, row(&second, 0)?);
    second.copy(&shared, &mut out)?;
    let pending = lab.spy().pending_work();
    drop((alone, shared));
    assert_eq!(row(&bystander, 3)?.to_vec(&bystander)?, [3; ROW]);
    assert_eq!(lab.spy().calls_to("cuMemFreeAsync"), 2);
    assert_eq!(lab.spy().pending_work(), pending);
    Ok(())
}

#[test]
fn a_stream_wait_releases_what_is_cheap_and_synchronize_the_rest() -> Outcome {
    let lab = Lab::fake(Settings::new());
    let (array, mut out) = (image(&lab.stream, 7)?, row(&lab.stream, 0)?);
    lab.kernels.fetch(&lab.stream, &array.texture(Sampler::point())?, &mut out)?;
    drop((array, out));
    lab.stream.synchronize()?;
    assert_eq!(lab.live("cuTexObjectCreate"), 0);
    assert_eq!(lab.spy().calls_to("cuMemFreeAsync"), 1);
    assert_eq!(lab.live("cuArray3DCreate"), 1);
    lab.context.synchronize()?;
    assert_eq!(lab.live("cuArray3DCreate"), 0);
    Ok(())
}

#[test]
#[cfg_attr(miri, ignore = "too large")]
fn a_loop_that_never_waits_piles_nothing_up() -> Outcome {
    let lab = Lab::fake(Settings::new());
    let array = image(&lab.stream, 7)?;
    for _ in 0..300 {
        let (stream, texture) = (lab.context.stream()?, array.texture(Sampler::point())?);
        lab.kernels.fetch(&stream, &texture, &mut row(&stream, 0)?)?;
        stream.record()?;
        lab.spy().run_pending();
        assert!(lab.spy().live_objects() < 150);
    }
    assert_eq!(lab.spy().calls_to("cuCtxSynchronize"), 0);
    Ok(())
}

#[test]
#[cfg_attr(miri, ignore = "too large")]
fn a_backlog_of_busy_textures_costs_few_questions() -> Outcome {
    let lab = Lab::fake(Settings::new());
    let rows = Pitched::<u32, 2>::zeroed(&lab.stream, [ROW, 3])?;
    let mut out = row(&lab.stream, 0)?;
    for _ in 0..600 {
        let texture = rows.texture(Sampler::point())?;
        lab.kernels.fetch(&lab.stream, &texture, &mut out)?;
    }
    assert!((1..=6).contains(&lab.spy().calls_to("cuEventQuery")));
    lab.stream.synchronize()?;
    assert_eq!(lab.live("cuTexObjectCreate"), 0);
    Ok(())
}

#[test]
fn out_of_memory_first_releases_the_caches() -> Outcome {
    for pools in [true, false] {
        let lab = small(pools);
        for _ in 0..2 {
            array(&lab.stream, 40 * KIB)?.region_mut([0, 0], [1, 1])?.fill(&lab.stream, 1)?;
            buffer(&lab.stream, 40 * KIB)?.slice_mut(..1)?.fill(&lab.stream, 1)?;
        }
    }
    let lab = Lab::fake(Settings::new().pinned_bytes(4 * KIB));
    Pinned::<u8>::zeroed(&lab.context, 3 * KIB)?;
    Pinned::<u8>::zeroed(&lab.context, 2 * KIB)?;
    Ok(())
}

#[test]
fn out_of_memory_then_says_what_was_asked_and_what_is_free() -> Outcome {
    let lab = small(true);
    let _kept = buffer(&lab.stream, 16 * KIB)?;
    let free = lab.context.free_bytes()?;
    array(&lab.stream, 8 * KIB)?;
    let numbers = [(50 * KIB).to_string(), free.to_string()];
    for outcome in [buffer(&lab.stream, 50 * KIB).map(drop), array(&lab.stream, 50 * KIB).map(drop)]
    {
        let error = refused(outcome, &[&numbers[0], &numbers[1]]);
        let Error::OutOfMemory { asked_bytes, free_bytes } = error else { panic!("{error}") };
        assert_eq!((asked_bytes, free_bytes), (50 * KIB, free));
    }
    Ok(())
}

#[test]
fn a_context_works_on_after_asking_for_more_than_the_device_has() -> Outcome {
    let lab = Lab::new();
    let bytes = lab.context.total_bytes()? + 1;
    refused(buffer(&lab.stream, bytes), &["out of device memory", &bytes.to_string()]);
    assert_eq!(row(&lab.stream, 7)?.to_vec(&lab.stream)?, [7; ROW]);
    Ok(())
}

#[test]
#[cfg_attr(miri, ignore = "too large")]
fn making_empty_buffers_also_releases_what_was_dropped() -> Outcome {
    let (lab, owner) = (Lab::fake(Settings::new()), std::sync::Arc::new(()));
    // SAFETY: no elements are adopted.
    let adopted = unsafe { Buffer::<u8>::from_raw(&lab.stream, 0, 0, owner.clone()) }?;
    lab.stream.synchronize()?;
    drop(adopted);
    for _ in 0..100 {
        buffer(&lab.stream, 0)?;
    }
    assert_eq!(std::sync::Arc::strong_count(&owner), 1);
    Ok(())
}

#[test]
fn memory_that_one_stream_used_is_freed_behind_it_with_no_event() -> Outcome {
    let lab = Lab::fake(Settings::new());
    row(&lab.stream, 7)?;
    lab.context.stream()?;
    assert_eq!(lab.spy().calls_to("cuMemFreeAsync"), 1);
    assert_eq!(lab.spy().calls_to("cuStreamWaitEvent"), 0);
    Ok(())
}

#[test]
fn no_free_is_queued_on_an_adopted_stream_or_another_devices() -> Outcome {
    let lab = Lab::fake(Settings::new().devices(2));
    let (far, driver) = (lab.spy().context_on(1)?.stream()?, lab.context.driver());
    let (mut here, sent) = (row(&lab.stream, 7)?, row(&lab.stream, 8)?);
    lab.stream.synchronize()?;
    far.copy(&sent, &mut row(&far, 0)?)?;
    let mut theirs = std::ptr::null_mut();
    // SAFETY: the stream is alive from the first call until the last, after its adopter is gone.
    unsafe {
        driver.cuStreamCreate(&mut theirs, 1)?.result()?;
        here.fill(&Stream::from_raw(&lab.context, theirs, ())?, 9)?;
        driver.cuStreamDestroy_v2(theirs)?.result()?;
    }
    drop((here, sent));
    lab.stream.synchronize()?;
    assert_eq!(lab.spy().calls_to("cuMemFreeAsync"), 2);
    Ok(())
}

#[test]
fn a_busy_texture_does_not_keep_a_few_finished_ones_alive() -> Outcome {
    let lab = Lab::fake(Settings::new());
    let busy = lab.context.stream()?;
    drop([row(&busy, 7)?, row(&lab.stream, 7)?].map(|row| row.texture(Sampler::point())));
    lab.stream.synchronize()?;
    assert_eq!(lab.live("cuTexObjectCreate"), 1);
    Ok(())
}

#[test]
fn a_dropped_texture_is_revived_for_the_same_array_and_sampler() -> Outcome {
    let lab = Lab::fake(Settings::new());
    let (array, other) = (image(&lab.stream, 7)?, image(&lab.stream, 8)?);
    let first = array.texture(Sampler::point())?.handle();
    assert_ne!(other.texture(Sampler::point())?.handle(), first);
    assert_ne!(array.texture(Sampler::point().normalized())?.handle(), first);
    assert_eq!(array.texture(Sampler::point())?.handle(), first);
    Ok(())
}
