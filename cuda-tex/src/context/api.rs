//! Calling the driver in one context: keeping it alive, and turning statuses into errors.

#![allow(unsafe_code, reason = "calls the driver's context functions")]

use std::ffi::{CStr, c_void};
use std::ptr;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock};

use cuda_sys::{self as sys, CUcontext, CUdevice, CUevent, CUresult, CUstream, Driver, Missing};

use super::fork::Process;
use super::{Handle, Owner, lock};
use crate::{Error, Fault, Result};

/// Calls a driver function, in an `unsafe` block, and gives a `Result<()>` that names it.
macro_rules! call {
    ($api:expr, $function:ident($($argument:expr),* $(,)?)) => {
        $api.check(stringify!($function), $api.driver().$function($($argument),*))
    };
}
pub(crate) use call;

/// A driver, and a context of it whose handle is valid as long as this value lives.
pub(crate) struct Api {
    driver: Driver,
    raw: Handle<CUcontext>,
    /// The driver's number for the context. A reset changes it, and keeps the handle.
    id: u64,
    device: CUdevice,
    hold: Hold,
    process: Process,
    /// With the driver's text for it.
    fault: OnceLock<(Fault, Option<String>)>,
    reset: AtomicBool,
    /// INVARIANT: ours, no longer used, and not destroyed, since the driver has refused so far.
    undestroyed: Mutex<Vec<Unused>>,
}

enum Hold {
    /// We hold one reference to a device's primary context.
    Primary,
    /// Other code keeps the context alive.
    Foreign { _owner: Option<Owner> },
}

/// What the driver lets us destroy while its work is still queued.
#[derive(Clone, Copy)]
pub(crate) enum Unused {
    Event(Handle<CUevent>),
    Stream(Handle<CUstream>),
    Graph(Handle<sys::CUgraph>),
}

impl Api {
    /// An `Api` for calls that need no context.
    pub fn bare(driver: Driver) -> Result<Self> {
        let api = Self {
            driver,
            raw: Handle(ptr::null_mut()),
            id: 0,
            device: 0,
            hold: Hold::Foreign { _owner: None },
            process: Process::current(),
            fault: OnceLock::new(),
            reset: false.into(),
            undestroyed: Mutex::default(),
        };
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
        api.id = api.present_id()?;
        Ok(api)
    }

    /// # Safety
    /// `raw` must be a context of `driver` that lives as long as `owner`.
    pub unsafe fn adopt(driver: Driver, raw: CUcontext, owner: Owner) -> Result<Self> {
        let mut api = Self::bare(driver)?;
        (api.raw, api.hold) = (Handle(raw), Hold::Foreign { _owner: Some(owner) });
        api.id = api.present_id()?;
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

    #[inline]
    pub fn driver(&self) -> &Driver {
        &self.driver
    }

    #[inline]
    pub fn raw(&self) -> CUcontext {
        self.raw.0
    }

    #[inline]
    pub fn id(&self) -> u64 {
        self.id
    }

    pub fn device(&self) -> CUdevice {
        self.device
    }

    pub fn is_primary(&self) -> bool {
        matches!(self.hold, Hold::Primary)
    }

    fn present_id(&self) -> Result<u64> {
        let mut id = 0;
        // SAFETY: it writes one local. A primary context's handle stays valid through a reset.
        unsafe { call!(self, cuCtxGetId(self.raw.0, &mut id)) }?;
        Ok(id)
    }

    /// Refuses a context that has been reset, or is a parent process's. Its handles are then
    /// invalid, and the driver would crash on them.
    pub fn require_alive(&self) -> Result<()> {
        if self.is_inherited() {
            return Err(Error::Forked);
        }
        if !self.was_reset() && self.present_id()? == self.id {
            Ok(())
        } else {
            Err(self.on_reset())
        }
    }

    fn on_reset(&self) -> Error {
        self.reset.store(true, Relaxed);
        Error::Reset { device: self.device as usize }
    }

    /// After a reset: the device's present context, through which what outlasts a reset is released.
    pub(super) fn successor(&self) -> Result<Self> {
        Self::primary(self.driver.clone(), self.device as usize)
    }

    /// Whether this process is a fork of the one that made the context.
    #[inline]
    pub fn is_inherited(&self) -> bool {
        !self.process.is_current()
    }

    /// Whether a call has shown that other code reset the device.
    pub fn was_reset(&self) -> bool {
        self.reset.load(Relaxed)
    }

    pub fn fault(&self) -> Option<Fault> {
        self.fault.get().map(|(fault, _)| *fault)
    }

    /// Whether the context is known to run nothing more.
    pub fn has_stopped(&self) -> bool {
        self.fault().is_some() || self.was_reset()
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
            Err(missing) => return missing.into(),
            Ok(sys::CUDA_ERROR_CONTEXT_IS_DESTROYED) => return self.on_reset(),
            Ok(sys::CUDA_ERROR_NOT_INITIALIZED) if Process::is_forked() => return Error::Forked,
            Ok(status) => status,
        };
        let reason = self.describe(status);
        if STICKY.contains(&status) {
            self.fault.get_or_init(|| (Fault { call, status }, reason.clone()));
        }
        self.error(call, status, reason)
    }

