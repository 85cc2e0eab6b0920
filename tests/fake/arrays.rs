//! Which arrays and textures can be made.

use std::ptr::null_mut;

use cuda_sys::*;
use cuda_tex::fake::ViolationKind;

use crate::rig::*;

const LAYERED: u32 = CUDA_ARRAY3D_LAYERED;
const CUBEMAP: u32 = CUDA_ARRAY3D_CUBEMAP;
const SURFACE: u32 = CUDA_ARRAY3D_SURFACE_LDST;
const GATHER: u32 = CUDA_ARRAY3D_TEXTURE_GATHER;
const BC1: (CUarray_format, u32) = (CU_AD_FORMAT_BC1_UNORM, 4);

fn can_make(rig: &Rig, format: (CUarray_format, u32), extent: [usize; 3], flags: u32) -> bool {
    let Ok(array) = rig.try_array(format, extent, flags) else {
        return false;
    };
    let made: CUDA_ARRAY3D_DESCRIPTOR = make!(rig, cuArray3DGetDescriptor(array));
    assert_eq!(([made.Width, made.Height, made.Depth], made.Flags), (extent, flags));
    call!(rig, cuArrayDestroy(array));
    true
}

fn try_texture(rig: &Rig, over: CUDA_RESOURCE_DESC, flags: u32) -> bool {
    let sampler = CUDA_TEXTURE_DESC { flags, ..Default::default() };
    status!(rig, cuTexObjectCreate(&mut 0, &over, &sampler, null_mut())) == CUDA_SUCCESS
}

#[test]
fn only_legal_shapes_and_formats_are_made() {
    let rig = Rig::any();
    for (format, extent, flags, legal) in [
        (U8, [0, 0, 0], 0, false),
        (U8, [4, 0, 1], 0, false),
        (U8, [4, 0, 1], LAYERED, true),
        (U8, [4, 3, 0], LAYERED, false),
        (U8, [4, 3, 0], GATHER, true),
        (U8, [4, 3, 1], GATHER, false),
        (U8, [4, 4, 6], CUBEMAP, true),
        (U8, [4, 3, 6], CUBEMAP, false),
        (U8, [4, 4, 12], CUBEMAP, false),
        (U8, [4, 4, 12], CUBEMAP | LAYERED, true),
        (U8, [4, 4, 7], CUBEMAP | LAYERED, false),
        ((CU_AD_FORMAT_FLOAT, 3), [4, 3, 0], 0, false),
        (BC1, [7, 5, 0], 0, true),
        (BC1, [8, 0, 0], 0, false),
        (BC1, [8, 8, 0], SURFACE, false),
        ((CU_AD_FORMAT_BC4_UNORM, 4), [8, 8, 0], 0, false),
    ] {
        assert_eq!(can_make(&rig, format, extent, flags), legal, "{format:?} {extent:?} {flags}");
    }
    rig.expect_clean();
}

#[test]
fn each_reported_limit_is_the_last_size_that_works() {
    let rig = Rig::any();
    for (limit, mut extent, axis, flags) in [
        (CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE1D_WIDTH, [0, 0, 0], 0, 0),
        (CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE1D_WIDTH, [0, 0, 0], 0, SURFACE),
        (CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_WIDTH, [0, 2, 0], 0, 0),
        (CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_HEIGHT, [2, 0, 0], 1, 0),
        (CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_GATHER_WIDTH, [0, 2, 0], 0, GATHER),
        (CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE3D_WIDTH, [0, 2, 2], 0, 0),
        (CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE3D_DEPTH_ALTERNATE, [2, 2, 0], 2, 0),
        (CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE3D_DEPTH, [2, 2, 0], 2, SURFACE),
        (CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE1D_LAYERED_WIDTH, [0, 0, 2], 0, LAYERED),
        (CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_LAYERED_LAYERS, [2, 2, 0], 2, LAYERED),
    ] {
        let most: i32 = make!(rig, cuDeviceGetAttribute(limit, 0));
        extent[axis] = most as usize;
        assert!(can_make(&rig, U8, extent, flags), "{extent:?}");
        extent[axis] += 1;
        assert!(!can_make(&rig, U8, extent, flags), "{extent:?}");
    }
}

