//! [`History`]: the reads and writes of one resource that may be unfinished.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use crate::context::Submission;
use crate::context::timeline::{Dependencies, Timeline};
use crate::layout::Footprint;

/// The parts of a resource that are told apart for one stream. Past this the two oldest count as the
/// range around both, and so may be waited for by work that lies between them.
const MOST_PARTS: usize = 32;
/// A wait for one stream's use of a resource tends to recur. So this many of its next uses get an
/// event, which lets that wait end there and not after whatever the stream was given since.
const EVENTS_AFTER_A_WAIT: u32 = 1024;
/// The same for a resource that is new to a stream which others wait for, as where each frame gets
/// new memory.
const EVENTS_WHEN_NEW: u32 = 8;

/// Both lists are sorted by the streams' ids. They are apart so that a read, which conflicts only
/// with writes, costs the same however many streams read.
pub(super) struct History {
    reads: Vec<Accesses>,
    writes: Vec<Accesses>,
}

/// One stream's reads, or its writes.
struct Accesses {
    /// The timeline's, kept here to search by.
    id: u64,
    timeline: Arc<Timeline>,
    /// The latest work on the whole resource, or 0.
    whole: u64,
    /// Later work on parts of it, oldest first.
    parts: Vec<(Footprint, u64)>,
    /// How many more are to be followed by an event.
    events_left: u32,
}

impl Accesses {
    fn latest(&self) -> u64 {
        self.parts.last().map_or(self.whole, |part| part.1)
    }

    /// The latest that may touch `part`, or with none, anything.
    fn latest_on(&self, part: Option<&Footprint>) -> u64 {
        let meets = |other: &&(Footprint, u64)| part.is_none_or(|part| part.may_meet(&other.0));
        self.parts.iter().rfind(meets).map_or(self.whole, |part| part.1)
    }

    fn note_wait(&mut self, index: u64) {
        self.timeline.awaited.store(index, Relaxed);
        self.events_left = EVENTS_AFTER_A_WAIT;
    }

    fn is_obsolete(&self) -> bool {
        self.timeline.has_finished(self.latest())
            && (self.events_left == 0 || self.timeline.is_destroyed())
    }

    fn add_part(&mut self, part: &Footprint, index: u64) {
        self.parts.retain(|(old, at)| !part.covers(old) && !self.timeline.has_finished(*at));
        if self.parts.len() == MOST_PARTS {
            let oldest = self.parts.remove(0).0;
            self.parts[0].0 = self.parts[0].0.hull(&oldest);
        }
        self.parts.push((*part, index));
    }
}

/// The streams that a history has room for from the start, so that a launch need not allocate.
const USUAL_STREAMS: usize = 2;

impl Default for History {
    fn default() -> Self {
        Self { reads: Vec::with_capacity(USUAL_STREAMS), writes: Vec::with_capacity(USUAL_STREAMS) }
    }
}

impl History {
    /// See `Tracker::repeat`.
    #[inline(always)]
    pub fn repeat(&mut self, write: bool, stream_id: u64, index: u64) -> bool {
        let is_alone = |list: &[Accesses]| match list {
            [] => true,
            [only] => only.id == stream_id,
            _ => false,
        };
        if !is_alone(&self.writes) || (write && !is_alone(&self.reads)) {
            return false;
        }
        let list = if write { &mut self.writes } else { &mut self.reads };
        let ours = match &mut list[..] {
            [only] => Some(only).filter(|only| only.id == stream_id),
            list => list.binary_search_by_key(&stream_id, |it| it.id).ok().map(|at| &mut list[at]),
        };
        let plain = ours.filter(|it| it.parts.is_empty() && it.events_left == 0);
        plain.map(|ours| ours.whole = index).is_some()
    }

    /// See `Tracker::add`. No `part` means all of the resource.
    pub fn add(
        &mut self,
        write: bool,
        part: Option<&Footprint>,
        timeline: &Arc<Timeline>,
        index: u64,
        dependencies: &mut Dependencies,
    ) -> bool {
        find_conflicts(&mut self.writes, part, timeline, dependencies);
        if write {
            find_conflicts(&mut self.reads, part, timeline, dependencies);
        }
        let list = if write { &mut self.writes } else { &mut self.reads };
        let ours = find_or_insert(list, timeline, write, index);
        match part {
            Some(part) => ours.add_part(part, index),
            None => {
                ours.whole = index;
                ours.parts.clear();
            }
        }
        let wants_event = ours.events_left > 0;
        ours.events_left -= u32::from(wants_event);
        wants_event
    }

