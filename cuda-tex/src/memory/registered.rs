//! A vector's own memory, pinned where it lies.

#![allow(unsafe_code, reason = "lets the driver reach a vector's memory")]

use std::mem::take;
use std::sync::{Arc, Mutex};

use bytemuck::Pod;
use cuda_sys as sys;

use crate::context::{Api, Disposal, Handle, Object, call, lock};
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

/// INVARIANT: `data` is registered, at `host`, unless it is empty.
struct Registration<T> {
    data: Vec<T>,
    host: Handle<*mut T>,
}

impl<T> Registration<T> {
    /// Gives the vector back. No work may be using it.
    fn unregister(&mut self, api: &Api) -> Result<Vec<T>> {
        if !self.data.is_empty() {
            let _entered = api.insist()?;
            // SAFETY: the vector is registered, and the `take` below records that it no longer is.
            unsafe { call!(api, cuMemHostUnregister(self.host.0.cast())) }?;
        }
        Ok(take(&mut self.data))
    }
}

/// Vectors that could not be unregistered. Listing them tells leak checkers that this is meant.
static STUCK: Mutex<Vec<Handle<*mut u8>>> = Mutex::new(Vec::new());

impl<T> Drop for Registration<T> {
    fn drop(&mut self) {
        // Were it freed while registered, the driver would take whatever came to lie there next for
        // the old pages.
        if !self.data.is_empty() {
            lock(&STUCK).push(Handle(take(&mut self.data).leak().as_mut_ptr().cast()));
        }
    }
}

impl<T: Pod + Send + Sync> Object for Registration<T> {
    fn disposal(&self) -> Disposal {
        Disposal::Stalls {
            // No slice is made, since the GPU may be writing the elements.
            bytes: self.data.len() * size_of::<T>(),
        }
    }

    fn destroy(mut self: Box<Self>, api: &Api) -> Result<()> {
        let outcome = self.unregister(api).map(drop);
        if api.fault().is_some() {
            // A context that has faulted copies nothing more.
            self.data.clear();
        }
        outcome
    }
}

impl<T: Pod + Send + Sync> Pinned<T> {
    /// Pins `data` where it lies, with no copy.
    #[doc(alias("cudaHostRegister", "cuMemHostRegister"))]
    pub fn register(context: &Context, mut data: Vec<T>) -> Result<Self, RegisterError<T>> {
        let (api, len, bytes, host) =
            (context.api(), data.len(), size_of_val(&data[..]), data.as_mut_ptr());
        let flags = sys::CU_MEMHOSTREGISTER_PORTABLE | sys::CU_MEMHOSTREGISTER_DEVICEMAP;
        let mut registered = false;
        let address = context.create_on_host(bytes, || {
            if bytes > 0 && !registered {
                // SAFETY: the bytes are the vector's, and `Registration` keeps it until it is
                // unpinned.
                unsafe { call!(api, cuMemHostRegister_v2(host.cast(), bytes, flags)) }?;
                registered = true;
            }
            if bytes > 0 { api.device_address(host.cast()) } else { Ok(0) }
        });
        let registration = |data| Box::new(Registration { data, host: Handle(host) });
        match address {
            Ok(address) => {
                // SAFETY: the registration owns the vector's `len` elements, pinned at both
                // addresses.
                Ok(unsafe { Self::over(context, registration(data), host, address, len) })
            }
            Err(error) if registered => {
                let mut stuck = registration(data);
                Err(RegisterError {
                    error,
                    data: stuck.unregister(api).unwrap_or_else(|_| stuck.data.clone()),
                })
            }
            Err(error) => Err(RegisterError { error, data }),
        }
    }

    /// Waits for all work on this memory and returns its elements. A registered vector comes back
    /// itself, which waits for the whole device, unless a graph still uses it.
    #[doc(alias("cudaHostUnregister", "cuMemHostUnregister"))]
    pub fn into_vec(mut self) -> Result<Vec<T>> {
        let context = self.resource.context().clone();
        // With no other owner, no work can be added between the wait and the unregistering.
        if Arc::get_mut(&mut self.resource).is_some() {
            drop(self.lock_mut()?);
            let registration = Arc::get_mut(&mut self.resource)
                .and_then(|only| only.object_mut::<Registration<T>>());
            if let Some(Ok(data)) =
                registration.map(|registration| registration.unregister(context.api()))
            {
                return Ok(data);
            }
        }
        Ok(self.lock()?.to_vec())
    }
}