#[test]
fn levels_are_clamped_and_layers_do_not_shrink() {
    let rig = Rig::any();
    for (flags, levels, last_depth) in [(0, 6, 1), (LAYERED, 3, 40)] {
        let mipmap = make!(rig, cuMipmappedArrayCreate(&descriptor(U8, [4, 3, 40], flags), 30));
        let last = make!(rig, cuMipmappedArrayGetLevel(mipmap, levels - 1));
        let made: CUDA_ARRAY3D_DESCRIPTOR = make!(rig, cuArray3DGetDescriptor(last));
        assert_eq!([made.Width, made.Height, made.Depth], [1, 1, last_depth]);
        assert_eq!(
            status!(rig, cuMipmappedArrayGetLevel(&mut null_mut(), mipmap, levels)),
            CUDA_ERROR_INVALID_VALUE
        );
    }
}

#[test]
fn a_texture_needs_aligned_memory_and_flags_that_suit_it() {
    let rig = Rig::any();
    let (memory, srgb) =
        (rig.alloc(4096), over_array(rig.array((CU_AD_FORMAT_BC1_UNORM_SRGB, 4), [8, 8, 0], 0)));
    assert!(try_texture(&rig, over_rows(memory + 512, F32, [30, 2], 128), 0));
    assert!(!try_texture(&rig, over_rows(memory, F32, [30, 2], 120), 0));
    assert!(!try_texture(&rig, over_memory(memory + 256, F32, 64), 0));
    assert!(try_texture(&rig, srgb, CU_TRSF_SRGB) && !try_texture(&rig, srgb, 0));
    assert!(!try_texture(&rig, srgb, CU_TRSF_SRGB | CU_TRSF_SEAMLESS_CUBEMAP));
    rig.expect_clean();
}

#[test]
fn a_texture_describes_itself() {
    let rig = Rig::any();
    let sampler = CUDA_TEXTURE_DESC { filterMode: CU_TR_FILTER_MODE_LINEAR, ..Default::default() };
    let memory = rig.alloc(4096);
    let texture = rig.texture(over_rows(memory, F32, [30, 2], 128), sampler);
    let over: CUDA_RESOURCE_DESC = make!(rig, cuTexObjectGetResourceDesc(texture));
    assert_eq!(over.resType, CU_RESOURCE_TYPE_PITCH2D);
    // SAFETY: that is the member which `resType` names.
    let rows = unsafe { over.res.pitch2D };
    assert_eq!((rows.devPtr, rows.width, rows.height, rows.pitchInBytes), (memory, 30, 2, 128));
    let back: CUDA_TEXTURE_DESC = make!(rig, cuTexObjectGetTextureDesc(texture));
    assert_eq!(back.filterMode, CU_TR_FILTER_MODE_LINEAR);
}

#[test]
fn what_the_driver_takes_but_does_not_promise_is_a_violation() {
    let rig = Rig::fake();
    let integers = over_array(rig.array(U8, [4, 3, 0], 0));
    rig.texture(
        integers,
        CUDA_TEXTURE_DESC {
            filterMode: CU_TR_FILTER_MODE_LINEAR,
            flags: CU_TRSF_READ_AS_INTEGER,
            ..Default::default()
        },
    );
    rig.expect(ViolationKind::Misuse, &["linear filter"]);
    assert!(try_texture(
        &rig,
        over_mipmap(make!(rig, cuMipmappedArrayCreate(&descriptor(F32, [4, 3, 0], 0), 2))),
        0
    ));
    assert!(!try_texture(&rig, over_rows(rig.alloc(4096), F32, [9, 2], 32), 0));
    assert_eq!(status!(rig, cuSurfObjectCreate(&mut 0, &integers)), CUDA_ERROR_INVALID_VALUE);
    assert_eq!(rig.kinds(), [ViolationKind::Misuse; 4]);
}

#[test]
#[should_panic = "was released by cuArrayDestroy"]
fn sampling_a_texture_whose_array_is_gone_says_so() {
    let rig = Rig::fake();
    let array = rig.array(F32, [4, 0, 0], 0);
    let texture = rig.texture(over_array(array), Default::default());
    call!(rig, cuArrayDestroy(array));
    rig.gpu.sample(texture, [0.5]);
}
