//! [`Transfer`]: a plan, tied to the memory at its two ends.

#![deny(unsafe_code)]

use super::{Memory, Place};
use crate::context::Use;
use crate::layout::{Plan, Tiling};
use crate::{Result, Stream};

/// A copy that can be carried out on its stream.
///
/// INVARIANT: each of the plan's layouts lies inside the memory at that end, the destination may be
/// written, and the stream can reach both.
#[derive(Clone, Copy)]
pub(in crate::copy) struct Transfer<'a> {
    stream: &'a Stream,
    plan: Plan,
    ends: [Memory<'a>; 2],
}

impl<'a> Transfer<'a> {
    /// `None` means that there is nothing to do.
    pub fn new(stream: &'a Stream, from: Place<'a>, to: Place<'a>) -> Result<Option<Self>> {
        assert!(!matches!(to.memory, Memory::Host(host) if !host.writable));
        Place::require_reach(stream, &[&from, &to])?;
        let plan = Plan::new(&from.layout, &to.layout)?;
        Ok(plan.map(|plan| Self { stream, plan, ends: [from.memory, to.memory] }))
    }

    pub fn stream(&self) -> &'a Stream {
        self.stream
    }

    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    pub fn source(&self) -> Place<'a> {
        Place { layout: *self.plan.from(), memory: self.ends[0] }
    }

    pub fn destination(&self) -> Place<'a> {
        Place { layout: *self.plan.to(), memory: self.ends[1] }
    }

    pub fn ends(&self) -> [Memory<'a>; 2] {
        self.ends
    }

    pub fn borrows_host(&self) -> bool {
        self.ends.iter().any(|end| matches!(end, Memory::Host(_)))
    }

    /// Whether an end has no rows, so that the driver cannot copy it.
    #[inline]
    pub fn is_strided(&self) -> bool {
        self.plan.from().is_strided() || self.plan.to().is_strided()
    }

    /// What it reads and writes.
    pub fn uses(&self) -> [Option<Use<'_>>; 2] {
        [self.ends[0].used_as_source(self.plan.from()), self.ends[1].used(self.plan.to(), true)]
    }

    /// See [`Plan::piece`].
    pub fn piece(&self, tiling: &Tiling, index: usize) -> Self {
        Self { plan: self.plan.piece(tiling, index), ..*self }
    }

    /// The copy in parts of at most `most_bytes`, or of one element if that is more.
    pub fn pieces(&self, most_bytes: usize) -> impl Iterator<Item = Self> {
        let tiling = Tiling::new(self.plan.to(), most_bytes);
        (0..tiling.count()).map(move |index| self.piece(&tiling, index))
    }

    /// The two halves of the same copy by way of `middle`, which is one row with room for it.
    pub fn through(&self, middle: Place<'a>) -> Result<[Self; 2]> {
        let middle = middle.packed_like(self.plan.to())?;
        Ok([self.between(self.source(), middle)?, self.between(middle, self.destination())?])
    }

    /// Another copy on the same stream, which is not empty.
    pub fn between(&self, from: Place<'a>, to: Place<'a>) -> Result<Self> {
        Ok(Self::new(self.stream, from, to)?.expect("it is not empty"))
    }
}
