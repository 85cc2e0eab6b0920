//! Times each operation beside the bare driver and cudarc, interleaved in one run, and checks what
//! arrives.
//!
//! `cargo bench --features cudarc [-- WORD...]` runs the rows whose names have one of the words.

mod bare;
mod calls;
mod copies;
mod foreign;
mod gl;
mod launches;
mod modules;
mod pipelines;
mod table;

use std::sync::Arc;

use cuda_tex::{Context, Module, Stream};
use cudarc::driver::{CudaContext, CudaStream};

const PTX: &str = include_str!("kernels.ptx");

/// What every row works with. The bare driver uses the raw handles of `context` and `stream`.
struct Bench {
    table: table::Table,
    context: Context,
    stream: Stream,
    module: Module,
    cudarc: Arc<CudaStream>,
}

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error + Send + Sync>>;

fn main() -> Outcome {
    let context = Context::new(0)?;
    let cores = std::thread::available_parallelism()?;
    println!(
        "{}, driver {:?}, {cores} cores\n",
        context.name()?,
        context.driver().version().unwrap_or(0)
    );
    let bench = Bench {
        table: table::Table::new(
            std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect(),
        ),
        stream: context.stream()?,
        module: context.load_ptx(PTX)?,
        cudarc: CudaContext::new(0)?.new_stream()?,
        context,
    };
    calls::rows(&bench)?;
    launches::rows(&bench)?;
    pipelines::rows(&bench)?;
    modules::rows(&bench)?;
    foreign::rows(&bench)?;
    copies::rows(&bench)?;
    gl::rows(&bench)?;
    launches::many_readers(&bench)?;
    bench.table.finish();
    Ok(())
}
