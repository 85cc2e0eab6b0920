//! What one library's calls do to another's: recordings, resets and second devices.

use std::ptr::null_mut;
use std::thread;

use cuda_sys::*;
use cuda_tex::fake::Settings;

use crate::rig::*;

/// Runs `call` in the mode `ours` while another thread records in the mode `theirs`. It gives the
/// call's status, and whether the recording survived.
fn beside_a_recording(
    theirs: CUstreamCaptureMode,
    mut ours: CUstreamCaptureMode,
    call: fn(&Rig, CUstream) -> CUresult,
) -> (CUresult, bool) {
    let rig = Rig::fake();
    let (recording, gpu) = (rig.stream(), rig.gpu.clone());
    call!(rig, cuStreamBeginCapture(recording, theirs));
    let other = thread::spawn(move || {
        let rig = Rig::enter(gpu.driver(), gpu);
        call!(rig, cuThreadExchangeStreamCaptureMode(&mut ours));
        call(&rig, rig.stream())
    });
    let status = other.join().unwrap();
    (status, status!(rig, cuStreamEndCapture(recording, &mut null_mut())) == CUDA_SUCCESS)
}

#[test]
fn a_global_recording_forbids_other_threads_to_allocate_or_wait_unless_they_relax() {
    let (global, relaxed) = (CU_STREAM_CAPTURE_MODE_GLOBAL, CU_STREAM_CAPTURE_MODE_RELAXED);
    let forbidden: [fn(&Rig, CUstream) -> CUresult; 6] = [
        |rig, _| status!(rig, cuMemAlloc(&mut 0, 4)),
        |rig, stream| status!(rig, cuMemAllocAsync(&mut 0, 4, stream)),
        |rig, _| status!(rig, cuMemHostAlloc(&mut null_mut(), 4, 0)),
        |rig, stream| status!(rig, cuStreamSynchronize(stream)),
        |rig, stream| status!(rig, cuStreamQuery(stream)),
        |rig, stream| status!(rig, cuEventSynchronize(rig.record(stream))),
    ];
    for call in forbidden {
        let refused = (CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED, false);
        assert_eq!(beside_a_recording(global, global, call), refused);
        assert_eq!(beside_a_recording(global, relaxed, call), (CUDA_SUCCESS, true));
        let local = CU_STREAM_CAPTURE_MODE_THREAD_LOCAL;
        assert_eq!(beside_a_recording(local, global, call), (CUDA_SUCCESS, true));
    }
}

#[test]
fn a_wait_for_the_context_spoils_a_recording_in_any_mode() {
    let relaxed = CU_STREAM_CAPTURE_MODE_RELAXED;
    let outcome = beside_a_recording(relaxed, relaxed, |rig, _| status!(rig, cuCtxSynchronize()));
    assert_eq!(outcome, (CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED, false));
}

#[test]
fn a_reset_ends_the_context_and_the_next_has_another_id() {
    let rig = Rig::fake();
    let (before, memory): (u64, _) = (context_id(&rig).unwrap(), rig.alloc(4));
    call!(rig, cuDevicePrimaryCtxReset(0));
    assert_eq!(context_id(&rig), Err(CUDA_ERROR_CONTEXT_IS_DESTROYED));
    rig.switch_to(0);
    assert_ne!(context_id(&rig).unwrap(), before);
    rig.expect_clean();
    assert_ne!(status!(rig, cuMemFree(memory)), CUDA_SUCCESS);
    assert_eq!(rig.gpu.violations().len(), 1);
}

fn context_id(rig: &Rig) -> Result<u64, CUresult> {
    let mut id = 0;
    status!(rig, cuCtxGetId(rig.context, &mut id)).result().map(|()| id)
}

#[test]
fn another_devices_pool_memory_takes_the_peer_copy() {
    let rig = Rig::with(Settings::new().devices(2));
    let stream = rig.stream();
    let from = make!(rig, cuMemAllocAsync(4, stream));
    rig.set(from, 7, 4, stream);
    rig.sync();
    let (second, stream) = (rig.switch_to(1), rig.stream());
    let to = make!(rig, cuMemAllocAsync(4, stream));
    call!(rig, cuMemcpyPeerAsync(to, second, from, rig.context, 4, stream));
    assert_eq!(rig.read(to, 4), [7; 4]);
    rig.expect_clean();
    assert_ne!(status!(rig, cuMemcpyAsync(to, from, 4, stream)), CUDA_SUCCESS);
}
