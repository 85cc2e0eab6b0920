//! What a wait does: it releases what is cheap, and whatever is kept beyond the budget.

#![deny(unsafe_code)]

use std::mem::take;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use super::create::CHEAP_BATCH;
use super::{Poller, Retired};
use crate::Result;
use crate::context::lock;
use crate::context::pool::Pool;
use crate::context::queue::Queue;
use crate::context::state::State;

impl State {
    /// Follows each wait that a user asks for. `caller` is the stream that was waited for.
    pub fn after_wait(&self, caller: Option<&Arc<Queue>>) {
        let cap_bytes = self.budget().cache_bytes;
        let mut dropped = lock(&self.dropped);
        let (pooled, over) = (take(&mut dropped.pooled), dropped.spare_bytes > cap_bytes);
        // If the oldest is still busy, as behind another stream's backlog, so are most of the rest.
        let cheap = (dropped.cheap.first())
            .is_some_and(|oldest| oldest.is_idle() || dropped.cheap.len() <= CHEAP_BATCH);
        drop(dropped);
        if over {
            self.release_idle_spares(cap_bytes);
        } else if cheap {
            self.release_cheap(false);
        }
        if let Some(pool) = &self.pool {
            self.limit_pool(pool, pooled, cap_bytes, caller);
        }
    }

    /// Destroying these stalls the device, so going well below the cap makes one stall serve many.
    fn release_idle_spares(&self, cap_bytes: usize) {
        let mut dropped = lock(&self.dropped);
        let (spare, mut left_bytes) = (take(&mut dropped.spare), take(&mut dropped.spare_bytes));
        drop(dropped);
        let (mut poller, mut evicted) = (Poller::default(), Vec::new());
        for retired in spare {
            if left_bytes > cap_bytes / 2 && poller.is_idle(&retired) {
                left_bytes -= retired.bytes();
                evicted.push(retired);
            } else {
                self.put(retired);
            }
        }
        self.release_after_waiting(evicted);
    }

    /// Frees `pooled`, and has the pool keep at most `cap_bytes` beyond what is in use.
    fn limit_pool(
        &self,
        pool: &Pool,
        pooled: Vec<Retired>,
        cap_bytes: usize,
        caller: Option<&Arc<Queue>>,
    ) {
        if pooled.is_empty() && !pool.unchecked.load(Relaxed) {
            return;
        }
        let dropped_bytes = pooled.iter().map(Retired::bytes).sum();
        let allowed_bytes =
            pool.used_bytes().saturating_sub(dropped_bytes).saturating_add(cap_bytes);
        pool.unchecked.store(false, Relaxed);
        if pool.reserved_bytes().is_ok_and(|reserved_bytes| reserved_bytes <= allowed_bytes) {
            return pooled.into_iter().for_each(|retired| self.queue_free(retired, caller));
        }
        self.free_soonest(pooled);
        if !matches!(self.trim_pool(pool, cap_bytes), Ok(true)) {
            pool.unchecked.store(true, Relaxed);
        }
    }

    /// Frees at once the pool memory that is idle, so that the pool can give it back now. A free in
    /// a stream's queue would first have to run, and then be waited for.
    pub(super) fn free_soonest(&self, pooled: Vec<Retired>) {
        let mut poller = Poller::default();
        for retired in pooled {
            poller.is_idle(&retired);
            self.queue_free(retired, None);
        }
    }

    /// Gives back what the pool keeps beyond `cap_bytes`. False if some frees have yet to run.
    pub fn trim_pool(&self, pool: &Pool, cap_bytes: usize) -> Result<bool> {
        let mut all_freed = true;
        for timeline in self.timelines() {
            let index = timeline.unconfirmed_free.load(Relaxed);
            let Some(queue) = timeline.queue().filter(|_| index > 0) else { continue };
            if queue.confirm(index).unwrap_or(false) {
                let _ = timeline.unconfirmed_free.compare_exchange(index, 0, Relaxed, Relaxed);
            } else {
                all_freed = false;
            }
        }
        pool.trim_to(pool.used_bytes().saturating_add(cap_bytes)).map(|()| all_freed)
    }
}
