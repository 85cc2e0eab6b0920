//! Checks a copy and chooses its route.

use super::{Destination, Memory, Place, Source, driver};
use crate::context::{Use, Work};
use crate::layout::{Linear, Plan, Site, Space};
use crate::{Result, Stream};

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
        transfer(self, source.place(), destination.place_mut())
    }
}

/// Every copy goes through here.
pub(crate) fn transfer(stream: &Stream, from: Place<'_>, to: Place<'_>) -> Result<()> {
    assert!(!matches!(to.memory, Memory::Host(bytes) if !bytes.is_writable()));
    require_reach(stream, [&from, &to])?;
    let Some(plan) = Plan::new(&from.layout, &to.layout)? else {
        return Ok(());
    };
    let ends = [from.memory, to.memory];
    if !ends.iter().any(|end| matches!(end, Memory::Host(_))) {
        return enqueue(stream, plan, ends);
    }
    stream.refuse_capture("copying ordinary host memory")?;
    #[cfg(feature = "fast-copy")]
    if let Some(outcome) = super::fast::copy_with_host(stream, plan, ends) {
        return outcome;
    }
    // The driver may block this copy until the stream reaches it, so that wait is done here, where
    // it keeps no other thread from the stream.
    stream.submit(Work::Copy, &uses(ends), &mut |_| Ok(()))?;
    stream.synchronize()?;
    // Part of a copy may be queued even if it failed.
    enqueue(stream, plan, ends).and(stream.settle())
}

/// Queues `plan`, which was made from the places that `ends` belong to, and does not wait.
pub(super) fn enqueue(stream: &Stream, plan: Plan, ends: [Memory<'_>; 2]) -> Result<()> {
    if let [Memory::Array(_, from), Memory::Array(_, to)] = ends
        && from.handle == to.handle
        && to.shape.kind.has_layers()
    {
        // The driver reports success for a copy within one layered array or cubemap, and gets it
        // wrong.
        return through_scratch(stream, plan, ends);
    }
    #[cfg(feature = "fast-copy")]
    if let Some(outcome) = super::fast::copy_by_kernel(stream, plan, ends) {
        return outcome;
    }
    stream
        .submit(Work::Copy, &uses(ends), &mut |raw| driver::copy(stream.context(), raw, plan, ends))
}

fn through_scratch(stream: &Stream, plan: Plan, [from, to]: [Memory<'_>; 2]) -> Result<()> {
    let pieces = plan.pieces(64 << 20);
    let (scratch, address) = eagerly(stream, |stream| stream.allocate(pieces.get(0).bytes()))?;
    pieces.iter().try_for_each(|piece| {
        let middle =
            Site::Linear(Linear::packed(Space::Device, address, piece.element_bytes, piece.extent));
        enqueue(stream, Plan { to: middle, ..piece }, [from, Memory::Linear(&scratch)])?;
        enqueue(stream, Plan { from: middle, ..piece }, [Memory::Linear(&scratch), to])
    })
}

/// Runs `prepare` on `stream`; or if that records a graph, on one that does the work now.
pub(super) fn eagerly<R>(stream: &Stream, prepare: impl FnOnce(&Stream) -> Result<R>) -> Result<R> {
    if stream.is_recording() { prepare(&stream.context().stream()?) } else { prepare(stream) }
}

/// What a copy between `ends` reads and writes.
pub(super) fn uses([from, to]: [Memory<'_>; 2]) -> [Option<Use<'_>>; 2] {
    [from.resource().map(Use::copy_from), to.resource().map(Use::write)]
}

/// Refuses a stream that belongs to neither end. Any stream can reach pinned memory.
pub(super) fn require_reach(stream: &Stream, places: [&Place<'_>; 2]) -> Result<()> {
    let mut verdict = None;
    for place in places {
        let Some(resource) = place.memory.resource() else {
            continue;
        };
        stream.context().require_driver(resource.context())?;
        if place.layout.site.space() == Space::Device && !matches!(verdict, Some(Ok(()))) {
            verdict = Some(stream.context().require(resource.context()));
        }
    }
    verdict.unwrap_or(Ok(()))
}
