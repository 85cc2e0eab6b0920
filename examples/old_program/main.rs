//! Runs the kernels of `warp.cu`, a whole program for CUDA 8, with the file unchanged. This is a port of
//! its `main`. It needs a GPU and nvcc.

use cuda_tex::{Array, Buffer, Context, Grid, Program, Sampler, Stream};

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

/// A program of your own would say `Program::from_file("warp.cu")`.
pub fn program() -> Program {
    Program::named("warp.cu", include_str!("warp.cu")).legacy_textures().nvcc()
}

pub fn run(program: &Program, stream: &Stream) -> Outcome {
    let module = program.load(stream.context())?;

    let pixels: Vec<u8> = (0..20 * 12).collect();
    let array = Array::from_slice(stream, [20, 12], &pixels)?;
    // The C code asks for wrapping, but with coordinates in texels that has always clamped.
    module.bind_texture(stream, "source", &array.texture(Sampler::point().unit_float())?)?;
    module.global("tint")?.write(stream, &[-0.25_f32, 1.5])?;

    let mut out = Buffer::<f32>::zeroed(stream, 40 * 24)?;
    let mut total = Buffer::<f64>::zeroed(stream, 1)?;
    // `main` launches `stretch<2>`, so the module has it.
    let (stretch, sum) = (module.kernel("stretch<2>")?, module.kernel("sum")?);
    // SAFETY: the kernel writes out[..40 * 24] and nothing else.
    unsafe { stretch.launch(stream, Grid::cover([40, 24], [16, 16]), (&mut out, 40, 24)) }?;
    // SAFETY: the kernel reads as much of `out`, and writes total[0].
    unsafe { sum.launch(stream, Grid::cover([40 * 24], [64]), (&out, 40 * 24, &mut total)) }?;

    let tinted = |&pixel: &u8| (1.5 * f64::from(pixel) / 255.0 - 0.25).clamp(0.0, 1.0);
    let (total, expected) =
        (total.to_vec(stream)?[0], 4.0 * pixels.iter().map(tinted).sum::<f64>());
    if (total - expected).abs() > 0.001 {
        return Err(format!("the sum is {total}, and should be {expected}").into());
    }
    println!("sum {total:.2}");
    Ok(())
}

fn main() -> Outcome {
    run(&program(), &Context::new(0)?.stream()?)
}
