//! The host's part of a staged copy.

#![allow(unsafe_code, reason = "copies rows between raw host pointers")]

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::crew::with_helpers;
use super::lines::{self, Streamer};
use crate::Context;
use crate::copy::HostBytes;
use crate::layout::{Linear, Plan};

/// Calls `each` with the offsets of every row in the source and in the destination.
fn rows(plan: &Plan, mut each: impl FnMut(usize, usize)) {
    let (Some(from), Some(to)) = (plan.from.linear(), plan.to.linear()) else {
        unreachable!("the host copies only linear memory");
    };
    for z in 0..plan.extent[2] {
        for y in 0..plan.extent[1] {
            let start = |at: &Linear| at.address as usize + at.offset_bytes(0, [0, y, z]);
            each(start(from), start(to));
        }
    }
}

/// Copies `plan`, whose addresses are offsets from `from` and `to`, by `streamer` if there is one.
///
/// # Safety
/// The plan's rows must be valid to read at `from` and to write at `to`, and nothing else may write
/// the first or touch the second until this has returned and `streamer` is dropped.
pub(super) unsafe fn copy(
    plan: &Plan,
    from: *const u8,
    to: *mut u8,
    streamer: &mut Option<Streamer>,
) {
    let bytes = plan.row_bytes();
    rows(plan, |source, destination| {
        let (from, to) = (from.wrapping_add(source), to.wrapping_add(destination));
        // SAFETY: these are one row of the plan.
        unsafe {
            match streamer {
                Some(streamer) => streamer.copy(from, to, bytes),
                None => to.copy_from_nonoverlapping(from, bytes),
            }
        }
    });
}

/// Asks for the lines that `plan` will write at `to`, so that they arrive while the GPU works.
pub(super) fn prefetch(plan: &Plan, to: *const u8) {
    rows(plan, |_, destination| lines::prefetch(to.wrapping_add(destination), plan.row_bytes()));
}

/// Has the system back a large new allocation, which is about to be overwritten, in huge pages and
/// on several threads. Page faults would otherwise take most of a download's time.
pub(in crate::copy) fn prepare_new_memory(context: &Context, memory: HostBytes<'_>) {
    const HUGE: usize = 2 << 20;
    const PAGE: usize = 4096;
    // Allocators recycle smaller blocks, whose pages are then already there.
    if memory.len() < 16 * HUGE || !memory.is_writable() {
        return;
    }
    let skip = memory.at(0).addr().wrapping_neg() % HUGE;
    let (count, next) = ((memory.len() - skip) / HUGE, AtomicUsize::new(0));
    #[cfg(all(target_os = "linux", not(miri)))]
    // SAFETY: the range is inside the allocation, and the advice changes no byte of it.
    unsafe {
        libc::madvise(memory.at(skip as u64).cast(), count * HUGE, libc::MADV_HUGEPAGE)
    };
    let touch = || {
        while let Some(index) = Some(next.fetch_add(1, Relaxed)).filter(|&index| index < count) {
            for page in (0..HUGE).step_by(PAGE) {
                // SAFETY: the byte is inside writable memory, and this thread alone took `index`.
                unsafe { memory.at((skip + index * HUGE + page) as u64).write_volatile(0) };
            }
        }
    };
    with_helpers(context, usize::MAX, &touch, |shift| {
        shift.rouse();
        touch();
    });
}
