//! Checks a copy and chooses its route.

use super::place::Transfer;
use super::{Allocation, Destination, Memory, Place, Source, driver, host};
use crate::{Result, Stream};

/// The most scratch memory that a copy takes.
const SCRATCH_BYTES: usize = 64 << 20;

impl Stream {
    /// Copies between any two kinds of memory, whole or in part, on one device or two.
    ///
    /// The element types must match, and so must the extents, with missing axes counted as 1. A
    /// copy to or from ordinary host memory has finished with that memory when it returns. Any
    /// other returns at once.
    ///
    /// ```
    /// use cuda_tex::{Array, HostView, Pitched};
    /// # let stream = cuda_tex::fake::Gpu::new().context()?.stream()?;
    ///
    /// // Rows of three, padded to four.
    /// let padded = [1, 2, 3, 0, 4, 5, 6];
    /// let mut rows = Pitched::<i32, 2>::zeroed(&stream, [3, 2])?;
    /// stream.copy(&HostView::pitched(&padded, [3, 2], 16)?, &mut rows)?;
    ///
    /// let mut image = Array::<i32, 2>::zeroed(&stream, [2, 3])?;
    /// stream.copy(&rows.region([1, 0], [2, 2])?, &mut image.region_mut([0, 1], [2, 2])?)?;
    /// assert_eq!(image.to_vec(&stream)?, [0, 0, 2, 3, 5, 6]);
    /// # Ok::<(), cuda_tex::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Extents`](crate::Error::Extents) if the extents differ; [`Overlap`](crate::Error::Overlap)
    /// if the two ends share memory.
    #[doc(alias(
        "cudaMemcpy",
        "cudaMemcpyAsync",
        "cudaMemcpy2D",
        "cudaMemcpy3D",
        "cudaMemcpyPeer"
    ))]
    #[doc(alias("cudaMemcpy2DToArray", "cudaMemcpy2DFromArray", "cuMemcpy2D", "cuMemcpy3D"))]
    pub fn copy<S, D>(&self, source: &S, destination: &mut D) -> Result<()>
    where
        S: Source + ?Sized,
        D: Destination<Element = S::Element> + ?Sized,
    {
        copy(self, source.place(), destination.place_mut())
    }
}

/// Every copy goes through here.
pub(crate) fn copy(stream: &Stream, from: Place<'_>, to: Place<'_>) -> Result<()> {
    let Some(transfer) = &Transfer::new(stream, from, to)? else { return Ok(()) };
    match transfer.ends() {
        // The driver reports success for a copy within one layered array or cubemap, and gets it
        // wrong.
        [Memory::Array(from), Memory::Array(to)]
            if from.raw().handle == to.raw().handle && to.raw().shape.kind.has_layers() =>
        {
            through_scratch(transfer)
        }
        [_, Memory::Host(_)] => direct(transfer).inspect(|()| stream.after_wait()),
        _ => direct(transfer),
    }
}

fn direct(transfer: &Transfer<'_>) -> Result<()> {
    if transfer.borrows_host() {
        transfer.stream().refuse_capture("copying ordinary host memory")?;
    }
    #[cfg(feature = "fast-copy")]
    if super::fast::copy(transfer, direct)? {
        return Ok(());
    }
    if transfer.is_strided() {
        return host::through_scratch(transfer, direct);
    }
    driver::copy(transfer)
}

fn through_scratch(transfer: &Transfer<'_>) -> Result<()> {
    let bytes = transfer.plan().to().bytes().min(SCRATCH_BYTES);
    let scratch = eagerly(transfer.stream(), |stream| Allocation::new(stream, bytes))?;
    transfer.stream().step(&transfer.uses(), || {
        let mut pieces = transfer.pieces(bytes);
        pieces.try_for_each(|piece| piece.through(scratch.place())?.iter().try_for_each(direct))
    })
}

/// Runs `prepare` on `stream`; or if that records a graph, on one that does the work now.
pub(super) fn eagerly<R>(stream: &Stream, prepare: impl FnOnce(&Stream) -> Result<R>) -> Result<R> {
    if stream.is_recording() { prepare(&stream.context().stream()?) } else { prepare(stream) }
}
