//! What the clones of a [`Context`] share, and how it begins and ends.

use std::any::Any;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock, Weak};

use cuda_sys::{CUcontext, Driver};

use super::lane::Lane;
use super::mark::Progress;
use super::pool::Pool;
use super::recordings::Recordings;
use super::release::Bin;
use super::{Api, Context, Handle, Mark, lock};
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

/// State that a later layer keeps in a context. It must not own the context.
pub(crate) trait Cache: Any + Send + Sync {
    /// Gives up the objects that are not in use, each with the marks of its unfinished work.
    fn release(&self, closing: bool, retire: &mut dyn FnMut(Box<dyn super::Object>, Vec<Mark>));
}

pub(super) struct State {
    pub api: Arc<Api>,
    pub pool: Option<Pool>,
    /// A stream for frees that belong on no user's stream.
    pub service: Arc<Lane>,
    pub bin: Mutex<Bin>,
    /// Every stream that may have unfinished work.
    pub lanes: Mutex<Vec<Arc<Progress>>>,
    pub live_streams: AtomicUsize,
    pub recordings: Recordings,
    pub limits: Limits,
    pub budget: [AtomicUsize; 3],
    pub cache: OnceLock<Box<dyn Cache>>,
}

type Known = (Driver, Handle<CUcontext>, Weak<State>);

/// The states that exist, so that each primary context has one.
static STATES: Mutex<Vec<Known>> = Mutex::new(Vec::new());

impl Context {
    /// The one state of `api`'s context.
    pub(crate) fn share(api: Api) -> Result<Self> {
        if !api.is_primary() {
            // Each adoption has its own owner to keep.
            return Ok(Self(Arc::new(State::new(Arc::new(api))?)));
        }
        let find = |states: &[Known], api: &Api| {
            let same = states.iter().filter(|known| known.0 == api.driver && known.1 == api.raw);
            same.filter_map(|known| known.2.upgrade()).next().map(Self)
        };
        if let Some(context) = find(&lock(&STATES), &api) {
            return Ok(context);
        }
        // Made outside the lock, so another thread may get there first.
        let state = Arc::new(State::new(Arc::new(api))?);
        let mut states = lock(&STATES);
        let earlier = find(&states, &state.api);
        states.push((state.api.driver.clone(), state.api.raw, Arc::downgrade(&state)));
        if earlier.is_some() {
            states.pop();
        }
        drop(states);
        Ok(earlier.unwrap_or(Self(state)))
    }
}

impl State {
    fn new(api: Arc<Api>) -> Result<Self> {
        let _entered = api.enter()?;
        let (limits, service) = (api.limits()?, Lane::create(&api)?);
        let Budget { cache_bytes, staging_bytes, staging_threads } = Budget::default();
        Ok(Self {
            // Nothing after this can fail, so the pool needs no guard.
            pool: api.has_pools()?.then(|| Pool::create(&api)).transpose()?,
            api: api.clone(),
            lanes: Mutex::new(vec![service.progress.clone()]),
            service,
            bin: Mutex::default(),
            live_streams: 0.into(),
            recordings: Recordings::default(),
            limits,
            budget: [cache_bytes, staging_bytes, staging_threads].map(AtomicUsize::new),
            cache: OnceLock::new(),
        })
    }

    pub fn budget(&self) -> Budget {
        let [cache_bytes, staging_bytes, staging_threads] =
            self.budget.each_ref().map(|slot| slot.load(Relaxed));
        Budget { cache_bytes, staging_bytes, staging_threads }
    }

    pub fn queued_work(&self) -> Vec<Mark> {
        lock(&self.lanes).iter().map(Progress::now).collect()
    }

    pub fn release_cache(&self, closing: bool) {
        if let Some(cache) = self.cache.get() {
            cache.release(closing, &mut |object, marks| self.retire(object, marks));
        }
    }

    /// Waits for our streams alone, since other libraries may be busy in the same context.
    fn drain(&self) {
        for mark in self.queued_work() {
            if self.api.settle(mark.wait()).is_err() {
                mark.finish();
            }
        }
    }
}

impl Drop for State {
    fn drop(&mut self) {
        lock(&STATES).retain(|known| known.2.strong_count() > 0);
        self.release_cache(true);
        // A second round takes what a failed call left behind.
        for _ in 0..2 {
            self.drain();
            self.empty_bin();
        }
        self.drain();
        if let (Some(pool), Ok(_entered)) = (self.pool.take(), self.api.insist()) {
            let _ = pool.destroy(&self.api);
        }
    }
}
