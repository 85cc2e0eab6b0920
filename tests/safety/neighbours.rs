//! Another library's graph recording, its raw work, and a second device.

use std::ptr;
use std::sync::mpsc;
use std::thread;

use cuda_tex::fake::Settings;
use cuda_tex::sys::*;
use cuda_tex::{Array, Buffer, Context, Pinned, Result, Sampler, Stream};

use crate::drops::busy_owners;
use crate::kernels::{Kernels, ROW};
use crate::lab::{Lab, assert_clean, image, machine, row};
use crate::support::{Outcome, refused, sample};

const MODES: [CUstreamCaptureMode; 3] = [
    CU_STREAM_CAPTURE_MODE_GLOBAL,
    CU_STREAM_CAPTURE_MODE_THREAD_LOCAL,
    CU_STREAM_CAPTURE_MODE_RELAXED,
];

macro_rules! raw {
    ($driver:expr, $function:ident($($argument:expr),*)) => {{
        // SAFETY: the other library passes only its own live handles and locals.
        let status = unsafe { $driver.$function($($argument),*) };
        assert_eq!(status, Ok(CUDA_SUCCESS), stringify!($function));
    }};
}

/// A library with a stream and a word of memory, in the primary context.
struct Neighbour {
    driver: Driver,
    context: usize,
    stream: usize,
    word: u64,
}

impl Neighbour {
    fn new(driver: &Driver, flags: CUstream_flags) -> Self {
        let (mut context, mut stream, mut word) = (ptr::null_mut(), ptr::null_mut(), 0);
        raw!(driver, cuInit(0));
        raw!(driver, cuDevicePrimaryCtxRetain(&mut context, 0));
        raw!(driver, cuCtxSetCurrent(context));
        raw!(driver, cuStreamCreate(&mut stream, flags.0));
        raw!(driver, cuMemAlloc(&mut word, 4));
        let (context, stream) = (context.addr(), stream.addr());
        Self { driver: driver.clone(), context, stream, word }
    }

    fn stream(&self) -> CUstream {
        ptr::without_provenance_mut(self.stream)
    }

    /// Records a fill, with `meanwhile` in the middle, and asserts that the graph works.
    fn record<R>(&self, mode: CUstreamCaptureMode, meanwhile: impl FnOnce() -> R) -> R {
        let (mut graph, mut executable, mut word) = (ptr::null_mut(), ptr::null_mut(), 0_u32);
        raw!(self.driver, cuCtxSetCurrent(ptr::without_provenance_mut(self.context)));
        raw!(self.driver, cuStreamBeginCapture(self.stream(), mode));
        let result = meanwhile();
        raw!(self.driver, cuMemsetD32Async(self.word, mode.0 + 7, 1, self.stream()));
        raw!(self.driver, cuStreamEndCapture(self.stream(), &mut graph));
        raw!(self.driver, cuGraphInstantiateWithFlags(&mut executable, graph, 0));
        raw!(self.driver, cuGraphLaunch(executable, self.stream()));
        raw!(self.driver, cuStreamSynchronize(self.stream()));
        raw!(self.driver, cuMemcpyDtoH((&raw mut word).cast(), self.word, 4));
        raw!(self.driver, cuGraphExecDestroy(executable));
        raw!(self.driver, cuGraphDestroy(graph));
        assert_eq!(word, mode.0 + 7);
        result
    }

    fn record_on_another_thread<R>(
        &self,
        mode: CUstreamCaptureMode,
        meanwhile: impl FnOnce() -> R,
    ) -> R {
        let ((begun, has_begun), (_finished, has_finished)) =
            (mpsc::channel(), mpsc::channel::<()>());
        thread::scope(|scope| {
            scope.spawn(move || {
                self.record(mode, || begun.send(()).map(|()| has_finished.recv().ok()))
            });
            // Dropped before the scope ends, also by a panic.
            let _finished = _finished;
            has_begun.recv().unwrap();
            meanwhile()
        })
    }
}

impl Drop for Neighbour {
    fn drop(&mut self) {
        if !thread::panicking() {
            raw!(self.driver, cuMemFree(self.word));
            raw!(self.driver, cuStreamDestroy(self.stream()));
            raw!(self.driver, cuDevicePrimaryCtxRelease(0));
        }
    }
}

/// A context's whole life, with every kind of creation, wait and release.
fn whole_life(driver: &Driver) -> Result<()> {
    let context = Context::with_driver(driver.clone(), 0)?;
    let (stream, kernels) = (context.stream()?, Kernels::load(&context)?);
    drop(busy_owners(&context, &stream)?);
    let (start, mut out) = (stream.record()?, Pinned::register(&context, vec![0; ROW])?);
    kernels.fetch(&stream, &image(&stream, 7)?.texture(Sampler::point())?, &mut out)?;
    assert_eq!(out.into_vec()?, [7; ROW]);
    let large = vec![9_u8; if cfg!(miri) { 9 << 10 } else { 3 << 20 }];
    assert!(Buffer::from_slice(&stream, &large)?.to_vec(&stream)? == large);
    let mut array = Array::<u32, 2>::zeroed(&stream, [64, 32])?;
    context.capture(|stream| array.fill(stream, 7))?.launch(&stream)?;
    assert_eq!(array.to_vec(&stream)?, [7; 64 * 32]);
    stream.record()?.since(&start)?;
    refused(Buffer::<u8>::zeroed(&stream, context.total_bytes()? + 1), &["out of device memory"]);
    context.synchronize()?;
    context.trim()?;
    busy_owners(&context, &stream).map(drop)
}

