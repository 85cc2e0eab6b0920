use crate::reader::{on_fake as cuda_tex, violations};

use cuda_tex::{Array, Buffer, Context, Grid, Program, Sampler};

const SOURCE: &str = r#"
__constant__ float gain;

__global__ void stretch(cudaTextureObject_t image, float* out, int width) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    if (x < width) out[x] = gain * tex2D<float>(image, (x + 0.5f) / width, 0.5f);
}"#;

fn main() -> cuda_tex::Result<()> {
    let context = Context::new(0)?;
    let stream = context.stream()?;
    let module = Program::new(SOURCE).load(&context)?;
    module.global::<f32>("gain")?.write(&stream, &[8.0])?;

    let image = Array::from_slice(&stream, [2, 1], &[0.0_f32, 1.0])?;
    let texture = image.texture(Sampler::linear().normalized())?;
    let mut out = Buffer::<f32>::zeroed(&stream, 4)?;

    let (kernel, grid) = (module.kernel("stretch")?, Grid::cover([4], [32]));
    // SAFETY: the kernel writes out[..4] and nothing else.
    unsafe { kernel.launch(&stream, grid, (&texture, &mut out, 4)) }?;
    assert_eq!(out.to_vec(&stream)?, [0.0, 2.0, 6.0, 8.0]);
    Ok(())
}

#[test]
#[ignore = "needs NVRTC"]
fn nvrtc_runs() {
    main().unwrap();
    assert_eq!(violations(), []);
}
