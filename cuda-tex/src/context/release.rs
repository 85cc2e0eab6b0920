//! What happens to dropped objects, and when.
//!
//! A drop only puts its object here, with its unfinished work. Creation calls and waits then do what
//! they can without stalling the device:
//!
//! | Disposal | Goes |
//! |---|---|
//! | `Queued` | into a stream's queue, at the next creation call or wait |
//! | `Cheap` | once its work is seen to have finished |
//! | `Stalls` | to a new owner; else at `synchronize`, `trim`, or a call that finds too many |
//!
//! An object whose release fails comes back here, and a later call tries again.

#![allow(unsafe_code, reason = "releases objects once their work is over")]

mod budget;
mod create;
mod retired;

use std::collections::VecDeque;
use std::mem::take;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};

pub(crate) use retired::Retired;

use super::object::Disposal;
use super::queue::Queue;
use super::state::State;
use super::{Object, Submission, call, lock};
use crate::{Error, Result};

/// Idle pool memory of this size is freed by its drop, in case no later call comes.
const PROMPT_BYTES: usize = 64 << 20;

/// A context's dropped objects, by their disposal.
#[derive(Default)]
pub(super) struct ReleaseQueue {
    pooled: Vec<Retired>,
    cheap: Vec<Retired>,
    /// How many were unfinished at the last look. Waiting for a multiple of that keeps looking
    /// linear, and one below 2 keeps the backlog from creeping up.
    cheap_left: usize,
    /// Oldest first.
    spare: VecDeque<Retired>,
    spare_bytes: usize,
    /// The first failure to release something, kept for `Context::synchronize`.
    failure: Option<Error>,
}

impl ReleaseQueue {
    fn remove_spare(&mut self, index: usize) -> Option<Retired> {
        self.spare.remove(index).inspect(|retired| self.spare_bytes -= retired.bytes())
    }

    /// Textures come before the arrays under them.
    fn take_all(&mut self) -> Vec<Retired> {
        self.spare_bytes = 0;
        let mut all = take(&mut self.cheap);
        all.extend(self.spare.drain(..).chain(self.pooled.drain(..)));
        all
    }
}

/// Asks the driver about submissions, until it has found each stream to be behind.
#[derive(Default)]
struct Poller {
    behind: std::collections::BTreeSet<u64>,
}

impl Poller {
    fn is_idle(&mut self, retired: &Retired) -> bool {
        retired.uses().iter().all(|used| {
            let stream = used.timeline.id;
            if !used.is_over() && !self.behind.contains(&stream) && !used.poll() {
                self.behind.insert(stream);
            }
            used.is_over()
        })
    }
}

impl State {
    /// Takes an object, to release once `uses` are over.
    ///
    /// # Safety
    /// It must be alive, be of this context and have no other owner, and no other work may use it.
    pub unsafe fn retire(&self, object: Object, uses: Vec<Submission>) {
        // SAFETY: the contract is the same.
        let retired = unsafe { Retired::new(object, uses) };
        match retired.disposal() {
            // After a reset no later call will come, and the pool will have no more use for it.
            Disposal::Queued { .. } if self.api.require_alive().is_err() => {
                self.release_if_idle(retired);
                let _ = self.pool.as_ref().map(|pool| pool.trim_to(0));
            }
            Disposal::Queued { bytes: PROMPT_BYTES.. } => _ = self.release_if_idle(retired),
            _ => self.put(retired),
        }
    }

    fn put(&self, retired: Retired) {
        let mut dropped = lock(&self.dropped);
        match retired.disposal() {
            Disposal::Queued { .. } => dropped.pooled.push(retired),
            Disposal::Cheap => dropped.cheap.push(retired),
            Disposal::Stalls { bytes } => {
                dropped.spare_bytes += bytes;
                dropped.spare.push_back(retired);
            }
        }
    }

    fn put_failed(&self, retired: Retired, error: Error) {
        lock(&self.dropped).failure.get_or_insert(error);
        self.put(retired);
    }

