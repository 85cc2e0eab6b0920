//! A context's rings: when one is pinned, and who may have it.
//!
//! A ring serves one copy at a time, and is only lent to a stream that need not wait for another
//! stream to use it. So one stream's long kernel never holds up another's copies.

#![deny(unsafe_code)]

use std::ops::{Deref, DerefMut};
use std::sync::Mutex;

use super::Helpers;
use super::ring::{ALIGNMENT, Ring, SLOTS, SMALL_COPY_BYTES};
use crate::context::{Submission, lock};
use crate::{Result, Stream};

/// A size of ring.
struct Class {
    bytes: usize,
    /// The quarters of the budget that rings of this size may take together.
    quarters: usize,
    /// The driver's work, in flat bytes, after which a ring is pinned. Each copy counts as at least
    /// `SMALL_COPY_BYTES`. A short job would not win back the time that pinning takes.
    pays_after_bytes: usize,
}

const CLASSES: [Class; 2] = [
    // Two of the largest small copies, so that one is filled while the other crosses the link.
    Class { bytes: 2 * SMALL_COPY_BYTES, quarters: 1, pays_after_bytes: 8 * SMALL_COPY_BYTES },
    // More than the cores' own caches: the GPU writes a line slowly while a core still holds it.
    Class { bytes: 64 * SMALL_COPY_BYTES, quarters: 3, pays_after_bytes: 64 * SMALL_COPY_BYTES },
];

/// With fewer threads than this, a large ring takes longer to pin and saves less, so it pays later.
const FULL_SPEED_THREADS: usize = 4;

#[derive(Default)]
pub(super) struct Rings {
    idle: Vec<Ring>,
    /// By class, with those that are lent.
    held_bytes: [usize; 2],
    /// By class: the work that has asked for a ring and found none, as `pays_after_bytes` counts it.
    missed_bytes: [usize; 2],
    /// Pinning has failed, and is not tried again until the context is trimmed.
    denied: bool,
}

impl Rings {
    pub fn take_idle(&mut self) -> Vec<Ring> {
        self.denied = false;
        self.idle.iter().for_each(|ring| self.held_bytes[ring.class] -= ring.block().bytes);
        std::mem::take(&mut self.idle)
    }

    /// The size of a new ring, if the budget has room for one.
    fn room_bytes(&self, class: usize, staging_bytes: usize) -> Option<usize> {
        let (Class { bytes: full_bytes, quarters, .. }, held_bytes) =
            (&CLASSES[class], self.held_bytes[class]);
        let left_bytes = (staging_bytes / 4 * quarters).saturating_sub(held_bytes);
        let bytes = left_bytes.min(*full_bytes) / (SLOTS * ALIGNMENT) * (SLOTS * ALIGNMENT);
        // A small budget gets one small ring, but the scraps of a larger one are not worth pinning.
        Some(bytes)
            .filter(|_| !self.denied && bytes > 0 && (held_bytes == 0 || bytes >= full_bytes / 2))
    }

    /// Counts work that found no ring, and says whether one would have paid by now.
    fn miss(&mut self, class: usize, driver_bytes: usize, threads: usize) -> bool {
        let missed = &mut self.missed_bytes[class];
        *missed = missed.saturating_add(driver_bytes.max(SMALL_COPY_BYTES));
        let slowness = if class == 0 { 1 } else { FULL_SPEED_THREADS.div_ceil(threads).pow(2) };
        *missed >= CLASSES[class].pays_after_bytes * slowness
    }
}

/// A ring that goes back to its context when this drops.
pub(crate) struct RingGuard<'a> {
    ring: Option<Ring>,
    rings: &'a Mutex<Rings>,
}

impl Ring {
    /// A ring for a copy of `bytes` on `stream`. Its memory is valid: the context has just been seen to
    /// be alive.
    ///
    /// The driver would take as long for the copy as for `driver_bytes` of a flat one. A new ring is
    /// pinned once such work has added up, or if `is_needed`. There is none if the budget is spent or
    /// pinning fails.
    pub fn acquire<'a>(
        stream: &'a Stream,
        bytes: usize,
        driver_bytes: usize,
        helpers: &mut Helpers<'_>,
        is_needed: impl FnOnce() -> Result<bool>,
    ) -> Result<Option<RingGuard<'a>>> {
        let (context, class) = (stream.context(), usize::from(bytes > SMALL_COPY_BYTES));
        let (_current, rings) = (context.api().make_current()?, &context.state().staging.rings);
        let take_usable = || {
            let mut uses_are_earlier =
                |ring: &Ring| ring.class == class && ring.last_uses().all(|it| stream.is_after(it));
            let idle = &mut lock(rings).idle;
            idle.iter().rposition(&mut uses_are_earlier).map(|at| idle.remove(at))
        };
        let ask_and_take = || {
            // Another stream may have finished with its ring, and nobody has asked yet.
            let last_use = |ring: &Ring| ring.latest_use().cloned().filter(|_| ring.class == class);
            let last_uses: Vec<_> = lock(rings).idle.iter().filter_map(last_use).collect();
            last_uses.iter().any(Submission::poll).then(take_usable)?
        };
        let lend = |ring| RingGuard { ring: Some(ring), rings };
        if let Some(ring) = take_usable().or_else(ask_and_take) {
            return Ok(Some(lend(ring)));
        }

        let staging_bytes = context.budget().staging_bytes;
        let mut all = lock(rings);
        if all.room_bytes(class, staging_bytes).is_none() {
            return Ok(None);
        }
        let pays = all.miss(class, driver_bytes, helpers.count() + 1);
        drop(all);
        if !(pays || is_needed()?) {
            return Ok(None);
        }
        let mut all = lock(rings);
        let Some(bytes) = all.room_bytes(class, staging_bytes) else { return Ok(None) };
        all.held_bytes[class] += bytes;
        drop(all);
        let ring = Self::pin(context.api(), helpers, class, bytes);
        if ring.is_err() {
            let mut all = lock(rings);
            (all.held_bytes[class], all.denied) = (all.held_bytes[class] - bytes, true);
        }
        Ok(ring.ok().map(lend))
    }
}

impl Deref for RingGuard<'_> {
    type Target = Ring;

    fn deref(&self) -> &Ring {
        self.ring.as_ref().expect("only `drop` takes the ring")
    }
}

impl DerefMut for RingGuard<'_> {
    fn deref_mut(&mut self) -> &mut Ring {
        self.ring.as_mut().expect("only `drop` takes the ring")
    }
}

impl Drop for RingGuard<'_> {
    fn drop(&mut self) {
        lock(self.rings).idle.extend(self.ring.take());
    }
}
