//! Threads that make random calls on the same memory at once: on slices, through the staging ring,
//! by graphs, kernels and `external`. Some order of whole calls must give all that they see.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::thread;

use cuda_tex::*;
use fastrand::Rng;

use super::orders::{Call, Effect, has_order};
use crate::kernels::{Kernels, ROW};
use crate::lab::Lab;
use crate::support::{Outcome, setting};
use crate::threads::race;

const THREADS: usize = 3;
/// The calls of each thread between two looks at all the memory.
const CALLS: usize = if cfg!(miri) { 2 } else { 40 };
const WIDTH: usize = 128;
const HEIGHT: usize = 2 * THREADS;

// Each row is two cells: the `ROW` elements that kernels touch, and the rest. These are the numbers
// of the first rows.
const BUFFER: usize = 0;
const ARRAY: usize = HEIGHT;
const LAYERS: usize = 2 * HEIGHT;

fn cells(first_row: usize, rows: usize) -> Range<usize> {
    2 * first_row..2 * (first_row + rows)
}

fn cells_in(elements: &[u32]) -> Vec<u32> {
    let cells = elements.chunks(WIDTH).flat_map(|row| [&row[..ROW], &row[ROW..]]);
    cells
        .inspect(|cell| assert!(cell.iter().all(|it| *it == cell[0])))
        .map(|cell| cell[0])
        .collect()
}

fn saw(first_row: usize, elements: &[u32]) -> Effect {
    Effect::Saw(2 * first_row, cells_in(elements))
}

/// What every thread can reach.
struct Shared<'a> {
    kernels: &'a Kernels,
    common: &'a Stream,
    array: AnyArray,
    layers: AnyArray,
    /// The buffer's address, and a texture that lets `external` declare all of it.
    buffer: (u64, Texture),
    graphs: Vec<(Graph, Effect)>,
    clock: AtomicU64,
}

/// One thread's owners. Typed arrays are further owners of the shared ones.
struct Own {
    rng: Rng,
    stream: Stream,
    array: Array<u32, 2>,
    layers: LayeredArray<u32, 2>,
    private: Buffer<u32>,
}

impl Own {
    /// `slice` is the thread's two rows of the buffer, from `row` on.
    fn call(
        &mut self,
        shared: &Shared<'_>,
        slice: &mut ViewMut<'_, u32, 1>,
        row: usize,
    ) -> Result<Effect> {
        let Self { rng, array, layers, private, .. } = self;
        let stream = if rng.u8(..4) == 0 { shared.common } else { &self.stream };
        let (value, first) = (rng.u32(..), rng.usize(..HEIGHT - 1));
        let (rows, driver) = (rng.usize(1..=HEIGHT - first), stream.context().driver());
        let (origin, extent, pair) = ([0, first], [WIDTH, rows], [WIDTH, 2]);
        Ok(match rng.u8(..20) {
            0 | 1 => {
                array.region_mut(origin, extent)?.write(stream, &vec![value; WIDTH * rows])?;
                Effect::Set(cells(ARRAY + first, rows), value)
            }
            2 => {
                layers.region_mut(origin, extent)?.fill(stream, value)?;
                Effect::Set(cells(LAYERS + first, rows), value)
            }
            3 => {
                layers.copy_within(stream, [0, 0], [0, HEIGHT / 2], [WIDTH, HEIGHT / 2])?;
                Effect::Copy(cells(LAYERS, HEIGHT / 2), 2 * (LAYERS + HEIGHT / 2))
            }
            4 | 5 => saw(ARRAY + first, &array.region(origin, extent)?.to_vec(stream)?),
            6 => saw(LAYERS, &layers.to_vec(stream)?),
            7 => saw(row, &slice.to_vec(stream)?),
            8 => slice
                .write(stream, &[value; 2 * WIDTH])
                .map(|()| Effect::Set(cells(row, 2), value))?,
            9 => slice
                .slice_mut(WIDTH..)?
                .fill(stream, value)
                .map(|()| Effect::Set(cells(row + 1, 1), value))?,
            10 => {
                stream.copy(&slice.view(pair)?, &mut layers.region_mut(origin, pair)?)?;
                Effect::Copy(cells(row, 2), 2 * (LAYERS + first))
            }
            11 => {
                stream.copy(&array.region(origin, pair)?, &mut slice.view_mut(pair)?)?;
                Effect::Copy(cells(ARRAY + first, 2), 2 * row)
            }
            12 => {
                let texture = array.texture(Sampler::point())?;
                shared.kernels.fetch(stream, &texture, slice.slice_mut(..ROW)?)?;
                Effect::Copy(2 * ARRAY..2 * ARRAY + 1, 2 * row)
            }
            13 => {
                shared.kernels.paint(stream, slice.slice(..ROW)?, &mut array.surface()?)?;
                Effect::Copy(2 * row..2 * row + 1, 2 * ARRAY)
            }
            14..17 => {
                let (graph, effect) = &shared.graphs[rng.usize(..shared.graphs.len())];
                graph.launch(stream).map(|()| effect.clone())?
            }
            17 => {
                let start = slice.raw();
                let fill_rows = |raw| {
                    (0..2).try_for_each(|at| -> Result<()> {
                        thread::yield_now();
                        // SAFETY: it is a row of the slice.
                        Ok(unsafe {
                            driver.cuMemsetD32Async(
                                start + 4 * at * WIDTH as u64,
                                value,
                                WIDTH,
                                raw,
                            )
                        }?
                        .result()?)
                    })
                };
                stream.external((&mut *slice,), fill_rows)??;
                Effect::Set(cells(row, 2), value)
            }
            _ => {
                let ((from, texture), to) = (&shared.buffer, private.raw());
                let copy_rows = |raw| {
                    (0..4 * (WIDTH * HEIGHT) as u64).step_by(4 * WIDTH).try_for_each(
                        |at| -> Result<()> {
                            // SAFETY: it is a row of each buffer.
                            unsafe { driver.cuMemcpyAsync(to + at, from + at, 4 * WIDTH, raw) }?
                                .result()?;
                            // The closure calls back, on another stream.
                            if at == 0 {
                                Buffer::<u8>::zeroed(shared.common, 1).map(drop)
                            } else {
                                Ok(())
                            }
                        },
                    )
                };
                stream.external((texture, &mut *private), copy_rows)??;
                saw(BUFFER, &private.to_vec(stream)?)
            }
        })
    }
}

