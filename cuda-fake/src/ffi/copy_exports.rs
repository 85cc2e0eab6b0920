//! The exports for copies and fills.

use std::ffi::c_void;

use cuda_sys::*;

use super::args::*;
use super::descriptors::*;
use crate::report::{Outcome, require};

/// A batch's sources. They are read as pointers, so that each keeps the provenance that it was
/// stored with.
///
/// # Safety
///
/// As for [`items`].
unsafe fn sources(list: *mut CUdeviceptr) -> Outcome<Items<*const c_void>> {
    // SAFETY: passed on to the caller.
    unsafe { items(list.cast()) }
}

exports! { gpu;
    cuMemcpy(to: CUdeviceptr as unified, from: CUdeviceptr as unified, len: usize)
        => gpu.copy_bytes(from, to, len, None)?;
    cuMemcpyHtoD_v2(to: CUdeviceptr as address, from: *const c_void as host, len: usize)
        => gpu.copy_bytes(from, to, len, None)?;
    cuMemcpyDtoH_v2(to: *mut c_void as host, from: CUdeviceptr as address, len: usize)
        => gpu.copy_bytes(from, to, len, None)?;
    cuMemcpyDtoD_v2(to: CUdeviceptr as address, from: CUdeviceptr as address, len: usize)
        => gpu.copy_bytes(from, to, len, None)?;
    cuMemcpy2D_v2(copy: *const CUDA_MEMCPY2D as copy_2d) => gpu.copy(copy.0, copy.1, None)?;
    cuMemcpy3D_v2(copy: *const CUDA_MEMCPY3D as copy_3d) => gpu.copy(copy.0, copy.1, None)?;
    cuMemcpy2DUnaligned_v2(copy: *const CUDA_MEMCPY2D as copy_2d) => gpu.copy(copy.0, copy.1, None)?;
    cuMemcpy3DPeer(copy: *const CUDA_MEMCPY3D_PEER as copy_peer) => gpu.copy(copy.0, copy.1, None)?;
    cuMemcpyPeer(
        to: CUdeviceptr as address, target: CUcontext as id,
        from: CUdeviceptr as address, source: CUcontext as id, len: usize,
    ) => gpu.copy([from.of_context(source), to.of_context(target)], [len, 1, 1], None)?;
    cuMemcpyHtoA_v2(to: CUarray as array, x: usize, from: *const c_void as host, len: usize)
        => gpu.copy([from.into(), to.at(x)], [len, 1, 1], None)?;
    cuMemcpyDtoA_v2(to: CUarray as array, x: usize, from: CUdeviceptr as address, len: usize)
        => gpu.copy([from.into(), to.at(x)], [len, 1, 1], None)?;
    cuMemcpyAtoH_v2(to: *mut c_void as host, from: CUarray as array, x: usize, len: usize)
        => gpu.copy([from.at(x), to.into()], [len, 1, 1], None)?;
    cuMemcpyAtoD_v2(to: CUdeviceptr as address, from: CUarray as array, x: usize, len: usize)
        => gpu.copy([from.at(x), to.into()], [len, 1, 1], None)?;
    cuMemcpyAtoA_v2(to: CUarray as array, to_x: usize, from: CUarray as array, x: usize, len: usize)
        => gpu.copy([from.at(x), to.at(to_x)], [len, 1, 1], None)?;

    cuMemcpyHtoAAsync_v2(
        to: CUarray as array, x: usize, from: *const c_void as host, len: usize, on: CUstream as id,
    ) => gpu.copy([from.into(), to.at(x)], [len, 1, 1], Some(on))?;
    cuMemcpyAtoHAsync_v2(
        to: *mut c_void as host, from: CUarray as array, x: usize, len: usize, on: CUstream as id,
    ) => gpu.copy([from.at(x), to.into()], [len, 1, 1], Some(on))?;
    cuMemcpyBatchAsync_v2(
        to: *mut CUdeviceptr as items, from: *mut CUdeviceptr as sources, lens: *mut usize as items,
        count: usize, hows: *mut CUmemcpyAttributes as items, firsts: *mut usize as items,
        groups: usize, on: CUstream as id,
    ) since 13000 => {
        let (hows, firsts) = (hows.get(groups)?, firsts.get(groups)?);
        require!(firsts.first() == Some(&0), "the first attributes must be those of copy 0");
        let copies = from.get(count)?.into_iter().zip(to.get(count)?).zip(lens.get(count)?);
        for (index, ((from, to), len)) in copies.enumerate() {
            let how = hows[firsts.iter().rposition(|&first| first <= index).unwrap_or(0)];
            // SAFETY: the lists hold the two ends of each copy.
            let (from, to) = unsafe { (anywhere(from)?, unified(to)?) };
            gpu.copy_in_batch(from, to, len, how.srcAccessOrder, on)?;
        }
    };
    cuMemcpyAsync(
        to: CUdeviceptr as unified, from: CUdeviceptr as unified, len: usize, on: CUstream as id,
    ) => gpu.copy_bytes(from, to, len, Some(on))?;
    cuMemcpyHtoDAsync_v2(
        to: CUdeviceptr as address, from: *const c_void as host, len: usize, on: CUstream as id,
    ) => gpu.copy_bytes(from, to, len, Some(on))?;
    cuMemcpyDtoHAsync_v2(
        to: *mut c_void as host, from: CUdeviceptr as address, len: usize, on: CUstream as id,
    ) => gpu.copy_bytes(from, to, len, Some(on))?;
    cuMemcpyDtoDAsync_v2(
        to: CUdeviceptr as address, from: CUdeviceptr as address, len: usize, on: CUstream as id,
    ) => gpu.copy_bytes(from, to, len, Some(on))?;
    cuMemcpyPeerAsync(
        to: CUdeviceptr as address, target: CUcontext as id,
        from: CUdeviceptr as address, source: CUcontext as id, len: usize, on: CUstream as id,
    ) => gpu.copy([from.of_context(source), to.of_context(target)], [len, 1, 1], Some(on))?;
    cuMemcpy2DAsync_v2(copy: *const CUDA_MEMCPY2D as copy_2d, on: CUstream as id)
        => gpu.copy(copy.0, copy.1, Some(on))?;
    cuMemcpy3DAsync_v2(copy: *const CUDA_MEMCPY3D as copy_3d, on: CUstream as id)
        => gpu.copy(copy.0, copy.1, Some(on))?;
    cuMemcpy3DPeerAsync(copy: *const CUDA_MEMCPY3D_PEER as copy_peer, on: CUstream as id)
        => gpu.copy(copy.0, copy.1, Some(on))?;

    cuMemsetD8_v2(at: CUdeviceptr, value: u8, len: usize)
        => gpu.fill(at, &value.to_ne_bytes(), [len, 1], None, 0)?;
    cuMemsetD8Async(at: CUdeviceptr, value: u8, len: usize, on: CUstream as id)
        => gpu.fill(at, &value.to_ne_bytes(), [len, 1], None, on)?;
    cuMemsetD2D8_v2(at: CUdeviceptr, pitch: usize, value: u8, width: usize, height: usize)
        => gpu.fill(at, &value.to_ne_bytes(), [width, height], Some(pitch), 0)?;
    cuMemsetD2D8Async(
        at: CUdeviceptr, pitch: usize, value: u8, width: usize, height: usize, on: CUstream as id,
    ) => gpu.fill(at, &value.to_ne_bytes(), [width, height], Some(pitch), on)?;
    cuMemsetD16_v2(at: CUdeviceptr, value: u16, len: usize)
        => gpu.fill(at, &value.to_ne_bytes(), [len, 1], None, 0)?;
    cuMemsetD16Async(at: CUdeviceptr, value: u16, len: usize, on: CUstream as id)
        => gpu.fill(at, &value.to_ne_bytes(), [len, 1], None, on)?;
    cuMemsetD2D16_v2(at: CUdeviceptr, pitch: usize, value: u16, width: usize, height: usize)
        => gpu.fill(at, &value.to_ne_bytes(), [width, height], Some(pitch), 0)?;
    cuMemsetD2D16Async(
        at: CUdeviceptr, pitch: usize, value: u16, width: usize, height: usize, on: CUstream as id,
    ) => gpu.fill(at, &value.to_ne_bytes(), [width, height], Some(pitch), on)?;
    cuMemsetD32_v2(at: CUdeviceptr, value: u32, len: usize)
        => gpu.fill(at, &value.to_ne_bytes(), [len, 1], None, 0)?;
    cuMemsetD32Async(at: CUdeviceptr, value: u32, len: usize, on: CUstream as id)
        => gpu.fill(at, &value.to_ne_bytes(), [len, 1], None, on)?;
    cuMemsetD2D32_v2(at: CUdeviceptr, pitch: usize, value: u32, width: usize, height: usize)
        => gpu.fill(at, &value.to_ne_bytes(), [width, height], Some(pitch), 0)?;
    cuMemsetD2D32Async(
        at: CUdeviceptr, pitch: usize, value: u32, width: usize, height: usize, on: CUstream as id,
    ) => gpu.fill(at, &value.to_ne_bytes(), [width, height], Some(pitch), on)?;
}
