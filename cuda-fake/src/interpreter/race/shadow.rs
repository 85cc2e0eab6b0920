//! The accesses to a page that a later one could race with.

use std::ops::Range;

use super::{Access, Strength, View};
use crate::interpreter::memory::{Charge, Meter};
use crate::model::Mode;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Read,
    Write,
    AtomicRead,
    AtomicWrite,
}

impl Kind {
    #[inline]
    pub fn of(mode: Mode, strength: Strength) -> Self {
        match (mode, matches!(strength, Strength::Atomic(_))) {
            (Mode::Read, false) => Self::Read,
            (Mode::Write, false) => Self::Write,
            (Mode::Read, true) => Self::AtomicRead,
            (Mode::Write, true) => Self::AtomicWrite,
        }
    }

    #[inline]
    pub fn mode(self) -> Mode {
        if matches!(self, Self::Write | Self::AtomicWrite) { Mode::Write } else { Mode::Read }
    }
}

pub enum Verdict {
    Clear,
    /// It stores what another thread has just stored, so their order makes no difference.
    Duplicate,
    Race(Access, Kind),
}

/// Of the accesses of one kind that are in no order, the two whose threads are furthest apart. Under
/// barriers and warp syncs, whatever comes after those two comes after them all.
type Pair = [Access; 2];

pub struct Shadow {
    len: usize,
    /// A cell is `1 << shift` bytes: the size of the smallest access so far.
    shift: u32,
    /// For each kind, a pair for each cell, or nothing.
    planes: [Vec<Pair>; 4],
    charge: Charge,
}

impl Shadow {
    pub fn new(len: usize, meter: &Meter) -> Self {
        Self { len, shift: usize::BITS - 1, planes: Default::default(), charge: meter.charge(0) }
    }

    /// Enters an access to `size` bytes, a power of two that divides `offset`. It is `silent` if it
    /// stores what is there already.
    #[inline(always)]
    pub fn access(
        &mut self,
        offset: usize,
        size: usize,
        kind: Kind,
        new: Access,
        silent: bool,
        view: View,
    ) -> Verdict {
        if size >> self.shift == 0 || self.planes[kind as usize].is_empty() {
            self.prepare(size, kind);
        }
        let mut verdict = Verdict::Clear;
        for cell in offset >> self.shift..(offset + size) >> self.shift {
            match self.check(cell, kind, &new, silent, view) {
                Verdict::Clear => {}
                found if !matches!(verdict, Verdict::Race(..)) => verdict = found,
                _ => {}
            }
            let [first, second] = &mut self.planes[kind as usize][cell];
            if view.follows(&new, first) {
                *first = new;
                if view.follows(&new, second) {
                    *second = Access::default();
                }
            } else if view.follows(&new, second) || new.distance(first) > second.distance(first) {
                *second = new;
            }
        }
        verdict
    }

    #[inline(always)]
    fn check(&self, cell: usize, kind: Kind, new: &Access, silent: bool, view: View) -> Verdict {
        let races = |old: &Access| !view.follows(new, old) && !new.tolerates(old);
        let pair = |kind: Kind| self.planes[kind as usize].get(cell);
        if let Some(writes @ [first, second]) = pair(Kind::Write) {
            // Writes in no order have stored the same value, so a read needs only one of them.
            let found = match kind {
                Kind::Read if new.strength == Strength::Texture => {
                    Some(first).filter(|it| it.exists())
                }
                Kind::Read => {
                    Some(first).filter(|it| races(it) && (!second.exists() || races(second)))
                }
                _ => writes.iter().find(|old| races(old)),
            };
            match found {
                Some(_) if kind == Kind::Write && silent => return Verdict::Duplicate,
                Some(old) => return Verdict::Race(*old, Kind::Write),
                None => {}
            }
        }
        let others: &[Kind] = match kind.mode() {
            Mode::Read => &[Kind::AtomicWrite],
            Mode::Write => &[Kind::AtomicWrite, Kind::Read, Kind::AtomicRead],
        };
        for &other in others {
            if let Some(old) = pair(other).and_then(|pair| pair.iter().find(|old| races(old))) {
                return Verdict::Race(*old, other);
            }
        }
        Verdict::Clear
    }

    /// Makes the cells as small as `size`, and gives `kind` its plane.
    #[cold]
    fn prepare(&mut self, size: usize, kind: Kind) {
        let shift = self.shift.min(size.ilog2());
        let (cells, finer) = (self.len.div_ceil(1 << shift), self.shift - shift);
        for (index, plane) in self.planes.iter_mut().enumerate() {
            if plane.len() < cells && (index == kind as usize || !plane.is_empty()) {
                self.charge.add((cells - plane.len()) * size_of::<Pair>());
                *plane = match plane.is_empty() {
                    true => vec![Pair::default(); cells],
                    false => (0..cells).map(|cell| plane[cell >> finer]).collect(),
                };
            }
        }
        self.shift = shift;
    }

    pub fn latest(&self, kind: Kind, offset: usize) -> Option<Access> {
        Some(self.planes[kind as usize].get(offset >> self.shift)?[0]).filter(Access::exists)
    }

    fn planes_for(&self, mode: Mode) -> impl Iterator<Item = &Vec<Pair>> {
        let kinds = [Kind::Read, Kind::Write, Kind::AtomicRead, Kind::AtomicWrite].into_iter();
        kinds.filter(move |kind| kind.mode() == mode).map(|kind| &self.planes[kind as usize])
    }

    pub fn has_writes(&self) -> bool {
        self.planes_for(Mode::Write).any(|plane| !plane.is_empty())
    }

    /// Visits the bytes that have been accessed in `mode`.
    pub fn accessed(&self, mode: Mode, mut visit: impl FnMut(Range<usize>)) {
        for plane in self.planes_for(mode) {
            let cells = plane.iter().enumerate().filter(|(_, pair)| pair[0].exists());
            cells.for_each(|(cell, _)| visit(cell << self.shift..(cell + 1) << self.shift));
        }
    }
}
