//! Capture and replay.

use std::ptr::null_mut;

use cuda_sys::*;
use cuda_tex::fake::ViolationKind;

use crate::rig::*;

fn capture(
    rig: &Rig,
    stream: CUstream,
    mode: CUstreamCaptureMode,
    work: impl FnOnce(),
) -> Result<CUgraphExec, CUresult> {
    call!(rig, cuStreamBeginCapture(stream, mode));
    work();
    let mut graph = null_mut();
    status!(rig, cuStreamEndCapture(stream, &mut graph)).result()?;
    let exec = make!(rig, cuGraphInstantiateWithFlags(graph, 0));
    call!(rig, cuGraphDestroy(graph));
    Ok(exec)
}

#[test]
fn captured_work_runs_at_each_launch_and_only_then() {
    let rig = Rig::fake();
    let (stream, memory) = (rig.stream(), rig.alloc(1));
    let add =
        rig.kernel(|launch| launch.store(launch.arg(0), launch.load::<u8>(launch.arg(0)) + 1));
    rig.set(memory, 0, 1, stream);
    let exec = capture(&rig, stream, CU_STREAM_CAPTURE_MODE_RELAXED, || {
        rig.launch(add, stream, [memory, 0])
    })
    .unwrap();
    assert_eq!(rig.read(memory, 1), [0]);
    call!(rig, cuGraphLaunch(exec, stream));
    call!(rig, cuGraphLaunch(exec, rig.stream()));
    assert_eq!(rig.read(memory, 1), [2]);

    call!(rig, cuMemFree(memory));
    assert_eq!(status!(rig, cuGraphLaunch(exec, stream)), CUDA_ERROR_INVALID_VALUE);
    rig.expect(ViolationKind::UseAfterFree, &["cuGraphLaunch", "device memory"]);
}

#[test]
fn what_invalidates_a_capture_depends_on_its_mode() {
    for (mode, strict) in
        [(CU_STREAM_CAPTURE_MODE_RELAXED, false), (CU_STREAM_CAPTURE_MODE_THREAD_LOCAL, true)]
    {
        let rig = Rig::fake();
        let stream = rig.stream();
        let earlier = rig.record(stream);
        let spoils = |work: &dyn Fn()| {
            capture(&rig, stream, mode, work) == Err(CUDA_ERROR_STREAM_CAPTURE_INVALIDATED)
        };
        assert_eq!(spoils(&|| _ = status!(rig, cuEventQuery(earlier))), strict);
        assert_eq!(spoils(&|| _ = rig.try_array(U8, [1, 0, 0], 0)), strict);
        assert!(spoils(&|| _ = status!(rig, cuStreamWaitEvent(stream, earlier, 0))));
        assert!(spoils(&|| _ = status!(rig, cuStreamSynchronize(stream))));
        assert!(spoils(&|| _ = status!(rig, cuCtxSynchronize())));
    }
}

#[test]
fn a_captured_event_cannot_be_queried() {
    let rig = Rig::any();
    let stream = rig.stream();
    call!(rig, cuStreamBeginCapture(stream, CU_STREAM_CAPTURE_MODE_THREAD_LOCAL));
    let event = rig.record(stream);
    assert_eq!(status!(rig, cuEventQuery(event)), CUDA_ERROR_CAPTURED_EVENT);
    let ended = status!(rig, cuStreamEndCapture(stream, &mut std::ptr::null_mut()));
    assert_eq!(ended, CUDA_ERROR_STREAM_CAPTURE_INVALIDATED);
}
