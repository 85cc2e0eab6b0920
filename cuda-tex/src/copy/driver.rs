//! The driver's own copies and fills.

#![allow(unsafe_code, reason = "calls the driver's copy and fill functions")]

use std::ptr;

use cuda_sys::{self as sys, CUstream};

use super::place::Transfer;
use super::{Memory, Place};
use crate::context::{Work, call};
use crate::layout::{Extent, Layout, Location, Side, Space};
use crate::{Result, Stream};

/// Queues a copy. If an end is borrowed host memory, this waits until the GPU has finished with it.
pub(super) fn copy(transfer: &Transfer<'_>) -> Result<()> {
    let stream = transfer.stream();
    // SAFETY: `submit` keeps the resources at the ends alive, and the wait below outlasts the use of
    // any other memory but a ring's, for which `Place::staging`'s caller has vouched.
    let queue =
        || stream.submit(Work::Copy, &transfer.uses(), |raw| unsafe { enqueue(transfer, raw) });
    if !transfer.borrows_host() {
        return queue();
    }
    stream.refuse_capture("copying ordinary host memory")?;
    // The driver may block this copy until the stream reaches it, so that wait is done here, where
    // it keeps no other thread from the stream.
    stream.submit(Work::Copy, &transfer.uses(), |_| Ok(()))?;
    stream.wait_quietly()?;
    // Part of a copy may be queued even if it failed.
    queue().and(match transfer.ends() {
        [_, Memory::Host(_)] => stream.finish_writing_host(),
        _ => stream.finish_reading_host(),
    })
}

/// # Safety
/// `raw` must be the transfer's stream, whose context is current. Both ends must stay valid, and be
/// used by nothing at odds with the copy, until it has run.
unsafe fn enqueue(transfer: &Transfer<'_>, raw: CUstream) -> Result<()> {
    let (api, layouts) = (transfer.stream().api(), [transfer.plan().from(), transfer.plan().to()]);
    let bytes = layouts[1].bytes();
    if layouts[1].rows() == 1 && layouts.iter().all(|layout| layout.linear().is_some()) {
        let [from, to] = End::both(transfer);
        // SAFETY: each end is one row of `bytes`.
        unsafe {
            match layouts.map(Layout::space) {
                [Space::Host, Space::Device] => {
                    return call!(
                        api,
                        cuMemcpyHtoDAsync_v2(to.address, from.host.cast(), bytes, raw)
                    );
                }
                [Space::Device, Space::Host] => {
                    return call!(
                        api,
                        cuMemcpyDtoHAsync_v2(to.host.cast(), from.address, bytes, raw)
                    );
                }
                [Space::Host, _] | [_, Space::Host] => {}
                // The plain call cannot reach another device's pool memory without peer access.
                _ if from.context != to.context => {
                    let ((to, target), (from, source)) =
                        ((to.address, to.context), (from.address, from.context));
                    return call!(api, cuMemcpyPeerAsync(to, target, from, source, bytes, raw));
                }
                _ => return call!(api, cuMemcpyAsync(to.address, from.address, bytes, raw)),
            }
        }
    }
    // What one call cannot describe goes a row at a time.
    let (most_pitch, row_bytes) =
        (transfer.stream().context().limits().copy_pitch_bytes, layouts[1].row_bytes());
    let too_wide =
        |end: &&Layout| end.linear().is_some_and(|at| at.pitch_bytes.max(row_bytes) > most_pitch);
    let turned = matches!(
        layouts.map(Layout::location),
        [Location::Array(a), Location::Array(b)] if a.rows_are_layers != b.rows_are_layers
    );
    if turned || layouts.iter().any(too_wide) {
        // SAFETY: each is a part of the same copy.
        return transfer
            .pieces(row_bytes.min(most_pitch))
            .try_for_each(|row| unsafe { enqueue_box(&row, raw) });
    }
    // SAFETY: the contract is the same.
    unsafe { enqueue_box(transfer, raw) }
}

/// One end of a copy, in the driver's terms.
struct End {
    kind: sys::CUmemorytype,
    host: *mut u8,
    address: u64,
    array: sys::CUarray,
    origin: [usize; 3],
    pitch_bytes: usize,
    slice_rows: usize,
    context: sys::CUcontext,
}

/// Whether the driver counts the copy's rows as slices, as it does a layered 1D array's.
fn rows_are_layers(transfer: &Transfer<'_>) -> bool {
    let ends = [transfer.plan().from(), transfer.plan().to()];
    ends.iter().any(|end| matches!(end.location(), Location::Array(at) if at.rows_are_layers))
}

impl End {
    #[inline]
    fn both(transfer: &Transfer<'_>) -> [Self; 2] {
        let (stream, plan, [from, to]) = (transfer.stream(), transfer.plan(), transfer.ends());
        let layers = rows_are_layers(transfer);
        [Self::new(stream, plan.from(), from, layers), Self::new(stream, plan.to(), to, layers)]
    }

