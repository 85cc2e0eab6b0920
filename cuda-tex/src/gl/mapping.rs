//! [`Mapping`]: GL objects on loan to CUDA.

use std::fmt;
use std::rc::Rc;

use bytemuck::Pod;

use super::graphics::Batch;
use super::loan::Loan;
use super::session::Session;
use super::{GlError, Interop, Registration};
use crate::{AnyArray, Buffer, Result, Stream};

/// GL objects on loan to CUDA, until this is [unmapped](Self::unmap) or dropped.
///
/// It borrows nothing, so it can be stored. The buffers and arrays that it gives borrow nothing
/// either, and work on any stream. Once it has ended, they and every texture or surface made from
/// them are refused with [`Error::Revoked`](crate::Error::Revoked).
#[must_use = "dropping it unmaps the objects"]
pub struct Mapping {
    session: Rc<Session>,
    /// For what it queues when it is given no stream.
    stream: Rc<Stream>,
    loans: Vec<Loan>,
    /// `None` once it has ended.
    batch: Option<Batch>,
}

impl Interop {
    /// Lends objects to CUDA. Work on them, and later work on `stream`, follows all that OpenGL has
    /// been asked to do so far. One call for several objects costs no more than a call for one.
    #[doc(alias = "cudaGraphicsMapResources", alias = "cuGraphicsMapResources")]
    pub fn map<'a>(
        &self,
        stream: &Stream,
        objects: impl IntoIterator<Item = &'a Registration>,
    ) -> Result<Mapping> {
        let session = &self.0;
        stream.context().require(session.context())?;
        stream.refuse_capture("mapping OpenGL's objects")?;
        session.enter()?;
        let (mut loans, mut batch) = (Vec::new(), Batch::default());
        for Registration(entry) in objects {
            if !Rc::ptr_eq(&entry.session, session) {
                let object = entry.object;
                return Err(GlError::OtherInterop { object }.into());
            }
            loans.push(Loan::new(entry)?);
            batch.push(&entry.registered().0);
        }
        // As a creation call, this also frees what earlier mappings left, such as their textures.
        let mut map = || session.hand_over(stream, &[], |raw| batch.map(session.api(), raw));
        session.context().create(0, &mut map)?;
        let mapping = Mapping {
            session: session.clone(),
            stream: session.keep(stream),
            loans,
            batch: Some(batch),
        };
        mapping.loans.iter().try_for_each(|loan| loan.begin(stream))?;
        Ok(mapping)
    }
}

impl Mapping {
    /// A mapped buffer, as elements that must fill it exactly.
    #[doc(alias = "cudaGraphicsResourceGetMappedPointer")]
    pub fn buffer<T: Pod>(&self, buffer: &Registration) -> Result<Buffer<T>> {
        self.loan(buffer)?.buffer()
    }

    /// One level of a mapped image, with all its layers or faces. Levels have OpenGL's numbers, and
    /// row 0 is OpenGL's row 0. The format and extent are the driver's: three channels map as four.
    #[doc(alias = "cudaGraphicsSubResourceGetMappedArray")]
    pub fn image(&self, image: &Registration, level: usize) -> Result<AnyArray> {
        self.loan(image)?.image(&self.stream, level)
    }

    /// Gives the objects back. OpenGL's later work follows all work on them, on whichever stream,
    /// and everything queued on `stream`, raw calls too. The host does not wait.
    ///
    /// A drop does the same on the stream that mapped them, or if that was adopted on another, but
    /// cannot report a failure. Either way the mapping has ended.
    #[doc(alias = "cudaGraphicsUnmapResources")]
    #[doc(alias = "cuGraphicsUnmapResources")]
    pub fn unmap(mut self, stream: &Stream) -> Result<()> {
        stream.context().require(self.session.context())?;
        stream.refuse_capture("unmapping OpenGL's objects")?;
        self.end(Some(stream))
    }

    fn loan(&self, Registration(entry): &Registration) -> Result<&Loan, GlError> {
        let object = entry.object;
        let found = self.loans.iter().find(|loan| loan.is_of(entry));
        found.ok_or(GlError::NotMapped { object })
    }

    fn end(&mut self, stream: Option<&Stream>) -> Result<()> {
        let Some(mut batch) = self.batch.take() else {
            return Ok(());
        };
        let (session, mut marks, mut ended) = (&self.session, Vec::new(), Ok(()));
        for loan in &self.loans {
            ended = ended.and(loan.end(&self.stream, &mut marks));
        }
        if let Some(stream) = stream {
            let unmap = |raw| batch.unmap(session.api(), raw);
            match (session.enter()).and_then(|()| session.hand_over(stream, &marks, unmap)) {
                Ok(()) => return ended,
                Err(error) => ended = ended.and(Err(error)),
            }
        }
        session.release_mapping(self.stream.clone(), batch, marks);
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
        let objects = Vec::from_iter(self.loans.iter().map(Loan::object));
        f.debug_tuple("Mapping").field(&objects).finish()
    }
}
