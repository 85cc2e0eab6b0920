//! Fills any place with any element.
//!
//! The driver fills only linear memory, with words of up to four bytes. So a corner is filled by
//! the driver or from the host, and then copied onto the rest, doubling each time.

use std::sync::Arc;

use super::transfer::{eagerly, require_reach, uses};
use super::{HostBytes, Place, driver, transfer};
use crate::context::{Resource, Use, Work};
use crate::layout::{Extent, Layout, Linear, Plan, Side, Site, Space};
use crate::{Result, Stream};

/// The most that is filled from the host.
const SEED_BYTES: usize = 32 << 10;

/// Sets every element of `place`, which is not ordinary host memory, to `element`.
pub(crate) fn fill(stream: &Stream, mut place: Place<'_>, element: &[u8]) -> Result<()> {
    require_reach(stream, [&place; 2])?;
    let Layout { element_bytes, extent, site } = place.layout;
    if extent.contains(&0) {
        return Ok(());
    }
    let whole = Plan { element_bytes, extent, from: site, to: site }.merged();
    place.layout = Layout { element_bytes, extent: whole.extent, site: whole.to };

    #[cfg(feature = "fast-copy")]
    if let Some(outcome) = super::fast::fill_by_kernel(stream, whole, place.memory, element) {
        return outcome;
    }
    let mut filled = match memset(stream, place, element)? {
        Some(slice) => slice,
        None => {
            let corner = whole.pieces(SEED_BYTES).get(0);
            let seed = element.repeat(corner.bytes() / element_bytes);
            let to = place.region(Side::Destination, [0; 3], corner.extent)?;
            let seed =
                Place::host(HostBytes::shared(&seed), element_bytes).reshape(corner.extent)?;
            if stream.is_recording() {
                // Each replay reads the seed again, so the graph gets it in memory of its own.
                let (kept, layout) = eagerly(stream, |stream| {
                    let (kept, address) = stream.allocate(corner.bytes())?;
                    let flat =
                        Layout::flat(Space::Device, address, element_bytes, seed.layout.count());
                    let layout = flat.reshape(corner.extent)?;
                    transfer(stream, seed, Place::linear(&kept, layout))?;
                    Ok((kept, layout))
                })?;
                transfer(stream, Place::linear(&kept, layout), to)?;
            } else {
                transfer(stream, seed, to)?;
            }
            corner.extent
        }
    };
    for axis in 0..3 {
        while filled[axis] < whole.extent[axis] {
            let (mut origin, mut part) = ([0; 3], filled);
            origin[axis] = filled[axis];
            part[axis] = filled[axis].min(whole.extent[axis] - filled[axis]);
            let from = place.region(Side::Source, [0; 3], part)?;
            transfer(stream, from, place.region(Side::Destination, origin, part)?)?;
            filled[axis] += part[axis];
        }
    }
    Ok(())
}

/// Writes `word` at `address`, which is aligned for it and lies in `resource`. Unlike a copy from
/// the host, this never waits.
pub(crate) fn store_word(
    stream: &Stream,
    resource: &Arc<Resource>,
    address: u64,
    word: u64,
) -> Result<()> {
    let (api, bytes) = (stream.api(), word.to_le_bytes());
    let uses = [None, Some(Use::write(resource))];
    #[cfg(feature = "fast-copy")]
    if let Some(outcome) =
        super::fast::upload_inline(stream, HostBytes::shared(&bytes), address, &uses)
    {
        return outcome;
    }
    stream.submit(Work::Copy, &uses, &mut |raw| {
        let half = |at| Linear::packed(Space::Device, address + at, 4, [1; 3]);
        driver::memset(api, raw, half(0), 4, 1, &bytes[..4])?;
        driver::memset(api, raw, half(4), 4, 1, &bytes[4..])
    })
}

/// Fills the first slice by the driver, if `element` is a word repeated, and gives its extent.
fn memset(stream: &Stream, place: Place<'_>, element: &[u8]) -> Result<Option<Extent>> {
    let Layout { extent: [width, height, _], site: Site::Linear(at), .. } = place.layout else {
        return Ok(None);
    };
    let pitch_bytes = if height == 1 { 0 } else { at.pitch_bytes };
    let alignment = at.address as usize | pitch_bytes | element.len();
    let repeats = |word: &&[u8]| {
        alignment.is_multiple_of(word.len()) && element.chunks(word.len()).all(|part| part == *word)
    };
    let word = [1, 2, 4].into_iter().filter_map(|size| element.get(..size)).find(repeats);
    let Some(word) = word.filter(|_| pitch_bytes <= stream.context().limits().copy_pitch_bytes)
    else {
        return Ok(None);
    };
    stream.submit(Work::Copy, &uses([place.memory; 2]), &mut |raw| {
        driver::memset(stream.context().api(), raw, at, width * element.len(), height, word)
    })?;
    Ok(Some([width, height, 1]))
}
