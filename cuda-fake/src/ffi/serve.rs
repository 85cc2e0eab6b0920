//! The way from a call to its machine, and back with a status.

use std::cell::Cell;
use std::mem::ManuallyDrop;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex};

use cuda_sys::*;

use crate::model::{exclusively, process_id, thread_number};
use crate::report::{Outcome, Refusal, ViolationKind};
use crate::state::State;

type Body<'a> = &'a mut dyn FnMut(&mut State) -> Outcome;

thread_local! {
    /// C function pointers carry no state, so a library leaves its machine here just before each
    /// call. The call takes it, so there is never anything for a destructor to do.
    static SELECTED: ManuallyDrop<Cell<Option<Arc<Mutex<State>>>>> = const { ManuallyDrop::new(Cell::new(None)) };
}

/// What a library of `state` runs before each call.
pub fn selector(state: &Arc<Mutex<State>>) -> impl Fn() + Send + Sync + 'static {
    let state = Arc::clone(state);
    move || SELECTED.with(|selected| selected.set(Some(Arc::clone(&state))))
}

fn take_selected() -> Option<Arc<Mutex<State>>> {
    SELECTED.with(|selected| selected.take())
}

/// Serves a call that cannot fail, and is not counted.
pub fn ask<T>(question: impl FnOnce(&mut State) -> T) -> Option<T> {
    exclusively(&*take_selected()?, question)
}

pub fn serve_driver(name: &'static str, body: Body) -> CUresult {
    serve(false, &mut |state| {
        // Asking about a failure must work, and must not move the count of calls.
        if !matches!(name, "cuGetErrorString" | "cuGetErrorName") {
            begin(state, name)?;
            if state.process.is_none() && !matches!(name, "cuInit" | "cuDriverGetVersion") {
                return Err(Refusal::new(CUDA_ERROR_NOT_INITIALIZED, "cuInit has not been called"));
            }
        }
        body(state)
    })
}

/// The runtime starts the driver, and a context for the calls that need one. The two APIs number
/// their statuses alike.
pub fn serve_runtime(name: &'static str, body: Body) -> cudaError_t {
    let status = serve(true, &mut |state| {
        begin(state, name)?;
        if !name.ends_with("GetVersion") {
            state.init(0)?;
            if !super::runtime::NEED_NO_CONTEXT.contains(&name) {
                state.enter_runtime_context()?;
            }
        }
        body(state)
    });
    cudaError_t(status.0)
}

/// Counts a call, and fails it if the test asked for that.
fn begin(state: &mut State, name: &'static str) -> Outcome {
    state.calls.begin(name).inspect_err(|_| state.take_pageable_sources(name))?;
    if state.process.is_some_and(|first| first != process_id()) {
        let reason = "this process is a fork of the one that called cuInit";
        return Err(Refusal::new(CUDA_ERROR_NOT_INITIALIZED, reason));
    }
    Ok(())
}

fn serve(sets_last_error: bool, body: Body) -> CUresult {
    let Some(machine) = take_selected() else {
        return CUDA_ERROR_NOT_INITIALIZED;
    };
    let run = |body: Body| {
        let served = exclusively(&machine, |state| {
            (attempt(state, sets_last_error, body), state.blocked.take())
        });
        // The status that a real driver gives to a call from one of its callbacks.
        served.unwrap_or((CUDA_ERROR_NOT_PERMITTED, None))
    };
    let mut served = run(body);
    while let (CUDA_SUCCESS, Some(blocked)) = served {
        if !blocked.wait() {
            return run(&mut |state| state.finish_work(blocked.context, &blocked.goal)).0;
        }
        served = run(&mut |state| state.await_work(blocked.context, &blocked.goal, true));
    }
    served.0
}

fn attempt(state: &mut State, sets_last_error: bool, body: Body) -> CUresult {
    // Unwinding out of a C function would abort the test run, and hide which test it was.
    let outcome = catch_unwind(AssertUnwindSafe(|| body(state))).unwrap_or_else(|_| {
        let refusal = ViolationKind::Misuse.because("the fake GPU itself panicked");
        Err(refusal.with_status(CUDA_ERROR_UNKNOWN))
    });
    let Err(refusal) = outcome else {
        return CUDA_SUCCESS;
    };
    if refusal.status != CUDA_ERROR_NOT_READY {
        state.complain(&refusal);
        state.reasons.note(&refusal);
        if sets_last_error {
            state.last_errors.insert(thread_number(), cudaError_t(refusal.status.0));
        }
    }
    refusal.status
}
