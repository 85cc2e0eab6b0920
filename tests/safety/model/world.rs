//! The owners of one program, beside the values that each should hold.

use std::any::Any;
use std::time::Duration;

use cuda_tex::fake::Gpu;
use cuda_tex::*;
use fastrand::Rng;

use super::memory::{COUNT, Memory};
use crate::kernels::{Kernels, ROW};

const SLOTS: usize = 7;

pub struct World<'a> {
    pub rng: Rng,
    seed: u64,
    /// The seed of the latest step.
    latest: u64,
    fake: Option<&'a Gpu>,
    /// A stream that other programs may be using.
    common: &'a Stream,
    streams: [Stream; 3],
    kernels: Kernels,
    /// Memory, with its index in `values`.
    slots: Vec<(Memory, usize)>,
    /// What each memory ever made should hold. A bound texture or a graph may keep it past its
    /// slot.
    values: Vec<[u32; COUNT]>,
    offset: u32,
    bound: Option<usize>,
    /// A recorded copy, with its source's and its destination's indices in `values`.
    graph: Option<(Graph, usize, usize)>,
    /// To the library, an owner that is never touched again is one that was forgotten. These go
    /// after the last check, so that leaks can still be looked for.
    forgotten: Vec<Box<dyn Any + Send>>,
}

impl<'a> World<'a> {
    pub fn new(seed: u64, common: &'a Stream, fake: Option<&'a Gpu>) -> Result<Self> {
        let context = common.context();
        let slot = |index| Ok((Memory::zeroed(index % Memory::KINDS, common)?, index));
        Ok(Self {
            rng: Rng::with_seed(seed),
            seed,
            latest: 0,
            fake,
            common,
            streams: [context.stream()?, context.stream()?, context.stream()?],
            kernels: Kernels::load(context)?,
            slots: (0..SLOTS).map(slot).collect::<Result<_>>()?,
            values: vec![[0; COUNT]; SLOTS],
            offset: 0,
            bound: None,
            graph: None,
            forgotten: Vec::new(),
        })
    }

    pub fn step(&mut self) -> Result<()> {
        self.latest = self.rng.u64(..);
        self.repeat()
    }

    /// Takes the latest step again. The expected values change only once a step has succeeded.
    pub fn repeat(&mut self) -> Result<()> {
        let (rng, kernels, values) =
            (&mut Rng::with_seed(self.latest), &self.kernels, &mut self.values);
        let mut stream = || self.streams.get(rng.usize(..4)).unwrap_or(self.common);
        let (stream, other, context) = (stream(), stream(), self.common.context());
        let first = rng.usize(..SLOTS);
        let pair = [first, (first + rng.usize(1..SLOTS)) % SLOTS];
        let [(from, source), (to, target)] = self.slots.get_disjoint_mut(pair).unwrap();
        let (value, given) = (rng.u32(..), values[*source]);
        let expected = &mut values[*target];

        let mut gone: Option<Box<dyn Any + Send>> = None;
        match rng.u8(..44) {
            0..4 => {
                to.fill(stream, value)?;
                expected.fill(value);
            }
            4 => {
                let data = std::array::from_fn(|_| rng.u32(..));
                to.write(stream, &data)?;
                *expected = data;
            }
            5..7 => assert_eq!(to.read(stream)?, *expected, "seed {}", self.seed),
            7..13 => {
                to.copy_from(stream, from)?;
                *expected = given;
            }
            13..25 => match (from.texture()?, from.pointer()?, to.surface()?, to.pointer()?) {
                (Some(texture), _, _, Some(to)) => {
                    kernels.fetch(stream, &texture, to)?;
                    expected[..ROW].copy_from_slice(&given[..ROW]);
                    gone = Some(Box::new(texture));
                }
                (_, Some(from), Some(mut surface), _) => {
                    kernels.paint(stream, &from, &mut surface)?;
                    expected[..ROW].copy_from_slice(&given[..ROW]);
                    gone = Some(Box::new(surface));
                }
                (_, Some(from), _, Some(to)) => {
                    kernels.add(stream, &from, to)?;
                    let sums = given.map(|given| given.wrapping_add(self.offset));
                    expected[..ROW].copy_from_slice(&sums[..ROW]);
                }
                _ => {}
            },
            25 => {
                kernels.offset.fill(stream, value)?;
                self.offset = value;
            }
            26 => {
                if let Some(texture) = from.texture()? {
                    kernels.bind(stream, &texture)?;
                    self.bound = Some(*source);
                }
            }
            27..29 => {
                let bound = self.bound.filter(|bound| bound != target);
                if let (Some(bound), Some(to)) = (bound, to.pointer()?) {
                    kernels.fetch_bound(stream, to)?;
                    let texels = values[bound];
                    values[*target][..ROW].copy_from_slice(&texels[..ROW]);
                }
            }
            29..34 => {
                let new = Memory::zeroed(rng.usize(..Memory::KINDS), stream)?;
                gone = Some(Box::new(std::mem::replace(to, new)));
                *target = values.len();
                values.push([0; COUNT]);
            }
            34 => {
                let replaced = &mut self.streams[rng.usize(..3)];
                gone = Some(Box::new(std::mem::replace(replaced, context.stream()?)));
            }
            35..37 => match self.fake {
                Some(gpu) => gpu.run_pending(),
                None => kernels.linger(stream, Duration::from_micros(500))?,
            },
            37 => stream.wait(&other.record()?)?,
            38 => stream.synchronize()?,
            39 => {
                let graph = context.capture(|stream| to.copy_from(stream, from))?;
                self.graph = Some((graph, *source, *target));
            }
            40..42 => {
                if let Some((graph, source, target)) = &self.graph {
                    graph.launch(stream)?;
                    values[*target] = values[*source];
                }
            }
            42 => {
                // SAFETY: `stream` outlives it.
                let adopted = unsafe { Stream::from_raw(context, stream.raw(), ()) }?;
                to.copy_from(&adopted, from)?;
                *expected = given;
            }
            _ => match rng.u8(..4) {
                0 => stream.record()?.synchronize()?,
                // These also report an earlier release that was made to fail.
                1 => self.forgive(context.synchronize())?,
                2 => self.forgive(context.trim())?,
                _ => {
                    let new = Kernels::load(context)?;
                    gone = Some(Box::new(std::mem::replace(&mut self.kernels, new)));
                    (self.offset, self.bound) = (0, None);
                }
            },
        }
        self.forgotten.extend(gone.filter(|_| rng.u8(..10) == 0));
        Ok(())
    }

    fn forgive(&self, outcome: Result<()>) -> Result<()> {
        let planned = |call| self.fake.is_some_and(|gpu| gpu.failed_calls().contains(&call));
        match outcome {
            Err(Error::Driver { call, .. }) if planned(call) => Ok(()),
            outcome => outcome,
        }
    }

    /// Checks half of the memory, and drops the rest with its work unfinished.
    pub fn finish(mut self) -> Result<()> {
        for (memory, index) in self.slots.iter_mut().step_by(2) {
            assert_eq!(memory.read(self.common)?, self.values[*index], "seed {}", self.seed);
        }
        Ok(())
    }
}
