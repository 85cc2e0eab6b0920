//! Copies between ordinary host memory and the device, through a pinned ring.
//!
//! The copy is cut into batches of up to one slot. The caller alone talks to the driver, a batch at
//! a time; it and the helpers move the host's side in chunks, while the link carries other batches.
//! The GPU never sees the borrowed memory, so an upload returns without waiting for it.

#![allow(unsafe_code, reason = "shares a ring's slots between threads and the GPU")]

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::thread::yield_now;
use std::time::{Duration, Instant};

use super::cpu;
use super::crew::{Shift, with_helpers};
use super::lines::Streamer;
use super::ring::{Ring, SLOTS, SMALL_BYTES};
use crate::context::{Handle, Mark};
use crate::copy::transfer::enqueue;
use crate::copy::{HostBytes, Memory};
use crate::layout::{Linear, Pieces, Plan, Site, Space};
use crate::{Result, Stream};

const CHUNK_BYTES: usize = SMALL_BYTES / 4;
/// The chunks of a batch take its stripes in turn, and each moves its four side by side.
const STRIPE_BYTES: usize = CHUNK_BYTES / 4;
/// A helper that finds nothing to do for this long goes back to sleep.
const PATIENCE: Duration = Duration::from_micros(200);

/// Does the copy, or gives `None` if it is not between host and device memory or has no ring.
pub(super) fn copy(stream: &Stream, plan: Plan, ends: [Memory<'_>; 2]) -> Option<Result<()>> {
    let (host, upload) = match (ends, plan.from.space(), plan.to.space()) {
        ([Memory::Host(host), _], _, Space::Device) => (host, true),
        ([_, Memory::Host(host)], Space::Device, _) => (host, false),
        _ => return None,
    };
    let mut ring =
        Ring::borrow(stream, plan.bytes()).filter(|ring| plan.element_bytes <= ring.slot_bytes)?;
    let ends = if upload { [Memory::Staging, ends[1]] } else { [ends[0], Memory::Staging] };
    let route = Route {
        stream,
        upload,
        host,
        ends,
        ring_host: ring.block.host,
        ring_address: ring.block.address,
        streaming: plan.bytes() > if upload { STRIPE_BYTES } else { CHUNK_BYTES * 3 / 2 },
    };
    Some(match plan.bytes() <= ring.slot_bytes.min(CHUNK_BYTES) {
        true => route.at_once(&mut ring, plan),
        false => route.in_batches(&mut ring, plan),
    })
}

struct Route<'a> {
    stream: &'a Stream,
    upload: bool,
    host: HostBytes<'a>,
    /// Of the device's part.
    ends: [Memory<'a>; 2],
    ring_host: Handle<*mut u8>,
    ring_address: u64,
    /// The host's stores pass the caches by. The GPU reads an upload faster from memory than from a
    /// core, and a longer download would wait for its destination's lines.
    streaming: bool,
}

impl Route<'_> {
    /// The host's or the device's part of `batch`, which lies packed at `offset` in the ring.
    fn part(&self, batch: Plan, offset: usize, space: Space) -> Plan {
        let base = if space == Space::Host { 0 } else { self.ring_address };
        let slot = Site::Linear(Linear::packed(
            space,
            base + offset as u64,
            batch.element_bytes,
            batch.extent,
        ));
        let writes_ring = self.upload == (space == Space::Host);
        if writes_ring { Plan { to: slot, ..batch } } else { Plan { from: slot, ..batch } }.merged()
    }

    /// Queues the device's part of `batch`, and marks its slot.
    fn queue(&self, ring: &mut Ring, batch: Plan, offset: usize) -> Result<()> {
        let queued = enqueue(self.stream, self.part(batch, offset, Space::Pinned), self.ends);
        // Part of it may be queued even if it failed.
        ring.marks[offset / ring.slot_bytes] = Some(self.stream.mark());
        queued
    }

    /// Has a download's destination come into the cache while the GPU works.
    fn prefetch(&self, batch: Plan) {
        if !self.upload {
            cpu::prefetch(&self.part(batch, 0, Space::Host), self.host.at(0));
        }
    }

    /// # Safety
    /// `piece` must be all or some of the host's part of a batch, whose bytes in the ring neither
    /// the GPU nor another thread is using. For a download the GPU must have written them. That must
    /// hold until `streamer` is dropped.
    unsafe fn move_on_host(&self, piece: &Plan, streamer: &mut Option<Streamer>) {
        let (host, ring) = (self.host.at(0), self.ring_host.0);
        let (from, to) = if self.upload { (host, ring) } else { (ring, host) };
        // SAFETY: the plan lies inside the borrowed memory, and the caller vouches for the ring.
        unsafe { cpu::copy(piece, from, to, streamer) }
    }

    fn at_once(&self, ring: &mut Ring, plan: Plan) -> Result<()> {
        let offset = ring.claim(plan.bytes())?;
        if !self.upload {
            self.queue(ring, plan, offset)?;
            self.prefetch(plan);
            self.stream.synchronize()?;
        }
        let on_host = self.part(plan, offset, Space::Host);
        // SAFETY: no earlier work uses what `claim` gave, and a download has just finished.
        unsafe { self.move_on_host(&on_host, &mut self.streaming.then(Streamer::new)) };
        if self.upload { self.queue(ring, plan, offset) } else { Ok(()) }
    }

    fn in_batches(&self, ring: &mut Ring, plan: Plan) -> Result<()> {
        // The first batch and the last overlap with nothing, so a short copy gets small ones.
        let share = plan.bytes().div_ceil(if self.upload { SLOTS } else { SLOTS / 2 });
        let batch_bytes = share.next_multiple_of(CHUNK_BYTES).min(ring.slot_bytes);
        let batches = plan.pieces(batch_bytes);
        // Small batches take turns at the parts of each slot, so that their lines leave the caches.
        let room = ring.slot_bytes / batches.get(0).bytes().max(batch_bytes);
        ring.copies = ring.copies.wrapping_add(1);
        let belt = Belt {
            route: self,
            batches,
            short: plan.bytes() <= SMALL_BYTES,
            first_slot: ring.slot + 1,
            slot_bytes: ring.slot_bytes,
            inset_bytes: ring.copies / 2 % room * batch_bytes,
            chunks: batches.get(0).bytes().div_ceil(CHUNK_BYTES),
            stripe_bytes: 0.into(),
            opened: 0.into(),
            taken: 0.into(),
            moved: Default::default(),
            over: false.into(),
        };
        let helpers = if belt.short { 0 } else { plan.bytes() / (2 * CHUNK_BYTES) };
        with_helpers(self.stream.context(), helpers, &|| belt.help(), |shift| {
            belt.stripe_bytes.store(belt.best_stripe_bytes(shift.helpers()), Relaxed);
            let outcome = belt.lead(ring, shift);
            belt.over.store(true, Relaxed);
            outcome
        })
    }
}

