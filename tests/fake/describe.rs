//! Shorthand for the driver's descriptor structs.

use cuda_sys::*;

pub const U8: (CUarray_format, u32) = (CU_AD_FORMAT_UNSIGNED_INT8, 1);
pub const F32: (CUarray_format, u32) = (CU_AD_FORMAT_FLOAT, 1);

pub fn descriptor(
    (format, channels): (CUarray_format, u32),
    [width, height, depth]: [usize; 3],
    flags: u32,
) -> CUDA_ARRAY3D_DESCRIPTOR {
    CUDA_ARRAY3D_DESCRIPTOR {
        Width: width,
        Height: height,
        Depth: depth,
        Format: format,
        NumChannels: channels,
        Flags: flags,
    }
}

pub fn host_to_array(
    bytes: &[u8],
    array: CUarray,
    [row_bytes, rows, slices]: [usize; 3],
) -> CUDA_MEMCPY3D {
    CUDA_MEMCPY3D {
        srcMemoryType: CU_MEMORYTYPE_HOST,
        srcHost: bytes.as_ptr().cast(),
        srcPitch: row_bytes,
        srcHeight: rows,
        dstMemoryType: CU_MEMORYTYPE_ARRAY,
        dstArray: array,
        WidthInBytes: row_bytes,
        Height: rows,
        Depth: slices,
        ..Default::default()
    }
}

pub fn over_array(array: CUarray) -> CUDA_RESOURCE_DESC {
    let mut resource = CUDA_RESOURCE_DESC { resType: CU_RESOURCE_TYPE_ARRAY, ..Default::default() };
    resource.res.array.hArray = array;
    resource
}

pub fn over_rows(
    address: u64,
    (format, channels): (CUarray_format, u32),
    [width, height]: [usize; 2],
    pitch: usize,
) -> CUDA_RESOURCE_DESC {
    let mut resource =
        CUDA_RESOURCE_DESC { resType: CU_RESOURCE_TYPE_PITCH2D, ..Default::default() };
    resource.res.pitch2D.devPtr = address;
    resource.res.pitch2D.format = format;
    resource.res.pitch2D.numChannels = channels;
    resource.res.pitch2D.width = width;
    resource.res.pitch2D.height = height;
    resource.res.pitch2D.pitchInBytes = pitch;
    resource
}

pub fn over_mipmap(mipmap: CUmipmappedArray) -> CUDA_RESOURCE_DESC {
    let mut resource =
        CUDA_RESOURCE_DESC { resType: CU_RESOURCE_TYPE_MIPMAPPED_ARRAY, ..Default::default() };
    resource.res.mipmap.hMipmappedArray = mipmap;
    resource
}

pub fn over_memory(
    address: u64,
    (format, channels): (CUarray_format, u32),
    size: usize,
) -> CUDA_RESOURCE_DESC {
    let mut resource =
        CUDA_RESOURCE_DESC { resType: CU_RESOURCE_TYPE_LINEAR, ..Default::default() };
    resource.res.linear.devPtr = address;
    resource.res.linear.format = format;
    resource.res.linear.numChannels = channels;
    resource.res.linear.sizeInBytes = size;
    resource
}
