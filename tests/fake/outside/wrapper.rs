use cuda_tex::{Array, Buffer, Context, Grid, Result, Sampler};

/// `count` points of the gradient through `stops`, times `gain`.
pub fn fade(context: &Context, stops: &[f32], gain: f32, count: u16) -> Result<Vec<f32>> {
    let stream = context.stream()?;
    let module = context.load_ptx(include_str!("fade.ptx"))?;
    module.global::<f32>("gain")?.write(&stream, &[gain])?;
    let gradient = Array::from_slice(&stream, [stops.len()], stops)?;
    let texture = gradient.texture(Sampler::linear().normalized())?;
    let mut out = Buffer::<f32>::zeroed(&stream, count.into())?;

    let (kernel, grid) = (module.kernel("fade")?, Grid::cover([out.len()], [64]));
    // SAFETY: the kernel writes out[..count] and nothing else.
    unsafe { kernel.launch(&stream, grid, (&texture, &mut out, i32::from(count))) }?;
    out.to_vec(&stream)
}
