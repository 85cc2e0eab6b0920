//! Finds races: accesses to the same bytes that no wait puts in order.

use std::collections::{BTreeMap, VecDeque};
use std::fmt::Display;
use std::ops::Range;
use std::sync::PoisonError;

use super::vulkan::{Mapping, SharedMemory};
use super::{Clock, Id, Kind, Origin, Queues};
use crate::report::{Refusal, ViolationKind};
use crate::state::State;

/// How many accesses to one allocation a stream keeps while the host never waits for them.
const MAX_HISTORY: usize = 4096;
/// How far back an access looks for one of its own stream's that it repeats.
const RECENT: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Read,
    Write,
}

impl Mode {
    pub fn verb(self) -> &'static str {
        if self == Self::Write { "writes" } else { "reads" }
    }
}

/// A set of bytes in one allocation.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Footprint {
    ranges: Vec<Range<usize>>,
    /// How many ranges there were when they were last sorted and merged.
    tidy_len: usize,
}

impl Footprint {
    #[inline]
    pub fn add(&mut self, range: Range<usize>) {
        match self.ranges.last_mut() {
            _ if range.is_empty() => {}
            Some(last) if last.start <= range.start && range.start <= last.end => {
                last.end = last.end.max(range.end);
            }
            _ => self.add_apart(range),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.ranges.is_empty()
    }

    fn add_apart(&mut self, range: Range<usize>) {
        if self.ranges.len() > 2 * self.tidy_len + 1024 {
            self.tidy();
        }
        self.ranges.push(range);
    }

    fn tidy(&mut self) {
        self.ranges.sort_unstable_by_key(|range| range.start);
        self.ranges.dedup_by(|next, kept| {
            let touches = next.start <= kept.end;
            if touches {
                kept.end = kept.end.max(next.end);
            }
            touches
        });
        self.tidy_len = self.ranges.len();
    }

    /// The first bytes in both. Each must be in order.
    pub fn overlap(&self, other: &Self) -> Option<Range<usize>> {
        let (mut ours, mut theirs) = (&self.ranges[..], &other.ranges[..]);
        while let ([a, our_rest @ ..], [b, their_rest @ ..]) = (ours, theirs) {
            if a.end <= b.start {
                ours = our_rest;
            } else if b.end <= a.start {
                theirs = their_rest;
            } else {
                return Some(a.start.max(b.start)..a.end.min(b.end));
            }
        }
        None
    }
}

struct Access {
    origin: Origin,
    mode: Mode,
    bytes: Footprint,
}

impl Access {
    fn new(origin: &Origin, mode: Mode, mut bytes: Footprint) -> Self {
        bytes.tidy();
        Self { origin: origin.clone(), mode, bytes }
    }
}

/// The accesses to one allocation that later work could still race with, by queue, oldest first.
#[derive(Default)]
pub struct History(BTreeMap<usize, VecDeque<Access>>);

impl History {
    /// Adds an access to `memory`, and gives the race that it makes, if any.
    fn note(
        &mut self,
        new: Access,
        after: &Clock,
        queues: &Queues,
        memory: impl Display,
    ) -> Option<Refusal> {
        let race = self.conflict(&new, after).map(|(old, shared)| {
            ViolationKind::Race.because(format!(
                "{} bytes {shared:?} of {memory}, which {} {}, and nothing puts the two in order",
                new.mode.verb(),
                old.origin,
                old.mode.verb(),
            ))
        });
        let settled = queues.settled(new.origin.position.queue);
        self.push(new, settled);
        race
    }

    fn conflict(&self, new: &Access, after: &Clock) -> Option<(&Access, Range<usize>)> {
        let others = self.0.iter().filter(|(queue, _)| **queue != new.origin.position.queue);
        others
            .flat_map(|(_, queue)| {
                queue.iter().rev().take_while(|old| !after.has(old.origin.position))
            })
            .filter(|old| old.mode == Mode::Write || new.mode == Mode::Write)
            .find_map(|old| Some((old, old.bytes.overlap(&new.bytes)?)))
    }

    fn push(&mut self, new: Access, settled: u64) {
        let queue = self.0.entry(new.origin.position.queue).or_default();
        let repeated = |old: &Access| old.mode == new.mode && old.bytes == new.bytes;
        if let Some(back) = queue.iter().rev().take(RECENT).position(repeated) {
            queue.remove(queue.len() - 1 - back);
        }
        while queue.front().is_some_and(|old| old.origin.position.number <= settled)
            || queue.len() >= MAX_HISTORY
        {
            queue.pop_front();
        }
        queue.push_back(new);
    }
}

impl State {
    /// A kernel that fetches from a texture counts as reading all of it: caches do read ahead.
    pub fn note_fetches(&mut self, texture: Id, origin: &Origin, after: &Clock) {
        let levels = self.textures.get(&texture).map(|texture| texture.unit.levels.clone());
        for level in levels.unwrap_or_default() {
            let all = level.rows.footprint(level.shape.byte_extent());
            self.note_use(level.block, origin, after);
            self.note_access(level.block, Mode::Read, all, origin, after);
        }
    }

    /// Notes that `origin`, which comes `after` some work, has touched `bytes` of a live block.
    pub fn note_access(
        &mut self,
        id: Id,
        mode: Mode,
        mut bytes: Footprint,
        origin: &Origin,
        after: &Clock,
    ) {
        let Some(block) = self.blocks.get_mut(&id).filter(|_| !bytes.is_empty()) else {
            return;
        };
        if let Some(Mapping { memory, offset, import }) = block.mapping.clone() {
            if let Err(gone) = self.registry.get(import, Kind::ExternalMemory) {
                self.report(origin, &gone);
            }
            bytes.ranges.iter_mut().for_each(|at| *at = at.start + offset..at.end + offset);
            return self.note_shared_access(&memory, mode, bytes, origin, after);
        }
        let new = Access::new(origin, mode, bytes);
        if let Some(race) = block.history.note(new, after, &self.queues, &self.registry[id]) {
            self.report(origin, &race);
        }
    }

    /// As [`note_access`](Self::note_access), for Vulkan's memory.
    pub fn note_shared_access(
        &mut self,
        memory: &SharedMemory,
        mode: Mode,
        bytes: Footprint,
        origin: &Origin,
        after: &Clock,
    ) {
        let mut history = memory.history.lock().unwrap_or_else(PoisonError::into_inner);
        let name = format!("Vulkan's memory ({} bytes)", memory.bytes.len());
        if let Some(race) =
            history.note(Access::new(origin, mode, bytes), after, &self.queues, name)
        {
            self.report(origin, &race);
        }
    }
}
