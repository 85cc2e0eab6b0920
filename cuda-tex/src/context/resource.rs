//! What every owner is made of: a driver object, its context, and the record of its uses.

#![allow(unsafe_code, reason = "takes the ownership of driver objects")]

use std::sync::{Arc, RwLock};

use super::step::Step;
use super::tracker::{Claim, Refusal, Slot, tracker};
use super::{Context, Object, Submission};
use crate::layout::{Footprint, Layout};
use crate::{Error, Result};

/// Held to revoke a resource, and shared by calls that need one to stay live.
static REVOKING: RwLock<()> = RwLock::new(());

/// A driver object with an owner. Dropping it is safe at any time, and waits for nothing.
pub(crate) struct Resource {
    /// INVARIANT: as [`new`](Self::new) requires. `None` if there is nothing to release.
    object: Option<Object>,
    /// Its own, or its storage's.
    slot: Slot,
    /// For a texture or a surface: using it is using this memory, which it keeps alive.
    storage: Option<Arc<Resource>>,
    /// The part of `storage` that it reaches, if not all.
    part: Option<Footprint>,
    context: Context,
}

/// A read or a write of a resource by one piece of work.
#[derive(Clone, Copy)]
pub(crate) struct Use<'a> {
    pub resource: &'a Arc<Resource>,
    pub write: bool,
    /// The part of it, if not all.
    pub part: Option<&'a Layout>,
}

