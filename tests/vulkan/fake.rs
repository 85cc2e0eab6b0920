//! What the fake reports of sharing that is done wrong.

use cuda_tex::Array;
use cuda_tex::fake::Gpu;
use cuda_tex::fake::ViolationKind::{
    Deadlock, FreedInUse, Misuse, Race, UseAfterFree, WrongContext,
};
use cuda_tex::sys;
use cuda_tex::vulkan::{Allocation, BinarySemaphore, Memory, TimelineSemaphore, Usage};

use crate::support::{Outcome, machine};
use crate::world::World;

#[test]
fn a_missing_wait_is_a_race() -> Outcome {
    let mut world = World::new();
    let (theirs, memory) = world.memory(1024);
    theirs.write(516, &[1_u32]);
    memory.array::<Array<u8, 1>>(512, [8], Usage::NoAttachment)?.to_vec(&world.stream)?;
    world.expect(Race, "reads bytes 516..520 of Vulkan's memory (1024 bytes), which Vulkan");
    Ok(())
}

#[test]
fn a_wait_for_too_low_a_value_is_a_race() -> Outcome {
    let mut world = World::new();
    let ((theirs, memory), (turns, semaphore)) = (world.memory(4), world.timeline());
    turns.signal(1);
    theirs.write(0, &[1_u32]);
    turns.signal(2);
    semaphore.wait(&world.stream, 1, &[&memory])?;
    memory.buffer::<u32>(0, 1)?.to_vec(&world.stream)?;
    world.expect(Race, "Vulkan");
    Ok(())
}

#[test]
fn a_signal_that_leaves_out_its_memory_is_a_race() -> Outcome {
    let mut world = World::new();
    let ((theirs, memory), (turns, semaphore)) = (world.memory(4), world.timeline());
    let other = world.context.stream()?;
    memory.buffer::<u32>(0, 1)?.fill(&other, 7)?;
    semaphore.signal(&world.stream, 1, &[])?;
    turns.wait(1);
    assert_ne!(theirs.read::<u32>(0, 1), [7]);
    other.synchronize()?;
    world.expect(Race, "which Vulkan");
    Ok(())
}

#[test]
fn two_imports_race_unless_a_semaphore_orders_them() -> Outcome {
    let mut world = World::new();
    let ((theirs, first), (_, semaphore)) = (world.memory(4), world.timeline());
    let (second, other) = (world.import(&theirs, 4, Allocation::General)?, world.context.stream()?);
    let (mut one, mut two) = (first.buffer::<u32>(0, 1)?, second.buffer::<u32>(0, 1)?);
    one.fill(&world.stream, 1)?;
    semaphore.signal(&world.stream, 1, &[&first])?;
    semaphore.wait(&other, 1, &[&second])?;
    assert_eq!(two.to_vec(&other)?, [1]);

    one.fill(&world.stream, 2)?;
    two.fill(&other, 3)?;
    world.context.synchronize()?;
    world.expect(Race, "Vulkan's memory");
    Ok(())
}

#[test]
fn a_wait_gives_another_thread_time_to_signal() -> Outcome {
    let world = World::new();
    let (turns, semaphore) = world.timeline();
    semaphore.wait(&world.stream, 1, &[])?;
    let (gpu, event) = (&world.gpu, world.stream.record()?);
    let before = gpu.calls_to("cuEventSynchronize");
    std::thread::scope(|scope| {
        let waiter = scope.spawn(|| event.synchronize());
        while gpu.calls_to("cuEventSynchronize") == before {
            std::thread::yield_now();
        }
        turns.signal(1);
        waiter.join().unwrap()
    })?;
    assert_eq!(gpu.violations(), []);
    Ok(())
}

#[test]
fn a_wait_that_nothing_signals_is_a_deadlock() -> Outcome {
    let mut world = World::new();
    let (turns, semaphore) = world.timeline();
    turns.wait(3);
    world.expect(Deadlock, "reach 3");
    semaphore.wait(&world.stream, 1, &[])?;
    semaphore.signal(&world.stream, 2, &[])?;
    world.stream.synchronize()?;
    world.expect(Deadlock, "reach 1");
    Ok(())
}

#[test]
fn a_semaphore_is_held_to_its_rules() -> Outcome {
    let mut world = World::new();
    let (turns, binary) = world.binary();
    assert!(binary.wait(&world.stream, &[]).is_err());
    world.expect(Misuse, "before its signal");
    turns.signal(0);
    assert!(binary.signal(&world.stream, &[]).is_err());
    world.expect(Misuse, "has had no wait");

    let (turns, timeline) = world.timeline();
    turns.signal(9);
    timeline.signal(&world.stream, 4, &[])?;
    world.stream.synchronize()?;
    world.expect(Misuse, "signals 4 on a semaphore that has reached 9");
    Ok(())
}

#[test]
fn an_import_must_be_described_as_it_was_made() -> Outcome {
    let mut world = World::new();
    let (theirs, turns) = (world.vulkan.allocate_dedicated(16), world.vulkan.binary_semaphore());
    assert!(world.import(&theirs, 32, Allocation::Dedicated).is_err());
    world.expect(Misuse, "imports 32 bytes, but Vulkan allocated 16");
    world.import(&theirs, 16, Allocation::General)?;
    world.expect(Misuse, "is dedicated, and is imported as not dedicated");
    // SAFETY: the fake checks every rule.
    assert!(unsafe { TimelineSemaphore::import(&world.context, turns.export()) }.is_err());
    world.expect(Misuse, "the semaphore is binary");
    // SAFETY: the same.
    assert!(unsafe { BinarySemaphore::import(&world.context, theirs.export()) }.is_err());
    world.expect(Misuse, "of memory");
    Ok(())
}

#[test]
fn memory_of_another_device_is_refused() -> Outcome {
    let gpu = Gpu::with(machine().devices(2));
    let handle = gpu.vulkan_on(1).allocate(16).export();
    // SAFETY: the fake checks every rule.
    assert!(unsafe { Memory::import(&gpu.context()?, handle, 16, Allocation::General) }.is_err());
    assert_eq!(Vec::from_iter(gpu.violations().iter().map(|it| it.kind)), [WrongContext]);
    Ok(())
}

#[test]
fn raw_code_may_not_destroy_an_import_that_is_in_use() -> Outcome {
    let gpu = Gpu::with(machine());
    let (context, vulkan) = (gpu.context()?, gpu.vulkan());
    let (stream, driver) = (context.stream()?, context.driver());
    // SAFETY: the fake checks every rule, and its handles lead to no memory.
    unsafe {
        let memory = Memory::import(&context, vulkan.allocate(4).export(), 4, Allocation::General)?;
        let semaphore = BinarySemaphore::import(&context, vulkan.binary_semaphore().export())?;
        memory.buffer::<u8>(0, 4)?.fill(&stream, 1)?;
        semaphore.signal(&stream, &[])?;
        let destroy = |_| {
            [
                driver.cuDestroyExternalSemaphore(semaphore.raw()),
                driver.cuDestroyExternalMemory(memory.raw()),
            ]
        };
        assert!(stream.external((), destroy)?.iter().all(|it| matches!(it, Ok(sys::CUDA_SUCCESS))));
        gpu.run_pending();
        let kinds = Vec::from_iter(gpu.violations().iter().map(|it| it.kind));
        assert_eq!(kinds, [FreedInUse, UseAfterFree]);
    }
    Ok(())
}
