//! Page-locked host memory, as a driver object.

#![allow(unsafe_code, reason = "calls the driver's pinned memory functions")]

use std::{alloc, ptr};

use cuda_sys as sys;

use super::{Api, Context, HostPointer, Object, Resource, Retired, call};
use crate::{Error, Result};

/// One allocation, which the host and every context can reach.
#[derive(Clone, Copy)]
pub(crate) struct PinnedBlock {
    pub host: HostPointer,
    /// Where kernels and copies find it.
    pub address: u64,
    pub bytes: usize,
}

impl PinnedBlock {
    /// `bytes`, at least one, that nothing owns or uses and that are not initialised: a spare block,
    /// or a new one.
    pub fn obtain(context: &Context, bytes: usize) -> Result<Self> {
        let fits = |spare: &Object| matches!(spare, Object::Pinned(block) if block.bytes == bytes);
        match context.reuse(None, fits)?.map(Retired::into_object) {
            Some(Object::Pinned(block)) if block.bytes == bytes => Ok(block),
            _ => context.create_on_host(bytes, || Self::allocate(context.api(), bytes)),
        }
    }

    /// As [`obtain`](Self::obtain), but always a new one, and with no room made for it.
    pub(super) fn allocate(api: &Api, bytes: usize) -> Result<Self> {
        let (_entered, mut host) = (api.enter()?, ptr::null_mut());
        let flags = sys::CU_MEMHOSTALLOC_PORTABLE | sys::CU_MEMHOSTALLOC_DEVICEMAP;
        // SAFETY: it writes one local.
        unsafe { call!(api, cuMemHostAlloc(&mut host, bytes, flags)) }?;
        let block = Self { host: HostPointer::new(host.cast::<u8>()), address: 0, bytes };
        match api.device_address(block.host) {
            Ok(address) => Ok(Self { address, ..block }),
            // SAFETY: it is new, and nothing has used it.
            Err(error) => unsafe { Object::Pinned(block).destroy(api) }.and(Err(error)),
        }
    }
}

impl Api {
    /// Pins host memory where it lies, for every context.
    ///
    /// # Safety
    /// The `bytes` at `host` must stay allocated until they are unpinned.
    pub unsafe fn register(&self, host: HostPointer, bytes: usize) -> Result<()> {
        let flags = sys::CU_MEMHOSTREGISTER_PORTABLE | sys::CU_MEMHOSTREGISTER_DEVICEMAP;
        // SAFETY: the contract is the same.
        unsafe { call!(self, cuMemHostRegister_v2(host.at(0).cast(), bytes, flags)) }
    }

    /// The device's address for pinned memory.
    pub fn device_address(&self, host: HostPointer) -> Result<u64> {
        let (_current, mut address) = (self.make_current()?, 0);
        // SAFETY: it writes one local, and only looks `host` up.
        unsafe { call!(self, cuMemHostGetDevicePointer_v2(&mut address, host.at(0).cast(), 0)) }?;
        Ok(address)
    }
}

impl Resource {
    /// If this is a registered vector, unregisters it and gives up its allocation.
    ///
    /// # Safety
    /// All work on it must have finished, and after success there must be no more.
    pub unsafe fn unregister(&mut self) -> Option<alloc::Layout> {
        let context = self.context().clone();
        // SAFETY: the object stays as it is, or is destroyed on the caller's terms and taken out.
        unsafe {
            let object = self.object_mut();
            let Some(registered @ &Object::Registered { vector, .. }) = object.as_ref() else {
                return None;
            };
            registered.destroy(context.api()).ok()?;
            object.take().map(|_| vector)
        }
    }
}

impl Context {
    /// As [`create`](Self::create), for something that takes host memory.
    pub(crate) fn create_on_host<R>(
        &self,
        bytes: usize,
        make: impl FnMut() -> Result<R>,
    ) -> Result<R> {
        self.create(bytes, make).map_err(|error| match error {
            Error::OutOfMemory { asked_bytes, .. } => Error::OutOfHostMemory { asked_bytes },
            error => error,
        })
    }
}
