//! Reads the C structs that hold unions and pointers, on the terms of [`args`](super::args).

#![allow(clippy::missing_safety_doc, reason = "the terms are stated once, in `args`")]

use std::ffi::c_void;

use cuda_sys::*;

use super::args::{handle, host, read, unified};
use crate::calls::{End, Memory, Resource};
use crate::model::{Format, Id};
use crate::report::{Outcome, Refusal, require};

/// A copy's source and destination, and its bytes, rows and slices.
pub type Request = ([End; 2], [usize; 3]);

unsafe fn memory(
    kind: CUmemorytype,
    pointer: *const c_void,
    address: CUdeviceptr,
    array: CUarray,
) -> Outcome<Memory> {
    match kind {
        // SAFETY: the descriptor's kind says that this is the host end of the copy.
        CU_MEMORYTYPE_HOST => unsafe { host(pointer) },
        CU_MEMORYTYPE_DEVICE => Ok(Memory::Address(address)),
        // SAFETY: this kind of end may be host memory too.
        CU_MEMORYTYPE_UNIFIED => unsafe { unified(address) },
        CU_MEMORYTYPE_ARRAY => Ok(Memory::Array(array.addr() as Id)),
        _ => Err(Refusal::invalid(format!("unknown memory type {kind:?}"))),
    }
}

/// The three copy descriptors name their common fields alike.
macro_rules! flat_ends {
    ($copy:ident) => {{
        let end = |memory, x, y, pitch| End {
            memory,
            origin: [x, y, 0],
            layout: Some((pitch, 0)),
            context: None,
        };
        // SAFETY: the fields of a valid descriptor.
        let (from, to) = unsafe {
            (
                memory($copy.srcMemoryType, $copy.srcHost, $copy.srcDevice, $copy.srcArray)?,
                memory($copy.dstMemoryType, $copy.dstHost, $copy.dstDevice, $copy.dstArray)?,
            )
        };
        [
            end(from, $copy.srcXInBytes, $copy.srcY, $copy.srcPitch),
            end(to, $copy.dstXInBytes, $copy.dstY, $copy.dstPitch),
        ]
    }};
}

macro_rules! deep_request {
    ($copy:ident) => {{
        require!($copy.srcLOD == 0 && $copy.dstLOD == 0, "the LOD fields must be 0");
        let mut ends = flat_ends!($copy);
        for (end, (z, rows)) in
            ends.iter_mut().zip([($copy.srcZ, $copy.srcHeight), ($copy.dstZ, $copy.dstHeight)])
        {
            end.origin[2] = z;
            end.layout = end.layout.map(|(pitch, _)| (pitch, rows));
        }
        (ends, [$copy.WidthInBytes, $copy.Height, $copy.Depth])
    }};
}

pub unsafe fn copy_2d(pointer: *const CUDA_MEMCPY2D) -> Outcome<Request> {
    // SAFETY: by this module's terms.
    let copy = unsafe { read(pointer) }?;
    Ok((flat_ends!(copy), [copy.WidthInBytes, copy.Height, 1]))
}

pub unsafe fn copy_3d(pointer: *const CUDA_MEMCPY3D) -> Outcome<Request> {
    // SAFETY: by this module's terms.
    let copy = unsafe { read(pointer) }?;
    require!(
        copy.reserved0.is_null() && copy.reserved1.is_null(),
        "the reserved fields must be null"
    );
    Ok(deep_request!(copy))
}

pub unsafe fn copy_peer(pointer: *const CUDA_MEMCPY3D_PEER) -> Outcome<Request> {
    // SAFETY: by this module's terms.
    let copy = unsafe { read(pointer) }?;
    let (mut ends, extent) = deep_request!(copy);
    ends[0].context = Some(copy.srcContext.addr() as Id);
    ends[1].context = Some(copy.dstContext.addr() as Id);
    Ok((ends, extent))
}

pub unsafe fn resource(pointer: *const CUDA_RESOURCE_DESC) -> Outcome<Resource> {
    // SAFETY: by this module's terms.
    let described = unsafe { read(pointer) }?;
    require!(described.flags == 0, "the resource's flags must be 0");
    let union = described.res;
    // SAFETY: in a valid descriptor, `resType` says which member has been written.
    let resource = unsafe {
        match described.resType {
            CU_RESOURCE_TYPE_ARRAY => Resource::Array(union.array.hArray.addr() as Id),
            CU_RESOURCE_TYPE_MIPMAPPED_ARRAY => {
                Resource::Mipmap(union.mipmap.hMipmappedArray.addr() as Id)
            }
            CU_RESOURCE_TYPE_LINEAR => Resource::Linear {
                address: union.linear.devPtr,
                format: Format::new(union.linear.format, union.linear.numChannels)?,
                size: union.linear.sizeInBytes,
            },
            CU_RESOURCE_TYPE_PITCH2D => Resource::Pitched {
                address: union.pitch2D.devPtr,
                format: Format::new(union.pitch2D.format, union.pitch2D.numChannels)?,
                width: union.pitch2D.width,
                height: union.pitch2D.height,
                pitch: union.pitch2D.pitchInBytes,
            },
            other => return Err(Refusal::invalid(format!("unknown resource type {other:?}"))),
        }
    };
    Ok(resource)
}

/// The reverse of [`resource`].
pub fn describe(resource: Resource) -> CUDA_RESOURCE_DESC {
    let mut described = CUDA_RESOURCE_DESC::default();
    let union = &mut described.res;
    described.resType = match resource {
        Resource::Array(array) => {
            union.array.hArray = handle(array);
            CU_RESOURCE_TYPE_ARRAY
        }
        Resource::Mipmap(mipmap) => {
            union.mipmap.hMipmappedArray = handle(mipmap);
            CU_RESOURCE_TYPE_MIPMAPPED_ARRAY
        }
        Resource::Linear { address, format, size } => {
            union.linear.devPtr = address;
            union.linear.format = format.raw;
            union.linear.numChannels = format.channels as u32;
            union.linear.sizeInBytes = size;
            CU_RESOURCE_TYPE_LINEAR
        }
        Resource::Pitched { address, format, width, height, pitch } => {
            union.pitch2D.devPtr = address;
            union.pitch2D.format = format.raw;
            union.pitch2D.numChannels = format.channels as u32;
            union.pitch2D.width = width;
            union.pitch2D.height = height;
            union.pitch2D.pitchInBytes = pitch;
            CU_RESOURCE_TYPE_PITCH2D
        }
    };
    described
}

/// The device that a pool's properties name.
pub unsafe fn pool_device(pointer: *const CUmemPoolProps) -> Outcome<CUdevice> {
    // SAFETY: by this module's terms.
    let props = unsafe { read(pointer) }?;
    let plain = props.allocType == CU_MEM_ALLOCATION_TYPE_PINNED
        && props.location.type_ == CU_MEM_LOCATION_TYPE_DEVICE;
    require!(plain, "the fake GPU's pools are of pinned device memory");
    // SAFETY: the location's type says that this member has been written.
    Ok(unsafe { props.location.__bindgen_anon_1.id })
}

/// A 2D array's descriptor, as the general one.
pub unsafe fn flat_array(
    pointer: *const CUDA_ARRAY_DESCRIPTOR,
) -> Outcome<CUDA_ARRAY3D_DESCRIPTOR> {
    // SAFETY: by this module's terms.
    let CUDA_ARRAY_DESCRIPTOR { Width, Height, Format, NumChannels } = unsafe { read(pointer) }?;
    Ok(CUDA_ARRAY3D_DESCRIPTOR { Width, Height, Format, NumChannels, Depth: 0, Flags: 0 })
}
