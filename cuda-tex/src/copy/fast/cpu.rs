//! The host's part of a staged copy.

#![allow(unsafe_code, reason = "copies rows between raw host pointers")]

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::crew::with_helpers;
use crate::Context;
use crate::copy::HostBytes;
use crate::layout::Plan;

/// Copies `plan`, whose addresses are offsets from `from` and `to`. With `streaming` the stores
/// pass the cache by, which spares a read of each destination line.
///
/// # Safety
/// The plan's rows must be valid to read at `from` and to write at `to`, and nothing else may write
/// the first or touch the second meanwhile.
pub(super) unsafe fn copy(plan: &Plan, from: *const u8, to: *mut u8, streaming: bool) {
    let ([_, height, depth], bytes) = (plan.extent, plan.row_bytes());
    let (Some(source), Some(destination)) = (plan.from.linear(), plan.to.linear()) else {
        unreachable!("the host copies only linear memory");
    };
    for z in 0..depth {
        let from = from.wrapping_add(source.address as usize + z * source.slice_bytes);
        let to = to.wrapping_add(destination.address as usize + z * destination.slice_bytes);
        for y in 0..height {
            let (from, to) = (
                from.wrapping_add(y * source.pitch_bytes),
                to.wrapping_add(y * destination.pitch_bytes),
            );
            // SAFETY: these are one row of the plan.
            unsafe {
                let streamed = if streaming { stream_lines(from, to, bytes) } else { 0 };
                to.add(streamed).copy_from_nonoverlapping(from.add(streamed), bytes - streamed);
            }
        }
    }
    #[cfg(all(target_arch = "x86_64", not(miri)))]
    if streaming {
        // SAFETY: every x86-64 has it. It orders the streamed stores before whatever announces
        // them.
        unsafe { std::arch::x86_64::_mm_sfence() };
    }
}

/// Asks for the lines that `plan` will write at `to`, so that they arrive while the GPU works.
#[cfg(all(target_arch = "x86_64", not(miri)))]
pub(super) fn prefetch(plan: &Plan, to: *const u8) {
    use std::arch::x86_64::{_MM_HINT_T1, _mm_prefetch};
    let ([_, height, depth], Some(at)) = (plan.extent, plan.to.linear()) else { return };
    for z in 0..depth {
        for y in 0..height {
            let row = to.wrapping_add(at.address as usize + at.offset_bytes(0, [0, y, z]));
            for x in (0..plan.row_bytes()).step_by(64) {
                // SAFETY: every x86-64 has it, and it is a hint that accesses nothing.
                unsafe { _mm_prefetch::<_MM_HINT_T1>(row.wrapping_add(x).cast()) };
            }
        }
    }
}

#[cfg(not(all(target_arch = "x86_64", not(miri))))]
pub(super) fn prefetch(_: &Plan, _: *const u8) {}

/// Copies up to the last whole cache line at `to`, and says how many bytes that was.
///
/// # Safety
/// As for `copy_nonoverlapping`, and a store fence must follow before the bytes are read.
#[cfg(all(target_arch = "x86_64", not(miri)))]
unsafe fn stream_lines(from: *const u8, to: *mut u8, bytes: usize) -> usize {
    use std::arch::x86_64::{_mm_loadu_si128, _mm_stream_si128};
    if bytes < 512 {
        return 0;
    }
    let head = to.addr().wrapping_neg() % 64;
    let end = head + (bytes - head) / 64 * 64;
    // SAFETY: every access is below `end`, which is at most `bytes`, and `to + head` is aligned.
    unsafe {
        to.copy_from_nonoverlapping(from, head);
        for line in (head..end).step_by(64) {
            let parts = [0, 16, 32, 48].map(|at| (at, _mm_loadu_si128(from.add(line + at).cast())));
            parts
                .into_iter()
                .for_each(|(at, part)| _mm_stream_si128(to.add(line + at).cast(), part));
        }
    }
    end
}

/// # Safety
/// None: it copies nothing.
#[cfg(not(all(target_arch = "x86_64", not(miri))))]
unsafe fn stream_lines(_: *const u8, _: *mut u8, _: usize) -> usize {
    0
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
    {
        // The crate `libc` would add 4% to a clean build for this one call.
        unsafe extern "C" {
            fn madvise(start: *mut u8, bytes: usize, advice: i32) -> i32;
        }
        const MADV_HUGEPAGE: i32 = 14;
        // SAFETY: the range is inside the allocation, and the advice changes no byte of it.
        unsafe { madvise(memory.at(skip as u64), count * HUGE, MADV_HUGEPAGE) };
    }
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