fn run(lab: &Lab, seed: u64, steps: u64) -> Result<()> {
    let (stream, context, extent) = (&lab.stream, &lab.context, [WIDTH, HEIGHT]);
    let mut buffer = Buffer::<u32>::zeroed(stream, WIDTH * HEIGHT)?;
    let (mut array, layers) =
        (Array::<u32, 2>::zeroed(stream, extent)?, LayeredArray::<u32, 2>::zeroed(stream, extent)?);
    let graphs = vec![
        (context.capture(|on| buffer.fill(on, 1))?, Effect::Set(cells(BUFFER, HEIGHT), 1)),
        (
            context.capture(|on| buffer.slice_mut(WIDTH..3 * WIDTH)?.fill(on, 2))?,
            Effect::Set(cells(BUFFER + 1, 2), 2),
        ),
        (
            context.capture(|on| on.copy(&buffer.view(extent)?, &mut array))?,
            Effect::Copy(cells(BUFFER, HEIGHT), 2 * ARRAY),
        ),
        (
            context.capture(|on| on.copy(&layers, &mut buffer.view_mut(extent)?))?,
            Effect::Copy(cells(LAYERS, HEIGHT), 2 * BUFFER),
        ),
    ];
    let shared = Shared {
        kernels: &lab.kernels,
        common: stream,
        array: array.into(),
        layers: layers.into(),
        buffer: (buffer.raw(), buffer.texture(Sampler::point())?),
        graphs,
        clock: 0.into(),
    };
    let own = |index| {
        let (array, layers) = (shared.array.typed()?, shared.layers.typed()?);
        let (rng, private) =
            (Rng::with_seed(seed << 8 | index), Buffer::zeroed(stream, WIDTH * HEIGHT)?);
        Ok(Own { rng, stream: context.stream()?, array, layers, private })
    };
    let mut owners = Result::<Vec<_>>::from_iter((0..THREADS as u64).map(own))?;

    let mut before = vec![0; cells(0, 3 * HEIGHT).end];
    for round in 0..steps.div_ceil((THREADS * CALLS) as u64) {
        let [first, mut rest] = buffer.split_at_mut(2 * WIDTH)?;
        let [second, third] = rest.split_at_mut(2 * WIDTH)?;
        let parts = Vec::from_iter(
            owners.iter_mut().zip([first, second, third]).map(std::sync::Mutex::new),
        );
        let calls = race(THREADS, |index| {
            let (own, slice) = &mut *parts[index].lock().unwrap();
            let mut call = || {
                let start = shared.clock.fetch_add(1, SeqCst);
                let effect = own.call(&shared, slice, BUFFER + 2 * index)?;
                Ok(Call { effect, time: start..shared.clock.fetch_add(1, SeqCst) })
            };
            (0..CALLS).map(|_| call()).collect()
        })?;
        let all = [
            buffer.to_vec(stream)?,
            owners[0].array.to_vec(stream)?,
            owners[0].layers.to_vec(stream)?,
        ];
        let after = cells_in(&all.concat());
        assert!(
            has_order(&before, &calls, &after),
            "seed {seed}, round {round}: {before:?} {calls:?} {after:?}"
        );
        before = after;
    }
    Ok(())
}

#[test]
fn threads_that_share_memory_see_some_order_of_whole_calls() -> Outcome {
    let lab = Lab::new();
    let steps = setting("CUDA_TEX_TEST_STEPS", if cfg!(miri) { 10 } else { 12_000 });
    // A slot holds one row, and threads that find the one ring taken go through the driver.
    let budget = Budget { staging_bytes: 16 << 10, ..Budget::default() };
    Ok(lab.with_budget(budget, || run(&lab, setting("CUDA_TEX_TEST_SEED", 0), steps))?)
}
