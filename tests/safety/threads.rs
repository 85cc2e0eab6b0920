//! Every call works from any thread, and threads that race cannot deadlock.

use std::sync::Barrier;
use std::thread;

use cuda_tex::fake::Settings;
use cuda_tex::*;

use crate::kernels::ROW;
use crate::lab::{Lab, assert_clean, image, machine, rounds, row};
use crate::support::Outcome;

/// Runs `body` on `count` threads that start together.
pub fn race<R: Send>(count: usize, body: impl Fn(usize) -> Result<R> + Sync) -> Result<Vec<R>> {
    let (start, body) = (&Barrier::new(count), &body);
    thread::scope(|scope| {
        let spawn = |index| {
            scope.spawn(move || {
                start.wait();
                body(index)
            })
        };
        let threads = Vec::from_iter((0..count).map(spawn));
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    })
}

#[test]
fn owners_are_made_on_one_thread_and_used_and_dropped_on_others() -> Outcome {
    let lab = Lab::new();
    let (stream, kernels) = (lab.context.stream()?, &lab.kernels);
    let (texture, mut out) = (image(&stream, 7)?.texture(Sampler::point())?, row(&stream, 0)?);
    lab.hold(&stream)?;
    let out = thread::scope(|scope| {
        let user = scope.spawn(move || kernels.fetch(&stream, &texture, &mut out).map(|()| out));
        user.join().unwrap()
    })?;
    assert_eq!(out.to_vec(&lab.stream)?, [7; ROW]);
    thread::spawn(|| drop(out)).join().unwrap();
    Ok(())
}

#[test]
fn the_last_owner_may_go_on_a_thread_that_never_called_the_driver() -> Outcome {
    let gpu = machine(Settings::new());
    let buffer = row(&gpu.context()?.stream()?, 7)?;
    thread::spawn(|| drop(buffer)).join().unwrap();
    assert_clean(&gpu);
    Ok(())
}

#[test]
fn threads_that_open_a_device_together_share_one_state() -> Outcome {
    for _ in 0..rounds(20) {
        let gpu = machine(Settings::new());
        let contexts = race(4, |_| gpu.context())?;
        assert!(contexts.iter().all(|context| *context == contexts[0]));
        drop(contexts);
        race(4, |_| row(&gpu.context()?.stream()?, 7).map(drop))?;
        assert_clean(&gpu);
    }
    Ok(())
}

/// Each write sets a whole row to one value, so a row of mixed values is a race.
#[test]
fn threads_race_on_globals_and_textures_in_any_order() -> Outcome {
    let lab = Lab::new();
    let (context, kernels, common) = (&lab.context, &lab.kernels, &lab.stream);
    let arrays = [image(common, 0)?, image(common, 0)?].map(AnyArray::from);
    let textures = arrays.each_ref().map(|array| array.texture(Sampler::point()).unwrap());
    kernels.bind(common, &textures[0])?;
    race(4, |index| {
        let (own, mut rng) = (context.stream()?, fastrand::Rng::with_seed(index as u64));
        // A typed array is one more owner, so every thread can write both.
        let mut arrays = arrays.each_ref().map(|any| any.typed::<Array<u32, 2>>().unwrap());
        let mut out = row(&own, 0)?;
        for _ in 0..rounds(750) {
            let (stream, which) = (if rng.bool() { &own } else { common }, rng.usize(..2));
            let [first, second] = arrays.get_disjoint_mut([which, 1 - which]).unwrap();
            match rng.u8(..8) {
                0 => kernels.offset.fill(stream, rng.u32(..))?,
                1 => kernels.bind(stream, &first.texture(Sampler::point())?)?,
                2 => kernels.fetch_bound(stream, &mut out)?,
                3 => kernels.fetch(stream, &textures[which], &mut out)?,
                4 => kernels.paint(stream, &out, &mut first.surface()?)?,
                5 => stream.copy(first, second)?,
                6 => kernels.add(stream, &row(stream, rng.u32(..))?, &mut out)?,
                _ => {
                    let values = out.to_vec(stream)?;
                    assert_eq!(values, [values[0]; ROW]);
                }
            }
        }
        Ok(())
    })?;
    Ok(())
}
