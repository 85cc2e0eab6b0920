//! Copies that pass the caches by, on x86-64. Elsewhere, and under Miri, they are plain ones.

#![allow(unsafe_code, reason = "uses the processor's streaming stores")]

use std::ptr;

const LINE: usize = 64;
/// A core moves cold memory a third faster in this many places at once than in one.
const WAYS: usize = 4;
/// How far ahead it asks for lines, in all its places together, to cover the memory's latency.
const AHEAD: usize = 64 * LINE;
/// A shorter run is not worth streaming.
const LEAST_BYTES: usize = 8 * LINE;

/// Whole lines at `to`.
#[derive(Clone, Copy)]
struct Run {
    from: *const u8,
    to: *mut u8,
    bytes: usize,
}

/// Gathers runs and copies them side by side, which spares a read of each destination line too.
/// Dropping it finishes them, and orders them before whatever announces them.
pub(super) struct StreamingCopy {
    runs: [Run; WAYS],
    count: usize,
}

impl StreamingCopy {
    pub fn new() -> Self {
        Self { runs: [Run { from: ptr::null(), to: ptr::null_mut(), bytes: 0 }; WAYS], count: 0 }
    }

    /// # Safety
    /// As for `copy_nonoverlapping`, until `self` is dropped.
    pub unsafe fn copy(&mut self, from: *const u8, to: *mut u8, bytes: usize) {
        if bytes < LEAST_BYTES {
            // SAFETY: the contract is the same.
            return unsafe { to.copy_from_nonoverlapping(from, bytes) };
        }
        prefetch(from, LEAST_BYTES);
        // The bytes before the first whole line, and the end of the last.
        let head = to.addr().wrapping_neg() % LINE;
        let end = head + (bytes - head) / LINE * LINE;
        // SAFETY: `head` is at most `end`, which is at most `bytes`.
        unsafe {
            to.copy_from_nonoverlapping(from, head);
            to.add(end).copy_from_nonoverlapping(from.add(end), bytes - end);
            self.runs[self.count] =
                Run { from: from.add(head), to: to.add(head), bytes: end - head };
        }
        self.count += 1;
        if self.count == WAYS {
            self.flush();
        }
    }

    fn flush(&mut self) {
        let runs = &self.runs[..std::mem::take(&mut self.count)];
        // SAFETY: `copy`'s caller has vouched for each run, and the drop has the fence.
        unsafe { cpu::stream(runs) }
    }
}

/// Calls `copy` with each line of `runs`, side by side.
#[inline(always)]
fn for_each_line(runs: &[Run], copy: impl Fn(*const u8, *mut u8)) {
    let longest = runs.iter().map(|run| run.bytes).max().unwrap_or(0);
    let ahead = AHEAD / runs.len().next_power_of_two();
    for at in (0..longest).step_by(LINE) {
        for run in runs {
            if at + ahead < run.bytes {
                cpu::prefetch_line(run.from.wrapping_add(at + ahead));
            }
            if at < run.bytes {
                copy(run.from.wrapping_add(at), run.to.wrapping_add(at));
            }
        }
    }
}

impl Drop for StreamingCopy {
    fn drop(&mut self) {
        self.flush();
        cpu::fence();
    }
}

/// Asks for the lines of `bytes` at `start`, which need not be valid.
#[inline]
pub(super) fn prefetch(start: *const u8, bytes: usize) {
    for at in (0..bytes).step_by(LINE) {
        cpu::prefetch_line(start.wrapping_add(at));
    }
}

#[cfg(all(target_arch = "x86_64", not(miri)))]
mod cpu {
    use std::arch::x86_64::*;

    use super::{Run, for_each_line};

    pub fn prefetch_line(line: *const u8) {
        // SAFETY: every x86-64 has it, and it is a hint that accesses nothing.
        unsafe { _mm_prefetch::<_MM_HINT_T1>(line.cast()) };
    }

    /// # Safety
    /// Each run must be valid and aligned to lines at `to`, and [`fence`] must follow.
    pub unsafe fn stream(runs: &[Run]) {
        // SAFETY: the caller vouches for each line, and the processor has what is used.
        unsafe {
            if is_x86_feature_detected!("avx") {
                return stream_wide(runs);
            }
            for_each_line(runs, |from, to| {
                let parts = from.cast::<[__m128i; 4]>().read_unaligned();
                (0..4).for_each(|at| _mm_stream_si128(to.cast::<__m128i>().add(at), parts[at]));
            });
        }
    }

    /// With half as many instructions to a line, more lines are under way: it is a seventh faster.
    ///
    /// # Safety
    /// As for [`stream`], on a processor with AVX.
    #[target_feature(enable = "avx")]
    unsafe fn stream_wide(runs: &[Run]) {
        // SAFETY: the caller vouches for each line.
        for_each_line(runs, |from, to| unsafe {
            let [low, high] = from.cast::<[__m256i; 2]>().read_unaligned();
            _mm256_stream_si256(to.cast(), low);
            _mm256_stream_si256(to.cast::<__m256i>().add(1), high);
        });
    }

    pub fn fence() {
        // SAFETY: every x86-64 has it.
        unsafe { _mm_sfence() };
    }
}

#[cfg(not(all(target_arch = "x86_64", not(miri))))]
mod cpu {
    pub fn prefetch_line(_: *const u8) {}

    /// # Safety
    /// Each run must be valid.
    pub unsafe fn stream(runs: &[super::Run]) {
        // SAFETY: the caller vouches for each line.
        super::for_each_line(runs, |from, to| unsafe {
            to.copy_from_nonoverlapping(from, super::LINE)
        });
    }

    pub fn fence() {}
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_of_any_lengths_and_alignments_are_copied_and_nothing_beside_them() {
        let source = Vec::from_iter((0..9000).map(|at| (at % 251) as u8));
        let lengths = [512, 0, 1300, 63, 511, 513, 577, 2048, 1, 640, 1023];
        for skip in (0..64).step_by(if cfg!(miri) { 21 } else { 1 }) {
            let (mut copied, mut expected) = (vec![255; 9000], vec![255; 9000]);
            let (mut copier, mut at, to) = (StreamingCopy::new(), skip, copied.as_mut_ptr());
            for bytes in lengths {
                let from = &source[at + skip * 7 % 64..][..bytes];
                expected[at..][..bytes].copy_from_slice(from);
                // SAFETY: `copied` is as long as `expected`, and no two runs overlap.
                unsafe { copier.copy(from.as_ptr(), to.add(at), bytes) };
                at += bytes + 5;
            }
            drop(copier);
            assert_eq!(copied, expected);
        }
    }
}
