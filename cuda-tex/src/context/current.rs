//! The driver's state on the calling thread: its current context and its capture mode. Other
//! libraries find both as they left them.

#![allow(unsafe_code, reason = "calls the driver's functions for the calling thread")]

use std::cell::Cell;
use std::marker::PhantomData;
use std::ptr;

use cuda_sys::{self as sys, CUcontext, CUstreamCaptureMode};

use super::{Api, call};
use crate::Result;

thread_local! {
    /// The context that this thread last had current. Asking for the current one's id is an error
    /// where there is none, which tools would report.
    static LIKELY: Cell<Option<u64>> = const { Cell::new(None) };
}

/// While this lives, the context is current on this thread.
#[must_use]
pub(crate) struct Current<'a> {
    /// If it was pushed: the context, and the one that was current before.
    pushed: Option<(&'a Api, CUcontext)>,
}

/// While this lives, this thread's calls cannot invalidate a graph that other code is recording.
#[must_use]
pub(crate) struct Relaxed<'a> {
    api: &'a Api,
    before: CUstreamCaptureMode,
    this_thread: PhantomData<*const ()>,
}

impl Api {
    /// Makes the context current and relaxes the capture mode, which any driver call may need.
    pub fn enter(&self) -> Result<(Current<'_>, Relaxed<'_>)> {
        Ok((self.make_current()?, self.relax()?))
    }

    /// Makes the context current, unless it is no longer alive. That is enough to queue work, and to
    /// create, record and destroy events and streams.
    ///
    /// A thread that has another context gets it back afterwards. A thread that has none keeps a
    /// primary context, as with the runtime API, so that the next time takes one driver call.
    #[inline]
    pub fn make_current(&self) -> Result<Current<'_>> {
        let mut id = 0;
        let is_current = LIKELY.get() == Some(self.id())
            && !self.is_inherited()
            // SAFETY: it writes one local. Null stands for the current context.
            && unsafe { self.driver().cuCtxGetId(ptr::null_mut(), &mut id) } == Ok(sys::CUDA_SUCCESS)
            && id == self.id();
        let pushed = if is_current { None } else { self.switch()? };
        Ok(Current { pushed })
    }

    #[cold]
    fn switch(&self) -> Result<Option<(&Self, CUcontext)>> {
        self.require_alive()?;
        let mut current = ptr::null_mut();
        // SAFETY: the first call writes one local, and the context is alive.
        unsafe {
            call!(self, cuCtxGetCurrent(&mut current))?;
            if current.is_null() && self.is_primary() {
                call!(self, cuCtxSetCurrent(self.raw()))?;
            } else if current != self.raw() {
                return call!(self, cuCtxPushCurrent_v2(self.raw()))
                    .map(|()| Some((self, current)));
            }
        }
        LIKELY.set(Some(self.id()));
        Ok(None)
    }

    /// Undoes the push of [`switch`](Self::switch).
    #[cold]
    fn restore(&self, before: CUcontext) {
        LIKELY.set(LIKELY.get().filter(|&id| id != self.id()));
        // SAFETY: the first writes one temporary. Should it fail, the second makes current what was.
        let _ = unsafe {
            call!(self, cuCtxPopCurrent_v2(&mut ptr::null_mut()))
                .or_else(|_| call!(self, cuCtxSetCurrent(before)))
        };
    }

    /// By default, a thread that waits, allocates or frees while any thread is recording a graph
    /// gets an error, and invalidates that recording.
    pub fn relax(&self) -> Result<Relaxed<'_>> {
        let mut mode = sys::CU_STREAM_CAPTURE_MODE_RELAXED;
        // SAFETY: it reads and writes one local.
        unsafe { call!(self, cuThreadExchangeStreamCaptureMode(&mut mode)) }?;
        Ok(Relaxed { api: self, before: mode, this_thread: PhantomData })
    }
}

impl Drop for Current<'_> {
    #[inline]
    fn drop(&mut self) {
        if let Some((api, before)) = self.pushed {
            api.restore(before);
        }
    }
}

impl Drop for Relaxed<'_> {
    fn drop(&mut self) {
        if self.before != sys::CU_STREAM_CAPTURE_MODE_RELAXED {
            // SAFETY: it reads and writes one field.
            let _ =
                unsafe { self.api.driver().cuThreadExchangeStreamCaptureMode(&mut self.before) };
        }
    }
}
