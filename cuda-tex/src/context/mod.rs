//! Contexts, streams and events: the one place that knows when the GPU is done with something.
//!
//! - Each piece of queued work has a [`Mark`]: its stream, and its number there.
//! - Each [`Resource`] remembers its last use and last write on every stream (`ledger`).
//! - [`Stream::submit`] makes new work wait for the marks that it conflicts with.
//! - A dropped resource is put aside with its marks, and later calls destroy it (`release`).

mod api;
mod capture;
mod device;
mod event;
mod handle;
mod lane;
mod ledger;
mod mark;
mod pinned;
mod pool;
mod recordings;
mod release;
mod resource;
mod state;
mod stream;
mod submit;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub(crate) use api::{Api, Handle, call};
pub(crate) use capture::Kept;
pub use event::Event;
pub use handle::Context;
pub(crate) use mark::Mark;
pub(crate) use pinned::PinnedBlock;
pub(crate) use resource::{Disposal, Object, Owner, Resource, Use, Uses};
pub use state::Budget;
#[cfg(feature = "fast-copy")]
pub(crate) use state::Cache;
pub use stream::Stream;
pub(crate) use submit::Work;

/// Locks without regard to poison: no update here leaves its data half changed, and `Drop` must
/// not panic.
#[inline(always)]
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