    /// The error of `call`. After a fault, the reason is that fault's.
    pub(super) fn error(
        &self,
        call: &'static str,
        status: CUresult,
        reason: Option<String>,
    ) -> Error {
        let reason = self.fault.get().map_or(reason, |(_, first)| first.clone());
        Error::Driver { call, status, reason, fault: self.fault() }
    }

    /// The driver's text for a status that it has just given this thread.
    fn describe(&self, status: CUresult) -> Option<String> {
        let mut text = ptr::null();
        // SAFETY: it writes one local.
        let described = unsafe { self.driver.cuGetErrorString(status, &mut text) };
        let described = matches!(described, Ok(sys::CUDA_SUCCESS)) && !text.is_null();
        // SAFETY: the driver has given a C string, which is copied before any other call.
        described.then(|| unsafe { CStr::from_ptr(text) }.to_string_lossy().into_owned())
    }

    /// Queues a kernel, by the entry point that is about 40 ns cheaper than `cuLaunchKernel`.
    ///
    /// # Safety
    /// The function and the stream must be alive and of this context, which is current. `arguments`
    /// must point to each parameter's value, and the kernel must be sound with them.
    #[inline]
    pub unsafe fn launch(
        &self,
        function: sys::CUfunction,
        [blocks, block]: [[u32; 3]; 2],
        shared_bytes: u32,
        stream: CUstream,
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

    /// Destroys it: now, or if that fails, in [`retry_destroys`].
    ///
    /// # Safety
    /// It must be ours, of this context, and never used again.
    ///
    /// [`retry_destroys`]: Self::retry_destroys
    pub unsafe fn destroy(&self, unused: Unused) {
        // SAFETY: the caller vouches for the handle, and `make_current` for its context.
        let outcome = self.make_current().and_then(|_current| unsafe {
            match unused {
                Unused::Event(event) => call!(self, cuEventDestroy_v2(event.0)),
                Unused::Stream(stream) => call!(self, cuStreamDestroy_v2(stream.0)),
                Unused::Graph(graph) => call!(self, cuGraphDestroy(graph.0)),
            }
        });
        if outcome.is_err() && !self.has_stopped() && !self.is_inherited() {
            lock(&self.undestroyed).push(unused);
        }
    }

    pub(super) fn retry_destroys(&self) {
        let undestroyed = std::mem::take(&mut *lock(&self.undestroyed));
        // SAFETY: by the list's invariant.
        undestroyed.into_iter().for_each(|unused| unsafe { self.destroy(unused) });
    }
}

/// The statuses after which a context does no more work.
const STICKY: [CUresult; 15] = [
    sys::CUDA_ERROR_DEINITIALIZED,
    sys::CUDA_ERROR_ECC_UNCORRECTABLE,
    sys::CUDA_ERROR_CONTAINED,
    sys::CUDA_ERROR_ILLEGAL_ADDRESS,
    sys::CUDA_ERROR_LAUNCH_TIMEOUT,
    sys::CUDA_ERROR_ASSERT,
    sys::CUDA_ERROR_HARDWARE_STACK_ERROR,
    sys::CUDA_ERROR_ILLEGAL_INSTRUCTION,
    sys::CUDA_ERROR_MISALIGNED_ADDRESS,
    sys::CUDA_ERROR_INVALID_ADDRESS_SPACE,
    sys::CUDA_ERROR_INVALID_PC,
    sys::CUDA_ERROR_LAUNCH_FAILED,
    sys::CUDA_ERROR_TENSOR_MEMORY_LEAK,
    sys::CUDA_ERROR_MPS_CLIENT_TERMINATED,
    sys::CUDA_ERROR_EXTERNAL_DEVICE,
];

impl Drop for Api {
    fn drop(&mut self) {
        self.retry_destroys();
        if self.is_primary() && !self.is_inherited() {
            // SAFETY: it gives back the reference that `primary` took, which a reset leaves in
            // place. Everything made in the context holds this `Api`, so none of it is used again.
            let _ = unsafe { call!(self, cuDevicePrimaryCtxRelease_v2(self.device)) };
        }
    }
}
