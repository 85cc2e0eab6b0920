//! Vector clocks: which work is known to come before what.

/// One piece of queued work: the `number`th, from 1, on its lane.
#[derive(Clone, Copy, Debug)]
pub struct Stamp {
    pub lane: usize,
    pub number: u64,
}

/// A set of work that holds, of each lane, everything up to some number.
#[derive(Clone, Debug, Default)]
pub struct Clock(Vec<u64>);

impl Clock {
    pub fn on(&self, lane: usize) -> u64 {
        self.0.get(lane).copied().unwrap_or(0)
    }

    pub fn has(&self, stamp: Stamp) -> bool {
        self.on(stamp.lane) >= stamp.number
    }

    pub fn add(&mut self, Stamp { lane, number }: Stamp) {
        if self.0.len() <= lane {
            self.0.resize(lane + 1, 0);
        }
        self.0[lane] = self.0[lane].max(number);
    }

    pub fn join(&mut self, other: &Self) {
        other.stamps().for_each(|stamp| self.add(stamp));
    }

    /// The last work of each lane.
    pub fn stamps(&self) -> impl Iterator<Item = Stamp> {
        let all = self.0.iter().enumerate().map(|(lane, &number)| Stamp { lane, number });
        all.filter(|stamp| stamp.number > 0)
    }
}
