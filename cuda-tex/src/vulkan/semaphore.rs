//! Vulkan's semaphores, by which it and CUDA take turns with shared memory.

#![allow(unsafe_code, reason = "calls the driver's semaphore functions")]

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::{fmt, ptr};

use cuda_sys::{self as sys, CUexternalSemaphore, CUexternalSemaphoreHandleType};

use super::handle::{self, ExportedHandle, set_handle};
use super::{Memory, VulkanError};
use crate::context::{Handle, Object, Resource, Use, Uses, Work, call};
use crate::{Context, Result, Stream};

/// A `VkSemaphore` that holds a number, which only rises.
///
/// A wait or a signal names the memory that changes hands, and is ordered like a write to all of
/// it. So work on that memory keeps to the order of your calls, whichever stream it is on.
#[doc(alias("cudaExternalSemaphore_t", "CUexternalSemaphore"))]
pub struct TimelineSemaphore {
    semaphore: Semaphore,
    /// The latest value that was signalled through this import.
    signalled: AtomicU64,
}

/// A `VkSemaphore` that is signalled or not. Each signal serves one wait.
///
/// Waits and signals are ordered with memory as a [`TimelineSemaphore`]'s are.
pub struct BinarySemaphore(Semaphore);

impl TimelineSemaphore {
    /// Imports a timeline semaphore.
    ///
    /// # Errors
    /// [`VulkanError::Import`] if the driver refuses the handle.
    ///
    /// # Safety
    /// `handle` must be Vulkan's export of a timeline semaphore on `context`'s device. Each signal
    /// must be above the value that Vulkan has given it by then.
    #[doc(alias("cudaImportExternalSemaphore", "cuImportExternalSemaphore"))]
    pub unsafe fn import(context: &Context, handle: ExportedHandle) -> Result<Self> {
        let what = "a timeline semaphore";
        // SAFETY: the contract is the same.
        let semaphore = unsafe { Semaphore::import(context, handle, handle::TIMELINE, what) }?;
        Ok(Self { semaphore, signalled: 0.into() })
    }

    /// Holds back later work on `stream`, and on `memory`, until the semaphore has reached `value`.
    /// It returns at once.
    ///
    /// The signal may be submitted afterwards. Until it is, a call that waits for this stream or for
    /// the device does not return.
    ///
    /// # Errors
    /// Only the [common ones](crate::Error).
    #[doc(alias("cudaWaitExternalSemaphoresAsync", "cuWaitExternalSemaphoresAsync"))]
    pub fn wait(&self, stream: &Stream, value: u64, memory: &[&Memory]) -> Result<()> {
        // A later signal of a lower value may be what Vulkan needs to reach this one.
        self.semaphore.turn(memory, false).wait(stream, value)
    }

    /// Sets the semaphore to `value`, after earlier work on `stream`, on `memory`, and after earlier
    /// signals. It returns at once.
    ///
    /// # Errors
    /// [`VulkanError::NotRising`] unless `value` is above 0 and every earlier signal's.
    #[doc(alias("cudaSignalExternalSemaphoresAsync", "cuSignalExternalSemaphoresAsync"))]
    pub fn signal(&self, stream: &Stream, value: u64, memory: &[&Memory]) -> Result<()> {
        let turn = self.semaphore.turn(memory, true);
        // The step keeps other signals out from between the check and this one.
        stream.step(&turn, || {
            let last = self.signalled.load(Relaxed);
            if value <= last {
                return Err(VulkanError::NotRising { value, last }.into());
            }
            turn.signal(stream, value).map(|()| self.signalled.store(value, Relaxed))
        })
    }

    /// The raw handle, valid while this is.
    pub fn raw(&self) -> CUexternalSemaphore {
        self.semaphore.raw.0
    }
}

impl BinarySemaphore {
    /// Imports a binary semaphore.
    ///
    /// # Errors
    /// [`VulkanError::Import`] if the driver refuses the handle.
    ///
    /// # Safety
    /// `handle` must be Vulkan's export of a binary semaphore on `context`'s device. Its signals and
    /// waits, on both sides together, must be submitted by turns, starting with a signal.
    pub unsafe fn import(context: &Context, handle: ExportedHandle) -> Result<Self> {
        // SAFETY: the contract is the same.
        unsafe { Semaphore::import(context, handle, handle::BINARY, "a binary semaphore") }
            .map(Self)
    }

