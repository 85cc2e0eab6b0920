//! The runtime's exports for memory, arrays, copies, textures and surfaces.

use std::ffi::{c_int, c_uint, c_void};

use cuda_sys::*;

use super::descriptors::*;
use super::formats::channel_desc;
use crate::calls::{Memory, PointerInfo};
use crate::ffi::args::*;
use crate::model::{Id, Kind};
use crate::report::{Outcome, require};
use crate::state::State;

/// Gives the address and the pitch. Unlike the driver, the runtime takes an empty size.
fn alloc_rows(gpu: &mut State, row_bytes: usize, rows: usize) -> Outcome<(Id, usize)> {
    if row_bytes == 0 || rows == 0 { Ok((0, 0)) } else { gpu.alloc_pitch(row_bytes, rows, 4) }
}

/// Destroys `id`, unless it is null.
fn release(gpu: &mut State, id: Id, kind: Kind) -> Outcome {
    if id == 0 { Ok(()) } else { gpu.destroy(id, kind) }
}

fn fill_3d(gpu: &mut State, to: cudaPitchedPtr, value: u8, extent: [usize; 3], on: Id) -> Outcome {
    (0..extent[2]).try_for_each(|z| {
        let at = to.pitch.saturating_mul(to.ysize).saturating_mul(z).saturating_add(to.ptr.addr());
        gpu.fill(at as u64, &[value], [extent[0], extent[1]], Some(to.pitch), on)
    })
}

fn copy_peer(gpu: &mut State, ends: [(Id, c_int); 2], len: usize, on: Option<Id>) -> Outcome {
    let [from, to] = ends.map(|(address, device)| {
        gpu.runtime_context(device).map(|it| Memory::Address(address).of_context(it))
    });
    gpu.copy([from?, to?], [len, 1, 1], on)
}

