//! Times each operation beside the bare driver and cudarc, interleaved in one run, and checks what
//! arrives.
//!
//! `cargo bench --features cudarc [-- WORD...]` runs the rows whose names have one of the words.

mod arena;
mod awaits;
mod bare;
mod calls;
mod copies;
mod cores;
mod first_job;
mod foreign;
mod gl;
mod launches;
mod modules;
mod pipelines;
mod strided;
mod table;
mod tensors;

use std::sync::Arc;

use cuda_tex::{Context, Module, Stream};
use cudarc::driver::{CudaContext, CudaStream};

const PTX: &str = include_str!("kernels.ptx");

/// What every row works with. The bare driver uses the raw handles of `context` and `stream`.
struct Bench {
    table: table::Table,
    arena: arena::Arena,
    context: Context,
    stream: Stream,
    module: Module,
    cudarc: Arc<CudaStream>,
}

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error + Send + Sync>>;

fn main() -> Outcome {
    match Vec::from_iter(std::env::args().skip(1)).as_slice() {
        [role] if role == cores::SPIN => cores::spin(),
        [role, way, bytes] if role == first_job::CHILD => {
            return first_job::child(way, bytes.parse()?);
        }
        _ => {}
    }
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
        arena: Default::default(),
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
    tensors::rows(&bench)?;
    awaits::rows(&bench)?;
    copies::rows(&bench)?;
    strided::rows(&bench)?;
    cores::rows(&bench)?;
    first_job::rows(&bench)?;
    gl::rows(&bench)?;
    launches::many_readers(&bench)?;
    bench.table.finish();
    Ok(())
}
