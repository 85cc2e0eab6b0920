//! Tells a forked child from the process that it was forked from.
//!
//! CUDA does not work in the child, whose other threads are gone with whatever locks they held. So
//! there every call gives an error before it takes a lock, and every drop does nothing.

#![allow(unsafe_code, reason = "registers a fork handler")]

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

static FORKS: AtomicU32 = AtomicU32::new(0);

/// One process of a line of forks.
#[derive(Clone, Copy)]
pub(super) struct Process(u32);

impl Process {
    pub fn current() -> Self {
        #[cfg(all(unix, not(miri)))]
        {
            extern "C" fn in_child() {
                FORKS.fetch_add(1, Relaxed);
            }
            static REGISTER: std::sync::Once = std::sync::Once::new();
            // SAFETY: the handler only changes an atomic, which is allowed after a fork.
            REGISTER.call_once(|| _ = unsafe { libc::pthread_atfork(None, None, Some(in_child)) });
        }
        Self(FORKS.load(Relaxed))
    }

    #[inline]
    pub fn is_current(self) -> bool {
        self.0 == FORKS.load(Relaxed)
    }

    /// Whether this process was forked from one that had begun to use a driver.
    pub fn is_forked() -> bool {
        FORKS.load(Relaxed) > 0
    }
}
