//! The C function table, and the way from a call to its machine.

#![allow(unsafe_code, reason = "follows the pointers that C callers pass")]

mod args;
mod descriptors;
mod host;
#[macro_use]
mod export;
mod gl_exports;
mod memory_exports;
mod work_exports;

use std::cell::Cell;
use std::mem::ManuallyDrop;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex};

use cuda_sys::*;

pub(super) use args::KernelParams;
pub(super) use host::{HostBytes, HostPointer};

use super::model::{exclusively, process_id};
use super::report::{Outcome, Refusal, ViolationKind};
use super::state::State;

thread_local! {
    /// C function pointers carry no state, so a driver leaves its machine here just before each
    /// call. The call takes it, so there is never anything for a destructor to do.
    static SELECTED: ManuallyDrop<Cell<Option<Arc<Mutex<State>>>>> = const { ManuallyDrop::new(Cell::new(None)) };
}

/// A driver for `state`, with the functions that CUDA had at `version`.
pub(super) fn driver(state: &Arc<Mutex<State>>, version: i32) -> Driver {
    let mut table = DriverTable::default();
    memory_exports::fill(&mut table, version);
    work_exports::fill(&mut table, version);
    gl_exports::fill(&mut table, version);
    let state = Arc::clone(state);
    let select = move || SELECTED.with(|selected| selected.set(Some(Arc::clone(&state))));
    // SAFETY: each function touches only the memory that its documented arguments describe, for no
    // longer than the documentation allows, and writes its results whenever it reports success.
    unsafe { Driver::from_table_with(table, select) }
}

/// The export that `function` names, with or without its version suffix.
#[track_caller]
pub(super) fn export(function: &str) -> &'static str {
    let lists = [memory_exports::NAMES, work_exports::NAMES, gl_exports::NAMES];
    let names = || lists.into_iter().flatten().copied();
    let exact = names().find(|name| *name == function);
    match exact.or_else(|| names().find(|name| name.strip_suffix("_v2") == Some(function))) {
        Some(name) => name,
        None => panic!("the fake GPU has no function `{function}`"),
    }
}

/// Serves one call: counts it, fails it if the test asked for that, and else runs `body`.
fn serve(name: &'static str, body: &mut dyn FnMut(&mut State) -> Outcome) -> CUresult {
    let Some(state) = SELECTED.with(|selected| selected.take()) else {
        return CUDA_ERROR_NOT_INITIALIZED;
    };
    let served = exclusively(&state, |state| {
        let attempt = AssertUnwindSafe(|| {
            // Asking about a failure must work, and must not move the count of calls.
            if name == "cuGetErrorString" {
                return body(state);
            }
            state.calls.begin(name).inspect_err(|_| state.take_pageable_sources(name))?;
            if state.process.is_some_and(|first| first != process_id()) {
                let reason = "this process is a fork of the one that called cuInit";
                return Err(Refusal::new(CUDA_ERROR_NOT_INITIALIZED, reason));
            }
            if state.process.is_none() && !matches!(name, "cuInit" | "cuDriverGetVersion") {
                return Err(Refusal::new(CUDA_ERROR_NOT_INITIALIZED, "cuInit has not been called"));
            }
            body(state)
        });
        // Unwinding out of a C function would abort the test run, and hide which test it was.
        let outcome = catch_unwind(attempt).unwrap_or_else(|_| {
            Err(ViolationKind::Misuse
                .because("the fake GPU itself panicked")
                .with_status(CUDA_ERROR_UNKNOWN))
        });
        let Err(refusal) = outcome else {
            return CUDA_SUCCESS;
        };
        if refusal.status != CUDA_ERROR_NOT_READY {
            state.complain(&refusal);
            state.reasons.note(&refusal);
        }
        refusal.status
    });
    // The status that a real driver gives to a call from one of its callbacks.
    served.unwrap_or(CUDA_ERROR_NOT_PERMITTED)
}
