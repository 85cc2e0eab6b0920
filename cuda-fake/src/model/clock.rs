//! Vector clocks: which work is known to come before what.

/// One piece of queued work: the `number`th, from 1, on its queue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    pub queue: usize,
    pub number: u64,
}

/// A set of work that holds, of each queue, everything up to some number.
#[derive(Clone, Debug, Default)]
pub struct Clock(Vec<u64>);

impl Clock {
    pub fn on(&self, queue: usize) -> u64 {
        self.0.get(queue).copied().unwrap_or(0)
    }

    pub fn has(&self, position: Position) -> bool {
        self.on(position.queue) >= position.number
    }

    pub fn add(&mut self, Position { queue, number }: Position) {
        if self.0.len() <= queue {
            self.0.resize(queue + 1, 0);
        }
        self.0[queue] = self.0[queue].max(number);
    }

    pub fn join(&mut self, other: &Self) {
        other.positions().for_each(|position| self.add(position));
    }

    /// The last work of each queue.
    pub fn positions(&self) -> impl Iterator<Item = Position> {
        let all = self.0.iter().enumerate().map(|(queue, &number)| Position { queue, number });
        all.filter(|position| position.number > 0)
    }
}
