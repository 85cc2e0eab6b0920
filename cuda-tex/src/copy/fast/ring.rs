//! The pinned memory that staged copies pass through.
//!
//! A ring serves one copy at a time, and is only lent to a stream that need not wait for another
//! stream to use it. So one stream's long kernel never holds up another's copies.

use std::ops::{Deref, DerefMut};

use super::Kept;
use crate::Stream;
use crate::context::{Mark, Object, PinnedBlock, lock};

pub(super) const SLOTS: usize = 8;
/// Copies above this take a large ring, and threads.
pub(super) const SMALL_BYTES: usize = if cfg!(miri) { 4 << 10 } else { 512 << 10 };
/// The sizes of a small and a large ring, and the quarters of the budget that each kind may take.
const KINDS: [(usize, usize); 2] = [(2 * SMALL_BYTES, 1), (64 * SMALL_BYTES, 3)];
/// Each copy starts on a line of its own.
const ALIGNMENT: usize = 256;

pub(super) struct Ring {
    pub block: Box<PinnedBlock>,
    pub slot_bytes: usize,
    /// For each slot, the last work that used it. The host may touch a slot once that has finished.
    pub marks: [Option<Mark>; SLOTS],
    /// The slot that was last used, and how much of it.
    pub slot: usize,
    pub used_bytes: usize,
    /// How many copies in batches it has served.
    pub copies: usize,
    kind: usize,
}

#[derive(Default)]
pub(super) struct Rings {
    idle: Vec<Ring>,
    /// By kind, with those that are lent.
    held_bytes: [usize; 2],
    /// Pinning has failed, and is not tried again until the context is trimmed.
    denied: bool,
}

impl Rings {
    pub fn take_idle(&mut self) -> Vec<Ring> {
        self.denied = false;
        self.idle.iter().for_each(|ring| self.held_bytes[ring.kind] -= ring.block.bytes);
        std::mem::take(&mut self.idle)
    }

    fn take(&mut self, wanted: impl Fn(&Ring) -> bool) -> Option<Ring> {
        Some(self.idle.remove(self.idle.iter().rposition(wanted)?))
    }
}

/// A ring on loan, which goes back when this drops.
pub(super) struct Loan<'a> {
    ring: Option<Ring>,
    kept: &'a Kept,
}

impl Ring {
    /// A ring for a copy of `bytes` on `stream`, unless the budget is spent or pinning fails.
    pub fn borrow(stream: &Stream, bytes: usize) -> Option<Loan<'_>> {
        let (context, kind) = (stream.context(), usize::from(bytes > SMALL_BYTES));
        let kept = context.cache::<Kept>();
        let lend = |ring| Loan { ring: Some(ring), kept };
        let usable = |ring: &Ring| {
            ring.kind == kind && ring.marks.iter().flatten().all(|mark| stream.is_after(mark))
        };

        let mut rings = lock(&kept.rings);
        if let Some(ring) = rings.take(usable) {
            return Some(lend(ring));
        }
        // Another stream may have finished with its ring, and nobody has asked yet.
        let others = rings.idle.iter().filter(|ring| ring.kind == kind);
        let last_uses = Vec::from_iter(others.filter_map(|ring| ring.marks[ring.slot].clone()));
        drop(rings);
        for mark in last_uses {
            if mark.poll().unwrap_or(false) {
                break;
            }
        }

        let mut rings = lock(&kept.rings);
        if let Some(ring) = rings.take(usable) {
            return Some(lend(ring));
        }
        let allowed_bytes = context.budget().staging_bytes / 4 * KINDS[kind].1;
        let (held_bytes, full_bytes) = (rings.held_bytes[kind], KINDS[kind].0);
        let slot_bytes =
            full_bytes.min(allowed_bytes.saturating_sub(held_bytes)) / SLOTS / ALIGNMENT
                * ALIGNMENT;
        let ring_bytes = slot_bytes * SLOTS;
        // A small budget gets one small ring, but the scraps of a larger one are not worth pinning.
        if rings.denied || ring_bytes == 0 || (held_bytes > 0 && ring_bytes < full_bytes / 2) {
            return None;
        }
        rings.held_bytes[kind] += ring_bytes;
        drop(rings);
        let Ok(block) = context
            .api()
            .enter()
            .and_then(|_entered| PinnedBlock::allocate(context.api(), ring_bytes))
        else {
            let mut rings = lock(&kept.rings);
            rings.held_bytes[kind] -= ring_bytes;
            rings.denied = true;
            return None;
        };
        Some(lend(Self {
            block,
            slot_bytes,
            marks: Default::default(),
            slot: 0,
            used_bytes: 0,
            copies: 0,
            kind,
        }))
    }

    /// Finds `bytes`, at most a slot, that no queued work uses, and gives their offset. The caller
    /// marks `self.slot` once it has queued its own.
    pub fn claim(&mut self, bytes: usize) -> crate::Result<usize> {
        if self.marks[self.slot].as_ref().is_none_or(Mark::is_finished) {
            // Starting over keeps the same few lines in the cache.
            self.used_bytes = 0;
        } else if self.used_bytes + bytes > self.slot_bytes {
            let next = (self.slot + 1) % SLOTS;
            // So that a wait for a slot that was used long ago is not a wait for the latest work.
            self.marks[self.slot].iter().filter(|_| next.is_multiple_of(4)).for_each(Mark::anchor);
            self.marks[next].as_ref().map_or(Ok(()), Mark::wait)?;
            (self.slot, self.used_bytes) = (next, 0);
        }
        let offset = self.slot * self.slot_bytes + self.used_bytes;
        self.used_bytes += bytes.next_multiple_of(ALIGNMENT);
        Ok(offset)
    }

    pub fn retire(self, retire: &mut dyn FnMut(Box<dyn Object>, Vec<Mark>)) {
        retire(self.block, self.marks.into_iter().flatten().collect());
    }
}

impl Deref for Loan<'_> {
    type Target = Ring;

    fn deref(&self) -> &Ring {
        self.ring.as_ref().expect("only `drop` takes the ring")
    }
}

impl DerefMut for Loan<'_> {
    fn deref_mut(&mut self) -> &mut Ring {
        self.ring.as_mut().expect("only `drop` takes the ring")
    }
}

impl Drop for Loan<'_> {
    fn drop(&mut self) {
        lock(&self.kept.rings).idle.extend(self.ring.take());
    }
}
