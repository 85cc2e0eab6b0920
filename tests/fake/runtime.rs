//! The runtime API.

use std::ffi::{CStr, c_void};
use std::ptr::{null, null_mut};

use cuda_sys::*;
use cuda_tex::fake::{Gpu, Settings, ViolationKind};

use crate::support::{machine, on_gpu};

struct Rig {
    gpu: Gpu,
    /// Named so that the macros of `rig` call it.
    driver: Runtime,
}

impl Rig {
    fn with(settings: Settings) -> Self {
        let gpu = Gpu::with(settings);
        Self { driver: gpu.runtime(), gpu }
    }

    fn any() -> Self {
        let fake = Self::with(machine());
        if on_gpu() { Self { driver: Runtime::load().unwrap(), ..fake } } else { fake }
    }
}

fn texel(x: i32, y: i32, z: i32, f: cudaChannelFormatKind) -> cudaChannelFormatDesc {
    cudaChannelFormatDesc { x, y, z, w: 0, f }
}

#[test]
fn memory_needs_no_set_up_and_leaves_nothing() {
    let (rig, mut back) = (Rig::any(), [0_u8; 4]);
    let memory: *mut c_void = make!(rig, cudaMalloc(4));
    let (stream, event) = (make!(rig, cudaStreamCreate()), make!(rig, cudaEventCreate()));
    call!(rig, cudaMemcpy(memory, b"abcd".as_ptr().cast(), 4, cudaMemcpyHostToDevice));
    call!(rig, cudaMemsetAsync(memory, b'z'.into(), 2, stream));
    call!(rig, cudaEventRecord(event, stream));
    call!(rig, cudaEventSynchronize(event));
    call!(rig, cudaMemcpy(back.as_mut_ptr().cast(), memory, 4, cudaMemcpyDefault));
    assert_eq!(&back, b"zzcd");

    let kind = |at| -> cudaPointerAttributes { make!(rig, cudaPointerGetAttributes(at)) };
    assert_eq!(kind(memory).type_, cudaMemoryTypeDevice);
    assert_eq!(kind(back.as_mut_ptr().cast()).type_, cudaMemoryTypeUnregistered);
    call!(rig, cudaEventDestroy(event));
    call!(rig, cudaStreamDestroy(stream));
    call!(rig, cudaFree(memory));
    assert_eq!((rig.gpu.violations(), rig.gpu.leaks()), (vec![], vec![]));
}

#[test]
fn the_last_error_stays_until_it_is_taken() {
    let rig = Rig::any();
    assert_eq!(status!(rig, cudaSetDevice(99)), cudaErrorInvalidDevice);
    call!(rig, cudaDeviceSynchronize());
    assert_eq!(status!(rig, cudaPeekAtLastError()), cudaErrorInvalidDevice);
    assert_eq!(status!(rig, cudaGetLastError()), cudaErrorInvalidDevice);
    assert_eq!(status!(rig, cudaGetLastError()), cudaSuccess);
    let name = status!(rig, cudaGetErrorName(cudaErrorInvalidDevice));
    // SAFETY: the name is a C string that lasts as long as the runtime.
    assert_eq!(unsafe { CStr::from_ptr(name) }, c"cudaErrorInvalidDevice");
}

#[test]
fn properties_agree_with_attributes() {
    let rig = Rig::any();
    let all = rig.driver.device_properties(0).unwrap();
    for (property, attribute) in [
        (all.major, cudaDevAttrComputeCapabilityMajor),
        (all.multiProcessorCount, cudaDevAttrMultiProcessorCount),
        (all.maxTexture2DLinear[2], cudaDevAttrMaxTexture2DLinearPitch),
        (all.sharedMemPerBlockOptin as i32, cudaDevAttrMaxSharedMemoryPerBlockOptin),
    ] {
        let value: i32 = make!(rig, cudaDeviceGetAttribute(attribute, 0));
        assert!(property == value && value > 0, "{attribute:?}: {property} and {value}");
    }
}

