//! Releasing too early, twice, or never.

use std::ptr::null_mut;

use cuda_sys::*;
use cuda_tex::fake::{Settings, ViolationKind};

use crate::rig::*;

fn pool(rig: &Rig) -> CUmemoryPool {
    let mut props =
        CUmemPoolProps { allocType: CU_MEM_ALLOCATION_TYPE_PINNED, ..Default::default() };
    props.location.type_ = CU_MEM_LOCATION_TYPE_DEVICE;
    make!(rig, cuMemPoolCreate(&props))
}

#[test]
fn whatever_a_launch_holds_must_outlast_a_wait_for_it() {
    for victim in ["texture", "array", "module", "memory"] {
        for waited in [false, true] {
            let rig = Rig::fake();
            let (stream, module, memory) = (rig.stream(), rig.module(PTX), rig.alloc(64));
            let array = rig.array(F32, [3, 2, 0], 0);
            let texture = rig.texture(over_array(array), Default::default());
            rig.gpu.stand_in("work", |_| {});
            rig.launch(
                make!(rig, cuModuleGetFunction(module, c"work".as_ptr())),
                stream,
                [texture, memory + 8],
            );
            // That the work happens to have run is no excuse.
            rig.gpu.run_pending();
            if waited {
                call!(rig, cuStreamSynchronize(stream));
            }
            match victim {
                "texture" => call!(rig, cuTexObjectDestroy(texture)),
                "array" => call!(rig, cuArrayDestroy(array)),
                "module" => call!(rig, cuModuleUnload(module)),
                _ => call!(rig, cuMemFree(memory)),
            }
            if waited {
                rig.expect_clean()
            } else {
                rig.expect(ViolationKind::FreedInUse, &[victim, "kernel `work`"])
            }
        }
    }
}

#[test]
fn a_use_after_free_and_a_double_free_name_the_allocation() {
    let rig = Rig::fake();
    let memory = rig.alloc(48);
    call!(rig, cuMemFree(memory));
    assert_eq!(status!(rig, cuMemsetD8(memory + 8, 0, 1)), CUDA_ERROR_INVALID_VALUE);
    rig.expect(
        ViolationKind::UseAfterFree,
        &["48 bytes", "from cuMemAlloc_v2", "released by cuMemFree_v2"],
    );
    assert_eq!(status!(rig, cuMemFree(memory)), CUDA_ERROR_INVALID_VALUE);
    assert_eq!(rig.kinds()[1..], [ViolationKind::DoubleFree]);
}

#[test]
fn pool_memory_exists_only_between_its_allocation_and_its_free() {
    for (wait_for_alloc, wait_for_use, expected) in [
        (true, true, vec![]),
        (false, true, vec![ViolationKind::Race]),
        (true, false, vec![ViolationKind::FreedInUse]),
    ] {
        let rig = Rig::fake();
        let (owner, user) = (rig.stream(), rig.stream());
        let memory = make!(rig, cuMemAllocFromPoolAsync(16, pool(&rig), owner));
        if wait_for_alloc {
            call!(rig, cuStreamWaitEvent(user, rig.record(owner), 0));
        }
        rig.set(memory, 0, 16, user);
        if wait_for_use {
            call!(rig, cuStreamWaitEvent(owner, rig.record(user), 0));
        }
        call!(rig, cuMemFreeAsync(memory, owner));
        assert_eq!(rig.kinds(), expected);
        assert_eq!(status!(rig, cuMemsetD8Async(memory, 0, 1, owner)), CUDA_ERROR_INVALID_VALUE);
    }
}

#[test]
fn a_free_must_follow_a_kernel_that_only_had_a_stored_pointer() {
    let rig = Rig::fake();
    let (owner, user) = (rig.stream(), rig.stream());
    let memory: u64 = make!(rig, cuMemAllocAsync(16, owner));
    rig.sync();
    rig.launch(rig.kernel(move |launch| launch.store(memory, 1_u32)), user, [0, 0]);
    call!(rig, cuMemFreeAsync(memory, owner));
    call!(rig, cuStreamSynchronize(user));
    rig.expect(ViolationKind::UseAfterFree, &["before the free of pool memory"]);
}

