//! A long run ends with the memory that it started with.

use cuda_tex::*;

use crate::kernels::ROW;
use crate::lab::{Lab, image, row};
use crate::support::{Outcome, setting};
use crate::threads::race;

const THREADS: usize = 8;
const MIB: usize = 1 << 20;

fn resident_bytes() -> usize {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let line = status.lines().find(|line| line.starts_with("VmRSS"));
    let kib = line.and_then(|line| line.split_whitespace().nth(1)).unwrap();
    kib.parse::<usize>().unwrap() << 10
}

/// Memory is measured after each tenth with no `trim`, so the caches count.
#[test]
#[ignore = "needs a GPU"]
fn gpu_eight_threads_create_launch_and_drop_with_flat_memory() -> Outcome {
    let lab = Lab::gpu();
    let (context, kernels) = (&lab.context, &lab.kernels);
    let rounds = setting("CUDA_TEX_TEST_ROUNDS", 1_000_000) as usize;
    let shared = row(&lab.stream, 7)?;
    let mut readings = Vec::new();
    for _ in 0..10 {
        race(THREADS, |_| {
            let mut stream = context.stream()?;
            for round in 0..rounds / THREADS / 10 {
                // SAFETY: the first launch writes the texels that the second reads.
                let mut array = unsafe { Array::<u32, 2>::uninit(&stream, [ROW, 1 + round % 7]) }?;
                let mut out = Buffer::<u32>::zeroed(&stream, ROW + round % 1000)?;
                kernels.paint(&stream, &shared, &mut array.surface()?)?;
                kernels.fetch(&stream, &array.texture(Sampler::point())?, &mut out)?;
                stream.record()?;
                if round % 1000 == 0 {
                    stream = context.stream()?;
                    let mut pinned = Pinned::zeroed(context, ROW)?;
                    stream.copy(&out.slice(..ROW)?, &mut pinned)?;
                    assert_eq!(*pinned.lock()?, [7; ROW]);
                    image(&stream, 9)?;
                }
            }
            stream.synchronize()
        })?;
        readings.push([resident_bytes(), context.total_bytes()? - context.free_bytes()?]);
    }
    let mib =
        Vec::from_iter(readings.iter().map(|both| both.map(|bytes| bytes as f32 / MIB as f32)));
    println!("{rounds} rounds; [host, device] MiB after each tenth: {mib:.1?}");
    // The first tenths fill the caches. After them, 8 bytes lost in each round would show.
    let ([host, device], [last_host, last_device]) = (readings[2], readings[9]);
    assert!(last_host <= host + 5 * MIB && last_device <= device + 5 * MIB);
    Ok(())
}