    #[inline]
    fn new(stream: &Stream, layout: &Layout, memory: Memory<'_>, layers: bool) -> Self {
        let device = memory.resource().filter(|_| layout.space() == Space::Device);
        let mut end = Self {
            kind: sys::CU_MEMORYTYPE_ARRAY,
            host: ptr::null_mut(),
            address: 0,
            array: ptr::null_mut(),
            origin: [0; 3],
            pitch_bytes: 0,
            slice_rows: 0,
            context: device.map_or(stream.context(), |resource| resource.context()).raw(),
        };
        match layout.location() {
            Location::Array(at) => {
                let [x, y, z] = at.origin;
                let x_bytes = x * layout.element_bytes();
                end.origin = if at.rows_are_layers { [x_bytes, 0, y] } else { [x_bytes, y, z] };
            }
            Location::Strided(_) => unreachable!("the driver copies only rows"),
            Location::Linear(at) => {
                end.pitch_bytes =
                    if layout.rows() == 1 { layout.row_bytes() } else { at.pitch_bytes };
                end.slice_rows = match layout.extent() {
                    _ if layers => 1,
                    [_, height, 1] => height,
                    _ => at.slice_bytes / at.pitch_bytes,
                };
                (end.kind, end.address) = match at.space {
                    Space::Host => (sys::CU_MEMORYTYPE_HOST, 0),
                    Space::Pinned => (sys::CU_MEMORYTYPE_UNIFIED, at.address),
                    Space::Device => (sys::CU_MEMORYTYPE_DEVICE, at.address),
                };
            }
        }
        match memory {
            Memory::Host(host) => end.host = host.start.at(layout.address()),
            Memory::Array(array) => end.array = array.raw().handle.0,
            _ => {}
        }
        end
    }
}

/// The 3D form is used throughout: it alone has no rule about where a pitch came from.
///
/// # Safety
/// As for [`enqueue`].
unsafe fn enqueue_box(transfer: &Transfer<'_>, raw: CUstream) -> Result<()> {
    let ([from, to], layout) = (End::both(transfer), transfer.plan().to());
    let [height, depth] = match layout.extent() {
        [_, layers, _] if rows_are_layers(transfer) => [1, layers],
        [_, height, depth] => [height, depth],
    };
    macro_rules! descriptor {
        ($type:ident { $($extra:tt)* }) => {
            sys::$type {
                srcXInBytes: from.origin[0],
                srcY: from.origin[1],
                srcZ: from.origin[2],
                srcMemoryType: from.kind,
                srcHost: from.host.cast(),
                srcDevice: from.address,
                srcArray: from.array,
                srcPitch: from.pitch_bytes,
                srcHeight: from.slice_rows,
                dstXInBytes: to.origin[0],
                dstY: to.origin[1],
                dstZ: to.origin[2],
                dstMemoryType: to.kind,
                dstHost: to.host.cast(),
                dstDevice: to.address,
                dstArray: to.array,
                dstPitch: to.pitch_bytes,
                dstHeight: to.slice_rows,
                WidthInBytes: layout.row_bytes(),
                Height: height,
                Depth: depth,
                $($extra)*
                ..Default::default()
            }
        };
    }
    let api = transfer.stream().api();
    // SAFETY: the descriptor names the plan's box at each end, and no other bytes.
    unsafe {
        if from.context == to.context {
            call!(api, cuMemcpy3DAsync_v2(&descriptor!(CUDA_MEMCPY3D {}), raw))
        } else {
            let peer = descriptor!(CUDA_MEMCPY3D_PEER {
                srcContext: from.context,
                dstContext: to.context,
            });
            call!(api, cuMemcpy3DPeerAsync(&peer, raw))
        }
    }
}

/// Queues a fill of the first slice of `place`, which is not empty, and gives that slice's extent.
/// `None` if the driver cannot: it fills only linear memory, with a word of 1, 2 or 4 bytes.
pub(super) fn memset(stream: &Stream, place: Place<'_>, element: &[u8]) -> Result<Option<Extent>> {
    let (Memory::Linear(_), [width, height, _]) = (place.memory(), place.layout().extent()) else {
        return Ok(None);
    };
    Place::require_reach(stream, &[&place])?;
    let slice = place.region(Side::Destination, [0; 3], [width, height, 1])?;
    let (address, row_bytes) = (slice.layout().address(), slice.layout().row_bytes());
    let pitch = if height == 1 { 0 } else { slice.layout().pitch_bytes() };
    let alignment = address as usize | pitch | element.len();
    let repeats = |word: &&[u8]| {
        alignment.is_multiple_of(word.len()) && element.chunks(word.len()).all(|part| part == *word)
    };
    let word = [1, 2, 4].into_iter().filter_map(|size| element.get(..size)).find(repeats);
    let Some(word) = word.filter(|_| pitch <= stream.context().limits().copy_pitch_bytes) else {
        return Ok(None);
    };
    let (api, count) = (stream.api(), row_bytes / word.len());
    // SAFETY: these are the rows of `slice`, which `submit` keeps alive.
    stream.submit(Work::Copy, &[slice.used(true)], |raw| unsafe {
        let (short, int) =
            (|| bytemuck::pod_read_unaligned(word), || bytemuck::pod_read_unaligned(word));
        match (word.len(), height) {
            (1, 1) => call!(api, cuMemsetD8Async(address, word[0], count, raw)),
            (1, _) => call!(api, cuMemsetD2D8Async(address, pitch, word[0], count, height, raw)),
            (2, 1) => call!(api, cuMemsetD16Async(address, short(), count, raw)),
            (2, _) => call!(api, cuMemsetD2D16Async(address, pitch, short(), count, height, raw)),
            (_, 1) => call!(api, cuMemsetD32Async(address, int(), count, raw)),
            _ => call!(api, cuMemsetD2D32Async(address, pitch, int(), count, height, raw)),
        }
    })?;
    Ok(Some([width, height, 1]))
}