#[test]
fn another_librarys_recording_survives_all_that_we_do_in_any_mode() -> Outcome {
    let lab = Lab::new();
    // SAFETY: nothing is changed. A driver of its own gives a context of its own.
    let driver = unsafe { lab.context.driver().patched(|_| {}) };
    for flags in sample([CU_STREAM_NON_BLOCKING, CU_STREAM_DEFAULT], 1) {
        let neighbour = Neighbour::new(&driver, flags);
        for mode in sample(MODES, 1) {
            neighbour.record_on_another_thread(mode, || whole_life(&driver))?;
            if !cfg!(miri) {
                neighbour.record(mode, || whole_life(&driver))?;
            }
        }
    }
    let mut mode = CU_STREAM_CAPTURE_MODE_GLOBAL;
    raw!(driver, cuThreadExchangeStreamCaptureMode(&mut mode));
    assert_eq!(mode, CU_STREAM_CAPTURE_MODE_GLOBAL);
    Ok(())
}

#[test]
fn an_adopted_stream_that_its_owner_records_on_is_refused_and_then_works_again() -> Outcome {
    let lab = Lab::new();
    let neighbour = Neighbour::new(lab.context.driver(), CU_STREAM_DEFAULT);
    // The legacy stream waits for a blocking one, so it is part of the recording too.
    for (raw, mode) in sample(
        [neighbour.stream(), ptr::null_mut()].into_iter().flat_map(|raw| MODES.map(|it| (raw, it))),
        2,
    ) {
        // SAFETY: the neighbour outlives it.
        let adopted = unsafe { Stream::from_raw(&lab.context, raw, ()) }?;
        let (mut buffer, dropped) = (row(&adopted, 7)?, row(&adopted, 8)?);
        neighbour.record(mode, || {
            let why = ["other code is recording"];
            refused(buffer.fill(&adopted, 1), &why);
            refused(buffer.write(&adopted, &[1; ROW]), &why);
            refused(buffer.to_vec(&adopted), &why);
            refused(lab.kernels.add(&adopted, &dropped, &mut buffer), &why);
            refused(adopted.external((&buffer,), |_| ()), &why);
            refused(adopted.synchronize(), &why);
            refused(adopted.record(), &why);
            refused(row(&adopted, 1), &why);
            drop(dropped);
            assert_eq!(buffer.to_vec(&lab.stream)?, [7; ROW]);
            lab.context.synchronize()
        })?;
        buffer.fill(&adopted, 9)?;
        assert_eq!(buffer.to_vec(&adopted)?, [9; ROW]);
    }
    Ok(())
}

#[test]
fn synchronize_waits_for_another_librarys_work_too() -> Outcome {
    let lab = Lab::new();
    let driver = lab.context.driver();
    let neighbour = Neighbour::new(driver, CU_STREAM_NON_BLOCKING);
    let linger = lab.kernels.module.kernel("linger")?;
    // After several waits in a row, the context keeps a page to make them faster.
    for _ in 0..12 {
        let mut microseconds = 5000_u32;
        let (arguments, none) = (&mut [(&raw mut microseconds).cast()], ptr::null_mut());
        let stream = neighbour.stream();
        raw!(
            driver,
            cuLaunchKernel(linger.raw(), 1, 1, 1, 1, 1, 1, 0, stream, arguments.as_mut_ptr(), none)
        );
        lab.context.synchronize()?;
        raw!(driver, cuStreamQuery(stream));
    }
    Ok(())
}

#[test]
fn a_reset_of_one_device_leaves_the_other_working() -> Outcome {
    let gpu = crate::lab::machine(Settings::new().devices(2));
    let (first, second) = (gpu.context_on(0)?.stream()?, gpu.context_on(1)?.stream()?);
    let (mut lost, mut kept) = (row(&first, 0)?, row(&second, 7)?);
    first.copy(&kept, &mut lost)?;
    // SAFETY: no call is running, and no guard is held.
    unsafe { gpu.driver().cuDevicePrimaryCtxReset(0) }?.result()?;
    kept.fill(&second, 8)?;
    assert_eq!(kept.to_vec(&second)?, [8; ROW]);
    Ok(())
}

#[test]
fn a_flat_copy_between_devices_needs_no_peer_access() -> Outcome {
    let gpu = machine(Settings::new().devices(2));
    let (near, far) = (gpu.context()?.stream()?, gpu.context_on(1)?.stream()?);
    let (source, mut there, mut back) = (row(&near, 7)?, row(&far, 0)?, row(&near, 0)?);
    near.copy(&source, &mut there)?;
    near.copy(&there, &mut back)?;
    assert_eq!((back.to_vec(&near)?, gpu.calls_to("cuMemcpyPeerAsync")), (vec![7; ROW], 2));
    drop((source, there, back, near, far));
    assert_clean(&gpu);
    Ok(())
}