exports! { runtime gpu;
    cudaMemGetInfo(free: *mut usize as maybe, total: *mut usize as maybe) => {
        free.set(gpu.free_bytes(gpu.context()?));
        total.set(gpu.settings.memory_bytes);
    };
    cudaMalloc(at: *mut *mut c_void as out, size: usize)
        => at.handle(if size == 0 { 0 } else { gpu.alloc(size)? });
    cudaMallocPitch(at: *mut *mut c_void as out, pitch: *mut usize as out, width: usize, height: usize) => {
        let made = alloc_rows(gpu, width, height)?;
        at.handle(made.0);
        pitch.set(made.1);
    };
    cudaMalloc3D(made: *mut cudaPitchedPtr as out, extent: cudaExtent) => {
        let (at, pitch) = alloc_rows(gpu, extent.width, extent.height.saturating_mul(extent.depth))?;
        made.set(cudaPitchedPtr { ptr: handle(at), pitch, xsize: extent.width, ysize: extent.height });
    };
    cudaMallocManaged(at: *mut *mut c_void as out, size: usize, flags: c_uint)
        => at.set(gpu.alloc_managed(size, flags)?.raw());
    cudaFree(at: *mut c_void as id) => gpu.free(at)?;
    cudaMallocAsync(at: *mut *mut c_void as out, size: usize, on: CUstream as id)
        => at.handle(gpu.alloc_async(size, None, on)?);
    cudaFreeAsync(at: *mut c_void as id, on: CUstream as id) => gpu.free_async(at, on)?;
    cudaPointerGetAttributes(found: *mut cudaPointerAttributes as out, pointer: *const c_void) => {
        let info = gpu.pointer_info(pointer.addr() as u64).unwrap_or_else(PointerInfo::unknown);
        found.set(cudaPointerAttributes {
            type_: if info.managed { cudaMemoryTypeManaged } else { cudaMemoryType(info.memory_type.0) },
            device: info.device,
            devicePointer: pointer.cast_mut().with_addr(info.device_address as usize),
            hostPointer: pointer.cast_mut().with_addr(info.host_address as usize),
            ..Default::default()
        });
    };

    cudaMallocHost(at: *mut *mut c_void as out, size: usize) => at.set(gpu.host_alloc(size, 0)?.raw());
    cudaHostAlloc(at: *mut *mut c_void as out, size: usize, flags: c_uint)
        => at.set(gpu.host_alloc(size, flags)?.raw());
    cudaFreeHost(at: *mut c_void as id) => release(gpu, at, Kind::Pinned)?;
    cudaHostRegister(at: *mut c_void as host_range, size: usize, flags: c_uint)
        => gpu.host_register(at, size, flags)?;
    cudaHostUnregister(at: *mut c_void) => gpu.host_unregister(at.addr())?;
    cudaHostGetDevicePointer(mapped: *mut *mut c_void as out, at: *mut c_void, flags: c_uint)
        => mapped.set(at.with_addr(gpu.host_device_address(at.addr(), flags)? as usize));

    cudaMemcpy(
        to: *mut c_void as anywhere, from: *const c_void as anywhere, len: usize, kind: cudaMemcpyKind,
    ) => copy(gpu, [from.into(), to.into()], [len, 1, 1], kind, None)?;
    cudaMemcpyAsync(
        to: *mut c_void as anywhere, from: *const c_void as anywhere, len: usize,
        kind: cudaMemcpyKind, on: CUstream as id,
    ) => copy(gpu, [from.into(), to.into()], [len, 1, 1], kind, Some(on))?;
    cudaMemcpyPeer(
        to: *mut c_void as id, target: c_int, from: *const c_void as id, source: c_int, len: usize,
    ) => copy_peer(gpu, [(from, source), (to, target)], len, None)?;
    cudaMemcpyPeerAsync(
        to: *mut c_void as id, target: c_int, from: *const c_void as id, source: c_int, len: usize,
        on: CUstream as id,
    ) => copy_peer(gpu, [(from, source), (to, target)], len, Some(on))?;
    cudaMemcpy2D(
        to: *mut c_void as anywhere, to_pitch: usize, from: *const c_void as anywhere, pitch: usize,
        width: usize, height: usize, kind: cudaMemcpyKind,
    ) => copy(gpu, [rows(from, pitch), rows(to, to_pitch)], [width, height, 1], kind, None)?;
    cudaMemcpy2DAsync(
        to: *mut c_void as anywhere, to_pitch: usize, from: *const c_void as anywhere, pitch: usize,
        width: usize, height: usize, kind: cudaMemcpyKind, on: CUstream as id,
    ) => copy(gpu, [rows(from, pitch), rows(to, to_pitch)], [width, height, 1], kind, Some(on))?;
    cudaMemcpy2DToArray(
        to: cudaArray_t as array, x: usize, y: usize, from: *const c_void as anywhere, pitch: usize,
        width: usize, height: usize, kind: cudaMemcpyKind,
    ) => copy(gpu, [rows(from, pitch), corner(to, x, y)], [width, height, 1], kind, None)?;
    cudaMemcpy2DToArrayAsync(
        to: cudaArray_t as array, x: usize, y: usize, from: *const c_void as anywhere, pitch: usize,
        width: usize, height: usize, kind: cudaMemcpyKind, on: CUstream as id,
    ) => copy(gpu, [rows(from, pitch), corner(to, x, y)], [width, height, 1], kind, Some(on))?;
    cudaMemcpy2DFromArray(
        to: *mut c_void as anywhere, pitch: usize, from: cudaArray_const_t as array, x: usize, y: usize,
        width: usize, height: usize, kind: cudaMemcpyKind,
    ) => copy(gpu, [corner(from, x, y), rows(to, pitch)], [width, height, 1], kind, None)?;
    cudaMemcpy2DFromArrayAsync(
        to: *mut c_void as anywhere, pitch: usize, from: cudaArray_const_t as array, x: usize, y: usize,
        width: usize, height: usize, kind: cudaMemcpyKind, on: CUstream as id,
    ) => copy(gpu, [corner(from, x, y), rows(to, pitch)], [width, height, 1], kind, Some(on))?;
    cudaMemcpy2DArrayToArray(
        to: cudaArray_t as array, to_x: usize, to_y: usize,
        from: cudaArray_const_t as array, x: usize, y: usize,
        width: usize, height: usize, kind: cudaMemcpyKind,
    ) => copy(gpu, [corner(from, x, y), corner(to, to_x, to_y)], [width, height, 1], kind, None)?;
    cudaMemcpy3D(copy: *const cudaMemcpy3DParms as copy_3d) => copy.queue(gpu, None)?;
    cudaMemcpy3DAsync(copy: *const cudaMemcpy3DParms as copy_3d, on: CUstream as id)
        => copy.queue(gpu, Some(on))?;

    cudaMemset(at: *mut c_void as id, value: c_int, len: usize)
        => gpu.fill(at, &[value as u8], [len, 1], None, 0)?;
    cudaMemsetAsync(at: *mut c_void as id, value: c_int, len: usize, on: CUstream as id)
        => gpu.fill(at, &[value as u8], [len, 1], None, on)?;
    cudaMemset2D(at: *mut c_void as id, pitch: usize, value: c_int, width: usize, height: usize)
        => gpu.fill(at, &[value as u8], [width, height], Some(pitch), 0)?;
    cudaMemset2DAsync(
        at: *mut c_void as id, pitch: usize, value: c_int, width: usize, height: usize,
        on: CUstream as id,
    ) => gpu.fill(at, &[value as u8], [width, height], Some(pitch), on)?;
    cudaMemset3D(to: cudaPitchedPtr, value: c_int, extent: cudaExtent as sides)
        => fill_3d(gpu, to, value as u8, extent, 0)?;
    cudaMemset3DAsync(to: cudaPitchedPtr, value: c_int, extent: cudaExtent as sides, on: CUstream as id)
        => fill_3d(gpu, to, value as u8, extent, on)?;

    cudaMallocArray(
        array: *mut cudaArray_t as out, texel: *const cudaChannelFormatDesc as format,
        width: usize, height: usize, flags: c_uint,
    ) => array.handle(gpu.create_array(&shape(texel, [width, height, 0], flags))?);
    cudaMalloc3DArray(
        array: *mut cudaArray_t as out, texel: *const cudaChannelFormatDesc as format,
        extent: cudaExtent as sides, flags: c_uint,
    ) => array.handle(gpu.create_array(&shape(texel, extent, flags))?);
    cudaGetChannelDesc(texel: *mut cudaChannelFormatDesc as out, array: cudaArray_const_t as id)
        => texel.set(channel_desc(array_format(gpu, array)?));
    cudaArrayGetInfo(
        texel: *mut cudaChannelFormatDesc as maybe, extent: *mut cudaExtent as maybe,
        flags: *mut c_uint as maybe, array: cudaArray_t as id,
    ) => {
        let shape = gpu.array_descriptor(array)?;
        texel.set(channel_desc(array_format(gpu, array)?));
        extent.set(cudaExtent { width: shape.Width, height: shape.Height, depth: shape.Depth });
        flags.set(shape.Flags);
    };
    cudaFreeArray(array: cudaArray_t as id) => release(gpu, array, Kind::Array)?;
    cudaMallocMipmappedArray(
        mipmap: *mut cudaMipmappedArray_t as out, texel: *const cudaChannelFormatDesc as format,
        extent: cudaExtent as sides, levels: c_uint, flags: c_uint,
    ) => mipmap.handle(gpu.create_mipmap(&shape(texel, extent, flags), levels)?);
    cudaGetMipmappedArrayLevel(
        array: *mut cudaArray_t as out, of: cudaMipmappedArray_const_t as id, level: c_uint,
    ) => array.handle(gpu.mipmap_level(of, level)?);
    cudaFreeMipmappedArray(mipmap: cudaMipmappedArray_t as id) => release(gpu, mipmap, Kind::Mipmap)?;

    cudaCreateTextureObject(
        texture: *mut cudaTextureObject_t as out, over: *const cudaResourceDesc as resource,
        how: *const cudaTextureDesc as sampler, view: *const cudaResourceViewDesc,
    ) => {
        require!(view.is_null(), "the fake GPU has no resource views");
        texture.set(gpu.create_texture(over, how)?);
    };
    cudaDestroyTextureObject(texture: cudaTextureObject_t) => release(gpu, texture, Kind::Texture)?;
    cudaCreateSurfaceObject(
        surface: *mut cudaSurfaceObject_t as out, over: *const cudaResourceDesc as resource,
    ) => surface.set(gpu.create_surface(over)?);
    cudaDestroySurfaceObject(surface: cudaSurfaceObject_t) => release(gpu, surface, Kind::Surface)?;
}