/// A copy in batches. Each batch is opened once the GPU has finished with its slot, moved by the
/// host in `chunks` chunks, and closed, in that order.
struct Belt<'a> {
    route: &'a Route<'a>,
    batches: Pieces,
    /// It takes at most half of a small ring, and no helpers.
    short: bool,
    first_slot: usize,
    slot_bytes: usize,
    /// Where in its slot each batch starts.
    inset_bytes: usize,
    chunks: usize,
    /// Settled before the first batch is opened.
    stripe_bytes: AtomicUsize,
    /// How many batches have been opened, and how many chunks taken.
    opened: AtomicUsize,
    taken: AtomicUsize,
    /// For each slot, the chunks of its open batch that have been moved.
    moved: [AtomicUsize; SLOTS],
    over: AtomicBool,
}

impl Belt<'_> {
    fn slot(&self, batch: usize) -> usize {
        (self.first_slot + batch) % SLOTS
    }

    fn offset(&self, batch: usize) -> usize {
        self.slot(batch) * self.slot_bytes + self.inset_bytes
    }

    fn best_stripe_bytes(&self, helpers: usize) -> usize {
        match (self.route.upload, helpers) {
            // Before the GPU can write a line of the ring again, the core that last read it may
            // have to give it up, which one core does at about 6 GB/s. Thin stripes spread that
            // over all the cores at once, for a third more of the host's time.
            (false, 6..) => STRIPE_BYTES / 4,
            // Memory is the limit here, and it is faster in fewer places at once.
            (true, 8..) if self.batches.count() > SLOTS => CHUNK_BYTES,
            _ => STRIPE_BYTES,
        }
    }

    /// Moves one chunk of an open batch, if any is left.
    fn move_chunk(&self) -> bool {
        let next = |chunk| (chunk < self.opened.load(Acquire) * self.chunks).then_some(chunk + 1);
        let Ok(chunk) = self.taken.fetch_update(Relaxed, Relaxed, next) else {
            return false;
        };
        let (batch, chunk) = (chunk / self.chunks, chunk % self.chunks);
        let slot = self.slot(batch);
        let pieces = self
            .route
            .part(self.batches.get(batch), self.offset(batch), Space::Host)
            .pieces(self.stripe_bytes.load(Relaxed));
        let mut streamer = self.route.streaming.then(Streamer::new);
        for piece in (chunk..pieces.count()).step_by(self.chunks) {
            // SAFETY: the batch is open, so the GPU has finished with its slot and gets no more
            // work there until this chunk is counted. This thread alone took the chunk.
            unsafe { self.route.move_on_host(&pieces.get(piece), &mut streamer) };
        }
        drop(streamer);
        self.moved[slot].fetch_add(1, Release);
        true
    }

    fn help(&self) {
        let (all, mut last_work) = (self.batches.count() * self.chunks, Instant::now());
        while self.taken.load(Relaxed) < all
            && !self.over.load(Relaxed)
            && last_work.elapsed() < PATIENCE
        {
            if self.move_chunk() {
                last_work = Instant::now();
            } else {
                yield_now();
            }
        }
    }

    fn queue(&self, ring: &mut Ring, batch: usize) -> Result<()> {
        if batch < self.batches.count() {
            (ring.slot, ring.used_bytes) = (self.slot(batch), self.slot_bytes);
            self.route.queue(ring, self.batches.get(batch), self.offset(batch))?;
            // The next upload this short takes other slots, so one event will do for this one.
            if !(self.short && self.route.upload) || batch + 1 == self.batches.count() {
                ring.marks[ring.slot].iter().for_each(Mark::anchor);
            }
        }
        Ok(())
    }

    fn lead(&self, ring: &mut Ring, shift: &Shift<'_>) -> Result<()> {
        // A download's batch is queued as soon as its slot is free, and an upload's once it is
        // full.
        let ahead = if self.route.upload { 0 } else { SLOTS };
        let (count, mut opened, mut closed) = (self.batches.count(), 0, 0);
        (0..ahead.min(1)).try_for_each(|batch| self.queue(ring, batch))?;
        shift.rouse();
        (1..ahead).try_for_each(|batch| self.queue(ring, batch))?;
        if !self.route.streaming {
            self.batches.iter().for_each(|batch| self.route.prefetch(batch));
        }
        while closed < count {
            let pending = ring.marks[self.slot(opened)].as_ref();
            if closed < opened && self.moved[self.slot(closed)].load(Acquire) == self.chunks {
                self.queue(ring, closed + ahead)?;
                closed += 1;
            } else if opened < count.min(closed + SLOTS) && pending.map_or(Ok(true), Mark::poll)? {
                self.moved[self.slot(opened)].store(0, Relaxed);
                opened += 1;
                self.opened.store(opened, Release);
                shift.rouse();
            } else if !self.move_chunk() {
                if closed == opened { pending.map_or(Ok(()), Mark::wait)? } else { yield_now() }
            }
        }
        Ok(())
    }
}
