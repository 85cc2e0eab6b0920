//! Threads that help with one borrowed job at a time, and sleep in between.
//!
//! A scope of `rayon-core` cannot end before each task that it spawned has been scheduled, which on
//! busy cores takes milliseconds. Here the caller waits only for threads that are inside the job.

#![allow(unsafe_code, reason = "lends a borrowed closure to long-lived threads")]

use std::sync::{Arc, Condvar, Mutex, PoisonError, RwLock};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crate::Context;
use crate::context::lock;

/// A worker that finds nothing to do for this long goes back to sleep. It is the time that the link
/// takes for two of the largest batches.
const IDLE_LIMIT: Duration = Duration::from_micros(200);
/// Waking a thread takes microseconds, so the caller wakes this many, and each of those as many.
const WAKE_FAN_OUT: usize = 2;

/// What one call of a job came to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Progress {
    Worked,
    NothingYet,
    Finished,
}

type Job<'a> = &'a (dyn Fn() -> Progress + Sync);

/// The threads. Dropping this tells them to end.
pub(super) struct WorkerPool {
    shared: Arc<Shared>,
    threads: Vec<JoinHandle<()>>,
}

#[derive(Default)]
struct Shared {
    /// INVARIANT: it is taken out before its real lifetime ends, and only used under this lock.
    job: RwLock<Option<JobPointer>>,
    counts: Mutex<Counts>,
    wake: Condvar,
}

#[derive(Default)]
struct Counts {
    /// How many sleeping workers have been asked to start.
    wanted: usize,
    awake: usize,
    quit: bool,
}

struct JobPointer(*const (dyn Fn() -> Progress + Sync));

// SAFETY: it stands for a `Job`, which is a shared reference to something `Sync`.
unsafe impl Send for JobPointer {}
// SAFETY: as for `Send`.
unsafe impl Sync for JobPointer {}

/// Whether a context has its pool.
#[derive(Default)]
pub(super) enum Availability {
    #[default]
    NotStarted,
    Idle(WorkerPool),
    InUse,
}

impl Availability {
    pub fn take_idle(&mut self) -> Option<WorkerPool> {
        match std::mem::take(self) {
            Self::Idle(pool) => return Some(pool),
            other => *self = other,
        }
        None
    }
}

/// The workers of a job in progress. Dropping it, as a return or an unwind does, takes the job away.
pub(crate) struct Helpers<'a> {
    context: &'a Context,
    pool: Option<WorkerPool>,
    count: usize,
}

impl Context {
    /// Runs `lead`, during which up to `most` threads call `job` over and over once they are woken.
    /// There may be none: the budget may forbid them, or another copy may have them.
    pub(crate) fn with_helpers<R>(
        &self,
        most: usize,
        job: Job<'_>,
        lead: impl FnOnce(&Helpers<'_>) -> R,
    ) -> R {
        let pool = (most > 0).then(|| self.take_workers()).flatten();
        let count = pool.as_ref().map_or(0, |pool| most.min(pool.threads.len()));
        let helpers = Helpers { context: self, pool, count };
        if let Some(pool) = &helpers.pool {
            // SAFETY: only the lifetime changes. `helpers` is dropped before this returns, which
            // takes the pointer back.
            let job = unsafe { std::mem::transmute::<Job<'_>, Job<'static>>(job) };
            pool.shared.set_job(Some(JobPointer(job)));
        }
        lead(&helpers)
    }

    fn take_workers(&self) -> Option<WorkerPool> {
        let before =
            std::mem::replace(&mut *lock(&self.state().staging.workers), Availability::InUse);
        match before {
            Availability::NotStarted => Some(WorkerPool::start(self.budget().staging_threads)),
            Availability::Idle(pool) => Some(pool),
            Availability::InUse => None,
        }
    }
}

impl WorkerPool {
    fn start(most: usize) -> Self {
        let other_cores = thread::available_parallelism().map_or(0, |cores| cores.get() - 1);
        let shared = Arc::<Shared>::default();
        let spawn = |_| {
            let shared = shared.clone();
            thread::Builder::new().name("cuda-tex copy".into()).spawn(move || shared.serve()).ok()
        };
        Self { threads: (0..most.min(other_cores)).map_while(spawn).collect(), shared }
    }

    /// Ends the threads, and waits until they have gone.
    pub fn join(mut self) {
        let threads = std::mem::take(&mut self.threads);
        drop(self);
        threads.into_iter().for_each(|thread| drop(thread.join()));
    }
}

impl Shared {
    fn set_job(&self, job: Option<JobPointer>) {
        *self.job.write().unwrap_or_else(PoisonError::into_inner) = job;
    }

    fn notify(&self, wanted: usize) {
        (0..wanted.min(WAKE_FAN_OUT)).for_each(|_| self.wake.notify_one());
    }

    fn serve(&self) {
        let mut counts = lock(&self.counts);
        loop {
            let asleep = |counts: &mut Counts| counts.wanted == 0 && !counts.quit;
            counts = self.wake.wait_while(counts, asleep).unwrap_or_else(PoisonError::into_inner);
            if counts.quit {
                return;
            }
            (counts.wanted, counts.awake) = (counts.wanted - 1, counts.awake + 1);
            let wanted = counts.wanted;
            drop(counts);
            self.notify(wanted);
            self.work();
            counts = lock(&self.counts);
            counts.awake -= 1;
        }
    }

    fn work(&self) {
        let mut last_work = Instant::now();
        loop {
            let job = self.job.read().unwrap_or_else(PoisonError::into_inner);
            // SAFETY: by the invariant, since the lock is held.
            let progress = job.as_ref().map(|job| unsafe { (*job.0)() });
            // A thread that yields on a busy core is gone for milliseconds, so it must hold nothing.
            drop(job);
            match progress {
                Some(Progress::Worked) => last_work = Instant::now(),
                Some(Progress::NothingYet) if last_work.elapsed() < IDLE_LIMIT => {
                    thread::yield_now()
                }
                _ => return,
            }
        }
    }
}

impl Helpers<'_> {
    pub fn count(&self) -> usize {
        self.count
    }

    /// Wakes those that are asleep.
    pub fn wake(&self) {
        let Some(WorkerPool { shared, .. }) = &self.pool else { return };
        let mut counts = lock(&shared.counts);
        let missing = self.count.saturating_sub(counts.awake + counts.wanted);
        counts.wanted += missing;
        drop(counts);
        shared.notify(missing);
    }
}

impl Drop for Helpers<'_> {
    fn drop(&mut self) {
        if let Some(pool) = self.pool.take() {
            lock(&pool.shared.counts).wanted = 0;
            pool.shared.set_job(None);
            *lock(&self.context.state().staging.workers) = Availability::Idle(pool);
        }
    }
}

impl Drop for WorkerPool {
    fn drop(&mut self) {
        lock(&self.shared.counts).quit = true;
        self.shared.wake.notify_all();
    }
}
