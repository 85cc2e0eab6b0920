//! When a mapping begins and ends, and dropping things in any order.

use std::sync::Barrier;

use cuda_tex::gl::{Access, DepthReader, Object, Target};
use cuda_tex::{Array, Buffer, Cubemap, Error, Grid, Result, Sampler, Stream};

use crate::headless::{Headless, Profile};
use crate::native::{DEPTH_32F, R32F};
use crate::support::{Outcome, refused};
use crate::world::{Gl, Image, World, numbers, register};

#[track_caller]
fn assert_revoked<T>(outcome: Result<T>) {
    assert!(matches!(refused(outcome, &["map it again"]), Error::Revoked));
}

#[test]
fn nothing_lent_reaches_the_driver_after_the_unmap() -> Outcome {
    let world = World::new();
    let (stream, fetch, paint) = (&world.rig.stream, world.kernel("fetch"), world.kernel("paint"));
    let (_, buffer) = world.shared_buffer(&[0f32; 4]);
    let [(_, flat), (_, cube)] =
        [Target::Texture2D, Target::Cubemap].map(|it| world.shared_image(it));
    let (mut out, grid) = (Buffer::<f32>::zeroed(stream, 1)?, Grid::cover([1], [1]));

    let mapping = world.interop.map(stream, [&buffer, &flat, &cube])?;
    let mut words = mapping.buffer::<f32>(&buffer)?;
    let mut array: Array<f32, 2> = mapping.image(&flat, 0)?.typed()?;
    let faces: Cubemap<f32> = mapping.image(&cube, 1)?.typed()?;
    let (texture, mut surface) = (array.texture(Sampler::point())?, array.surface()?);
    mapping.unmap(stream)?;

    // Mapping the objects again does not bring the old loans back.
    let _again = world.interop.map(stream, [&buffer, &flat, &cube])?;
    let watched = ["cuLaunchKernelEx", "cuMemcpy3DAsync", "cuMemsetD8Async", "cuTexObjectCreate"];
    let calls = || world.rig.as_fake().map(|gpu| watched.map(|name| gpu.calls_to(name)));
    let before = calls();
    assert_revoked(words.fill(stream, 0.0));
    assert_revoked(array.to_vec(stream));
    assert_revoked(faces.to_vec(stream));
    assert_revoked(array.texture(Sampler::point()));
    assert_revoked(array.surface());
    // SAFETY: each writes one element, were it to run.
    unsafe {
        assert_revoked(fetch.launch(stream, grid, (&texture, 0, &mut out)));
        assert_revoked(paint.launch(stream, grid, (&mut surface, 0)));
    }
    assert_eq!(calls(), before);
    Ok(())
}

#[test]
fn the_unmap_follows_every_stream_and_every_stream_the_map() -> Outcome {
    let world = World::new();
    let (stream, dawdle) = (&world.rig.stream, world.kernel("dawdle"));
    let shared = [(); 2].map(|()| world.shared_buffer(&[0, 0]));
    for round in 1..=if cfg!(miri) { 2 } else { 4 } {
        shared.iter().for_each(|(name, _)| _ = world.gl.buffer(*name, &[0, -round]));
        let mapping = world.interop.map(stream, shared.iter().map(|it| &it.1))?;
        for (_, buffer) in &shared {
            let (other, mut words) = (world.rig.context.stream()?, mapping.buffer::<i32>(buffer)?);
            // SAFETY: it writes one word.
            unsafe { dawdle.launch(&other, Grid::cover([1], [1]), (&mut words, round)) }?;
        }
        match round % 2 {
            0 => mapping.unmap(stream)?,
            _ => drop(mapping),
        }
        for (name, _) in &shared {
            assert_eq!(world.gl.read_buffer::<i32>(*name), [round, -round]);
        }
    }
    Ok(())
}

#[test]
fn a_stored_mapping_outlives_its_stream_registration_and_interop() -> Outcome {
    let world = World::new();
    let (name, shared) = world.shared_buffer(&[1, 2]);
    let World { rig, gl, interop, .. } = world;
    let stream = rig.context.stream()?;
    let mapping = interop.map(&stream, [&shared])?;
    let mut words = mapping.buffer::<i32>(&shared)?;
    drop((stream, shared, interop));
    words.fill(&rig.stream, 3)?;
    drop(mapping);
    assert_eq!(gl.read_buffer::<i32>(name), [3, 3]);
    Ok(())
}

#[test]
fn what_ends_with_no_current_context_is_released_when_there_is_one() -> Outcome {
    let world = World::new();
    let stream = &world.rig.stream;
    let [(name, kept), (other, dropped)] = [(); 2].map(|()| world.shared_buffer(&[1]));
    let mapping = world.interop.map(stream, [&kept, &dropped])?;
    let mut words = mapping.buffer::<i32>(&kept)?;
    words.fill(stream, 2)?;
    mapping.buffer::<i32>(&dropped)?.fill(stream, 3)?;

    world.gl.set_current(false);
    drop(dropped);
    refused(mapping.unmap(stream), &["none is current"]);
    assert_revoked(words.fill(stream, 4));
    world.gl.set_current(true);
    drop(world.interop.map(stream, [&kept])?);
    assert_eq!([name, other].map(|it| world.gl.read_buffer::<i32>(it)), [[2], [3]]);
    Ok(())
}

