//! The test's handle on a fake machine.

use std::fmt;
use std::sync::{Arc, Mutex};

use cuda_sys::{CUDA_ERROR_OPERATING_SYSTEM, CUresult, Driver, Runtime};

use super::faults::Planned;
use super::hold::Hold;
use super::launch::Launch;
use super::report::Violation;
use super::settings::Settings;
use super::state::State;
use super::unit::Fetch;
use super::{ffi, model};

/// A fake machine with a driver of its own. Instances are independent, so tests run in parallel;
/// clones are the same machine, which lasts as long as any clone, driver or context.
#[derive(Clone)]
pub struct Gpu {
    state: Arc<Mutex<State>>,
    driver: Driver,
    runtime: Runtime,
}

impl Default for Gpu {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Gpu {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Gpu").finish_non_exhaustive()
    }
}

impl Gpu {
    /// A machine with one device, which has an H100's limits.
    pub fn new() -> Self {
        Self::with(Settings::new())
    }

    /// A machine with other devices, limits, memory or driver.
    pub fn with(settings: Settings) -> Self {
        let version = settings.driver_version;
        let state = Arc::new(Mutex::new(State::new(settings)));
        let (driver, runtime) = ffi::libraries(&state, version);
        Self { state, driver, runtime }
    }

    /// The machine's C function table, for code that calls `cuda-sys` itself.
    pub fn driver(&self) -> Driver {
        self.driver.clone()
    }

    /// The machine's runtime API, in place of `Runtime::load()`. It shares contexts and objects with
    /// the driver, and its calls are counted and made to fail under their own names.
    pub fn runtime(&self) -> Runtime {
        self.runtime.clone()
    }

