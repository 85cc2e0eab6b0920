//! Turns C arguments into values that safe code can use.
//!
//! Every function here is unsafe on the same terms: its argument comes from the call being served,
//! is null or valid for what the function's summary says, and the result does not outlive the call.

#![allow(clippy::missing_safety_doc, reason = "the terms are stated once, above")]

use std::ffi::{CStr, c_char, c_uint, c_void};
use std::ptr::{self, NonNull};

use cuda_sys::*;

use super::HostPointer;
use crate::calls::{LINKED_MAGIC, LINKED_TEXT, Memory};
use crate::model::Id;
use crate::report::{Outcome, Refusal, require};
use cuda_ptx::binary::Binary;
use cuda_ptx::ptx::Entry;

fn non_null<T>(pointer: *const T) -> Outcome<NonNull<T>> {
    NonNull::new(pointer.cast_mut()).ok_or_else(|| Refusal::invalid("a pointer argument is null"))
}

/// Where a result goes, if anywhere.
// INVARIANT: null, or valid for a write of `T` until the call returns.
pub struct Out<T>(*mut T);

impl<T> Out<T> {
    pub fn set(&self, value: T) {
        if !self.0.is_null() {
            // SAFETY: by the invariant.
            unsafe { self.0.write_unaligned(value) };
        }
    }
}

impl<T> Out<*mut T> {
    pub fn handle(&self, id: Id) {
        self.set(handle(id));
    }
}

pub fn handle<T>(id: Id) -> *mut T {
    ptr::without_provenance_mut(id as usize)
}

/// A result that must have somewhere to go.
pub unsafe fn out<T>(pointer: *mut T) -> Outcome<Out<T>> {
    Ok(Out(non_null(pointer)?.as_ptr()))
}

/// A result that the caller may decline.
pub unsafe fn maybe<T>(pointer: *mut T) -> Outcome<Out<T>> {
    Ok(Out(pointer))
}

/// A value to read.
pub unsafe fn read<T: Copy>(pointer: *const T) -> Outcome<T> {
    // SAFETY: by this module's terms.
    Ok(unsafe { non_null(pointer)?.read_unaligned() })
}

/// A value to read and then replace.
pub unsafe fn swap<T: Copy>(pointer: *mut T) -> Outcome<(T, Out<T>)> {
    // SAFETY: by this module's terms.
    Ok((unsafe { read(pointer) }?, Out(pointer)))
}

/// A handle, which is never followed.
pub unsafe fn id<T>(handle: *mut T) -> Outcome<Id> {
    Ok(handle.addr() as Id)
}

/// A device address.
pub unsafe fn address(address: CUdeviceptr) -> Outcome<Memory> {
    Ok(Memory::Address(address))
}

/// One end of a copy, on the terms of [`HostPointer::new`].
pub unsafe fn host(pointer: *const c_void) -> Outcome<Memory> {
    // SAFETY: passed on to the caller.
    unsafe { host_range(pointer) }.map(Memory::Host)
}

/// The first of a list of addresses, as one end of a copy. It is read as a pointer, so that it
/// keeps the provenance that it was stored with.
pub unsafe fn listed_host(list: *mut u64) -> Outcome<Memory> {
    // SAFETY: passed on to the caller.
    unsafe { host(read(list.cast::<*const c_void>())?) }
}

/// The start of a range, on the terms of [`HostPointer::new`].
pub unsafe fn host_range(pointer: *const c_void) -> Outcome<HostPointer> {
    // SAFETY: passed on to the caller.
    Ok(unsafe { HostPointer::new(pointer) })
}

/// A string that ends in NUL.
pub unsafe fn text(pointer: *const c_char) -> Outcome<String> {
    // SAFETY: by this module's terms.
    Ok(unsafe { CStr::from_ptr(non_null(pointer)?.as_ptr()) }.to_string_lossy().into_owned())
}

/// A module image: the PTX that it is or holds. A cubin has none.
pub unsafe fn image(pointer: *const c_void) -> Outcome<Vec<String>> {
    let start = non_null(pointer)?.cast::<u8>();
    let begins = |magic: &[u8]| {
        // SAFETY: a byte is read only after those before it matched a magic number. None of those
        // is NUL, and none is as long as a binary's header, so the image cannot have ended yet.
        (0..magic.len()).all(|index| unsafe { start.add(index).read() } == magic[index])
    };
    if begins(LINKED_MAGIC) {
        // SAFETY: the fake's linker made this image, and put text that ends in NUL there.
        return unsafe { text(start.add(LINKED_TEXT).as_ptr().cast()) }.map(|text| vec![text]);
    }
    if begins(b"\x7fELF") || begins(b"!<arch>") {
        return Ok(Vec::new());
    }
    if begins(b"\x50\xed\x55\xba") {
        // SAFETY: a fatbin's header has its own size at byte 6, and the size of the rest at byte 8.
        let bytes = unsafe {
            let header_bytes = start.add(6).cast::<u16>().read_unaligned();
            let len = u64::from(header_bytes) + start.add(8).cast::<u64>().read_unaligned();
            NonNull::slice_from_raw_parts(start, len as usize).as_ref()
        };
        let binary = Binary::read(bytes)
            .map_err(|error| Refusal::new(CUDA_ERROR_INVALID_IMAGE, error.to_string()))?;
        let texts = binary.iter().flat_map(|binary| &binary.ptx);
        return Ok(texts.map(|text| String::from_utf8_lossy(text).into_owned()).collect());
    }
    // SAFETY: an image that is no binary is text that ends in NUL.
    unsafe { text(pointer.cast()) }.map(|text| vec![text])
}

