//! Waits for all work in a context, other libraries' too.
//!
//! `cuCtxSynchronize` invalidates every graph that any thread is recording, in any mode, and nothing
//! tells whether there is one. Freeing memory waits for the same work and leaves recordings alone. So
//! this allocates a byte and frees it.

#![allow(unsafe_code, reason = "calls the driver's allocation functions")]

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::state::State;
use super::{Api, Object, call, lock};
use crate::Result;

/// After this many waits in a row, a second byte is kept. It holds on to the driver's 2 MiB page,
/// which brings a wait from 75 µs down to 3.
const OFTEN: usize = 8;

#[derive(Default)]
pub(super) struct DeviceWait {
    /// The waits since the last creation call.
    in_a_row: AtomicUsize,
    /// INVARIANT: an allocation of this context that nothing uses.
    kept: Mutex<Option<Object>>,
}

impl DeviceWait {
    pub fn note_creation(&self) {
        self.in_a_row.store(0, Relaxed);
    }
}

fn allocate_byte(api: &Api) -> Result<Object> {
    let mut address = 0;
    // SAFETY: it writes one local.
    unsafe { call!(api, cuMemAlloc_v2(&mut address, 1)) }?;
    Ok(Object::Linear { address, bytes: 1 })
}

impl Api {
    /// The driver's own wait, for where the result matters more than a recording.
    pub(super) fn synchronize(&self) -> Result<()> {
        let _entered = self.enter()?;
        // SAFETY: it takes no pointer.
        unsafe { call!(self, cuCtxSynchronize()) }
    }
}

impl State {
    pub fn wait_for_device(&self) -> Result<()> {
        let _entered = self.api.enter()?;
        let Ok(byte) = allocate_byte(&self.api) else { return self.api.synchronize() };
        if self.device_wait.in_a_row.fetch_add(1, Relaxed) == OFTEN {
            let mut kept = lock(&self.device_wait.kept);
            *kept = kept.take().or_else(|| allocate_byte(&self.api).ok());
        }
        // SAFETY: it is new, and nothing has used it.
        unsafe { byte.destroy(&self.api).inspect_err(|_| self.retire(byte, Vec::new())) }
    }

    pub fn retire_kept_byte(&self) {
        self.device_wait.note_creation();
        if let Some(byte) = lock(&self.device_wait.kept).take() {
            // SAFETY: by the invariant.
            unsafe { self.retire(byte, Vec::new()) };
        }
    }
}
