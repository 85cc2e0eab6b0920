//! The queues behind streams.
//!
//! A wait queues nothing: it widens the stream's clock, and each piece of work carries the clock it
//! was queued under. Work runs only when something needs it to, after whatever its clock holds.

use std::collections::VecDeque;

use super::{Clock, Origin, Stamp, Work};

pub struct Queued {
    pub work: Work,
    pub origin: Origin,
    /// What was in order before this was queued.
    pub after: Clock,
}

#[derive(Default)]
struct Lane {
    device: usize,
    open: bool,
    /// What the next work on this lane comes after.
    clock: Clock,
    queued: u64,
    waiting: VecDeque<Queued>,
}

impl Lane {
    fn finished(&self) -> u64 {
        self.queued - self.waiting.len() as u64
    }
}

#[derive(Default)]
pub struct Queues {
    lanes: Vec<Lane>,
    /// What the host has waited for. All threads count as one, since the fake cannot see how they
    /// synchronise with each other.
    pub host: Clock,
    /// How many copies, fills and launches have run.
    pub work_done: u64,
    pub polls: u64,
}

impl Queues {
    /// Reuses a closed lane that the host has waited for, which keeps clocks short.
    pub fn open(&mut self, device: usize) -> usize {
        let spent =
            |(index, lane): (usize, &Lane)| !lane.open && self.host.on(index) == lane.queued;
        let index = self.lanes.iter().enumerate().position(spent).unwrap_or(self.lanes.len());
        if index == self.lanes.len() {
            self.lanes.push(Lane::default());
        }
        let lane = &mut self.lanes[index];
        *lane = Lane { device, open: true, queued: lane.queued, ..Lane::default() };
        index
    }

    pub fn close(&mut self, lane: usize) {
        self.lanes[lane].open = false;
    }

    pub fn clock(&self, lane: usize) -> Clock {
        let mut clock = self.lanes[lane].clock.clone();
        clock.join(&self.host);
        clock
    }

    /// Everything queued on `device`, or on all devices.
    pub fn everything(&self, device: Option<usize>) -> Clock {
        let mut clock = Clock::default();
        self.lanes_of(device).for_each(|lane| clock.join(&lane.clock));
        clock
    }

    pub fn order_after(&mut self, lane: usize, earlier: &Clock) {
        self.lanes[lane].clock.join(earlier);
    }

    pub fn next_stamp(&self, lane: usize) -> Stamp {
        Stamp { lane, number: self.lanes[lane].queued + 1 }
    }

    /// Returns the lane's depth.
    pub fn push(&mut self, work: Work, origin: Origin) -> usize {
        let after = self.clock(origin.stamp.lane);
        let lane = &mut self.lanes[origin.stamp.lane];
        lane.queued += 1;
        lane.clock.add(origin.stamp);
        lane.waiting.push_back(Queued { work, origin, after });
        lane.waiting.len()
    }

    /// The oldest work on `lane`, as a clock.
    pub fn oldest(&self, lane: usize) -> Clock {
        let mut clock = Clock::default();
        clock.add(Stamp { lane, number: self.lanes[lane].finished() + 1 });
        clock
    }

    /// A lane on which part of `goal` has yet to run.
    pub fn behind(&self, goal: &Clock) -> Option<usize> {
        let unfinished = |stamp: &Stamp| self.lanes[stamp.lane].finished() < stamp.number;
        goal.stamps().find(unfinished).map(|stamp| stamp.lane)
    }

    /// Takes the next work that must run for `goal` to be reached.
    pub fn next_toward(&mut self, goal: &Clock) -> Option<Queued> {
        let mut lane = self.behind(goal)?;
        // Each step leads to work that was queued earlier, so this ends.
        while let Some(earlier) = self.behind(&self.lanes[lane].waiting.front()?.after) {
            lane = earlier;
        }
        self.lanes[lane].waiting.pop_front()
    }

    /// The last work on `lane` that comes before everything queued, now or later.
    pub fn settled(&self, lane: usize) -> u64 {
        let heads = self.lanes.iter().filter_map(|other| other.waiting.front());
        heads.map(|head| head.after.on(lane)).fold(self.host.on(lane), u64::min)
    }

    pub fn pending_work(&self, device: Option<usize>) -> usize {
        let waiting = self.lanes_of(device).flat_map(|lane| &lane.waiting);
        waiting.filter(|queued| queued.work.takes_time()).count()
    }

    fn lanes_of(&self, device: Option<usize>) -> impl Iterator<Item = &Lane> {
        self.lanes.iter().filter(move |lane| device.is_none_or(|device| lane.device == device))
    }
}
