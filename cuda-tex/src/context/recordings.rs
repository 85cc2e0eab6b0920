//! Keeps the driver's wait for a whole context apart from graph recordings, which it would spoil.

use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

/// Each side counts itself in and then looks at the other, so at least one of them sees the other.
#[derive(Default)]
pub(super) struct Recordings {
    active: AtomicUsize,
    waits: AtomicUsize,
}

impl Recordings {
    /// Counts a recording, and returns once the waits that began before it are over.
    pub fn begin(&self) {
        self.active.fetch_add(1, SeqCst);
        while self.waits.load(SeqCst) > 0 {
            std::thread::yield_now();
        }
    }

    pub fn end(&self) {
        self.active.fetch_sub(1, SeqCst);
    }

    /// Runs `wait` with no recording under way, or gives `None` if there is one.
    pub fn while_none<R>(&self, wait: impl FnOnce() -> R) -> Option<R> {
        self.waits.fetch_add(1, SeqCst);
        let outcome = (self.active.load(SeqCst) == 0).then(wait);
        self.waits.fetch_sub(1, SeqCst);
        outcome
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_recording_and_a_wait_never_overlap() {
        let recordings = Recordings::default();
        std::thread::scope(|scope| {
            recordings.while_none(|| {
                let recorder = scope.spawn(|| recordings.begin());
                while recordings.while_none(std::thread::yield_now).is_some() {}
                (0..100).for_each(|_| std::thread::yield_now());
                assert!(!recorder.is_finished());
            });
        });
        assert_eq!(recordings.while_none(|| 7), None);
        recordings.end();
        assert_eq!(recordings.while_none(|| 7), Some(7));
    }
}
