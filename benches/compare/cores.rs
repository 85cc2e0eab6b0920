//! Copies of ordinary host memory with few cores, with busy ones, and against the link's own rate.

use std::cell::RefCell;
use std::process::{Child, Command};
use std::sync::Barrier;
use std::time::Duration;

use cuda_tex::{Budget, Buffer, Pinned, Stream};

use crate::arena::MIB;
use crate::bare::{self, End};
use crate::table::{Row, Sample};
use crate::{Bench, Outcome};

/// The argument that makes this program keep a core busy.
pub const SPIN: &str = "--spin";
const FRAME_BYTES: usize = 1920 * 1080 * 4;

/// Spins until its parent has gone.
pub fn spin() -> ! {
    let parent = std::os::unix::process::parent_id();
    while std::os::unix::process::parent_id() == parent {
        (0..1_000_000).for_each(|count| _ = std::hint::black_box(count));
    }
    std::process::exit(0)
}

/// Keeps the calling thread to some of its cores, and other processes spinning on them.
struct Confined {
    before: libc::cpu_set_t,
    spinners: Vec<Child>,
}

impl Confined {
    fn new(cores: usize, spinners: usize) -> Outcome<Self> {
        // SAFETY: zeros are an empty set, and each call is given the size of one.
        let before = unsafe {
            let (mut before, mut few) = (std::mem::zeroed(), std::mem::zeroed());
            libc::sched_getaffinity(0, size_of_val(&before), &mut before);
            let allowed =
                (0..libc::CPU_SETSIZE as usize).filter(|&core| libc::CPU_ISSET(core, &before));
            allowed.take(cores).for_each(|core| libc::CPU_SET(core, &mut few));
            libc::sched_setaffinity(0, size_of_val(&few), &few);
            before
        };
        let spinner = |_| Command::new(std::env::current_exe()?).arg(SPIN).spawn();
        let spinners = (0..spinners).map(spinner).collect::<Result<_, _>>()?;
        // For the system to spread them out.
        std::thread::sleep(Duration::from_millis(30));
        Ok(Self { before, spinners })
    }
}

impl Drop for Confined {
    fn drop(&mut self) {
        self.spinners.iter_mut().for_each(|child| _ = child.kill().and_then(|()| child.wait()));
        // SAFETY: it is given the size of the set.
        unsafe { libc::sched_setaffinity(0, size_of_val(&self.before), &self.before) };
    }
}

fn bare_download(stream: &Stream, buffer: &Buffer<u8>, host: &mut [u8]) -> Outcome {
    let driver = stream.context().driver();
    // SAFETY: the buffer is as long as `host`, which is borrowed until the wait has ended.
    unsafe {
        driver.cuCtxSetCurrent(stream.context().raw())?.result()?;
        driver
            .cuMemcpyDtoHAsync(host.as_mut_ptr().cast(), buffer.raw(), host.len(), stream.raw())?
            .result()?;
        Ok(driver.cuStreamSynchronize(stream.raw())?.result()?)
    }
}

fn download_row(bytes: usize, note: &str) -> Row {
    Row { bytes, mean_goal: Some(0.8), ..Row::new(format!("download, {bytes} B, {note}")) }
}

fn download(bench: &Bench, bytes: usize, cores: usize, is_busy: bool) -> Outcome {
    let row =
        download_row(bytes, &format!("{cores} {} cores", if is_busy { "busy" } else { "idle" }));
    if !bench.table.wants(&row.name) {
        return Ok(());
    }
    let _confined = Confined::new(cores, if is_busy { cores } else { 0 })?;
    // The helpers start again, on these cores.
    bench.context.trim()?;
    let (stream, buffer) = (&bench.stream, Buffer::from_slice(&bench.stream, &vec![7_u8; bytes])?);
    // Both ways get the same memory, since where it lies changes the driver's speed by a quarter.
    let host = RefCell::new(vec![0; bytes]);
    let mut ours = || Outcome::Ok(buffer.read(stream, &mut host.borrow_mut())?);
    ours().inspect(|()| assert!(host.borrow().iter().all(|&byte| byte == 7)))?;
    let mut driver = || bare_download(stream, &buffer, &mut host.borrow_mut());
    bench.table.time(row, &mut ours, &mut driver, None)
}

