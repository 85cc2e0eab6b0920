//! Draws many frames, and sees whether the process holds more afterwards.

use cuda_tex::Stream;

use crate::frames::{self, Frames, SharedFrames};
use crate::gpu::Gpu;
use crate::{FULL_HD, Result};

/// Everything is made and imported anew after this many frames, as when a window is resized.
const FRAMES_PER_IMPORT: u32 = 500;

/// Each measure, and how far it may grow: allocators move in steps.
const ALLOWED: [(&str, i64); 3] =
    [("device memory, KiB", 2048), ("process memory, KiB", 4096), ("file descriptors", 0)];

pub fn run(gpu: &Gpu, stream: &Stream, count: u32) -> Result<()> {
    let measure = |frames| round(gpu, stream, frames).map(drop).and_then(|()| held(gpu, stream));
    // Both drivers make some things on first use.
    measure(0..FRAMES_PER_IMPORT)?;
    let mut rounds = vec![measure(0..FRAMES_PER_IMPORT)?];
    for first in (0..count).step_by(FRAMES_PER_IMPORT as usize) {
        rounds.push(measure(first..count.min(first.saturating_add(FRAMES_PER_IMPORT)))?);
    }

    println!("growth over {count} frames, with new imports every {FRAMES_PER_IMPORT}:");
    let mut leaked = false;
    for (at, (what, allowed)) in ALLOWED.into_iter().enumerate() {
        let growth = Vec::from_iter(rounds.iter().map(|round| round[at] - rounds[0][at]));
        println!("{what}, from {}: {growth:?}", rounds[0][at]);
        leaked |= growth.last() > Some(&allowed);
    }
    frames::compare(&round(gpu, stream, 0..10)?, gpu, 9)?;
    if leaked { Err("something leaks".into()) } else { Ok(()) }
}

fn round<'a>(
    gpu: &'a Gpu,
    stream: &'a Stream,
    frames: std::ops::Range<u32>,
) -> Result<SharedFrames<'a>> {
    let mut shared = SharedFrames::new(gpu, stream, FULL_HD)?;
    shared.run(gpu, frames, 2).map(|()| shared)
}

/// The measures of [`ALLOWED`]. Device memory counts every user of the GPU.
fn held(gpu: &Gpu, stream: &Stream) -> Result<[i64; 3]> {
    let context = stream.context();
    gpu.wait(None)?;
    context.synchronize()?;
    let status = std::fs::read_to_string("/proc/self/status")?;
    let resident = status.lines().find_map(|line| line.strip_prefix("VmRSS:")?.strip_suffix("kB"));
    Ok([
        (context.total_bytes()? - context.free_bytes()?) as i64 / 1024,
        resident.ok_or("the system does not tell the resident size")?.trim().parse()?,
        std::fs::read_dir("/proc/self/fd")?.count() as i64,
    ])
}
