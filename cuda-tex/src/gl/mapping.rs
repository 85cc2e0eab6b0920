//! [`Mapping`]: GL objects that CUDA may use.

use std::fmt;
use std::rc::Rc;

use bytemuck::Pod;

use super::graphics::Batch;
use super::mapped::Mapped;
use super::shared::{Release, Shared};
use super::{GlError, Interop, Registration};
use crate::{AnyArray, Buffer, Result, Stream};

/// GL objects that CUDA may use, until this is [unmapped](Self::unmap) or dropped.
///
/// It borrows nothing, so it can be stored. The buffers and arrays that it gives borrow nothing
/// either, and work on any stream. Once it has ended, they and every texture or surface made from
/// them are refused with [`Error::Revoked`](crate::Error::Revoked).
#[must_use = "dropping it unmaps the objects"]
pub struct Mapping {
    shared: Rc<Shared>,
    /// For what it queues when it is given no stream.
    stream: Rc<Stream>,
    objects: Vec<Mapped>,
    /// `None` once it has ended.
    batch: Option<Batch>,
}

impl Interop {
    /// Lends objects to CUDA. Work on them, and later work on `stream`, follows all that OpenGL has
    /// been asked to do so far. One call for several objects costs no more than a call for one.
    ///
    /// # Errors
    /// [`AlreadyMapped`](crate::gl::GlError::AlreadyMapped) or
    /// [`OtherInterop`](crate::gl::GlError::OtherInterop) for an object that cannot be mapped here.
    /// Each is also checked again as it was when it was registered.
    #[doc(alias = "cudaGraphicsMapResources", alias = "cuGraphicsMapResources")]
    pub fn map<'a>(
        &self,
        stream: &Stream,
        objects: impl IntoIterator<Item = &'a Registration>,
    ) -> Result<Mapping> {
        let shared = &self.0;
        stream.context().require(shared.context())?;
        stream.refuse_capture("mapping OpenGL's objects")?;
        shared.enter()?;
        let (mut mapped, mut batch) = (Vec::new(), Batch::default());
        for Registration(entry) in objects {
            if !Rc::ptr_eq(&entry.shared, shared) {
                let object = entry.object;
                return Err(GlError::OtherInterop { object }.into());
            }
            mapped.push(Mapped::new(entry)?);
            batch.push(&entry.registered().0);
        }
        // As a creation call, this also frees what earlier mappings left, such as their textures.
        let mut map = || shared.submit(stream, &[], |raw| batch.map(shared.api(), raw));
        shared.context().create(0, &mut map)?;
        let mapping = Mapping {
            shared: shared.clone(),
            stream: shared.keep(stream),
            objects: mapped,
            batch: Some(batch),
        };
        mapping.objects.iter().for_each(|object| object.begin(stream));
        Ok(mapping)
    }
}

impl Mapping {
    /// A mapped buffer, as elements that must fill it exactly.
    ///
    /// # Errors
    /// [`NotMapped`](crate::gl::GlError::NotMapped) if it is not in this mapping,
    /// [`WrongKind`](crate::gl::GlError::WrongKind) if it is an image, and
    /// [`Ragged`](crate::gl::GlError::Ragged) if `T`s do not fill it.
    #[doc(alias = "cudaGraphicsResourceGetMappedPointer")]
    pub fn buffer<T: Pod>(&self, buffer: &Registration) -> Result<Buffer<T>> {
        self.mapped(buffer)?.buffer()
    }

    /// One level of a mapped image, with all its layers or faces. Levels have OpenGL's numbers, and
    /// row 0 is OpenGL's row 0. The format and extent are the driver's: three channels map as four.
    ///
    /// # Errors
    /// [`NotMapped`](crate::gl::GlError::NotMapped) if it is not in this mapping,
    /// [`WrongKind`](crate::gl::GlError::WrongKind) if it is a buffer, and
    /// [`NoSuchLevel`](crate::gl::GlError::NoSuchLevel) if it lacks that level.
    #[doc(alias = "cudaGraphicsSubResourceGetMappedArray")]
    pub fn image(&self, image: &Registration, level: usize) -> Result<AnyArray> {
        self.mapped(image)?.image(&self.stream, level)
    }

    /// Gives the objects back. OpenGL's later work follows all work on them, on whichever stream,
    /// and everything queued on `stream`, raw calls too. The host does not wait.
    ///
    /// A drop does the same on the stream that mapped them, or if that was adopted on another, but
    /// cannot report a failure. Either way the mapping has ended.
    ///
    /// # Errors
    /// [`NoContext`](crate::gl::GlError::NoContext) if no GL context is current.
    #[doc(alias = "cudaGraphicsUnmapResources")]
    #[doc(alias = "cuGraphicsUnmapResources")]
    pub fn unmap(mut self, stream: &Stream) -> Result<()> {
        stream.context().require(self.shared.context())?;
        stream.refuse_capture("unmapping OpenGL's objects")?;
        self.end(Some(stream))
    }

    fn mapped(&self, Registration(entry): &Registration) -> Result<&Mapped, GlError> {
        let object = entry.object;
        let found = self.objects.iter().find(|object| object.is_of(entry));
        found.ok_or(GlError::NotMapped { object })
    }

    fn end(&mut self, stream: Option<&Stream>) -> Result<()> {
        let Some(mut batch) = self.batch.take().filter(|_| !self.shared.api().is_inherited())
        else {
            return Ok(());
        };
        let (shared, mut unfinished, mut ended) = (&self.shared, Vec::new(), Ok(()));
        for object in &self.objects {
            ended = ended.and(object.end(&self.stream, &mut unfinished));
        }
        if let Some(stream) = stream {
            let unmap = |raw| batch.unmap(shared.api(), raw);
            match (shared.enter()).and_then(|()| shared.submit(stream, &unfinished, unmap)) {
                Ok(()) => return ended,
                Err(error) => ended = ended.and(Err(error)),
            }
        }
        shared.release(Release::Unmap { stream: self.stream.clone(), batch, unfinished });
        ended
    }
}

impl Drop for Mapping {
    fn drop(&mut self) {
        let _ = self.end(None);
    }
}

impl fmt::Debug for Mapping {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let objects = Vec::from_iter(self.objects.iter().map(Mapped::object));
        f.debug_tuple("Mapping").field(&objects).finish()
    }
}
