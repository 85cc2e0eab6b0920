//! Copies, kernels and host work that overlap. cuda-tex's side has no event, and the driver's side
//! has them placed by hand.

use std::cell::Cell;
use std::ptr;
use std::time::{Duration, Instant};

use cuda_tex::sys::*;
use cuda_tex::{Buffer, Grid, Kernel, KernelArg, Pinned, Stream};

use crate::bare::{self, cu};
use crate::table::Row;
use crate::{Bench, Outcome};

const FRAMES: usize = 32;
/// An 8 MiB frame, which takes about 150 µs to cross PCIe 5.
const WORDS: usize = 2 << 20;

pub fn rows(bench: &Bench) -> Outcome {
    double_buffered_upload(bench)?;
    host_consumes_last_frame(bench)?;
    kernel_beside_download(bench)?;
    chunks(bench)
}

fn row(name: &str, repeats: usize) -> Row {
    Row { repeats, bytes: 4 * WORDS, goals: [0.95, 0.0], ..Row::new(name) }
}

/// The kernel `digest`, which adds one word to another in about the time of a frame's copy.
struct Digest {
    kernel: Kernel,
    launches: Cell<u32>,
}

impl Digest {
    const NANOSECONDS: i32 = 150_000;

    fn new(bench: &Bench) -> Outcome<Self> {
        Ok(Self { kernel: bench.module.kernel("digest")?, launches: Cell::new(0) })
    }

    fn checked(&self, stream: &Stream, input: impl KernelArg, total: impl KernelArg) -> Outcome {
        self.launches.update(|count| count + 1);
        let arguments = (input, total, Self::NANOSECONDS);
        // SAFETY: the kernel touches one element of each.
        Ok(unsafe { self.kernel.launch(stream, Grid::cover([1], [1]), arguments) }?)
    }

    fn bare(&self, stream: &Stream, input: u64, total: u64) -> Outcome {
        self.launches.update(|count| count + 1);
        bare::launch(&self.kernel, stream, 1, [input, total, Self::NANOSECONDS as u64])
    }
}

/// One event for each of two alternating frames.
struct Events<'a>(&'a Bench, [CUevent; 2]);

impl<'a> Events<'a> {
    fn new(bench: &'a Bench) -> Outcome<Self> {
        let mut events = [ptr::null_mut(); 2];
        for event in &mut events {
            cu!(bench, cuEventCreate(event, CU_EVENT_DISABLE_TIMING.0));
        }
        Ok(Self(bench, events))
    }

    fn record(&self, frame: usize, stream: &Stream) -> Outcome {
        Ok(cu!(self.0, cuEventRecord(self.1[frame % 2], stream.raw())))
    }

    fn wait(&self, frame: usize, stream: &Stream) -> Outcome {
        Ok(cu!(self.0, cuStreamWaitEvent(stream.raw(), self.1[frame % 2], 0)))
    }

    fn synchronize(&self, frame: usize) -> Outcome {
        Ok(cu!(self.0, cuEventSynchronize(self.1[frame % 2])))
    }
}

impl Drop for Events<'_> {
    fn drop(&mut self) {
        for event in self.1 {
            // SAFETY: it was made by `new`.
            let _ = unsafe { self.0.context.driver().cuEventDestroy(event) };
        }
    }
}

fn bare_copy(bench: &Bench, stream: &Stream, from: u64, to: u64) -> Outcome {
    Ok(cu!(bench, cuMemcpyAsync(to, from, 4 * WORDS, stream.raw())))
}

fn two_frames(stream: &Stream) -> Outcome<[Buffer<u32>; 2]> {
    Ok([Buffer::zeroed(stream, WORDS)?, Buffer::zeroed(stream, WORDS)?])
}

fn two_host_frames(bench: &Bench) -> Outcome<[Pinned<u32>; 2]> {
    Ok([Pinned::zeroed(&bench.context, WORDS)?, Pinned::zeroed(&bench.context, WORDS)?])
}

/// One stream uploads into one buffer while another computes on the other.
fn double_buffered_upload(bench: &Bench) -> Outcome {
    let (upload, compute) = (&bench.context.stream()?, &bench.context.stream()?);
    let (digest, filled, free) = (Digest::new(bench)?, Events::new(bench)?, Events::new(bench)?);
    let source = Pinned::from_slice(&bench.context, &vec![1u32; WORDS])?;
    let (mut frames, mut total) = (two_frames(upload)?, Buffer::<u32>::zeroed(compute, 1)?);
    let (addresses, total_address) = (frames.each_ref().map(Buffer::raw), total.raw());
    bench.table.time(
        row("pipeline: upload frame k beside kernel k - 1", FRAMES),
        &mut || {
            for k in 0..FRAMES {
                upload.copy(&source, &mut frames[k % 2])?;
                digest.checked(compute, &frames[k % 2], &mut total)?;
            }
            Ok(compute.synchronize()?)
        },
        &mut || {
            for k in 0..FRAMES {
                free.wait(k, upload)?;
                bare_copy(bench, upload, source.raw(), addresses[k % 2])?;
                filled.record(k, upload)?;
                filled.wait(k, compute)?;
                digest.bare(compute, addresses[k % 2], total_address)?;
                free.record(k, compute)?;
            }
            Ok(cu!(bench, cuStreamSynchronize(compute.raw())))
        },
        None,
    )?;
    assert_eq!(total.to_vec(compute)?, [digest.launches.get()]);
    Ok(())
}

