//! Reads images, load options and kernels' arguments, on the terms of [`args`](super::args).

#![allow(clippy::missing_safety_doc, reason = "the terms are stated once, in `args`")]

use std::ffi::{CStr, c_char, c_uint, c_void};
use std::mem::MaybeUninit;
use std::ops::Range;
use std::ptr::{self, NonNull};

use cuda_ptx::binary::Binary;
use cuda_ptx::ptx::{Entry, ParamKind};
use cuda_sys::*;

use super::args::{List, non_null, read, swap, text};
use crate::calls::{LINKED_MAGIC, LINKED_TEXT, packed_params};
use crate::model::Id;
use crate::report::{Outcome, Refusal, require};

const FATBIN_MAGIC: &[u8] = b"\x50\xed\x55\xba";
/// How a cubin and an archive begin. Neither holds PTX.
const COMPILED_MAGICS: [&[u8]; 2] = [b"\x7fELF", b"!<arch>"];

/// A module image: the PTX that it is or holds.
pub unsafe fn image(pointer: *const c_void) -> Outcome<Vec<String>> {
    let start = non_null(pointer)?.cast::<u8>();
    let begins = |magic: &[u8]| {
        // SAFETY: a byte is read only after those before it matched a magic number. None of those
        // is NUL, and none is as long as a binary's header, so the image cannot have ended yet.
        (0..magic.len()).all(|index| unsafe { start.add(index).read() } == magic[index])
    };
    // SAFETY: a fatbin's header has its own size at byte 6, and the size of the rest at byte 8. The
    // fake's linker puts text that ends in NUL after its headers, and an image that is no binary is
    // such text.
    let bytes = unsafe {
        let text_len = |from| from + CStr::from_ptr(start.add(from).as_ptr().cast()).count_bytes();
        let len = if begins(LINKED_MAGIC) {
            text_len(LINKED_TEXT)
        } else if let Some(magic) = COMPILED_MAGICS.into_iter().find(|magic| begins(magic)) {
            magic.len()
        } else if begins(FATBIN_MAGIC) {
            let header_bytes = start.add(6).cast::<u16>().read_unaligned();
            usize::from(header_bytes) + start.add(8).cast::<u64>().read_unaligned() as usize
        } else {
            text_len(0)
        };
        NonNull::slice_from_raw_parts(start, len).as_ref()
    };
    ptx_in(bytes)
}

/// A path that ends in NUL, of a file with an [`image`].
pub unsafe fn image_file(path: *const c_char) -> Outcome<Vec<String>> {
    // SAFETY: by this module's terms.
    let path = unsafe { text(path) }?;
    let unreadable = |why| Refusal::new(CUDA_ERROR_FILE_NOT_FOUND, format!("{path}: {why}"));
    ptx_in(&std::fs::read(&path).map_err(unreadable)?)
}

fn ptx_in(image: &[u8]) -> Outcome<Vec<String>> {
    let text = |bytes: &[u8]| {
        let bytes = CStr::from_bytes_until_nul(bytes).map_or(bytes, CStr::to_bytes);
        // The strict form is many times as fast.
        str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes).into(), String::from)
    };
    Ok(if image.starts_with(LINKED_MAGIC) {
        vec![text(image.get(LINKED_TEXT..).unwrap_or_default())]
    } else if COMPILED_MAGICS.iter().any(|magic| image.starts_with(magic)) {
        Vec::new()
    } else if image.starts_with(FATBIN_MAGIC) {
        let binary = Binary::read(image)
            .map_err(|error| Refusal::new(CUDA_ERROR_INVALID_IMAGE, error.to_string()))?;
        binary.iter().flat_map(|binary| &binary.ptx).map(|ptx| text(ptx)).collect()
    } else {
        vec![text(image)]
    })
}

/// A launch's arguments.
pub struct KernelParams {
    // INVARIANT: null, or one valid pointer to each argument of the kernel being launched.
    pointers: *mut *mut c_void,
    buffer: Option<Packed>,
}

/// All the arguments in one buffer, with padding between them.
type Packed = Vec<MaybeUninit<u8>>;

/// One pointer for each parameter of the kernel that will be given to [`KernelParams::read`].
pub unsafe fn params(pointers: *mut *mut c_void) -> Outcome<KernelParams> {
    Ok(KernelParams { pointers, buffer: None })
}

