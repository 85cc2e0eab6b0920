//! [`Footprint`]: the bytes of a layout, in a form that two can be compared in constant time.

use super::Layout;

/// Runs of `length` bytes that start `period` bytes apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Stride {
    period: u64,
    length: u64,
}

/// A range of addresses, less the gaps between rows and between slices.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Footprint {
    start: u64,
    end: u64,
    /// Of the rows and of the slices, where there are several with gaps between them.
    strides: [Option<Stride>; 2],
}

impl Footprint {
    /// Every address.
    pub const ALL: Self = Self { start: 0, end: u64::MAX, strides: [None; 2] };

    /// An array has no addresses, so any part of one counts as all of it. So does a strided layout.
    pub fn of(layout: &Layout) -> Self {
        let Some(at) = layout.linear() else { return Self::ALL };
        let extent @ [_, height, depth] = layout.extent();
        if extent.contains(&0) {
            return Self { start: at.address, end: at.address, strides: [None; 2] };
        }
        // From the start of a row, then of a slice, then of the whole, to its end.
        let mut length = layout.row_bytes() as u64;
        let strides = [(height, at.pitch_bytes), (depth, at.slice_bytes)].map(|(count, period)| {
            let stride = Stride { period: period as u64, length };
            length += (count as u64 - 1) * stride.period;
            Some(stride).filter(|stride| count > 1 && stride.length < stride.period)
        });
        Self { start: at.address, end: at.address.saturating_add(length), strides }
    }

    /// False only if they share no byte. It is exact for runs, and for boxes of one pitched layout.
    pub fn may_meet(&self, other: &Self) -> bool {
        let mut strides = self.strides.iter().chain(&other.strides).flatten();
        self.start.max(other.start) < self.end.min(other.end)
            && !strides.any(|stride| self.alternates_with(other, stride.period))
    }

    /// Whether the two keep to different parts of every `period`, as an image's left and right
    /// halves do of its pitch.
    fn alternates_with(&self, other: &Self, period: u64) -> bool {
        let (low, high) = if self.start <= other.start { (self, other) } else { (other, self) };
        let offset = (high.start - low.start) % period;
        low.length_in(period) <= offset && high.length_in(period) <= period - offset
    }

    /// How far its bytes reach into each `period`, counted from its start.
    fn length_in(&self, period: u64) -> u64 {
        let stride = self.strides.iter().flatten().find(|it| it.period.is_multiple_of(period));
        stride.map_or(self.end - self.start, |stride| stride.length)
    }

    /// True only if it has every byte of `other`.
    pub fn covers(&self, other: &Self) -> bool {
        self == other
            || (self.strides == [None; 2] && self.start <= other.start && other.end <= self.end)
    }

    /// The range that has both.
    pub fn hull(&self, other: &Self) -> Self {
        Self {
            start: self.start.min(other.start),
            end: self.end.max(other.end),
            strides: [None; 2],
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::layout::{Side, Space};

    /// Every box of a volume, with its bytes.
    fn boxes(whole: Layout) -> Vec<(Footprint, BTreeSet<u64>)> {
        let ranges = |size| (0..size).flat_map(move |at| (1..=size - at).map(move |len| (at, len)));
        let [width, height, depth] = whole.extent();
        let mut all = Vec::new();
        for (x, y) in ranges(width).flat_map(|x| ranges(height).map(move |y| (x, y))) {
            for z in ranges(depth) {
                let part = whole.region(Side::Source, [x.0, y.0, z.0], [x.1, y.1, z.1]).unwrap();
                let bytes = part.row_addresses().flat_map(|at| at..at + part.row_bytes() as u64);
                all.push((Footprint::of(&part), bytes.collect()));
            }
        }
        all.into_iter().step_by(if cfg!(miri) { 80 } else { 1 }).collect()
    }

    fn volume(pitch_bytes: usize, slice_rows: usize) -> Layout {
        let memory = Layout::of_bytes(Space::Device, 100, 1000);
        memory.repitch(2, [3, 3, 3], pitch_bytes, slice_rows).unwrap()
    }

    #[test]
    fn boxes_of_one_volume_meet_exactly_when_they_share_a_byte() {
        for all in [volume(6, 3), volume(7, 3), volume(8, 4)].map(boxes) {
            for ((a, ours), (b, theirs)) in all.iter().flat_map(|a| all.iter().map(move |b| (a, b)))
            {
                assert_eq!(a.may_meet(b), !ours.is_disjoint(theirs), "{a:?} {b:?}");
            }
        }
    }

    #[test]
    fn boxes_of_different_pitches_never_hide_a_shared_byte() {
        let others = [boxes(volume(7, 3)), boxes(volume(18, 3))].concat();
        for (a, ours) in boxes(volume(6, 3)) {
            for (b, theirs) in &others {
                assert!(a.may_meet(b) || ours.is_disjoint(theirs), "{a:?} {b:?}");
                assert!(!a.covers(b) || ours.is_superset(theirs), "{a:?} {b:?}");
                assert!(!b.covers(&a) || ours.is_subset(theirs), "{a:?} {b:?}");
                assert!(a.hull(b).covers(&a) && a.hull(b).covers(b));
            }
        }
    }
}
