//! Puts what went wrong into words.

use cuda_sys::{CUDA_ERROR_ILLEGAL_ADDRESS, CUDA_ERROR_INVALID_VALUE};
use rustc_hash::FxHashSet;

use super::Grid;
use super::turn::Turn;
use super::warp::coordinates;
use crate::interpreter::memory::{Cause, Origin, Value};
use crate::interpreter::op::Source;
use crate::interpreter::program::Place;
use crate::interpreter::{Lanes, WARP, each};
use crate::report::{Refusal, ViolationKind};

/// One mistake can show at many lines; the first reports say it all.
const MAX_FINDINGS: usize = 32;
/// How many pairs of instructions are looked up to find those.
const MAX_PLACES: usize = 4096;

/// Violations that the kernel runs on after. Each is given once for its lines, whichever threads,
/// unrolled copies and launches make it.
#[derive(Default)]
pub struct Findings {
    /// A race between a load and an atomic has the load's place.
    list: Vec<(Refusal, Option<Place>)>,
    /// The loads that may race with an atomic.
    pub guesses: FxHashSet<Place>,
    places: FxHashSet<(ViolationKind, [Place; 2])>,
}

impl Findings {
    pub fn take(&mut self) -> Vec<Refusal> {
        let is_real =
            |(_, load): &(_, Option<Place>)| load.is_none_or(|load| !self.guesses.contains(&load));
        self.list.drain(..).filter(is_real).map(|(finding, _)| finding).collect()
    }
}

/// A thread at a place.
#[derive(Clone, Copy)]
pub struct Culprit {
    pub block: u64,
    pub thread: usize,
    pub place: Place,
}

impl Grid<'_> {
    pub fn describe(&self, Culprit { block, thread, place }: Culprit) -> String {
        let [thread, block] = [(thread as u64, self.run.size.block), (block, self.run.size.grid)]
            .map(|(number, sides)| coordinates(number, sides))
            .map(|[x, y, z]| format!("({x}, {y}, {z})"));
        format!("at {}, thread {thread} of block {block}", self.program.describe(place))
    }

    /// Whether a finding about these two places is the first of its kind.
    #[cold]
    pub fn is_new(&mut self, kind: ViolationKind, places: [Place; 2]) -> bool {
        let findings = &mut self.findings;
        let is_full = findings.list.len() == MAX_FINDINGS || findings.places.len() == MAX_PLACES;
        if is_full || !findings.places.insert((kind, places)) {
            return false;
        }
        let mut lines = places.map(|place| self.program.describe(place));
        lines.sort();
        self.program.reported.insert((kind, lines))
    }

    pub fn add_finding(
        &mut self,
        kind: ViolationKind,
        culprit: Culprit,
        load: Option<Place>,
        what: impl FnOnce(&Self) -> String,
    ) {
        let finding = kind.because(format!("{} {}", self.describe(culprit), what(self)));
        self.findings.list.push((finding, load));
    }

    /// Reports, if it is new, that `culprit` does `what`, in which the code at `other` has a part.
    pub fn find(
        &mut self,
        kind: ViolationKind,
        culprit: Culprit,
        other: Place,
        what: impl FnOnce(&Self) -> String,
    ) {
        if self.is_new(kind, [culprit.place, other]) {
            self.add_finding(kind, culprit, None, what);
        }
    }

    /// `verb` ends in the word that comes before "an uninitialised value".
    pub fn find_undefined(&mut self, culprit: Culprit, verb: &str, origin: Origin) {
        self.find(ViolationKind::Uninitialized, culprit, origin.place, |grid| {
            let from = match origin.cause {
                Some(Cause::Register) | None => "a variable that was never set, read",
                Some(Cause::Local) => "local memory that was read",
                Some(Cause::Shared) => "shared memory that was read",
                Some(Cause::Global) => "global memory that was read",
                Some(Cause::Texture) => "a texel that was fetched",
                Some(Cause::Copy) => "a copy that nothing has waited for, begun",
                Some(Cause::Shuffle) => "a lane that has ended or is not in the mask, whose value CUDA leaves undefined, shuffled",
            };
            let place = if origin.cause.is_some() { origin.place } else { culprit.place };
            format!(
                "{verb} an uninitialised value, from {from} at {}",
                grid.program.describe(place)
            )
        });
    }
}

impl Turn<'_, '_> {
    pub fn culprit(&mut self, lane: usize) -> Culprit {
        Culprit {
            block: self.block.number,
            thread: self.warp.number * WARP + lane,
            place: self.place(),
        }
    }

    /// Says who has caused a fault. Its reason must read on from "the thread".
    #[cold]
    pub fn fault(&mut self, lane: usize, refusal: Refusal) -> Refusal {
        let culprit = self.culprit(lane);
        let reason = format!("{} {}", self.grid.describe(culprit), refusal.reason);
        let status = if refusal.status == CUDA_ERROR_INVALID_VALUE {
            CUDA_ERROR_ILLEGAL_ADDRESS
        } else {
            refusal.status
        };
        Refusal { reason, status, ..refusal }
    }

    #[cold]
    pub fn misuse(&mut self, lane: usize, what: impl FnOnce(&Grid) -> String) {
        let culprit = self.culprit(lane);
        self.grid.find(ViolationKind::Misuse, culprit, culprit.place, what);
    }

    #[inline]
    pub fn require_defined(&mut self, source: Source, lanes: Lanes, verb: &str) {
        for lane in each(lanes & self.undefined(source)) {
            let value = self.value(source, lane);
            self.require_defined_value(value, lane, verb);
        }
    }

    #[inline]
    pub fn require_defined_value(&mut self, value: Value, lane: usize, verb: &str) {
        if value.undefined != 0 {
            let culprit = self.culprit(lane);
            self.grid.find_undefined(culprit, verb, value.origin);
        }
    }
}
