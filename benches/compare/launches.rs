//! Launches, and replays of graphs.

use std::ptr;

use cuda_tex::sys::*;
use cuda_tex::{Buffer, Context, Grid, Kernel, Stream};
use cudarc::driver::{LaunchConfig, PushKernelArg};

use crate::bare::{self, cu};
use crate::table::Row;
use crate::{Bench, Outcome, PTX};

const COUNT: usize = 32;
pub const LAUNCHES: usize = 500;

/// A stream with three buffers to add on it.
pub struct Adder {
    pub context: Context,
    pub stream: Stream,
    pub kernel: Kernel,
    pub inputs: [Buffer<f32>; 2],
    pub sum: Buffer<f32>,
}

impl Adder {
    pub fn new(bench: &Bench) -> Outcome<Self> {
        let stream = bench.context.stream()?;
        let inputs = [
            Buffer::from_slice(&stream, &[1.0; COUNT])?,
            Buffer::from_slice(&stream, &[2.0; COUNT])?,
        ];
        let (kernel, sum) = (bench.module.kernel("add")?, Buffer::zeroed(&stream, COUNT)?);
        Ok(Self { context: bench.context.clone(), stream, kernel, inputs, sum })
    }

    /// On `stream`, or else on its own.
    pub fn queue_checked(
        &mut self,
        stream: Option<&Stream>,
        launches: usize,
    ) -> cuda_tex::Result<()> {
        let ([a, b], grid) = (&self.inputs, Grid::cover([COUNT], [COUNT]));
        let stream = stream.unwrap_or(&self.stream);
        for _ in 0..launches {
            // SAFETY: the kernel touches `COUNT` elements of each buffer.
            unsafe { self.kernel.launch(stream, grid, (a, b, &mut self.sum, COUNT as i32)) }?;
        }
        Ok(())
    }

    fn checked(&mut self, launches: usize) -> Outcome {
        self.queue_checked(None, launches)?;
        Ok(self.stream.synchronize()?)
    }

    pub fn queue_bare(&self, launches: usize) -> Outcome {
        let values = [self.inputs[0].raw(), self.inputs[1].raw(), self.sum.raw(), COUNT as u64];
        (0..launches).try_for_each(|_| bare::launch(&self.kernel, &self.stream, COUNT, values))
    }

    fn bare(&mut self, launches: usize) -> Outcome {
        cu!(self, cuCtxSetCurrent(self.context.raw()));
        self.queue_bare(launches)?;
        cu!(self, cuStreamSynchronize(self.stream.raw()));
        Ok(())
    }

    /// Runs `work` on a cleared sum, and checks the result.
    pub fn check(&mut self, work: impl FnOnce(&mut Self) -> Outcome) -> Outcome {
        self.sum.fill(&self.stream, 0.0)?;
        work(self)?;
        assert_eq!(self.sum.to_vec(&self.stream)?, [3.0; COUNT]);
        Ok(())
    }
}

pub fn rows(bench: &Bench) -> Outcome {
    one_thread(bench)?;
    four_threads(bench)?;
    replay(bench, 2)?;
    replay(bench, LAUNCHES)
}

fn one_thread(bench: &Bench) -> Outcome {
    let adder = std::cell::RefCell::new(Adder::new(bench)?);
    adder.borrow_mut().check(|adder| adder.checked(1))?;

    let stream = &bench.cudarc;
    let kernel = stream.context().load_module(PTX.into())?.load_function("add")?;
    let (a, b) = (stream.clone_htod(&[1f32; COUNT])?, stream.clone_htod(&[2f32; COUNT])?);
    let mut sum = stream.alloc_zeros::<f32>(COUNT)?;
    let config =
        LaunchConfig { grid_dim: (1, 1, 1), block_dim: (COUNT as u32, 1, 1), shared_mem_bytes: 0 };
    bench.table.time(
        Row { repeats: LAUNCHES, goals: [0.97, 1.5], ..Row::new("launch, three buffers") },
        &mut || adder.borrow_mut().checked(LAUNCHES),
        &mut || adder.borrow_mut().bare(LAUNCHES),
        Some(&mut || {
            for _ in 0..LAUNCHES {
                // SAFETY: the kernel touches `COUNT` elements of each buffer.
                unsafe {
                    stream
                        .launch_builder(&kernel)
                        .arg(&a)
                        .arg(&b)
                        .arg(&mut sum)
                        .arg(&(COUNT as i32))
                        .launch(config)
                }?;
            }
            Ok(stream.synchronize()?)
        }),
    )
}

