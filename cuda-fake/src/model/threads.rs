//! What the fake knows of host threads. Nothing here has a destructor, so it all still works while
//! a thread's other locals are being dropped.

use std::cell::Cell;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};

thread_local! {
    static NUMBER: Cell<u64> = const { Cell::new(0) };
    static INSIDE: Cell<bool> = const { Cell::new(false) };
}

/// A number that no other thread has had.
pub fn thread_number() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    if NUMBER.get() == 0 {
        NUMBER.set(NEXT.fetch_add(1, Ordering::Relaxed));
    }
    NUMBER.get()
}

/// Miri cannot fork, and does not always tell.
pub fn process_id() -> u32 {
    if cfg!(miri) { 0 } else { std::process::id() }
}

/// Runs `body` under the lock. Gives `None`, not a deadlock, to a stand-in that calls back in.
pub fn exclusively<S, T>(state: &Mutex<S>, body: impl FnOnce(&mut S) -> T) -> Option<T> {
    struct Leave;
    impl Drop for Leave {
        fn drop(&mut self) {
            INSIDE.set(false);
        }
    }

    if INSIDE.replace(true) {
        return None;
    }
    let _leave = Leave;
    Some(body(&mut state.lock().unwrap_or_else(PoisonError::into_inner)))
}
