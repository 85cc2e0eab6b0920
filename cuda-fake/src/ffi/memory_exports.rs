//! The exports for memory, arrays, textures and surfaces.

use std::ffi::{c_uint, c_void};

use cuda_sys::*;

use super::args::*;
use super::descriptors::*;
use crate::calls::{PointerInfo, Resource};
use crate::model::Kind;
use crate::report::require;

exports! { gpu;
    cuMemGetInfo_v2(free: *mut usize as maybe, total: *mut usize as maybe) => {
        free.set(gpu.free_bytes(gpu.context()?));
        total.set(gpu.settings.memory_bytes);
    };
    cuMemAlloc_v2(at: *mut CUdeviceptr as out, size: usize) => at.set(gpu.alloc(size)?);
    cuMemAllocPitch_v2(
        at: *mut CUdeviceptr as out, pitch: *mut usize as out,
        row_bytes: usize, rows: usize, element_bytes: c_uint,
    ) => {
        let made = gpu.alloc_pitch(row_bytes, rows, element_bytes)?;
        at.set(made.0);
        pitch.set(made.1);
    };
    cuMemFree_v2(at: CUdeviceptr) => gpu.free(at)?;
    cuMemGetAddressRange_v2(
        base: *mut CUdeviceptr as maybe, size: *mut usize as maybe, at: CUdeviceptr,
    ) => {
        let range = gpu.address_range(at)?;
        base.set(range.0);
        size.set(range.1);
    };
    cuPointerGetAttribute(value: *mut c_void as untyped, of: CUpointer_attribute, at: CUdeviceptr)
        => value.set(gpu.pointer_attribute(at, of)?);
    cuPointerGetAttributes(
        count: c_uint, of: *mut CUpointer_attribute as items,
        values: *mut *mut c_void as untyped_items, at: CUdeviceptr,
    ) => {
        let info = gpu.pointer_info(at).unwrap_or_else(PointerInfo::unknown);
        for (of, value) in of.get(count as usize)?.into_iter().zip(values.get(count as usize)?) {
            value.set(info.attribute(of)?);
        }
    };

    cuMemAllocManaged(at: *mut CUdeviceptr as out, size: usize, flags: c_uint)
        => at.set(gpu.alloc_managed(size, flags)?.raw().expose_provenance() as CUdeviceptr);
    cuMemAdvise(at: CUdeviceptr, len: usize, _advice: CUmem_advise, _device: CUdevice)
        => gpu.check_managed(at, len)?;
    cuMemAdvise_v2(at: CUdeviceptr, len: usize, _advice: CUmem_advise, _place: CUmemLocation)
        since 12020 => gpu.check_managed(at, len)?;
    cuMemPrefetchAsync(at: CUdeviceptr, len: usize, _device: CUdevice, on: CUstream as id)
        => gpu.working_stream(on).and(gpu.check_managed(at, len))?;
    cuMemPrefetchAsync_v2(
        at: CUdeviceptr, len: usize, _place: CUmemLocation, _flags: c_uint, on: CUstream as id,
    ) since 12020 => gpu.working_stream(on).and(gpu.check_managed(at, len))?;
    cuStreamAttachMemAsync(on: CUstream as id, at: CUdeviceptr, len: usize, _flags: c_uint)
        => gpu.working_stream(on).and(gpu.check_managed(at, len))?;

    cuMemPoolCreate(pool: *mut CUmemoryPool as out, device: *const CUmemPoolProps as pool_device)
        since 11020 => pool.handle(gpu.create_pool(device)?);
    cuMemPoolSetAttribute(
        pool: CUmemoryPool as id, attribute: CUmemPool_attribute, value: *mut c_void as wide,
    ) since 11020 => match attribute {
        CU_MEMPOOL_ATTR_RELEASE_THRESHOLD => gpu.set_release_threshold(pool, value.get())?,
        // The rest tune when addresses are reused, which here is never.
        _ => drop(gpu.registry.get(pool, Kind::Pool)?),
    };
    cuMemPoolGetAttribute(
        pool: CUmemoryPool as id, attribute: CUmemPool_attribute, value: *mut c_void as wide,
    ) since 11020 => value.set(gpu.pool_attribute(pool, attribute)?);
    cuMemPoolTrimTo(pool: CUmemoryPool as id, keep: usize) since 11020 => gpu.trim_pool(pool, keep)?;
    cuMemPoolDestroy(pool: CUmemoryPool as id) since 11020 => gpu.destroy(pool, Kind::Pool)?;
    cuMemAllocAsync(at: *mut CUdeviceptr as out, size: usize, stream: CUstream as id)
        since 11020 => at.set(gpu.alloc_async(size, None, stream)?);
    cuMemAllocFromPoolAsync(
        at: *mut CUdeviceptr as out, size: usize, pool: CUmemoryPool as id, stream: CUstream as id,
    ) since 11020 => at.set(gpu.alloc_async(size, Some(pool), stream)?);
    cuMemFreeAsync(at: CUdeviceptr, stream: CUstream as id)
        since 11020 => gpu.free_async(at, stream)?;

    cuMemHostAlloc(at: *mut *mut c_void as out, size: usize, flags: c_uint)
        => at.set(gpu.host_alloc(size, flags)?.raw());
    cuMemAllocHost_v2(at: *mut *mut c_void as out, size: usize)
        => at.set(gpu.host_alloc(size, 0)?.raw());
    cuMemFreeHost(at: *mut c_void as id) => if at != 0 { gpu.destroy(at, Kind::Pinned)? };
    cuMemHostRegister_v2(at: *mut c_void as host_range, size: usize, flags: c_uint)
        => gpu.host_register(at, size, flags)?;
    cuMemHostUnregister(at: *mut c_void) => gpu.host_unregister(at.addr())?;
    cuMemHostGetDevicePointer_v2(mapped: *mut CUdeviceptr as out, at: *mut c_void, flags: c_uint)
        => mapped.set(gpu.host_device_address(at.addr(), flags)?);

    cuArrayCreate_v2(array: *mut CUarray as out, shape: *const CUDA_ARRAY_DESCRIPTOR as flat_array)
        => array.handle(gpu.create_array(&shape)?);
    cuArray3DCreate_v2(array: *mut CUarray as out, shape: *const CUDA_ARRAY3D_DESCRIPTOR as read)
        => array.handle(gpu.create_array(&shape)?);
    cuArray3DGetDescriptor_v2(shape: *mut CUDA_ARRAY3D_DESCRIPTOR as out, array: CUarray as id)
        => shape.set(gpu.array_descriptor(array)?);
    cuArrayGetDescriptor_v2(shape: *mut CUDA_ARRAY_DESCRIPTOR as out, array: CUarray as id) => {
        let CUDA_ARRAY3D_DESCRIPTOR { Width, Height, Format, NumChannels, .. } =
            gpu.array_descriptor(array)?;
        shape.set(CUDA_ARRAY_DESCRIPTOR { Width, Height, Format, NumChannels });
    };
    cuArrayDestroy(array: CUarray as id) => gpu.destroy(array, Kind::Array)?;
    cuMipmappedArrayCreate(
        mipmap: *mut CUmipmappedArray as out,
        shape: *const CUDA_ARRAY3D_DESCRIPTOR as read,
        levels: c_uint,
    ) => mipmap.handle(gpu.create_mipmap(&shape, levels)?);
    cuMipmappedArrayGetLevel(array: *mut CUarray as out, of: CUmipmappedArray as id, level: c_uint)
        => array.handle(gpu.mipmap_level(of, level)?);
    cuMipmappedArrayDestroy(mipmap: CUmipmappedArray as id) => gpu.destroy(mipmap, Kind::Mipmap)?;

    cuTexObjectCreate(
        texture: *mut CUtexObject as out,
        over: *const CUDA_RESOURCE_DESC as resource,
        sampler: *const CUDA_TEXTURE_DESC as read,
        view: *const CUDA_RESOURCE_VIEW_DESC,
    ) => {
        require!(view.is_null(), "the fake GPU has no resource views");
        texture.set(gpu.create_texture(over, sampler)?);
    };
    cuTexObjectGetResourceDesc(over: *mut CUDA_RESOURCE_DESC as out, texture: CUtexObject)
        => over.set(describe(gpu.texture(texture)?.resource));
    cuTexObjectGetTextureDesc(sampler: *mut CUDA_TEXTURE_DESC as out, texture: CUtexObject)
        => sampler.set(gpu.texture(texture)?.unit.sampler);
    cuTexObjectDestroy(texture: CUtexObject) => gpu.destroy(texture, Kind::Texture)?;
    cuSurfObjectCreate(surface: *mut CUsurfObject as out, over: *const CUDA_RESOURCE_DESC as resource)
        => surface.set(gpu.create_surface(over)?);
    cuSurfObjectGetResourceDesc(over: *mut CUDA_RESOURCE_DESC as out, surface: CUsurfObject)
        => over.set(describe(Resource::Array(gpu.surface(surface)?.array)));
    cuSurfObjectDestroy(surface: CUsurfObject) => gpu.destroy(surface, Kind::Surface)?;
}
