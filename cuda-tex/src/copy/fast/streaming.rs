//! Copies that pass the caches by, on x86-64. Elsewhere, and under Miri, they are plain ones.

#![allow(unsafe_code, reason = "uses the processor's streaming stores")]

use std::ptr;

const LINE: usize = 64;
/// A core moves cold memory a third faster in this many places at once than in one.
const WAYS: usize = 4;
/// How far ahead it asks for lines, to cover the memory's latency. A shorter run is not worth
/// streaming.
const AHEAD: usize = 8 * LINE;
/// A run this long goes by itself, which loads the memory less when several threads copy.
const LONG_BYTES: usize = 64 << 10;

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
        if bytes < AHEAD {
            // SAFETY: the contract is the same.
            return unsafe { to.copy_from_nonoverlapping(from, bytes) };
        }
        prefetch(from, AHEAD);
        // The bytes before the first whole line, and the end of the last.
        let head = to.addr().wrapping_neg() % LINE;
        let end = head + (bytes - head) / LINE * LINE;
        // SAFETY: `head` is at most `end`, which is at most `bytes`. The drop has the fence.
        unsafe {
            to.copy_from_nonoverlapping(from, head);
            to.add(end).copy_from_nonoverlapping(from.add(end), bytes - end);
            let run = Run { from: from.add(head), to: to.add(head), bytes: end - head };
            if bytes >= LONG_BYTES && cpu::stream_wide(run) {
                return;
            }
            self.runs[self.count] = run;
        }
        self.count += 1;
        if self.count == WAYS {
            self.flush();
        }
    }

    fn flush(&mut self) {
        let runs = &self.runs[..std::mem::take(&mut self.count)];
        let longest = runs.iter().map(|run| run.bytes).max().unwrap_or(0);
        for at in (0..longest).step_by(LINE) {
            for run in runs {
                if at + AHEAD < run.bytes {
                    prefetch(run.from.wrapping_add(at + AHEAD), 1);
                }
                if at < run.bytes {
                    // SAFETY: it is a line of a run that `copy`'s caller has vouched for.
                    unsafe { cpu::stream_line(run.from.add(at), run.to.add(at)) };
                }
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

    use super::{LINE, Run};

    /// A run that goes by itself asks for lines a page ahead.
    const FAR_AHEAD: usize = 64 * LINE;

    pub fn prefetch_line(line: *const u8) {
        // SAFETY: every x86-64 has it, and it is a hint that accesses nothing.
        unsafe { _mm_prefetch::<_MM_HINT_T1>(line.cast()) };
    }

    /// # Safety
    /// Both must be valid for a line, `to` must be aligned to one, and [`fence`] must follow.
    pub unsafe fn stream_line(from: *const u8, to: *mut u8) {
        // SAFETY: the caller vouches for both.
        unsafe {
            let parts = from.cast::<[__m128i; 4]>().read_unaligned();
            for (at, &part) in parts.iter().enumerate() {
                _mm_stream_si128(to.cast::<__m128i>().add(at), part);
            }
        }
    }

    /// Copies `run` if the processor has AVX. With half as many instructions to a line, more lines are
    /// under way, and it is a seventh faster.
    ///
    /// # Safety
    /// As for [`stream_line`], for each line of it.
    pub unsafe fn stream_wide(run: Run) -> bool {
        #[target_feature(enable = "avx")]
        unsafe fn stream(Run { from, to, bytes }: Run) {
            for at in (0..bytes).step_by(LINE) {
                if at + FAR_AHEAD < bytes {
                    prefetch_line(from.wrapping_add(at + FAR_AHEAD));
                }
                // SAFETY: the caller vouches for the line.
                unsafe {
                    let [low, high] = from.add(at).cast::<[__m256i; 2]>().read_unaligned();
                    _mm256_stream_si256(to.add(at).cast(), low);
                    _mm256_stream_si256(to.add(at + LINE / 2).cast(), high);
                }
            }
        }
        // SAFETY: the contract is the same, and the processor has AVX.
        is_x86_feature_detected!("avx").then(|| unsafe { stream(run) }).is_some()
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
    /// Both must be valid for a line.
    pub unsafe fn stream_line(from: *const u8, to: *mut u8) {
        // SAFETY: the caller vouches for both.
        unsafe { to.copy_from_nonoverlapping(from, super::LINE) }
    }

    /// # Safety
    /// It does nothing.
    pub unsafe fn stream_wide(_: super::Run) -> bool {
        false
    }

    pub fn fence() {}
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_of_any_lengths_and_alignments_are_copied_and_nothing_beside_them() {
        const LONG: usize = if cfg!(miri) { 700 } else { LONG_BYTES + 70 };
        const TOTAL: usize = 9000 + LONG;
        let source = Vec::from_iter((0..TOTAL).map(|at| (at % 251) as u8));
        let lengths = [512, 0, 1300, 63, 511, 513, 577, LONG, 2048, 1, 640, 1023];
        for skip in (0..64).step_by(if cfg!(miri) { 21 } else { 1 }) {
            let (mut copied, mut expected) = (vec![255; TOTAL], vec![255; TOTAL]);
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
