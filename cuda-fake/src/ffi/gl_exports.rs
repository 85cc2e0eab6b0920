//! The exports for OpenGL.

use std::ffi::c_uint;

use cuda_sys::*;

use super::args::*;
use crate::model::Id;
use crate::report::{Outcome, require};

/// Handles to read.
// INVARIANT: valid for reads of as many handles as the call's count argument says.
struct Resources(*mut CUgraphicsResource);

/// # Safety
/// On the terms of `args`: as many handles as the count that will be given to [`Resources::ids`].
unsafe fn resources(pointer: *mut CUgraphicsResource) -> Outcome<Resources> {
    require!(!pointer.is_null(), "the list of resources is null");
    Ok(Resources(pointer))
}

impl Resources {
    fn ids(&self, count: c_uint) -> Vec<Id> {
        // SAFETY: by the invariant.
        let handle = |index| unsafe { self.0.add(index).read_unaligned() };
        Vec::from_iter((0..count as usize).map(|index| handle(index).addr() as Id))
    }
}

exports! { gpu;
    cuGLGetDevices_v2(
        count: *mut c_uint as out, devices: *mut CUdevice as list, room: c_uint,
        _which: CUGLDeviceList,
    ) => {
        gpu.require_gl()?;
        count.set(1);
        devices.fill(room as usize, [0].into_iter());
    };
    cuGraphicsGLRegisterBuffer(made: *mut CUgraphicsResource as out, name: GLuint, flags: c_uint)
        => made.handle(gpu.register_gl(name, None, flags)?);
    cuGraphicsGLRegisterImage(
        made: *mut CUgraphicsResource as out, name: GLuint, target: GLenum, flags: c_uint,
    ) => made.handle(gpu.register_gl(name, Some(target), flags)?);
    cuGraphicsUnregisterResource(resource: CUgraphicsResource as id)
        => gpu.unregister_gl(resource)?;

    cuGraphicsMapResources(
        count: c_uint, list: *mut CUgraphicsResource as resources, stream: CUstream as id,
    ) => gpu.map_gl(&list.ids(count), stream)?;
    cuGraphicsUnmapResources(
        count: c_uint, list: *mut CUgraphicsResource as resources, stream: CUstream as id,
    ) => gpu.unmap_gl(&list.ids(count), stream)?;

    cuGraphicsResourceGetMappedPointer_v2(
        at: *mut CUdeviceptr as maybe, size: *mut usize as maybe,
        resource: CUgraphicsResource as id,
    ) => {
        let mapped = gpu.mapped_pointer(resource)?;
        at.set(mapped.0);
        size.set(mapped.1);
    };
    cuGraphicsResourceGetMappedMipmappedArray(
        mipmap: *mut CUmipmappedArray as out, resource: CUgraphicsResource as id,
    ) => mipmap.handle(gpu.mapped_mipmap(resource)?);
    cuGraphicsSubResourceGetMappedArray(
        array: *mut CUarray as out, resource: CUgraphicsResource as id, face: c_uint, level: c_uint,
    ) => array.handle(gpu.mapped_array(resource, face, level)?);
}
