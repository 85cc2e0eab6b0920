//! Enlarges a small picture with a bicubic filter: 16 point fetches for each pixel, which the
//! texture unit caches, converts and clamps. The left part shows the texels as they are.

#[path = "../common/mod.rs"]
mod common;

use common::{Colour, Outcome, Texels, check, scenery};
use cuda_tex::{Address, Array, Buffer, Float4, Grid, Sampler, Stream};

const SMALL: [usize; 2] = [45, 30];
const ZOOM: usize = 14;
const EXTENT: [usize; 2] = [SMALL[0] * ZOOM, SMALL[1] * ZOOM];
const SPLIT: usize = 28 * ZOOM;

/// Point fetches are exact, which leaves the rounding of `f32`: a few units in each of 16 terms.
const TOLERANCE: f32 = 32.0 * f32::EPSILON;

/// The Catmull-Rom spline at `at`, through the texels that `texel` gives by their index.
fn spline(at: f32, texel: impl Fn(i32) -> Colour) -> Colour {
    let (index, t) = ((at - 0.5).floor() as i32, (at - 0.5).rem_euclid(1.0));
    let four = [-1, 0, 1, 2].map(|step| texel(index + step));
    [0, 1, 2, 3].map(|channel| {
        let [a, b, c, d] = four.map(|colour| colour[channel]);
        let (cubic, square) = (3.0 * (b - c) + d - a, 2.0 * a - 5.0 * b + 4.0 * c - d);
        b + 0.5 * t * (c - a + t * (square + t * cubic))
    })
}

pub fn render(stream: &Stream) -> Outcome<Texels<Float4, 2>> {
    let small = scenery::paint(SMALL, scenery::sunset);
    let array = Array::from_slice(stream, SMALL, &small.values)?;
    let texture = array.texture(Sampler::point().unit_float())?;
    let mut out = Buffer::<Float4>::zeroed(stream, EXTENT[0] * EXTENT[1])?;

    let module = stream.context().load_ptx(include_str!("bicubic.ptx"))?;
    let (enlarge, grid) = (module.kernel("enlarge")?, Grid::cover(EXTENT, [16, 16]));
    let size = EXTENT.map(|side| side as i32);
    let args = (&texture, ZOOM as f32, SPLIT as i32, &mut out, size);
    // SAFETY: the kernel writes one element of `out` for each pixel, and nothing else.
    unsafe { enlarge.launch(stream, grid, args) }?;
    let large = Texels::new(EXTENT, out.to_vec(stream)?);

    check("enlarged", &large, TOLERANCE, |[x, y]| {
        let [u, v] = [x, y].map(|at| (at as f32 + 0.5) / ZOOM as f32);
        let texel = |column, row| small.point([column, row], Address::Clamp);
        match x {
            ..SPLIT => texel(u as i32, v as i32),
            _ => spline(v, |row| spline(u, |column| texel(column, row))),
        }
    })?;
    Ok(large)
}

fn main() -> std::process::ExitCode {
    common::show(render)
}
