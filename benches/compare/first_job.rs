//! A process's first job: a context, a module, an upload, a launch and a download.
//!
//! Each sample is a new process. Its clock starts once the driver has made the device's primary
//! context, which takes about 200 ms whoever asks.

use std::process::Command;
use std::time::Duration;

use cuda_tex::{Buffer, Context, Grid, sys};
use cudarc::driver::{CudaContext, LaunchConfig, PushKernelArg};

use crate::arena::MIB;
use crate::table::{Row, Sample};
use crate::{Bench, Outcome, PTX};

/// The argument that makes this program do one job.
pub const CHILD: &str = "--first-job";
/// The first allocation takes 6 to 11 ms either way, which is most of a short job.
const SAMPLES: usize = 7;
const FEW_SAMPLES: usize = 3;

pub fn rows(bench: &Bench) -> Outcome {
    let goals = [
        (MIB / 8, 0.9),
        (MIB, 0.9),
        (8 * MIB, 0.9),
        (20 * MIB, 0.9),
        (40 * MIB, 0.9),
        (256 * MIB, 5.0),
    ];
    for (bytes, goal) in goals {
        let row =
            Row { goals: [0.0, goal], ..Row::new(format!("a process's first job, {bytes} B")) };
        if !bench.table.wants(&row.name) {
            continue;
        }
        let sample = |way| -> Outcome<Sample> {
            let child = Command::new(std::env::current_exe()?)
                .args([CHILD, way, &bytes.to_string()])
                .output()?;
            let printed = String::from_utf8(child.stdout)?;
            let (wall, cpu) =
                printed.trim().split_once(' ').ok_or(String::from_utf8(child.stderr)?)?;
            Ok(Sample {
                wall: Duration::from_nanos(wall.parse()?),
                cpu: Some(Duration::from_nanos(cpu.parse()?)),
            })
        };
        let pairs = (0..if bytes <= 8 * MIB { SAMPLES } else { FEW_SAMPLES })
            .map(|_| Ok((sample("ours")?, sample("cudarc")?)));
        let (ours, cudarc): (Vec<_>, Vec<_>) = pairs.collect::<Outcome<_>>()?;
        bench.table.report(&row, [&ours, &[], &cudarc]);
    }
    Ok(())
}

/// Does the job one `way`, and prints its wall time and its CPU time in nanoseconds.
pub fn child(way: &str, bytes: usize) -> Outcome {
    let driver = sys::Driver::load()?;
    // SAFETY: the second call writes one local.
    unsafe {
        driver.cuInit(0)?.result()?;
        driver.cuDevicePrimaryCtxRetain(&mut std::ptr::null_mut(), 0)?.result()?;
    }
    let (input, count) = (vec![1.5_f32; bytes / 4], bytes as i32 / 4);
    let mut output = Vec::new();
    // What each job made is kept, so that its release is not timed.
    let mut ours = || {
        let context = Context::new(0)?;
        let (stream, add) = (context.stream()?, context.load_ptx(PTX)?.kernel("add")?);
        let (a, mut sum) =
            (Buffer::from_slice(&stream, &input)?, Buffer::<f32>::zeroed(&stream, input.len())?);
        // SAFETY: it reads and writes `count` elements.
        unsafe {
            add.launch(&stream, Grid::cover([input.len()], [256]), (&a, &a, &mut sum, count))
        }?;
        let sums = sum.to_vec(&stream)?;
        std::mem::forget((a, sum, add, stream, context));
        Ok(sums)
    };
    let mut cudarc = || {
        let context = CudaContext::new(0)?;
        let (stream, add) =
            (context.default_stream(), context.load_module(PTX.into())?.load_function("add")?);
        let (a, mut sum) = (stream.clone_htod(&input)?, stream.alloc_zeros::<f32>(input.len())?);
        let grid = LaunchConfig::for_num_elems(count as u32);
        // SAFETY: as above.
        unsafe {
            stream.launch_builder(&add).arg(&a).arg(&a).arg(&mut sum).arg(&count).launch(grid)
        }?;
        let sums = stream.clone_dtoh(&sum)?;
        stream.synchronize()?;
        std::mem::forget((a, sum, add, stream, context));
        Ok(sums)
    };
    let job: &mut dyn FnMut() -> Outcome<Vec<f32>> =
        if way == "ours" { &mut ours } else { &mut cudarc };
    let Sample { wall, cpu } = Sample::of(&mut || job().map(|sums| output = sums), true)?;
    assert!(output.len() == input.len() && output.iter().all(|&sum| sum == 3.0));
    println!("{} {}", wall.as_nanos(), cpu.unwrap_or_default().as_nanos());
    Ok(())
}