#[test]
fn everything_can_be_dropped_after_the_gl_context() -> Outcome {
    let world = World::new();
    let (stream, (_, shared)) = (&world.rig.stream, world.shared_image(Target::Cubemap));
    let depth = world.gl.depth(Image::of(Target::Texture2D, DEPTH_32F), &[0.5; 37 * 11]);
    let mut reader = DepthReader::new(&world.interop);
    let array = reader.read(stream, depth.name, depth.target)?;
    let mapping = world.interop.map(stream, [&shared])?;
    let texture = mapping.image(&shared, 0)?.texture(Sampler::point())?;

    let World { rig, gl, interop, .. } = world;
    gl.set_current(false);
    drop((gl, interop, shared, reader, mapping, texture));
    assert_eq!(array.to_vec(&rig.stream)?, [0.5; 37 * 11]);
    drop(array);
    Ok(rig.context.synchronize()?)
}

#[test]
fn another_thread_works_until_the_unmap_and_is_then_refused() -> Outcome {
    let world = World::new();
    let (stream, other) = (&world.rig.stream, world.rig.context.stream()?);
    for _ in 0..if cfg!(miri) { 2 } else { 50 } {
        let (_, shared) = world.shared_image(Target::Texture2D);
        let mapping = world.interop.map(stream, [&shared])?;
        let mut array: Array<f32, 2> = mapping.image(&shared, 2)?.typed()?;
        let started = Barrier::new(2);
        std::thread::scope(|scope| {
            scope.spawn(|| {
                let mut work = || array.texture(Sampler::point()).and(array.fill(&other, 1.0));
                let first = work();
                started.wait();
                first.unwrap();
                assert_revoked(std::iter::repeat_with(work).find(Result::is_err).unwrap());
            });
            started.wait();
            drop((mapping, shared));
        });
    }
    Ok(())
}

/// Frames that never wait for the GPU, each with a new texture if they are `textured`. It gives
/// what `measure` says before and after them.
fn frames<M>(
    world: &World,
    count: usize,
    textured: bool,
    measure: impl Fn() -> M,
) -> Result<[M; 2]> {
    let (stream, fetch) = (&world.rig.stream, world.kernel("fetch"));
    let (name, buffer) = world.shared_buffer(&[0f32]);
    let (image, shared) = world.shared_image(Target::Texture2D);
    world.gl.write(image, 2, &numbers(5, image.texels_at(2)));
    let frame = || {
        let mapping = world.interop.map(stream, [&buffer, &shared])?;
        let array: Array<f32, 2> = mapping.image(&shared, 2)?.typed()?;
        let mut out = mapping.buffer::<f32>(&buffer)?;
        if !textured {
            return stream.copy(&array.region([0, 0], [1, 1])?, &mut out);
        }
        let texture = array.texture(Sampler::point())?;
        // SAFETY: it writes one element.
        unsafe { fetch.launch(stream, Grid::cover([1], [1]), (&texture, 0, &mut out)) }
    };
    (0..count / 3).try_for_each(|_| frame())?;
    let before = measure();
    (0..count).try_for_each(|_| frame())?;
    let after = measure();
    assert_eq!(world.gl.read_buffer::<f32>(name), [5.0]);
    Ok([before, after])
}

#[test]
fn ten_thousand_mappings_leave_no_objects_and_never_wait() -> Outcome {
    let world = World::fake();
    let gpu = world.rig.spy();
    let [_, objects] = frames(&world, if cfg!(miri) { 20 } else { 10_000 }, true, || {
        assert_eq!(gpu.host_waits(), 0);
        gpu.live_objects()
    })?;
    assert!(objects < 200, "{objects}");
    Ok(())
}

/// The pages that this process has in memory.
fn resident_bytes() -> usize {
    let pages = std::fs::read_to_string("/proc/self/statm").unwrap();
    4096 * pages.split(' ').nth(1).unwrap().parse::<usize>().unwrap()
}

#[test]
#[ignore = "needs a GPU"]
fn gpu_ten_thousand_mappings_leak_no_memory() -> Outcome {
    let world = World::gpu_alone();
    let free = || world.rig.context.free_bytes().unwrap();
    // On an H100 the process grows by 200 to 300 KiB. One texture left by each frame takes 18 MiB.
    for textured in [false, true] {
        let [before, after] = frames(&world, 10_000, textured, || (resident_bytes(), free()))?;
        println!("host bytes and free device bytes: {before:?} then {after:?}");
        assert!(after.0 < before.0 + (1 << 20) && after.1 >= before.1);
    }
    Ok(())
}

