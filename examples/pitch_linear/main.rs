//! Times one kernel on a texture over pitched memory and on one over an array.
//!
//! Pitched memory has an address, so other kernels can write it with no surface and no copy. An
//! array is laid out so that neighbours along either axis are near one another.

#[path = "../common/mod.rs"]
mod common;

use common::{Outcome, Texels, check};
use cuda_tex::{Address, Array, Buffer, Grid, Pitched, Sampler, Stream};

const SHIFT: [i32; 2] = [700, -450];

pub fn compare(stream: &Stream) -> Outcome {
    let (extent, rounds) =
        if common::is_fake(stream) { ([301, 203], 1) } else { ([3001, 2003], 20) };
    let image = Texels::from_fn(extent, |[x, y]| (y * extent[0] + x) as i32);
    let pitched = Pitched::from_slice(stream, extent, &image.values)?;
    let mut array = Array::zeroed(stream, extent)?;
    stream.copy(&pitched, &mut array)?;

    let sampler = Sampler::point().normalized().address(Address::Wrap);
    let textures = [pitched.texture(sampler)?, array.texture(sampler)?];

    let ptx = include_str!("pitch_linear.ptx");
    let shift = stream.context().load_ptx(ptx)?.kernel("shift")?;
    let (grid, size) = (Grid::cover(extent, [256]), extent.map(|side| side as i32));

    for (walk, transposed) in [("along rows", false), ("down columns", true)] {
        for texture in &textures {
            let mut out = Buffer::<i32>::zeroed(stream, image.values.len())?;
            let mut launch = || {
                // SAFETY: the kernel writes one element of `out` for each texel, and nothing else.
                unsafe { shift.launch(stream, grid, (texture, &mut out, size, SHIFT, transposed)) }
            };
            launch()?;
            let start = stream.record()?;
            (0..rounds).try_for_each(|_| launch())?;
            let took = stream.record()?.since(&start)? / rounds;

            let what = format!("{}, {walk}, {took:.1?}", texture.kind());
            let shifted = Texels::new(extent, out.to_vec(stream)?);
            check(&what, &shifted, 0.0, |[x, y]| {
                let [x, y] = if transposed { [y, x] } else { [x, y] };
                image.point([x as i32 + SHIFT[0], y as i32 + SHIFT[1]], Address::Wrap)
            })?;
        }
    }
    Ok(())
}

fn main() -> std::process::ExitCode {
    common::run(|| common::on_device(compare))
}
