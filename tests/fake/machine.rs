//! Instances, contexts, settings and injected failures.

use std::ptr::null_mut;

use cuda_sys::*;
use cuda_tex::fake::{Gpu, Settings, ViolationKind};

use crate::rig::*;

#[test]
fn instances_share_nothing_even_on_one_thread() {
    let rigs: Vec<_> = (0..if cfg!(miri) { 3 } else { 1000 }).map(|_| Rig::fake()).collect();
    for rig in &rigs {
        let current: CUcontext = make!(rig, cuCtxGetCurrent());
        assert_eq!(current, rig.context);
        assert_eq!(rig.gpu.driver_calls(), 4);
    }
    assert_ne!(rigs[0].driver, rigs[1].driver);
    assert_eq!(rigs[0].driver, rigs[0].gpu.driver());

    let memory = rigs[0].alloc(16);
    assert_eq!(status!(rigs[1], cuMemFree(memory)), CUDA_ERROR_INVALID_VALUE);
    rigs[1].expect(ViolationKind::Misuse, &["of this GPU"]);
    rigs[0].expect_clean();
}

#[test]
fn a_driver_outlives_its_gpu() {
    let mut rig = Rig::fake();
    rig.gpu = Gpu::new();
    let memory = rig.alloc(2);
    rig.set(memory, 5, 2, null_mut());
    assert_eq!(rig.read(memory, 2), [5, 5]);
}

#[test]
fn nothing_works_before_init_or_without_devices() {
    let gpu = Gpu::with(Settings::new().devices(0));
    let rig = Rig { driver: gpu.driver(), gpu, context: null_mut() };
    assert_eq!(status!(rig, cuDeviceGetCount(&mut 0)), CUDA_ERROR_NOT_INITIALIZED);
    assert_eq!(status!(rig, cuInit(0)), CUDA_ERROR_NO_DEVICE);
}

#[test]
fn setting_a_context_replaces_the_top_of_the_stack() {
    let rig = Rig::any();
    let current = || -> CUcontext { make!(rig, cuCtxGetCurrent()) };
    call!(rig, cuCtxPushCurrent(rig.context));
    call!(rig, cuCtxSetCurrent(null_mut()));
    assert_eq!(current(), rig.context);
    call!(rig, cuCtxPopCurrent(null_mut()));
    assert!(current().is_null());
    assert_eq!(status!(rig, cuCtxGetDevice(&mut 0)), CUDA_ERROR_INVALID_CONTEXT);
    assert_eq!(status!(rig, cuCtxPopCurrent(null_mut())), CUDA_ERROR_INVALID_CONTEXT);
}

#[test]
fn each_thread_has_its_own_current_context() {
    let rig = Rig::fake();
    let gpu = rig.gpu.clone();
    let other = std::thread::spawn(move || {
        let rig = Rig { driver: gpu.driver(), gpu, context: null_mut() };
        status!(rig, cuMemAlloc(&mut 0, 16))
    });
    assert_eq!(other.join().unwrap(), CUDA_ERROR_INVALID_CONTEXT);
    rig.expect(ViolationKind::WrongContext, &["cuMemAlloc_v2", "no context is current"]);
}

#[test]
fn a_context_keeps_its_handle_but_not_its_objects() {
    let rig = Rig::fake();
    let memory = rig.alloc(16);
    call!(rig, cuDevicePrimaryCtxRelease(0));
    assert_eq!(rig.switch_to(0), rig.context);
    assert_eq!(status!(rig, cuMemFree(memory)), CUDA_ERROR_INVALID_VALUE);
    rig.expect(ViolationKind::UseAfterFree, &["went with its context"]);
}

#[test]
fn objects_stay_on_their_device() {
    let rig = Rig::with(Settings::new().devices(2));
    let texture = rig.texture(over_array(rig.array(F32, [3, 2, 0], 0)), Default::default());
    rig.switch_to(1);
    let kernel = rig.kernel(|_| {});
    assert_eq!(
        rig.try_launch(kernel, [1; 3], rig.stream(), &[texture, 0]),
        CUDA_ERROR_INVALID_CONTEXT
    );
    rig.expect(ViolationKind::WrongContext, &["texture", "belongs to device 0"]);
}

