//! Creation calls: they release what they can first, and may take a dropped object as it is.

#![deny(unsafe_code)]

use std::mem::take;
use std::sync::Arc;

use super::Retired;
use crate::context::queue::Queue;
use crate::context::state::State;
use crate::context::{Context, Object, Stream, Submission, lock};
use crate::{Error, Result};

/// How many objects may be set aside, whatever their size.
const SPARE_COUNT: usize = 256;
/// How many cheap objects gather before a creation call asks the driver about them.
pub(super) const CHEAP_BATCH: usize = 32;
/// How far back a creation call looks for a cheap object to take again.
const RECENT: usize = 8;

impl State {
    /// What a creation call does first.
    fn make_room(&self, caller: Option<&Arc<Queue>>) {
        self.device_wait.note_creation();
        let cap_bytes = self.budget().cache_bytes;
        let mut dropped = lock(&self.dropped);
        let pooled = take(&mut dropped.pooled);
        let many = dropped.cheap.len() >= CHEAP_BATCH.max(dropped.cheap_left * 7 / 4);
        // An adopted handle's owner may hold any amount of memory.
        let owner = dropped
            .cheap
            .first()
            .is_some_and(|it| matches!(it.object(), Object::Foreign(_)) && it.is_idle());
        let mut evicted = Vec::new();
        if dropped.spare.len() > SPARE_COUNT || dropped.spare_bytes > cap_bytes {
            // Going well below the cap makes one stall serve many drops.
            while dropped.spare.len() > SPARE_COUNT / 2 || dropped.spare_bytes > cap_bytes / 2 {
                evicted.extend(dropped.remove_spare(0));
            }
        }
        drop(dropped);
        if many || owner {
            self.release_cheap(many);
        }
        if pooled.iter().map(Retired::bytes).sum::<usize>() > cap_bytes / 2 {
            self.free_soonest(pooled);
        } else {
            pooled.into_iter().for_each(|retired| self.queue_free(retired, caller));
        }
        if !evicted.is_empty() {
            self.release_after_waiting(evicted);
        }
    }
}

impl Context {
    /// Runs `make`, which creates a driver object of about `bytes` on the device, inside
    /// [`Api::enter`](crate::context::Api::enter). If memory runs out, it releases the caches and
    /// runs `make` again.
    pub(crate) fn create<R>(&self, bytes: usize, make: impl FnMut() -> Result<R>) -> Result<R> {
        self.create_on(None, bytes, make)
    }

    /// As [`create`](Self::create), where memory that is freed is best reused by `stream`.
    pub(in crate::context) fn create_on<R>(
        &self,
        stream: Option<&Stream>,
        bytes: usize,
        mut make: impl FnMut() -> Result<R>,
    ) -> Result<R> {
        let _entered = self.api().enter()?;
        self.state().make_room(stream.map(Stream::queue));
        let exhausted = |error: &Error| error.status() == Some(cuda_sys::CUDA_ERROR_OUT_OF_MEMORY);
        match make() {
            Err(error) if exhausted(&error) => self.state().release_caches()?,
            made => return made,
        }
        match make() {
            Err(error) if exhausted(&error) => {
                Err(Error::OutOfMemory { asked_bytes: bytes, free_bytes: self.free_bytes()? })
            }
            made => made,
        }
    }

    /// Takes back a texture or a surface that `fits` and was dropped lately. It may still be in use,
    /// which the tracker knows through its storage.
    pub(crate) fn reuse_view(&self, fits: impl Fn(&Object) -> bool) -> Option<Retired> {
        let cheap = &mut lock(&self.state().dropped).cheap;
        let fits = |it: &Retired| matches!(it.object(), Object::View { .. }) && fits(it.object());
        let back = cheap.iter().rev().take(RECENT).position(fits)?;
        Some(cheap.remove(cheap.len() - 1 - back))
    }

    /// Takes a set-aside object that `fits` and that can be used at once: by work on `stream`, or
    /// with no stream, by anyone. The caller becomes its one owner.
    pub(crate) fn reuse(
        &self,
        stream: Option<&Stream>,
        fits: impl Fn(&Object) -> bool,
    ) -> Result<Option<Retired>> {
        let (_current, state) = (self.api().make_current()?, self.state());
        let ready = |used: &Submission| stream.map_or(used.is_finished(), |it| it.is_after(used));
        let take_ready = || {
            let mut dropped = lock(&state.dropped);
            let usable = |it: &Retired| fits(it.object()) && it.uses().iter().all(ready);
            dropped.spare.iter().rposition(usable).and_then(|at| dropped.remove_spare(at))
        };
        let found = take_ready().or_else(|| {
            // The oldest may have finished, and nobody has asked yet.
            let uses =
                lock(&state.dropped).spare.iter().find(|it| fits(it.object()))?.uses().to_vec();
            uses.iter().all(|used| ready(used) || used.poll()).then(take_ready)?
        });
        if found.is_some() {
            state.make_room(stream.map(Stream::queue));
        }
        Ok(found)
    }
}
