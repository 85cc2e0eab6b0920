//! What an [`Interop`](super::Interop) shares with everything made from it.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use cuda_sys::{CUDA_ERROR_NOT_MAPPED, CUstream};

use super::graphics::{Batch, Registered, current_device};
use super::object::{Backend, Storage};
use super::{GlError, Object};
use crate::context::{Api, Submission};
use crate::{Context, Result, Stream};

/// What a drop gives back, which needs a GL context.
pub(super) enum Release {
    /// After `unfinished`, on `stream`.
    Unmap {
        stream: Rc<Stream>,
        batch: Batch,
        unfinished: Vec<Submission>,
    },
    Unregister(Registered),
    /// One of our own.
    Texture(u32),
}

pub(super) struct Shared {
    pub gl: Box<dyn Backend>,
    /// Stands in for an adopted stream, which may be gone when a mapping ends.
    stream: Rc<Stream>,
    /// The latest map or unmap. Each follows the one before, as they do in OpenGL's own queue.
    latest: RefCell<Submission>,
    /// Releases that have failed or wait for a GL context, oldest first. Without one the driver frees a handle
    /// but never the memory behind it.
    deferred: RefCell<VecDeque<Release>>,
}

impl Shared {
    pub fn new(context: &Context, gl: Box<dyn Backend>) -> Result<Self> {
        let stream = Rc::new(context.stream()?);
        Ok(Self { gl, latest: RefCell::new(stream.latest()), stream, deferred: RefCell::default() })
    }

    pub fn context(&self) -> &Context {
        self.stream.context()
    }

    pub fn api(&self) -> &Api {
        self.context().api()
    }

    /// A stream that a mapping made on `stream` can keep.
    pub fn keep(&self, stream: &Stream) -> Rc<Stream> {
        stream.share().map_or_else(|| self.stream.clone(), Rc::new)
    }

    /// What every call does first: requires a GL context, and carries out the deferred releases.
    pub fn enter(&self) -> Result<()> {
        current_device(self.api())?;
        self.release_deferred();
        Ok(())
    }

    /// Carries out `release` now if a GL context is current, and else when one next is.
    pub fn release(&self, release: Release) {
        if self.api().is_inherited() {
            return std::mem::forget(release);
        }
        self.deferred.borrow_mut().push_back(release);
        let _ = self.enter();
    }

    /// It stops at a failure, since an object must be unmapped before it is unregistered.
    fn release_deferred(&self) {
        let mut deferred = self.deferred.take();
        while let Some(release) = deferred.pop_front() {
            if let Some(failed) = self.carry_out(release).filter(|_| !self.api().has_stopped()) {
                deferred.push_front(failed);
                break;
            }
        }
        self.deferred.replace(deferred);
    }

    /// Gives a release back if it can be tried again.
    fn carry_out(&self, mut release: Release) -> Option<Release> {
        match &mut release {
            Release::Unmap { stream, batch, unfinished } => {
                let unmapped = self.submit(stream, unfinished, |raw| batch.unmap(self.api(), raw));
                unmapped.is_err_and(|error| error.status() != Some(CUDA_ERROR_NOT_MAPPED))
            }
            Release::Unregister(registered) => {
                // The GPU must have finished with everything that has been unmapped.
                let waited = self.latest.borrow().wait();
                (waited.is_err() && !self.api().has_stopped())
                    || registered.unregister(self.api()).is_err()
            }
            Release::Texture(name) => {
                self.gl.delete_texture(*name);
                false
            }
        }
        .then_some(release)
    }

    /// The storage of an object that has some, with one sample a texel.
    pub fn describe(&self, object: Object) -> Result<Storage, GlError> {
        match self.gl.describe(object) {
            None => Err(GlError::NoSuchObject { object }),
            Some(storage) if storage.extent.contains(&0) => Err(GlError::NoStorage { object }),
            Some(storage) if storage.multisampled => Err(GlError::Multisampled { object }),
            Some(storage) => Ok(storage),
        }
    }

    /// Queues a map or an unmap after `unfinished` and the one before.
    pub fn submit(
        &self,
        stream: &Stream,
        unfinished: &[Submission],
        enqueue: impl FnOnce(CUstream) -> Result<()>,
    ) -> Result<()> {
        let mut unfinished = unfinished.to_vec();
        unfinished.push(self.latest.borrow().clone());
        let _relaxed = self.api().relax()?;
        self.latest.replace(stream.submit_after(&unfinished, enqueue)?);
        Ok(())
    }
}

impl Drop for Shared {
    fn drop(&mut self) {
        if self.api().is_inherited() {
            return;
        }
        // No later call will come, so what fails here gets its later try at once.
        let release_all = || (0..2).for_each(|_| self.release_deferred());
        if current_device(self.api()).is_ok() {
            release_all();
            return self.gl.close();
        }
        // Our textures go with their own context. For the rest, the driver takes any.
        self.deferred.borrow_mut().retain(|release| !matches!(release, Release::Texture(_)));
        if !self.deferred.borrow().is_empty() {
            self.gl.with_temporary_context(self.context().ordinal(), &release_all);
            release_all();
        }
    }
}
