//! The driver's own copies and fills.

#![allow(unsafe_code, reason = "calls the driver's copy and fill functions")]

use std::ptr;

use cuda_sys::{self as sys, CUstream};

use super::Memory;
use crate::context::{Api, call};
use crate::layout::{Linear, Plan, Site, Space};
use crate::{Context, Result};

/// Queues `plan`, which was made from the places that `ends` belong to. It runs inside a `submit`
/// of those ends, and the caller waits before any borrow of host memory ends.
pub(super) fn copy(
    context: &Context,
    stream: CUstream,
    plan: Plan,
    ends: [Memory<'_>; 2],
) -> Result<()> {
    let api = context.api();
    if let (1, Site::Linear(from), Site::Linear(to)) = (plan.rows(), plan.from, plan.to) {
        let bytes = plan.bytes();
        // SAFETY: the plan lies inside both ends, which stay valid until the copy has run.
        unsafe {
            match (ends, from.space, to.space) {
                ([Memory::Host(host), _], _, Space::Device) => {
                    return call!(
                        api,
                        cuMemcpyHtoDAsync_v2(
                            to.address,
                            host.at(from.address).cast(),
                            bytes,
                            stream
                        )
                    );
                }
                ([_, Memory::Host(host)], Space::Device, _) => {
                    return call!(
                        api,
                        cuMemcpyDtoHAsync_v2(
                            host.at(to.address).cast(),
                            from.address,
                            bytes,
                            stream
                        )
                    );
                }
                (_, Space::Device | Space::Pinned, Space::Device | Space::Pinned) => {
                    return call!(api, cuMemcpyAsync(to.address, from.address, bytes, stream));
                }
                _ => {}
            }
        }
    }
    // What one call cannot describe goes a row at a time.
    let most_pitch = context.limits().copy_pitch_bytes;
    let too_wide = |site: Site| {
        site.linear().is_some_and(|at| at.pitch_bytes.max(plan.row_bytes()) > most_pitch)
    };
    let turned = matches!((plan.from, plan.to), (Site::Array(a), Site::Array(b)) if a.rows_are_layers != b.rows_are_layers);
    if turned || too_wide(plan.from) || too_wide(plan.to) {
        let rows = plan.pieces(plan.row_bytes().min(most_pitch));
        return rows.iter().try_for_each(|row| copy_box(context, stream, row, ends));
    }
    copy_box(context, stream, plan, ends)
}

/// One end of a 3D copy, in the driver's terms.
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

impl End {
    fn new(context: &Context, plan: &Plan, site: Site, memory: Memory<'_>, layers: bool) -> Self {
        let device = memory.resource().filter(|_| site.space() == Space::Device);
        let mut end = Self {
            kind: sys::CU_MEMORYTYPE_ARRAY,
            host: ptr::null_mut(),
            address: 0,
            array: ptr::null_mut(),
            origin: [0; 3],
            pitch_bytes: 0,
            slice_rows: 0,
            context: device.map_or(context, |resource| resource.context()).raw(),
        };
        match site {
            Site::Array(tile) => {
                let [x, y, z] = tile.origin;
                let x_bytes = x * plan.element_bytes;
                end.origin = if tile.rows_are_layers { [x_bytes, 0, y] } else { [x_bytes, y, z] };
            }
            Site::Linear(at) => {
                end.pitch_bytes = if plan.rows() == 1 { plan.row_bytes() } else { at.pitch_bytes };
                end.slice_rows = match plan.extent {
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
        match (memory, site) {
            (Memory::Host(host), Site::Linear(at)) => end.host = host.at(at.address),
            (Memory::Array(_, array), _) => end.array = array.handle.0,
            _ => {}
        }
        end
    }
}

/// The 3D form is used throughout: it alone has no rule about where a pitch came from.
fn copy_box(
    context: &Context,
    stream: CUstream,
    plan: Plan,
    [source, destination]: [Memory<'_>; 2],
) -> Result<()> {
    let layers = [plan.from, plan.to]
        .iter()
        .any(|site| matches!(site, Site::Array(tile) if tile.rows_are_layers));
    let from = End::new(context, &plan, plan.from, source, layers);
    let to = End::new(context, &plan, plan.to, destination, layers);
    let [_, height, depth] = plan.extent;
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
                WidthInBytes: plan.row_bytes(),
                Height: if layers { 1 } else { height },
                Depth: if layers { height } else { depth },
                $($extra)*
                ..Default::default()
            }
        };
    }
    let api = context.api();
    // SAFETY: as in `copy`; the descriptor names the plan's box and no other bytes.
    unsafe {
        if from.context == to.context {
            call!(api, cuMemcpy3DAsync_v2(&descriptor!(CUDA_MEMCPY3D {}), stream))
        } else {
            let peer = descriptor!(CUDA_MEMCPY3D_PEER {
                srcContext: from.context,
                dstContext: to.context,
            });
            call!(api, cuMemcpy3DPeerAsync(&peer, stream))
        }
    }
}

/// Queues a fill of `rows` rows of `row_bytes` at `at` with `word`, which has 1, 2 or 4 bytes and
/// divides the address, the pitch and the row. It runs inside a `submit` that writes those rows.
pub(super) fn memset(
    api: &Api,
    stream: CUstream,
    at: Linear,
    row_bytes: usize,
    rows: usize,
    word: &[u8],
) -> Result<()> {
    let (Linear { address, pitch_bytes: pitch, .. }, count) = (at, row_bytes / word.len());
    // SAFETY: the rows lie inside memory that stays valid until the fill has run.
    unsafe {
        match (word, rows) {
            (&[a], 1) => call!(api, cuMemsetD8Async(address, a, count, stream)),
            (&[a], _) => call!(api, cuMemsetD2D8Async(address, pitch, a, count, rows, stream)),
            (&[a, b], 1) => {
                call!(api, cuMemsetD16Async(address, u16::from_ne_bytes([a, b]), count, stream))
            }
            (&[a, b], _) => call!(
                api,
                cuMemsetD2D16Async(address, pitch, u16::from_ne_bytes([a, b]), count, rows, stream)
            ),
            (_, 1) => call!(
                api,
                cuMemsetD32Async(address, bytemuck::pod_read_unaligned(word), count, stream)
            ),
            _ => call!(
                api,
                cuMemsetD2D32Async(
                    address,
                    pitch,
                    bytemuck::pod_read_unaligned(word),
                    count,
                    rows,
                    stream
                )
            ),
        }
    }
}
