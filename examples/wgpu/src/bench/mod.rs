//! Times frames, shared and through the host, and then each call beside the bare driver's.

mod calls;

use std::time::Instant;

use cuda_tex::Stream;

use crate::frames::{Frames, HostFrames, SharedFrames};
use crate::gpu::Gpu;
use crate::passes::{self, Passes};
use crate::{FULL_HD, Result};

const ROUNDS: usize = 5;
const FRAMES: u32 = 40;

pub fn run(gpu: &Gpu, stream: &Stream) -> Result<()> {
    println!(
        "\n| Frame | In flight | wgpu alone, ms | Shared, ms | Through the host, ms | Ratio |"
    );
    println!("|---|---|---|---|---|---|");
    for size @ [width, height] in [FULL_HD, [256, 256]] {
        let mut ways: [&mut dyn Frames; 3] = [
            &mut Unfiltered::new(gpu, size),
            &mut SharedFrames::new(gpu, stream, size)?,
            &mut HostFrames::new(gpu, stream, size)?,
        ];
        for in_flight in [1, 2] {
            let [alone, shared, host] = medians(ROUNDS, || {
                let [alone, shared, host] =
                    ways.each_mut().map(|way| timed(|| way.run(gpu, 0..FRAMES, in_flight)));
                Ok([alone?.0, shared?.0, host?.0].map(|seconds| seconds * 1e3 / f64::from(FRAMES)))
            })?;
            let times = format!("{alone:.2} | {shared:.2} | {host:.2}");
            println!("| {width} x {height} | {in_flight} | {times} | {:.1} |", host / shared);
        }
    }
    calls::run(gpu, stream)
}

/// The two render passes with no CUDA between them, which both ways must pay for.
struct Unfiltered<'a>(&'a Gpu, Passes);

impl<'a> Unfiltered<'a> {
    fn new(gpu: &'a Gpu, size: [usize; 2]) -> Self {
        let scene =
            gpu.device.create_texture(&passes::image(size, passes::TARGET | passes::SOURCE));
        Self(gpu, Passes::new(gpu, &scene, &scene))
    }
}

impl Frames for Unfiltered<'_> {
    fn draw(&mut self, frame: u32) -> Result<Option<wgpu::SubmissionIndex>> {
        Ok(self.0.queue.submit([self.1.scene(frame), self.1.show()]))
    }

    fn screen(&self) -> &wgpu::Texture {
        &self.1.screen
    }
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
