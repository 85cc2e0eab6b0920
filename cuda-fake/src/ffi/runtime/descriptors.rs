//! Translates the runtime's arguments, on the terms of [`args`](crate::ffi::args).

#![allow(clippy::missing_safety_doc, reason = "the terms are stated once, in `args`")]

use cuda_sys::*;

use super::formats::format_of;
use crate::calls::{End, Memory, Resource};
use crate::ffi::args::{anywhere, read};
use crate::model::{Format, Id};
use crate::report::{Outcome, Refusal, ViolationKind, require};
use crate::state::State;

pub unsafe fn format(pointer: *const cudaChannelFormatDesc) -> Outcome<Format> {
    // SAFETY: by this module's terms.
    format_of(unsafe { read(pointer) }?)
}

/// The flags have the driver's values.
pub fn shape(format: Format, extent: [usize; 3], flags: u32) -> CUDA_ARRAY3D_DESCRIPTOR {
    let [width, height, depth] = extent;
    CUDA_ARRAY3D_DESCRIPTOR {
        Width: width,
        Height: height,
        Depth: depth,
        Format: format.raw,
        NumChannels: format.channels as u32,
        Flags: flags,
    }
}

pub unsafe fn sides(extent: cudaExtent) -> Outcome<[usize; 3]> {
    Ok([extent.width, extent.height, extent.depth])
}

/// An end of a 2D copy in linear memory.
pub fn rows(memory: Memory, pitch: usize) -> End {
    End { layout: Some((pitch, 0)), ..memory.into() }
}

/// An end of a 2D copy in an array.
pub fn corner(array: Memory, x_bytes: usize, y: usize) -> End {
    End { origin: [x_bytes, y, 0], ..array.into() }
}

/// Copies, once the `kind` has been found to fit the two ends.
pub fn copy(
    gpu: &mut State,
    mut ends: [End; 2],
    extent: [usize; 3],
    kind: cudaMemcpyKind,
    stream: Option<Id>,
) -> Outcome {
    let on_host = match kind {
        _ if kind == cudaMemcpyDefault || extent.contains(&0) => {
            return gpu.copy(ends, extent, stream);
        }
        _ if kind == cudaMemcpyHostToHost => [true, true],
        _ if kind == cudaMemcpyHostToDevice => [true, false],
        _ if kind == cudaMemcpyDeviceToHost => [false, true],
        _ if kind == cudaMemcpyDeviceToDevice => [false, false],
        _ => {
            let status = CUresult(cudaErrorInvalidMemcpyDirection.0);
            return Err(Refusal::new(status, format!("unknown {kind:?}")));
        }
    };
    for ((end, on_host), name) in ends.iter_mut().zip(on_host).zip(["source", "destination"]) {
        match (end.memory, on_host) {
            (Memory::Host(host), false) => end.memory = Memory::Address(host.address() as u64),
            (Memory::Address(_) | Memory::Array(_), true) => {
                let reason = format!("the kind of copy says that the {name} is host memory");
                return Err(ViolationKind::Misuse.because(reason));
            }
            _ => {}
        }
    }
    gpu.copy(ends, extent, stream)
}

/// A 3D copy, in which an array's positions and the width still count elements.
pub struct Copy3d([End; 2], [usize; 3], cudaMemcpyKind);

pub unsafe fn copy_3d(pointer: *const cudaMemcpy3DParms) -> Outcome<Copy3d> {
    let end = |array: cudaArray_t, at: cudaPos, linear: cudaPitchedPtr| {
        require!(array.is_null() != linear.ptr.is_null(), "each end is an array or a pointer");
        let memory = match array.addr() {
            // SAFETY: the pointer is an end of this copy.
            0 => unsafe { anywhere(linear.ptr) }?,
            array => Memory::Array(array as Id),
        };
        let layout = Some((linear.pitch, linear.ysize));
        Ok(End { memory, origin: [at.x, at.y, at.z], layout, context: None })
    };
    // SAFETY: by this module's terms.
    let (copy, extent) = unsafe { (read(pointer)?, sides(read(pointer)?.extent)?) };
    let from = end(copy.srcArray, copy.srcPos, copy.srcPtr)?;
    Ok(Copy3d([from, end(copy.dstArray, copy.dstPos, copy.dstPtr)?], extent, copy.kind))
}

