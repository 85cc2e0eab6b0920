//! Which copies a built-in kernel, or the driver's queue, does faster. Each number is where the two
//! routes took the same time on an H100. Under Miri most sizes are smaller, so that tests reach them.

use std::ops::ControlFlow::{Break, Continue};

use crate::layout::{Channels, Layout, Location, Plan, Space};

/// Below this a launch costs more than the driver's slower copy.
const KERNEL_BYTES: usize = if cfg!(miri) { 4 << 10 } else { 2 << 20 };
/// The driver has no fill for arrays, so the kernel pays sooner: the other way takes several copies.
/// Under Miri, loading the kernels takes seconds, which a test with small arrays is spared.
const FILL_KERNEL_BYTES: usize = if cfg!(miri) { 32 << 10 } else { 4 << 10 };
/// The driver's cost is by the row, and the kernel's by the word. So the kernel takes this many
/// rows or more, if each has few words, or where it must cross the link, few bytes.
const MANY_ROWS: usize = 4096;
const FEW_WORDS: usize = 32;
const FEW_BYTES: usize = 64;
/// With words this wide, the kernel is faster for long rows too.
const WIDE_WORD_BYTES: usize = 8;
/// The most that a thread moves at once, and what a surface access of that size is aligned to.
pub(super) const CELL_BYTES: usize = 16;

/// Above this a ring is as fast as the driver's queue.
const INLINE_BYTES: usize = if cfg!(miri) { 1 << 10 } else { 48 << 10 };
/// The driver's queue holds about this many uploads, each with its bytes.
const QUEUE_DEPTH: usize = 1024;

/// Whether an upload is short enough for the driver's queue. A full queue of such uploads stays
/// within the budget for staging.
pub(super) fn suits_inlining(bytes: usize, staging_bytes: usize) -> bool {
    bytes <= INLINE_BYTES.min(staging_bytes / QUEUE_DEPTH)
}

/// In ordinary host memory, each row costs the driver about as much as this many more bytes.
const DRIVER_ROW_BYTES: usize = 2 << 10;
/// A strided copy with no ring is packed on the host first, in pieces that each wait for the GPU.
const PACKING_FACTOR: usize = 3;

/// How long a flat copy the driver would do in the time of this one, to or from ordinary host memory.
pub(super) fn driver_bytes(plan: &Plan) -> usize {
    let layout = plan.to();
    let passes = if plan.from().is_strided() || layout.is_strided() { PACKING_FACTOR } else { 1 };
    layout
        .bytes()
        .saturating_mul(passes)
        .saturating_add(layout.rows().saturating_mul(DRIVER_ROW_BYTES))
}

/// One thread of the host moves this many channels in the time that scratch memory, a launch and two
/// turns between the GPU's engines take.
const REARRANGED_CHANNELS: usize = if cfg!(miri) { 512 } else { 40 << 10 };
/// The host copies runs this long as fast in any order.
const LONG_RUN_BYTES: usize = 512;

/// Whether a strided host layout is better rearranged by a kernel: it is large, its runs are short,
/// and there is more to do than to leave out its gaps.
pub(super) fn suits_rearranging(host: &Layout) -> bool {
    let (at, element_bytes) = (host.strided().expect("it is strided"), host.element_bytes());
    let is_whole = at.channels == Channels::one(element_bytes);
    let axes = host.extent().into_iter().zip(at.strides_bytes).filter(|axis| axis.0 > 1);
    let extend = |run: usize, (length, stride): (usize, isize)| match stride == run as isize {
        true => Continue(run * length),
        false => Break(run),
    };
    let (Continue(run_bytes) | Break(run_bytes)) = axes.clone().try_fold(element_bytes, extend);
    let strides = [0, at.channels.stride_bytes].into_iter().chain(axes.map(|axis| axis.1));
    let is_in_order = at.channels.stored_bytes() == element_bytes && strides.is_sorted();
    host.count() * at.channels.count >= REARRANGED_CHANNELS
        && element_bytes <= LONG_RUN_BYTES
        && !(is_in_order || (is_whole && run_bytes >= LONG_RUN_BYTES))
}

/// The widest word, up to a cell, that divides the row and every address and stride in use.
pub(super) fn word_bytes(plan: &Plan) -> usize {
    let [_, height, depth] = plan.to().extent();
    let used = |stride: usize, count: usize| if count > 1 { stride } else { 0 };
    let ends = [plan.from(), plan.to()].into_iter().filter_map(Layout::linear);
    let bits = ends
        .map(|at| at.address as usize | used(at.pitch_bytes, height) | used(at.slice_bytes, depth));
    // The lowest bit that is set in any of them.
    1 << bits.fold(plan.to().row_bytes() | CELL_BYTES, |all, bits| all | bits).trailing_zeros()
}

/// Whether a copy between linear ends goes faster by the row kernel.
pub(super) fn suits_row_kernel(plan: &Plan) -> bool {
    let (layout, spaces) = (plan.to(), [plan.from().space(), plan.to().space()]);
    if layout.element_bytes() > KERNEL_BYTES {
        return false;
    }
    match spaces {
        // The driver would do this copy on the calling thread, after waiting for the stream.
        [Space::Pinned, Space::Pinned] => true,
        _ if layout.rows() == 1 => false,
        [Space::Device, Space::Device] => {
            let word_bytes = word_bytes(plan);
            (layout.rows() >= MANY_ROWS && layout.row_bytes() / word_bytes <= FEW_WORDS)
                || (word_bytes >= WIDE_WORD_BYTES && layout.bytes() >= KERNEL_BYTES)
        }
        _ => layout.rows() >= MANY_ROWS && layout.row_bytes() <= FEW_BYTES,
    }
}

/// If a copy to or from a 2D array, or with no source a fill of one, suits the tile kernel: how far
/// into a cell its rows start, which must be the same in each array.
pub(super) fn tile_kernel_lead_bytes(from: Option<&Layout>, to: &Layout) -> Option<usize> {
    let lead = |end: &Layout| match end.location() {
        Location::Array(at) => Some(at.origin[0] * end.element_bytes() % CELL_BYTES),
        _ => None,
    };
    let on_device = from.into_iter().chain([to]).all(|end| end.space() == Space::Device);
    // The kernel writes linear memory that is not aligned to a word too slowly.
    let aligned =
        to.linear().is_none_or(|at| (at.address as usize | at.pitch_bytes).is_multiple_of(4));
    let large = to.rows() > 1 && to.bytes() >= KERNEL_BYTES;
    let large = if from.is_some() { large } else { to.bytes() >= FILL_KERNEL_BYTES };
    match (from.and_then(lead), lead(to)) {
        (Some(from), Some(to)) if from != to => None,
        (from, to) => from.or(to).filter(|_| on_device && large && aligned),
    }
}
