//! Grows spirals from noise with a cyclic cellular automaton. Each step reads one array through a
//! texture and writes another through a surface, since a kernel's textures miss its own writes.

#[path = "../common/mod.rs"]
mod common;

use common::scenery::{CORAL, CREAM, GOLD, NIGHT, PLUM, TEAL, gradient};
use common::{Colour, Outcome, Texels, check};
use cuda_tex::{Address, Array, Grid, Sampler, Stream};

const EXTENT: [usize; 2] = [315, 210];
const STATES: i32 = 12;
const STEPS: usize = 200;

/// One step on the CPU.
fn advance(before: &Texels<i32, 2>) -> Texels<i32, 2> {
    Texels::from_fn(EXTENT, |[x, y]| {
        let cell = |[dx, dy]: [i32; 2]| before.get([x as i32 + dx, y as i32 + dy], Address::Wrap);
        let state = before.values[y * EXTENT[0] + x];
        let next = (state + 1) % STATES;
        let neighbours = [[-1, 0], [1, 0], [0, -1], [0, 1]].map(cell);
        if neighbours.contains(&Some(next)) { next } else { state }
    })
}

pub fn render(stream: &Stream) -> Outcome<Texels<Colour, 2>> {
    let mut random = fastrand::Rng::with_seed(1);
    let noise = Texels::from_fn(EXTENT, |_| random.i32(0..STATES));

    let mut even = Array::from_slice(stream, EXTENT, &noise.values)?;
    let mut odd = Array::<i32, 2>::zeroed(stream, EXTENT)?;
    let sampler = Sampler::point().normalized().address(Address::Wrap);
    let mut steps =
        [(even.texture(sampler)?, odd.surface()?), (odd.texture(sampler)?, even.surface()?)];

    let ptx = include_str!("surface_write.ptx");
    let kernel = stream.context().load_ptx(ptx)?.kernel("advance")?;
    let (grid, size) = (Grid::cover(EXTENT, [16, 16]), EXTENT.map(|side| side as i32));
    for step in 0..STEPS {
        let (before, after) = &mut steps[step % 2];
        // SAFETY: the kernel writes one texel of `after` for each cell, and nothing else.
        unsafe { kernel.launch(stream, grid, (&*before, after, size, STATES)) }?;
    }
    let cells = Texels::new(EXTENT, [even, odd][STEPS % 2].to_vec(stream)?);

    let expected = (0..STEPS).fold(noise, |cells, _| advance(&cells));
    check("cells", &cells, 0.0, |[x, y]| expected.values[y * EXTENT[0] + x])?;

    let wheel = [NIGHT, PLUM, CORAL, GOLD, CREAM, TEAL, NIGHT];
    let colour = |&state: &i32| gradient(&wheel, state as f32 / STATES as f32);
    Ok(Texels::new(EXTENT, cells.values.iter().map(colour).collect()))
}

fn main() -> std::process::ExitCode {
    common::show(render)
}