#[test]
fn a_pool_gives_memory_back_only_after_a_wait_and_a_trim() {
    let rig = Rig::with(Settings::new().memory_bytes(100));
    let (stream, pool, mut keep) = (rig.stream(), pool(&rig), u64::MAX);
    call!(
        rig,
        cuMemPoolSetAttribute(pool, CU_MEMPOOL_ATTR_RELEASE_THRESHOLD, (&raw mut keep).cast())
    );
    let from_pool = || make!(rig, cuMemAllocFromPoolAsync(80, pool, stream));
    call!(rig, cuMemFreeAsync(from_pool(), stream));
    assert_eq!(
        status!(rig, cuMemAllocFromPoolAsync(&mut 0, 80, pool, stream)),
        CUDA_ERROR_OUT_OF_MEMORY
    );
    rig.sync();
    call!(rig, cuMemFreeAsync(from_pool(), stream));
    rig.sync();
    assert_eq!(status!(rig, cuMemAlloc(&mut 0, 80)), CUDA_ERROR_OUT_OF_MEMORY);
    call!(rig, cuMemPoolTrimTo(pool, 0));
    rig.alloc(100);
    rig.expect_clean();
}

#[test]
fn a_mip_level_goes_with_its_mipmap() {
    let rig = Rig::fake();
    let mipmap = make!(rig, cuMipmappedArrayCreate(&descriptor(U8, [8, 4, 0], 0), 2));
    let level = make!(rig, cuMipmappedArrayGetLevel(mipmap, 1));
    assert_eq!(rig.gpu.live_objects(), 2);
    assert_eq!(status!(rig, cuArrayDestroy(level)), CUDA_ERROR_INVALID_VALUE);
    call!(rig, cuMipmappedArrayDestroy(mipmap));
    assert_eq!(
        status!(rig, cuArray3DGetDescriptor(&mut Default::default(), level)),
        CUDA_ERROR_INVALID_HANDLE
    );
    assert_eq!(rig.kinds(), [ViolationKind::Misuse, ViolationKind::UseAfterFree]);
}

#[test]
fn the_leak_report_outlasts_the_context() {
    let rig = Rig::fake();
    rig.array(F32, [5, 3, 0], 0);
    assert_eq!(rig.gpu.live_objects(), 2);
    call!(rig, cuDevicePrimaryCtxRelease(0));
    let [leak] = &rig.gpu.leaks()[..] else { panic!("{:?}", rig.gpu.leaks()) };
    assert!(
        leak.starts_with("5 x 3 x 1 array") && leak.contains("cuArray3DCreate_v2, call 4"),
        "{leak}"
    );
}

#[test]
fn a_destroy_that_stalls_the_device_counts_as_a_wait() {
    let rig = Rig::fake();
    let (array, memory) = (rig.array(U8, [3, 0, 0], 0), rig.alloc(1));
    rig.set(memory, 0, 1, null_mut());
    call!(rig, cuArrayDestroy(array));
    assert_eq!((rig.gpu.host_waits(), rig.gpu.pending_work()), (1, 1));
}

#[test]
fn implicit_waits_make_a_hasty_program_right() {
    let rig = Rig::with(Settings::new().implicit_waits(true));
    let (stream, memory, mut bytes) = (rig.stream(), rig.alloc(2), [1_u8, 2]);
    call!(rig, cuMemcpyHtoDAsync(memory, bytes.as_ptr().cast(), 2, stream));
    bytes = [0; 2];
    call!(rig, cuMemcpyDtoHAsync(bytes.as_mut_ptr().cast(), memory, 2, stream));
    assert_eq!(bytes, [1, 2]);

    let module = rig.module(PTX);
    rig.launch(make!(rig, cuModuleGetFunction(module, c"work".as_ptr())), stream, [0, 0]);
    call!(rig, cuModuleUnload(module));
    rig.expect_clean();
}
