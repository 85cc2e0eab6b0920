//! The one way that work gets onto a stream.

use std::sync::MutexGuard;

use cuda_sys::CUstream;

use super::queue::{EventNeed, Reservation};
use super::tracker::{Tracker, tracker};
use super::{Context, Resource, Stream, Use, Uses};
use crate::Result;

/// What sort of work is submitted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Work {
    /// Everything that it uses must belong to the stream's context.
    Launch,
    /// It may use other contexts' memory. It gets an event where the host or another stream might
    /// take over its data, so that they need not wait for later work too.
    Copy,
}

impl Stream {
    /// Queues work that reads and writes `uses`, after all earlier work that it conflicts with. What
    /// it uses is not released until it has finished.
    ///
    /// `enqueue` makes the driver calls, at most once, with the context current. It must not submit
    /// again. On a stream that its resources have not left, this adds one driver call to a launch,
    /// and no allocation.
    #[inline]
    pub(crate) fn submit(
        &self,
        work: Work,
        uses: &impl Uses,
        mut enqueue: impl FnMut(CUstream) -> Result<()>,
    ) -> Result<()> {
        let _current = self.api().make_current()?;
        if self.is_recording() {
            return self.capture(work, uses).and_then(|()| enqueue(self.raw()));
        }
        if self.queue().is_adopted() {
            self.queue().require_no_capture()?;
        }
        let mut reservation = self.queue().reserve();
        let mut tracker = tracker();
        if self.repeat(work, uses, &mut tracker, reservation.index()) {
            drop(tracker);
        } else if self.is_admitted(&tracker, uses)? {
            self.register(work, uses, tracker, &mut reservation)?;
        } else {
            drop((tracker, reservation));
            return self.submit_in_turn(work, uses, &mut enqueue);
        }
        if work == Work::Copy && self.context().state().has_several_streams() {
            reservation.event = reservation.event.max(EventNeed::Possible);
        }
        enqueue(self.raw())
    }

    /// [`register`](Self::register) for the usual work, which uses its resources as this stream did
    /// before. It is false for any other, and what it has entered by then does no harm.
    ///
    /// A launch takes as long as 7,000 instructions, so inlining this path saves it 1%.
    #[inline]
    fn repeat(&self, work: Work, uses: &impl Uses, tracker: &mut Tracker, index: u64) -> bool {
        let (context, stream_id) = (self.context(), self.queue().timeline().id);
        tracker.steps.is_empty()
            && uses.all(
                #[inline(always)]
                move |used| {
                    used.resource.context() == context
                        && !(work == Work::Copy && used.resource.is_pinned())
                        && tracker.repeat(used, stream_id, index)
                },
            )
    }

    /// Enters `uses` in the tracker, and puts the stream after the work that they conflict with.
    fn register(
        &self,
        work: Work,
        uses: &dyn Uses,
        mut tracker: MutexGuard<'_, Tracker>,
        reservation: &mut Reservation<'_>,
    ) -> Result<()> {
        let (timeline, index) = (self.queue().timeline(), reservation.index());
        let (mut refusal, mut foreign, mut awaited) = (None, Vec::new(), false);
        let dependencies = reservation.dependencies();
        uses.each(&mut |used| {
            if used.resource.context() != self.context() {
                let other = used.resource.context();
                foreign.push(other.clone());
                if work == Work::Launch || other.driver() != self.context().driver() {
                    return;
                }
            }
            match tracker.refusal(used.slot(), used.write) {
                None => awaited |= tracker.add(used, timeline, index, dependencies),
                refused => refusal = refused,
            }
            awaited |= work == Work::Copy && used.resource.is_pinned();
        })?;
        drop(tracker);

        if let Some(refusal) = refusal {
            return Err(refusal.into());
        }
        self.check_foreign(work, &foreign)?;
        if !dependencies.needed.is_empty() {
            self.follow(reservation, uses)?;
        }
        if awaited {
            reservation.event = EventNeed::Expected;
        }
        Ok(())
    }

    /// Whether no step keeps this work out.
    fn is_admitted(&self, tracker: &Tracker, uses: &dyn Uses) -> Result<bool> {
        let mut admitted = true;
        if !tracker.steps.is_empty() {
            uses.each(&mut |used| admitted &= tracker.steps.admits(self.queue(), &used.claim()))?;
        }
        Ok(admitted)
    }

    #[cold]
    fn submit_in_turn(
        &self,
        work: Work,
        uses: &dyn Uses,
        enqueue: &mut dyn FnMut(CUstream) -> Result<()>,
    ) -> Result<()> {
        self.step(uses, || self.submit(work, &uses, enqueue))
    }

    /// Refuses other contexts' resources, unless `work` may use them.
    pub(super) fn check_foreign(&self, work: Work, contexts: &[Context]) -> Result<()> {
        contexts.iter().try_for_each(|other| match work {
            Work::Launch => self.context().require(other),
            Work::Copy => self.context().require_reach(other),
        })
    }

    #[cold]
    fn follow(&self, reservation: &mut Reservation<'_>, uses: &dyn Uses) -> Result<()> {
        reservation.follow()?;
        let (mut tracker, timeline) = (tracker(), self.queue().timeline());
        uses.each(&mut |used| tracker.supersede(used, timeline, reservation.dependencies()))
    }

    /// Counts what has just been queued outside [`submit`](Self::submit) as `uses`. The stream must
    /// already be after all that they conflict with.
    pub(crate) fn note(&self, uses: &dyn Uses) {
        if self.is_recording() {
            return;
        }
        let (mut reservation, mut tracker) = (self.queue().reserve(), tracker());
        let (timeline, index, mut awaited) = (self.queue().timeline(), reservation.index(), false);
        let dependencies = reservation.dependencies();
        let _ = uses.each(&mut |used| awaited |= tracker.add(used, timeline, index, dependencies));
        drop(tracker);
        if awaited {
            reservation.event = EventNeed::Expected;
        }
    }

    /// Puts all later work on a new resource after what is on this stream now, such as its
    /// allocation.
    pub(crate) fn note_new(&self, resource: &std::sync::Arc<Resource>) {
        let mut reservation = self.queue().reserve();
        let (used, index) = (Use::write(resource), reservation.index());
        tracker().add(used, self.queue().timeline(), index, reservation.dependencies());
    }

    /// Queues work after `earlier`, which may be of any stream.
    #[cfg(feature = "gl")]
    pub(crate) fn submit_after(
        &self,
        earlier: &[super::Submission],
        enqueue: impl FnOnce(CUstream) -> Result<()>,
    ) -> Result<super::Submission> {
        self.refuse_capture("ordering after other streams")?;
        self.queue().submit_after(earlier, enqueue)
    }
}
