//! What the clones of a [`Context`] share, and how it begins and ends.

#![allow(unsafe_code, reason = "gives up the context's own objects")]

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, Weak};

use cuda_sys::Driver;

use super::device_wait::DeviceWait;
use super::pool::Pool;
use super::queue::Queue;
use super::release::ReleaseQueue;
use super::timeline::Timeline;
use super::waiter::Waiters;
use super::{Api, Context, Submission, lock};
use crate::{Limits, Result};

/// What a context may hold on to for speed. Zero turns each off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget {
    /// The bytes of dropped arrays and pinned memory that are kept for reuse, and as many again of
    /// freed linear memory. The default is 512 MiB.
    pub cache_bytes: usize,
    /// The pinned memory that copies of ordinary host memory pass through. The default is 64 MiB.
    pub staging_bytes: usize,
    /// The threads that help with large copies, beside the caller's. The default is 11, and never
    /// more are started than there are other cores.
    pub staging_threads: usize,
}

impl Default for Budget {
    fn default() -> Self {
        Self { cache_bytes: 512 << 20, staging_bytes: 64 << 20, staging_threads: 11 }
    }
}

pub(super) struct State {
    pub api: Arc<Api>,
    pub limits: Limits,
    pub pool: Option<Pool>,
    /// A stream for frees that belong on no user's stream.
    pub service: Arc<Queue>,
    pub dropped: Mutex<ReleaseQueue>,
    pub device_wait: DeviceWait,
    pub waiters: Waiters,
    #[cfg(feature = "fast-copy")]
    pub staging: super::staging::Staging,
    /// Of every stream that may have unfinished work.
    timelines: Mutex<Vec<Arc<Timeline>>>,
    pub live_streams: AtomicUsize,
    budget: [AtomicUsize; 3],
}

/// The states that exist, by their driver and their context's id, so that each primary context has
/// one.
static STATES: Mutex<Vec<(Driver, u64, Weak<State>)>> = Mutex::new(Vec::new());

impl Context {
    /// The one state of `api`'s context.
    pub(crate) fn share(api: Api) -> Result<Self> {
        if !api.is_primary() {
            // Each adoption has its own owner to keep.
            return Ok(Self(Arc::new(State::new(Arc::new(api))?)));
        }
        let find = |states: &[(Driver, u64, Weak<State>)], api: &Api| {
            let same =
                states.iter().filter(|known| known.0 == *api.driver() && known.1 == api.id());
            same.filter_map(|known| known.2.upgrade()).next().map(Self)
        };
        if let Some(context) = find(&lock(&STATES), &api) {
            return Ok(context);
        }
        // Made outside the lock, so another thread may get there first.
        let state = Arc::new(State::new(Arc::new(api))?);
        let mut states = lock(&STATES);
        let earlier = find(&states, &state.api);
        if earlier.is_none() {
            states.push((state.api.driver().clone(), state.api.id(), Arc::downgrade(&state)));
        }
        drop(states);
        Ok(earlier.unwrap_or(Self(state)))
    }
}

impl Drop for Context {
    #[inline]
    fn drop(&mut self) {
        if self.api().is_inherited() {
            // The state is the parent's, so its last owner must never go.
            std::mem::forget(self.0.clone());
        }
    }
}

impl State {
    fn new(api: Arc<Api>) -> Result<Self> {
        let (limits, service) = (api.limits()?, Queue::create(&api, None)?);
        let Budget { cache_bytes, staging_bytes, staging_threads } = Budget::default();
        Ok(Self {
            // Nothing after this can fail, so the pool needs no guard.
            pool: Pool::create(&api)?,
            api,
            limits,
            timelines: Mutex::new(vec![service.timeline().clone()]),
            service,
            dropped: Mutex::default(),
            device_wait: DeviceWait::default(),
            waiters: Waiters::default(),
            #[cfg(feature = "fast-copy")]
            staging: Default::default(),
            live_streams: 0.into(),
            budget: [cache_bytes, staging_bytes, staging_threads].map(AtomicUsize::new),
        })
    }

    pub fn budget(&self) -> Budget {
        let [cache_bytes, staging_bytes, staging_threads] =
            self.budget.each_ref().map(|slot| slot.load(Relaxed));
        Budget { cache_bytes, staging_bytes, staging_threads }
    }

    pub fn set_budget(&self, budget: Budget) {
        let values = [budget.cache_bytes, budget.staging_bytes, budget.staging_threads];
        self.budget.iter().zip(values).for_each(|(slot, value)| slot.store(value, Relaxed));
    }

    #[inline]
    pub fn has_several_streams(&self) -> bool {
        self.live_streams.load(Relaxed) > 1
    }

    pub fn add_timeline(&self, timeline: &Arc<Timeline>) {
        let mut timelines = lock(&self.timelines);
        if timelines.len() == timelines.capacity() {
            timelines.retain(|timeline| !timeline.is_destroyed());
            let left = timelines.len();
            timelines.reserve(left);
        }
        timelines.push(timeline.clone());
    }

    pub fn timelines(&self) -> Vec<Arc<Timeline>> {
        lock(&self.timelines).clone()
    }

    /// The latest work of each stream.
    pub fn submitted(&self) -> Vec<Submission> {
        lock(&self.timelines).iter().map(Timeline::latest).collect()
    }

    /// Waits for our own streams alone. Unlike a wait for the device, it holds up no other thread.
    pub fn wait_for_streams(&self) -> Result<()> {
        self.submitted().iter().try_for_each(|latest| {
            match latest.pending_queue().map(|queue| queue.drain(latest.index)) {
                // Other code is recording on it, so only a wait for the device can cover it.
                Some(Err(crate::Error::Capturing)) | None => Ok(()),
                Some(waited) => waited,
            }
        })
    }

    /// Gives back all that is kept for speed, waiting for the work that uses it.
    pub fn release_caches(&self) -> Result<()> {
        #[cfg(feature = "fast-copy")]
        self.release_staging();
        self.retire_kept_byte();
        let waited = self.wait_for_streams();
        self.release_all();
        waited.and(self.pool.as_ref().map_or(Ok(()), |pool| self.trim_pool(pool, 0).map(drop)))
    }
}

impl Drop for State {
    fn drop(&mut self) {
        lock(&STATES).retain(|known| known.2.strong_count() > 0);
        #[cfg(feature = "fast-copy")]
        self.close_staging();
        self.retire_kept_byte();
        let _ = self.wait_for_streams();
        self.waiters.dismiss();
        self.release_for_good();
        for pool in self.pool.take().into_iter().flat_map(Pool::into_objects) {
            // SAFETY: it was the state's own. The driver keeps it until its memory has been freed.
            unsafe { self.retire(pool, Vec::new()) };
            self.release_for_good();
        }
    }
}
