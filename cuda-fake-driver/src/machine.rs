//! The process's one machine, and what it reports.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::io::Write;
use std::str::FromStr;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{LazyLock, Mutex};

use cuda_fake::{Gpu, Settings};
use cuda_sys::*;

use crate::exports::{at_exit, exit_now};

/// `None` if a variable is wrong.
static MACHINE: LazyLock<Option<Machine>> = LazyLock::new(|| Machine::start().map_err(say).ok());

struct Machine {
    gpu: Gpu,
    driver: Driver,
    process: u32,
    /// The exit codes that a violation and a leak give, if they give any.
    violation_code: Option<u8>,
    leak_code: Option<u8>,
    violations_shown: AtomicUsize,
    missing_shown: Mutex<BTreeSet<&'static str>>,
}

pub fn serve(call: &dyn Fn(&Driver) -> Result<CUresult, Missing>) -> CUresult {
    let Some(machine) = &*MACHINE else { return CUDA_ERROR_NO_DEVICE };
    match call(&machine.driver) {
        // A host function made this call, so the machine is locked.
        Ok(CUDA_ERROR_NOT_PERMITTED) => CUDA_ERROR_NOT_PERMITTED,
        Ok(status) => {
            machine.show_violations();
            status
        }
        Err(missing) => {
            if machine.missing_shown.lock().is_ok_and(|mut shown| shown.insert(missing.name())) {
                say(format_args!("this GPU has no {}", missing.name()));
            }
            CUDA_ERROR_NOT_SUPPORTED
        }
    }
}

impl Machine {
    fn start() -> Result<Self, String> {
        let mut settings: Settings = variable("CUDA_FAKE_MACHINE")?.unwrap_or_default();
        if let Some(steps) = variable("CUDA_FAKE_KERNEL_STEPS")? {
            settings = settings.kernel_steps(steps);
        }
        let waits = variable::<u8>("CUDA_FAKE_IMPLICIT_WAITS")? != Some(0);
        let gpu = Gpu::with(settings.implicit_waits(waits));
        let machine = Self {
            driver: gpu.driver(),
            gpu,
            process: std::process::id(),
            violation_code: variable("CUDA_FAKE_VIOLATION_EXIT_CODE")?,
            leak_code: variable("CUDA_FAKE_LEAK_EXIT_CODE")?,
            violations_shown: AtomicUsize::new(0),
            missing_shown: Mutex::default(),
        };
        at_exit(finish);
        Ok(machine)
    }

    fn show_violations(&self) {
        let count = self.gpu.violation_count();
        let shown = self.violations_shown.fetch_max(count, Ordering::Relaxed);
        if shown < count {
            self.gpu.violations()[shown..count].iter().for_each(say);
        }
    }
}

extern "C" fn finish() {
    // A forked child inherits the hook, but owns nothing.
    let Some(machine) = MACHINE.as_ref().filter(|it| it.process == std::process::id()) else {
        return;
    };
    // If a host function is what exits, the machine is locked and refuses even this call.
    let leaks = machine.driver.version().map_or_else(Vec::new, |_| machine.gpu.leaks());
    leaks.iter().for_each(|leak| say(format_args!("never released: {leak}")));
    let violated = machine.violations_shown.load(Ordering::Relaxed) > 0;
    let leaked = machine.leak_code.filter(|_| !leaks.is_empty());
    if let Some(code) = machine.violation_code.filter(|_| violated).or(leaked) {
        exit_now(code);
    }
}

/// `None` if it is unset or empty.
fn variable<T: FromStr<Err: Display>>(name: &str) -> Result<Option<T>, String> {
    let value = std::env::var_os(name).filter(|value| !value.is_empty());
    let parsed = value.map(|value| value.to_string_lossy().parse());
    parsed.transpose().map_err(|error| format!("{name} is wrong: {error}"))
}

/// Unlike `eprintln!`, this does not panic if the stream is closed.
fn say(message: impl Display) {
    _ = std::io::stderr().write_all(format!("cuda-fake: {message}\n").as_bytes());
}
