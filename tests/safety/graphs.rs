//! Graphs beside what changes after they were recorded.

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