    pub fn supersede(&mut self, written: &Footprint, writer: &Timeline, after: &Dependencies) {
        // A fault ends a context's work at once, and must not seem to end another context's.
        let others = (self.reads.iter_mut().chain(&mut self.writes))
            .filter(|it| it.id != writer.id && it.timeline.context_id == writer.context_id);
        for Accesses { timeline, whole, parts, .. } in others {
            let superseded = |part, index| written.covers(part) && after.is_after(timeline, index);
            if *whole > 0 && superseded(&Footprint::ALL, *whole) {
                *whole = 0;
            }
            parts.retain(|(part, index)| {
                !(written.covers(part) && after.is_after(timeline, *index))
            });
        }
    }

    pub fn unfinished(&self) -> Vec<Submission> {
        let all = self.reads.iter().chain(&self.writes);
        let unfinished = all.filter(|it| !it.timeline.has_finished(it.latest()));
        let mut latest: Vec<_> = unfinished.map(|it| it.timeline.at(it.latest())).collect();
        latest.sort_by_key(|it| (it.timeline.id, std::cmp::Reverse(it.index)));
        latest.dedup_by_key(|it| it.timeline.id);
        latest
    }

    /// The work that the host's read, or write, of the whole resource must wait for.
    pub fn await_on_host(&mut self, write: bool) -> Vec<Submission> {
        let mut awaited = Vec::new();
        for other in self.reads.iter_mut().filter(|_| write).chain(&mut self.writes) {
            let index = other.latest();
            if !other.timeline.has_finished(index) {
                awaited.push(other.timeline.at(index));
                // With nothing queued behind the work, the event can be left until the wait.
                if index < other.timeline.submitted() {
                    other.note_wait(index);
                }
            }
        }
        awaited
    }

    /// Keeps a little room, for the next resource that has this history.
    pub fn clear(&mut self) {
        for list in [&mut self.reads, &mut self.writes] {
            list.clear();
            list.shrink_to(USUAL_STREAMS);
        }
    }

    #[cfg(test)]
    pub fn len(&self) -> usize {
        self.reads
            .iter()
            .chain(&self.writes)
            .map(|it| usize::from(it.whole > 0) + it.parts.len())
            .sum()
    }
}

/// Adds to `dependencies` the work in `list` that `timeline` must wait for before it touches `part`.
fn find_conflicts(
    list: &mut Vec<Accesses>,
    part: Option<&Footprint>,
    timeline: &Timeline,
    dependencies: &mut Dependencies,
) {
    list.retain_mut(|other| {
        let index = if other.id == timeline.id { return true } else { other.latest_on(part) };
        if !dependencies.is_after(&other.timeline, index) {
            dependencies.needed.push(other.timeline.at(index));
            other.note_wait(index);
        }
        !other.is_obsolete()
    });
}

fn find_or_insert<'a>(
    list: &'a mut Vec<Accesses>,
    timeline: &Arc<Timeline>,
    write: bool,
    index: u64,
) -> &'a mut Accesses {
    if let Ok(at) = list.binary_search_by_key(&timeline.id, |it| it.id) {
        return &mut list[at];
    }
    if list.len() == list.capacity() {
        list.retain(|it| !it.is_obsolete());
        list.reserve(list.len());
    }
    let awaited = timeline.awaited.load(Relaxed);
    let lately = awaited > 0 && index.saturating_sub(awaited) < EVENTS_AFTER_A_WAIT.into();
    let events_left = if write && lately { EVENTS_WHEN_NEW } else { 0 };
    let (id, timeline) = (timeline.id, timeline.clone());
    let at = list.partition_point(|it| it.id < id);
    list.insert(at, Accesses { id, timeline, whole: 0, parts: Vec::new(), events_left });
    &mut list[at]
}
