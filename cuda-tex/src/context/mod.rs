//! Contexts, streams and events: the one place that knows when the GPU is done with something.
//!
//! - Each piece of queued work is a [`Submission`]: its stream, and its number there.
//! - The `tracker` has each [`Resource`]'s unfinished reads and writes.
//! - [`Stream::submit`] makes new work wait for the submissions that it conflicts with.
//! - [`Stream::step`] keeps conflicting calls out from between the submissions of one call.
//! - A dropped resource is put aside with its submissions, and later calls destroy it (`release`).

mod api;
mod capture;
mod current;
mod device;
mod device_wait;
mod event;
mod fork;
mod future;
mod handle;
#[cfg(feature = "dlpack")]
mod loan;
mod mipmaps;
mod object;
mod pinned;
mod pointers;
mod pool;
mod queue;
mod release;
mod resource;
#[cfg(feature = "fast-copy")]
pub(crate) mod staging;
mod state;
mod step;
mod stream;
mod submit;
mod timeline;
mod tracker;
mod waiter;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub(crate) use api::{Api, Unused, call};
pub(crate) use capture::Recorded;
pub use event::Event;
pub use future::EventFuture;
pub use handle::Context;
#[cfg(feature = "dlpack")]
pub(crate) use loan::Loan;
pub(crate) use object::{ArrayStorage, Object, Owner, RawArray, ViewKey};
pub(crate) use pinned::PinnedBlock;
pub(crate) use pointers::{Handle, HostPointer};
pub(crate) use release::Retired;
pub(crate) use resource::{Resource, Use, Uses};
pub use state::Budget;
pub use stream::Stream;
pub(crate) use submit::Work;
pub(crate) use timeline::Submission;

/// Locks without regard to poison: no update here leaves its data half changed, and `Drop` must
/// not panic.
#[inline]
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