    pub fn take_failure(&self) -> Result<()> {
        lock(&self.dropped).failure.take().map_or(Ok(()), Err)
    }

    /// Releases an object whose work is over, or else puts it back. It says whether it has gone.
    fn release_if_idle(&self, retired: Retired) -> bool {
        if !retired.is_idle() {
            self.put(retired);
            return false;
        }
        // SAFETY: by `Retired`'s invariant, and its work is over.
        match unsafe { retired.object().destroy(&self.api) } {
            // After a fault the driver fails every call, and runs nothing more.
            Err(error) if self.api.fault().is_none() => {
                self.put_failed(retired, error);
                return false;
            }
            _ => self.count_free(&retired),
        }
        // SAFETY: it has been destroyed, or its context has stopped.
        unsafe { retired.into_object().free_on_host() };
        true
    }

    fn count_free(&self, retired: &Retired) {
        if let (Object::Pooled { bytes, .. }, Some(pool)) = (retired.object(), &self.pool) {
            pool.count_free(*bytes, self.budget().cache_bytes);
        }
    }

    /// Queues a free where the pool can reuse the memory soonest and no user's work is held up:
    /// behind its only user, else on `caller` if it is idle, else on the context's own stream.
    fn queue_free(&self, mut retired: Retired, caller: Option<&Arc<Queue>>) {
        retired.forget_finished();
        let queue = match retired.uses() {
            [] => caller.cloned(),
            [only] => only.timeline.queue(),
            _ => None,
        };
        let queue = queue.filter(|it| !it.is_adopted() && std::ptr::eq(it.api(), &*self.api));
        let address = match *retired.object() {
            Object::Pooled { address, .. } if queue.is_some() || !retired.uses().is_empty() => {
                address
            }
            _ => {
                self.release_if_idle(retired);
                return;
            }
        };
        let queued = queue.as_ref().unwrap_or(&self.service).submit_after(retired.uses(), |raw| {
            let _relaxed = self.api.relax()?;
            // SAFETY: by `Retired`'s invariant, and the stream is now after all of its uses.
            unsafe { call!(self.api, cuMemFreeAsync(address, raw)) }
        });
        match queued {
            Ok(free) => {
                free.timeline.unconfirmed_free.fetch_max(free.index, Relaxed);
                self.count_free(&retired);
            }
            Err(Error::Capturing) => _ = self.release_if_idle(retired),
            Err(error) => self.put_failed(retired, error),
        }
    }

    /// Releases the cheap objects that are idle. With `poll` it asks the driver about the others.
    fn release_cheap(&self, poll: bool) {
        let (cheap, mut poller, mut left) =
            (take(&mut lock(&self.dropped).cheap), Poller::default(), 0);
        for retired in cheap {
            if poll {
                poller.is_idle(&retired);
            }
            left += usize::from(!self.release_if_idle(retired));
        }
        lock(&self.dropped).cheap_left = left;
    }

    /// Releases `list`, waiting for its work. What cannot be waited for stays.
    fn release_after_waiting(&self, list: Vec<Retired>) {
        list.iter().flat_map(Retired::uses).for_each(|used| _ = used.wait());
        // Textures go before the arrays under them.
        self.release_cheap(false);
        list.into_iter().for_each(|retired| _ = self.release_if_idle(retired));
    }

    /// Releases everything that has been dropped, waiting for its work.
    pub fn release_all(&self) {
        let all = lock(&self.dropped).take_all();
        self.release_after_waiting(all);
        self.api.retry_destroys();
    }

    /// Releases everything for the last time. What is left may still be in use, so it is leaked.
    pub fn release_for_good(&self) {
        /// Listing them tells leak checkers that this is meant.
        static LEAKED: Mutex<Vec<Retired>> = Mutex::new(Vec::new());
        self.release_all();
        // No later call will come, so what has just failed gets its later try now.
        self.release_all();
        let mut left = lock(&self.dropped).take_all();
        lock(&LEAKED).append(&mut left);
    }
}
