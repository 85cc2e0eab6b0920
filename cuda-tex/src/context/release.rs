//! What happens to dropped objects, and when.
//!
//! A drop only puts its object here, with the marks of its unfinished work. Creation calls and
//! waits then do what they can without stalling the device:
//!
//! | Disposal | Goes |
//! |---|---|
//! | `Queued` | into a stream's queue, at the next creation call or stream wait |
//! | `Cheap` | once its work is seen to have finished |
//! | `Stalls` | to a new owner; else at `synchronize`, `trim`, or a creation call over the cap |

mod create;

use std::any::Any;
use std::collections::VecDeque;
use std::mem::take;
use std::sync::Arc;

use super::lane::Lane;
use super::state::State;
use super::{Disposal, Mark, Object, lock};
use crate::{Error, Result};

/// How many objects may be set aside, whatever their size.
const SPARE_COUNT: usize = 256;
/// How many cheap objects gather before a creation call asks the driver about them.
const CHEAP_BATCH: usize = 32;
/// Idle pool memory of this size is freed by its drop, in case no later call comes.
const PROMPT_BYTES: usize = 64 << 20;

struct Retired {
    object: Box<dyn Object>,
    marks: Vec<Mark>,
}

impl Retired {
    fn spare_bytes(&self) -> usize {
        if let Disposal::Stalls { bytes } = self.object.disposal() { bytes } else { 0 }
    }

    fn fits<O: Object>(&self, fits: impl Fn(&O) -> bool) -> bool {
        (&*self.object as &dyn Any).downcast_ref().is_some_and(fits)
    }

    fn into_object<O: Object>(self) -> Option<Box<O>> {
        (self.object as Box<dyn Any>).downcast().ok()
    }

    fn is_finished(&self) -> bool {
        self.marks.iter().all(Mark::is_finished)
    }
}

#[derive(Default)]
pub(super) struct Bin {
    queued: Vec<Retired>,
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

impl Bin {
    /// Removes the oldest spare objects until at most `count` and `bytes` remain.
    fn evict(&mut self, count: usize, bytes: usize) -> Vec<Retired> {
        let mut evicted = Vec::new();
        while self.spare.len() > count || self.spare_bytes > bytes {
            evicted.extend(self.remove_spare(0));
        }
        evicted
    }

    fn remove_spare(&mut self, index: usize) -> Option<Retired> {
        self.spare.remove(index).inspect(|retired| self.spare_bytes -= retired.spare_bytes())
    }
}

impl State {
    pub fn retire(&self, object: Box<dyn Object>, marks: Vec<Mark>) {
        let retired = Retired { object, marks };
        match retired.object.disposal() {
            Disposal::Queued { bytes: PROMPT_BYTES.., .. } if retired.is_finished() => {
                self.free(retired, None)
            }
            _ => self.put(retired),
        }
    }

    fn put(&self, retired: Retired) {
        let mut bin = lock(&self.bin);
        match retired.object.disposal() {
            Disposal::Queued { .. } => bin.queued.push(retired),
            Disposal::Cheap => bin.cheap.push(retired),
            Disposal::Stalls { bytes } => {
                bin.spare_bytes += bytes;
                bin.spare.push_back(retired);
            }
        }
    }

    fn report(&self, outcome: Result<()>) {
        if let Err(error) = outcome {
            lock(&self.bin).failure.get_or_insert(error);
        }
    }

    pub fn take_failure(&self) -> Result<()> {
        lock(&self.bin).failure.take().map_or(Ok(()), Err)
    }

    /// Queues a free where the pool can reuse the memory soonest and no user's work is held up:
    /// behind its only user, else on `caller` if it is idle, else on the context's own stream.
    fn free(&self, mut retired: Retired, caller: Option<&Arc<Lane>>) {
        retired.marks.retain(|mark| !mark.is_over());
        let lane = match &retired.marks[..] {
            [] => caller.cloned(),
            [only] => only.progress.lane.upgrade(),
            _ => None,
        };
        let lane = lane.filter(|lane| lane.owned && Arc::ptr_eq(&lane.api, &self.api));
        let lane = lane.as_ref().unwrap_or(&self.service);
        let mut object = Some(retired.object);
        let outcome =
            lane.submit_after(&retired.marks, &mut |raw| match (&self.pool, object.take()) {
                (Some(pool), Some(block)) => {
                    pool.free(&self.api, raw, block, self.budget().cache_bytes)
                }
                _ => Ok(()),
            });
        match object {
            // The free was never reached, so it can be tried again.
            Some(object) => self.put(Retired { object, marks: retired.marks }),
            None => self.report(outcome),
        }
    }

