//! Graphs beside what changes after they were recorded.

use cuda_tex::fake::Settings;
use cuda_tex::*;

use crate::kernels::{Kernels, ROW};
use crate::lab::{Lab, image, rounds, row};
use crate::support::{Outcome, refused};
use crate::threads::race;

#[test]
fn a_replay_reads_a_texture_bound_later_even_once_the_module_is_dropped() -> Outcome {
    let lab = Lab::new();
    let (stream, kernels) = (&lab.stream, Kernels::load(&lab.context)?);
    let mut out = row(stream, 0)?;
    kernels.bind(stream, &image(stream, 7)?.texture(Sampler::point())?)?;
    let graph = lab.context.capture(|stream| kernels.fetch_bound(stream, &mut out))?;
    kernels.bind(stream, &image(stream, 8)?.texture(Sampler::point())?)?;
    drop(kernels);
    lab.context.synchronize()?;
    graph.launch(stream)?;
    assert_eq!(out.to_vec(stream)?, [8; ROW]);
    Ok(())
}

#[test]
fn a_binding_cannot_be_recorded() -> Outcome {
    let lab = Lab::new();
    let (stream, kernels) = (&lab.stream, &lab.kernels);
    let (mut out, eights) = (row(stream, 0)?, image(stream, 8)?.texture(Sampler::point())?);
    kernels.bind(stream, &image(stream, 7)?.texture(Sampler::point())?)?;
    refused(lab.context.capture(|stream| kernels.bind(stream, &eights)), &["binding"]);
    lab.context.synchronize()?;
    kernels.fetch_bound(stream, &mut out)?;
    assert_eq!(out.to_vec(stream)?, [7; ROW]);
    Ok(())
}

#[test]
fn one_thread_records_while_another_waits_for_the_context() -> Outcome {
    let lab = Lab::new();
    let context = &lab.context;
    race(4, |index| {
        let mut buffer = row(&context.stream()?, 0)?;
        (0..rounds(2000)).try_for_each(|_| match index % 2 {
            0 => context.synchronize(),
            _ => context.capture(|stream| buffer.fill(stream, 7)).map(drop),
        })
    })?;
    Ok(())
}

#[test]
#[cfg_attr(miri, ignore = "too large")]
fn a_replay_is_ordered_with_each_of_many_resources_in_several_modules() -> Outcome {
    let lab = Lab::new();
    let (stream, other) = (&lab.stream, &lab.context.stream()?);
    let modules = [&lab.kernels, &Kernels::load(&lab.context)?, &Kernels::load(&lab.context)?];
    let mut images = [image(stream, 0)?, image(stream, 0)?, image(stream, 0)?];
    for (kernels, image) in modules.iter().zip(&images) {
        kernels.bind(stream, &image.texture(Sampler::point())?)?;
    }
    let mut rows = (0..40).map(|_| row(stream, 9)).collect::<Result<Vec<_>>>()?;
    let mut sink = row(stream, 0)?;
    // Each row is read, and written only after many others.
    let graph = lab.context.capture(|stream| {
        rows.iter().chain(&rows).try_for_each(|row| stream.copy(row, &mut sink))?;
        (0..40).try_for_each(|at| modules[at % 3].fetch_bound(stream, &mut rows[at]))
    })?;
    for at in [0, 1, 2, 20, 39] {
        images[at % 3].fill(stream, at as u32 + 1)?;
        lab.hold(stream)?;
        graph.launch(stream)?;
        if at < 3 {
            images[at].fill(other, 0)?;
        }
        assert_eq!(rows[at].to_vec(other)?, [at as u32 + 1; ROW]);
    }
    Ok(())
}

#[test]
fn recordings_share_one_stream_unless_one_fails() -> Outcome {
    let lab = Lab::fake(Settings::new());
    let mut buffer = row(&lab.stream, 0)?;
    let mut record = |value| {
        lab.context.capture(|stream| buffer.fill(stream, value))?.launch(&lab.stream)?;
        assert_eq!(buffer.to_vec(&lab.stream)?, [value; ROW]);
        Ok(())
    };
    assert_eq!(lab.calls("cuStreamCreate", || (1..4).try_for_each(&mut record)), 1);
    refused(lab.context.capture(Stream::synchronize), &["waiting"]);
    assert_eq!(lab.calls("cuStreamCreate", || (4..7).try_for_each(&mut record)), 1);
    Ok(())
}
