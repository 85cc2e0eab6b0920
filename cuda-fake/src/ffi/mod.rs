//! The C function tables.

#![allow(unsafe_code, reason = "follows the pointers that C callers pass")]

#[macro_use]
mod export;

mod args;
mod code_args;
mod context_exports;
mod copy_exports;
mod descriptors;
mod exported;
mod external_exports;
mod gl_exports;
mod host;
mod memory_exports;
mod module_exports;
mod runtime;
mod serve;
mod work_exports;

use std::sync::{Arc, Mutex};

use cuda_sys::*;

pub(super) use code_args::KernelParams;
pub use exported::ExportedHandle;
pub(super) use exported::{HandleKey, new_handle};
pub(super) use host::{HostAddress, HostBytes, HostFunction, HostPointer};

use super::state::State;
use export::Exports;

const DRIVER: [Exports<DriverTable>; 7] = [
    context_exports::EXPORTS,
    copy_exports::EXPORTS,
    external_exports::EXPORTS,
    gl_exports::EXPORTS,
    memory_exports::EXPORTS,
    module_exports::EXPORTS,
    work_exports::EXPORTS,
];

/// A driver and a runtime for `state`, with the functions that CUDA had at `version`.
pub(super) fn libraries(state: &Arc<Mutex<State>>, version: i32) -> (Driver, Runtime) {
    let (mut driver, mut runtime) = (DriverTable::default(), runtime::infallible());
    DRIVER.iter().for_each(|exports| (exports.fill)(&mut driver, version));
    runtime::EXPORTS.iter().for_each(|exports| (exports.fill)(&mut runtime, version));
    // SAFETY: each function touches only the memory that its documented arguments describe, for no
    // longer than the documentation allows, and writes its results whenever it reports success.
    unsafe {
        (
            Driver::from_table_with(driver, serve::selector(state)),
            Runtime::from_table_with(runtime, serve::selector(state)),
        )
    }
}

/// The export that `function` names, with or without its version suffix.
#[track_caller]
pub(super) fn export(function: &str) -> &'static str {
    let names = || {
        let runtime = runtime::EXPORTS.iter().map(|exports| exports.names);
        DRIVER.iter().map(|exports| exports.names).chain(runtime).flatten().copied()
    };
    let exact = names().find(|name| *name == function);
    match exact.or_else(|| names().find(|name| name.strip_suffix("_v2") == Some(function))) {
        Some(name) => name,
        None => panic!("the fake GPU has no function `{function}`"),
    }
}
