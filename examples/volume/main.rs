//! Casts rays through a 3D texture: an electron's cloud in a hydrogen atom. A 1D texture is the
//! lookup table that turns each density into a colour and an opacity.

#[path = "../common/mod.rs"]
mod common;
mod scene;

use common::scenery::NIGHT;
use common::{Outcome, Texels, check};
use cuda_tex::{Address, Array, Buffer, Float4, Grid, Sampler, Stream};

/// One step of 8 bits. Rounded weights move a fetch by a few 512ths of a voxel, which the table's
/// steepest slope turns into about 1/1000. A ray meets such slopes a few times, with either sign.
const TOLERANCE: f32 = 1.0 / 255.0;

pub fn render(stream: &Stream) -> Outcome<Texels<Float4, 2>> {
    let extent = if common::is_fake(stream) { [126, 84] } else { [630, 420] };
    let (density, table) = (scene::orbital(), scene::shells());
    let sampler = Sampler::linear().normalized();
    let volume = Array::from_slice(stream, density.extent, &density.values)?;
    let volume = volume.texture(sampler.address(Address::Border))?;
    let colours = Array::from_slice(stream, table.extent, &table.values)?.texture(sampler)?;
    let mut out = Buffer::<Float4>::zeroed(stream, extent[0] * extent[1])?;

    let module = stream.context().load_ptx(include_str!("volume.ptx"))?;
    let (cast, grid) = (module.kernel("cast")?, Grid::cover(extent, [16, 16]));
    let (camera, size) = (scene::camera(extent), extent.map(|side| side as i32));
    // SAFETY: the kernel writes one element of `out` for each pixel, and nothing else.
    unsafe { cast.launch(stream, grid, (&volume, &colours, camera, NIGHT, &mut out, size)) }?;
    let cloud = Texels::new(extent, out.to_vec(stream)?);

    check("cloud", &cloud, TOLERANCE, |[x, y]| {
        (0..camera.steps).rev().fold(NIGHT, |seen, step| {
            let at = camera.place([x as f32, y as f32, step as f32]);
            let [here, ..] = density.linear_normalized(at, Address::Border);
            let sample = table.linear_normalized([here], Address::Clamp);
            [0, 1, 2, 3].map(|channel| sample[channel] + (1.0 - sample[3]) * seen[channel])
        })
    })?;
    Ok(cloud)
}

fn main() -> std::process::ExitCode {
    common::show(render)
}