fn four_threads(bench: &Bench) -> Outcome {
    let adders =
        std::cell::RefCell::new((0..4).map(|_| Adder::new(bench)).collect::<Outcome<Vec<_>>>()?);
    let each = |way: fn(&mut Adder, usize) -> Outcome| {
        let mut adders = adders.borrow_mut();
        std::thread::scope(|scope| {
            let threads = Vec::from_iter(
                adders.iter_mut().map(|adder| scope.spawn(move || way(adder, 2 * LAUNCHES))),
            );
            threads
                .into_iter()
                .try_for_each(|thread| thread.join().expect("a launching thread panicked"))
        })
    };
    let row = Row { repeats: 8 * LAUNCHES, ..Row::new("launch, 4 threads with a stream each") };
    bench.table.time(row, &mut || each(Adder::checked), &mut || each(Adder::bare), None)
}

fn replay(bench: &Bench, launches: usize) -> Outcome {
    const REPLAYS: usize = 20;
    let mut adder = Adder::new(bench)?;
    let graph = bench.context.capture(|stream| adder.queue_checked(Some(stream), launches))?;
    adder.check(|adder| Ok(graph.launch(&adder.stream)?))?;

    let (stream, mut recorded, mut bare) = (&adder.stream, ptr::null_mut(), ptr::null_mut());
    cu!(bench, cuStreamBeginCapture(stream.raw(), CU_STREAM_CAPTURE_MODE_RELAXED));
    adder.queue_bare(launches)?;
    cu!(bench, cuStreamEndCapture(stream.raw(), &mut recorded));
    cu!(bench, cuGraphInstantiateWithFlags(&mut bare, recorded, 0));
    bench.table.time(
        Row {
            repeats: REPLAYS,
            goals: [0.95, 0.0],
            ..Row::new(format!("replay a graph of {launches} launches"))
        },
        &mut || {
            Ok((0..REPLAYS).try_for_each(|_| graph.launch(stream)).and(stream.synchronize())?)
        },
        &mut || {
            for _ in 0..REPLAYS {
                cu!(bench, cuGraphLaunch(bare, stream.raw()));
            }
            Ok(cu!(bench, cuStreamSynchronize(stream.raw())))
        },
        None,
    )?;
    cu!(bench, cuGraphExecDestroy(bare));
    Ok(cu!(bench, cuGraphDestroy(recorded)))
}

/// Each stream reads the same buffer and writes a word of its own. Afterwards the driver's waits stay
/// microseconds slower, so this row comes last.
pub fn many_readers(bench: &Bench) -> Outcome {
    const STREAMS: usize = 1000;
    let row = Row { repeats: 4 * STREAMS, ..Row::new("launch, one input on 1000 streams") };
    if !bench.table.wants(&row.name) {
        return Ok(());
    }
    let (kernel, input) =
        (bench.module.kernel("add")?, Buffer::from_slice(&bench.stream, &[1f32])?);
    let streams = Result::<Vec<_>, _>::from_iter((0..STREAMS).map(|_| bench.context.stream()))?;
    let mut sums = Result::<Vec<_>, _>::from_iter(streams.iter().map(|it| Buffer::zeroed(it, 1)))?;
    let addresses = Vec::from_iter(sums.iter().map(Buffer::<f32>::raw));
    let wait = || Ok(cu!(bench, cuCtxSynchronize()));
    bench.table.time(
        row,
        &mut || {
            for _ in 0..4 {
                for (stream, sum) in streams.iter().zip(&mut sums) {
                    // SAFETY: the kernel touches one element of each buffer.
                    unsafe {
                        kernel.launch(stream, Grid::cover([1], [1]), (&input, &input, sum, 1))
                    }?;
                }
            }
            wait()
        },
        &mut || {
            for _ in 0..4 {
                for (stream, &sum) in streams.iter().zip(&addresses) {
                    bare::launch(&kernel, stream, 1, [input.raw(), input.raw(), sum, 1])?;
                }
            }
            wait()
        },
        None,
    )?;
    assert_eq!(sums[STREAMS - 1].to_vec(&bench.stream)?, [2.0]);
    Ok(())
}
