//! Copies by the processor, between any strides.

#![allow(unsafe_code, reason = "copies between raw pointers")]

use std::ptr;

use super::place::Transfer;
use super::{HostPlace, Memory, Place};
use crate::layout::{Loop, Loops, Plan};
use crate::{Error, Result};

/// The most host memory that a copy packs at a time. It stays in a core's own caches.
const SCRATCH_BYTES: usize = if cfg!(miri) { 1 << 10 } else { 1 << 20 };
/// The elements of a line that are copied before the next line's. Where the copy transposes, each
/// has a cache line of its own, which must last until the next line comes to it.
const TRANSPOSED_STEP: usize = 32;
/// Otherwise they need only last from one channel to the next.
const STEP: usize = 1024;
/// The longest run that `copy_line` has a loop of its own for.
const SHORT_RUN_BYTES: usize = 16;

/// Copies a strided end to or from packed rows in host memory, and has `copy_rows` do the rest.
pub(super) fn through_scratch(
    transfer: &Transfer<'_>,
    copy_rows: fn(&Transfer<'_>) -> Result<()>,
) -> Result<()> {
    let layout = transfer.plan().to();
    let (asked_bytes, mut scratch) =
        (layout.bytes().min(SCRATCH_BYTES).max(layout.element_bytes()), Vec::new());
    scratch.try_reserve_exact(asked_bytes).map_err(|_| Error::OutOfHostMemory { asked_bytes })?;
    scratch.resize(asked_bytes, 0_u8);
    let scratch = Place::from(HostPlace::exclusive(&mut scratch));
    let copy = |half: &Transfer<'_>| {
        let [Memory::Host(from), Memory::Host(to)] = half.ends() else { return copy_rows(half) };
        // SAFETY: the addresses of each end are offsets from its start, and one end is the scratch
        // memory, which only this thread has.
        unsafe {
            let bases = [from.start.at(0), to.start.at(0)];
            run(half.plan(), bases, |from, to, bytes| ptr::copy_nonoverlapping(from, to, bytes));
        }
        Ok(())
    };
    transfer.stream().step(&transfer.uses(), || {
        let mut pieces = transfer.pieces(asked_bytes);
        pieces.try_for_each(|piece| piece.through(scratch)?.iter().try_for_each(copy))
    })
}

/// Carries out a plan that has at most one strided end. Each run of more than a few bytes is given to
/// `copy_run`.
///
/// # Safety
/// Each end's addresses, as offsets from its pointer in `bases`, must be valid for the copy. The ends
/// must share no byte, and nothing else may be using them at odds with it.
#[inline]
pub(super) unsafe fn run(
    plan: &Plan,
    bases: [*mut u8; 2],
    mut copy_run: impl FnMut(*const u8, *mut u8, usize),
) {
    let (from, to) = (plan.from(), plan.to());
    if from.linear().is_none() || to.linear().is_none() || to.row_bytes() <= SHORT_RUN_BYTES {
        // SAFETY: the contract is the same.
        return unsafe { run_loops(&Loops::new(plan), bases, copy_run) };
    }
    // Plain rows come in stripes of a microsecond each, of which making loops would take a tenth.
    for (read, written) in from.row_addresses().zip(to.row_addresses()) {
        copy_run(
            bases[0].wrapping_add(read as usize),
            bases[1].wrapping_add(written as usize),
            to.row_bytes(),
        );
    }
}

/// # Safety
/// As for [`run`].
#[inline(never)]
unsafe fn run_loops(
    loops: &Loops,
    bases: [*mut u8; 2],
    mut copy_run: impl FnMut(*const u8, *mut u8, usize),
) {
    let moved = |[from, to]: [*mut u8; 2], along: Loop, by: usize| {
        let [read, written] = along.strides_bytes.map(|stride| stride.wrapping_mul(by as isize));
        [from.wrapping_offset(read), to.wrapping_offset(written)]
    };
    let ([x, y, z], channels, alpha) = (loops.axes(), loops.channels(), loops.alpha());
    let starts = [0, 1].map(|end| bases[end].wrapping_add(loops.starts()[end] as usize));
    let step = if loops.is_transposed() { TRANSPOSED_STEP } else { STEP };
    for slice in (0..z.count).map(|by| moved(starts, z, by)) {
        for first in (0..x.count).step_by(step) {
            let line = Loop { count: step.min(x.count - first), ..x };
            for row in (0..y.count).map(|by| moved(moved(slice, x, first), y, by)) {
                for ends in (0..channels.count).map(|by| moved(row, channels, by)) {
                    // SAFETY: these are runs of the loops.
                    unsafe { copy_line(ends, line, loops.run_bytes(), &mut copy_run) };
                }
                if !alpha.is_empty() {
                    let to = row[1].wrapping_add(channels.count * loops.run_bytes());
                    let line = Loop { strides_bytes: [0, x.strides_bytes[1]], ..line };
                    // SAFETY: that is where the loops put the alpha, which is only read.
                    unsafe {
                        copy_line([alpha.as_ptr().cast_mut(), to], line, alpha.len(), &mut copy_run)
                    };
                }
            }
        }
    }
}

/// Copies `bytes` at each step of `line`.
///
/// # Safety
/// As for `copy_nonoverlapping`, at each step.
#[inline]
unsafe fn copy_line(
    [mut from, mut to]: [*mut u8; 2],
    line: Loop,
    bytes: usize,
    copy_run: &mut impl FnMut(*const u8, *mut u8, usize),
) {
    macro_rules! each {
        ($copy:expr) => {
            for _ in 0..line.count {
                $copy;
                from = from.wrapping_offset(line.strides_bytes[0]);
                to = to.wrapping_offset(line.strides_bytes[1]);
            }
        };
    }
    // With a constant size, a copy is one or two moves rather than a call.
    macro_rules! sizes {
        ($($size:literal)*) => {
            match bytes {
                // SAFETY: the contract is the same.
                $($size => each!(unsafe { ptr::copy_nonoverlapping(from, to, $size) }),)*
                _ => each!(copy_run(from, to, bytes)),
            }
        };
    }
    sizes!(1 2 3 4 6 8 12 16);
}