    /// Runs `body` in place of the kernel called `name`, once for each launch from now on. A kernel
    /// with no stand-in runs its own PTX.
    ///
    /// The name is the one in the source (`blur`, `filters::blur`, `scale<float>`, or `scale` for
    /// every instance), or the mangled one. `body` does the work of the whole grid. It runs when
    /// something waits for the launch, on the thread that waits, and may not call a fake's driver
    /// or methods. If it panics, the kernel faults.
    pub fn stand_in(&self, name: &str, body: impl Fn(&Launch<'_>) + Send + Sync + 'static) {
        // The old closure may own GPU objects, so it is dropped after the lock.
        let _replaced = self.inspect(|state| state.stand_ins.insert(name.into(), Arc::new(body)));
    }

    /// What a kernel's fetch from `texture` returns, once queued work has run. Coordinates past the
    /// texture's own axes are ignored. For integer texels see [`sample_bits`](Self::sample_bits).
    ///
    /// # Panics
    ///
    /// If a kernel making this fetch would fault: the texture or its storage is gone, say.
    #[track_caller]
    pub fn sample(&self, texture: u64, at: impl Into<Fetch>) -> [f32; 4] {
        self.sample_bits(texture, at).map(f32::from_bits)
    }

    /// [`sample`](Self::sample) as the four result registers: integer texels are widened to 32
    /// bits, signed ones with their sign.
    #[track_caller]
    pub fn sample_bits(&self, texture: u64, at: impl Into<Fetch>) -> [u32; 4] {
        let fetch = at.into();
        let sampled = self.inspect(|state| {
            state.run_everything();
            state.fetch(texture, &fetch, &[])
        });
        match sampled {
            Ok(texel) => texel,
            Err(refusal) => panic!("cannot sample: {}", refusal.reason),
        }
    }

    /// Lets all queued work run, as if time had passed. This is no wait: it puts nothing in order,
    /// and makes nothing safe to free.
    pub fn run_pending(&self) {
        self.inspect(State::run_everything);
    }

    /// Keeps work pending until the result is dropped, to test time-outs. Queries say "not ready"
    /// however often they are made, and another thread's wait for a stream, an event or a context
    /// blocks. A wait on this thread would never end, so it runs the work.
    pub fn hold(&self) -> Hold {
        self.inspect(State::hold)
    }

    /// How many copies, fills and launches are queued and have not run.
    pub fn pending_work(&self) -> usize {
        self.inspect(|state| state.queues.pending_work(None))
    }

    /// How many calls so far would have held up the host: waits that met unfinished work, and calls
    /// such as `cuArrayDestroy` that stall until the whole device is idle.
    pub fn host_waits(&self) -> u64 {
        self.inspect(|state| state.host_waits)
    }

    /// The rules broken so far. Races show once the work has run, so wait for it first.
    pub fn violations(&self) -> Vec<Violation> {
        self.inspect(|state| state.violations.clone())
    }

    /// How many [`violations`](Self::violations) there are, at no cost for each.
    pub fn violation_count(&self) -> usize {
        self.inspect(|state| state.violations.len())
    }

    /// What kernels have printed with `printf`, up to 16 MiB. It also goes to the standard output.
    pub fn printed(&self) -> String {
        self.inspect(|state| state.printed.clone())
    }

    /// Why the latest failed call or kernel failed, in more words than its status.
    pub fn last_refusal(&self) -> Option<String> {
        self.inspect(|state| state.last_refusal.clone())
    }

    /// How many objects have been created and not released, retained contexts included.
    pub fn live_objects(&self) -> usize {
        self.leaks().len()
    }

    /// Describes each of the [`live_objects`](Self::live_objects), with the call that made it.
    pub fn leaks(&self) -> Vec<String> {
        self.inspect(|state| state.retained_contexts().chain(state.registry.leaks()).collect())
    }

    /// How many driver calls have been made, failed ones included.
    pub fn driver_calls(&self) -> u64 {
        self.inspect(|state| state.calls.total)
    }

    /// How many calls have been made to `function`: `"cuMemAlloc_v2"`, or `"cuMemAlloc"`.
    ///
    /// # Panics
    ///
    /// Here and below, if the fake has no such function.
    #[track_caller]
    pub fn calls_to(&self, function: &str) -> u64 {
        let name = ffi::export(function);
        self.inspect(|state| state.calls.to(name))
    }

    /// Makes the `nth` driver call from now fail, with no effect; the next call is the first. Its
    /// status, `CUDA_ERROR_OPERATING_SYSTEM`, is neither sticky nor a reason to retry.
    pub fn fail_call(&self, nth: u64) {
        self.fail_call_with(nth, CUDA_ERROR_OPERATING_SYSTEM);
    }

    /// [`fail_call`](Self::fail_call) with a status of your choice.
    pub fn fail_call_with(&self, nth: u64, status: CUresult) {
        self.plan(Planned { function: None, countdown: Some(nth), status });
    }

    /// Makes the `nth` call to `function` from now fail, with no effect.
    #[track_caller]
    pub fn fail_function(&self, function: &str, nth: u64, status: CUresult) {
        self.plan(Planned { function: Some(ffi::export(function)), countdown: Some(nth), status });
    }

    /// Makes every call to `function` fail, with no effect.
    #[track_caller]
    pub fn fail_always(&self, function: &str, status: CUresult) {
        self.plan(Planned { function: Some(ffi::export(function)), countdown: None, status });
    }

    /// Cancels the failures that are still to come.
    pub fn clear_failures(&self) {
        self.inspect(|state| state.calls.planned.clear());
    }

    /// The exports that have been made to fail so far, in order.
    pub fn failed_calls(&self) -> Vec<&'static str> {
        self.inspect(|state| state.calls.failed.clone())
    }

    fn plan(&self, failure: Planned) {
        // Counting starts at 1, so the 0th call never comes.
        if failure.countdown != Some(0) {
            self.inspect(|state| state.calls.planned.push(failure));
        }
    }

    pub(super) fn inspect<T>(&self, look: impl FnOnce(&mut State) -> T) -> T {
        model::exclusively(&self.state, look).expect("a stand-in may not call the fake GPU")
    }
}
