//! Page-locked host memory, as a driver object.

#![allow(unsafe_code, reason = "calls the driver's pinned memory functions")]

use std::ptr;

use cuda_sys as sys;

use super::{Api, Context, Disposal, Handle, Object, call};
use crate::{Error, Result};

/// One allocation, which the host and every context can reach. It is empty if `host` is null.
pub(crate) struct PinnedBlock {
    pub host: Handle<*mut u8>,
    /// Where kernels and copies find it.
    pub address: u64,
    pub bytes: usize,
}

impl PinnedBlock {
    /// `bytes` that are not initialised and that no work is using: a spare block, or a new one.
    pub fn obtain(context: &Context, bytes: usize) -> Result<Box<Self>> {
        match context.reuse(None, |block: &Self| block.bytes == bytes) {
            Some(block) => Ok(block),
            None => context.create_on_host(bytes, || Self::allocate(context.api(), bytes)),
        }
    }

    /// Allocates `bytes` that are not initialised. The context must be current.
    pub fn allocate(api: &Api, bytes: usize) -> Result<Box<Self>> {
        let mut block = Box::new(Self { host: Handle(ptr::null_mut()), address: 0, bytes });
        if bytes > 0 {
            let (mut host, flags) =
                (ptr::null_mut(), sys::CU_MEMHOSTALLOC_PORTABLE | sys::CU_MEMHOSTALLOC_DEVICEMAP);
            // SAFETY: it writes one local.
            unsafe { call!(api, cuMemHostAlloc(&mut host, bytes, flags)) }?;
            block.host = Handle(host.cast());
            match api.device_address(block.host.0) {
                Ok(address) => block.address = address,
                Err(error) => return block.destroy(api).and(Err(error)),
            }
        }
        Ok(block)
    }
}

impl Object for PinnedBlock {
    fn disposal(&self) -> Disposal {
        Disposal::Stalls { bytes: self.bytes }
    }

    fn destroy(self: Box<Self>, api: &Api) -> Result<()> {
        if self.bytes == 0 {
            return Ok(());
        }
        // SAFETY: this block owns the allocation, and its uses have finished.
        unsafe { call!(api, cuMemFreeHost(self.host.0.cast())) }
    }
}

impl Api {
    /// The device's address for pinned memory. The context must be current.
    pub fn device_address(&self, host: *mut u8) -> Result<u64> {
        let mut address = 0;
        // SAFETY: it writes one local, and only looks `host` up.
        unsafe { call!(self, cuMemHostGetDevicePointer_v2(&mut address, host.cast(), 0)) }?;
        Ok(address)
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
