//! A vector's own memory, pinned where it lies.

#![allow(unsafe_code, reason = "lets the driver reach a vector's memory")]

use std::alloc;
use std::mem::ManuallyDrop;

use bytemuck::Pod;

use crate::context::{HostPointer, Object, PinnedBlock, Resource};
use crate::{Context, Error, Pinned, Result};

/// A vector that [`Pinned::register`] could not pin.
#[derive(thiserror::Error)]
#[error("{error}")]
pub struct RegisterError<T> {
    /// Why not.
    pub error: Error,
    /// The vector's elements, unchanged.
    pub data: Vec<T>,
}

impl<T> std::fmt::Debug for RegisterError<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.error.fmt(f)
    }
}

impl<T> From<RegisterError<T>> for Error {
    fn from(failure: RegisterError<T>) -> Self {
        failure.error
    }
}

impl<T: Pod + Send + Sync> Pinned<T> {
    /// Pins `data` where it lies, with no copy.
    ///
    /// # Errors
    /// If the driver cannot pin that memory. The error gives the elements back.
    #[doc(alias("cudaHostRegister", "cuMemHostRegister"))]
    pub fn register(context: &Context, mut data: Vec<T>) -> Result<Self, RegisterError<T>> {
        let (api, bytes, host) =
            (context.api(), size_of_val(&data[..]), HostPointer::new(data.as_mut_ptr()));
        if bytes == 0 {
            return Ok(Self::empty(context));
        }
        // SAFETY: the bytes are the vector's, which from here on is freed only once it is unpinned.
        let register = || unsafe { api.register(host, bytes) };
        if let Err(error) = context.create_on_host(bytes, register) {
            return Err(RegisterError { error, data });
        }
        let data = ManuallyDrop::new(data);
        let vector = alloc::Layout::array::<T>(data.capacity()).expect("it is a vector's");
        // SAFETY: the allocation is registered, and the vector has given it up.
        let resource =
            unsafe { Resource::new(context, Object::Registered { host, bytes, vector }) };
        let address = api
            .device_address(host)
            .map_err(|error| RegisterError { error, data: data.to_vec() })?;
        // SAFETY: the resource owns the vector's elements, pinned at both addresses.
        Ok(unsafe { Self::over(resource, PinnedBlock { host, address, bytes }) })
    }

    /// Waits for all work on this memory and returns its elements. A registered vector comes back
    /// itself, which waits for the whole device, unless a graph still uses it.
    ///
    /// # Errors
    /// Only the [common ones](crate::Error). The elements are then dropped.
    #[doc(alias("cudaHostUnregister", "cuMemHostUnregister"))]
    pub fn into_vec(mut self) -> Result<Vec<T>> {
        let (start, len) = (self.host.at(0).cast(), self.memory.layout().count());
        // SAFETY: this only looks. With no other owner, no work can be added after the wait.
        if unsafe { self.memory.sole_resource() }.is_some() {
            drop(self.lock_mut()?);
            // SAFETY: its work has finished, and after success `self` is only dropped.
            let vector = unsafe { self.memory.sole_resource().and_then(|it| it.unregister()) };
            if let Some(vector) = vector {
                // SAFETY: these are the parts of the vector that `register` took.
                return Ok(unsafe {
                    Vec::from_raw_parts(start, len, vector.size() / size_of::<T>())
                });
            }
        }
        Ok(self.lock()?.to_vec())
    }
}
