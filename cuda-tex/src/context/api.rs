//! Calling the driver in one context: making it current, and turning statuses into errors.

#![allow(unsafe_code, reason = "calls the driver's context functions")]

use std::ffi::c_void;
use std::marker::PhantomData;
use std::ptr;
use std::sync::OnceLock;

use cuda_sys::{self as sys, CUcontext, CUdevice, CUresult, Driver, Missing};

use super::Owner;
use crate::{Error, Fault, Result};

/// Calls a driver function, in an `unsafe` block, and gives a `Result<()>` that names it.
macro_rules! call {
    ($api:expr, $function:ident($($argument:expr),* $(,)?)) => {
        $api.check(stringify!($function), $api.driver.$function($($argument),*))
    };
}
pub(crate) use call;

/// A driver handle, such as a `CUstream`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Handle<T>(pub T);

// SAFETY: a handle is a name that only the driver looks behind, and the driver takes any handle on
// any thread. Whatever else is wrapped in one is only dereferenced under a proof of its own.
unsafe impl<T> Send for Handle<*mut T> {}
// SAFETY: as for `Send`; sharing one only allows copying it.
unsafe impl<T> Sync for Handle<*mut T> {}

/// A driver, and a context of it that lives as long as this value.
pub(crate) struct Api {
    pub driver: Driver,
    pub raw: Handle<CUcontext>,
    pub device: CUdevice,
    hold: Hold,
    fault: OnceLock<Fault>,
}

enum Hold {
    /// We hold one reference to a device's primary context.
    Primary,
    /// Other code keeps the context alive.
    Foreign { _owner: Option<Owner> },
}

/// While this lives, the context is current on this thread.
#[must_use]
pub(crate) struct Entered<'a> {
    pushed: Option<&'a Api>,
    this_thread: PhantomData<*const ()>,
}

impl Api {
    /// An `Api` for calls that need no context.
    pub fn bare(driver: Driver) -> Result<Self> {
        let (raw, hold) = (Handle(ptr::null_mut()), Hold::Foreign { _owner: None });
        let api = Self { driver, raw, device: 0, hold, fault: OnceLock::new() };
        // SAFETY: it takes no pointer.
        unsafe { call!(api, cuInit(0)) }?;
        Ok(api)
    }

    /// Retains a device's primary context.
    pub fn primary(driver: Driver, ordinal: usize) -> Result<Self> {
        let mut api = Self::bare(driver)?;
        let count = api.device_count()?;
        if ordinal >= count {
            return Err(Error::NoDevice { ordinal, count });
        }
        let (mut device, mut raw) = (0, ptr::null_mut());
        // SAFETY: each call writes one local of the type that it declares.
        unsafe {
            call!(api, cuDeviceGet(&mut device, ordinal as i32))?;
            call!(api, cuDevicePrimaryCtxRetain(&mut raw, device))?;
        }
        (api.raw, api.device, api.hold) = (Handle(raw), device, Hold::Primary);
        Ok(api)
    }

    /// # Safety
    /// `raw` must be a context of `driver` that lives as long as `owner`.
    pub unsafe fn adopt(driver: Driver, raw: CUcontext, owner: Owner) -> Result<Self> {
        let mut api = Self::bare(driver)?;
        (api.raw, api.hold) = (Handle(raw), Hold::Foreign { _owner: Some(owner) });
        let (mut device, mut flags, mut active) = (0, 0, 1);
        // SAFETY: each call writes only locals, and the caller vouches for the context.
        unsafe {
            api.enter().and_then(|_entered| call!(api, cuCtxGetDevice(&mut device)))?;
            // This only spares starting a primary context to compare with.
            let _ = call!(api, cuDevicePrimaryCtxGetState(device, &mut flags, &mut active));
        }
        api.device = device;
        let primary = (active != 0).then(|| Self::primary(api.driver.clone(), device as usize));
        Ok(primary.transpose()?.filter(|primary| primary.raw == api.raw).unwrap_or(api))
    }

    pub fn is_primary(&self) -> bool {
        matches!(self.hold, Hold::Primary)
    }

