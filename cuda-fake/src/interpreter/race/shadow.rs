//! The accesses to a page that a later one could race with.

use std::ops::Range;

use super::order::Horizons;
use super::{Access, Strength, View};
use crate::interpreter::memory::{Charge, Meter, Offsets};
use crate::interpreter::{Lanes, WARP, each};
use crate::model::Mode;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Read,
    Write,
    AtomicRead,
    AtomicWrite,
}

impl Kind {
    const ALL: [Self; 4] = [Self::Read, Self::Write, Self::AtomicRead, Self::AtomicWrite];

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
    /// It stores what another thread has just stored, so their order makes no difference.
    Duplicate,
    Race(Access, Kind),
}

/// Of the accesses of one kind that are in no order, the two whose threads are furthest apart. Under
/// barriers and warp syncs, whatever comes after those two comes after them all.
type Pair = [Access; 2];

#[inline(always)]
fn keep([first, second]: &mut Pair, new: Access, follows: impl Fn(Access, &Access) -> bool) {
    if follows(new, first) {
        *first = new;
        if second.exists() && follows(new, second) {
            *second = Access::default();
        }
    } else if !second.exists()
        || new.who ^ first.who > second.who ^ first.who
        || follows(new, second)
    {
        *second = new;
    }
}

/// One instruction's reads of shared memory. The next barrier puts them before all that is to come, so
/// they are entered only if the page is written first.
struct Deferred {
    stamp: Access,
    lanes: Lanes,
    offsets: [u16; WARP],
    horizons: Horizons,
}

/// How many a page keeps before it enters them all the same.
const MAX_DEFERRED: usize = 256;

/// Which blocks have written a page. Most reads need no other check.
#[derive(Clone, Copy)]
enum Writers {
    None,
    /// With the time of its latest write.
    One(u32, u32),
    Several,
}

pub struct Shadow {
    len: usize,
    /// A cell is `1 << shift` bytes: the size of the smallest access so far.
    shift: u32,
    /// For each kind, a pair for each cell, or nothing.
    planes: [Vec<Pair>; 4],
    writers: Writers,
    /// `None` for global memory, where a read counts until the launch ends.
    deferred: Option<Vec<Deferred>>,
    charge: Charge,
}

impl Shadow {
    pub fn new(len: usize, shared: bool, meter: &Meter) -> Self {
        Self {
            len,
            shift: usize::BITS - 1,
            planes: Default::default(),
            writers: Writers::None,
            deferred: shared.then(Vec::new),
            charge: meter.charge(0),
        }
    }

    /// Enters the accesses that `lanes` make with one instruction, each to `size` bytes: a power of two
    /// that divides its offset. Those that store what is there already are `silent`. An atomic that
    /// `observes` the old value comes after all the atomics that made it.
    pub fn enter(
        &mut self,
        (lanes, offsets, size): (Lanes, &Offsets, usize),
        (kind, stamp): (Kind, Access),
        observes: bool,
        silent: Lanes,
        view: &View,
    ) -> Vec<(Access, Verdict)> {
        if size >> self.shift == 0 || self.planes[kind as usize].is_empty() {
            self.enter_deferred(view);
            self.prepare(size, kind);
        }
        let is_safe_to_read = match self.writers {
            Writers::None => true,
            Writers::One(block, time) => {
                stamp.strength() != Strength::Texture && view.is_after_barrier(block, time)
            }
            Writers::Several => false,
        };
        if kind == Kind::Read && is_safe_to_read && size >> self.shift == 1 {
            self.enter_safe_reads(lanes, offsets, stamp, view);
            return Vec::new();
        }
        self.enter_deferred(view);
        self.writers = match self.writers {
            _ if kind.mode() == Mode::Read => self.writers,
            Writers::One(block, _) if block != stamp.block() => Writers::Several,
            Writers::Several => Writers::Several,
            _ => Writers::One(stamp.block(), stamp.time),
        };
        let mut found = Vec::new();
        for lane in each(lanes) {
            let (new, silent) = (stamp.in_lane(lane), silent >> lane & 1 != 0);
            for cell in offsets[lane] >> self.shift..(offsets[lane] + size) >> self.shift {
                let is_past = |[first, second]: &Pair| {
                    !first.exists() || view.follows(new, first) && view.follows(new, second)
                };
                let all_past = self.planes.iter().all(|plane| plane.get(cell).is_none_or(is_past));
                if !all_past || stamp.strength() == Strength::Texture {
                    found.extend(self.check(cell, kind, new, silent, view).map(|it| (new, it)));
                }
                match &mut self.planes[kind as usize][cell] {
                    pair if observes => *pair = [new, Access::default()],
                    pair => keep(pair, new, |new, old| view.follows(new, old)),
                }
            }
        }
        found
    }