#[test]
fn limits_and_memory_can_be_set() {
    let width = CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_WIDTH;
    let rig = Rig::with(
        Settings::new().attribute(width, 10).memory_bytes(100).pinned_bytes(0).memory_pools(false),
    );
    let reported: i32 = make!(rig, cuDeviceGetAttribute(width, 0));
    assert_eq!(reported, 10);
    assert_eq!(rig.try_array(U8, [11, 2, 0], 0), Err(CUDA_ERROR_INVALID_VALUE));
    rig.array(U8, [10, 9, 0], 0);
    assert_eq!(status!(rig, cuMemAlloc(&mut 0, 11)), CUDA_ERROR_OUT_OF_MEMORY);
    assert!(rig.gpu.last_refusal().unwrap().contains("11 bytes wanted, 10 free"));
    assert_eq!(status!(rig, cuMemHostAlloc(&mut null_mut(), 1, 0)), CUDA_ERROR_OUT_OF_MEMORY);
    assert_eq!(status!(rig, cuMemAllocAsync(&mut 0, 1, null_mut())), CUDA_ERROR_NOT_SUPPORTED);
    rig.expect_clean();
}

#[test]
fn an_old_driver_lacks_new_functions_and_refuses_new_ptx() {
    let has = |version, name| Gpu::with(Settings::new().driver_version(version)).driver().has(name);
    assert!(!has(12030, "cuFuncGetParamInfo") && has(12040, "cuFuncGetParamInfo"));
    assert!(!has(12060, "cuEventElapsedTime_v2") && has(12080, "cuEventElapsedTime_v2"));

    let rig = Rig::with(Settings::new().driver_version(12000));
    rig.module(PTX);
    let newer = c".version 8.1\n.target sm_50\n.address_size 64\n";
    let status = status!(rig, cuModuleLoadData(&mut null_mut(), newer.as_ptr().cast()));
    assert_eq!(status, CUDA_ERROR_UNSUPPORTED_PTX_VERSION);
}

#[test]
fn each_ready_made_machine_enforces_its_own_limits() {
    for (name, shared_kib, blocks_of_256) in
        [("gtx-1080", 48, 8), ("t4", 64, 4), ("rtx-4090", 99, 6)]
    {
        let rig = Rig::with(name.parse().unwrap());
        let (kernel, shared) =
            (rig.kernel(|_| {}), CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES);
        let opt_in =
            |bytes| status!(rig, cuFuncSetAttribute(kernel, shared, bytes)) == CUDA_SUCCESS;
        assert!(opt_in(shared_kib << 10) && !opt_in((shared_kib << 10) + 1), "{name}");
        let blocks: i32 = make!(rig, cuOccupancyMaxActiveBlocksPerMultiprocessor(kernel, 256, 0));
        assert_eq!(blocks, blocks_of_256, "{name}");
        let hopper = c".version 8.0\n.target sm_90\n.address_size 64\n".as_ptr().cast();
        assert_eq!(status!(rig, cuModuleLoadData(&mut null_mut(), hopper)), CUDA_ERROR_INVALID_PTX);
    }
    let unknown = "a100".parse::<Settings>().unwrap_err().to_string();
    assert!(unknown.contains("`a100`") && unknown.contains("two-rtx-4090"), "{unknown}");
}

#[test]
fn the_chosen_call_fails_and_has_no_effect() {
    let rig = Rig::fake();
    let alloc = || status!(rig, cuMemAlloc(&mut 0, 16));
    rig.gpu.fail_call(2);
    assert_eq!(
        [alloc(), alloc(), alloc()],
        [CUDA_SUCCESS, CUDA_ERROR_OPERATING_SYSTEM, CUDA_SUCCESS]
    );
    assert_eq!(rig.gpu.live_objects(), 3);

    rig.gpu.fail_function("cuMemAlloc", 1, CUDA_ERROR_OUT_OF_MEMORY);
    rig.sync();
    assert_eq!([alloc(), alloc()], [CUDA_ERROR_OUT_OF_MEMORY, CUDA_SUCCESS]);

    rig.gpu.fail_always("cuMemAlloc_v2", CUDA_ERROR_UNKNOWN);
    assert_eq!([alloc(), alloc()], [CUDA_ERROR_UNKNOWN; 2]);
    rig.gpu.clear_failures();
    assert_eq!(alloc(), CUDA_SUCCESS);
    assert_eq!(rig.gpu.failed_calls(), ["cuMemAlloc_v2"; 4]);
    assert_eq!(rig.gpu.calls_to("cuMemAlloc"), 8);
    rig.expect_clean();
}

#[test]
#[should_panic = "no function `cuMalloc`"]
fn a_misspelt_function_is_not_counted_as_never_called() {
    Gpu::new().calls_to("cuMalloc");
}
