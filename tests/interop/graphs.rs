//! Recording and replaying.

use cuda_tex::*;

use crate::support::{Outcome, Rig, refused};

/// A graph that adds the first row of `image` to `sums`.
fn accumulator(rig: &Rig, image: &Array<f32, 2>, sums: &mut Buffer<f32>) -> Result<Graph> {
    rig.context.capture(|stream| {
        let kernel = rig.context.load_ptx(include_str!("graphs.ptx"))?.kernel("accumulate")?;
        let (grid, texture) = (Grid::new([1], [sums.len()]), image.texture(Sampler::point())?);
        // SAFETY: each thread touches one of `sums`.
        unsafe { kernel.launch(stream, grid, (&texture, sums)) }
    })
}

#[test]
fn a_graph_keeps_what_it_uses_and_runs_only_when_launched() -> Outcome {
    let rig = Rig::new();
    let mut sums = Buffer::zeroed(&rig.stream, 3)?;
    let graph =
        accumulator(&rig, &Array::from_slice(&rig.stream, [3, 1], &[1., 2., 3.])?, &mut sums)?;
    rig.context.trim()?;
    let _same_shape = Array::from_slice(&rig.stream, [3, 1], &[9f32; 3])?;
    assert_eq!(sums.to_vec(&rig.stream)?, [0.0; 3]);
    graph.launch(&rig.stream)?;
    graph.launch(&rig.stream)?;
    drop(graph);
    assert_eq!(sums.to_vec(&rig.stream)?, [2., 4., 6.]);
    Ok(())
}

#[test]
fn replays_follow_program_order_across_streams() -> Outcome {
    let rig = Rig::new();
    let streams = [rig.context.stream()?, rig.context.stream()?, rig.context.stream()?];
    let (mut image, mut sums) =
        (Array::zeroed(&rig.stream, [3, 2])?, Buffer::zeroed(&rig.stream, 3)?);
    let graph = accumulator(&rig, &image, &mut sums)?;
    let (rounds, sum) = if cfg!(miri) { (4, 6.0) } else { (30, 435.0) };
    for round in 0..rounds {
        image.write(&streams[round % 3], &[round as f32; 6])?;
        graph.launch(&streams[round % 2])?;
    }
    assert_eq!(sums.to_vec(&rig.stream)?, [sum; 3]);
    Ok(())
}

#[test]
fn what_cannot_be_recorded_is_refused_and_spoils_nothing() -> Outcome {
    let Rig { stream: outside, context, .. } = &Rig::new();
    let (mut first, mut second) =
        (Buffer::from_slice(outside, &[1, 2])?, Buffer::zeroed(outside, 2)?);
    let (event, empty) = (outside.record()?, context.capture(|_| Ok(()))?);
    let graph = context.capture(|stream| {
        stream.copy(&first, &mut second)?;
        refused(second.write(stream, &[8, 8]), &["host memory", "graph"]);
        refused(second.to_vec(stream), &["host memory"]);
        refused(Buffer::<u8>::zeroed(stream, 1), &["allocating"]);
        refused(Array::<u8, 1>::zeroed(stream, [1]), &["allocating"]);
        refused(stream.synchronize(), &["waiting"]);
        refused(stream.record(), &["event"]);
        refused(stream.wait(&event), &["event"]);
        refused(empty.launch(stream), &["another graph"]);
        // The rest of the program goes on, on this thread and another.
        let busy =
            || Array::from_slice(outside, [3], &[5u8; 3])?.to_vec(outside).and(context.trim());
        std::thread::scope(|scope| scope.spawn(busy).join().unwrap()).and(busy())?;
        first.fill(stream, 7)
    })?;
    empty.launch(outside)?;
    graph.launch(outside)?;
    assert_eq!((first.to_vec(outside)?, second.to_vec(outside)?), (vec![7, 7], vec![1, 2]));
    Ok(())
}

#[test]
fn a_failed_or_interrupted_recording_leaves_nothing_behind() -> Outcome {
    let Rig { stream, context, .. } = &Rig::new();
    let mut buffer = Buffer::from_slice(stream, &[1u8; 4])?;
    refused(
        context.capture(|stream| buffer.fill(stream, 2).and(buffer.write(stream, &[3; 4]))),
        &["graph"],
    );
    let interrupted = std::panic::AssertUnwindSafe(|| {
        context.capture(|stream| {
            buffer.fill(stream, 4).map(|()| std::panic::resume_unwind(Box::new(())))
        })
    });
    assert!(std::panic::catch_unwind(interrupted).is_err());
    context.synchronize()?;
    assert_eq!(buffer.to_vec(stream)?, [1; 4]);
    Ok(())
}

#[test]
fn pinned_memory_is_read_and_written_at_each_replay() -> Outcome {
    let Rig { stream, context, .. } = &Rig::new();
    let (mut input, mut output) = (Pinned::<u32>::zeroed(context, 6)?, Pinned::zeroed(context, 6)?);
    let mut volume = Array::<u32, 3>::zeroed(stream, [3, 1, 2])?;
    let graph = context.capture(|stream| {
        stream.copy(&input.view([3, 1, 2])?, &mut volume)?;
        volume.region_mut([2, 0, 0], [1, 1, 2])?.fill(stream, 0x0102_0304)?;
        stream.copy(&volume, &mut output.view_mut([3, 1, 2])?)
    })?;
    for round in 1..4 {
        input.lock_mut()?.fill(round);
        graph.launch(stream)?;
        let result = output.lock()?;
        refused(graph.launch(stream), &["host is using"]);
        assert_eq!(*result, [round, round, 0x0102_0304].repeat(2));
    }
    Ok(())
}

#[test]
#[cfg_attr(miri, ignore = "too large for Miri")]
fn copies_by_built_in_kernels_are_recorded_too() -> Outcome {
    let Rig { stream, context, .. } = &Rig::new();
    let (extent, data) = ([2001, 1501], Vec::from_iter(0..2001 * 1501u32));
    let (rows, mut image) =
        (Pitched::from_slice(stream, extent, &data)?, Array::<u32, 2>::zeroed(stream, extent)?);
    let mut column = Buffer::zeroed(stream, 1501)?;
    let graph = context.capture(|stream| {
        stream.copy(&rows, &mut image)?;
        stream.copy(&rows.region([5, 0], [1, 1501])?, &mut column.view_mut([1, 1501])?)
    })?;
    context.trim()?;
    graph.launch(stream)?;
    assert!(image.to_vec(stream)? == data && column.to_vec(stream)?[1500] == 1500 * 2001 + 5);
    Ok(())
}
