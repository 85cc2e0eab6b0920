//! Threads that help with one borrowed job at a time, and sleep in between.

#![allow(unsafe_code, reason = "lends a borrowed closure to long-lived threads")]

use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::thread::{self, JoinHandle};

use super::Kept;
use crate::Context;
use crate::context::lock;

/// The threads. Dropping this ends and joins them.
pub(super) struct Crew {
    board: Arc<Board>,
    threads: Vec<JoinHandle<()>>,
}

#[derive(Default)]
struct Board {
    notice: Mutex<Notice>,
    call: Condvar,
}

#[derive(Default)]
struct Notice {
    /// INVARIANT: valid while `wanted` or `working` is above 0.
    job: Option<Job>,
    wanted: usize,
    working: usize,
    quit: bool,
}

#[derive(Clone, Copy)]
struct Job(*const (dyn Fn() + Sync));

// SAFETY: it stands for a `&(dyn Fn() + Sync)`, which is `Send`.
unsafe impl Send for Job {}

/// A job in progress. Dropping it, as a return or an unwind does, waits for the threads to leave.
pub(super) struct Shift<'a> {
    crew: Option<&'a Crew>,
    helpers: usize,
}

/// Runs `lead`, during which up to `helpers` threads call `job` whenever they are roused. There may
/// be none: the budget may forbid them, or another copy may have them.
pub(super) fn with_helpers<R>(
    context: &Context,
    helpers: usize,
    job: &(dyn Fn() + Sync),
    lead: impl FnOnce(&Shift<'_>) -> R,
) -> R {
    let kept = context.cache::<Kept>();
    let crew = (helpers > 0).then(|| kept.borrow_crew(context)).flatten();
    if let Some(crew) = &crew {
        // SAFETY: only the lifetime changes. `Shift`'s drop, below, ends every use of the pointer.
        let job =
            unsafe { std::mem::transmute::<&(dyn Fn() + Sync), *const (dyn Fn() + Sync)>(job) };
        lock(&crew.board.notice).job = Some(Job(job));
    }
    let outcome = lead(&Shift { crew: crew.as_ref(), helpers });
    if let Some(crew) = crew {
        *lock(&kept.crew) = Berth::Home(crew);
    }
    outcome
}

impl Kept {
    fn borrow_crew(&self, context: &Context) -> Option<Crew> {
        let crew = std::mem::replace(&mut *lock(&self.crew), Berth::Away);
        match crew {
            Berth::Empty => Some(Crew::hire(context.budget().staging_threads)),
            Berth::Home(crew) => Some(crew),
            Berth::Away => None,
        }
    }
}

/// Where a context keeps its crew.
#[derive(Default)]
pub(super) enum Berth {
    #[default]
    Empty,
    Home(Crew),
    /// A copy has borrowed it.
    Away,
}

impl Berth {
    pub fn take_idle(&mut self) -> Self {
        if matches!(self, Self::Away) { Self::Empty } else { std::mem::take(self) }
    }
}

impl Crew {
    fn hire(most: usize) -> Self {
        let other_cores = thread::available_parallelism().map_or(0, |cores| cores.get() - 1);
        let board = Arc::<Board>::default();
        let spawn = |_| {
            let board = board.clone();
            thread::Builder::new().name("cuda-tex copy".into()).spawn(move || board.serve()).ok()
        };
        Self { threads: (0..most.min(other_cores)).map_while(spawn).collect(), board }
    }
}

impl Board {
    fn serve(&self) {
        let mut notice = lock(&self.notice);
        loop {
            let idle = |notice: &mut Notice| notice.wanted == 0 && !notice.quit;
            notice = self.call.wait_while(notice, idle).unwrap_or_else(PoisonError::into_inner);
            let (Some(job), false) = (notice.job, notice.quit) else {
                return;
            };
            notice.wanted -= 1;
            notice.working += 1;
            let more = notice.wanted;
            drop(notice);
            // Waking a thread takes microseconds, so each wakes two, and the caller only the first.
            (0..more.min(2)).for_each(|_| self.call.notify_one());
            // SAFETY: `working` counts this thread, so the job is valid.
            unsafe { (*job.0)() };
            notice = lock(&self.notice);
            notice.working -= 1;
        }
    }
}

impl Shift<'_> {
    /// How many threads can be called.
    pub fn helpers(&self) -> usize {
        self.crew.map_or(0, |crew| self.helpers.min(crew.threads.len()))
    }

    /// Calls the helpers that are not at the job.
    pub fn rouse(&self) {
        let Some(crew) = self.crew else { return };
        let mut notice = lock(&crew.board.notice);
        let missing = self.helpers().saturating_sub(notice.working + notice.wanted);
        notice.wanted += missing;
        drop(notice);
        (0..missing.min(2)).for_each(|_| crew.board.call.notify_one());
    }
}

impl Drop for Shift<'_> {
    fn drop(&mut self) {
        let Some(Crew { board, .. }) = self.crew else {
            return;
        };
        // They are finishing a chunk at most, which takes less than being put to sleep and woken.
        loop {
            let mut notice = lock(&board.notice);
            notice.wanted = 0;
            if notice.working == 0 {
                notice.job = None;
                return;
            }
            drop(notice);
            thread::yield_now();
        }
    }
}

impl Drop for Crew {
    fn drop(&mut self) {
        lock(&self.board.notice).quit = true;
        self.board.call.notify_all();
        self.threads.drain(..).for_each(|thread| drop(thread.join()));
    }
}
