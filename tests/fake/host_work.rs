//! Host functions, and work that is held back.

use std::ffi::c_void;
use std::ptr::{from_ref, null_mut};
use std::sync::{Mutex, mpsc};
use std::time::Duration;

use cuda_sys::*;

use crate::rig::*;

type Log = Mutex<Vec<Option<CUresult>>>;

unsafe extern "C" fn note(log: *mut c_void) {
    // SAFETY: each test passes a `Log` that outlives the work.
    unsafe { &*log.cast::<Log>() }.lock().unwrap().push(None);
}

unsafe extern "C" fn note_status(_: CUstream, status: CUresult, log: *mut c_void) {
    // SAFETY: as for `note`.
    unsafe { &*log.cast::<Log>() }.lock().unwrap().push(Some(status));
}

fn queue_both(rig: &Rig, stream: CUstream, log: &Log) {
    let log = from_ref(log).cast_mut().cast();
    call!(rig, cuLaunchHostFunc(stream, Some(note), log));
    call!(rig, cuStreamAddCallback(stream, Some(note_status), log, 0));
}

#[test]
fn host_functions_run_in_the_streams_order() {
    let (rig, log) = (Rig::any(), Log::default());
    let stream = rig.stream();
    queue_both(&rig, stream, &log);
    call!(rig, cuStreamSynchronize(stream));
    assert_eq!(*log.lock().unwrap(), [None, Some(CUDA_SUCCESS)]);
}

#[test]
fn only_a_callback_runs_after_a_fault() {
    let (rig, log) = (Rig::fake(), Log::default());
    rig.launch(rig.kernel(|launch| launch.fault(CUDA_ERROR_ASSERT)), null_mut(), [0, 0]);
    queue_both(&rig, null_mut(), &log);
    assert_eq!(status!(rig, cuCtxSynchronize()), CUDA_ERROR_ASSERT);
    assert_eq!(*log.lock().unwrap(), [Some(CUDA_ERROR_ASSERT)]);
}

#[test]
fn held_work_is_never_ready() {
    let rig = Rig::fake();
    let (stream, memory, hold) = (rig.stream(), rig.alloc(1), rig.gpu.hold());
    let polls = || Vec::from_iter((0..20).map(|_| status!(rig, cuStreamQuery(stream))));
    rig.set(memory, 1, 1, stream);
    assert_eq!(polls(), [CUDA_ERROR_NOT_READY; 20]);
    drop(hold);
    assert_eq!(polls().pop(), Some(CUDA_SUCCESS));
}

#[test]
fn a_hold_blocks_every_thread_but_its_own() {
    let rig = Rig::fake();
    let (memory, hold) = (rig.alloc(1), rig.gpu.hold());
    rig.set(memory, 1, 1, null_mut());
    assert_eq!(rig.read(memory, 1), [1]);

    rig.set(memory, 2, 1, null_mut());
    let (gpu, (sender, read)) = (rig.gpu.clone(), mpsc::channel());
    let waiter = std::thread::spawn(move || {
        let (rig, mut byte) = (Rig::enter(gpu.driver(), gpu), 0_u8);
        call!(rig, cuMemcpyDtoH((&raw mut byte).cast(), memory, 1));
        sender.send(byte).unwrap();
    });
    while rig.gpu.pending_work() < 2 {
        std::thread::yield_now();
    }
    assert!(read.recv_timeout(Duration::from_millis(20)).is_err());
    drop(hold);
    assert_eq!(read.recv(), Ok(2));
    waiter.join().unwrap();
    rig.expect_clean();
}