/// All the uses of one piece of work.
pub(crate) trait Uses {
    /// Visits each use, or says why the work cannot run. The tracker is locked meanwhile.
    fn each(&self, visit: &mut dyn FnMut(Use<'_>)) -> Result<()>;

    /// True only if the work can run and `test` holds for each use. It may give up at any point.
    #[inline]
    fn all(&self, mut test: impl FnMut(Use<'_>) -> bool) -> bool
    where
        Self: Sized,
    {
        let mut all = true;
        self.each(&mut |used| all = all && test(used)).is_ok() && all
    }
}

impl<const N: usize> Uses for [Option<Use<'_>>; N] {
    #[inline]
    fn each(&self, visit: &mut dyn FnMut(Use<'_>)) -> Result<()> {
        self.iter().flatten().for_each(|used| visit(*used));
        Ok(())
    }
}

impl Uses for &dyn Uses {
    fn each(&self, visit: &mut dyn FnMut(Use<'_>)) -> Result<()> {
        (**self).each(visit)
    }
}

impl<'a> Use<'a> {
    #[inline]
    pub fn whole(resource: &'a Arc<Resource>, write: bool) -> Self {
        Self { resource, write, part: None }
    }

    #[inline]
    pub fn read(resource: &'a Arc<Resource>) -> Self {
        Self::whole(resource, false)
    }

    #[inline]
    pub fn write(resource: &'a Arc<Resource>) -> Self {
        Self::whole(resource, true)
    }

    #[inline]
    pub(super) fn slot(&self) -> Slot {
        self.resource.slot
    }

    #[inline]
    pub(super) fn is_whole(&self) -> bool {
        self.part.is_none() && self.resource.part.is_none()
    }

    /// The bytes that it touches, if not all.
    #[inline]
    pub(super) fn footprint(&self) -> Option<Footprint> {
        self.part.map(Footprint::of).or(self.resource.part)
    }

    pub(super) fn claim(&self) -> Claim {
        let footprint = self.footprint().unwrap_or(Footprint::ALL);
        Claim { slot: self.slot(), write: self.write, footprint }
    }
}

impl Resource {
    /// # Safety
    /// `object` must be alive, be of `context`, and have no other owner.
    pub unsafe fn new(context: &Context, object: Object) -> Arc<Self> {
        Arc::new(Self::with(context, Some(object)))
    }

    /// A resource that has nothing to release.
    pub fn empty(context: &Context) -> Arc<Self> {
        Arc::new(Self::with(context, None))
    }

    fn with(context: &Context, object: Option<Object>) -> Self {
        Self {
            object,
            slot: tracker().insert(),
            storage: None,
            part: None,
            context: context.clone(),
        }
    }

    /// An object through which work reaches `storage`.
    ///
    /// # Safety
    /// As for [`new`](Self::new), in `storage`'s context.
    pub unsafe fn view(storage: Use<'_>, object: Object) -> Arc<Self> {
        Arc::new(Self {
            object: Some(object),
            slot: storage.slot(),
            storage: Some(storage.resource.clone()),
            part: storage.footprint(),
            context: storage.resource.context.clone(),
        })
    }

    #[inline]
    pub fn context(&self) -> &Context {
        &self.context
    }

    #[inline]
    pub(super) fn is_pinned(&self) -> bool {
        matches!(self.object, Some(Object::Pinned(_) | Object::Registered { .. }))
    }

    /// Whether holding it keeps its memory allocated, as it does not what a mapping has lent.
    #[cfg(feature = "dlpack")]
    pub fn owns_memory(&self) -> bool {
        self.object.is_some()
    }

    /// Whether work that counts as reading it may write it, as launches do a module's globals.
    #[inline]
    pub fn readers_may_write(&self) -> bool {
        matches!(self.object, Some(Object::Module { .. }))
    }

    /// Lends the object to a caller that may release it and take it out.
    ///
    /// # Safety
    /// What is left must meet the terms of [`new`](Self::new). If it is `None`, nothing that this
    /// resource kept alive may be used again.
    pub(super) unsafe fn object_mut(&mut self) -> &mut Option<Object> {
        &mut self.object
    }

    /// Refuses all later work on this and its views, and returns the unfinished.
    #[cfg(feature = "gl")]
    pub fn revoke(self: &Arc<Self>) -> Vec<Submission> {
        self.between_steps(true, || {
            let _alone = REVOKING.write();
            tracker().revoke(self.slot)
        })
    }

    /// Refuses all later work that writes this or its views.
    #[cfg(any(feature = "gl", feature = "dlpack"))]
    pub fn forbid_writes(&self) {
        tracker().forbid_writes(self.slot);
    }

    /// Refuses a resource that has been revoked.
    pub fn require_live(&self) -> Result<()> {
        match tracker().refusal(self.slot, false) {
            Some(Refusal::Revoked) => Err(Error::Revoked),
            _ => Ok(()),
        }
    }

    /// Makes a driver call on a resource outside any `submit`, unless it has been revoked.
    pub fn while_live<R>(&self, call: impl FnOnce() -> Result<R>) -> Result<R> {
        let _shared = REVOKING.read();
        self.require_live()?;
        call()
    }

    /// Runs `unfinished` where no conflicting call is half done, and adds to its list the work that
    /// an enclosing `Stream::external` has queued so far.
    fn between_steps(
        self: &Arc<Self>,
        write: bool,
        unfinished: impl FnOnce() -> Vec<Submission>,
    ) -> Vec<Submission> {
        let step = Step::begin(None, &[Some(Use::whole(self, write))], false);
        let step = step.expect("a plain use is never refused");
        let mut all = unfinished();
        all.extend(step.interrupted.iter().map(|queue| queue.submit_nothing()));
        all
    }

    /// Waits until the host may read, or write, and keeps conflicting GPU work out until
    /// [`end_host_access`](Self::end_host_access). A write needs an exclusive borrow of the owner.
    pub fn begin_host_access(self: &Arc<Self>, write: bool) -> Result<()> {
        // A reset frees pinned memory.
        self.context.api().require_alive()?;
        let awaited = self.between_steps(write, || tracker().begin_host_access(self.slot, write));
        awaited.iter().try_for_each(Submission::wait).inspect_err(|_| self.end_host_access())?;
        self.context.state().after_wait(None);
        Ok(())
    }

    pub fn end_host_access(&self) {
        if !self.context.api().is_inherited() {
            tracker().end_host_access(self.slot);
        }
    }
}

impl Drop for Resource {
    fn drop(&mut self) {
        if self.context.api().is_inherited() {
            return std::mem::forget(self.object.take());
        }
        let mut tracker = tracker();
        let unfinished = tracker.unfinished(self.slot);
        if self.storage.is_none() {
            tracker.remove(self.slot);
        }
        drop(tracker);
        if let Some(object) = self.object.take() {
            // SAFETY: this was its one owner, and the tracker had every use of it.
            unsafe { self.context.state().retire(object, unfinished) };
        }
    }
}
