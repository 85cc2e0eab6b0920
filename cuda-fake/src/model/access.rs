//! Finds races: accesses to the same bytes that no wait puts in order.

use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;

use super::{Clock, Id, Origin};
use crate::report::ViolationKind;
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

/// The accesses to one allocation that later work could still race with, by queue, oldest first.
#[derive(Default)]
pub struct History(BTreeMap<usize, VecDeque<Access>>);

impl History {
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
        bytes.tidy();
        let new = Access { origin: origin.clone(), mode, bytes };
        let race = block.history.conflict(&new, after).map(|(old, shared)| {
            ViolationKind::Race.because(format!(
                "{} bytes {shared:?} of {}, which {} {}, and nothing puts the two in order",
                mode.verb(),
                self.registry[id],
                old.origin,
                old.mode.verb(),
            ))
        });
        block.history.push(new, self.queues.settled(origin.position.queue));
        if let Some(race) = race {
            self.report(origin, &race);
        }
    }
}
