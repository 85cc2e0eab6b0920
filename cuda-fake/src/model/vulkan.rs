//! Vulkan's memory and semaphores, and its one queue.
//!
//! That queue is like a stream that no context owns, whose work runs as soon as it is given.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use super::access::History;
use super::{Clock, Id, Origin, Position, Work};
use crate::ffi::{HandleKey, HostBytes};
use crate::report::{Outcome, ViolationKind};
use crate::state::State;

#[derive(Default)]
pub struct VulkanState {
    queue: Option<usize>,
    pub semaphores: Vec<Semaphore>,
    /// What each handle that has yet to be imported leads to, and the device of that.
    pub exported: BTreeMap<HandleKey, (Shared, usize)>,
    pub imported: BTreeMap<Id, Shared>,
    /// CUDA's waits that were queued before their signals, and have yet to run.
    early_waits: Vec<(Position, Stage)>,
}

#[derive(Clone)]
pub enum Shared {
    Memory(Arc<SharedMemory>),
    /// An index among the semaphores.
    Semaphore(usize),
}

pub struct SharedMemory {
    pub bytes: HostBytes,
    pub dedicated: bool,
    /// One for Vulkan and all mappings, so that races between any two are found.
    pub history: Mutex<History>,
}

/// Where a block lies in Vulkan's memory.
#[derive(Clone)]
pub struct Mapping {
    pub memory: Arc<SharedMemory>,
    pub offset: usize,
    pub import: Id,
}

/// A binary semaphore is kept as a timeline whose values count its signals.
#[derive(Default)]
pub struct Semaphore {
    pub binary: bool,
    value: u64,
    /// The waits that a binary one has been given.
    waits: u64,
    /// What each signal that has been submitted comes after, itself included.
    signals: BTreeMap<u64, Clock>,
}

/// One value of one semaphore.
#[derive(Clone, Copy)]
pub struct Stage {
    semaphore: usize,
    value: u64,
}

impl Semaphore {
    pub fn binary() -> Self {
        Self { binary: true, ..Self::default() }
    }

    pub fn timeline(value: u64) -> Self {
        Self { value, signals: [(value, Clock::default())].into(), ..Self::default() }
    }

    pub fn value(&self) -> u64 {
        self.value
    }
}

impl State {
    pub fn vulkan_queue(&mut self) -> usize {
        *self.vulkan.queue.get_or_insert_with(|| self.queues.open(usize::MAX))
    }

    /// Numbers a piece of Vulkan's work, and gives what it comes after.
    pub fn vulkan_work(&mut self, name: &'static str) -> (Origin, Clock) {
        let queue = self.vulkan_queue();
        let origin = Origin::outside(name, self.queues.next_position(queue), self.calls.total);
        self.queues.push(Work::Allocate, origin.clone());
        let mut after = self.queues.clock(queue);
        self.run_to(&after);
        self.retry_deferred_waits();
        self.queues.add_signals(&mut after);
        (origin, after)
    }

    /// The stage that a new signal sets. `value` counts only for a timeline.
    pub fn stage_to_signal(&self, semaphore: usize, value: u64) -> Outcome<Stage> {
        match &self.vulkan.semaphores[semaphore] {
            Semaphore { binary: false, .. } => Ok(Stage { semaphore, value }),
            Semaphore { waits, signals, .. } if signals.len() as u64 > *waits => {
                Err(ViolationKind::Misuse
                    .because("signals a binary semaphore whose last signal has had no wait"))
            }
            Semaphore { waits, .. } => Ok(Stage { semaphore, value: waits + 1 }),
        }
    }

    /// The stage that a new wait needs. `value` counts only for a timeline.
    pub fn stage_to_await(&mut self, semaphore: usize, value: u64) -> Outcome<Stage> {
        match &mut self.vulkan.semaphores[semaphore] {
            Semaphore { binary: false, .. } => Ok(Stage { semaphore, value }),
            Semaphore { waits, signals, .. } if signals.len() as u64 == *waits => {
                Err(ViolationKind::Misuse
                    .because("waits for a binary semaphore before its signal was submitted"))
            }
            Semaphore { waits, .. } => {
                *waits += 1;
                Ok(Stage { semaphore, value: *waits })
            }
        }
    }

    /// Notes that the latest work on `queue` signals `stage`.
    pub fn submit_signal(&mut self, stage: Stage, queue: usize) {
        let signals = &mut self.vulkan.semaphores[stage.semaphore].signals;
        signals.entry(stage.value).or_insert(self.queues.clock(queue));
        self.retry_deferred_waits();
    }

    pub fn run_signal(&mut self, Stage { semaphore, value }: Stage) -> Outcome {
        let present = &mut self.vulkan.semaphores[semaphore].value;
        if value <= *present {
            let reason = format!("signals {value} on a semaphore that has reached {present}");
            return Err(ViolationKind::Misuse.because(reason));
        }
        *present = value;
        Ok(())
    }

    /// The first signal that reaches `stage`, and does not itself come after the `wait`.
    fn signal_for(&self, stage: Stage, wait: Position) -> Outcome<Clock> {
        let mut signals = self.vulkan.semaphores[stage.semaphore].signals.range(stage.value..);
        let found = signals.find(|(_, signal)| !signal.has(wait)).map(|(_, signal)| signal.clone());
        found.ok_or_else(|| {
            let value = stage.value;
            ViolationKind::Deadlock
                .because(format!("waits for a semaphore to reach {value}, which nothing signals"))
        })
    }

    /// Puts the next work on `queue` after the signal of `stage`, if that has been submitted.
    pub fn follow_signal(&mut self, stage: Stage, queue: usize) -> Outcome {
        let signal = self.signal_for(stage, self.queues.next_position(queue))?;
        self.queues.order_after(queue, &signal);
        Ok(())
    }

    /// Notes that the next work on `queue` waits for `stage`, whose signal may come later.
    pub fn submit_wait(&mut self, stage: Stage, queue: usize) {
        if self.follow_signal(stage, queue).is_err() {
            self.vulkan.early_waits.push((self.queues.next_position(queue), stage));
        }
    }

    /// Runs the wait at `position`, which comes `after` some work.
    pub fn run_wait(&mut self, position: Position, after: &Clock) -> Outcome {
        let early = &mut self.vulkan.early_waits;
        let Some(at) = early.iter().position(|(wait, _)| *wait == position) else { return Ok(()) };
        let (_, stage) = early.swap_remove(at);
        let mut signal = self.signal_for(stage, position)?;
        self.run_to(&signal);
        signal.join(after);
        self.queues.note_late_signal(position, signal);
        Ok(())
    }

    /// Whether `goal` lies behind a wait whose signal has not been submitted.
    pub fn lacks_signal(&self, goal: &Clock) -> bool {
        let mut early = self.vulkan.early_waits.iter();
        early.any(|&(wait, stage)| goal.has(wait) && self.signal_for(stage, wait).is_err())
    }
}
