//! What `cuda-sys` offers with no library on the machine: tables, statuses and constants.

use std::cell::Cell;
use std::ffi::c_int;
use std::sync::Arc;

use cuda_sys::*;

unsafe extern "C" fn allocate(address: *mut CUdeviceptr, bytes: usize) -> CUresult {
    // SAFETY: the caller passes a pointer that is valid for the write.
    unsafe { address.write(bytes as CUdeviceptr) };
    CUDA_SUCCESS
}

fn small_driver() -> Driver {
    let table = DriverTable { cuMemAlloc_v2: Some(allocate), ..Default::default() };
    // SAFETY: the address is never used as memory.
    unsafe { Driver::from_table(table) }
}

#[test]
fn a_c_name_calls_its_versioned_export() {
    let driver = small_driver();
    let mut address = 0;
    // SAFETY: `address` is valid for the write.
    let status = unsafe { driver.cuMemAlloc(&mut address, 48) };
    assert_eq!((status, address), (Ok(CUDA_SUCCESS), 48));
    assert!(driver.has("cuMemAlloc") && driver.has("cuMemAlloc_v2"));
    for other in ["cuMemFree", "cuMemAlloc_v3", "", "cuMemAlloc\0"] {
        assert!(!driver.has(other), "{other}");
    }
}

#[test]
fn a_missing_function_is_an_error_with_its_export_name() {
    // SAFETY: the table has no such function, so nothing is called.
    let missing = unsafe { small_driver().cuMemFree(0) }.unwrap_err();
    assert_eq!(missing.name(), "cuMemFree_v2");
    assert!(missing.to_string().contains("cuMemFree_v2"));
}

#[test]
fn only_clones_are_equal() {
    fn shareable<T: Send + Sync + Clone + std::panic::UnwindSafe + 'static>() {}
    shareable::<(Driver, Runtime, Nvrtc, LoadError, Missing)>();
    let driver = small_driver();
    assert_eq!(driver, driver.clone());
    assert_ne!(driver, small_driver());
    assert_eq!(driver.path(), None);
}

#[test]
fn select_runs_before_each_call_and_goes_with_the_last_clone() {
    thread_local!(static SELECTED: Cell<c_int> = const { Cell::new(0) });
    unsafe extern "C" fn version(version: *mut c_int) -> CUresult {
        // SAFETY: as for `allocate`.
        unsafe { version.write(SELECTED.take()) };
        CUDA_SUCCESS
    }
    let table = DriverTable { cuDriverGetVersion: Some(version), ..*small_driver().table() };
    let state = Arc::new(12040);
    let held = state.clone();
    // SAFETY: `version` writes its result.
    let driver = unsafe { Driver::from_table_with(table, move || SELECTED.set(*held)) };
    // SAFETY: a function is only taken away.
    let older = unsafe { driver.patched(|table| table.cuMemAlloc_v2 = None) };
    assert_eq!([driver.version(), older.version()], [Some(12040); 2]);
    assert!(driver.has("cuMemAlloc") && !older.has("cuMemAlloc"));
    drop((driver, older));
    assert_eq!(Arc::strong_count(&state), 1);
}

#[test]
fn a_status_converts_to_a_result_and_has_a_name() {
    assert_eq!(CUDA_SUCCESS.result(), Ok(()));
    let error: Box<dyn std::error::Error> = CUresult(2).result().unwrap_err().into();
    assert_eq!(error.to_string(), "CUDA_ERROR_OUT_OF_MEMORY (2)");
    assert_eq!(cudaError_t(35).name(), Some("cudaErrorInsufficientDriver"));
    assert_eq!(nvrtcResult(6).name(), Some("NVRTC_ERROR_COMPILATION"));
}

#[test]
fn a_status_newer_than_the_bindings_shows_its_number() {
    let error = CUresult(31337).result().unwrap_err();
    assert_eq!(error.name(), None);
    assert!(error.to_string().contains("31337") && format!("{error:?}").contains("31337"));
}

#[test]
fn cast_macros_have_their_c_values() {
    assert_eq!([CU_STREAM_LEGACY, CU_STREAM_PER_THREAD].map(|stream| stream.addr()), [1, 2]);
    assert_eq!([cudaStreamLegacy, cudaStreamPerThread], [CU_STREAM_LEGACY, CU_STREAM_PER_THREAD]);
    let keys = [CU_LAUNCH_PARAM_END, CU_LAUNCH_PARAM_BUFFER_POINTER, CU_LAUNCH_PARAM_BUFFER_SIZE];
    assert_eq!(keys.map(|key| key.addr()), [0, 1, 2]);
    assert_eq!(
        [CU_DEVICE_CPU, CU_DEVICE_INVALID, cudaCpuDeviceId, cudaInvalidDeviceId],
        [-1, -2, -1, -2]
    );
    assert_eq!(CU_STREAM_ATTRIBUTE_PRIORITY, CU_LAUNCH_ATTRIBUTE_PRIORITY);
    let priority: cudaKernelNodeAttrID = cudaKernelNodeAttributePriority;
    assert_eq!(priority, cudaLaunchAttributePriority);
}

#[test]
fn a_default_descriptor_is_zero_throughout_its_union() {
    // SAFETY: `Default` wrote every byte of the union, and this member spans it.
    let words = unsafe { CUDA_RESOURCE_DESC::default().res.reserved.reserved };
    assert_eq!(words, [0; 32]);
    assert_eq!((size_of::<CUtensorMap>(), align_of::<CUtensorMap>()), (128, 128));
}

#[test]
fn every_function_of_both_major_versions_is_bound() {
    let lists = [Driver::FUNCTIONS, Runtime::FUNCTIONS, Nvrtc::FUNCTIONS];
    assert!(lists.iter().all(|names| names.is_sorted()));
    // Besides the headers' functions: the profiler's pair, and what only runtime 12 has.
    assert_eq!(lists.map(<[_]>::len), [532 + 2, 361 + 2 + 27, 31]);
    for name in [
        "cuGraphicsGLRegisterImage",
        "cuGraphicsEGLRegisterImage",
        "cuCtxCreate_v2",
        "cuCtxCreate_v4",
    ] {
        assert!(Driver::FUNCTIONS.contains(&name), "{name}");
    }
}
