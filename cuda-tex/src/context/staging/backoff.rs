//! Keeps the helper threads out of copies while they cost more time than they save.
//!
//! Where every core is busy, waking a helper can cost the caller a scheduler tick of 4 ms: the helper
//! takes the caller's core and another thread gets it next, or it loses its own in the middle of a
//! chunk. That is the time of thirty copies of 1 MiB.

#![deny(unsafe_code)]

use std::time::{Duration, Instant};

/// The most that earlier savings count for. It covers a rare stall on an idle machine.
const MOST_CREDIT: Duration = Duration::from_millis(2);
/// A pause is this many times as long as the loss before it, so losses stay under 2% of the time.
const PAUSE_FACTOR: u32 = 64;
/// So that one long stall, as under a debugger, is soon forgotten.
const LONGEST_PAUSE: Duration = Duration::from_millis(500);

pub(super) struct Backoff {
    credit: Duration,
    paused_until: Option<Instant>,
}

impl Backoff {
    pub fn new() -> Self {
        Self { credit: MOST_CREDIT, paused_until: None }
    }

    pub fn is_paused(&self, now: Instant) -> bool {
        self.paused_until.is_some_and(|end| now < end)
    }

    /// Counts a job that has just ended.
    pub fn count(&mut self, now: Instant, saved: Duration, lost: Duration) {
        let credit = self.credit + saved;
        self.credit = credit.saturating_sub(lost).min(MOST_CREDIT);
        if lost > credit {
            self.paused_until = Some(now + ((lost - credit) * PAUSE_FACTOR).min(LONGEST_PAUSE));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_losses_beyond_the_savings_pause_the_helpers_and_not_for_ever() {
        let (mut backoff, start, ms) = (Backoff::new(), Instant::now(), Duration::from_millis);
        backoff.count(start, ms(10), ms(12));
        assert!(!backoff.is_paused(start));
        backoff.count(start, ms(1), ms(4));
        assert!(backoff.is_paused(start + ms(191)) && !backoff.is_paused(start + ms(192)));
        // Old savings do not hide new losses.
        backoff.count(start, ms(1000), ms(0));
        backoff.count(start + ms(100), ms(0), ms(60_000));
        assert!(backoff.is_paused(start + ms(599)) && !backoff.is_paused(start + ms(600)));
    }
}
