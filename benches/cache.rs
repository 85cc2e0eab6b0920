//! Times `Program::load` in a first process, and in later ones that find its result in the cache.
//! It needs a GPU, NVRTC and nvcc.

use std::process::Command;
use std::time::Instant;
use std::{env, error::Error};

use cuda_tex::{Context, Program};

const SOURCE: &str = "
    #include <cooperative_groups.h>
    #include <cuda_fp16.h>
    extern \"C\" __global__ void k(__half* out) { cooperative_groups::this_thread_block().sync(); *out = 1.0f; }
";
const LATER_RUNS: usize = 7;

/// Prints the milliseconds that it takes to get the kernel.
fn load(compiler: &str, cache: &str) -> Result<(), Box<dyn Error>> {
    let (context, program) = (Context::new(0)?, Program::new(SOURCE).cache_dir(cache));
    let program = if compiler == "nvcc" { program.nvcc() } else { program };
    let start = Instant::now();
    program.load(&context)?.kernel("k")?;
    print!("{}", start.elapsed().as_secs_f64() * 1e3);
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    if let [_, command, compiler, cache] = &env::args().collect::<Vec<_>>()[..]
        && command == "load"
    {
        return load(compiler, cache);
    }
    for compiler in ["NVRTC", "nvcc"] {
        let cache = tempfile::tempdir()?;
        let run = |_| -> Result<f64, Box<dyn Error>> {
            let mut child = Command::new(env::current_exe()?);
            let output = child.args(["load", compiler]).arg(cache.path()).output()?;
            let failure = |_| String::from_utf8_lossy(&output.stderr);
            Ok(String::from_utf8_lossy(&output.stdout).parse().map_err(failure)?)
        };
        let first = run(0)?;
        let mut later = (0..LATER_RUNS).map(run).collect::<Result<Vec<_>, _>>()?;
        later.sort_by(f64::total_cmp);
        println!("{compiler}: {first:.0} ms at first, and then {:.1} ms", later[LATER_RUNS / 2]);
    }
    Ok(())
}
