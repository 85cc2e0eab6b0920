//! An export for every function of the driver, and the hook for the process's exit.

#![allow(unsafe_code, reason = "exports C functions, and calls the C library")]

use std::ffi::*;

use cuda_sys::*;

use crate::machine;

macro_rules! functions {
    ($Library:ident, $Table:ident; $(fn $name:ident($($arg:ident: $ty:ty),*) -> $ret:ty;)*) => {$(
        #[unsafe(no_mangle)]
        #[allow(non_snake_case)]
        unsafe extern "C" fn $name($($arg: $ty),*) -> $ret {
            // SAFETY: it is the same function, so the caller keeps the same contract.
            machine::serve(&|driver| unsafe { driver.$name($($arg),*) })
        }
    )*};
}

// The rest of the generated file has no exports.
macro_rules! c_names {
    ($($unused:tt)*) => {};
}
use c_names as status;

include!("../../cuda-sys/src/generated/driver_functions.rs");

pub fn at_exit(hook: extern "C" fn()) {
    // SAFETY: the C library runs a shared library's hooks before it unloads it.
    unsafe { libc::atexit(hook) };
}

/// Ends the process from an exit hook, where `exit` may not be called again.
pub fn exit_now(code: u8) -> ! {
    // SAFETY: null stands for every open stream, and `_exit` asks for nothing.
    unsafe {
        libc::fflush(std::ptr::null_mut());
        libc::_exit(code.into())
    }
}