    /// Enters reads of one cell each, which come after every write.
    fn enter_safe_reads(&mut self, lanes: Lanes, offsets: &Offsets, stamp: Access, view: &View) {
        if let Some(deferred) =
            self.deferred.as_mut().filter(|it| it.len() < MAX_DEFERRED && !view.has_clocks)
        {
            let offsets = std::array::from_fn(|lane| offsets[lane] as u16);
            return deferred.push(Deferred { stamp, lanes, offsets, horizons: view.horizons });
        }
        self.enter_deferred(view);
        let plane = &mut self.planes[Kind::Read as usize][..];
        for lane in each(lanes) {
            keep(&mut plane[offsets[lane] >> self.shift], stamp.in_lane(lane), |new, old| {
                view.follows(new, old)
            });
        }
    }

    fn enter_deferred(&mut self, view: &View) {
        let plane = &mut self.planes[Kind::Read as usize];
        for Deferred { stamp, lanes, offsets, horizons } in
            self.deferred.iter_mut().flat_map(|it| it.drain(..))
        {
            for lane in
                each(if view.is_after_barrier(stamp.block(), stamp.time) { 0 } else { lanes })
            {
                let pair = &mut plane[usize::from(offsets[lane]) >> self.shift];
                keep(pair, stamp.in_lane(lane), |new, old| horizons.follows(new, old));
            }
        }
    }

    fn check(
        &self,
        cell: usize,
        kind: Kind,
        new: Access,
        silent: bool,
        view: &View,
    ) -> Option<Verdict> {
        let races = |old: &Access| !view.follows(new, old) && !new.tolerates(old);
        let pair = |kind: Kind| self.planes[kind as usize].get(cell);
        if let Some(writes @ [first, second]) = pair(Kind::Write) {
            // Writes in no order have stored the same value, so a read needs only one of them.
            let found = match kind {
                Kind::Read if new.strength() == Strength::Texture => {
                    Some(first).filter(|it| it.exists())
                }
                Kind::Read => {
                    Some(first).filter(|it| races(it) && (!second.exists() || races(second)))
                }
                _ => writes.iter().find(|old| races(old)),
            };
            match found {
                Some(_) if kind == Kind::Write && silent => return Some(Verdict::Duplicate),
                Some(old) => return Some(Verdict::Race(*old, Kind::Write)),
                None => {}
            }
        }
        let others: &[Kind] = match kind.mode() {
            Mode::Read => &[Kind::AtomicWrite],
            Mode::Write => &[Kind::AtomicWrite, Kind::Read, Kind::AtomicRead],
        };
        // A thread that has polled these bytes comes after the atomics that it saw there.
        let has_polled = || {
            pair(Kind::AtomicRead).is_some_and(|polls| {
                polls.iter().any(|poll| poll.exists() && view.follows(new, poll))
            })
        };
        let is_plain = matches!(kind, Kind::Read | Kind::Write);
        for &other in others
            .iter()
            .filter(|&&other| !(other == Kind::AtomicWrite && is_plain && has_polled()))
        {
            if let Some(old) = pair(other).and_then(|pair| pair.iter().find(|old| races(old))) {
                return Some(Verdict::Race(*old, other));
            }
        }
        None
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
        Kind::ALL
            .into_iter()
            .filter(move |kind| kind.mode() == mode)
            .map(|kind| &self.planes[kind as usize])
    }

    pub fn has_writes(&self) -> bool {
        !matches!(self.writers, Writers::None)
    }

    /// Visits the bytes that have been accessed in `mode`.
    pub fn accessed(&self, mode: Mode, mut visit: impl FnMut(Range<usize>)) {
        for plane in self.planes_for(mode) {
            let cells = plane.iter().enumerate().filter(|(_, pair)| pair[0].exists());
            cells.for_each(|(cell, _)| visit(cell << self.shift..(cell + 1) << self.shift));
        }
    }
}
