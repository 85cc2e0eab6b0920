//! Strided host memory that crosses the link as it lies, and is rearranged on the device.
//!
//! An upload is a plain copy of the stored bytes to scratch memory, then a kernel from there. An array
//! has no address, so the kernel writes packed rows, which a third copy takes to it. A download is the
//! same in reverse.

use super::kernels;
use super::thresholds::suits_rearranging;
use crate::copy::place::Transfer;
use crate::copy::{Allocation, Place};
use crate::layout::{Space, Tiling};
use crate::{Error, Result};

/// The most that is rearranged at a time. The link pauses between pieces, and two such blocks are a
/// quarter of what a context keeps by default.
const PIECE_BYTES: usize = if cfg!(miri) { 4 << 10 } else { 64 << 20 };
/// A piece follows the host's order, but is at least this wide: the driver is slow at shorter rows.
const PIECE_ROW_BYTES: usize = 512;

/// Does a strided copy, if the host would be slow to rearrange it and the device has the room.
pub(super) fn copy(transfer: &Transfer<'_>, copy: fn(&Transfer<'_>) -> Result<()>) -> Result<bool> {
    let (stream, upload) = (transfer.stream(), transfer.plan().from().is_strided());
    let ends = |it: &Transfer<'_>| [*it.plan().from(), *it.plan().to()];
    let (host, device) =
        (ends(transfer)[usize::from(!upload)], ends(transfer)[usize::from(upload)]);
    if device.space() != Space::Device
        || !suits_rearranging(&host)
        || !kernels::are_loaded(stream.context())
    {
        return Ok(false);
    }
    let bytes = host.bytes().min(PIECE_BYTES);
    let blocks = if device.linear().is_some() { 1 } else { 2 };
    let scratch: Vec<_> = match (0..blocks).map(|_| Allocation::new(stream, bytes)).collect() {
        Err(Error::OutOfMemory { .. }) => return Ok(false),
        scratch => scratch?,
    };
    let least_width = PIECE_ROW_BYTES / host.element_bytes();
    let tiling = Tiling::along(&host, PIECE_BYTES, host.axes_by_stride(), least_width);
    let (stored, rows) = (scratch[0].place(), scratch.get(1).map(Allocation::place));
    stream.step(&transfer.uses(), || {
        (0..tiling.count())
            .try_for_each(|index| copy_piece(&transfer.piece(&tiling, index), stored, rows, copy))
    })?;
    Ok(true)
}

/// `stored` and `rows` are scratch memory.
fn copy_piece<'a>(
    piece: &Transfer<'a>,
    stored: Place<'a>,
    rows: Option<Place<'a>>,
    copy: fn(&Transfer<'_>) -> Result<()>,
) -> Result<()> {
    let upload = piece.plan().from().space() == Space::Host;
    // Each step names its end that is nearer to the host first.
    let step = |near, far| if upload { piece.between(near, far) } else { piece.between(far, near) };
    let (host, device) = match upload {
        true => (piece.source(), piece.destination()),
        false => (piece.destination(), piece.source()),
    };
    let rows = rows.map(|rows| rows.packed_like(device.layout())).transpose()?;
    let as_it_lies = host.in_memory_order();
    let crossing = step(as_it_lies, stored.packed_like(as_it_lies.layout())?)?;
    let rearranging = step(stored.ordered_like(host.layout())?, rows.unwrap_or(device))?;
    let entering = rows.map(|rows| step(rows, device)).transpose()?;
    if upload {
        copy(&crossing)?;
        kernels::rearrange(&rearranging)?;
        entering.iter().try_for_each(copy)
    } else {
        entering.iter().try_for_each(copy)?;
        kernels::rearrange(&rearranging)?;
        copy(&crossing)
    }
}
