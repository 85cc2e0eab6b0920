//! Rotates a picture. The texture unit converts its bytes, blends between them, and makes whatever
//! lies outside it transparent.

#[path = "../common/mod.rs"]
mod common;

use common::{BILINEAR, Outcome, Texels, check, scenery};
use cuda_tex::{Address, Array, Buffer, Float4, Grid, Sampler, Stream};

const EXTENT: [usize; 2] = [630, 420];

pub fn render(stream: &Stream) -> Outcome<Texels<Float4, 2>> {
    let picture = scenery::paint(EXTENT, scenery::sunset);
    let [cos, sin] = [0.3f32.cos(), 0.3f32.sin()].map(|part| 1.25 * part);

    let sampler = Sampler::linear().unit_float().address(Address::Border);
    let texture = Array::from_slice(stream, EXTENT, &picture.values)?.texture(sampler)?;
    let mut out = Buffer::<Float4>::zeroed(stream, EXTENT[0] * EXTENT[1])?;

    let module = stream.context().load_ptx(include_str!("rotate.ptx"))?;
    let (rotate, grid) = (module.kernel("rotate")?, Grid::cover(EXTENT, [16, 16]));
    let size = EXTENT.map(|side| side as i32);
    // SAFETY: the kernel writes one element of `out` for each pixel, and nothing else.
    unsafe { rotate.launch(stream, grid, (&texture, &mut out, size, [cos, sin])) }?;
    let rotated = Texels::new(EXTENT, out.to_vec(stream)?);

    let [cx, cy] = EXTENT.map(|side| side as f32 / 2.0);
    check("rotated", &rotated, BILINEAR, |[x, y]| {
        let (dx, dy) = (x as f32 + 0.5 - cx, y as f32 + 0.5 - cy);
        let at = [cx + dx * cos - dy * sin, cy + dx * sin + dy * cos];
        picture.linear(at, Address::Border)
    })?;
    Ok(rotated)
}

fn main() -> std::process::ExitCode {
    common::show(render)
}
