//! Which plans a built-in kernel does faster than the driver. docs/speed.md has the measurements.

use super::{Plan, Site, Space};

impl Plan {
    /// The widest word, up to 16 bytes, that divides the row and every address and stride in use.
    pub fn word_bytes(&self) -> usize {
        let [_, height, depth] = self.extent;
        let used = |stride: usize, count: usize| if count > 1 { stride } else { 0 };
        let ends = [&self.from, &self.to].into_iter().filter_map(Site::linear);
        let bits = ends.map(|at| {
            at.address as usize | used(at.pitch_bytes, height) | used(at.slice_bytes, depth)
        });
        1 << bits
            .fold(self.row_bytes() | 16, |all, bits| all | bits)
            .trailing_zeros()
    }

    /// Whether this copy between linear ends has so many short rows that the driver is slow.
    pub fn suits_row_kernel(&self) -> bool {
        self.rows() > 1 && self.element_bytes <= 1 << 20
    }

    /// If this copy or fill of a 2D array is large enough for the kernel, how far into a cell of 16
    /// bytes its rows start in each array.
    pub fn tile_kernel_lead_bytes(&self, fill: bool) -> Option<usize> {
        let lead = |site| match site {
            Site::Array(tile) => Some(tile.origin[0] * self.element_bytes % 16),
            Site::Linear(_) => None,
        };
        let on_device = self.from.space() == Space::Device && self.to.space() == Space::Device;
        let large = fill || self.bytes() > 0;
        match (lead(self.from), lead(self.to)) {
            (Some(from), Some(to)) if from != to => None,
            (from, to) => from.or(to).filter(|_| on_device && large),
        }
    }
}
