//! A staged copy in batches of up to one slot, so that the host and the link work at the same time.
//!
//! The caller alone talks to the driver. It and the helper threads do the host's half in chunks.
//! Each batch goes through three states, and batches reach each state in order:
//!
//! | State | Reached when | An upload's device half | A download's |
//! |---|---|---|---|
//! | open | the GPU has finished with the batch's slot | | has just run |
//! | copied | the host has done all its chunks | | |
//! | closed | the caller has seen that | is queued | of the slot's next batch is queued |

#![allow(unsafe_code, reason = "shares a ring's slots between threads and the GPU")]

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::time::{Duration, Instant};

use super::{Batch, CHUNK_BYTES, Staged};
use crate::Result;
use crate::context::Submission;
use crate::context::staging::{Helpers, Progress, Ring, SLOTS, SMALL_COPY_BYTES};
use crate::layout::Tiling;

/// A batch is cut into stripes, which its chunks take in turn. With four to a chunk, a thread copies
/// in four places at once, which is faster for one thread. Several do better with one stripe each.
const STRIPE_BYTES: usize = CHUNK_BYTES / 4;
/// Before the GPU can write a line of the ring again, the core that last read it may have to give it
/// up, which one core does at about 6 GB/s. Thin stripes spread that over all the cores at once. They
/// cost a third more of the host's time, so they need this many helpers.
const THIN_STRIPE_BYTES: usize = STRIPE_BYTES / 4;
const THIN_STRIPE_HELPERS: usize = 6;
/// An upload starts with this many helpers, and wakes one more each time that the link has run dry.
/// Hosts need from 7 to 10 threads to keep it busy, and any more only load their memory.
const FIRST_UPLOAD_HELPERS: usize = 7;
/// How long the caller spins for a chunk that a helper holds. A chunk takes far less, unless the
/// helper has lost its core.
const SPIN_LIMIT: Duration = Duration::from_micros(if cfg!(miri) { 0 } else { 200 });

struct Pipeline<'a> {
    staged: &'a Staged<'a>,
    batches: Tiling,
    /// The slot of batch 0. Each next batch has the next slot.
    first_slot: usize,
    slot_bytes: usize,
    /// Where in its slot each batch starts.
    inset_bytes: usize,
    /// The chunks of each batch. Those of a short last batch may be empty.
    chunks: usize,
    stripe_bytes: usize,
    /// How many batches have been opened, and how many chunks taken.
    opened: AtomicUsize,
    taken: AtomicUsize,
    /// For each slot, the chunks of its open batch that have been copied.
    copied: [AtomicUsize; SLOTS],
}

/// `ring` must be the one that `staged` has.
pub(super) fn run(staged: &Staged<'_>, ring: &mut Ring, helpers: &mut Helpers<'_>) -> Result<()> {
    assert_eq!(ring.block().address, staged.block.address);
    let layout = staged.transfer.plan().to();
    // The first batch and the last overlap with nothing, so a short copy gets small ones. A download
    // gets half as many, since each of its batches costs the caller a question to the driver.
    let share_bytes = layout.bytes().div_ceil(if staged.upload { SLOTS } else { SLOTS / 2 });
    let batch_bytes = share_bytes.next_multiple_of(CHUNK_BYTES).max(layout.element_bytes());
    let batch_bytes = batch_bytes.min(ring.slot_bytes());
    let batches = Tiling::new(layout, batch_bytes);
    // Small batches take turns at the parts of each slot, so that their lines have left the caches
    // when they come round again. A part serves two copies, since a short download takes half the
    // slots.
    ring.copies = ring.copies.wrapping_add(1);
    let part = ring.copies / 2 % (ring.slot_bytes() / batch_bytes);
    let pipeline = Pipeline {
        staged,
        batches,
        first_slot: ring.next_slot(),
        slot_bytes: ring.slot_bytes(),
        inset_bytes: part * batch_bytes,
        chunks: staged.transfer.piece(&batches, 0).plan().to().bytes().div_ceil(CHUNK_BYTES),
        stripe_bytes: match staged.upload {
            false if helpers.count() >= THIN_STRIPE_HELPERS => THIN_STRIPE_BYTES,
            true if helpers.count() > 0 => CHUNK_BYTES,
            _ => STRIPE_BYTES,
        },
        opened: 0.into(),
        taken: 0.into(),
        copied: Default::default(),
    };
    helpers.run(&|| pipeline.copy_chunk(), |helpers| pipeline.lead(ring, helpers))
}

