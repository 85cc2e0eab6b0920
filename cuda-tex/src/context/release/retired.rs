//! [`Retired`]: a dropped object, with its unfinished work.

#![allow(unsafe_code, reason = "declares the constructor that callers must vouch for")]

use crate::context::object::Disposal;
use crate::context::{Object, Submission};

/// INVARIANT: this owns `object`, whose sizes are true, and no work but `uses` can be using it.
pub(crate) struct Retired {
    object: Object,
    disposal: Disposal,
    uses: Vec<Submission>,
}

impl Retired {
    /// # Safety
    /// The invariant must hold.
    pub(super) unsafe fn new(object: Object, uses: Vec<Submission>) -> Self {
        Self { disposal: object.disposal(), object, uses }
    }

    pub(super) fn object(&self) -> &Object {
        &self.object
    }

    pub(super) fn disposal(&self) -> Disposal {
        self.disposal
    }

    pub(super) fn uses(&self) -> &[Submission] {
        &self.uses
    }

    pub(super) fn forget_finished(&mut self) {
        self.uses.retain(|used| !used.is_over());
    }

    /// The memory that it holds.
    pub(super) fn bytes(&self) -> usize {
        match self.disposal {
            Disposal::Stalls { bytes } | Disposal::Queued { bytes } => bytes,
            Disposal::Cheap => 0,
        }
    }

    pub(super) fn is_idle(&self) -> bool {
        self.uses.iter().all(Submission::is_over)
    }

    pub fn into_object(self) -> Object {
        self.object
    }
}
