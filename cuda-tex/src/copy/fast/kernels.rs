//! Copies and fills by the kernels of kernels.cu.

#![allow(unsafe_code, reason = "launches the built-in kernels")]

mod rearrange;

use std::ffi::{CStr, c_void};
use std::ptr;

use cuda_sys::{CUfunction, CUstream};

pub(super) use rearrange::rearrange;

use super::thresholds::{CELL_BYTES, suits_row_kernel, tile_kernel_lead_bytes, word_bytes};
use crate::context::{Api, Use, Work};
use crate::copy::place::Transfer;
use crate::copy::{Memory, Place, ViewObject};
use crate::layout::{Layout, Location, Space};
use crate::{Context, Kind, Result, Stream};

const PTX: &CStr =
    match CStr::from_bytes_with_nul(concat!(include_str!("kernels.ptx"), "\0").as_bytes()) {
        Ok(text) => text,
        Err(_) => panic!("kernels.ptx has a NUL"),
    };

/// The row kernel counts words in 32 bits, so it is launched for at most this much at a time.
const LAUNCH_BYTES: usize = 1 << 30;

/// `Rows` of kernels.cu.
#[repr(C)]
struct Rows {
    start: u64,
    pitch_bytes: u64,
    slice_bytes: u64,
}

/// `Tile` of kernels.cu: a rectangle of a surface, or else of linear memory, or else of a pattern.
#[derive(Default)]
#[repr(C)]
struct Tile {
    surface: u64,
    start: u64,
    pitch_bytes: u64,
    x_bytes: u32,
    y: u32,
}

/// The row kernel, the tile kernel, and the one that rearranges.
fn kernels(context: &Context) -> Option<[CUfunction; 3]> {
    let names = [c"cuda_tex_copy_rows", c"cuda_tex_copy_tile", c"cuda_tex_rearrange"];
    // SAFETY: this is the only call.
    unsafe { context.built_in_kernels(PTX, names) }
}

/// Loads the kernels, and says whether the driver could.
pub(super) fn are_loaded(context: &Context) -> bool {
    kernels(context).is_some()
}

/// Launches `threads` of a built-in kernel, in blocks of `block`.
///
/// # Safety
/// As for [`Api::launch`].
unsafe fn launch(
    api: &Api,
    stream: CUstream,
    kernel: CUfunction,
    threads: [usize; 2],
    block: [u32; 2],
    arguments: &mut [*mut c_void],
) -> Result<()> {
    let [across, down] = [0, 1].map(|axis| threads[axis].div_ceil(block[axis] as usize) as u32);
    // SAFETY: the contract is the same.
    unsafe {
        api.launch(kernel, [[across, down, 1], [block[0], block[1], 1]], 0, stream, arguments)
    }
}

fn pointer<T>(value: &T) -> *mut c_void {
    ptr::from_ref(value).cast_mut().cast()
}

/// Whether a kernel on `stream` can address `place`, or reach it through a 2D surface.
fn is_reachable(stream: &Stream, place: &Place<'_>) -> bool {
    let ours = place.memory().resource().is_some_and(|it| it.context() == stream.context());
    match place.memory() {
        Memory::Host(_) => false,
        Memory::Array(array) => {
            ours && array.raw().shape.kind == Kind::Array2D && array.raw().shape.surface
        }
        _ => ours || place.layout().space() == Space::Pinned,
    }
}

/// Queues the copy, if a kernel is faster.
pub(super) fn copy(transfer: &Transfer<'_>) -> Result<bool> {
    let (from, to) = (transfer.source(), transfer.destination());
    if from.layout().linear().is_some() && to.layout().linear().is_some() {
        copy_rows(transfer)
    } else {
        copy_tile(transfer.stream(), Origin::Place(from), to)
    }
}

/// Queues a fill, if `place` is a large part of a 2D array.
pub(in crate::copy) fn fill(stream: &Stream, place: Place<'_>, element: &[u8]) -> Result<bool> {
    let Memory::Array(_) = place.memory() else { return Ok(false) };
    copy_tile(stream, Origin::Pattern(std::array::from_fn(|at| element[at % element.len()])), place)
}

