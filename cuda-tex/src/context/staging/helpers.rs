//! [`Helpers`]: a context's threads, lent to one job at a time.

#![deny(unsafe_code)]

use std::cell::Cell;
use std::time::{Duration, Instant};

use super::backoff::Backoff;
use super::cores::{Cores, Preemption};
use super::workers::{Job, Progress, WorkerPool};
use crate::Context;
use crate::context::lock;

/// What a helper saves the caller by one call of a job: half of the 10 µs or more that it takes.
const SAVED_BY_CALL: Duration = Duration::from_micros(5);
/// A job that no helper came to is slower than the driver's copy. It counts as half lost, up to this:
/// the rest of a longer one may be a wait for a kernel.
const MOST_LOST_ALONE: Duration = Duration::from_micros(100);
/// How long the caller sleeps for a helper that has lost its core. The system rounds it up.
const NAP: Duration = Duration::from_micros(20);

/// Whether a context has its threads.
#[derive(Default)]
pub(super) enum Availability {
    #[default]
    NotStarted,
    Idle(Box<(WorkerPool, Backoff)>),
    InUse,
}

impl Availability {
    pub fn take_idle(&mut self) -> Option<WorkerPool> {
        match std::mem::take(self) {
            Self::Idle(idle) => return Some(idle.0),
            other => *self = other,
        }
        None
    }
}

/// Threads that go back to their context when this drops. There may be none: the budget or the machine
/// may have no room for them, another copy may have them, or the cores may have been busy lately.
pub(crate) struct Helpers<'a> {
    context: &'a Context,
    pool: Option<Box<(WorkerPool, Backoff)>>,
    count: usize,
    /// How long the caller has slept for them in this job.
    slept: Cell<Duration>,
}

impl Context {
    /// Up to `most` helpers. No thread starts before they are given a job.
    pub(crate) fn helpers(&self, most: usize) -> Helpers<'_> {
        // A forked child has none of its parent's threads.
        let pool = (most > 0 && !self.api().is_inherited()).then(|| self.take_workers()).flatten();
        let usable = pool.as_deref().filter(|(_, backoff)| !backoff.is_paused(Instant::now()));
        let count = usable.map_or(0, |(pool, _)| most.min(pool.most()));
        Helpers { context: self, pool, count, slept: Cell::default() }
    }

    fn take_workers(&self) -> Option<Box<(WorkerPool, Backoff)>> {
        let before =
            std::mem::replace(&mut *lock(&self.state().staging.workers), Availability::InUse);
        let new = |cores| {
            Box::new((WorkerPool::new(self.budget().staging_threads, cores), Backoff::new()))
        };
        match before {
            Availability::NotStarted => Some(new(Cores::default().widened())),
            Availability::Idle(idle) if idle.0.most() >= self.budget().staging_threads => {
                Some(idle)
            }
            Availability::Idle(idle) => Some(match idle.0.cores().widened() {
                cores if cores == idle.0.cores() => idle,
                more => {
                    idle.0.join();
                    new(more)
                }
            }),
            Availability::InUse => None,
        }
    }
}

impl Helpers<'_> {
    pub fn count(&self) -> usize {
        self.count
    }

    fn workers(&self) -> Option<&WorkerPool> {
        self.pool.as_deref().filter(|_| self.count > 0).map(|(pool, _)| pool)
    }

    /// Runs `lead`, during which the helpers call `job` over and over once they are woken.
    pub fn run<R>(&mut self, job: Job<'_>, lead: impl FnOnce(&Self) -> R) -> R {
        self.start();
        let Some(pool) = self.workers() else { return lead(self) };
        let (start, preemption) = (Instant::now(), Preemption::start());
        let ((outcome, led), calls) = pool.lend(job, || (lead(self), Instant::now()));
        let now = Instant::now();
        let alone =
            if calls == 0 { ((now - start) / 2).min(MOST_LOST_ALONE) } else { Duration::ZERO };
        let lost = preemption.lost().max(self.slept.take() + (now - led)).max(alone);
        if let Some((_, backoff)) = self.pool.as_deref_mut() {
            backoff.count(now, SAVED_BY_CALL * calls, lost);
        }
        outcome
    }

    /// Shares out `job`, which never has to wait. Each call of it is long, so what is lost here says
    /// nothing about the cores.
    pub(super) fn run_once(&mut self, job: Job<'_>) {
        self.start();
        let lead = || {
            self.wake(usize::MAX);
            while job() == Progress::Worked {}
        };
        match self.workers() {
            Some(pool) => pool.lend(job, lead).0,
            None => lead(),
        }
    }

    fn start(&mut self) {
        self.count = self.pool.as_deref_mut().map_or(0, |(pool, _)| pool.start(self.count));
    }

    /// Wakes helpers until `most`, or all of them, are awake.
    pub fn wake(&self, most: usize) {
        self.workers().inspect(|pool| pool.wake(most.min(self.count)));
    }

    /// Tells those that are awake that the job has more to do.
    pub fn announce(&self) {
        self.workers().inspect(|pool| pool.announce());
    }

    /// Gives up the caller's core for a moment, to a helper that may be waiting for one.
    pub fn make_way(&self) {
        let start = Instant::now();
        std::thread::sleep(NAP);
        self.slept.set(self.slept.get() + start.elapsed());
    }
}

impl Drop for Helpers<'_> {
    fn drop(&mut self) {
        if let Some(pool) = self.pool.take() {
            *lock(&self.context.state().staging.workers) = Availability::Idle(pool);
        }
    }
}
