//! Which plans a built-in kernel does faster than the driver. docs/speed.md has the measurements.

use super::{Plan, Site, Space};

/// Below this a launch costs more than the driver's slower copy.
const KERNEL_BYTES: usize = if cfg!(miri) { 4 << 10 } else { 2 << 20 };

/// Above this a ring is as fast.
const INLINE_BYTES: usize = if cfg!(miri) { 1 << 10 } else { 48 << 10 };

/// Whether a flat upload is short enough for the driver's queue. The driver stages it, so a small
/// budget for staging limits it too.
pub(crate) fn suits_inlining(bytes: usize, staging_bytes: usize) -> bool {
    bytes <= INLINE_BYTES.min(staging_bytes / 1024)
}

impl Plan {
    /// The widest word, up to 16 bytes, that divides the row and every address and stride in use.
    pub fn word_bytes(&self) -> usize {
        let [_, height, depth] = self.extent;
        let used = |stride: usize, count: usize| if count > 1 { stride } else { 0 };
        let ends = [&self.from, &self.to].into_iter().filter_map(Site::linear);
        let bits = ends.map(|at| {
            at.address as usize | used(at.pitch_bytes, height) | used(at.slice_bytes, depth)
        });
        1 << bits.fold(self.row_bytes() | 16, |all, bits| all | bits).trailing_zeros()
    }

    /// Whether this copy between linear ends goes faster by the row kernel.
    pub fn suits_row_kernel(&self) -> bool {
        let on_device = self.from.space() == Space::Device && self.to.space() == Space::Device;
        let words = self.row_bytes() / self.word_bytes();
        // The driver's cost is by the row, and the kernel's by the word.
        let short_rows =
            self.rows() >= 4096 && if on_device { words <= 32 } else { self.row_bytes() <= 64 };
        let wide_words = on_device && self.word_bytes() >= 8 && self.bytes() >= KERNEL_BYTES;
        let faster = self.rows() > 1 && (short_rows || wide_words);
        (faster || self.joins_pinned_ends()) && self.element_bytes <= KERNEL_BYTES
    }

    /// Whether both ends are pinned. The driver would do that copy on the calling thread, after
    /// waiting for the stream.
    pub fn joins_pinned_ends(&self) -> bool {
        self.from.space() == Space::Pinned && self.to.space() == Space::Pinned
    }

    /// Whether this copy from ordinary host memory is one run into linear device memory.
    pub fn is_flat_upload(&self) -> bool {
        self.rows() == 1 && self.to.linear().is_some() && self.to.space() == Space::Device
    }

    /// If this copy or fill of a 2D array is large enough for the kernel, how far into a cell of 16
    /// bytes its rows start in each array.
    pub fn tile_kernel_lead_bytes(&self, fill: bool) -> Option<usize> {
        let lead = |site| match site {
            Site::Array(tile) => Some(tile.origin[0] * self.element_bytes % 16),
            Site::Linear(_) => None,
        };
        let on_device = self.from.space() == Space::Device && self.to.space() == Space::Device;
        // The kernel writes linear memory that is not aligned to a word too slowly.
        let aligned = self
            .to
            .linear()
            .is_none_or(|at| (at.address as usize | at.pitch_bytes).is_multiple_of(4));
        let large = self.bytes() >= if fill { 4 << 10 } else { KERNEL_BYTES };
        match (lead(self.from), lead(self.to)) {
            (Some(from), Some(to)) if from != to => None,
            (from, to) => from.or(to).filter(|_| on_device && large && aligned),
        }
    }
}
