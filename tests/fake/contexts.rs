//! Contexts that are not primary, and what a context keeps.

use std::ffi::CStr;
use std::ptr::{null, null_mut};

use cuda_sys::*;
use cuda_tex::fake::{Settings, ViolationKind};

use crate::rig::*;

#[test]
fn a_new_context_is_current_until_it_is_destroyed() {
    let rig = Rig::any();
    let current = || -> CUcontext { make!(rig, cuCtxGetCurrent()) };
    let context: CUcontext = make!(rig, cuCtxCreate(CU_CTX_SCHED_YIELD.0, 0));
    assert_eq!(current(), context);
    assert_ne!(context, rig.context);
    let (device, flags): (i32, u32) = (make!(rig, cuCtxGetDevice()), make!(rig, cuCtxGetFlags()));
    assert_eq!((device, flags & CU_CTX_SCHED_MASK.0), (0, CU_CTX_SCHED_YIELD.0));
    let memory = rig.alloc(4);
    rig.set(memory, 3, 4, null_mut());
    assert_eq!(rig.read(memory, 4), [3; 4]);
    call!(rig, cuCtxDestroy(context));
    assert_eq!(current(), rig.context);
    rig.expect_clean();
}

#[test]
fn contexts_share_their_devices_memory_but_not_its_objects() {
    let rig = Rig::with(Settings::new().memory_bytes(100));
    let stream = rig.stream();
    let context: CUcontext = make!(rig, cuCtxCreate(0, 0));
    let memory = rig.alloc(60);
    assert_eq!(status!(rig, cuMemsetD8Async(memory, 0, 1, stream)), CUDA_ERROR_INVALID_CONTEXT);
    rig.expect(ViolationKind::WrongContext, &["stream", "another context of device 0"]);
    assert!(rig.gpu.leaks().iter().any(|leak| leak.contains("from cuCtxCreate")));

    call!(rig, cuCtxPopCurrent(null_mut()));
    assert_eq!(status!(rig, cuMemAlloc(&mut 0, 41)), CUDA_ERROR_OUT_OF_MEMORY);
    call!(rig, cuCtxDestroy(context));
    rig.alloc(100);
    assert_eq!(status!(rig, cuCtxDestroy(context)), CUDA_ERROR_INVALID_CONTEXT);
    assert_eq!(status!(rig, cuCtxDestroy(rig.context)), CUDA_ERROR_INVALID_CONTEXT);
    assert_eq!(rig.kinds()[1..], [ViolationKind::DoubleFree, ViolationKind::Misuse]);
}

#[test]
fn a_status_has_a_name_and_a_string() {
    let rig = Rig::any();
    let mut text = null();
    // SAFETY: each text is a C string that lasts as long as the driver.
    let read = |text| unsafe { CStr::from_ptr(text) };
    call!(rig, cuGetErrorName(CUDA_ERROR_NOT_READY, &mut text));
    assert_eq!(read(text), c"CUDA_ERROR_NOT_READY");
    call!(rig, cuGetErrorString(CUDA_ERROR_NOT_READY, &mut text));
    assert!(!read(text).is_empty());
    assert_eq!(status!(rig, cuGetErrorName(CUresult(31337), &mut text)), CUDA_ERROR_INVALID_VALUE);
    assert!(text.is_null());
}

#[test]
fn the_reason_for_a_refusal_is_in_the_error() {
    let rig = crate::support::Rig::fake(Settings::new());
    rig.spy().fail_function("cuStreamCreate", 1, CUDA_ERROR_UNKNOWN);
    crate::support::refused(rig.context.stream(), &["the test asked for this call to fail"]);
}

/// Stores what `malloc(bytes)` gives.
const MALLOC: &CStr = c"
.version 8.0
.target sm_50
.address_size 64
.extern .func (.param .b64 result) malloc(.param .b64 size);
.visible .entry take(.param .u64 out, .param .u64 bytes) {
    .reg .b64 %rd<3>;
    ld.param.u64 %rd0, [out];
    ld.param.u64 %rd1, [bytes];
    {
        .param .b64 size;
        .param .b64 result;
        st.param.b64 [size], %rd1;
        call.uni (result), malloc, (size);
        ld.param.b64 %rd2, [result];
    }
    st.u64 [%rd0], %rd2;
    ret;
}";

#[test]
fn the_heap_limit_decides_what_a_kernel_can_take() {
    let rig = Rig::any();
    for (limit, fits) in [(8 << 20, false), (64 << 20, true)] {
        let context: CUcontext = make!(rig, cuCtxCreate(0, 0));
        let heap = || -> usize { make!(rig, cuCtxGetLimit(CU_LIMIT_MALLOC_HEAP_SIZE)) };
        assert_eq!(heap(), 8 << 20);
        call!(rig, cuCtxSetLimit(CU_LIMIT_MALLOC_HEAP_SIZE, limit));
        assert_eq!(heap(), limit);
        let kernel = make!(rig, cuModuleGetFunction(rig.module(MALLOC), c"take".as_ptr()));
        let out = rig.alloc(8);
        rig.launch(kernel, null_mut(), [out, 16 << 20]);
        assert_eq!(rig.read(out, 8) != [0; 8], fits);
        let too_late = status!(rig, cuCtxSetLimit(CU_LIMIT_MALLOC_HEAP_SIZE, 2 * limit));
        assert_eq!(too_late, CUDA_ERROR_INVALID_VALUE);
        call!(rig, cuCtxDestroy(context));
    }
}

#[test]
fn devices_have_no_peer_access_but_copy_to_each_other() {
    let rig = Rig::with(Settings::new().devices(2));
    let from = rig.alloc(4);
    rig.set(from, 9, 4, null_mut());
    rig.sync();
    let (second, to) = (rig.switch_to(1), rig.alloc(4));
    let can: i32 = make!(rig, cuDeviceCanAccessPeer(1, 0));
    assert_eq!(can, 0);
    let enabled = status!(rig, cuCtxEnablePeerAccess(rig.context, 0));
    assert_eq!(enabled, CUDA_ERROR_PEER_ACCESS_UNSUPPORTED);
    call!(rig, cuMemcpyPeer(to, second, from, rig.context, 4));
    assert_eq!(rig.read(to, 4), [9; 4]);

    let stream = rig.stream();
    rig.set(to, 5, 4, stream);
    rig.switch_to(0);
    call!(rig, cuMemcpyPeerAsync(from, rig.context, to, second, 4, stream));
    call!(rig, cuStreamSynchronize(stream));
    assert_eq!(rig.read(from, 4), [5; 4]);
    rig.expect_clean();
}
