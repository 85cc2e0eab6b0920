//! Launches, and ordering between streams.

use std::ffi::c_void;
use std::ptr;

use cuda_tex::sys::*;
use cuda_tex::{Buffer, Context, Grid, Kernel, Pinned, Stream};
use cudarc::driver::{LaunchConfig, PushKernelArg};

use crate::bare::cu;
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
        let mut values = [self.inputs[0].raw(), self.inputs[1].raw(), self.sum.raw(), COUNT as u64];
        let mut arguments = values.each_mut().map(|value| ptr::from_mut(value).cast::<c_void>());
        let (kernel, stream, arguments) =
            (self.kernel.raw(), self.stream.raw(), arguments.as_mut_ptr());
        for _ in 0..launches {
            cu!(
                self,
                cuLaunchKernel(
                    kernel,
                    1,
                    1,
                    1,
                    COUNT as u32,
                    1,
                    1,
                    0,
                    stream,
                    arguments,
                    ptr::null_mut()
                )
            );
        }
        Ok(())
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
    replay(bench, LAUNCHES)?;
    double_buffered(bench)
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

/// One stream uploads into one buffer while another computes on the other.
fn double_buffered(bench: &Bench) -> Outcome {
    const FRAMES: usize = 32;
    const WORDS: usize = 2 << 20;
    const NANOSECONDS: i32 = 150_000;
    let (upload, compute, kernel) =
        (bench.context.stream()?, bench.context.stream()?, bench.module.kernel("digest")?);
    let frame = Pinned::from_slice(&bench.context, &vec![1u32; WORDS])?;
    let mut buffers = [Buffer::zeroed(&upload, WORDS)?, Buffer::zeroed(&upload, WORDS)?];
    let (mut total, mut runs) = (Buffer::<u32>::zeroed(&compute, 1)?, [0, 0]);
    let (addresses, total_address) = (buffers.each_ref().map(Buffer::raw), total.raw());
    let mut events = [ptr::null_mut(); 4];
    for event in &mut events {
        cu!(bench, cuEventCreate(event, CU_EVENT_DISABLE_TIMING.0));
    }
    let [our_runs, bare_runs] = &mut runs;
    bench.table.time(
        Row {
            repeats: FRAMES,
            bytes: 4 * WORDS,
            goals: [0.95, 0.0],
            ..Row::new("double-buffered upload and launch, 8 MiB")
        },
        &mut || {
            for index in 0..FRAMES {
                let buffer = &mut buffers[index % 2];
                upload.copy(&frame, buffer)?;
                // SAFETY: the kernel touches one element of each buffer.
                unsafe {
                    kernel.launch(
                        &compute,
                        Grid::cover([1], [1]),
                        (&*buffer, &mut total, NANOSECONDS),
                    )
                }?;
            }
            *our_runs += FRAMES;
            Ok(compute.synchronize()?)
        },
        &mut || {
            for index in 0..FRAMES {
                let (filled, free) = (events[index % 2], events[2 + index % 2]);
                let mut values = [addresses[index % 2], total_address, NANOSECONDS as u64];
                let mut arguments =
                    values.each_mut().map(|value| ptr::from_mut(value).cast::<c_void>());
                cu!(bench, cuStreamWaitEvent(upload.raw(), free, 0));
                cu!(
                    bench,
                    cuMemcpyAsync(addresses[index % 2], frame.raw(), 4 * WORDS, upload.raw())
                );
                cu!(bench, cuEventRecord(filled, upload.raw()));
                cu!(bench, cuStreamWaitEvent(compute.raw(), filled, 0));
                cu!(
                    bench,
                    cuLaunchKernel(
                        kernel.raw(),
                        1,
                        1,
                        1,
                        1,
                        1,
                        1,
                        0,
                        compute.raw(),
                        arguments.as_mut_ptr(),
                        ptr::null_mut()
                    )
                );
                cu!(bench, cuEventRecord(free, compute.raw()));
            }
            *bare_runs += FRAMES;
            cu!(bench, cuStreamSynchronize(compute.raw()));
            Ok(())
        },
        None,
    )?;
    assert_eq!(total.to_vec(&compute)?, [(runs[0] + runs[1]) as u32]);
    for event in events {
        cu!(bench, cuEventDestroy(event));
    }
    Ok(())
}
