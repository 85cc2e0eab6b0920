//! Semaphores and aliases keep to the order of the calls. The fake reports any race.

use cuda_tex::Array;
use cuda_tex::vulkan::Usage;

use crate::support::{Outcome, refused};
use crate::world::World;

#[test]
fn work_on_other_streams_keeps_within_a_turn() -> Outcome {
    let world = World::new();
    let ((theirs, memory), (turns, semaphore)) = (world.memory(1024), world.timeline());
    let [copying, signalling] = [world.context.stream()?, world.context.stream()?];
    let from = memory.buffer::<u32>(0, 4)?;
    let mut to: Array<u32, 1> = memory.array(512, [4], Usage::NoAttachment)?;
    let waits = world.gpu.host_waits();
    for frame in 0..5 {
        theirs.write(0, &[frame as u32; 4]);
        turns.signal(2 * frame + 1);
        semaphore.wait(&world.stream, 2 * frame + 1, &[&memory])?;
        copying.copy(&from, &mut to)?;
        semaphore.signal(&signalling, 2 * frame + 2, &[&memory])?;
        assert_eq!(turns.value(), 2 * frame + 1);
        turns.wait(2 * frame + 2);
        assert_eq!(theirs.read::<u32>(512, 4), [frame as u32; 4]);
    }
    assert_eq!(world.gpu.host_waits(), waits);
    Ok(())
}

#[test]
fn a_signal_follows_reads_too() -> Outcome {
    let world = World::new();
    let ((theirs, memory), (turns, semaphore)) = (world.memory(4), world.timeline());
    theirs.write(0, &[7_u32]);
    world.vulkan.wait_idle();
    let other = world.context.stream()?;
    let mut copy = cuda_tex::Buffer::<u32>::zeroed(&other, 1)?;
    other.copy(&memory.buffer(0, 1)?, &mut copy)?;
    semaphore.signal(&world.stream, 1, &[&memory])?;
    turns.wait(1);
    theirs.write(0, &[8_u32]);
    assert_eq!(copy.to_vec(&other)?, [7]);
    Ok(())
}

#[test]
fn a_binary_semaphore_goes_back_and_forth_across_streams() -> Outcome {
    let world = World::new();
    let ((theirs, memory), (turns, semaphore)) = (world.memory(8), world.binary());
    let (other, mut buffer) = (world.context.stream()?, memory.buffer::<u32>(0, 2)?);
    for frame in 0..3_u32 {
        theirs.write(0, &[frame]);
        turns.signal(0);
        semaphore.wait(&world.stream, &[&memory])?;
        buffer.copy_within(&world.stream, [0], [1], [1])?;
        // Only the semaphore itself orders this one.
        semaphore.signal(&other, &[])?;
        turns.wait(0);
        assert_eq!(turns.value(), 2 * u64::from(frame) + 2);
        world.stream.synchronize()?;
        assert_eq!(theirs.read::<u32>(4, 1), [frame]);
    }
    Ok(())
}

#[test]
fn a_wait_may_come_before_its_signal() -> Outcome {
    let world = World::new();
    let ((theirs, memory), (turns, semaphore)) = (world.memory(8), world.timeline());
    let (other, mut buffer) = (world.context.stream()?, memory.buffer::<u32>(0, 2)?);
    semaphore.wait(&world.stream, 1, &[&memory])?;
    buffer.copy_within(&other, [0], [1], [1])?;
    let copied = other.record()?;
    assert!((0..20).all(|_| !copied.is_finished().unwrap()));

    theirs.write(0, &[5_u32]);
    turns.signal(1);
    copied.synchronize()?;
    assert_eq!(buffer.to_vec(&world.stream)?, [5, 5]);
    Ok(())
}

#[test]
fn a_wait_does_not_hold_up_the_signal_that_it_needs() -> Outcome {
    let world = World::new();
    let ((turns, semaphore), other) = (world.timeline(), world.context.stream()?);
    semaphore.wait(&world.stream, 2, &[])?;
    semaphore.signal(&other, 1, &[])?;
    turns.wait(1);
    turns.signal(2);
    semaphore.wait(&world.stream, 3, &[])?;
    semaphore.signal(&other, 3, &[])?;
    world.stream.synchronize()?;
    assert_eq!(turns.value(), 3);
    Ok(())
}

#[test]
fn signals_rise_in_the_order_of_the_calls() -> Outcome {
    let world = World::new();
    let ((turns, semaphore), other) = (world.timeline(), world.context.stream()?);
    refused(semaphore.signal(&other, 0, &[]), &["with 0", "greater"]);
    semaphore.signal(&world.stream, 5, &[])?;
    refused(semaphore.signal(&other, 5, &[]), &["with 5", "given 5"]);
    semaphore.signal(&other, 6, &[])?;
    other.synchronize()?;
    assert_eq!(turns.value(), 6);
    Ok(())
}

#[test]
fn threads_cannot_make_a_timeline_fall() -> Outcome {
    let world = World::new();
    let (turns, semaphore) = world.timeline();
    let last = if cfg!(miri) { 5 } else { 300 };
    std::thread::scope(|scope| {
        for _ in 0..3 {
            scope.spawn(|| {
                let stream = world.context.stream().unwrap();
                (1..=last).for_each(|value| _ = semaphore.signal(&stream, value, &[]));
                stream.synchronize().unwrap();
            });
        }
    });
    assert_eq!(turns.value(), last);
    Ok(())
}

#[test]
fn aliases_are_ordered_across_streams() -> Outcome {
    let world = World::new();
    let ((_, memory), other) = (world.memory(16), world.context.stream()?);
    let mut array: Array<u8, 1> = memory.array(0, [16], Usage::NoAttachment)?;
    let (mut words, mut bytes) = (memory.buffer::<u32>(0, 3)?, memory.buffer::<u8>(8, 6)?);
    array.fill(&other, 1)?;
    words.slice_mut(1..)?.fill(&world.stream, 0x0202_0202)?;
    bytes.fill(&other, 3)?;
    assert_eq!(array.to_vec(&world.stream)?, [1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3, 3, 3, 1, 1]);
    Ok(())
}

#[test]
fn buffers_that_share_no_byte_do_not_wait_for_each_other() -> Outcome {
    let world = World::new();
    let ((_, memory), other) = (world.memory(16), world.context.stream()?);
    memory.buffer::<u8>(0, 8)?.fill(&world.stream, 1)?;
    memory.buffer::<u8>(8, 8)?.fill(&other, 2)?;
    other.synchronize()?;
    assert_eq!(world.gpu.pending_work(), 1);
    Ok(())
}

#[test]
fn a_semaphore_stays_in_its_context_and_out_of_graphs() -> Outcome {
    let gpu = cuda_tex::fake::Gpu::with(crate::support::machine());
    let (world, foreign) = (World::new(), gpu.context()?.stream()?);
    let (turns, semaphore) = world.timeline();
    refused(semaphore.signal(&foreign, 1, &[]), &["another context"]);
    refused(world.context.capture(|stream| semaphore.wait(stream, 1, &[])), &["graph"]);
    refused(world.context.capture(|stream| semaphore.signal(stream, 1, &[])), &["graph"]);
    // A refused signal has not used up its value.
    semaphore.signal(&world.stream, 1, &[])?;
    turns.wait(1);
    Ok(())
}