impl Pipeline<'_> {
    /// Whether it takes at most half of a small ring, and no helpers.
    fn is_small(&self) -> bool {
        self.staged.transfer.plan().to().bytes() <= SMALL_COPY_BYTES
    }

    fn slot(&self, batch: usize) -> usize {
        (self.first_slot + batch) % SLOTS
    }

    fn batch(&self, index: usize) -> Batch<'_> {
        let piece = self.staged.transfer.piece(&self.batches, index);
        assert!(self.inset_bytes + piece.plan().to().bytes() <= self.slot_bytes);
        // SAFETY: only `queue`, below, uses the device's half.
        let batch = unsafe {
            self.staged.batch(piece, self.slot(index) * self.slot_bytes + self.inset_bytes)
        };
        batch.expect("it fits its slot, and the whole transfer has been checked")
    }

    /// Copies one chunk of an open batch, if any is left.
    fn copy_chunk(&self) -> Progress {
        let next = |chunk| (chunk < self.opened.load(Acquire) * self.chunks).then_some(chunk + 1);
        let (batch, chunk) = match self.taken.fetch_update(Relaxed, Relaxed, next) {
            Ok(taken) => (taken / self.chunks, taken % self.chunks),
            Err(taken) if taken == self.batches.count() * self.chunks => return Progress::Finished,
            Err(_) => return Progress::NothingYet,
        };
        let on_host = self.batch(batch).on_host;
        let stripes = Tiling::new(on_host.plan().to(), self.stripe_bytes);
        let ours = (chunk..stripes.count()).step_by(self.chunks);
        // SAFETY: the batch is open, so the GPU has finished with its slot and gets no more work there
        // until this chunk is counted. This thread alone took the chunk, and so these stripes.
        unsafe { self.staged.copy_on_host(ours.map(|stripe| on_host.piece(&stripes, stripe))) };
        self.copied[self.slot(batch)].fetch_add(1, Release);
        Progress::Worked
    }

    /// Queues the device's half of a batch, if there is such a batch.
    ///
    /// # Safety
    /// The host must have finished with the batch's slot.
    unsafe fn queue(&self, ring: &mut Ring, batch: usize) -> Result<()> {
        if batch >= self.batches.count() {
            return Ok(());
        }
        ring.claim_slot(self.slot(batch));
        // SAFETY: the batch lies in that slot, which is not opened until its last use has finished.
        unsafe { self.staged.queue(&self.batch(batch), ring) }?;
        // The next upload this small takes other slots, so one event will do for all of this one.
        if !(self.is_small() && self.staged.upload) || batch + 1 == self.batches.count() {
            ring.last_use(self.slot(batch)).inspect(|queued| queued.record_event());
        }
        Ok(())
    }

    fn lead(&self, ring: &mut Ring, helpers: &Helpers<'_>) -> Result<()> {
        // How many batches ahead of the one that closes the next to be queued is.
        let ahead = if self.staged.upload { 0 } else { SLOTS };
        let mut awake = if self.staged.upload { FIRST_UPLOAD_HELPERS } else { helpers.count() };
        // SAFETY: no batch has been opened. The helpers wake while the first crosses the link.
        unsafe {
            (0..ahead.min(1)).try_for_each(|batch| self.queue(ring, batch))?;
            helpers.wake(awake);
            (1..ahead).try_for_each(|batch| self.queue(ring, batch))?;
        }
        self.staged.prefetch_destination();

        let (count, mut opened, mut closed, mut idle_since) = (self.batches.count(), 0, 0, None);
        while closed < count {
            let last_use = ring.last_use(self.slot(opened));
            if closed < opened && self.copied[self.slot(closed)].load(Acquire) == self.chunks {
                // A new helper needs a batch's time to make a difference.
                let may_add = awake < helpers.count() && closed % 2 == 1;
                if may_add && ring.last_use(self.slot(closed - 1)).is_some_and(Submission::poll) {
                    awake += 1;
                    helpers.wake(awake);
                }
                // SAFETY: both batches have one slot, and all chunks of the open one are counted.
                unsafe { self.queue(ring, closed + ahead) }?;
                (closed, idle_since) = (closed + 1, None);
            } else if opened < count.min(closed + SLOTS) && last_use.is_none_or(Submission::poll) {
                self.copied[self.slot(opened)].store(0, Relaxed);
                opened += 1;
                self.opened.store(opened, Release);
                helpers.announce();
                // While each batch closes before the next opens, the link is the limit, and helpers
                // that have gone to sleep are not missed.
                if opened == 1 || opened == count || opened > closed + 1 {
                    helpers.wake(awake);
                }
            } else if closed == opened {
                last_use.map_or(Ok(()), Submission::wait)?;
            } else if self.copy_chunk() == Progress::Worked {
                idle_since = None;
            } else if idle_since.get_or_insert_with(Instant::now).elapsed() < SPIN_LIMIT {
                std::hint::spin_loop();
            } else {
                helpers.make_way();
            }
        }
        Ok(())
    }
}