fn copy_rows(transfer: &Transfer<'_>) -> Result<bool> {
    let stream = transfer.stream();
    let suits = suits_row_kernel(transfer.plan())
        && [transfer.source(), transfer.destination()].iter().all(|end| is_reachable(stream, end));
    let Some([kernel, ..]) = suits.then(|| kernels(stream.context())).flatten() else {
        return Ok(false);
    };
    let rows = |end: &Layout| {
        let at = end.linear().expect("both ends are linear");
        Rows {
            start: at.address,
            pitch_bytes: at.pitch_bytes as u64,
            slice_bytes: at.slice_bytes as u64,
        }
    };
    stream.submit(Work::Copy, &transfer.uses(), |raw| {
        transfer.pieces(LAUNCH_BYTES).try_for_each(|piece| {
            let (layout, word) = (piece.plan().to(), word_bytes(piece.plan()));
            let (from, to, words) =
                (rows(piece.plan().from()), rows(layout), layout.bytes() / word);
            let numbers =
                [word, layout.row_bytes() / word, layout.extent()[1], words].map(|it| it as u32);
            let [a, b, c, d] = numbers.each_ref().map(pointer);
            let arguments = &mut [pointer(&from), pointer(&to), a, b, c, d];
            // SAFETY: these are the kernel's parameters, with which it copies the piece and no other
            // bytes. `submit` keeps both ends alive.
            unsafe { launch(stream.api(), raw, kernel, [words, 1], [256, 1], arguments) }
        })
    })?;
    Ok(true)
}

/// What the tile kernel reads.
enum Origin<'a> {
    Place(Place<'a>),
    Pattern([u8; CELL_BYTES]),
}

/// A place as the tile kernel takes it, with the surface that reaches it if it is in an array.
fn tile(place: &Place<'_>) -> Result<(Tile, Option<ViewObject>)> {
    let layout = place.layout();
    assert!(!layout.is_strided());
    let (Memory::Array(array), Location::Array(at)) = (place.memory(), layout.location()) else {
        let (start, pitch_bytes) = (layout.address(), layout.pitch_bytes() as u64);
        return Ok((Tile { start, pitch_bytes, ..Tile::default() }, None));
    };
    let surface = ViewObject::over_array(array, None)?;
    let (x_bytes, y) = ((at.origin[0] * layout.element_bytes()) as u32, at.origin[1] as u32);
    Ok((Tile { surface: surface.handle(), x_bytes, y, ..Tile::default() }, Some(surface)))
}

/// One end at least is in an array. A source that is a place comes from a `Transfer` to `to`.
fn copy_tile(stream: &Stream, origin: Origin<'_>, to: Place<'_>) -> Result<bool> {
    let (from, pattern) = match origin {
        Origin::Place(from) => (Some(from), Default::default()),
        Origin::Pattern(pattern) => (None, pattern),
    };
    let layout = to.layout();
    let lead_bytes = tile_kernel_lead_bytes(from.as_ref().map(Place::layout), layout)
        .filter(|_| from.iter().chain([&to]).all(|end| is_reachable(stream, end)));
    let Some((lead_bytes, [_, kernel, _])) =
        lead_bytes.and_then(|it| Some((it, kernels(stream.context())?)))
    else {
        return Ok(false);
    };
    assert!(from.is_none_or(|from| from.layout().extent() == layout.extent()));
    let (source, read_surface) = from.as_ref().map(tile).transpose()?.unwrap_or_default();
    let (destination, written_surface) = tile(&to)?;
    let uses = [
        from.as_ref().and_then(Place::used_as_source),
        to.used(true),
        read_surface.as_ref().map(|it| Use::read(it.resource())),
        written_surface.as_ref().map(|it| Use::write(it.resource())),
    ];
    // A 2D array has one slice, and its limits keep these far below `i32::MAX`.
    let numbers = [lead_bytes, layout.row_bytes(), layout.extent()[1]].map(|it| it as i32);
    let [a, b, c] = numbers.each_ref().map(pointer);
    let arguments = &mut [pointer(&source), pointer(&destination), pointer(&pattern), a, b, c];
    let cells = [(lead_bytes + layout.row_bytes()).div_ceil(CELL_BYTES), layout.extent()[1]];
    // SAFETY: these are the kernel's parameters, with which it touches the two places and no other
    // bytes. `submit` keeps them and their surfaces alive.
    stream.submit(Work::Copy, &uses, |raw| unsafe {
        launch(stream.api(), raw, kernel, cells, [16, 16], arguments)
    })?;
    Ok(true)
}
