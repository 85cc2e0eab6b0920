//! Draws a mirror ball, and what lies behind it, from a cubemap: a texture fetched by direction.

#[path = "../common/mod.rs"]
mod common;
mod world;

use common::{BILINEAR, Outcome, Texels, check, scenery};
use cuda_tex::{Address, Buffer, Cubemap, Face, Float4, Grid, Sampler, Stream};

const SIDE: usize = 500;
const EXTENT: [usize; 2] = [630, 420];
const RADIUS: f32 = 150.0;

pub fn render(stream: &Stream) -> Outcome<Texels<Float4, 2>> {
    let mut cubemap = Cubemap::zeroed(stream, SIDE)?;
    let mut faces = Vec::new();
    for face in Face::ALL {
        let view = scenery::paint([SIDE; 2], |at| world::colour(face.direction(at)));
        cubemap.face_mut(face)?.write(stream, &view.values)?;
        faces.push(view);
    }
    // Each face is clamped at its edges. `seamless()` would blend across them.
    let texture = cubemap.texture(Sampler::linear().unit_float())?;
    let mut out = Buffer::<Float4>::zeroed(stream, EXTENT[0] * EXTENT[1])?;

    let module = stream.context().load_ptx(include_str!("cubemap.ptx"))?;
    let (mirror_ball, grid) = (module.kernel("mirror_ball")?, Grid::cover(EXTENT, [16, 16]));
    let size = EXTENT.map(|side| side as i32);
    // SAFETY: the kernel writes one element of `out` for each pixel, and nothing else.
    unsafe { mirror_ball.launch(stream, grid, (&texture, &mut out, size, RADIUS)) }?;
    let ball = Texels::new(EXTENT, out.to_vec(stream)?);

    let [width, height] = EXTENT.map(|side| side as f32);
    check("ball", &ball, BILINEAR, |[x, y]| {
        let (right, up) = (x as f32 + 0.5 - width / 2.0, height / 2.0 - y as f32 - 0.5);
        let depth_squared = RADIUS * RADIUS - right * right - up * up;
        let (face, at) = world::project(if depth_squared > 0.0 {
            let (twice, away) = (2.0 * depth_squared.sqrt(), RADIUS * RADIUS);
            [twice * right, twice * up, away - 2.0 * depth_squared]
        } else {
            [right, up, height]
        });
        faces[face].linear_normalized(at, Address::Clamp)
    })?;
    Ok(ball)
}

fn main() -> std::process::ExitCode {
    common::show(render)
}
