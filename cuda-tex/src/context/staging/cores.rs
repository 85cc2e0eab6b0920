//! The cores that the helper threads may run on.
//!
//! A new thread takes the affinity of the one that starts it, which may be pinned to one core. The
//! helpers serve every thread, so they get the cores of the process's main thread too.

#![allow(unsafe_code, reason = "asks the system about threads")]

pub(super) use system::{Cores, Preemption};

fn parallelism() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

#[cfg(all(target_os = "linux", not(miri)))]
mod system {
    use std::mem::zeroed;
    use std::os::unix::thread::JoinHandleExt;
    use std::thread::{self, JoinHandle};
    use std::time::{Duration, Instant};

    /// A bit for each core, as in `cpu_set_t`. None is set if the system would not tell.
    #[derive(Clone, Copy, Default, PartialEq, Eq)]
    pub struct Cores([u64; 16]);

    impl Cores {
        fn of(thread: libc::pid_t) -> Self {
            let mut cores = Self::default();
            // SAFETY: it writes at most the size that it is given.
            unsafe {
                libc::sched_getaffinity(thread, size_of::<Self>(), (&raw mut cores.0).cast())
            };
            cores
        }

        /// These, with those of the calling thread and of the main one.
        pub fn widened(self) -> Self {
            let [caller, main] = [0, std::process::id() as libc::pid_t].map(Self::of);
            Self(std::array::from_fn(|at| self.0[at] | caller.0[at] | main.0[at]))
        }

        pub fn count(self) -> usize {
            match self.0.iter().map(|bits| bits.count_ones() as usize).sum() {
                0 => super::parallelism(),
                count => count,
            }
        }

        /// How many of them a container's quota leaves. Reading that takes 0.1 ms.
        pub fn count_within_quota(self) -> usize {
            if self == Self::of(0) {
                return super::parallelism();
            }
            let ask = move || {
                // SAFETY: that is the running thread.
                unsafe { self.give_to(libc::pthread_self()) };
                super::parallelism()
            };
            thread::Builder::new().spawn(ask).map_or(1, |asker| asker.join().unwrap_or(1))
        }

        pub fn give(self, thread: &JoinHandle<()>) {
            // SAFETY: its handle is held, so it has been neither joined nor detached.
            unsafe { self.give_to(thread.as_pthread_t() as _) }
        }

        /// If the system refuses, the thread keeps the cores that it has.
        ///
        /// # Safety
        /// `thread` must be valid.
        unsafe fn give_to(self, thread: libc::pthread_t) {
            // SAFETY: it reads the size that it is given.
            unsafe {
                libc::pthread_setaffinity_np(thread, size_of::<Self>(), (&raw const self.0).cast())
            };
        }
    }

    /// A job that took less than this lost no time slice, and need not ask the system.
    const LEAST_TIME_SLICE: Duration = Duration::from_micros(500);

    /// Measures how long other threads keep the calling one from its core.
    pub struct Preemption {
        start: Instant,
        running: Duration,
        switches: libc::c_long,
    }

    /// How often the calling thread has been made to leave its core.
    fn switches() -> libc::c_long {
        // SAFETY: zeros are valid for the struct, which the call writes.
        unsafe {
            let mut usage = zeroed::<libc::rusage>();
            libc::getrusage(libc::RUSAGE_THREAD, &mut usage);
            usage.ru_nivcsw
        }
    }

    /// The calling thread's CPU time. Asking ends its time slice if that is spent.
    fn running() -> Duration {
        // SAFETY: zeros are valid for the struct, which the call writes.
        let time = unsafe {
            let mut time = zeroed::<libc::timespec>();
            libc::clock_gettime(libc::CLOCK_THREAD_CPUTIME_ID, &mut time);
            time
        };
        Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
    }

    impl Preemption {
        pub fn start() -> Self {
            // The CPU time comes last, so that a switch which it brings about is measured.
            Self { start: Instant::now(), switches: switches(), running: running() }
        }

        /// The time that the thread has spent off its core, if it was ever made to leave it.
        pub fn lost(&self) -> Duration {
            if self.start.elapsed() < LEAST_TIME_SLICE || switches() == self.switches {
                return Duration::ZERO;
            }
            let ran = running().saturating_sub(self.running);
            self.start.elapsed().saturating_sub(ran)
        }
    }
}

/// Elsewhere a new thread takes the process's cores, and preemption goes unmeasured.
#[cfg(not(all(target_os = "linux", not(miri))))]
mod system {
    #[derive(Clone, Copy, Default, PartialEq, Eq)]
    pub struct Cores(());

    impl Cores {
        pub fn widened(self) -> Self {
            self
        }

        pub fn count(self) -> usize {
            super::parallelism()
        }

        pub fn count_within_quota(self) -> usize {
            self.count()
        }

        pub fn give(self, _: &std::thread::JoinHandle<()>) {}
    }

    pub struct Preemption;

    impl Preemption {
        pub fn start() -> Self {
            Self
        }

        pub fn lost(&self) -> std::time::Duration {
            std::time::Duration::ZERO
        }
    }
}
