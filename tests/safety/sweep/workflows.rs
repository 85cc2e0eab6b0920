//! Each goes from making its context to dropping its last owner. Every step can be repeated.

use cuda_tex::fake::Settings;
use cuda_tex::*;

use super::{Run, sweep};
use crate::kernels::{Kernels, ROW};
use crate::lab::{image, row};
use crate::staging::TINY_RINGS;

fn small_copies(run: &Run) -> Result<()> {
    let context = run.context()?;
    let stream = &run.step(|| context.stream())?;
    let data = Vec::from_iter(0..15_u32);
    let buffer = run.step(|| Buffer::from_slice(stream, &data))?;
    let mut rows = run.step(|| Pitched::<u32, 2>::zeroed(stream, [5, 3]))?;
    let mut array = run.step(|| Array::<u32, 2>::zeroed(stream, [5, 3]))?;
    run.step(|| stream.copy(&buffer.view([5, 3])?, &mut rows))?;
    drop(buffer);
    run.step(|| stream.copy(&rows, &mut array))?;
    assert_eq!(run.step(|| array.to_vec(stream))?, data);
    drop(array);
    let reused = run.step(|| Array::<u32, 2>::zeroed(stream, [5, 3]))?;
    assert_eq!(run.step(|| reused.to_vec(stream))?, [0; 15]);
    run.step(|| rows.fill(stream, 7))?;
    run.step(|| context.trim())
}

#[test]
fn small_copies_from_a_pool() {
    sweep(Settings::new(), small_copies);
}

#[test]
fn small_copies_with_no_pool() {
    sweep(Settings::new().memory_pools(false), small_copies);
}

#[test]
fn several_streams() {
    sweep(Settings::new(), |run| {
        let context = run.context()?;
        let stream = || run.step(|| context.stream());
        let (first, second, third) = (stream()?, stream()?, stream()?);
        let start = run.step(|| first.record())?;
        let mut shared = run.step(|| row(&first, 7))?;
        let mut outs = [run.step(|| row(&first, 0))?, run.step(|| row(&third, 0))?];
        run.step(|| second.copy(&shared, &mut outs[0]))?;
        run.step(|| third.copy(&shared, &mut outs[1]))?;
        run.step(|| shared.fill(&first, 9))?;
        run.step(|| second.wait(&first.record()?))?;
        drop((shared, second));
        let _next = run.step(|| row(&third, 8))?;
        for out in outs {
            assert_eq!(run.step(|| out.to_vec(&first))?, [7; ROW]);
        }
        run.step(|| third.record()?.since(&start)).map(drop)
    });
}

#[test]
fn two_devices() {
    sweep(Settings::new().devices(2), |run| {
        let near = run.step(|| run.gpu.context()?.stream())?;
        let far = run.step(|| run.gpu.context_on(1)?.stream())?;
        let array = run.step(|| image(&far, 7))?;
        let mut rows = run.step(|| Pitched::<u32, 2>::zeroed(&near, [ROW, 3]))?;
        run.step(|| near.copy(&array, &mut rows))?;
        drop((array, far));
        assert_eq!(run.step(|| rows.to_vec(&near))?, [7; ROW * 3]);
        Ok(())
    });
}

#[test]
fn pinned_and_registered_memory() {
    sweep(Settings::new(), |run| {
        let context = &run.context()?;
        let stream = &run.step(|| context.stream())?;
        let register = || {
            Pinned::register(context, vec![1; ROW]).map_err(|failure| {
                assert_eq!(failure.data, [1; ROW]);
                failure.error
            })
        };
        let mut pinned = run.step(|| Pinned::from_slice(context, &[7; ROW]))?;
        let mut buffer = run.step(|| row(stream, 0))?;
        run.step(|| stream.copy(&pinned, &mut buffer))?;
        run.step(|| pinned.lock_mut().map(|mut data| data.fill(9)))?;
        let back = run.step(|| {
            let mut registered = register()?;
            stream.copy(&buffer, &mut registered)?;
            registered.into_vec()
        })?;
        assert_eq!(back, [7; ROW]);
        let mut abandoned = run.step(register)?;
        run.step(|| stream.copy(&pinned, &mut abandoned))?;
        drop(pinned);
        run.step(|| Pinned::<u32>::zeroed(context, ROW))?;
        assert_eq!(*run.step(|| abandoned.lock())?, [9; ROW]);
        run.step(|| abandoned.fill(stream, 0))
    });
}

