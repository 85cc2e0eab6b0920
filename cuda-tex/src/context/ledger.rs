//! Who last used each resource, and so what new work must wait for.
//!
//! One lock covers every resource of the process. It is held for a few loads and stores and never
//! across a driver call. That puts all work in one order, whichever resources, contexts and threads
//! it involves, so waits cannot form a cycle; and a launch pays for one lock, not one an argument.

use std::sync::{Arc, Mutex, MutexGuard};

use super::mark::Progress;
use super::{Mark, lock};
use crate::{Error, Result};

static LEDGER: Mutex<Ledger> = Mutex::new(Ledger { accounts: Vec::new(), vacant: Vec::new() });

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
    read_only: bool,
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
        self.visits.iter().filter_map(move |visit| visit.conflict(write))
    }

    #[inline]
    fn admits(&self, write: bool) -> bool {
        let unwritable = self.read_only | (self.host_readers > 0);
        !(self.revoked | self.host_writer | (write & unwritable))
    }

    /// Moves this stream's visit to the front, and adds what other streams owe to `needed`.
    #[inline(never)]
    fn meet(&mut self, progress: &Arc<Progress>, write: bool, needed: &mut Vec<Mark>) {
        let ours = |visit: &Visit| Arc::ptr_eq(&visit.progress, progress);
        self.visits.retain(|visit| ours(visit) || !visit.progress.has_finished(visit.last_use));
        let at = self.visits.iter().position(ours).unwrap_or_else(|| {
            self.visits.push(Visit { progress: progress.clone(), last_use: 0, last_write: 0 });
            self.visits.len() - 1
        });
        self.visits.swap(0, at);
        self.contended |= write && self.visits.len() > 1;
        needed.extend(self.visits[1..].iter().filter_map(|visit| visit.conflict(write)));
    }
}

impl Visit {
    fn conflict(&self, write: bool) -> Option<Mark> {
        let ticket = if write { self.last_use } else { self.last_write };
        (!self.progress.has_finished(ticket))
            .then(|| Mark { progress: self.progress.clone(), ticket })
    }
}

/// A resource's place in the ledger.
pub(super) struct Account(usize);

/// The ledger, locked to register the uses of work `ticket` on a stream.
pub(super) struct Entry<'a> {
    ledger: MutexGuard<'static, Ledger>,
    progress: &'a Arc<Progress>,
    ticket: u64,
    /// Gains the marks that the work must wait for.
    needed: &'a mut Vec<Mark>,
    refused: Option<usize>,
    record: bool,
}

impl<'a> Entry<'a> {
    #[inline]
    pub fn new(progress: &'a Arc<Progress>, ticket: u64, needed: &'a mut Vec<Mark>) -> Self {
        Self { ledger: lock(&LEDGER), progress, ticket, needed, refused: None, record: false }
    }

    /// Registers a read or a write. If the work is then never queued, that only makes later work
    /// wait for this stream when it need not: no earlier visit is forgotten.
    #[inline(always)]
    pub fn add(&mut self, account: &Account, write: bool) {
        let usage = &mut self.ledger.accounts[account.0];
        if !usage.admits(write) {
            self.refused = Some(account.0);
            return;
        }
        if !matches!(&usage.visits[..], [only] if Arc::ptr_eq(&only.progress, self.progress)) {
            usage.meet(self.progress, write, self.needed);
        }
        let visit = &mut usage.visits[0];
        visit.last_use = self.ticket;
        if write {
            visit.last_write = self.ticket;
        }
        self.record |= usage.contended;
    }

    /// Whether an event should be recorded after the work, unless a resource has refused it.
    #[inline]
    pub fn close(self) -> Result<bool> {
        match self.refused {
            None => Ok(self.record),
            Some(account) if self.ledger.accounts[account].revoked => Err(Error::Revoked),
            Some(account) if self.ledger.accounts[account].read_only => Err(Error::ReadOnly),
            Some(_) => Err(Error::LentToHost),
        }
    }
}

/// The ledger, locked to see that no resource of some recorded work has been revoked.
pub(super) struct Audit {
    ledger: MutexGuard<'static, Ledger>,
    revoked: bool,
}

impl Audit {
    pub fn new() -> Self {
        Self { ledger: lock(&LEDGER), revoked: false }
    }

    pub fn add(&mut self, account: &Account) {
        self.revoked |= self.ledger.accounts[account.0].revoked;
    }

    pub fn close(self) -> Result<()> {
        if self.revoked { Err(Error::Revoked) } else { Ok(()) }
    }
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
    #[cfg(feature = "gl")]
    pub fn revoke(&self) -> Vec<Mark> {
        self.with(|usage| {
            usage.revoked = true;
            usage.conflicts(true).collect()
        })
    }

    #[cfg(feature = "gl")]
    pub fn forbid_writes(&self) {
        self.with(|usage| usage.read_only = true);
    }

    pub fn require_live(&self) -> Result<()> {
        let mut audit = Audit::new();
        audit.add(self);
        audit.close()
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

#[cfg(test)]
mod tests;
