//! The driver's calls for graphics resources.

#![allow(unsafe_code, reason = "calls the driver's graphics functions")]

use std::ptr;

use cuda_sys::{self as sys, CUgraphicsResource, CUstream};

use super::{Access, GlError, Object};
use crate::context::{Api, RawArray, call};
use crate::{Error, Result};

/// A registered object.
///
/// INVARIANT: registered in the context of the `Api` that its methods are given, until
/// `unregister` makes it null. Its user has made the promises of `Interop::register_image`.
pub(super) struct Registered(CUgraphicsResource);

/// The device behind this thread's GL context. It is also the way to learn that there is one.
pub(super) fn current_device(api: &Api) -> Result<usize> {
    let (mut count, mut device, all) = (0, 0, sys::CU_GL_DEVICE_LIST_ALL);
    // SAFETY: it writes a count, and at most one device.
    match unsafe { call!(api, cuGLGetDevices_v2(&mut count, &mut device, 1, all)) } {
        Ok(()) if count > 0 => Ok(device as usize),
        Ok(()) => Err(no_context(sys::CUDA_ERROR_NO_DEVICE)),
        // The status for a context that is not NVIDIA's is not the same on every platform.
        Err(Error::Driver { status, fault: None, .. }) => Err(no_context(status)),
        Err(error) => Err(error),
    }
}

fn no_context(status: sys::CUresult) -> Error {
    GlError::NoContext { status }.into()
}

impl Registered {
    /// The CUDA context must be current.
    pub fn new(api: &Api, object: Object, access: Access) -> Result<Self> {
        let mut raw = ptr::null_mut();
        let mut flags = match access {
            Access::ReadWrite => sys::CU_GRAPHICS_REGISTER_FLAGS_NONE.0,
            Access::ReadOnly => sys::CU_GRAPHICS_REGISTER_FLAGS_READ_ONLY.0,
            Access::WriteDiscard => sys::CU_GRAPHICS_REGISTER_FLAGS_WRITE_DISCARD.0,
        };
        // SAFETY: each writes one local, and refuses a name that it cannot find.
        unsafe {
            match object {
                Object::Buffer(name) => {
                    call!(api, cuGraphicsGLRegisterBuffer(&mut raw, name, flags))
                }
                Object::Image(name, target) => {
                    // Like our own arrays, it takes surfaces and gather wherever they are allowed.
                    flags |= sys::CU_GRAPHICS_REGISTER_FLAGS_SURFACE_LDST.0;
                    if target.is_flat() {
                        flags |= sys::CU_GRAPHICS_REGISTER_FLAGS_TEXTURE_GATHER.0;
                    }
                    let target = target as u32;
                    call!(api, cuGraphicsGLRegisterImage(&mut raw, name, target, flags))
                }
            }
        }?;
        Ok(Self(raw))
    }

    /// It waits for the device. After an error it can be tried again; the driver's own refusal is no
    /// such error, since the handle is then gone all the same.
    pub fn unregister(&mut self, api: &Api) -> Result<()> {
        let _entered = api.enter()?;
        let raw = std::mem::replace(&mut self.0, ptr::null_mut());
        // SAFETY: by the invariant. The driver refuses null, and a resource that is mapped.
        let _ = unsafe { call!(api, cuGraphicsUnregisterResource(raw)) };
        Ok(())
    }

    /// A mapped buffer's address and size in bytes.
    pub fn pointer(&self, api: &Api) -> Result<(u64, usize)> {
        let _entered = api.enter()?;
        let (mut address, mut bytes) = (0, 0);
        // SAFETY: by the invariant; it writes two locals.
        unsafe {
            call!(api, cuGraphicsResourceGetMappedPointer_v2(&mut address, &mut bytes, self.0))
        }?;
        Ok((address, bytes))
    }

    /// A mapped image's level, counted from its base level, with all its layers. The driver also
    /// gives levels that do not exist, so the caller must have asked OpenGL.
    pub fn level(&self, api: &Api, level: usize) -> Result<RawArray> {
        let _entered = api.enter()?;
        let (mut mipmap, mut array) = (ptr::null_mut(), ptr::null_mut());
        // SAFETY: by the invariant; each writes one local, which the next may use while mapped.
        unsafe {
            call!(api, cuGraphicsResourceGetMappedMipmappedArray(&mut mipmap, self.0))?;
            call!(api, cuMipmappedArrayGetLevel(&mut array, mipmap, level as u32))?;
            RawArray::describe(api, array)
        }
    }

    /// One face of a mapped cubemap's level, on the terms of [`level`](Self::level).
    pub fn face(&self, api: &Api, level: usize, face: usize) -> Result<RawArray> {
        let _entered = api.enter()?;
        let (mut array, face, level) = (ptr::null_mut(), face as u32, level as u32);
        // SAFETY: by the invariant; it writes one local, which is valid while mapped.
        unsafe {
            call!(api, cuGraphicsSubResourceGetMappedArray(&mut array, self.0, face, level))?;
            RawArray::describe(api, array)
        }
    }
}

/// Objects that are mapped and unmapped together.
///
/// INVARIANT: none is unregistered before the last call here. A `Mapping` owns its registrations
/// until it has handed its batch to the shared, which releases in order.
#[derive(Default)]
pub(super) struct Batch(Vec<CUgraphicsResource>);

impl Batch {
    pub fn push(&mut self, registered: &Registered) {
        self.0.push(registered.0);
    }

    /// It runs inside a `submit` on `stream`.
    pub fn map(&mut self, api: &Api, stream: CUstream) -> Result<()> {
        if self.0.is_empty() {
            return Ok(());
        }
        let (count, list) = (self.0.len() as u32, self.0.as_mut_ptr());
        // SAFETY: by the invariant; it reads `count` handles.
        unsafe { call!(api, cuGraphicsMapResources(count, list, stream)) }
    }

    /// It runs inside a `submit` on `stream`, after everything lent has been revoked.
    pub fn unmap(&mut self, api: &Api, stream: CUstream) -> Result<()> {
        if self.0.is_empty() {
            return Ok(());
        }
        let (count, list) = (self.0.len() as u32, self.0.as_mut_ptr());
        // SAFETY: by the invariant; it reads `count` handles.
        unsafe { call!(api, cuGraphicsUnmapResources(count, list, stream)) }
    }
}
