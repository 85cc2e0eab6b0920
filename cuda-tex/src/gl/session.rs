//! What an [`Interop`](super::Interop) shares with everything made from it.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use cuda_sys::CUstream;

use super::graphics::{Batch, current_device};
use super::object::{Backend, Storage};
use super::{GlError, Object};
use crate::context::{Api, Mark};
use crate::{Context, Result, Stream};

type Release = Box<dyn FnOnce(&Session)>;

pub(super) struct Session {
    pub gl: Box<dyn Backend>,
    /// Stands in for an adopted stream, which may be gone when a mapping ends.
    stream: Rc<Stream>,
    /// The latest map or unmap. Each follows the one before, as they do in OpenGL's own queue.
    latest: RefCell<Mark>,
    /// Releases that wait for the GL context, oldest first. Without it the driver frees a handle
    /// but never the memory behind it.
    parked: RefCell<Vec<Release>>,
    /// The last owner is going, and the GL context is not current.
    abandoned: Cell<bool>,
}

impl Session {
    pub fn new(context: &Context, gl: Box<dyn Backend>) -> Result<Self> {
        let stream = Rc::new(context.stream()?);
        Ok(Self {
            gl,
            latest: RefCell::new(stream.mark()),
            stream,
            parked: RefCell::default(),
            abandoned: Cell::new(false),
        })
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

    /// What every call does first: requires a GL context, and carries out the parked releases.
    pub fn enter(&self) -> Result<()> {
        current_device(self.api())?;
        self.release_parked();
        Ok(())
    }

    /// Runs `release` now if a GL context is current, and else when one next is.
    pub fn release(&self, release: impl FnOnce(&Self) + 'static) {
        self.parked.borrow_mut().push(Box::new(release));
        let _ = self.enter();
    }

    fn release_parked(&self) {
        for release in self.parked.take() {
            release(self);
        }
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

    /// Queues a map or an unmap after `marks` and the one before.
    pub fn hand_over(
        &self,
        stream: &Stream,
        marks: &[Mark],
        mut enqueue: impl FnMut(CUstream) -> Result<()>,
    ) -> Result<()> {
        let mut marks = marks.to_vec();
        marks.push(self.latest.borrow().clone());
        let mut queued = false;
        let outcome =
            stream.submit_after(&marks, &mut |raw| enqueue(raw).inspect(|()| queued = true));
        if !queued {
            return outcome;
        }
        // What can fail after the call is an adopted stream's event, and the stream is then idle.
        self.latest.replace(stream.mark());
        Ok(())
    }

    /// Unmaps after `marks`, for a caller that has no way to report.
    pub fn release_mapping(&self, stream: Rc<Stream>, mut batch: Batch, marks: Vec<Mark>) {
        self.release(move |session| {
            let api = session.api();
            let mut unmap = || session.hand_over(&stream, &marks, |on| batch.unmap(api, on));
            // What stays mapped can never be unregistered, so it is worth a second try.
            if unmap().is_err() && api.fault().is_none() && unmap().is_err() {
                // No unmap follows this work, so unregistering would not wait for it.
                let _ = api.settle(marks.iter().try_for_each(Mark::wait));
            }
        });
    }

    /// Deletes a texture of ours, unless it went with its context.
    pub fn release_texture(&self, name: u32) {
        self.release(move |session| {
            if !session.abandoned.get() {
                session.gl.delete_texture(name);
            }
        });
    }

    /// Waits until the GPU has finished with everything that has been unmapped.
    pub fn settle(&self) {
        let _ = self.api().settle(self.latest.borrow().wait());
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.abandoned.set(current_device(self.api()).is_err());
        self.release_parked();
        if !self.abandoned.get() {
            self.gl.close();
        }
    }
}
