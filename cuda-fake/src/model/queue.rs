//! The queues behind streams.
//!
//! A wait queues nothing: it widens the stream's clock, and each piece of work carries the clock it
//! was queued under. Work runs only when something needs it to, after whatever its clock holds.

use std::collections::{BTreeMap, VecDeque};

use super::{Clock, Origin, Position, Transfer, Work};

pub struct Queued {
    pub work: Work,
    pub origin: Origin,
    /// What was in order before this was queued.
    pub after: Clock,
}

#[derive(Default)]
struct Queue {
    device: usize,
    open: bool,
    /// What the next work on this queue comes after.
    clock: Clock,
    queued: u64,
    waiting: VecDeque<Queued>,
}

impl Queue {
    fn finished(&self) -> u64 {
        self.queued - self.waiting.len() as u64
    }
}

#[derive(Default)]
pub struct Queues {
    all: Vec<Queue>,
    /// What the host has waited for. All threads count as one, since the fake cannot see how they
    /// synchronise with each other.
    pub host: Clock,
    /// How many copies, fills and launches have run.
    pub work_done: u64,
    pub polls: u64,
    /// What each wait for a semaphore turned out to come after, where its signal was submitted too
    /// late to be in any clock. Each holds the earlier ones of its queue.
    late_signals: BTreeMap<Position, Clock>,
}

impl Queues {
    /// Reuses a closed queue that the host has waited for, which keeps clocks short.
    pub fn open(&mut self, device: usize) -> usize {
        let spent =
            |(index, queue): (usize, &Queue)| !queue.open && self.host.on(index) == queue.queued;
        let index = self.all.iter().enumerate().position(spent).unwrap_or(self.all.len());
        if index == self.all.len() {
            self.all.push(Queue::default());
        }
        let queue = &mut self.all[index];
        *queue = Queue { device, open: true, queued: queue.queued, ..Queue::default() };
        index
    }

    pub fn close(&mut self, queue: usize) {
        self.all[queue].open = false;
    }

    pub fn clock(&self, queue: usize) -> Clock {
        let mut clock = self.all[queue].clock.clone();
        clock.join(&self.host);
        clock
    }

    /// Everything queued on `device`, or on all devices.
    pub fn everything(&self, device: Option<usize>) -> Clock {
        let mut clock = Clock::default();
        self.queues_of(device).for_each(|queue| clock.join(&queue.clock));
        clock
    }

    pub fn order_after(&mut self, queue: usize, earlier: &Clock) {
        self.all[queue].clock.join(earlier);
    }

    pub fn note_late_signal(&mut self, wait: Position, mut after: Clock) {
        self.add_signals(&mut after);
        self.late_signals.insert(wait, after);
    }

    /// Widens a clock whose work has run by the late signals that it waited for.
    pub fn add_signals(&self, clock: &mut Clock) {
        if self.late_signals.is_empty() {
            return;
        }
        for position in clock.clone().positions() {
            let earlier = self.late_signals.range(Position { number: 0, ..position }..=position);
            earlier.rev().take(1).for_each(|(_, signal)| clock.join(signal));
        }
    }

    /// Notes that the host knows `finished` to have run.
    pub fn join_host(&mut self, finished: &Clock) {
        let mut host = std::mem::take(&mut self.host);
        host.join(finished);
        self.add_signals(&mut host);
        self.host = host;
    }

    pub fn next_position(&self, queue: usize) -> Position {
        Position { queue, number: self.all[queue].queued + 1 }
    }

    /// Returns the queue's depth.
    pub fn push(&mut self, work: Work, origin: Origin) -> usize {
        let after = self.clock(origin.position.queue);
        let queue = &mut self.all[origin.position.queue];
        queue.queued += 1;
        queue.clock.add(origin.position);
        queue.waiting.push_back(Queued { work, origin, after });
        queue.waiting.len()
    }

    /// The oldest work on `queue`, as a clock.
    pub fn oldest(&self, queue: usize) -> Clock {
        let mut clock = Clock::default();
        clock.add(Position { queue, number: self.all[queue].finished() + 1 });
        clock
    }

    /// A queue on which part of `goal` has yet to run.
    pub fn behind(&self, goal: &Clock) -> Option<usize> {
        let unfinished =
            |position: &Position| self.all[position.queue].finished() < position.number;
        goal.positions().find(unfinished).map(|position| position.queue)
    }

    /// Takes the next work that must run for `goal` to be reached.
    pub fn next_toward(&mut self, goal: &Clock) -> Option<Queued> {
        let mut queue = self.behind(goal)?;
        // Each step leads to work that was queued earlier, so this ends.
        while let Some(earlier) = self.behind(&self.all[queue].waiting.front()?.after) {
            queue = earlier;
        }
        self.all[queue].waiting.pop_front()
    }

    /// The last work on `queue` that comes before everything queued, now or later.
    pub fn settled(&self, queue: usize) -> u64 {
        let heads = self.all.iter().filter_map(|other| other.waiting.front());
        heads.map(|head| head.after.on(queue)).fold(self.host.on(queue), u64::min)
    }

    pub fn copies_mut(&mut self) -> impl Iterator<Item = &mut Transfer> {
        let waiting = self.all.iter_mut().flat_map(|queue| &mut queue.waiting);
        waiting.filter_map(
            |queued| if let Work::Copy(copy) = &mut queued.work { Some(copy) } else { None },
        )
    }

    pub fn pending_work(&self, device: Option<usize>) -> usize {
        let waiting = self.queues_of(device).flat_map(|queue| &queue.waiting);
        waiting.filter(|queued| queued.work.takes_time()).count()
    }

    fn queues_of(&self, device: Option<usize>) -> impl Iterator<Item = &Queue> {
        self.all.iter().filter(move |queue| device.is_none_or(|device| queue.device == device))
    }
}