/// One stream makes and downloads frame k, while the host works on frame k - 1.
fn host_consumes_last_frame(bench: &Bench) -> Outcome {
    let (stream, digest, arrived) =
        (&bench.context.stream()?, Digest::new(bench)?, Events::new(bench)?);
    let (one, mut frame) = (Buffer::from_slice(stream, &[1u32])?, Buffer::zeroed(stream, WORDS)?);
    let mut hosts = two_host_frames(bench)?;
    let (address, host_addresses) = (frame.raw(), hosts.each_ref().map(Pinned::raw));
    let consumed = Cell::new(0);
    let consume = |first_word: u32| {
        consumed.update(|count| count + 1);
        assert_eq!(first_word, consumed.get());
        let start = Instant::now();
        while start.elapsed() < Duration::from_micros(250) {}
    };
    bench.table.time(
        row("pipeline: the host consumes frame k - 1 beside kernel k", FRAMES),
        &mut || {
            for k in 0..=FRAMES {
                if k < FRAMES {
                    digest.checked(stream, &one, &mut frame)?;
                    stream.copy(&frame, &mut hosts[k % 2])?;
                }
                if let Some(last) = k.checked_sub(1) {
                    consume(hosts[last % 2].lock()?[0]);
                }
            }
            Ok(())
        },
        &mut || {
            for k in 0..=FRAMES {
                if k < FRAMES {
                    digest.bare(stream, one.raw(), address)?;
                    bare_copy(bench, stream, address, host_addresses[k % 2])?;
                    arrived.record(k, stream)?;
                }
                if let Some(last) = k.checked_sub(1) {
                    arrived.synchronize(last)?;
                    // SAFETY: the device's address of pinned memory is the host's, and its copy is over.
                    consume(unsafe { *(host_addresses[last % 2] as *const u32) });
                }
            }
            Ok(())
        },
        None,
    )
}

/// One stream makes frame k, and only then is another told to download frame k - 1.
fn kernel_beside_download(bench: &Bench) -> Outcome {
    let (compute, download) = (&bench.context.stream()?, &bench.context.stream()?);
    let (digest, made, free) = (Digest::new(bench)?, Events::new(bench)?, Events::new(bench)?);
    let (one, mut frames) = (Buffer::from_slice(compute, &[1u32])?, two_frames(compute)?);
    let mut hosts = two_host_frames(bench)?;
    let addresses = frames.each_ref().map(Buffer::raw);
    let host_addresses = hosts.each_ref().map(Pinned::raw);
    bench.table.time(
        row("pipeline: download frame k - 1 beside kernel k", FRAMES),
        &mut || {
            for k in 0..=FRAMES {
                if k < FRAMES {
                    digest.checked(compute, &one, &mut frames[k % 2])?;
                }
                if let Some(last) = k.checked_sub(1) {
                    download.copy(&frames[last % 2], &mut hosts[last % 2])?;
                }
            }
            Ok(download.synchronize()?)
        },
        &mut || {
            for k in 0..=FRAMES {
                if k < FRAMES {
                    free.wait(k, compute)?;
                    digest.bare(compute, one.raw(), addresses[k % 2])?;
                    made.record(k, compute)?;
                }
                if let Some(last) = k.checked_sub(1) {
                    made.wait(last, download)?;
                    bare_copy(bench, download, addresses[last % 2], host_addresses[last % 2])?;
                    free.record(last, download)?;
                }
            }
            Ok(cu!(bench, cuStreamSynchronize(download.raw())))
        },
        None,
    )?;
    assert_eq!(hosts[0].lock()?[0] + hosts[1].lock()?[0], digest.launches.get());
    Ok(())
}

/// Each chunk of one buffer is uploaded, worked on and downloaded by one of four streams.
fn chunks(bench: &Bench) -> Outcome {
    const CHUNKS: usize = 16;
    let streams = Result::<Vec<_>, _>::from_iter((0..4).map(|_| bench.context.stream()))?;
    let (digest, one) = (Digest::new(bench)?, Buffer::from_slice(&bench.stream, &[1u32])?);
    let input = Pinned::from_slice(&bench.context, &vec![1u32; CHUNKS * WORDS])?;
    let mut output = Pinned::<u32>::zeroed(&bench.context, CHUNKS * WORDS)?;
    let mut buffer = Buffer::<u32>::zeroed(&bench.stream, CHUNKS * WORDS)?;
    let addresses = [input.raw(), buffer.raw(), output.raw()];
    bench.table.time(
        row("pipeline: one buffer in 16 chunks on 4 streams", CHUNKS),
        &mut || {
            for (chunk, stream) in (0..CHUNKS).zip(streams.iter().cycle()) {
                let part = || chunk * WORDS..(chunk + 1) * WORDS;
                stream.copy(&input.slice(part())?, &mut buffer.slice_mut(part())?)?;
                digest.checked(stream, &one, buffer.slice_mut(part())?)?;
                stream.copy(&buffer.slice(part())?, &mut output.slice_mut(part())?)?;
            }
            Ok(streams.iter().try_for_each(Stream::synchronize)?)
        },
        &mut || {
            for (chunk, stream) in (0..CHUNKS).zip(streams.iter().cycle()) {
                let [input, buffer, output] = addresses.map(|it| it + (4 * chunk * WORDS) as u64);
                bare_copy(bench, stream, input, buffer)?;
                digest.bare(stream, one.raw(), buffer)?;
                bare_copy(bench, stream, buffer, output)?;
            }
            streams.iter().try_for_each(|it| Ok(cu!(bench, cuStreamSynchronize(it.raw()))))
        },
        None,
    )?;
    if digest.launches.get() > 0 {
        assert!(output.lock()?.chunks(WORDS).all(|chunk| chunk[..2] == [2, 1]));
    }
    Ok(())
}
