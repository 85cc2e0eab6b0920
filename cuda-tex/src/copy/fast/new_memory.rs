//! Readies a large new allocation, whose page faults would otherwise take most of a download's time.

#![allow(unsafe_code, reason = "touches pages from several threads")]

use std::mem::MaybeUninit;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::Context;
use crate::context::HostPointer;
use crate::context::staging::Progress;

const PAGE_BYTES: usize = 4096;
const HUGE_PAGE_BYTES: usize = 2 << 20;
/// The allocator recycles smaller blocks, whose pages are then already there.
const LEAST_BYTES: usize = 32 << 20;

/// Has the system back `memory` now, in huge pages and on several threads.
pub(in crate::copy) fn fault_in<T: bytemuck::Pod>(
    context: &Context,
    memory: &mut [MaybeUninit<T>],
) {
    if size_of_val(memory) >= LEAST_BYTES && !context.api().is_inherited() {
        let (bytes, start) =
            (size_of_val(memory), HostPointer::new(memory.as_mut_ptr().cast::<T>()));
        // SAFETY: those are the slice's bytes, which hold no value.
        unsafe { touch_pages(context, start, bytes) }
    }
}

/// # Safety
/// The `bytes` at `start`, at least a huge page, must be borrowed exclusively and may be overwritten.
unsafe fn touch_pages(context: &Context, start: HostPointer, bytes: usize) {
    // The bytes before the first whole huge page.
    let skip = start.at(0).addr().wrapping_neg() % HUGE_PAGE_BYTES;
    let (count, next) = ((bytes - skip) / HUGE_PAGE_BYTES, AtomicUsize::new(0));
    #[cfg(all(target_os = "linux", not(miri)))]
    // SAFETY: the range is inside the memory, and the advice changes no byte of it.
    unsafe {
        libc::madvise(start.at(skip as u64).cast(), count * HUGE_PAGE_BYTES, libc::MADV_HUGEPAGE)
    };
    let touch_one = || {
        let index = next.fetch_add(1, Relaxed);
        if index >= count {
            return Progress::Finished;
        }
        // The system may have no huge page to give.
        for offset in (0..HUGE_PAGE_BYTES).step_by(PAGE_BYTES) {
            // SAFETY: the byte is inside the memory, and this thread alone took `index`.
            unsafe { start.at((skip + index * HUGE_PAGE_BYTES + offset) as u64).write_volatile(0) };
        }
        Progress::Worked
    };
    context.with_helpers(usize::MAX, &touch_one, |helpers| {
        helpers.wake();
        while touch_one() == Progress::Worked {}
    });
}
