//! What follows from a conflict between two accesses.

use super::findings::Culprit;
use super::locate::Target;
use super::turn::Turn;
use crate::interpreter::program::Place;
use crate::interpreter::race::{Access, Distance, Kind, Strength, Verdict, View};
use crate::interpreter::{Lanes, Row, each};
use crate::report::ViolationKind;

/// Duplicates are listed by the word.
const WORD: u64 = 4;
/// How many loads before an atomic can be its first guess.
const RECENT_LOADS: usize = 4;

impl From<Access> for Culprit {
    fn from(access: Access) -> Self {
        Self { block: access.block().into(), thread: access.thread(), place: access.place }
    }
}

impl Turn<'_, '_> {
    #[cold]
    pub fn judge(&mut self, target: Target, len: usize, new: (Access, Kind), verdict: Verdict) {
        self.spend(1, 4);
        match verdict {
            Verdict::Duplicate => self.note_duplicate(target, len, new.0),
            Verdict::Race(old, kind) => self.race(target, new, (old, kind)),
        }
    }

    #[inline]
    pub fn note_load(&mut self, place: Place, addresses: &Row) {
        if self.warp.last_loads.len() == RECENT_LOADS {
            self.warp.last_loads.pop_front();
        }
        self.warp.last_loads.push_back((place, *addresses));
    }

    /// A load of what `atomicCAS`, `atomicMin` or `atomicMax` goes on to compare is only a first guess.
    pub fn note_guesses(&mut self, lanes: Lanes, addresses: &Row) {
        for (place, loaded) in &self.warp.last_loads {
            if each(lanes).any(|lane| loaded[lane] == addresses[lane]) {
                self.grid.findings.guesses.insert(*place);
            }
        }
    }

    fn note_duplicate(&mut self, target: Target, len: usize, new: Access) {
        for word in target.address / WORD..(target.address + len as u64).div_ceil(WORD) {
            self.block.duplicates.entry(word).or_default().insert(new.thread(), new);
        }
    }

    /// Whether `read` comes after a store of the same value as `write`'s.
    fn follows_duplicate(&self, target: Target, read: &Access, write: &Access) -> bool {
        let Some(duplicates) = self.block.duplicates.get(&(target.address / WORD)) else {
            return false;
        };
        let view = View::new(&self.block.order, &self.warp.order);
        duplicates.get(&read.thread()).into_iter().chain(duplicates.values()).any(|duplicate| {
            (duplicate.block() != write.block() || duplicate.time >= write.time)
                && view.follows(*read, duplicate)
        })
    }

    fn race(
        &mut self,
        target: Target,
        (new, kind): (Access, Kind),
        (old, old_kind): (Access, Kind),
    ) {
        let fetches = [new, old].iter().any(|access| access.strength() == Strength::Texture);
        if (kind, old_kind) == (Kind::Read, Kind::Write)
            && !fetches
            && self.follows_duplicate(target, &new, &old)
        {
            return;
        }
        if !self.grid.is_new(ViolationKind::Race, [new.place, old.place]) {
            return;
        }
        let advice = match new.distance(&old) {
            _ if fetches => {
                "a texture does not see its own kernel's writes, so write to other memory"
            }
            Distance::OtherBlock
                if [new, old]
                    .iter()
                    .all(|access| matches!(access.strength(), Strength::Atomic(_))) =>
            {
                "an atomic of a block's scope is not atomic to other blocks"
            }
            Distance::OtherBlock => {
                "blocks run in any order, unless a `__threadfence()` and then an atomic hand the data over"
            }
            Distance::SameBlock => "no `__syncthreads()` comes between them",
            _ => "no `__syncwarp()` or `__syncthreads()` comes between them",
        };
        let verb = |access: Access, kind: Kind| match (access.strength(), kind) {
            (Strength::Texture, _) => "fetches".to_owned(),
            (Strength::Atomic(_), _) => format!("atomically {}", kind.mode().verb()),
            _ => kind.mode().verb().to_owned(),
        };
        let what = self.describe_target(target);
        let load = match (kind, old_kind) {
            (Kind::Read, Kind::AtomicWrite) => Some(new.place),
            (Kind::AtomicWrite, Kind::Read) => Some(old.place),
            _ => None,
        };
        self.grid.add_finding(ViolationKind::Race, new.into(), load, |grid| {
            format!(
                "{} {what}, and {} {} it: {advice}",
                verb(new, kind),
                grid.describe(old.into()),
                verb(old, old_kind)
            )
        });
    }
}
