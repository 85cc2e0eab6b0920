//! A runtime method reaches only an export that has its signature.

use std::ptr::null_mut;

use cuda_sys::{Failure, Runtime, RuntimeError, cudaErrorInvalidDevice};

use crate::{Scene, runtime};

/// Each export answers with its own number.
const EXPORTS: &str = "
    int cudaStreamGetCaptureInfo() { return 1; }
    int cudaStreamGetCaptureInfo_v2() { return 2; }
    int cudaStreamGetCaptureInfo_v3() { return 3; }
    int cudaMemAdvise() { return 4; }
    int cudaChooseDevice() { return 5; }
    int cudaMemcpyBatchAsync() { return 6; }
    int cudaMemcpy3DBatchAsync() { return 7; }";

fn load(version: i32, source: &str) -> Runtime {
    let scene = Scene::new();
    let file = scene.library("runtime.so", &(runtime(version) + source));
    Runtime::load_from(file).unwrap()
}

fn capture_info(runtime: &Runtime) -> u32 {
    // SAFETY: the export reads no argument.
    let status = unsafe {
        runtime.cudaStreamGetCaptureInfo(
            null_mut(),
            null_mut(),
            null_mut(),
            null_mut(),
            null_mut(),
            null_mut(),
            null_mut(),
        )
    };
    status.unwrap().0
}

#[test]
fn runtime_13_is_bound_by_plain_names() {
    let runtime = load(13000, EXPORTS);
    assert_eq!(capture_info(&runtime), 1);
    assert!(runtime.has("cudaMemAdvise") && runtime.has("cudaChooseDevice"));
    assert!(!runtime.has("cudaChooseDevice_v12"));
}

#[test]
fn runtime_12_is_remapped_and_never_falls_back_to_the_plain_name() {
    let runtime = load(12030, EXPORTS);
    assert_eq!(capture_info(&runtime), 3);
    assert!(!runtime.has("cudaMemAdvise"));
}

#[test]
fn runtime_12_refuses_what_it_has_only_in_another_form() {
    let runtime = load(12090, EXPORTS);
    for name in ["cudaChooseDevice", "cudaMemcpyBatchAsync", "cudaMemcpy3DBatchAsync"] {
        assert!(!runtime.has(name) && runtime.has(&format!("{name}_v12")), "{name}");
    }
    // SAFETY: the export reads no argument.
    let (refused, own_form) = unsafe {
        (
            runtime.cudaChooseDevice(null_mut(), null_mut()),
            runtime.cudaChooseDevice_v12(null_mut(), null_mut()),
        )
    };
    assert!(refused.unwrap_err().to_string().contains("cudaChooseDevice_v12"));
    assert_eq!(own_form.unwrap().0, 5);
}

#[test]
fn other_major_versions_are_refused() {
    let scene = Scene::new();
    for version in [11080, 14000] {
        let error = Runtime::load_from(scene.library(&format!("{version}.so"), &runtime(version)))
            .unwrap_err();
        assert_eq!(error.attempts()[0].failure, Failure::UnsupportedVersion(version));
    }
}

#[test]
fn device_properties_are_read_in_each_versions_own_layout() {
    // The struct's size, and the offset of `multiProcessorCount`.
    for (version, export, size, offset) in [(12000, "_v2", 1032, 388), (13000, "", 1008, 384)] {
        let source = format!(
            "#include <string.h>
            int cudaGetDeviceProperties{export}(char *p, int device) {{
                if (device) return 101;
                memset(p, 0, {size}); strcpy(p, \"A GPU\"); *(int *)(p + {offset}) = 132;
                return 0;
            }}"
        );
        let runtime = load(version, &source);
        let properties = runtime.device_properties(0).unwrap();
        assert_eq!((&*properties.name(), properties.multiProcessorCount), ("A GPU", 132));
        let error = runtime.device_properties(1).unwrap_err();
        assert_eq!(error, RuntimeError::Status(cudaErrorInvalidDevice));
    }
}

#[test]
fn the_oldest_properties_export_of_runtime_12_is_never_called() {
    let runtime = load(12000, "int cudaGetDeviceProperties() { return 0; }");
    assert!(matches!(runtime.device_properties(0), Err(RuntimeError::Missing(_))));
}