    pub fn free_queued(&self, caller: Option<&Arc<Lane>>) {
        let queued = take(&mut lock(&self.bin).queued);
        queued.into_iter().for_each(|retired| self.free(retired, caller));
    }

    /// Destroys what has finished, puts back the rest, and says how many that is.
    fn destroy_finished(
        &self,
        list: Vec<Retired>,
        mut finished: impl FnMut(&Mark) -> bool,
    ) -> usize {
        if list.is_empty() {
            return 0;
        }
        let entered = self.api.insist();
        let mut left = 0;
        for retired in list {
            let over = |mark| Mark::is_over(mark) || finished(mark);
            if entered.is_ok() && retired.marks.iter().all(over) {
                self.report(retired.object.destroy(&self.api));
            } else {
                left += 1;
                self.put(retired);
            }
        }
        left
    }

    /// Destroys the cheap objects that have finished. With `poll` it asks the driver, until it has
    /// found each stream to be behind.
    fn destroy_cheap(&self, poll: bool) {
        let cheap = take(&mut lock(&self.bin).cheap);
        let mut behind: Vec<Mark> = Vec::new();
        let left = self.destroy_finished(cheap, |mark| {
            let ask = poll
                && !mark.is_finished()
                && !behind.iter().any(|seen| seen.is_on(&mark.progress));
            if ask && !mark.poll().unwrap_or(false) {
                behind.push(mark.clone());
            }
            mark.is_finished()
        });
        lock(&self.bin).cheap_left = left;
    }

    /// Destroys `list`, waiting for its work. Textures go before the arrays under them.
    fn destroy_spare(&self, list: Vec<Retired>) {
        let marks = list.iter().flat_map(|retired| &retired.marks);
        // What cannot be waited for stays, and a later call tries again.
        marks.for_each(|mark| drop(mark.wait()));
        self.destroy_cheap(false);
        self.destroy_finished(list, Mark::is_finished);
    }

    /// What a stream wait does: all that needs neither a stall nor a question to the driver.
    pub fn tidy(&self, caller: &Arc<Lane>) {
        let bin = lock(&self.bin);
        let queued = !bin.queued.is_empty();
        // If the oldest is still busy, as behind another stream's backlog, so are most of the rest.
        let cheap = (bin.cheap.first())
            .is_some_and(|oldest| oldest.is_finished() || bin.cheap.len() <= CHEAP_BATCH);
        drop(bin);
        if cheap {
            self.destroy_cheap(false);
        }
        if queued {
            self.free_queued(Some(caller));
        }
    }

    /// What a creation call does first.
    fn make_room(&self, caller: Option<&Arc<Lane>>) {
        let cap_bytes = self.budget().cache_bytes;
        let mut bin = lock(&self.bin);
        let queued = take(&mut bin.queued);
        let cheap = bin.cheap.len() >= CHEAP_BATCH.max(bin.cheap_left * 7 / 4);
        let over = bin.spare.len() > SPARE_COUNT || bin.spare_bytes > cap_bytes;
        // Going well below the cap makes one stall serve many drops.
        let evicted = over.then(|| bin.evict(SPARE_COUNT / 2, cap_bytes / 2));
        drop(bin);
        if cheap {
            self.destroy_cheap(true);
        }
        queued.into_iter().for_each(|retired| self.free(retired, caller));
        if let Some(evicted) = evicted {
            self.destroy_spare(evicted);
        }
    }

    /// Destroys everything that has been dropped, waiting for its work.
    pub fn empty_bin(&self) {
        let mut bin = lock(&self.bin);
        // A cheap object's work may be on another device, which nothing else here has waited for.
        let mut all = take(&mut bin.cheap);
        all.extend(bin.evict(0, 0));
        drop(bin);
        self.destroy_spare(all);
        self.free_queued(None);
    }
}
