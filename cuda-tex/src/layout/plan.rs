//! The one function that plans every copy.

use super::{Extent, Layout, Linear, Site};
use crate::{Error, Result};

/// A copy that is not empty, stays inside both ends and does not overlap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Plan {
    pub element_bytes: usize,
    pub extent: Extent,
    pub from: Site,
    pub to: Site,
}

impl Plan {
    /// Checks a copy and reduces it to the fewest axes. `None` means that there is nothing to do.
    pub fn new(from: &Layout, to: &Layout) -> Result<Option<Self>> {
        debug_assert_eq!(from.element_bytes, to.element_bytes);
        if from.extent != to.extent {
            return Err(Error::Extents { from: from.extent, to: to.extent });
        }
        let Layout { element_bytes, extent, .. } = *to;
        if extent.contains(&0) {
            return Ok(None);
        }
        let plan = Self { element_bytes, extent, from: from.site, to: to.site };
        if plan.overlaps() {
            return Err(Error::Overlap { extent });
        }
        Ok(Some(plan.merged()))
    }

    pub fn row_bytes(&self) -> usize {
        self.extent[0] * self.element_bytes
    }

    pub fn rows(&self) -> usize {
        self.extent[1] * self.extent[2]
    }

    pub fn bytes(&self) -> usize {
        self.row_bytes() * self.rows()
    }

    fn overlaps(&self) -> bool {
        match (self.from, self.to) {
            (Site::Array(a), Site::Array(b)) => {
                let meet =
                    |axis: usize| a.origin[axis].abs_diff(b.origin[axis]) < self.extent[axis];
                a.id == b.id && (0..3).all(meet)
            }
            (Site::Linear(a), Site::Linear(b)) => {
                // Two host slices are never the same memory, since one is borrowed mutably.
                a.space == b.space && a.space != super::Space::Host && self.rows_meet(a, b)
            }
            _ => false,
        }
    }

    fn rows_meet(&self, a: Linear, b: Linear) -> bool {
        let (low, high) = if a.address <= b.address { (a, b) } else { (b, a) };
        let span = low.span_bytes(self.element_bytes, self.extent).unwrap_or(usize::MAX);
        if high.address - low.address >= span as u64 {
            return false;
        }
        // The spans interleave. Each side's rows ascend, so one merging walk finds a shared byte.
        let start = |at: &Linear, row: usize| {
            let place = [0, row % self.extent[1], row / self.extent[1]];
            at.address + at.offset_bytes(self.element_bytes, place) as u64
        };
        let (mut in_a, mut in_b) = (0, 0);
        while in_a < self.rows() && in_b < self.rows() {
            let (a, b) = (start(&a, in_a), start(&b, in_b));
            if a.abs_diff(b) < self.row_bytes() as u64 {
                return true;
            }
            *(if a < b { &mut in_a } else { &mut in_b }) += 1;
        }
        false
    }

    /// Joins slices, then rows, that follow one another with no gap at both ends.
    pub fn merged(self) -> Self {
        let (Site::Linear(from), Site::Linear(to)) = (self.from, self.to) else {
            return self;
        };
        let mut ends = [from, to];
        let [mut width, mut height, mut depth] = self.extent;
        if height == 1 && depth > 1 {
            ends = ends.map(|end| Linear { pitch_bytes: end.slice_bytes, ..end });
        }
        if ends.iter().all(|end| end.pitch_bytes.checked_mul(height) == Some(end.slice_bytes)) {
            (height, depth) = (height * depth, 1);
        }
        if ends.iter().all(|end| end.pitch_bytes == self.row_bytes()) {
            (width, height, depth) = (width * height, depth, 1);
            ends = ends.map(|end| Linear { pitch_bytes: end.slice_bytes, ..end });
        }
        let [from, to] = ends.map(Site::Linear);
        Self { extent: [width, height, depth], from, to, ..self }
    }

    /// Cuts the copy into boxes of at most `most_bytes`, or of one element if that is more.
    pub fn pieces(self, most_bytes: usize) -> Pieces {
        let mut room = (most_bytes / self.element_bytes).max(1);
        let step = self.extent.map(|side| {
            let step = side.min(room).max(1);
            room /= side;
            step
        });
        let counts = std::array::from_fn(|axis| self.extent[axis].div_ceil(step[axis]));
        Pieces { whole: self, step, counts }
    }
}

/// Whole slices where one fits, else whole rows where one fits, else parts of a row.
#[derive(Clone, Copy)]
pub(crate) struct Pieces {
    whole: Plan,
    step: Extent,
    counts: Extent,
}

impl Pieces {
    pub fn count(&self) -> usize {
        self.counts.iter().product()
    }

    pub fn get(&self, mut index: usize) -> Plan {
        assert!(index < self.count());
        let Plan { element_bytes, extent, from, to } = self.whole;
        let origin: Extent = std::array::from_fn(|axis| {
            let along = index % self.counts[axis];
            index /= self.counts[axis];
            along * self.step[axis]
        });
        Plan {
            element_bytes,
            extent: std::array::from_fn(|axis| self.step[axis].min(extent[axis] - origin[axis])),
            from: from.advance(element_bytes, origin),
            to: to.advance(element_bytes, origin),
        }
    }

    pub fn iter(self) -> impl Iterator<Item = Plan> {
        (0..self.count()).map(move |index| self.get(index))
    }
}

#[cfg(test)]
mod tests;
