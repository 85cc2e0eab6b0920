//! Times frames, shared and through the host, and then each call beside the bare driver's.

mod calls;

use std::time::Instant;

use cuda_tex::Stream;

use crate::frames::{Frames, HostFrames, SharedFrames};
use crate::gpu::Gpu;
use crate::{FULL_HD, Result};

const ROUNDS: usize = 5;
const FRAMES: u32 = 40;

pub fn run(gpu: &Gpu, stream: &Stream) -> Result<()> {
    println!("\n| Frame | In flight | Shared, ms | Through the host, ms | Ratio |");
    println!("|---|---|---|---|---|");
    for size @ [width, height] in [FULL_HD, [256, 256]] {
        let mut shared = SharedFrames::new(gpu, stream, size)?;
        let mut host = HostFrames::new(gpu, stream, size)?;
        for in_flight in [1, 2] {
            let [shared, host] = medians(ROUNDS, || {
                let mut both: [&mut dyn Frames; 2] = [&mut shared, &mut host];
                let [shared, host] =
                    both.each_mut().map(|way| timed(|| way.run(gpu, 0..FRAMES, in_flight)));
                Ok([shared?.0, host?.0].map(|seconds| seconds * 1e3 / f64::from(FRAMES)))
            })?;
            let ratio = host / shared;
            println!("| {width} x {height} | {in_flight} | {shared:.3} | {host:.3} | {ratio:.1} |");
        }
    }
    calls::run(gpu, stream)
}

/// How many seconds `work` takes, and what it gives.
fn timed<R, E>(
    work: impl FnOnce() -> std::result::Result<R, E>,
) -> std::result::Result<(f64, R), E> {
    let start = Instant::now();
    work().map(|made| (start.elapsed().as_secs_f64(), made))
}

/// The median of each of a round's measures, after one round to warm up.
fn medians<const N: usize>(
    rounds: usize,
    mut round: impl FnMut() -> Result<[f64; N]>,
) -> Result<[f64; N]> {
    round()?;
    let all = (0..rounds).map(|_| round()).collect::<Result<Vec<_>>>()?;
    Ok(std::array::from_fn(|at| {
        let mut column = Vec::from_iter(all.iter().map(|round| round[at]));
        column.sort_by(f64::total_cmp);
        column[rounds / 2]
    }))
}
