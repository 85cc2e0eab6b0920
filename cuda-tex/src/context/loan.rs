//! [`Loan`]: memory that another library uses on its own, until it says that it has done.

#![allow(unsafe_code, reason = "keeps a stream until its work has finished")]

use std::sync::Arc;

use super::queue::Queue;
use super::tracker::tracker;
use super::{Object, Resource, Stream, Use, Work};
use crate::Result;
use crate::layout::Layout;

/// Keeps memory alive for a borrower. What that has queued by the time of the drop may still run, so
/// the drop enters it as a use, or else waits for it.
pub(crate) struct Loan {
    resource: Arc<Resource>,
    write: bool,
    part: Option<Layout>,
    /// The borrower's stream, if it named one.
    queue: Option<Arc<Queue>>,
}

impl Loan {
    /// Puts `stream` after the work that conflicts with `used`.
    pub fn new(used: Use<'_>, stream: Option<&Stream>) -> Result<Self> {
        let Use { resource, write, part } = used;
        if let Some(stream) = stream {
            stream.refuse_capture("lending memory")?;
            stream.submit(Work::Launch, &[Some(used)], |_| Ok(()))?;
        } else {
            resource.context().api().require_alive()?;
            tracker().refusal(used.slot(), write).map_or(Ok(()), Err)?;
        }
        let queue = stream.map(|stream| stream.queue().clone());
        Ok(Self { resource: resource.clone(), write, part: part.copied(), queue })
    }

    /// Counts all that is on the borrower's stream as a use. `None` if the stream is out of reach.
    fn note_use(&self, queue: &Arc<Queue>) -> Option<()> {
        let used = Use { resource: &self.resource, write: self.write, part: self.part.as_ref() };
        let (mut reservation, timeline) = (queue.try_reserve()?, queue.timeline());
        let index = reservation.index();
        tracker().add(used, timeline, index, reservation.dependencies());
        drop(reservation);
        let (state, stream) = (self.resource.context().state(), Object::Stream(queue.clone()));
        // SAFETY: releasing it only drops this reference, after the stream's work.
        unsafe { state.retire(stream, vec![timeline.at(index)]) };
        Some(())
    }
}

impl Drop for Loan {
    fn drop(&mut self) {
        let context = self.resource.context();
        if context.api().is_inherited() {
            return std::mem::forget(self.queue.take());
        }
        if self.queue.as_ref().and_then(|queue| self.note_use(queue)).is_none()
            && context.state().wait_for_device().is_err()
            && !context.api().has_stopped()
        {
            // The borrower's work may still be running.
            std::mem::forget(self.resource.clone());
        }
    }
}
