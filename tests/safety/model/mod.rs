//! Random programs, held to what they would give if each call ran to its end before the next.

mod concurrent;
mod memory;
mod orders;
mod world;

use std::thread;

use cuda_tex::fake::Settings;
use cuda_tex::sys::{CUDA_ERROR_OPERATING_SYSTEM, CUDA_ERROR_OUT_OF_MEMORY};
use cuda_tex::{Budget, Result};

use crate::lab::{Lab, machine, rounds};
use crate::support::{Outcome, setting};
use crate::sweep::assert_only_failed_releases_leak;
use crate::threads::race;
use world::World;

/// The steps of one program are taken in four parts of this many.
const STEPS: usize = if cfg!(miri) { 3 } else { 60 };

fn seeds() -> std::ops::Range<u64> {
    let first = setting("CUDA_TEX_TEST_SEED", 0);
    first..first + setting("CUDA_TEX_TEST_PROGRAMS", rounds(40) as u64)
}

/// Takes each part of the program on a new thread.
fn hand_on(mut world: World<'_>, step: impl Fn(&mut World<'_>) -> Result<()> + Sync) -> Result<()> {
    for _ in 0..4 {
        let part = || (0..STEPS).try_for_each(|_| step(&mut world));
        thread::scope(|scope| scope.spawn(part).join().unwrap())?;
    }
    world.finish()
}

#[test]
fn a_program_handed_from_thread_to_thread_keeps_its_order() -> Outcome {
    let lab = Lab::new();
    for seed in seeds() {
        hand_on(World::new(seed, &lab.stream, lab.as_fake())?, |world| world.step())?;
    }
    Ok(())
}

#[test]
fn programs_that_run_at_once_on_a_shared_stream_keep_their_orders() -> Outcome {
    let lab = Lab::new();
    let (common, fake) = (&lab.stream, lab.as_fake());
    for first in seeds().step_by(4) {
        race(rounds(4), |index| {
            hand_on(World::new(first + index as u64, common, fake)?, |world| world.step())
        })?;
    }
    Ok(())
}

#[test]
fn a_program_keeps_its_order_through_failed_calls_on_any_machine() -> Outcome {
    for seed in seeds() {
        let gpu = machine(Settings::new().memory_pools(seed % 3 > 0));
        let stream = gpu.context()?.stream()?;
        if seed % 2 == 0 {
            stream.context().set_budget(Budget {
                cache_bytes: 100,
                staging_bytes: if seed % 4 == 0 { 0 } else { 8 << 10 },
                ..Budget::default()
            })?;
        }
        hand_on(World::new(seed, &stream, Some(&gpu))?, |world| {
            if world.rng.u8(..4) == 0 {
                let status =
                    world.rng.choice([CUDA_ERROR_OPERATING_SYSTEM, CUDA_ERROR_OUT_OF_MEMORY]);
                gpu.fail_call_with(world.rng.u64(1..12), status.unwrap());
            }
            let failures = gpu.failed_calls().len();
            let mut outcome = world.step();
            gpu.clear_failures();
            if outcome.is_err() && gpu.failed_calls().len() > failures {
                outcome = world.repeat();
            }
            outcome
        })?;
        drop(stream);
        assert_only_failed_releases_leak(&gpu);
    }
    Ok(())
}