#[test]
fn mipmaps_and_surfaces() {
    sweep(Settings::new(), |run| {
        let context = run.context()?;
        let (stream, kernels) =
            (&run.step(|| context.stream())?, run.step(|| Kernels::load(&context))?);
        let mut mipmap =
            run.step(|| Mipmapped::<Array<u32, 2>>::zeroed(stream, [2 * ROW, 2], 2))?;
        let mut surface = run.step(|| mipmap.level_mut(1)?.surface())?;
        let texture = run.step(|| mipmap.level(1)?.texture(Sampler::point()))?;
        let _whole = run.step(|| mipmap.texture(Sampler::point().normalized()))?;
        drop(mipmap);
        let mut out = run.step(|| row(stream, 0))?;
        run.step(|| kernels.paint(stream, &row(stream, 7)?, &mut surface))?;
        run.step(|| kernels.fetch(stream, &texture, &mut out))?;
        drop((surface, texture));
        assert_eq!(run.step(|| out.to_vec(stream))?, [7; ROW]);
        Ok(())
    });
}

#[test]
fn modules_and_bound_textures() {
    sweep(Settings::new(), |run| {
        let context = run.context()?;
        let (stream, other) = (&run.step(|| context.stream())?, &run.step(|| context.stream())?);
        let kernels = run.step(|| Kernels::load(&context))?;
        let (mut first, mut second) = (run.step(|| row(other, 0))?, run.step(|| row(other, 0))?);
        run.step(|| kernels.offset.write(stream, &[100]))?;
        for (value, out) in [(7, &mut first), (8, &mut second)] {
            run.step(|| kernels.bind(stream, &image(stream, value)?.texture(Sampler::point())?))?;
            run.step(|| kernels.fetch_bound(other, &mut *out))?;
        }
        run.step(|| kernels.module.unbind(stream, "bound"))?;
        assert_eq!(run.step(|| second.to_vec(stream))?, [8; ROW]);
        run.step(|| kernels.add(stream, &first, &mut second))?;
        drop(kernels);
        assert_eq!(run.step(|| second.to_vec(other))?, [107; ROW]);
        Ok(())
    });
}

#[test]
fn linking() {
    sweep(Settings::new(), |run| {
        let context = run.context()?;
        let module = run.step(|| context.link(&[".version 8.0 .target sm_50 .entry k() {}"]))?;
        assert_eq!(run.step(|| module.kernel("k"))?.name(), "k");
        Ok(())
    });
}

#[test]
fn staged_copies() {
    sweep(Settings::new(), |run| {
        let context = run.context()?;
        let (stream, other) = (&run.step(|| context.stream())?, &run.step(|| context.stream())?);
        run.step(|| context.set_budget(TINY_RINGS))?;
        // More batches than a ring has slots.
        let data = Vec::from_iter(0..601_u32);
        let buffer = run.step(|| Buffer::from_slice(stream, &data))?;
        assert_eq!(run.step(|| buffer.to_vec(other))?, data);
        run.step(|| Array::from_slice(other, [50, 3], &data[..150])).map(drop)
    });
}

#[test]
fn graphs() {
    sweep(Settings::new(), |run| {
        let context = run.context()?;
        let (stream, other) = (&run.step(|| context.stream())?, &run.step(|| context.stream())?);
        let (mut from, mut between) = (run.step(|| row(stream, 7))?, run.step(|| row(stream, 0))?);
        let mut to = run.step(|| Pinned::zeroed(&context, ROW))?;
        let graph = run.step(|| {
            context.capture(|stream| {
                stream.copy(&from, &mut between)?;
                stream.copy(&between, &mut to)
            })
        })?;
        drop(between);
        run.step(|| graph.launch(other))?;
        run.step(|| from.fill(stream, 8))?;
        assert_eq!(*run.step(|| to.lock())?, [7; ROW]);
        run.step(|| graph.launch(other))?;
        drop((graph, from));
        assert_eq!(*run.step(|| to.lock())?, [8; ROW]);
        run.step(|| context.synchronize())
    });
}

#[test]
fn adopted_streams_and_external_work() {
    sweep(Settings::new(), |run| {
        let context = run.context()?;
        let (theirs, ours) = (&run.step(|| context.stream())?, &run.step(|| context.stream())?);
        // SAFETY: `theirs` outlives it.
        let adopted = run.step(|| unsafe { Stream::from_raw(&context, theirs.raw(), ()) })?;
        let (mut first, mut second) = (run.step(|| row(&adopted, 0))?, run.step(|| row(ours, 0))?);
        let address = first.raw();
        // SAFETY: it writes the elements of `first`.
        let fill = |raw| unsafe { context.driver().cuMemsetD32Async(address, 7, ROW, raw) };
        run.step(|| Ok(ours.external((&mut first,), fill)??.result()?))?;
        run.step(|| adopted.copy(&first, &mut second))?;
        drop((first, adopted));
        assert_eq!(run.step(|| second.to_vec(ours))?, [7; ROW]);
        Ok(())
    });
}
