//! Streams that record a graph: they collect the uses of their work instead of ordering it.

use std::collections::HashSet;
use std::sync::Arc;

use super::tracker::{Refusal, tracker};
use super::{Resource, Stream, Use, Uses, Work, lock};
use crate::layout::Layout;
use crate::{Error, Result};

/// How far back a recording looks for what it keeps already. Other repeats go when it ends.
const RECENT: usize = 16;

/// A [`Use`] that keeps its resource alive.
struct Kept {
    resource: Arc<Resource>,
    write: bool,
    part: Option<Layout>,
}

/// Uses that can change after they are recorded, such as what a kernel's module has bound.
pub(crate) type LateUses = Arc<dyn Uses + Send + Sync>;

/// Everything that the work given to a recording stream touches.
#[derive(Default)]
pub(crate) struct Recorded {
    kept: Vec<Kept>,
    late: Vec<LateUses>,
}

impl Recorded {
    pub(super) fn without_repeats(mut self) -> Self {
        if self.kept.len().max(self.late.len()) > RECENT {
            let (mut kept, mut late) = (HashSet::new(), HashSet::new());
            self.kept.retain(|it| kept.insert((Arc::as_ptr(&it.resource), it.write, it.part)));
            self.late.retain(|it| late.insert(Arc::as_ptr(it).addr()));
        }
        self
    }
}

impl Uses for Recorded {
    fn each(&self, visit: &mut dyn FnMut(Use<'_>)) -> Result<()> {
        for Kept { resource, write, part } in &self.kept {
            visit(Use { resource, write: *write, part: part.as_ref() });
        }
        self.late.iter().try_for_each(|late| late.each(visit))
    }
}

fn recent<T>(list: &[T]) -> impl Iterator<Item = &T> {
    list.iter().rev().take(RECENT)
}

impl Stream {
    /// Adds `uses` to the recording, unless one of them is refused.
    #[cold]
    pub(super) fn capture(&self, work: Work, uses: &dyn Uses) -> Result<()> {
        let kept = &mut lock(self.recorded().expect("it is recording")).kept;
        let (before, mut foreign, mut revoked, tracker) =
            (kept.len(), Vec::new(), false, tracker());
        let listed = uses.each(&mut |used @ Use { resource, write, part }| {
            revoked |= tracker.refusal(used.slot(), false) == Some(Refusal::Revoked);
            if resource.context() != self.context() {
                foreign.push(resource.context().clone());
            }
            let covers = |old: &Kept| {
                Arc::ptr_eq(&old.resource, resource)
                    && old.write >= write
                    && old.part.as_ref() == part
            };
            if !recent(kept).any(covers) {
                kept.push(Kept { resource: resource.clone(), write, part: part.copied() });
            }
        });
        drop(tracker);
        let verdict =
            if revoked { Err(Error::Revoked) } else { self.check_foreign(work, &foreign) };
        listed.and(verdict).inspect_err(|_| kept.truncate(before))
    }

    /// Has each replay of the graph that is being recorded, if any, look `late` up again.
    #[inline]
    pub(crate) fn capture_late<U: Uses + Send + Sync + 'static>(&self, uses: &Arc<U>) {
        let Some(recorded) = self.recorded() else { return };
        let late = &mut lock(recorded).late;
        if !recent(late).any(|old| Arc::as_ptr(old).addr() == Arc::as_ptr(uses).addr()) {
            late.push(uses.clone());
        }
    }

    #[inline]
    pub(crate) fn is_recording(&self) -> bool {
        self.recorded().is_some()
    }

    /// Refuses `what` on a stream that records a graph, ours or another library's, before the driver
    /// can invalidate the recording.
    #[inline]
    pub(crate) fn refuse_capture(&self, what: &'static str) -> Result<()> {
        if self.is_recording() {
            Err(Error::NotCapturable { what })
        } else if self.api().is_inherited() {
            Err(Error::Forked)
        } else if self.queue().is_adopted() {
            self.queue().require_no_capture()
        } else {
            Ok(())
        }
    }
}
