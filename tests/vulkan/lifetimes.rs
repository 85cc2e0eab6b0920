//! Drops in any order, and failures at any call.

use std::any::Any;

use cuda_tex::fake::Gpu;
use cuda_tex::vulkan::{self, Allocation, Memory, TimelineSemaphore, Usage};
use cuda_tex::{Array, Budget, Mipmapped, Sampler, sys};

use crate::support::{Outcome, machine};
use crate::world::World;

#[test]
fn anything_may_be_dropped_under_queued_work() -> Outcome {
    for seed in 0..if cfg!(miri) { 2 } else { 60 } {
        let (world, mut random) = (World::new(), fastrand::Rng::with_seed(seed));
        if random.bool() {
            world.context.set_budget(Budget { cache_bytes: 0, ..Budget::default() })?;
        }
        let ((theirs, memory), (turns, semaphore)) = (world.memory(1024), world.timeline());
        let other = world.context.stream()?;
        let mut buffer = memory.buffer::<u8>(0, 16)?;
        let mut array: Array<u8, 1> = memory.array(512, [16], Usage::NoAttachment)?;
        let texture = array.texture(Sampler::point())?;
        buffer.fill(&world.stream, 7)?;
        other.copy(&buffer, &mut array)?;
        semaphore.signal(&world.stream, 1, &[&memory])?;

        let mut owners: [Box<dyn Any>; 6] = [
            Box::new(memory),
            Box::new(semaphore),
            Box::new(other),
            Box::new(buffer),
            Box::new(array),
            Box::new(texture),
        ];
        random.shuffle(&mut owners);
        for owner in owners {
            drop(owner);
            // This releases what it can.
            world.context.stream()?;
        }
        turns.wait(1);
        assert_eq!(theirs.read::<u8>(512, 16), [7; 16]);
    }
    Ok(())
}

#[test]
fn a_texture_keeps_the_bytes_after_both_sides_drop_the_memory() -> Outcome {
    let world = World::new();
    let (theirs, memory) = world.memory(8);
    theirs.write(0, &[1.0_f32, 3.0]);
    world.vulkan.wait_idle();
    let texture =
        memory.array::<Array<f32, 1>>(0, [2], Usage::NoAttachment)?.texture(Sampler::linear())?;
    drop((theirs, memory));
    world.context.trim()?;
    assert_eq!(world.gpu.sample(texture.handle(), [1.0, 0.0, 0.0])[0], 2.0);
    Ok(())
}

#[test]
fn a_dropped_semaphore_does_not_stall_other_work() -> Outcome {
    let world = World::new();
    let (_, memory) = world.memory(4);
    memory.buffer::<u8>(0, 4)?.fill(&world.stream, 1)?;
    let waits = world.gpu.host_waits();
    (0..40).for_each(|_| drop(world.timeline()));
    assert_eq!(world.gpu.host_waits(), waits);
    Ok(())
}

#[test]
fn a_dropped_mapping_never_serves_as_a_new_array() -> Outcome {
    let world = World::new();
    let (theirs, memory) = world.memory(4);
    theirs.write(0, &[9_u8; 4]);
    drop(memory.mipmapped::<Array<u8, 1>>(0, [4], 1, Usage::NoAttachment)?);
    Mipmapped::<Array<u8, 1>>::zeroed(&world.stream, [4], 1)?;
    world.stream.synchronize()?;
    assert_eq!(theirs.read::<u8>(0, 4), [9; 4]);
    Ok(())
}

#[test]
#[cfg_attr(miri, ignore = "it takes many rounds")]
fn dropped_imports_do_not_pile_up() -> Outcome {
    let world = World::new();
    let mut most = 0;
    for _ in 0..1000 {
        let ((_, memory), (turns, semaphore)) = (world.memory(64), world.timeline());
        memory.buffer::<u8>(0, 64)?.fill(&world.stream, 1)?;
        memory.array::<Array<u8, 1>>(0, [64], Usage::NoAttachment)?;
        semaphore.signal(&world.stream, 1, &[&memory])?;
        turns.wait(1);
        most = most.max(world.gpu.live_objects());
    }
    assert!(most < 400, "{most}");
    Ok(())
}

fn workflow(gpu: &Gpu) -> cuda_tex::Result<()> {
    let theirs = gpu.vulkan();
    let (image, turns) = (theirs.allocate_dedicated(20), theirs.timeline_semaphore(1));
    let context = vulkan::context_with_driver(gpu.driver(), theirs.device_uuid())?;
    let stream = context.stream()?;
    // SAFETY: the fake checks every rule.
    let (memory, semaphore) = unsafe {
        (
            Memory::import(&context, image.export(), 20, Allocation::Dedicated)?,
            TimelineSemaphore::import(&context, turns.export())?,
        )
    };
    let chain = memory.mipmapped::<Array<u8, 2>>(0, [4, 4], 2, Usage::ColorAttachment)?;
    semaphore.wait(&stream, 1, &[&memory])?;
    memory.buffer::<u8>(16, 4)?.fill(&stream, 5)?;
    assert_eq!(chain.level(1)?.to_vec(&stream)?, [5; 4]);
    semaphore.signal(&stream, 2, &[&memory])?;
    turns.wait(2);
    Ok(())
}

#[test]
fn a_failure_of_any_call_leaks_nothing() -> Outcome {
    let clean = Gpu::with(machine());
    workflow(&clean)?;
    for nth in (1..=clean.driver_calls()).step_by(if cfg!(miri) { 29 } else { 1 }) {
        for status in [sys::CUDA_ERROR_OPERATING_SYSTEM, sys::CUDA_ERROR_OUT_OF_MEMORY] {
            let gpu = Gpu::with(machine());
            gpu.fail_call_with(nth, status);
            let _ = workflow(&gpu);
            let failed = gpu.failed_calls();
            assert_eq!(gpu.violations(), [], "{failed:?}");
            // The context's release is the last call, so nothing can try it again.
            if failed != ["cuDevicePrimaryCtxRelease_v2"] {
                assert_eq!(gpu.leaks(), [""; 0], "{failed:?}");
            }
        }
    }
    Ok(())
}