#[test]
fn a_3d_copy_counts_an_array_in_elements() {
    let (rig, pair) = (Rig::any(), texel(8, 8, 0, cudaChannelFormatKindUnsigned));
    let extent = cudaExtent { width: 2, height: 2, depth: 2 };
    let array: cudaArray_t = make!(rig, cudaMalloc3DArray(&pair, extent, 0));
    let found: cudaChannelFormatDesc = make!(rig, cudaGetChannelDesc(array));
    assert_eq!([found.x, found.y, found.z], [8, 8, 0]);

    let (mut bytes, mut back) = (*b"aabbccddeeffgghh", [0_u8; 4]);
    let rows =
        |ptr: *mut u8, pitch, ysize| cudaPitchedPtr { ptr: ptr.cast(), pitch, xsize: pitch, ysize };
    let blank = cudaMemcpy3DParms { kind: cudaMemcpyDefault, extent, ..Default::default() };
    let up = cudaMemcpy3DParms { srcPtr: rows(bytes.as_mut_ptr(), 4, 2), dstArray: array, ..blank };
    call!(rig, cudaMemcpy3D(&up));
    let down = cudaMemcpy3DParms {
        srcArray: array,
        srcPos: cudaPos { x: 1, y: 1, z: 0 },
        dstPtr: rows(back.as_mut_ptr(), 2, 1),
        extent: cudaExtent { width: 1, height: 1, depth: 2 },
        ..blank
    };
    call!(rig, cudaMemcpy3D(&down));
    assert_eq!(&back, b"ddhh");
    call!(rig, cudaFreeArray(array));

    let three = texel(8, 8, 8, cudaChannelFormatKindUnsigned);
    let refused = status!(rig, cudaMallocArray(&mut null_mut(), &three, 4, 4, 0));
    assert_eq!(refused, cudaErrorInvalidChannelDescriptor);
}

#[test]
fn the_read_mode_decides_what_a_texture_gives() {
    let (rig, byte) = (Rig::with(machine()), texel(8, 0, 0, cudaChannelFormatKindUnsigned));
    let (array, from) = (make!(rig, cudaMallocArray(&byte, 1, 1, 0)), [255_u8]);
    call!(
        rig,
        cudaMemcpy2DToArray(array, 0, 0, from.as_ptr().cast(), 1, 1, 1, cudaMemcpyHostToDevice)
    );
    let mut over = cudaResourceDesc { resType: cudaResourceTypeArray, ..Default::default() };
    over.res.array.array = array;
    for (mode, bits) in
        [(cudaReadModeElementType, 255), (cudaReadModeNormalizedFloat, 1_f32.to_bits())]
    {
        let how = cudaTextureDesc { readMode: mode, ..Default::default() };
        let texture = make!(rig, cudaCreateTextureObject(&over, &how, null()));
        assert_eq!(rig.gpu.sample_bits(texture, [0.5, 0.5])[0], bits);
    }
}

#[test]
fn the_runtime_and_the_driver_share_a_context() {
    let rig = Rig::with(Settings::new().devices(2));
    call!(rig, cudaSetDevice(1));
    let memory: *mut c_void = make!(rig, cudaMalloc(4));
    let raw =
        crate::rig::Rig { driver: rig.gpu.driver(), gpu: rig.gpu.clone(), context: null_mut() };
    let device: i32 = make!(raw, cuCtxGetDevice());
    assert_eq!(device, 1);
    raw.set(memory.addr() as u64, 1, 4, null_mut());

    call!(rig, cudaDeviceReset());
    assert_eq!(status!(rig, cudaMemset(memory, 0, 4)), cudaErrorInvalidValue);
    raw.expect(ViolationKind::UseAfterFree, &["cudaMemset", "released by cudaDeviceReset"]);
    rig.gpu.fail_function("cudaMalloc", 2, CUDA_ERROR_OUT_OF_MEMORY);
    let malloc = || status!(rig, cudaMalloc(&mut null_mut(), 4));
    assert_eq!([malloc(), malloc()], [cudaSuccess, cudaErrorMemoryAllocation]);
}

#[test]
fn a_copy_of_the_wrong_kind_is_a_violation() {
    let (rig, mut host) = (Rig::with(machine()), [0_u8; 4]);
    let (memory, host) = (make!(rig, cudaMalloc(4)), host.as_mut_ptr().cast());
    let status = status!(rig, cudaMemcpy(host, memory, 4, cudaMemcpyHostToDevice));
    assert_eq!(status, cudaErrorInvalidValue);
    assert!(rig.gpu.violations()[0].message.contains("the source is host memory"));
}
