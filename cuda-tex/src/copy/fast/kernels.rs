//! Copies and fills by the kernels of kernels.cu.

#![allow(unsafe_code, reason = "loads and launches the built-in kernels")]

use std::ffi::{CStr, c_void};
use std::ptr;

use cuda_sys::{CUfunction, CUmodule, CUstream};

use super::Kept;
use crate::context::{Api, Disposal, Handle, Object, Use, Work, call};
use crate::copy::transfer::uses;
use crate::copy::{Memory, Under, access};
use crate::layout::{Plan, Site, Space};
use crate::{Context, Kind, Result, Stream};

const PTX: &str = concat!(include_str!("kernels.ptx"), "\0");

/// INVARIANT: the functions are the module's, which is loaded until the context closes.
#[derive(Clone, Copy)]
pub(super) struct Kernels {
    module: Handle<CUmodule>,
    rows: Handle<CUfunction>,
    tile: Handle<CUfunction>,
}

impl Kernels {
    fn of(context: &Context) -> Option<Self> {
        *context.cache::<Kept>().kernels.get_or_init(|| Self::load(context.api()).ok())
    }

    fn load(api: &Api) -> Result<Self> {
        let (_entered, mut module) = (api.enter()?, ptr::null_mut());
        // SAFETY: it writes one local, and reads PTX that ends in a NUL.
        unsafe { call!(api, cuModuleLoadData(&mut module, PTX.as_ptr().cast())) }?;
        let function = |name: &CStr| {
            let mut function = ptr::null_mut();
            // SAFETY: it writes one local, and reads a C string.
            unsafe { call!(api, cuModuleGetFunction(&mut function, module, name.as_ptr())) }?;
            // SAFETY: the function was just found. If this fails, its first launch loads it, which
            // waits for the device.
            let _ = unsafe { call!(api, cuFuncLoad(function)) };
            Ok(Handle(function))
        };
        match (function(c"cuda_tex_copy_rows"), function(c"cuda_tex_copy_tile")) {
            (Ok(rows), Ok(tile)) => Ok(Self { module: Handle(module), rows, tile }),
            (Err(error), _) | (_, Err(error)) => {
                // SAFETY: nothing has used the module.
                unsafe { call!(api, cuModuleUnload(module)) }.and(Err(error))
            }
        }
    }
}

impl Object for Kernels {
    fn disposal(&self) -> Disposal {
        Disposal::Stalls { bytes: PTX.len() }
    }

    fn destroy(self: Box<Self>, api: &Api) -> Result<()> {
        // SAFETY: the context is closing, so its work has finished and there will be no more.
        unsafe { call!(api, cuModuleUnload(self.module.0)) }
    }
}

/// Launches `threads` of a built-in kernel, in blocks of `block`.
///
/// # Safety
/// `arguments` must be the kernel's, and describe memory that stays valid until it has run.
unsafe fn launch(
    api: &Api,
    stream: CUstream,
    kernel: Handle<CUfunction>,
    threads: [usize; 2],
    block: [u32; 2],
    arguments: &mut [*mut c_void],
) -> Result<()> {
    let [across, down] = [0, 1].map(|axis| threads[axis].div_ceil(block[axis] as usize) as u32);
    let size = [[across, down, 1], [block[0], block[1], 1]];
    // SAFETY: the function is loaded, and the caller vouches for the rest.
    unsafe { api.launch(kernel.0, size, 0, stream, arguments) }
}

fn pointer<T>(value: &T) -> *mut c_void {
    ptr::from_ref(value).cast_mut().cast()
}

