//! The pinned memory that staged copies pass through.

#![deny(unsafe_code)]

use super::Helpers;
use crate::Result;
use crate::context::{Api, Object, PinnedBlock, Submission};

/// Enough for the host and the link to work on different slots, with some to spare on both sides.
pub(crate) const SLOTS: usize = 8;
/// Copies above this take a large ring, and threads. Below it, waking a thread costs what it saves.
pub(crate) const SMALL_COPY_BYTES: usize = if cfg!(miri) { 4 << 10 } else { 512 << 10 };
/// Each copy starts at a multiple of this, so on a cache line of its own.
pub(super) const ALIGNMENT: usize = 256;

pub(crate) struct Ring {
    /// INVARIANT: of `SLOTS` slots, and owned by `object`.
    block: PinnedBlock,
    object: Object,
    pub(super) class: usize,
    /// For each slot, the last work that used it. The host may touch a slot once that has finished.
    last_uses: [Option<Submission>; SLOTS],
    /// The slot that was last used, and how much of it.
    current: usize,
    used_bytes: usize,
    /// How many copies in batches it has served.
    pub copies: usize,
}

impl Ring {
    pub(super) fn pin(
        api: &Api,
        helpers: &mut Helpers<'_>,
        class: usize,
        bytes: usize,
    ) -> Result<Self> {
        let ((block, object), last_uses) = (helpers.pin(api, bytes)?, Default::default());
        Ok(Self { block, object, class, last_uses, current: 0, used_bytes: 0, copies: 0 })
    }

    pub(super) fn last_uses(&self) -> impl Iterator<Item = &Submission> {
        self.last_uses.iter().flatten()
    }

    pub(super) fn latest_use(&self) -> Option<&Submission> {
        self.last_use(self.current)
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

    pub(super) fn into_parts(self) -> (Object, Vec<Submission>) {
        (self.object, self.last_uses.into_iter().flatten().collect())
    }
}
