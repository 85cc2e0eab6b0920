//! Fails each driver call of a whole workflow in turn.

mod workflows;

use std::panic::{AssertUnwindSafe, catch_unwind};

use cuda_tex::fake::{Gpu, Settings};
use cuda_tex::sys::{CUDA_ERROR_OPERATING_SYSTEM, CUDA_ERROR_OUT_OF_MEMORY};
use cuda_tex::{Context, Result};

use crate::lab::{assert_clean, machine};
use crate::support::sample;

/// Asserts that nothing is left but objects whose own release was made to fail.
#[track_caller]
pub fn assert_only_failed_releases_leak(gpu: &Gpu) {
    assert_eq!(gpu.violations(), []);
    let mut leaks = gpu.leaks();
    for call in gpu.failed_calls() {
        let maker = match call.trim_end_matches("_v2") {
            "cuArrayDestroy" => "cuArray3DCreate",
            "cuDevicePrimaryCtxRelease" => "the context of",
            "cuEventDestroy" => "cuEventCreate",
            "cuGraphDestroy" => "cuStreamEndCapture",
            "cuGraphExecDestroy" => "cuGraphInstantiate",
            "cuLinkDestroy" => "cuLinkCreate",
            "cuMemFree" => "cuMemAlloc_v2",
            "cuMemFreeAsync" => "cuMemAllocFromPoolAsync",
            "cuMemFreeHost" => "cuMemHostAlloc",
            "cuMemHostUnregister" => "cuMemHostRegister",
            "cuMemPoolDestroy" => "cuMemPoolCreate",
            "cuMipmappedArrayDestroy" => "cuMipmappedArrayCreate",
            "cuModuleUnload" => "cuModuleLoad",
            "cuStreamDestroy" => "cuStreamCreate",
            "cuSurfObjectDestroy" => "cuSurfObjectCreate",
            "cuTexObjectDestroy" => "cuTexObjectCreate",
            _ => continue,
        };
        if let Some(excused) = leaks.iter().position(|leak| leak.contains(maker)) {
            leaks.remove(excused);
        }
    }
    assert_eq!(leaks, [""; 0], "after {:?} failed", gpu.failed_calls());
}

/// One run of a workflow.
struct Run {
    gpu: Gpu,
    /// Whether the workflow repeats a step that fails and goes on, or gives up there.
    persists: bool,
}

impl Run {
    fn step<R>(&self, mut step: impl FnMut() -> Result<R>) -> Result<R> {
        step().or_else(|error| if self.persists { step() } else { Err(error) })
    }

    fn context(&self) -> Result<Context> {
        self.step(|| self.gpu.context())
    }
}

/// `workflow` asserts its own results, so whatever does not fail must be right.
fn sweep(settings: Settings, workflow: fn(&Run) -> Result<()>) {
    let start = |persists| Run { gpu: machine(settings.clone()), persists };
    let count_calls = || {
        let clean = start(false);
        workflow(&clean).unwrap();
        assert_clean(&clean.gpu);
        clean.gpu.driver_calls()
    };
    // Under Miri there is one run, which persists through the failure of an early call.
    let calls = if cfg!(miri) { 120 } else { count_calls() };
    for nth in sample(1..=calls, 1) {
        for status in sample([CUDA_ERROR_OUT_OF_MEMORY, CUDA_ERROR_OPERATING_SYSTEM], 1) {
            for persists in sample([false, true], 1) {
                let run = start(persists);
                run.gpu.fail_call_with(nth, status);
                let judge = || {
                    let outcome = workflow(&run);
                    assert!(outcome.is_ok() || !persists, "it failed twice: {outcome:?}");
                    assert_only_failed_releases_leak(&run.gpu);
                    outcome.is_ok()
                };
                let judged = catch_unwind(AssertUnwindSafe(judge));
                let failed = run.gpu.failed_calls();
                let case = format!("call {nth} of {calls}, {failed:?}, {status}, {persists}");
                // With no error to persist through, the second run would be the same.
                if judged.expect(&case) {
                    break;
                }
            }
        }
    }
    println!("each of {calls} calls was failed");
}