/// Room for a list of results.
// INVARIANT: valid for writes of as many `T` as the call's count argument says.
pub struct List<T>(NonNull<T>);

/// Room for as many values as the count that will be given to [`List::fill`].
pub unsafe fn list<T>(pointer: *mut T) -> Outcome<List<T>> {
    non_null(pointer).map(List)
}

impl<T> List<T> {
    pub fn fill(&self, count: usize, values: impl Iterator<Item = T>) {
        for (index, value) in values.take(count).enumerate() {
            // SAFETY: `index` is below the count.
            unsafe { self.0.add(index).write_unaligned(value) };
        }
    }
}

impl List<c_char> {
    /// Writes as much of `text` as fits before a NUL, and gives how much that was.
    pub fn text(&self, count: usize, text: &str) -> usize {
        let kept = text.len().min(count.saturating_sub(1));
        self.fill(count, text.bytes().take(kept).chain([0]).map(|byte| byte as c_char));
        kept
    }
}

/// A launch's `kernelParams`.
// INVARIANT: null, or one valid pointer to each argument of the kernel being launched.
pub struct KernelParams(*mut *mut c_void);

/// One pointer for each parameter of the kernel that will be given to [`KernelParams::read`].
pub unsafe fn params(pointer: *mut *mut c_void) -> Outcome<KernelParams> {
    Ok(KernelParams(pointer))
}

impl KernelParams {
    /// Copies the arguments. Like the driver, this takes their count and sizes from the kernel.
    pub fn read(&self, kernel: &Entry) -> Outcome<Vec<Vec<u8>>> {
        require!(
            kernel.params.is_empty() || !self.0.is_null(),
            "the kernel's arguments are missing"
        );
        let copy = |(index, size): (usize, usize)| {
            // SAFETY: by the invariant, the list has an entry for this parameter.
            let arg = non_null(unsafe { self.0.add(index).read() })?;
            // SAFETY: by the invariant, it points to an argument of the parameter's size.
            Ok(unsafe { NonNull::slice_from_raw_parts(arg.cast::<u8>(), size).as_ref() }.to_vec())
        };
        kernel.params.iter().map(|param| param.size_bytes).enumerate().map(copy).collect()
    }
}

/// A module load's option lists.
// INVARIANT: null, or valid for as many entries as the call's count argument says.
pub struct JitOptions<T>(*mut T);

/// As many entries as the count that will be given to [`JitOptions::write_logs`].
pub unsafe fn jit<T>(pointer: *mut T) -> Outcome<JitOptions<T>> {
    Ok(JitOptions(pointer))
}

impl JitOptions<CUjit_option> {
    /// Fills the logs that the caller asked for, and sets their sizes.
    pub fn write_logs(&self, values: &JitOptions<*mut c_void>, count: c_uint, error: &str) {
        if self.0.is_null() || values.0.is_null() {
            return;
        }
        let value_of = |wanted| {
            // SAFETY: by the invariant.
            let index =
                (0..count as usize).find(|&index| unsafe { self.0.add(index).read() } == wanted)?;
            // SAFETY: by the invariant.
            unsafe { swap(values.0.add(index)) }.ok()
        };
        for (buffer, size, text) in [
            (CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES, error),
            (CU_JIT_INFO_LOG_BUFFER, CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES, ""),
        ] {
            // The contract makes the one option's value a buffer of the other's size.
            if let (Some((buffer, _)), Some((size, written))) = (value_of(buffer), value_of(size))
                && let Some(buffer) = NonNull::new(buffer.cast::<c_char>())
            {
                written.set(ptr::without_provenance_mut(
                    List(buffer).text(size.addr() as c_uint as usize, text),
                ));
            }
        }
    }
}

/// The function, if any, that gives a block size's dynamic shared memory.
pub unsafe fn callback(function: CUoccupancyB2DSize) -> Outcome<Option<impl Fn(i32) -> usize>> {
    // SAFETY: the caller passed it to be called with block sizes.
    Ok(function.map(|function| move |threads| unsafe { function(threads) }))
}

/// The untyped value of a pool attribute, to be taken as 64 bits only for attributes of that size.
pub struct Wide(NonNull<u64>);

/// See [`Wide`].
pub unsafe fn wide(pointer: *mut c_void) -> Outcome<Wide> {
    non_null(pointer.cast()).map(Wide)
}

impl Wide {
    pub fn get(&self) -> u64 {
        // SAFETY: by the type's terms.
        unsafe { self.0.read_unaligned() }
    }

    pub fn set(&self, value: u64) {
        Out(self.0.as_ptr()).set(value);
    }
}
