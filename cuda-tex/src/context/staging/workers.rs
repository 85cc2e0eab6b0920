//! Threads that help with one borrowed job at a time, and sleep in between.
//!
//! A scope of `rayon-core` cannot end before each task that it spawned has been scheduled, which on
//! busy cores takes milliseconds. Here the caller waits only for threads that are inside the job. No
//! thread yields, since on a busy core it would be gone for a scheduler tick.

#![allow(unsafe_code, reason = "lends a borrowed closure to long-lived threads")]

use std::sync::atomic::{AtomicU32, Ordering::Acquire, Ordering::Relaxed, Ordering::Release};
use std::sync::{Arc, Condvar, Mutex, PoisonError, RwLock};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::cores::Cores;
use crate::context::lock;

/// A worker that finds nothing to do for this long goes back to sleep. It is the time that the link
/// takes for two of the largest batches.
const IDLE_LIMIT: Duration = Duration::from_micros(if cfg!(miri) { 0 } else { 200 });
/// Waking a thread takes microseconds, so the caller wakes this many, and each of those as many.
const WAKE_FAN_OUT: usize = 2;

/// What one call of a job came to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Progress {
    Worked,
    NothingYet,
    Finished,
}

pub(super) type Job<'a> = &'a (dyn Fn() -> Progress + Sync);

/// The threads. Dropping this tells them to end.
pub(super) struct WorkerPool {
    shared: Arc<Shared>,
    threads: Vec<JoinHandle<()>>,
    cores: Cores,
    /// How many threads it may have.
    most: usize,
}

#[derive(Default)]
struct Shared {
    /// INVARIANT: it is taken out before its real lifetime ends, and only used under this lock.
    job: RwLock<Option<JobPointer>>,
    /// It changes when the job has more to do, or ends. An idle worker watches this and holds no lock.
    news: AtomicU32,
    /// The calls of the job that have worked.
    worked: AtomicU32,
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

impl WorkerPool {
    /// A pool with no threads yet, and room for `most` or one for each other core.
    pub fn new(most: usize, cores: Cores) -> Self {
        Self {
            shared: Arc::default(),
            threads: Vec::new(),
            cores,
            most: most.min(cores.count() - 1),
        }
    }

    pub fn cores(&self) -> Cores {
        self.cores
    }

    pub fn most(&self) -> usize {
        self.most
    }

    /// Starts threads until there are `wanted`, if it may, and says how many of those there are.
    pub fn start(&mut self, wanted: usize) -> usize {
        if self.threads.is_empty() && wanted > 0 {
            self.most = self.most.min(self.cores.count_within_quota() - 1);
        }
        while self.threads.len() < wanted.min(self.most) {
            let shared = self.shared.clone();
            match thread::Builder::new().name("cuda-tex copy".into()).spawn(move || shared.serve())
            {
                Ok(thread) => {
                    self.cores.give(&thread);
                    self.threads.push(thread);
                }
                Err(_) => self.most = self.threads.len(),
            }
        }
        wanted.min(self.most)
    }

    /// Runs `lead`, during which the threads that are woken call `job` over and over. It gives how
    /// many of those calls worked too.
    pub fn lend<R>(&self, job: Job<'_>, lead: impl FnOnce() -> R) -> (R, u32) {
        struct Loan<'a>(&'a Shared);

        impl Drop for Loan<'_> {
            fn drop(&mut self) {
                lock(&self.0.counts).wanted = 0;
                self.0.set_job(None);
            }
        }

        // SAFETY: only the lifetime changes. `loan` takes the pointer back before this returns or
        // unwinds.
        let job = unsafe { std::mem::transmute::<Job<'_>, Job<'static>>(job) };
        let loan = Loan(&self.shared);
        self.shared.set_job(Some(JobPointer(job)));
        let outcome = lead();
        drop(loan);
        (outcome, self.shared.worked.swap(0, Relaxed))
    }

    /// Tells those that are awake that the job has more to do.
    pub fn announce(&self) {
        self.shared.news.fetch_add(1, Release);
    }

    /// Wakes threads until `count` are awake.
    pub fn wake(&self, count: usize) {
        let mut counts = lock(&self.shared.counts);
        let missing = count.saturating_sub(counts.awake + counts.wanted);
        counts.wanted += missing;
        drop(counts);
        self.shared.notify(missing);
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
        self.news.fetch_add(1, Release);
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
            while self.work() {}
            counts = lock(&self.counts);
            counts.awake -= 1;
        }
    }

    /// Calls the job once, and says whether to call it again.
    fn work(&self) -> bool {
        let news = self.news.load(Acquire);
        let job = self.job.read().unwrap_or_else(PoisonError::into_inner);
        // SAFETY: by the invariant, since the lock is held.
        match job.as_ref().map(|job| unsafe { (*job.0)() }) {
            Some(Progress::Worked) => _ = self.worked.fetch_add(1, Relaxed),
            Some(Progress::NothingYet) => {
                drop(job);
                let since = Instant::now();
                while self.news.load(Relaxed) == news {
                    if since.elapsed() >= IDLE_LIMIT {
                        return false;
                    }
                    std::hint::spin_loop();
                }
            }
            _ => return false,
        }
        true
    }
}

impl Drop for WorkerPool {
    fn drop(&mut self) {
        lock(&self.shared.counts).quit = true;
        self.shared.wake.notify_all();
    }
}
