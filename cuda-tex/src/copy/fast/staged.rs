//! Copies between ordinary host memory and the device, through a pinned ring.
//!
//! Each has two halves: the host's, between the borrowed memory and the ring, and the device's,
//! between the ring and the GPU. The GPU never sees the borrowed memory, so an upload returns without
//! waiting for it. A copy of more than one chunk goes through a `pipeline`.

#![allow(unsafe_code, reason = "shares a ring's slots between the host and the GPU")]

mod pipeline;

use std::time::Duration;

use super::kernels;
use super::streaming::{StreamingCopy, prefetch};
use super::thresholds::driver_bytes;
use crate::Result;
use crate::context::staging::{Ring, SMALL_COPY_BYTES};
use crate::context::{HostPointer, PinnedBlock, Work};
use crate::copy::place::Transfer;
use crate::copy::{Memory, Place, driver, host};
use crate::layout::{Side, Space};

/// What a thread takes at a time: about 10 µs of work, against the 0.1 µs of taking it.
const CHUNK_BYTES: usize = SMALL_COPY_BYTES / 4;
/// Above these the host's stores pass the caches by. The GPU reads an upload faster from memory than
/// from a core, and a longer download would wait for its destination's lines.
const STREAMED_UPLOAD_BYTES: usize = CHUNK_BYTES / 4;
const STREAMED_DOWNLOAD_BYTES: usize = CHUNK_BYTES * 3 / 2;

/// A helper must get at least this much to be worth waking.
const HELPER_BYTES: usize = 2 * CHUNK_BYTES;
/// Long enough for an allocation or a fill, and shorter than pinning a ring.
const BRIEF_WORK: Duration = Duration::from_micros(150);

/// Does the copy, if it is between host and device memory and has a ring that speeds it up.
pub(super) fn copy(transfer: &Transfer<'_>) -> Result<bool> {
    let (stream, layout) = (transfer.stream(), transfer.plan().to());
    let (host, upload) = match (transfer.ends(), transfer.plan().from().space(), layout.space()) {
        ([Memory::Host(host), _], _, Space::Device) => (host.start, true),
        ([_, Memory::Host(host)], Space::Device, _) => (host.start, false),
        _ => return Ok(false),
    };
    let wanted = if layout.bytes() > SMALL_COPY_BYTES { layout.bytes() / HELPER_BYTES } else { 0 };
    let mut helpers = stream.context().helpers(wanted);
    let driver_bytes = driver_bytes(transfer.plan());
    // One thread is no faster than the driver at a plain download, which has to wait in any case.
    if !upload && wanted > 0 && helpers.count() == 0 && driver_bytes < layout.bytes() / 2 * 3 {
        return Ok(false);
    }
    let is_needed = || Ok(upload && would_wait(transfer)?);
    let ring = Ring::acquire(stream, layout.bytes(), driver_bytes, &mut helpers, is_needed)?;
    let Some(mut ring) = ring.filter(|ring| layout.element_bytes() <= ring.slot_bytes()) else {
        return Ok(false);
    };
    let streamed_bytes = if upload { STREAMED_UPLOAD_BYTES } else { STREAMED_DOWNLOAD_BYTES };
    let streaming = layout.bytes() > streamed_bytes;
    let staged = Staged { transfer: *transfer, upload, host, block: ring.block(), streaming };
    if layout.bytes() <= ring.slot_bytes().min(CHUNK_BYTES) {
        staged.at_once(&mut ring)?;
    } else {
        stream.step(&transfer.uses(), || pipeline::run(&staged, &mut ring, &mut helpers))?;
    }
    Ok(true)
}

/// Whether earlier work would hold up the driver's copy, which returns only once it has run.
fn would_wait(transfer: &Transfer<'_>) -> Result<bool> {
    let stream = transfer.stream();
    stream.submit(Work::Copy, &transfer.uses(), |_| Ok(()))?;
    if stream.is_idle()? {
        return Ok(false);
    }
    std::thread::sleep(BRIEF_WORK);
    Ok(!stream.is_idle()?)
}