    /// Makes the context current. A thread that has another one gets it back afterwards. A thread
    /// that has none keeps a primary context, as with the runtime API, so the next call is free.
    #[inline(always)]
    pub fn enter(&self) -> Result<Entered<'_>> {
        let mut current = ptr::null_mut();
        // SAFETY: it writes one local.
        unsafe { call!(self, cuCtxGetCurrent(&mut current)) }?;
        let pushed = if current == self.raw.0 { None } else { self.switch(current)? };
        Ok(Entered { pushed, this_thread: PhantomData })
    }

    fn switch(&self, current: CUcontext) -> Result<Option<&Self>> {
        // SAFETY: `raw` is alive. A primary context's handle also stays valid once it is released.
        unsafe {
            if current.is_null() && self.is_primary() {
                call!(self, cuCtxSetCurrent(self.raw.0)).map(|()| None)
            } else {
                call!(self, cuCtxPushCurrent_v2(self.raw.0)).map(|()| Some(self))
            }
        }
    }

    fn pop(&self) {
        // SAFETY: it writes one temporary, and pops what `switch` pushed on this thread.
        let pop = || unsafe { call!(self, cuCtxPopCurrent_v2(&mut ptr::null_mut())) };
        // Giving up at once would leave the other library in the wrong context.
        let _ = pop().or_else(|_| pop());
    }

    /// As [`enter`](Self::enter) with a second try, for where a failure would leak or abort.
    pub fn insist(&self) -> Result<Entered<'_>> {
        self.enter().or_else(|_| self.enter())
    }

    #[inline]
    pub fn check(&self, call: &'static str, outcome: Result<CUresult, Missing>) -> Result<()> {
        match outcome {
            Ok(sys::CUDA_SUCCESS) => Ok(()),
            _ => Err(self.failure(call, outcome)),
        }
    }

    #[cold]
    fn failure(&self, call: &'static str, outcome: Result<CUresult, Missing>) -> Error {
        let status = match outcome {
            Ok(status) => status,
            Err(missing) => return missing.into(),
        };
        if STICKY.contains(&status) {
            self.fault.get_or_init(|| Fault { call, status });
        }
        Error::Driver { call, status, fault: self.fault() }
    }

    pub fn fault(&self) -> Option<Fault> {
        self.fault.get().copied()
    }

    /// Queues a kernel, by the entry point that is about 40 ns cheaper than `cuLaunchKernel`.
    ///
    /// # Safety
    /// The function and the stream must be alive and of this context, which is current. `arguments`
    /// must point to each parameter's value, and the kernel must be sound with them.
    #[inline(always)]
    pub unsafe fn launch(
        &self,
        function: sys::CUfunction,
        [blocks, block]: [[u32; 3]; 2],
        shared_bytes: u32,
        stream: sys::CUstream,
        arguments: &mut [*mut c_void],
    ) -> Result<()> {
        let how = sys::CUlaunchConfig {
            gridDimX: blocks[0],
            gridDimY: blocks[1],
            gridDimZ: blocks[2],
            blockDimX: block[0],
            blockDimY: block[1],
            blockDimZ: block[2],
            sharedMemBytes: shared_bytes,
            hStream: stream,
            attrs: ptr::null_mut(),
            numAttrs: 0,
        };
        // SAFETY: the caller vouches for it all, and the driver copies the values before it
        // returns.
        unsafe {
            call!(self, cuLaunchKernelEx(&how, function, arguments.as_mut_ptr(), ptr::null_mut()))
        }
    }

    /// Waits for all work in the context.
    pub fn synchronize(&self) -> Result<()> {
        let _entered = self.enter()?;
        // SAFETY: it takes no pointer.
        unsafe { call!(self, cuCtxSynchronize()) }
    }

    /// Given how a wait went, returns only once the GPU can no longer touch what was waited for.
    pub fn settle(&self, waited: Result<()>) -> Result<()> {
        // After a sticky fault the context runs nothing more.
        let stopped = || self.fault().is_some();
        if waited.is_err() && !stopped() && self.synchronize().is_err() && !stopped() {
            eprintln!(
                "cuda-tex: the GPU may still be using borrowed memory, and cannot be waited for"
            );
            std::process::abort();
        }
        waited
    }
}

/// The statuses after which a context does no more work.
const STICKY: [CUresult; 14] = [
    sys::CUDA_ERROR_DEINITIALIZED,
    sys::CUDA_ERROR_ECC_UNCORRECTABLE,
    sys::CUDA_ERROR_CONTAINED,
    sys::CUDA_ERROR_ILLEGAL_ADDRESS,
    sys::CUDA_ERROR_LAUNCH_TIMEOUT,
    sys::CUDA_ERROR_CONTEXT_IS_DESTROYED,
    sys::CUDA_ERROR_ASSERT,
    sys::CUDA_ERROR_HARDWARE_STACK_ERROR,
    sys::CUDA_ERROR_ILLEGAL_INSTRUCTION,
    sys::CUDA_ERROR_MISALIGNED_ADDRESS,
    sys::CUDA_ERROR_INVALID_ADDRESS_SPACE,
    sys::CUDA_ERROR_INVALID_PC,
    sys::CUDA_ERROR_LAUNCH_FAILED,
    sys::CUDA_ERROR_TENSOR_MEMORY_LEAK,
];

impl Drop for Entered<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        if let Some(api) = self.pushed {
            api.pop();
        }
    }
}

impl Drop for Api {
    fn drop(&mut self) {
        if self.is_primary() {
            // SAFETY: it gives back the reference that `primary` took. Everything made in the
            // context holds this `Api`, so nothing of ours is left there.
            let _ = unsafe { call!(self, cuDevicePrimaryCtxRelease_v2(self.device)) };
        }
    }
}
