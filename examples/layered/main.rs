//! Draws a map from tiles that are the layers of one texture. Each layer is filtered and clamped
//! by itself, so no tile bleeds into another as it would in an atlas.

#[path = "../common/mod.rs"]
mod common;

use common::scenery::{self, CORAL, CREAM, GOLD, NIGHT, TEAL};
use common::{BILINEAR, Colour, Outcome, Texels, check};
use cuda_tex::{Address, Buffer, Float4, Grid, LayeredArray, Sampler, Stream};

const TILE: usize = 48;
const CELL: usize = 70;
const MAP: [usize; 2] = [9, 6];
const EXTENT: [usize; 2] = [MAP[0] * CELL, MAP[1] * CELL];

/// Two ribbons that join the middles of the sides, in one of four ways.
fn tile(layer: usize, [u, v]: [f32; 2]) -> Colour {
    let arc = |x: f32, y: f32| (x.hypot(y) - 0.5).abs();
    let ribbons = match layer {
        0 => [arc(u, v), arc(1.0 - u, 1.0 - v)],
        1 => [arc(1.0 - u, v), arc(u, 1.0 - v)],
        2 => [(u - 0.5).abs(), (v - 0.5).abs()],
        _ => [(v - 0.5).abs(), (u - 0.5).abs()],
    };
    let stripes = [CREAM, GOLD, CORAL, NIGHT];
    let stripe = |distance: &f32| stripes.get((distance * 20.0) as usize);
    *ribbons.iter().find_map(stripe).unwrap_or(&TEAL)
}

pub fn render(stream: &Stream) -> Outcome<Texels<Float4, 2>> {
    let tiles = [0, 1, 2, 3].map(|layer| scenery::paint([TILE; 2], |at| tile(layer, at)));
    let mut random = fastrand::Rng::with_seed(3);
    let map = Texels::from_fn(MAP, |_| random.i32(0..6) % 4);

    let mut layers = LayeredArray::zeroed(stream, [TILE, TILE, tiles.len()])?;
    for (layer, tile) in tiles.iter().enumerate() {
        layers.layer_mut(layer)?.write(stream, &tile.values)?;
    }
    let texture = layers.texture(Sampler::linear().unit_float().normalized())?;
    let cells = Buffer::from_slice(stream, &map.values)?;
    let mut out = Buffer::<Float4>::zeroed(stream, EXTENT[0] * EXTENT[1])?;

    let module = stream.context().load_ptx(include_str!("layered.ptx"))?;
    let (lay_tiles, grid) = (module.kernel("lay_tiles")?, Grid::cover(EXTENT, [16, 16]));
    let size = EXTENT.map(|side| side as i32);
    // SAFETY: each pixel lies in one of `cells`, and the kernel writes its element of `out` alone.
    unsafe { lay_tiles.launch(stream, grid, (&texture, &cells, CELL as i32, &mut out, size)) }?;
    let laid = Texels::new(EXTENT, out.to_vec(stream)?);

    check("tiles", &laid, BILINEAR, |[x, y]| {
        let layer = map.values[y / CELL * MAP[0] + x / CELL];
        let at = [x, y].map(|at| ((at % CELL) as f32 + 0.5) / CELL as f32);
        tiles[layer as usize].linear_normalized(at, Address::Clamp)
    })?;
    Ok(laid)
}

fn main() -> std::process::ExitCode {
    common::show(render)
}