/// A copy, and the ring that it has to itself.
struct Staged<'a> {
    transfer: Transfer<'a>,
    upload: bool,
    /// What the addresses of the transfer's host end are offsets from.
    host: HostPointer,
    block: PinnedBlock,
    streaming: bool,
}

/// Some of a staged copy, packed at one offset in the ring.
struct Batch<'a> {
    on_host: Transfer<'a>,
    on_device: Transfer<'a>,
}

impl<'a> Staged<'a> {
    /// Puts `piece`, a part of the transfer, at `offset` in the ring.
    ///
    /// # Safety
    /// The device's half may be queued only by [`queue`](Self::queue), on that function's terms.
    unsafe fn batch(&self, piece: Transfer<'a>, offset: usize) -> Result<Batch<'a>> {
        // SAFETY: that is the ring's block. It keeps the block until its last uses have finished,
        // and `queue` tells it of each.
        let ring = unsafe { Place::staging(self.block.address, self.block.bytes) };
        let room =
            ring.region(Side::Destination, [offset, 0, 0], [piece.plan().to().bytes(), 1, 1])?;
        let [first, second] = piece.through(room)?;
        let (on_host, on_device) = if self.upload { (first, second) } else { (second, first) };
        Ok(Batch { on_host, on_device })
    }

    /// Queues the device's half of a batch.
    ///
    /// # Safety
    /// The batch must lie in what `ring` has last claimed. The host must not touch its bytes there
    /// until that slot's last use has finished.
    unsafe fn queue(&self, batch: &Batch<'_>, ring: &mut Ring) -> Result<()> {
        let half = batch.on_device;
        let queued =
            kernels::copy(&half).and_then(|done| if done { Ok(()) } else { driver::copy(&half) });
        // Part of it may be queued even if it failed.
        ring.set_last_use(half.stream().latest());
        queued
    }

    /// Has a download's destination come into the cache while the GPU works.
    fn prefetch_destination(&self) {
        let to = self.transfer.plan().to();
        if !self.upload && !self.streaming {
            to.row_addresses().for_each(|row| prefetch(self.host.at(row), to.row_bytes()));
        }
    }

    /// Copies `pieces`, each of which is all or some of the host's half of a batch.
    ///
    /// # Safety
    /// Neither the GPU nor another thread may be using their bytes in the ring, nor another thread
    /// writing the same piece. For a download, the GPU must have written those bytes.
    unsafe fn copy_on_host(&self, pieces: impl Iterator<Item = Transfer<'a>>) {
        let mut streaming = self.streaming.then(StreamingCopy::new);
        let ring = self.block.host.at(0).wrapping_sub(self.block.address as usize);
        let bases = if self.upload { [self.host.at(0), ring] } else { [ring, self.host.at(0)] };
        for piece in pieces {
            // SAFETY: the piece is between the borrowed memory and the ring, at those bases, and the
            // caller vouches for the ring until `streaming` is dropped.
            unsafe {
                host::run(piece.plan(), bases, |from, to, bytes| match &mut streaming {
                    Some(streaming) => streaming.copy(from, to, bytes),
                    None => to.copy_from_nonoverlapping(from, bytes),
                });
            }
        }
    }

    /// Copies it as one batch, which takes one submission.
    fn at_once(&self, ring: &mut Ring) -> Result<()> {
        let offset = ring.claim(self.transfer.plan().to().bytes())?;
        // SAFETY: no earlier work uses what `claim` gave. The host fills it before it is queued, or
        // reads it after the wait.
        unsafe {
            let batch = self.batch(self.transfer, offset)?;
            if self.upload {
                self.copy_on_host([batch.on_host].into_iter());
                return self.queue(&batch, ring);
            }
            self.queue(&batch, ring)?;
            self.prefetch_destination();
            self.transfer.stream().wait_quietly()?;
            self.copy_on_host([batch.on_host].into_iter());
        }
        Ok(())
    }
}
