//! Streams that record a graph: they collect the uses of their work instead of ordering it.

use std::sync::{Arc, Mutex, MutexGuard};

use super::{Context, Owner, Resource, Stream, Work, lock};
use crate::{Error, Result};

/// A resource that a graph keeps alive, and whether the graph writes it.
pub(crate) type Kept = (Arc<Resource>, bool);

/// What a recording stream has been given.
#[derive(Default)]
pub(crate) struct Recorded {
    pub kept: Vec<Kept>,
    /// The kernels that were launched, whose type only a later layer knows.
    pub kernels: Vec<Owner>,
}

impl Context {
    /// A stream to record on.
    pub(crate) fn recording_stream(&self) -> Result<Stream> {
        let mut stream = self.stream()?;
        stream.captured = Some(Mutex::default());
        self.state().recordings.begin();
        Ok(stream)
    }
}

impl Stream {
    /// Adds `kept` to the recording, and holds it while the work is queued.
    #[cold]
    pub(super) fn capture<'a>(
        &self,
        captured: &'a Mutex<Recorded>,
        work: Work,
        kept: Vec<Kept>,
    ) -> Result<MutexGuard<'a, Recorded>> {
        for (resource, _) in &kept {
            if work == Work::Launch {
                self.context.require(resource.context())?;
            }
            resource.require_live()?;
        }
        let mut captured = lock(captured);
        captured.kept.extend(kept);
        Ok(captured)
    }

    /// Adds a kernel to what is being recorded.
    pub(crate) fn record_kernel(&self, kernel: Owner) {
        if let Some(captured) = &self.captured {
            lock(captured).kernels.push(kernel);
        }
    }

    /// What the work recorded so far uses.
    pub(crate) fn take_recorded(&self) -> Recorded {
        self.captured
            .as_ref()
            .map(|captured| std::mem::take(&mut *lock(captured)))
            .unwrap_or_default()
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
