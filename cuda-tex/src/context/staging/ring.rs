//! The pinned memory that staged copies pass through.
//!
//! A ring serves one copy at a time, and is only lent to a stream that need not wait for another
//! stream to use it. So one stream's long kernel never holds up another's copies.

#![deny(unsafe_code)]

use std::ops::{Deref, DerefMut};
use std::sync::Mutex;

use crate::context::{PinnedBlock, Submission, lock};
use crate::{Result, Stream};

/// Enough for the host and the link to work on different slots, with some to spare on both sides.
pub(crate) const SLOTS: usize = 8;
/// Copies above this take a large ring, and threads. Below it, waking a thread costs what it saves.
pub(crate) const SMALL_COPY_BYTES: usize = if cfg!(miri) { 4 << 10 } else { 512 << 10 };
/// Each copy starts at a multiple of this, so on a cache line of its own.
const ALIGNMENT: usize = 256;

/// A size of ring.
struct Class {
    bytes: usize,
    /// The quarters of the budget that rings of this size may take together.
    quarters: usize,
}

const CLASSES: [Class; 2] = [
    // Two of the largest small copies, so that one is filled while the other crosses the link.
    Class { bytes: 2 * SMALL_COPY_BYTES, quarters: 1 },
    // More than the cores' own caches: the GPU writes a line slowly while a core still holds it.
    Class { bytes: 64 * SMALL_COPY_BYTES, quarters: 3 },
];

pub(crate) struct Ring {
    /// INVARIANT: ours, and of `SLOTS` slots.
    block: PinnedBlock,
    class: usize,
    /// For each slot, the last work that used it. The host may touch a slot once that has finished.
    last_uses: [Option<Submission>; SLOTS],
    /// The slot that was last used, and how much of it.
    current: usize,
    used_bytes: usize,
    /// How many copies in batches it has served.
    pub copies: usize,
}

#[derive(Default)]
pub(super) struct Rings {
    idle: Vec<Ring>,
    /// By class, with those that are lent.
    held_bytes: [usize; 2],
    /// Pinning has failed, and is not tried again until the context is trimmed.
    denied: bool,
}

impl Rings {
    pub fn take_idle(&mut self) -> Vec<Ring> {
        self.denied = false;
        self.idle.iter().for_each(|ring| self.held_bytes[ring.class] -= ring.block.bytes);
        std::mem::take(&mut self.idle)
    }

    /// Counts a new ring against the budget, and gives its size.
    fn reserve(&mut self, class: usize, staging_bytes: usize) -> Option<usize> {
        let (Class { bytes: full_bytes, quarters }, held_bytes) =
            (&CLASSES[class], self.held_bytes[class]);
        let left_bytes = (staging_bytes / 4 * quarters).saturating_sub(held_bytes);
        let bytes = left_bytes.min(*full_bytes) / (SLOTS * ALIGNMENT) * (SLOTS * ALIGNMENT);
        // A small budget gets one small ring, but the scraps of a larger one are not worth pinning.
        if self.denied || bytes == 0 || (held_bytes > 0 && bytes < full_bytes / 2) {
            return None;
        }
        self.held_bytes[class] += bytes;
        Some(bytes)
    }
}

/// A ring that goes back to its context when this drops.
pub(crate) struct RingGuard<'a> {
    ring: Option<Ring>,
    rings: &'a Mutex<Rings>,
}

impl Ring {
    /// A ring for a copy of `bytes` on `stream`, unless the budget is spent or pinning fails. Its
    /// memory is valid: the context has just been seen to be alive.
    pub fn acquire(stream: &Stream, bytes: usize) -> Result<Option<RingGuard<'_>>> {
        let (context, class) = (stream.context(), usize::from(bytes > SMALL_COPY_BYTES));
        let (_current, rings) = (context.api().make_current()?, &context.state().staging.rings);
        let take_usable = || {
            let mut uses_are_earlier = |ring: &Ring| {
                ring.class == class && ring.last_uses.iter().flatten().all(|it| stream.is_after(it))
            };
            let idle = &mut lock(rings).idle;
            idle.iter().rposition(&mut uses_are_earlier).map(|at| idle.remove(at))
        };
        let ask_and_take = || {
            // Another stream may have finished with its ring, and nobody has asked yet.
            let last_use =
                |ring: &Ring| ring.last_uses[ring.current].clone().filter(|_| ring.class == class);
            let last_uses: Vec<_> = lock(rings).idle.iter().filter_map(last_use).collect();
            last_uses.iter().any(Submission::poll).then(take_usable)?
        };
        let create = || {
            let bytes = lock(rings).reserve(class, context.budget().staging_bytes)?;
            let Ok(block) = PinnedBlock::allocate(context.api(), bytes) else {
                let mut rings = lock(rings);
                (rings.held_bytes[class], rings.denied) = (rings.held_bytes[class] - bytes, true);
                return None;
            };
            Some(Self {
                block,
                class,
                last_uses: Default::default(),
                current: 0,
                used_bytes: 0,
                copies: 0,
            })
        };
        let ring = take_usable().or_else(ask_and_take).or_else(create);
        Ok(ring.map(|ring| RingGuard { ring: Some(ring), rings }))
    }

    pub fn block(&self) -> PinnedBlock {
        self.block
    }

    pub fn slot_bytes(&self) -> usize {
        self.block.bytes / SLOTS
    }

    /// The slot that has gone unused for longest.
    pub fn next_slot(&self) -> usize {
        (self.current + 1) % SLOTS
    }

    pub fn last_use(&self, slot: usize) -> Option<&Submission> {
        self.last_uses[slot].as_ref()
    }

    /// Finds `bytes`, at most a slot, that no queued work uses, and gives their offset.
    pub fn claim(&mut self, bytes: usize) -> Result<usize> {
        assert!(bytes <= self.slot_bytes());
        if self.last_use(self.current).is_none_or(Submission::is_finished) {
            // Starting over keeps the same few lines in the cache.
            self.used_bytes = 0;
        } else if self.used_bytes + bytes > self.slot_bytes() {
            let next = self.next_slot();
            // With an event after each half of the ring, the wait below ends at work that is half a
            // ring old, and not at the latest.
            if next.is_multiple_of(SLOTS / 2) {
                self.last_use(self.current).inspect(|last| last.record_event());
            }
            self.last_use(next).map_or(Ok(()), Submission::wait)?;
            (self.current, self.used_bytes) = (next, 0);
        }
        let offset = self.current * self.slot_bytes() + self.used_bytes;
        self.used_bytes += bytes.next_multiple_of(ALIGNMENT);
        Ok(offset)
    }

    /// Takes all of `slot`, for a caller that looks at its last use itself.
    pub fn claim_slot(&mut self, slot: usize) {
        (self.current, self.used_bytes) = (slot, self.slot_bytes());
    }

    /// Notes work on what was last claimed.
    pub fn set_last_use(&mut self, latest: Submission) {
        self.last_uses[self.current] = Some(latest);
    }

    pub(super) fn into_parts(self) -> (PinnedBlock, Vec<Submission>) {
        (self.block, self.last_uses.into_iter().flatten().collect())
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