/// Queues the copy, or gives `None` if the driver should.
pub(in crate::copy) fn copy(
    stream: &Stream,
    plan: Plan,
    ends: [Memory<'_>; 2],
) -> Option<Result<()>> {
    if plan.rows() == 1 && !plan.joins_pinned_ends() {
        return None;
    }
    let reachable = |(site, end): (Site, Memory<'_>)| match site.space() {
        Space::Host => false,
        Space::Pinned => true,
        Space::Device => {
            end.resource().is_some_and(|resource| resource.context() == stream.context())
        }
    };
    if ![(plan.from, ends[0]), (plan.to, ends[1])].into_iter().all(reachable) {
        return None;
    }
    match (plan.from, plan.to) {
        (Site::Linear(_), Site::Linear(_)) => copy_rows(stream, plan, ends),
        _ => copy_tile(stream, plan, ends, None),
    }
}

/// Queues a fill of `plan.to`, or gives `None` if that is not a large part of a 2D array.
pub(in crate::copy) fn fill(
    stream: &Stream,
    plan: Plan,
    memory: Memory<'_>,
    element: &[u8],
) -> Option<Result<()>> {
    let Memory::Array(..) = memory else { return None };
    let pattern = std::array::from_fn(|at| element[at % element.len()]);
    copy_tile(stream, plan, [memory; 2], Some(pattern))
}

fn copy_rows(stream: &Stream, plan: Plan, ends: [Memory<'_>; 2]) -> Option<Result<()>> {
    if !plan.suits_row_kernel() {
        return None;
    }
    let (kernel, api) = (Kernels::of(stream.context())?.rows, stream.context().api());
    let queue = |raw, piece: Plan| {
        let strides = |site: Site| {
            site.linear()
                .map_or([0; 3], |at| [at.address, at.pitch_bytes as u64, at.slice_bytes as u64])
        };
        let (from, to, word) = (strides(piece.from), strides(piece.to), piece.word_bytes());
        let numbers = [word, piece.row_bytes() / word, piece.extent[1], piece.bytes() / word]
            .map(|number| number as u32);
        let [a, b, c, d] = numbers.each_ref().map(pointer);
        // SAFETY: the kernel copies the piece and no other bytes, inside a `submit` of both ends.
        unsafe {
            launch(
                api,
                raw,
                kernel,
                [piece.bytes() / word, 1],
                [256, 1],
                &mut [pointer(&from), pointer(&to), a, b, c, d],
            )
        }
    };
    // The kernel counts in 32 bits.
    Some(stream.submit(Work::Copy, &uses(ends), &mut |raw| {
        plan.pieces(1 << 30).iter().try_for_each(|piece| queue(raw, piece))
    }))
}

/// With a `pattern`, the source is not read.
fn copy_tile(
    stream: &Stream,
    plan: Plan,
    ends: [Memory<'_>; 2],
    pattern: Option<[u8; 16]>,
) -> Option<Result<()>> {
    let has_surface = |end: &Memory<'_>| !matches!(end, Memory::Array(_, array) if array.shape.kind != Kind::Array2D || !array.shape.surface);
    let lead_bytes =
        plan.tile_kernel_lead_bytes(pattern.is_some()).filter(|_| ends.iter().all(has_surface))?;
    let (kernel, api) = (Kernels::of(stream.context())?.tile, stream.context().api());
    let describe = |site: Site, end: Memory<'_>| match (site, end) {
        (Site::Array(tile), Memory::Array(storage, array)) => {
            let (resource, surface) = access(storage, Under::Array(array), None)?;
            let corner = bytemuck::cast(
                [tile.origin[0] * plan.element_bytes, tile.origin[1]].map(|at| at as u32),
            );
            Ok(([surface, 0, 0, corner], Some(resource)))
        }
        _ => {
            Ok(([0, site.address(), site.linear().map_or(0, |at| at.pitch_bytes as u64), 0], None))
        }
    };
    let queue = || -> Result<()> {
        let from: Result<_> =
            if pattern.is_some() { Ok(([0; 4], None)) } else { describe(plan.from, ends[0]) };
        let ((from, source), (to, destination)) = (from?, describe(plan.to, ends[1])?);
        let [read, written] = uses(ends);
        let uses =
            [read, written, source.as_ref().map(Use::read), destination.as_ref().map(Use::write)];
        let (pattern, numbers) = (
            pattern.unwrap_or_default(),
            [lead_bytes, plan.row_bytes(), plan.rows()].map(|number| number as i32),
        );
        let [a, b, c] = numbers.each_ref().map(pointer);
        let cells = [(lead_bytes + plan.row_bytes()).div_ceil(16), plan.rows()];
        // SAFETY: the kernel copies the plan and no other bytes, inside a `submit` of both ends and
        // their surfaces.
        stream.submit(Work::Copy, &uses, &mut |raw| unsafe {
            launch(
                api,
                raw,
                kernel,
                cells,
                [16, 16],
                &mut [pointer(&from), pointer(&to), pointer(&pattern), a, b, c],
            )
        })
    };
    Some(queue())
}