impl Copy3d {
    pub fn queue(self, gpu: &mut State, stream: Option<Id>) -> Outcome {
        let Self(mut ends, mut extent, kind) = self;
        let mut element: Option<(usize, usize)> = None;
        for end in &mut ends {
            let Memory::Array(array) = end.memory else { continue };
            let format = array_format(gpu, array)?;
            let (bytes, side) = (format.element_bytes, format.block_side());
            require!(element.is_none_or(|it| it == (bytes, side)), "the arrays' elements differ");
            element = Some((bytes, side));
            let [x, y, z] = end.origin;
            end.origin = [(x / side).saturating_mul(bytes), y / side, z];
        }
        if let (Some((bytes, side)), [width, height, depth]) = (element, extent) {
            extent = [width.div_ceil(side).saturating_mul(bytes), height.div_ceil(side), depth];
        }
        copy(gpu, ends, extent, kind, stream)
    }
}

pub fn array_format(gpu: &State, array: Id) -> Outcome<Format> {
    gpu.array_descriptor(array).map(|_| gpu.shapes[&array].format)
}

pub unsafe fn resource(pointer: *const cudaResourceDesc) -> Outcome<Resource> {
    // SAFETY: by this module's terms. In a valid descriptor, `resType` says which member has been
    // written.
    unsafe {
        let cudaResourceDesc { resType: kind, res, .. } = read(pointer)?;
        Ok(match kind {
            _ if kind == cudaResourceTypeArray => Resource::Array(res.array.array.addr() as Id),
            _ if kind == cudaResourceTypeMipmappedArray => {
                Resource::Mipmap(res.mipmap.mipmap.addr() as Id)
            }
            _ if kind == cudaResourceTypeLinear => Resource::Linear {
                address: res.linear.devPtr.addr() as u64,
                format: format_of(res.linear.desc)?,
                size: res.linear.sizeInBytes,
            },
            _ if kind == cudaResourceTypePitch2D => Resource::Pitched {
                address: res.pitch2D.devPtr.addr() as u64,
                format: format_of(res.pitch2D.desc)?,
                width: res.pitch2D.width,
                height: res.pitch2D.height,
                pitch: res.pitch2D.pitchInBytes,
            },
            _ => return Err(Refusal::invalid(format!("unknown resource type {kind:?}"))),
        })
    }
}

/// The modes have the driver's values.
pub unsafe fn sampler(pointer: *const cudaTextureDesc) -> Outcome<CUDA_TEXTURE_DESC> {
    // SAFETY: by this module's terms.
    let desc = unsafe { read(pointer) }?;
    let flags = [
        (desc.readMode == cudaReadModeElementType, CU_TRSF_READ_AS_INTEGER),
        (desc.normalizedCoords != 0, CU_TRSF_NORMALIZED_COORDINATES),
        (desc.sRGB != 0, CU_TRSF_SRGB),
        (desc.disableTrilinearOptimization != 0, CU_TRSF_DISABLE_TRILINEAR_OPTIMIZATION),
        (desc.seamlessCubemap != 0, CU_TRSF_SEAMLESS_CUBEMAP),
    ];
    Ok(CUDA_TEXTURE_DESC {
        addressMode: desc.addressMode.map(|mode| CUaddress_mode(mode.0)),
        filterMode: CUfilter_mode(desc.filterMode.0),
        flags: flags.into_iter().filter(|&(set, _)| set).map(|(_, flag)| flag).sum(),
        maxAnisotropy: desc.maxAnisotropy,
        mipmapFilterMode: CUfilter_mode(desc.mipmapFilterMode.0),
        mipmapLevelBias: desc.mipmapLevelBias,
        minMipmapLevelClamp: desc.minMipmapLevelClamp,
        maxMipmapLevelClamp: desc.maxMipmapLevelClamp,
        borderColor: desc.borderColor,
        ..Default::default()
    })
}
