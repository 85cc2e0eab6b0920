//! The one function that plans every copy.

use super::{Extent, Footprint, Layout, Location, Side, Space};
use crate::{Error, Result};

/// A copy between two layouts.
///
/// INVARIANT: they have the same extent and element size, are not empty, and share no byte. Each is
/// all or part of a layout that [`new`](Self::new) was given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Plan {
    from: Layout,
    to: Layout,
}

impl Plan {
    /// Checks a copy and reduces it to the fewest axes. `None` means that there is nothing to do.
    pub fn new(from: &Layout, to: &Layout) -> Result<Option<Self>> {
        assert_eq!(from.element_bytes(), to.element_bytes());
        let extent = to.extent();
        if from.extent() != extent {
            return Err(Error::Extents { from: from.extent(), to: extent });
        }
        if extent.contains(&0) {
            return Ok(None);
        }
        if overlap(from, to) {
            return Err(Error::Overlap { extent });
        }
        let plan = Self { from: *from, to: *to };
        if to.rows() == 1 {
            return Ok(Some(plan));
        }
        Ok(Some(plan.on_both(Layout::join_slices).on_both(Layout::join_rows)))
    }

    /// Applies `join` if both ends allow it.
    fn on_both(self, join: impl Fn(&Layout) -> Option<Layout>) -> Self {
        join(&self.from).zip(join(&self.to)).map_or(self, |(from, to)| Self { from, to })
    }

    #[inline]
    pub fn from(&self) -> &Layout {
        &self.from
    }

    #[inline]
    pub fn to(&self) -> &Layout {
        &self.to
    }

    /// The part of the copy that `tiling` numbers `index`.
    pub fn piece(&self, tiling: &Tiling, index: usize) -> Self {
        let (origin, extent) = tiling.tile(index);
        let cut = |end: &Layout, side| end.region(side, origin, extent).expect("it is our tiling");
        Self { from: cut(&self.from, Side::Source), to: cut(&self.to, Side::Destination) }
    }
}

/// Whether two layouts of one extent, which is not empty, share a byte.
fn overlap(a: &Layout, b: &Layout) -> bool {
    match (a.location(), b.location()) {
        (Location::Array(at), Location::Array(other)) => {
            let meet =
                |axis: usize| at.origin[axis].abs_diff(other.origin[axis]) < a.extent()[axis];
            at.id == other.id && (0..3).all(meet)
        }
        // Two host slices are never the same memory, since one is borrowed mutably.
        (Location::Linear(at), Location::Linear(other)) if at.space == other.space => {
            at.space != Space::Host
                && Footprint::of(a).may_meet(&Footprint::of(b))
                && rows_meet(a, b)
        }
        _ => false,
    }
}

/// Each side's rows ascend, so one merging walk finds a shared byte.
fn rows_meet(a: &Layout, b: &Layout) -> bool {
    let (mut ours, mut theirs) = (a.row_addresses().peekable(), b.row_addresses().peekable());
    while let (Some(&our), Some(&their)) = (ours.peek(), theirs.peek()) {
        if our.abs_diff(their) < a.row_bytes() as u64 {
            return true;
        }
        if our < their {
            ours.next()
        } else {
            theirs.next()
        };
    }
    false
}

/// A layout's extent, cut into whole slices where one fits, else whole rows where one fits, else
/// parts of a row.
#[derive(Clone, Copy)]
pub(crate) struct Tiling {
    whole: Extent,
    /// The extent of a tile that is not at a far edge.
    step: Extent,
    /// The tiles along each axis.
    counts: Extent,
}

impl Tiling {
    /// Tiles of at most `most_bytes`, or of one element if that is more.
    pub fn new(layout: &Layout, most_bytes: usize) -> Self {
        Self::along(layout, most_bytes, [0, 1, 2], 1)
    }

    /// Tiles that take in the axes in `order`, once they are `least_width` elements wide. Those must
    /// fit `most_bytes`, or be one.
    pub fn along(
        layout: &Layout,
        most_bytes: usize,
        order: [usize; 3],
        least_width: usize,
    ) -> Self {
        let (whole, mut step) = (layout.extent(), [1; 3]);
        step[0] = least_width.min(whole[0]).max(1);
        // How many times the tile so far fits.
        let mut room = most_bytes / (layout.element_bytes() * step[0]);
        for axis in order {
            let count = whole[axis].div_ceil(step[axis]).max(1);
            step[axis] = (step[axis] * room.clamp(1, count)).min(whole[axis]).max(1);
            room /= count;
        }
        Self { whole, step, counts: std::array::from_fn(|axis| whole[axis].div_ceil(step[axis])) }
    }

    pub fn count(&self) -> usize {
        self.counts.iter().product()
    }

    /// The origin and the extent of a tile. They are numbered along the width first.
    pub fn tile(&self, mut index: usize) -> (Extent, Extent) {
        assert!(index < self.count());
        let origin: Extent = std::array::from_fn(|axis| {
            let along = index % self.counts[axis];
            index /= self.counts[axis];
            along * self.step[axis]
        });
        (origin, std::array::from_fn(|axis| self.step[axis].min(self.whole[axis] - origin[axis])))
    }
}

#[cfg(test)]
mod tests;
