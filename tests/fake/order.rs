//! Late execution, waits and races.

use std::ptr::null_mut;

use cuda_sys::*;
use cuda_tex::fake::{Settings, ViolationKind};

use crate::rig::*;

#[test]
fn work_runs_only_when_something_waits_for_it() {
    let rig = Rig::fake();
    let (first, second, memory) = (rig.stream(), rig.stream(), rig.alloc(8));
    rig.set(memory, 1, 4, first);
    let event = rig.record(first);
    rig.set(memory, 2, 4, first);
    rig.set(memory + 4, 3, 4, second);
    assert_eq!((rig.gpu.pending_work(), rig.gpu.host_waits()), (3, 0));
    call!(rig, cuEventSynchronize(event));
    call!(rig, cuEventSynchronize(event));
    assert_eq!((rig.gpu.pending_work(), rig.gpu.host_waits()), (2, 1));
    assert_eq!(rig.read(memory, 8), [2, 2, 2, 2, 3, 3, 3, 3]);
    rig.expect_clean();
}

#[test]
#[cfg_attr(miri, ignore = "too slow for Miri")]
fn a_full_queue_runs_its_oldest_work() {
    let rig = Rig::fake();
    let (stream, memory) = (rig.stream(), rig.alloc(1));
    (0..1030).for_each(|_| rig.set(memory, 0, 1, stream));
    assert_eq!(rig.gpu.pending_work(), 1021);
}

#[test]
fn polling_ends_and_then_counts_as_a_wait() {
    let rig = Rig::fake();
    let (stream, memory) = (rig.stream(), rig.alloc(1));
    rig.set(memory, 0, 1, stream);
    let refusals =
        (0..100).take_while(|_| status!(rig, cuStreamQuery(stream)) == CUDA_ERROR_NOT_READY);
    assert!((2..10).contains(&refusals.count()));
    call!(rig, cuMemFree(memory));
    rig.expect_clean();
}

#[test]
fn a_race_is_found_whichever_side_runs_first() {
    for first in 0..2 {
        let rig = Rig::fake();
        let (streams, memory, other) = ([rig.stream(), rig.stream()], rig.alloc(64), rig.alloc(64));
        rig.set(memory, 1, 32, streams[0]);
        call!(rig, cuMemcpyAsync(other, memory + 24, 40, streams[1]));
        call!(rig, cuStreamSynchronize(streams[first]));
        rig.sync();
        rig.expect(
            ViolationKind::Race,
            &["bytes 24..32", "cuMemsetD8Async", "cuMemcpyAsync", "64 bytes"],
        );
    }
}

#[test]
fn interleaved_rows_and_shared_reads_do_not_race() {
    let rig = Rig::fake();
    let (image, source) = (rig.alloc(64), rig.alloc(4));
    for half in [0, 8] {
        let stream = rig.stream();
        call!(rig, cuMemsetD2D8Async(image + half, 16, 0, 8, 4, stream));
        call!(rig, cuMemcpyAsync(image + half, source, 4, stream));
    }
    rig.sync();
    rig.expect_clean();
}

#[test]
fn a_wait_takes_the_event_as_it_was_then() {
    let rig = Rig::fake();
    let (first, second, memory) = (rig.stream(), rig.stream(), rig.alloc(2));
    rig.set(memory, 1, 1, first);
    let event = rig.record(first);
    call!(rig, cuStreamWaitEvent(second, event, 0));
    rig.set(memory + 1, 1, 1, first);
    call!(rig, cuEventRecord(event, first));
    call!(rig, cuEventDestroy(event));
    call!(rig, cuStreamDestroy(first));
    rig.set(memory, 2, 2, second);
    rig.sync();
    rig.expect(ViolationKind::Race, &["bytes 1..2"]);
}

#[test]
fn order_passes_through_other_streams_and_devices() {
    let rig = Rig::with(Settings::new().devices(2));
    let (first, last, memory) = (rig.stream(), rig.stream(), rig.alloc(1));
    rig.set(memory, 1, 1, first);
    let written = rig.record(first);
    rig.switch_to(1);
    let (middle, copy) = (rig.stream(), rig.alloc(1));
    call!(rig, cuStreamWaitEvent(middle, written, 0));
    call!(rig, cuMemcpyAsync(copy, memory, 1, middle));
    let copied = rig.record(middle);
    rig.switch_to(0);
    call!(rig, cuStreamWaitEvent(last, copied, 0));
    rig.set(memory, 2, 1, last);
    assert_eq!([rig.read(memory, 1), rig.read(copy, 1)], [[2], [1]]);
    rig.expect_clean();
}

#[test]
fn a_blocking_upload_frees_its_source_but_has_not_arrived() {
    for (flags, expected) in
        [(CU_STREAM_DEFAULT, vec![]), (CU_STREAM_NON_BLOCKING, vec![ViolationKind::Race])]
    {
        let rig = Rig::fake();
        let (stream, memory, copy) =
            (make!(rig, cuStreamCreate(flags.0)), rig.alloc(4), rig.alloc(4));
        let source = vec![7_u8; 4];
        call!(rig, cuMemcpyHtoD(memory, source.as_ptr().cast(), 4));
        drop(source);
        call!(rig, cuMemcpyAsync(copy, memory, 4, stream));
        call!(rig, cuStreamSynchronize(stream));
        assert_eq!(rig.read(copy, 4) == [7; 4], expected.is_empty());
        assert_eq!(rig.read(memory, 4), [7; 4]);
        assert_eq!(rig.kinds(), expected);
    }
}

#[test]
fn a_kernel_races_by_what_it_touches() {
    let rig = Rig::fake();
    let memory = rig.alloc(16);
    let kernel =
        rig.kernel(|launch| launch.pointer::<u32>(0).set(launch.arg::<u64>(1) as usize, 1));
    for index in [0, 1, 1] {
        rig.launch(kernel, rig.stream(), [memory, index]);
    }
    rig.sync();
    rig.expect(ViolationKind::Race, &["kernel `work`", "writes bytes 4..8"]);
}

#[test]
fn only_recorded_and_timed_events_give_a_time() {
    let rig = Rig::any();
    let (start, end) = (rig.record(null_mut()), rig.record(null_mut()));
    let unrecorded = make!(rig, cuEventCreate(0));
    let untimed = make!(rig, cuEventCreate(CU_EVENT_DISABLE_TIMING.0));
    call!(rig, cuEventRecord(untimed, null_mut()));
    call!(rig, cuEventSynchronize(untimed));
    call!(rig, cuEventQuery(unrecorded));
    let time: f32 = make!(rig, cuEventElapsedTime(start, end));
    assert!(time >= 0.0);
    for event in [unrecorded, untimed] {
        assert_eq!(
            status!(rig, cuEventElapsedTime(&mut 0.0, start, event)),
            CUDA_ERROR_INVALID_HANDLE
        );
    }
}
