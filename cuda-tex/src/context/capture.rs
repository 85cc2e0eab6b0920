//! Streams that record a graph: they collect the uses of their work instead of ordering it.

use std::collections::HashSet;
use std::sync::{Arc, Mutex};

use super::lane::Lane;
use super::ledger::Audit;
use super::submit::Enqueue;
use super::{Api, Context, Disposal, Object, Owner, Resource, Stream, Use, Uses, Work, lock};
use crate::{Error, Result};

/// How far back a recording looks for what it keeps already. Other repeats go when it ends.
const RECENT: usize = 16;

/// A resource that a graph keeps alive, and whether the graph writes it.
pub(crate) type Kept = (Arc<Resource>, bool);

/// What a recording stream has been given.
#[derive(Default)]
pub(crate) struct Recorded {
    pub kept: Vec<Kept>,
    /// The kernels that were launched, whose type only a later layer knows.
    pub kernels: Vec<Owner>,
}

/// A stream whose recording has ended well. It is set aside, since making a stream takes as long as
/// recording a small graph.
struct Recorder(Arc<Lane>);

impl Object for Recorder {
    fn disposal(&self) -> Disposal {
        Disposal::Stalls { bytes: 0 }
    }

    fn destroy(self: Box<Self>, _: &Api) -> Result<()> {
        Ok(())
    }
}

impl Context {
    /// A stream to record on.
    pub(crate) fn recording_stream(&self) -> Result<Stream> {
        let mut stream = match self.reuse(None, |_: &Recorder| true) {
            Some(spare) => Stream::over(self, spare.0),
            None => self.stream()?,
        };
        stream.captured = Some(Mutex::default());
        self.state().recordings.begin();
        Ok(stream)
    }
}

impl Stream {
    /// Adds work and its uses to the recording.
    pub(super) fn capture(
        &self,
        captured: &Mutex<Recorded>,
        work: Work,
        uses: &dyn Uses,
        enqueue: Enqueue<'_>,
    ) -> Result<()> {
        let _entered = self.api().enter()?;
        let kept = &mut lock(captured).kept;
        let (before, mut stranger, mut audit) = (kept.len(), None, Audit::new());
        uses.each(&mut |Use { resource, write }| {
            audit.add(resource.account());
            if self.is_stranger(work, resource) {
                stranger = Some(resource.context());
            }
            let covers = |old: &Kept| Arc::ptr_eq(&old.0, resource) && old.1 >= write;
            if !kept[kept.len().saturating_sub(RECENT)..].iter().any(covers) {
                kept.push((resource.clone(), write));
            }
        });
        let verdict = audit.close().and(stranger.map_or(Ok(()), |it| self.context.require(it)));
        verdict.inspect_err(|_| kept.truncate(before))?;
        enqueue(self.raw())
    }

    /// Adds a kernel to what is being recorded.
    pub(crate) fn record_kernel<K: Clone + Send + Sync + 'static>(
        &self,
        kernel: &K,
        same: impl Fn(&K) -> bool,
    ) {
        let Some(captured) = &self.captured else { return };
        let kernels = &mut lock(captured).kernels;
        let recent = &kernels[kernels.len().saturating_sub(RECENT)..];
        if !recent.iter().any(|old| old.downcast_ref().is_some_and(&same)) {
            kernels.push(Box::new(kernel.clone()));
        }
    }

    /// What the recorded work uses, with each resource at most once to read and once to write. The
    /// driver must have ended the recording.
    pub(crate) fn take_recorded(&self) -> Recorded {
        let Some(captured) = &self.captured else { return Recorded::default() };
        let mut recorded = std::mem::take(&mut *lock(captured));
        if recorded.kept.len() > RECENT {
            let mut seen = HashSet::new();
            let key = |(resource, write): &Kept| Arc::as_ptr(resource).addr() + usize::from(*write);
            recorded.kept.retain(|kept| seen.insert(key(kept)));
        }
        self.context.state().retire(Box::new(Recorder(self.lane.clone())), Vec::new());
        recorded
    }

    #[inline]
    pub(crate) fn is_recording(&self) -> bool {
        self.captured.is_some()
    }

    /// Refuses `what` on a stream that records a graph, before the driver can spoil the recording.
    #[inline]
    pub(crate) fn refuse_capture(&self, what: &'static str) -> Result<()> {
        if self.is_recording() { Err(Error::NotCapturable { what }) } else { Ok(()) }
    }
}
