//! Who last used each resource, and so what new work must wait for.
//!
//! One lock covers every resource of the process. It is held for a few loads and stores and never
//! across a driver call. That puts all work in one order, whichever resources, contexts and threads
//! it involves, so waits cannot form a cycle; and a launch pays for one lock, not one an argument.

use std::sync::{Arc, Mutex};

use super::mark::Progress;
use super::{Mark, lock};
use crate::{Error, Result};

static LEDGER: Mutex<Ledger> = Mutex::new(Ledger {
    accounts: Vec::new(),
    vacant: Vec::new(),
});

struct Ledger {
    accounts: Vec<Usage>,
    vacant: Vec<usize>,
}

#[derive(Default)]
struct Usage {
    /// One for each stream whose work on the resource may be unfinished.
    visits: Vec<Visit>,
    /// It has been written while another stream's work on it was unfinished. That tends to recur,
    /// and an event recorded with each use lets the next hand-over wait for no more than that use.
    contended: bool,
    revoked: bool,
    host_readers: usize,
    host_writer: bool,
}

struct Visit {
    progress: Arc<Progress>,
    last_use: u64,
    last_write: u64,
}

impl Usage {
    /// The unfinished work that a read, or a write, must come after.
    fn conflicts(&self, write: bool) -> impl Iterator<Item = Mark> {
        self.visits
            .iter()
            .filter_map(move |visit| visit.conflict(write))
    }

    #[inline]
    fn admit(&self, write: bool) -> Result<()> {
        if self.revoked {
            Err(Error::Revoked)
        } else if self.host_writer || (write && self.host_readers > 0) {
            Err(Error::LentToHost)
        } else {
            Ok(())
        }
    }

    /// Moves this stream's visit to the front, and adds what other streams owe to `needed`.
    fn meet(&mut self, progress: &Arc<Progress>, write: bool, needed: &mut Vec<Mark>) {
        let ours = |visit: &Visit| Arc::ptr_eq(&visit.progress, progress);
        self.visits
            .retain(|visit| ours(visit) || !visit.progress.has_finished(visit.last_use));
        let at = self.visits.iter().position(ours).unwrap_or_else(|| {
            self.visits.push(Visit {
                progress: progress.clone(),
                last_use: 0,
                last_write: 0,
            });
            self.visits.len() - 1
        });
        self.visits.swap(0, at);
        self.contended |= write && self.visits.len() > 1;
        needed.extend(
            self.visits[1..]
                .iter()
                .filter_map(|visit| visit.conflict(write)),
        );
    }
}

impl Visit {
    fn conflict(&self, write: bool) -> Option<Mark> {
        let ticket = if write {
            self.last_use
        } else {
            self.last_write
        };
        (!self.progress.has_finished(ticket)).then(|| Mark {
            progress: self.progress.clone(),
            ticket,
        })
    }
}

/// A resource's place in the ledger.
pub(super) struct Account(usize);

/// Registers work `ticket` of a stream as a read or write of each account, or as nothing if one
/// refuses. It adds the marks that the work must wait for to `needed`, and returns whether an event
/// should be recorded after it.
#[inline]
pub(super) fn register<'a>(
    uses: impl Iterator<Item = (&'a Account, bool)> + Clone,
    progress: &Arc<Progress>,
    ticket: u64,
    needed: &mut Vec<Mark>,
) -> Result<bool> {
    let accounts = &mut lock(&LEDGER).accounts;
    uses.clone()
        .try_for_each(|(account, write)| accounts[account.0].admit(write))?;
    let mut record = false;
    uses.for_each(|(account, write)| {
        let usage = &mut accounts[account.0];
        if !matches!(&usage.visits[..], [only] if Arc::ptr_eq(&only.progress, progress)) {
            usage.meet(progress, write, needed);
        }
        let visit = &mut usage.visits[0];
        visit.last_use = ticket;
        if write {
            visit.last_write = ticket;
        }
        record |= usage.contended;
    });
    Ok(record)
}

impl Account {
    pub fn open() -> Self {
        let mut ledger = lock(&LEDGER);
        Self(ledger.vacant.pop().unwrap_or_else(|| {
            ledger.accounts.push(Usage::default());
            ledger.accounts.len() - 1
        }))
    }

    fn with<R>(&self, action: impl FnOnce(&mut Usage) -> R) -> R {
        action(&mut lock(&LEDGER).accounts[self.0])
    }

    /// All unfinished work on the resource.
    pub fn marks(&self) -> Vec<Mark> {
        self.with(|usage| usage.conflicts(true).collect())
    }

    /// Refuses all later work, and returns the unfinished.
    pub fn revoke(&self) -> Vec<Mark> {
        self.with(|usage| {
            usage.revoked = true;
            usage.conflicts(true).collect()
        })
    }

    pub fn require_live(&self) -> Result<()> {
        if self.with(|usage| usage.revoked) {
            Err(Error::Revoked)
        } else {
            Ok(())
        }
    }

    /// Refuses GPU work that would conflict with the host's read or write until `end_loan`, and
    /// returns the work that the host must wait for first.
    pub fn lend_to_host(&self, write: bool) -> Vec<Mark> {
        self.with(|usage| {
            // The borrow behind this loan shows that any loan it conflicts with was forgotten.
            usage.host_readers = if write { 0 } else { usage.host_readers + 1 };
            usage.host_writer = write;
            usage.conflicts(write).collect()
        })
    }

    pub fn end_loan(&self) {
        self.with(|usage| {
            usage.host_readers = usage.host_readers.saturating_sub(1);
            usage.host_writer = false;
        });
    }
}

impl Drop for Account {
    fn drop(&mut self) {
        let mut ledger = lock(&LEDGER);
        ledger.accounts[self.0] = Usage::default();
        ledger.vacant.push(self.0);
    }
}