/// A launch's `extra`: keys and values up to a null key, which give the arguments in one buffer.
pub unsafe fn extra(mut list: *mut *mut c_void) -> Outcome<Option<Packed>> {
    let (mut buffer, mut size) = (None, 0);
    // SAFETY: by this module's terms.
    unsafe {
        while !list.is_null() && read(list)? != CU_LAUNCH_PARAM_END {
            match (read(list)?, read(list.add(1))?) {
                (key, value) if key == CU_LAUNCH_PARAM_BUFFER_POINTER => {
                    buffer = Some(non_null(value.cast::<MaybeUninit<u8>>())?);
                }
                (key, value) if key == CU_LAUNCH_PARAM_BUFFER_SIZE => size = read(value.cast())?,
                (key, _) => return Err(Refusal::invalid(format!("{key:p} is no key of `extra`"))),
            }
            list = list.add(2);
        }
        Ok(buffer.map(|start| NonNull::slice_from_raw_parts(start, size).as_ref().to_vec()))
    }
}

impl KernelParams {
    pub fn or(self, buffer: Option<Packed>) -> Outcome<Self> {
        require!(self.pointers.is_null() || buffer.is_none(), "the arguments are given twice");
        Ok(Self { buffer, ..self })
    }

    /// Copies the arguments. Like the driver, this takes their count and sizes from the kernel.
    /// A struct's bytes become zero unless they are `wanted`, with the argument's position.
    pub fn read(
        &self,
        kernel: &Entry,
        wanted: Option<&[(usize, Range<usize>)]>,
    ) -> Outcome<Vec<Vec<u8>>> {
        let copy = |(index, (offset, size)): (usize, (usize, usize))| {
            let arg = if let Some(buffer) = &self.buffer {
                let len = buffer.len();
                require!(offset + size <= len, "argument {index} ends past the {len} bytes given");
                &buffer[offset..][..size]
            } else {
                require!(!self.pointers.is_null(), "the kernel's arguments are missing");
                // SAFETY: by the invariant, the list has an entry for this parameter.
                let arg = non_null(unsafe { self.pointers.add(index).read() })?;
                // SAFETY: by the invariant, it points to an argument of the parameter's size.
                unsafe { NonNull::slice_from_raw_parts(arg.cast(), size).as_ref() }
            };
            let is_struct = kernel.params[index].kind == ParamKind::Bytes;
            let Some(wanted) = wanted.filter(|_| is_struct) else { return Ok(bytes(arg).to_vec()) };
            let mut copy = vec![0; size];
            for (_, part) in wanted.iter().filter(|it| it.0 == index) {
                copy[part.clone()].copy_from_slice(bytes(&arg[part.clone()]));
            }
            Ok(copy)
        };
        packed_params(kernel).enumerate().map(copy).collect()
    }
}

fn bytes(argument: &[MaybeUninit<u8>]) -> &[u8] {
    // SAFETY: what came through a C function pointer has some value, as it has for the driver. Only
    // Miri can tell that padding was never written, and there padding is not `wanted`.
    unsafe { &*(ptr::from_ref(argument) as *const [u8]) }
}

/// A module load's option lists.
// INVARIANT: null, or valid for as many entries as the call's count argument says.
pub struct JitOptions<T>(*mut T);

/// As many entries as the count that will be given to [`JitOptions::logged`].
pub unsafe fn jit<T>(pointer: *mut T) -> Outcome<JitOptions<T>> {
    Ok(JitOptions(pointer))
}

/// As [`jit`]. The runtime's options have the driver's values.
pub unsafe fn runtime_jit(pointer: *mut cudaJitOption) -> Outcome<JitOptions<CUjit_option>> {
    Ok(JitOptions(pointer.cast()))
}

impl JitOptions<CUjit_option> {
    /// Tells the caller's logs how a load went, and passes its outcome on.
    pub fn logged(
        &self,
        values: &JitOptions<*mut c_void>,
        count: c_uint,
        load: Outcome<Id>,
    ) -> Outcome<Id> {
        self.write_logs(values, count, load.as_ref().err().map_or("", |why| &why.reason));
        load
    }

    /// Fills the logs that the caller asked for, and sets their sizes.
    fn write_logs(&self, values: &JitOptions<*mut c_void>, count: c_uint, error: &str) {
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