#[test]
#[ignore = "needs a GPU"]
fn gpu_what_is_dropped_with_no_context_current_gives_its_memory_back() -> Outcome {
    let world = World::gpu_alone();
    let free = || world.rig.context.free_bytes().unwrap();
    let large = Image { extent: [4096, 4096, 1], levels: 1, ..Image::of(Target::Texture2D, R32F) };
    let before = free();
    for _ in 0..16 {
        let image = world.gl.image::<f32>(large);
        let shared = world.register(image.object(), Access::ReadWrite)?;
        let mapping = world.interop.map(&world.rig.stream, [&shared])?;
        world.gl.set_current(false);
        drop((mapping, shared));
        world.gl.set_current(true);
        drop(world.interop.map(&world.rig.stream, [])?);
        world.gl.delete(image.object());
        // SAFETY: the context is current.
        unsafe { glow::HasContext::finish(&world.gl.real().gl) };
    }
    println!("free device bytes {before} then {}", free());
    assert!(free() + (512 << 20) > before, "{before} then {}", free());
    Ok(())
}

#[test]
fn the_last_owner_releases_its_registrations_with_no_context_current() -> Outcome {
    let World { rig, gl, interop, .. } = World::fake();
    let before = rig.spy().calls_to("cuGraphicsUnregisterResource");
    let [idle, mapped] =
        [(); 2].map(|()| register(&interop, Object::Buffer(gl.buffer(0, &[1])), Access::ReadWrite));
    let mapping = interop.map(&rig.stream, [&mapped?])?;
    gl.set_current(false);
    drop((idle?, mapping, interop));
    assert_eq!(rig.spy().calls_to("cuGraphicsUnregisterResource"), before + 2);
    assert!(!rig.spy().leaks().iter().any(|leak| leak.contains("cuGraphics")));
    Ok(())
}

#[test]
#[ignore = "needs a GPU"]
fn gpu_the_last_owner_gives_memory_back_with_no_context_current() -> Outcome {
    let world = World::gpu_alone();
    let free = || world.rig.context.free_bytes().unwrap();
    let large = Image { extent: [4096, 4096, 1], levels: 1, ..Image::of(Target::Texture2D, R32F) };
    world.gl.set_current(false);
    for (mapped, destroyed) in [(false, false), (true, false), (false, true), (true, true)] {
        let before = free();
        for _ in 0..16 {
            let gl = Gl::Real(Box::new(Headless::new(Profile::Compatibility).unwrap()));
            let (interop, image) = (gl.real().interop()?, gl.image::<f32>(large));
            let shared = register(&interop, image.object(), Access::ReadWrite)?;
            let mapping = mapped.then(|| interop.map(&world.rig.stream, [&shared])).transpose()?;
            gl.set_current(false);
            let kept = (!destroyed).then_some(gl);
            drop((mapping, shared, interop));
            drop(kept);
        }
        let lost_bytes = before.saturating_sub(free());
        println!("mapped {mapped}, context destroyed {destroyed}: {lost_bytes} bytes lost");
        assert!(lost_bytes < 512 << 20, "{lost_bytes} bytes of 1 GiB, {mapped}, {destroyed}");
    }
    world.gl.set_current(true);
    Ok(())
}

#[test]
fn a_mapping_made_on_an_adopted_stream_ends_without_it() -> Outcome {
    let world = World::new();
    let (name, shared) = world.shared_buffer(&[1, 2]);
    let owner = world.rig.context.stream()?;
    // SAFETY: the adopted stream holds the owner.
    let adopted = unsafe { Stream::from_raw(&world.rig.context, owner.raw(), owner) }?;
    let mapping = world.interop.map(&adopted, [&shared])?;
    mapping.buffer(&shared)?.fill(&adopted, 3)?;
    drop((adopted, mapping));
    assert_eq!(world.gl.read_buffer::<i32>(name), [3, 3]);
    Ok(())
}

#[test]
fn textures_are_destroyed_while_the_host_keeps_far_ahead() -> Outcome {
    let world = World::fake();
    let streams = [&world.rig.stream, &world.rig.context.stream()?];
    let (_, shared) = world.shared_buffer(&[0f32; 4]);
    let mapping = world.interop.map(streams[0], [&shared])?;
    let mut words = mapping.buffer::<f32>(&shared)?;
    for _ in 0..if cfg!(miri) { 6 } else { 6000 } {
        let _texture = words.texture(Sampler::point())?;
        streams.iter().try_for_each(|stream| words.fill(stream, 0.0))?;
    }
    let objects = world.rig.spy().leaks();
    let textures = objects.iter().filter(|object| object.contains("cuTexObjectCreate")).count();
    // A stream may have an event for each piece of work in its queue.
    assert!(textures < 2000 && objects.len() < textures + 2100, "{textures} of {}", objects.len());
    Ok(())
}
