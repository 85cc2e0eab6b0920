//! The runtime API. It translates its arguments, and then does what the driver's exports do.

mod descriptors;
mod device_exports;
mod formats;
mod memory_exports;
mod properties;
mod work_exports;

use std::ffi::{CStr, c_char, c_int};

use cuda_sys::*;

use super::Exports;
use super::serve::ask;
use crate::model::thread_number;

pub const EXPORTS: [Exports<RuntimeTable>; 3] =
    [device_exports::EXPORTS, memory_exports::EXPORTS, work_exports::EXPORTS];

/// Every other call makes a context current.
pub const NEED_NO_CONTEXT: &[&str] = &[
    "cudaDeviceCanAccessPeer",
    "cudaDeviceGetAttribute",
    "cudaDeviceReset",
    "cudaGetDevice",
    "cudaGetDeviceCount",
    "cudaGetDeviceProperties",
    "cudaSetDevice",
];

/// A table of the functions that have no status of their own.
pub fn infallible() -> RuntimeTable {
    RuntimeTable {
        cudaCreateChannelDesc: Some(channel_desc),
        cudaGetErrorName: Some(error_name),
        cudaGetErrorString: Some(error_string),
        cudaGetLastError: Some(take_last_error),
        cudaPeekAtLastError: Some(last_error),
        ..Default::default()
    }
}

/// What a host function gets, which may not reach the machine.
const UNAVAILABLE: &CStr = c"the fake GPU cannot be called from a host function";

extern "C" fn channel_desc(
    x: c_int,
    y: c_int,
    z: c_int,
    w: c_int,
    f: cudaChannelFormatKind,
) -> cudaChannelFormatDesc {
    // A call that did not take its machine would keep it alive.
    ask(|_| ());
    cudaChannelFormatDesc { x, y, z, w, f }
}

extern "C" fn error_name(status: cudaError_t) -> *const c_char {
    // The header promises these words.
    let name = status.name().unwrap_or("unrecognized error code");
    ask(|gpu| gpu.reasons.keep(name).as_ptr()).unwrap_or(UNAVAILABLE.as_ptr())
}

extern "C" fn error_string(status: cudaError_t) -> *const c_char {
    let text = ask(|gpu| gpu.reasons.explain(CUresult(status.0), status).as_ptr());
    text.unwrap_or(UNAVAILABLE.as_ptr())
}

extern "C" fn take_last_error() -> cudaError_t {
    let last = ask(|gpu| gpu.last_errors.remove(&thread_number()).unwrap_or(cudaSuccess));
    last.unwrap_or(cudaErrorNotPermitted)
}

extern "C" fn last_error() -> cudaError_t {
    let last = ask(|gpu| gpu.last_errors.get(&thread_number()).copied().unwrap_or(cudaSuccess));
    last.unwrap_or(cudaErrorNotPermitted)
}
