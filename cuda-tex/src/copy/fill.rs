//! Fills any place with any element.
//!
//! The driver fills only linear memory, with words of up to four bytes. So a corner is filled by
//! the driver or from the host, and then copied onto the rest, doubling each time.

use super::route::eagerly;
use super::{Allocation, HostPlace, Memory, Place, copy, driver};
use crate::layout::{Extent, Side, Tiling};
use crate::{Result, Stream};

/// The most that is filled from the host, unless one element is more.
const SEED_BYTES: usize = 32 << 10;

/// Sets every element of `place`, which is not ordinary host memory, to `element`.
pub(crate) fn fill(stream: &Stream, place: Place<'_>, element: &[u8]) -> Result<()> {
    assert!(element.len() == place.layout().element_bytes() && place.memory().resource().is_some());
    Place::require_reach(stream, &[&place])?;
    if place.layout().extent().contains(&0) {
        return Ok(());
    }
    let place = place.joined();
    #[cfg(feature = "fast-copy")]
    if super::fast::fill(stream, place, element)? {
        return Ok(());
    }
    let is_one_slice = place.layout().extent()[2] == 1;
    if is_one_slice && driver::memset(stream, place, element)?.is_some() {
        return Ok(());
    }
    stream.step(&[place.used(true)], || {
        let corner = match driver::memset(stream, place, element)? {
            Some(slice) => slice,
            None => seed(stream, place, element)?,
        };
        spread(stream, place, corner)
    })
}

/// Sets every byte of an array, or of one row, to zero. It makes no element, which may be too large
/// for the stack.
pub(crate) fn zero(stream: &Stream, place: Place<'_>) -> Result<()> {
    let place = if let Memory::Array(_) = place.memory() { place } else { place.cast(1) };
    fill(stream, place, &[0; 16][..place.layout().element_bytes()])
}

/// Fills a corner of `place` from the host, and gives its extent.
fn seed(stream: &Stream, place: Place<'_>, element: &[u8]) -> Result<Extent> {
    let (origin, extent) = Tiling::new(place.layout(), SEED_BYTES).tile(0);
    let corner = place.region(Side::Destination, origin, extent)?;
    let elements = element.repeat(corner.layout().count());
    let seed = HostPlace::shared(&elements).packed_like(corner.layout())?.into();
    if !stream.is_recording() {
        return copy(stream, seed, corner).map(|()| extent);
    }
    // Each replay reads the seed again, so the graph gets it in memory of its own.
    let kept = eagerly(stream, |stream| {
        let kept = Allocation::new(stream, elements.len())?.packed_like(corner.layout())?;
        copy(stream, seed, kept.place()).map(|()| kept)
    })?;
    copy(stream, kept.place(), corner).map(|()| extent)
}

/// Copies the corner of `place` that is `filled` onto the rest.
fn spread(stream: &Stream, place: Place<'_>, mut filled: Extent) -> Result<()> {
    for (axis, side) in place.layout().extent().into_iter().enumerate() {
        while filled[axis] < side {
            let (mut origin, mut part) = ([0; 3], filled);
            (origin[axis], part[axis]) = (filled[axis], filled[axis].min(side - filled[axis]));
            let from = place.region(Side::Source, [0; 3], part)?;
            copy(stream, from, place.region(Side::Destination, origin, part)?)?;
            filled[axis] += part[axis];
        }
    }
    Ok(())
}

/// Writes `word` at the start of `place`, which is one row of bytes. Unlike a copy from the host,
/// this never waits. It may take two submissions, so the caller makes it a step.
pub(crate) fn store_word(stream: &Stream, place: Place<'_>, word: u64) -> Result<()> {
    let (bytes, part) =
        (word.to_le_bytes(), |at, len| place.region(Side::Destination, [at, 0, 0], [len, 1, 1]));
    #[cfg(feature = "fast-copy")]
    if let Some(transfer) =
        super::place::Transfer::new(stream, HostPlace::shared(&bytes).into(), part(0, 8)?)?
        && super::fast::upload_inline(&transfer)?
    {
        return Ok(());
    }
    [0, 4].into_iter().try_for_each(|at| fill(stream, part(at, 4)?.cast(4), &bytes[at..][..4]))
}
