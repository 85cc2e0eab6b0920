//! The one way that work gets onto a stream.

use std::sync::atomic::Ordering::Relaxed;

use cuda_sys::CUstream;

use super::lane::Lane;
use super::ledger::Entry;
use super::mark::Progress;
use super::{Mark, Resource, Stream, Use, Uses, lock};
use crate::Result;

/// What sort of work is submitted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Work {
    /// Everything that it uses must belong to the stream's context.
    Launch,
    /// It may use other contexts' memory. Where there are several streams it gets an event, so that
    /// another stream can take over its data without waiting for later copies too.
    Copy,
}

/// Makes the driver calls of one piece of work.
pub(crate) type Enqueue<'a> = &'a mut dyn FnMut(CUstream) -> Result<()>;

impl Stream {
    /// Queues work that reads and writes `uses`, after all earlier work that it conflicts with.
    ///
    /// `enqueue` makes the driver calls, once, with the context current, and must not submit again.
    /// On a stream that its resources have not left, this adds one driver call and no allocation.
    #[inline(never)]
    pub(crate) fn submit(&self, work: Work, uses: &dyn Uses, enqueue: Enqueue<'_>) -> Result<()> {
        match &self.captured {
            Some(captured) => self.capture(captured, work, uses, enqueue),
            None => self.submit_inline(work, uses, enqueue),
        }
    }

    /// As [`submit`](Self::submit), compiled into its caller, for a stream that is not recording.
    #[inline(always)]
    pub(crate) fn submit_inline(
        &self,
        work: Work,
        uses: &(impl Uses + ?Sized),
        enqueue: impl FnOnce(CUstream) -> Result<()>,
    ) -> Result<()> {
        debug_assert!(!self.is_recording());
        let _entered = self.lane.api.enter()?;
        self.lane.submit(
            #[inline(always)]
            |ticket, needed| self.register(work, uses, ticket, needed),
            enqueue,
        )
    }

    /// Enters `uses` in the ledger, and says whether an event should follow the work.
    #[inline(always)]
    fn register(
        &self,
        work: Work,
        uses: &(impl Uses + ?Sized),
        ticket: u64,
        needed: &mut Vec<Mark>,
    ) -> Result<bool> {
        let (mut entry, mut stranger) = (Entry::new(&self.lane.progress, ticket, needed), None);
        visit(
            uses,
            #[inline(always)]
            |Use { resource, write }| {
                if self.is_stranger(work, resource) {
                    stranger = Some(resource.context());
                } else {
                    entry.add(resource.account(), write);
                }
            },
        );
        let contended = entry.close()?;
        stranger.map_or(Ok(()), |stranger| self.context.require(stranger))?;
        Ok(contended || (work == Work::Copy && self.context.state().live_streams.load(Relaxed) > 1))
    }

    /// Whether `resource` is of another context, and `work` may not use such a one.
    #[inline(always)]
    pub(super) fn is_stranger(&self, work: Work, resource: &Resource) -> bool {
        work == Work::Launch && *resource.context() != self.context
    }

    /// Counts what has just been queued, such as an allocation, as a use of a new resource.
    pub(crate) fn note(&self, used: Use<'_>) -> Result<()> {
        let register =
            |ticket, needed: &mut _| self.register(Work::Launch, &[Some(used)], ticket, needed);
        self.lane.submit(register, |_| Ok(()))
    }

    /// Queues work after `marks`, which may be of any stream.
    #[cfg(feature = "gl")]
    pub(crate) fn submit_after(&self, marks: &[Mark], enqueue: Enqueue<'_>) -> Result<()> {
        self.refuse_capture("ordering after other streams")?;
        self.lane.submit_after(marks, enqueue)
    }
}

impl Lane {
    /// Numbers a piece of work, and queues it behind the marks that `register` asks for.
    #[inline(always)]
    fn submit(
        &self,
        register: impl FnOnce(u64, &mut Vec<Mark>) -> Result<bool>,
        enqueue: impl FnOnce(CUstream) -> Result<()>,
    ) -> Result<()> {
        let mut turn = lock(&self.turn);
        let ticket = self.progress.submitted() + 1;
        // Other threads may soon wait for this number, so it is published whatever happens.
        let publish = Publish { progress: &self.progress, ticket };
        let record = match register(ticket, &mut turn.needed) {
            Ok(record) => record,
            Err(refusal) => {
                turn.needed.clear();
                return self.close(publish, false, Err(refusal));
            }
        };
        if record || !self.owned || !turn.needed.is_empty() {
            let followed = self.follow(&mut turn);
            return self.close(publish, record, followed.and_then(|()| enqueue(self.raw.0)));
        }
        enqueue(self.raw.0)
    }

    /// Publishes work that has been queued, or has failed, and gives it its event.
    fn close(&self, publish: Publish<'_>, record: bool, queued: Result<()>) -> Result<()> {
        let ticket = publish.ticket;
        if !self.owned {
            // The stream's owner may destroy it, so its event cannot be left until it is needed.
            return self.record_or_finish(ticket).and(queued);
        }
        drop(publish);
        if record {
            // This event only saves time: a wait that finds none records one.
            let _ = self.event_after(ticket);
        }
        queued
    }

    pub(super) fn submit_after(&self, marks: &[Mark], enqueue: Enqueue<'_>) -> Result<()> {
        // Waiting here, before the turn, keeps these marks out of the ledger's order of waits.
        marks.iter().for_each(|mark| drop(mark.pending_lane()));
        let _entered = self.api.enter()?;
        let register = |_, needed: &mut Vec<Mark>| {
            needed.extend_from_slice(marks);
            Ok(false)
        };
        self.submit(register, enqueue)
    }
}

/// A closure can be marked for inlining only where it is itself an argument.
#[inline(always)]
fn visit<'a>(uses: &'a (impl Uses + ?Sized), mut each: impl FnMut(Use<'a>)) {
    uses.each(&mut each);
}

struct Publish<'a> {
    progress: &'a Progress,
    ticket: u64,
}

impl Drop for Publish<'_> {
    #[inline]
    fn drop(&mut self) {
        self.progress.publish(self.ticket);
    }
}
