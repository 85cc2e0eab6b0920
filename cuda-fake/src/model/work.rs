//! Queued work, and the moments at which it runs.

use std::fmt;
use std::sync::{Arc, OnceLock};
use std::time::Instant;

use cuda_sys::{CUDA_ERROR_NOT_READY, CUDA_SUCCESS};

use super::queue::Queued;
use super::vulkan::Stage;
use super::{Clock, Fill, Id, Position, Transfer};
use crate::ffi::HostFunction;
use crate::launch::Run;
use crate::report::{Outcome, Refusal};
use crate::state::State;

/// How deep an H100's launch queue is. Past that, the call blocks until the oldest work has run.
const QUEUE_DEPTH: usize = 1021;
/// Polling must get somewhere, but one unheeded query must not pass for a wait.
const POLLS_PER_STEP: u64 = 4;
/// The longest name that a report gives with its template arguments.
const MAX_NAME: usize = 120;

#[derive(Clone)]
pub enum Work {
    Copy(Transfer),
    Fill(Fill),
    Kernel(Arc<Run>),
    Host(HostFunction),
    /// An event's record, which notes when it was reached.
    EventRecord(Arc<OnceLock<Instant>>),
    Allocate,
    Free(Id),
    /// This and the next are on an imported semaphore.
    Signal(Id, Stage),
    Wait(Id),
}

impl Work {
    pub fn takes_time(&self) -> bool {
        matches!(self, Self::Copy(_) | Self::Fill(_) | Self::Kernel(_) | Self::Host(_))
    }

    /// The objects that must outlast this work, as far as can be told before it runs.
    pub fn holds(&self) -> Vec<Id> {
        match self {
            Self::Copy(copy) => [&copy.from, &copy.to].iter().filter_map(|s| s.block()).collect(),
            Self::Fill(fill) => vec![fill.block],
            Self::Kernel(run) => run.holds.clone(),
            Self::Signal(semaphore, _) | Self::Wait(semaphore) => vec![*semaphore],
            Self::Host(_) | Self::EventRecord(_) | Self::Allocate | Self::Free(_) => Vec::new(),
        }
    }
}

/// Where a piece of work came from.
#[derive(Clone)]
pub struct Origin {
    pub position: Position,
    pub device: usize,
    stream: Id,
    function: &'static str,
    call: u64,
    kernel: Option<Arc<str>>,
}

impl Origin {
    /// Work that is on none of CUDA's streams, and was given after its call number `call`.
    pub fn outside(function: &'static str, position: Position, call: u64) -> Self {
        Self { position, device: 0, stream: 0, function, call, kernel: None }
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.kernel {
            // A library's templates can run to thousands of characters.
            Some(kernel) if kernel.len() > MAX_NAME && kernel.contains('<') => {
                write!(f, "kernel `{}<...>`", kernel.split('<').next().unwrap_or_default())?
            }
            Some(kernel) => write!(f, "kernel `{kernel}`")?,
            None => f.write_str(self.function)?,
        }
        match self.stream {
            0 => write!(f, " (after call {})", self.call),
            stream => write!(f, " (call {}, stream {stream:#x})", self.call),
        }
    }
}

impl State {
    /// Queues `work` on a live stream, or adds it to the stream's capture.
    pub fn enqueue(&mut self, stream: Id, work: Work) -> Outcome {
        if self.capture(stream, &work)? {
            return Ok(());
        }
        self.outside_implicit_capture(stream)?;
        let queue = self.join_default_streams(stream);
        let origin = Origin {
            position: self.queues.next_position(queue),
            device: self.registry[stream].device,
            stream,
            function: self.calls.current,
            call: self.calls.total,
            kernel: if let Work::Kernel(run) = &work { Some(run.name.clone()) } else { None },
        };
        let after = self.queues.clock(queue);
        work.holds().into_iter().for_each(|id| self.note_use(id, &origin, &after));
        if self.queues.push(work, origin) > QUEUE_DEPTH {
            self.run_to(&self.queues.oldest(queue));
        }
        Ok(())
    }

    /// Blocks the host until `goal` has run.
    pub fn wait_for(&mut self, goal: &Clock) {
        let before = self.queues.work_done;
        self.run_to(goal);
        self.host_waits += u64::from(self.queues.work_done > before);
        self.queues.join_host(goal);
        self.shrink_pools();
    }

    /// After `function` has been made to fail: if it is a wait, the caller may now free what queued
    /// uploads would read. A GPU would read stale bytes at worst, so the fake takes them now.
    pub fn take_pageable_sources(&mut self, function: &str) {
        if function.ends_with("Synchronize") {
            self.queues.copies_mut().for_each(Transfer::stage);
        }
    }

    /// Answers a query. Success tells the host as much as a wait would.
    pub fn poll(&mut self, goal: &Clock) -> Outcome {
        if self.queues.behind(goal).is_none() {
            self.queues.join_host(goal);
            return Ok(());
        }
        self.queues.polls += 1;
        let stuck = self.is_held() || self.lacks_signal(goal);
        if self.queues.polls.is_multiple_of(POLLS_PER_STEP) && !stuck {
            let before = self.queues.work_done;
            while self.queues.work_done == before && self.run_next(goal) {}
        }
        Err(Refusal::new(CUDA_ERROR_NOT_READY, "the work has not run yet"))
    }

    /// Counts a call that waits for the whole device on hardware. No document promises that wait,
    /// so it runs nothing here.
    pub fn stall(&mut self, device: usize) {
        self.host_waits += u64::from(self.queues.pending_work(Some(device)) > 0);
    }

    /// A [`stall`](Self::stall) that is a wait, if the settings ask for that.
    pub fn stall_for_release(&mut self, device: usize) {
        if self.settings.implicit_waits {
            self.wait_for(&self.queues.everything(Some(device)));
        }
        self.stall(device);
    }

    pub fn run_everything(&mut self) {
        self.run_to(&self.queues.everything(None));
        self.retry_deferred_waits();
    }

    pub fn run_to(&mut self, goal: &Clock) {
        while self.run_next(goal) {}
    }

    fn run_next(&mut self, goal: &Clock) -> bool {
        let Some(Queued { work, origin, mut after }) = self.queues.next_toward(goal) else {
            return false;
        };
        self.queues.add_signals(&mut after);
        self.queues.work_done += u64::from(work.takes_time());
        let outcome = match &work {
            Work::Free(block) => {
                self.erase(*block, "cuMemFreeAsync");
                Ok(())
            }
            Work::Host(function) => {
                // The function can tell any thread that the work before it is over.
                self.queues.join_host(&after);
                let health = self.healthy(origin.device);
                function.call(health.map_or_else(|fault| fault.status, |()| CUDA_SUCCESS));
                Ok(())
            }
            Work::Wait(_) => self.run_wait(origin.position, &after),
            _ if self.contexts[origin.device].fault.is_some() => Ok(()),
            Work::Copy(copy) => self.run_copy(copy, &origin, &after),
            Work::Fill(fill) => self.run_fill(fill, &origin, &after),
            Work::Kernel(run) => self.run_kernel(run, &origin, &after),
            Work::EventRecord(reached) => {
                reached.get_or_init(Instant::now);
                Ok(())
            }
            Work::Signal(_, stage) => self.run_signal(*stage),
            Work::Allocate => Ok(()),
        };
        if let Err(refusal) = outcome {
            self.report(&origin, &refusal);
            if matches!(work, Work::Kernel(_)) {
                let reason = format!("{origin} faulted: {}", refusal.reason);
                self.contexts[origin.device].fault = Some(Refusal::new(refusal.status, reason));
            }
        }
        true
    }
}