/// A thread for each core downloads all the time, on a stream of its own.
fn download_in_a_pool(bench: &Bench, bytes: usize, threads: usize) -> Outcome {
    let row = download_row(bytes, &format!("on each of {threads} threads"));
    if !bench.table.wants(&row.name) {
        return Ok(());
    }
    bench.context.trim()?;
    let context = &bench.context;
    let all_ready = Barrier::new(threads);
    let work = || -> Outcome<[Vec<Sample>; 2]> {
        let (stream, mut host) = (context.stream()?, vec![7_u8; bytes]);
        let (buffer, mut samples) = (Buffer::zeroed(&stream, bytes)?, [Vec::new(), Vec::new()]);
        stream.synchronize()?;
        for way in [0, 1, 1, 0] {
            let mut download = || match way {
                0 => Ok(buffer.read(&stream, &mut host)?),
                _ => bare_download(&stream, &buffer, &mut host),
            };
            all_ready.wait();
            // Each does as many, since the driver's lock would let one thread do most.
            for _ in 0..(64 * MIB / bytes).max(1) {
                samples[way].push(Sample::of(&mut download, false)?);
            }
        }
        Ok(samples)
    };
    let each = std::thread::scope(|scope| {
        let workers = Vec::from_iter((0..threads).map(|_| scope.spawn(work)));
        workers.into_iter().map(|it| it.join().expect("it ends")).collect::<Outcome<Vec<_>>>()
    })?;
    let samples =
        [0, 1].map(|way| Vec::from_iter(each.iter().flat_map(|it| it[way].iter().copied())));
    bench.table.report(&row, [&samples[0], &samples[1], &[]]);
    Ok(())
}

/// The driver's column has a copy of pinned memory. `prepare` runs once the context has been trimmed.
fn upload_against_pinned(
    bench: &Bench,
    note: &str,
    goal: f64,
    prepare: impl FnOnce(&mut Buffer<u8>) -> Outcome,
) -> Outcome {
    let (stream, bytes) = (&bench.stream, 256 * MIB);
    let row = Row {
        bytes,
        goals: [goal, 0.0],
        ..Row::new(format!("cold to buffer, against pinned, {bytes} B{note}"))
    };
    if !bench.table.wants(&row.name) {
        return Ok(());
    }
    let (mut buffer, mut pinned) =
        (Buffer::zeroed(stream, bytes)?, Pinned::<u8>::zeroed(&bench.context, bytes)?);
    let (from, to) =
        (End::Host(pinned.lock_mut()?.as_mut_ptr()), End::Device(buffer.raw(), bytes, 1));
    bench.context.trim()?;
    prepare(&mut buffer)?;
    let mut ours = || {
        Ok(buffer.write(stream, &bench.arena.cold(bytes)).and_then(|()| stream.synchronize())?)
    };
    let mut driver = || bare::copy(bench, from, to, [bytes, 1, 1]).and_then(|()| bare::wait(bench));
    bench.table.time(row, &mut ours, &mut driver, None)
}

pub fn rows(bench: &Bench) -> Outcome {
    let (context, stream) = (&bench.context, &bench.stream);
    for staging_threads in [4, 6, 8] {
        let budget = Budget { staging_threads, ..Budget::default() };
        let note = format!(", at most {} threads", staging_threads + 1);
        upload_against_pinned(bench, &note, 0.0, |_| Ok(context.set_budget(budget)?))?;
    }
    context.set_budget(Budget::default())?;
    upload_against_pinned(bench, "", 0.85, |_| Ok(()))?;
    upload_against_pinned(bench, ", after a first from a pinned thread", 0.85, |buffer| {
        let host = &*bench.arena.cold(buffer.len());
        let upload = || Confined::new(1, 0).and_then(|_confined| Ok(buffer.write(stream, host)?));
        std::thread::scope(|scope| scope.spawn(upload).join().expect("it ends"))
    })?;

    let all = std::thread::available_parallelism()?.get();
    for bytes in [MIB, FRAME_BYTES] {
        for (cores, is_busy) in
            [1, 2, all].into_iter().flat_map(|cores| [(cores, false), (cores, true)])
        {
            download(bench, bytes, cores, is_busy)?;
        }
        download_in_a_pool(bench, bytes, all)?;
    }
    Ok(context.trim()?)
}
