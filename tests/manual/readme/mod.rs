mod first;
mod second;

use cuda_tex::fake::Gpu;
use cuda_tex::{Buffer, Grid, Program};

use crate::reader::assert_quotes;
use crate::support::Outcome;

#[test]
#[ignore = "needs NVRTC"]
fn nvrtc_the_race_is_reported_as_shown_and_a_barrier_ends_it() -> Outcome {
    let run = |source: &str| -> cuda_tex::Result<_> {
        let gpu = Gpu::new();
        let stream = gpu.context()?.stream()?;
        let module = Program::named("reverse.cu", source).load(stream.context())?;
        let mut data = Buffer::from_slice(&stream, &Vec::from_iter(0..64))?;
        // SAFETY: the kernel reads and writes data[..64].
        unsafe { module.kernel("reverse")?.launch(&stream, Grid::new([1], [64]), (&mut data,)) }?;
        Ok((data.to_vec(&stream)?, gpu.violations()))
    };
    let source = include_str!("../cu/reverse.cu");
    let (_, reports) = run(source)?;
    assert_quotes(include_str!("../../../README.md"), &reports[0]);
    assert_quotes(include_str!("../../../docs/interpreter.md"), &reports[0]);

    let fixed = source.replace("    data[", "    __syncthreads();\n    data[");
    assert_eq!(run(&fixed)?, (Vec::from_iter((0..64).rev()), vec![]));
    Ok(())
}
