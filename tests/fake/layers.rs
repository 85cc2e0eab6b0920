//! What the driver reports as done on layered arrays and cubemaps, and an H100 gets wrong.

use cuda_sys::*;
use cuda_tex::fake::ViolationKind;

use crate::rig::*;

const SIZE: [usize; 3] = [4, 4, 6];
const LAYERED: [u32; 3] =
    [CUDA_ARRAY3D_LAYERED, CUDA_ARRAY3D_CUBEMAP, CUDA_ARRAY3D_LAYERED | CUDA_ARRAY3D_CUBEMAP];

/// Copies the first slice of `from` to the second of `to`.
fn copy_slice(rig: &Rig, from: CUarray, to: CUarray) {
    let copy = CUDA_MEMCPY3D {
        srcMemoryType: CU_MEMORYTYPE_ARRAY,
        srcArray: from,
        dstZ: 1,
        ..host_to_array(&[], to, [4, 4, 1])
    };
    call!(rig, cuMemcpy3D(&copy));
}

/// Makes a texture over a whole mipmap, and one over its largest level.
fn sample_level(flags: u32, levels: u32) -> Rig {
    let rig = Rig::fake();
    let described = descriptor(U8, SIZE, flags);
    let mipmap = make!(rig, cuMipmappedArrayCreate(&described, levels));
    let sampler = CUDA_TEXTURE_DESC { flags: CU_TRSF_NORMALIZED_COORDINATES, ..Default::default() };
    rig.texture(over_mipmap(mipmap), sampler);
    rig.expect_clean();
    let level = make!(rig, cuMipmappedArrayGetLevel(mipmap, 0));
    rig.texture(over_array(level), sampler);
    rig
}

#[test]
fn a_copy_within_one_array_of_layers_is_misuse() {
    for flags in LAYERED {
        let rig = Rig::fake();
        let [one, another, volume] = [flags, flags, 0].map(|flags| rig.array(U8, SIZE, flags));
        copy_slice(&rig, one, another);
        copy_slice(&rig, volume, volume);
        rig.expect_clean();
        copy_slice(&rig, one, one);
        rig.expect(ViolationKind::Misuse, &["within", "4 x 4 x 6 array"]);
    }
}

#[test]
fn a_texture_over_one_of_several_levels_of_layers_is_misuse() {
    sample_level(0, 2).expect_clean();
    for flags in LAYERED {
        sample_level(flags, 1).expect_clean();
        sample_level(flags, 2).expect(ViolationKind::Misuse, &["wrong layers", "mip level"]);
    }
}
