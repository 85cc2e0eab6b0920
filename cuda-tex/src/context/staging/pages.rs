//! New host memory, backed in huge pages and on several threads. Its page faults would otherwise take
//! most of the time of a download into it, or of pinning it.

#![allow(unsafe_code, reason = "touches pages from several threads, and maps and pins some")]

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::{Helpers, Progress};
use crate::Result;
use crate::context::{Api, HostPointer, Object, PinnedBlock};

const PAGE_BYTES: usize = 4096;
const HUGE_PAGE_BYTES: usize = 2 << 20;

impl Helpers<'_> {
    /// Has the system back the whole huge pages among the `bytes` at `start`.
    ///
    /// # Safety
    /// Those bytes must be borrowed exclusively, and may be overwritten.
    pub unsafe fn fault_in(&mut self, start: HostPointer, bytes: usize) {
        // The bytes before the first whole huge page.
        let skip = start.at(0).addr().wrapping_neg() % HUGE_PAGE_BYTES;
        let (count, next) = (bytes.saturating_sub(skip) / HUGE_PAGE_BYTES, AtomicUsize::new(0));
        #[cfg(all(target_os = "linux", not(miri)))]
        // SAFETY: the range is inside the memory, and the advice changes no byte of it.
        unsafe {
            libc::madvise(
                start.at(skip as u64).cast(),
                count * HUGE_PAGE_BYTES,
                libc::MADV_HUGEPAGE,
            )
        };
        let touch_one = || {
            let index = next.fetch_add(1, Relaxed);
            if index >= count {
                return Progress::Finished;
            }
            // The system may have no huge page to give.
            for offset in (0..HUGE_PAGE_BYTES).step_by(PAGE_BYTES) {
                let byte = start.at((skip + index * HUGE_PAGE_BYTES + offset) as u64);
                // SAFETY: the byte is inside the memory, and this thread alone took `index`.
                unsafe { byte.write_volatile(0) };
            }
            Progress::Worked
        };
        self.run_once(&touch_one);
    }

    /// `bytes` of new pinned memory, with the object that owns it.
    pub(super) fn pin(&mut self, api: &Api, bytes: usize) -> Result<(PinnedBlock, Object)> {
        #[cfg(all(target_os = "linux", not(miri)))]
        if let Some(pinned) = self.map_and_register(api, bytes) {
            return Ok(pinned);
        }
        PinnedBlock::allocate(api, bytes).map(|block| (block, Object::Pinned(block)))
    }

    /// For 32 MiB this takes under 2 ms, where the driver's own allocation takes 11. `None` if there
    /// are too few bytes for a huge page, or the system or the driver refuses.
    #[cfg(all(target_os = "linux", not(miri)))]
    fn map_and_register(&mut self, api: &Api, bytes: usize) -> Option<(PinnedBlock, Object)> {
        use libc::{MADV_DONTFORK, MAP_ANONYMOUS, MAP_FAILED, MAP_PRIVATE, PROT_READ, PROT_WRITE};

        let _entered = (bytes >= HUGE_PAGE_BYTES).then(|| api.enter().ok())??;
        let (access, kind) = (PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS);
        // SAFETY: the mapping is new, so it is ours alone until the object has it. A fork must not
        // share it: the parent's next write could then move to a page that the GPU does not see.
        unsafe {
            let start = libc::mmap(std::ptr::null_mut(), bytes, access, kind, -1, 0);
            if start == MAP_FAILED {
                return None;
            }
            libc::madvise(start, bytes, MADV_DONTFORK);
            let host = HostPointer::new(start.cast::<u8>());
            self.fault_in(host, bytes);
            let object = Object::Mapped { host, bytes };
            if api.register(host, bytes).is_ok() {
                match api.device_address(host) {
                    Ok(address) => return Some((PinnedBlock { host, address, bytes }, object)),
                    Err(_) => object.destroy(api).ok()?,
                }
            }
            object.free_on_host();
            None
        }
    }
}