    /// Holds back later work on `stream`, and on `memory`, until the signal that has been submitted
    /// arrives. It returns at once.
    ///
    /// # Errors
    /// Only the [common ones](crate::Error).
    pub fn wait(&self, stream: &Stream, memory: &[&Memory]) -> Result<()> {
        self.0.turn(memory, true).wait(stream, 0)
    }

    /// Signals the semaphore, after earlier work on `stream`, on `memory`, and on the semaphore. It
    /// returns at once.
    ///
    /// # Errors
    /// Only the [common ones](crate::Error).
    pub fn signal(&self, stream: &Stream, memory: &[&Memory]) -> Result<()> {
        self.0.turn(memory, true).signal(stream, 0)
    }

    /// The raw handle, valid while this is.
    pub fn raw(&self) -> CUexternalSemaphore {
        self.0.raw.0
    }
}

struct Semaphore {
    /// INVARIANT: keeps `raw` alive. It is only ever read, so it orders nothing.
    resource: Arc<Resource>,
    raw: Handle<CUexternalSemaphore>,
    /// Written by whatever changes the semaphore.
    state: Arc<Resource>,
}

impl Semaphore {
    /// # Safety
    /// `handle` must be of `kind`, and of `context`'s device.
    unsafe fn import(
        context: &Context,
        handle: ExportedHandle,
        kind: CUexternalSemaphoreHandleType,
        what: &'static str,
    ) -> Result<Self> {
        let mut descriptor =
            sys::CUDA_EXTERNAL_SEMAPHORE_HANDLE_DESC { type_: kind, ..Default::default() };
        let mut raw = ptr::null_mut();
        handle::import(context, handle, what, |handle| {
            set_handle!(descriptor, handle);
            // SAFETY: it reads one local and writes another, and the caller vouches for the handle.
            unsafe { call!(context.api(), cuImportExternalSemaphore(&mut raw, &descriptor)) }
        })?;
        // SAFETY: it is new.
        let resource = unsafe { Resource::new(context, Object::Semaphore(Handle(raw))) };
        Ok(Self { resource, raw: Handle(raw), state: Resource::empty(context) })
    }

    fn turn<'a>(&'a self, memory: &'a [&'a Memory], changes_state: bool) -> Turn<'a> {
        Turn { semaphore: self, memory, changes_state }
    }
}

/// A wait or a signal, with the memory that changes hands.
struct Turn<'a> {
    semaphore: &'a Semaphore,
    memory: &'a [&'a Memory],
    changes_state: bool,
}

impl Uses for Turn<'_> {
    fn each(&self, visit: &mut dyn FnMut(Use<'_>)) -> Result<()> {
        visit(Use::read(&self.semaphore.resource));
        if self.changes_state {
            visit(Use::write(&self.semaphore.state));
        }
        self.memory.iter().for_each(|memory| visit(Use::write(memory.resource())));
        Ok(())
    }
}

impl Turn<'_> {
    fn wait(&self, stream: &Stream, value: u64) -> Result<()> {
        let (semaphore, mut how) =
            (self.semaphore.raw.0, sys::CUDA_EXTERNAL_SEMAPHORE_WAIT_PARAMS::default());
        how.params.fence.value = value;
        stream.refuse_capture("waiting for a semaphore")?;
        // SAFETY: it reads two locals, and the semaphore is not released until the work is over.
        stream.submit(Work::Launch, self, |raw| unsafe {
            call!(stream.api(), cuWaitExternalSemaphoresAsync(&semaphore, &how, 1, raw))
        })
    }

    fn signal(&self, stream: &Stream, value: u64) -> Result<()> {
        let (semaphore, mut how) =
            (self.semaphore.raw.0, sys::CUDA_EXTERNAL_SEMAPHORE_SIGNAL_PARAMS::default());
        how.params.fence.value = value;
        stream.refuse_capture("signalling a semaphore")?;
        // SAFETY: as for a wait.
        stream.submit(Work::Launch, self, |raw| unsafe {
            call!(stream.api(), cuSignalExternalSemaphoresAsync(&semaphore, &how, 1, raw))
        })
    }
}

impl fmt::Debug for TimelineSemaphore {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("TimelineSemaphore").field(&self.raw()).finish()
    }
}

impl fmt::Debug for BinarySemaphore {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("BinarySemaphore").field(&self.raw()).finish()
    }
}
