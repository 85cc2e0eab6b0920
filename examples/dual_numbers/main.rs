//! Uses a C++ class from its own header in a kernel template, which is found by its source name.
//!
//! With no argument it compiles the source at run time, which needs NVRTC. With one, it loads that:
//!
//! ```sh
//! nvcc -arch=native -cubin examples/dual_numbers/dual_numbers.cu
//! cargo run --example dual_numbers dual_numbers.cubin
//! ```

use std::error::Error;
use std::process::ExitCode;

use bytemuck::{Pod, Zeroable};
use cuda_tex::{Buffer, Context, Grid, Program};

/// `autodiff::Dual<float>`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Dual {
    value: f32,
    slope: f32,
}

fn run() -> Result<(), Box<dyn Error>> {
    let context = Context::new(0)?;
    let stream = context.stream()?;
    let module = match std::env::args_os().nth(1) {
        Some(path) => context.load_module_file(path)?,
        None => Program::named("dual_numbers.cu", include_str!("dual_numbers.cu"))
            .header("dual.h", include_str!("dual.h"))
            .load(&context)?,
    };
    let evaluate = module.kernel("autodiff::evaluate<float>")?;

    let xs: Vec<f32> = (-500..=500).map(|i| i as f32 / 100.0).collect();
    let input = Buffer::from_slice(&stream, &xs)?;
    let mut out = Buffer::<Dual>::zeroed(&stream, xs.len())?;
    let scale = Dual { value: 0.25, slope: 0.0 };
    let args = (&input, &mut out, scale, xs.len() as i32);
    // SAFETY: the kernel reads input[..count] and writes out[..count].
    unsafe { evaluate.launch(&stream, Grid::cover([xs.len()], [128]), args) }?;

    for (x, got) in xs.iter().zip(out.to_vec(&stream)?) {
        let value = x * x.sin() + scale.value * x * x;
        let slope = x.sin() + x * x.cos() + 2.0 * scale.value * x;
        if !((got.value - value).abs() < 1e-5 && (got.slope - slope).abs() < 1e-5) {
            return Err(format!(
                "at {x} the GPU gave {} and {}, not {value} and {slope}",
                got.value, got.slope
            )
            .into());
        }
    }
    println!(
        "{} on {}: {} values and derivatives are within 1e-5",
        evaluate.name(),
        context.name()?,
        xs.len()
    );
    Ok(())
}

fn main() -> ExitCode {
    run()
        .inspect_err(|error| eprintln!("error: {error}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
