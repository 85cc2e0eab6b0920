//! What the tests here start from.

use std::ops::Deref;
use std::process::Output;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use cuda_tex::fake::{Gpu, Settings};
use cuda_tex::*;

use crate::kernels::{Kernels, ROW, stand_in};
use crate::support::{Rig, on_gpu, this_program};

/// A [`Rig`] with the kernels loaded.
pub struct Lab {
    pub kernels: Kernels,
    rig: Rig,
    _turn: Option<MutexGuard<'static, ()>>,
}

/// Tests take turns on a GPU, where they would share one context and see each other's stalls.
fn gpu_turn() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    TURN.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Lab {
    /// The GPU if it was asked for, and otherwise a new fake.
    pub fn new() -> Self {
        match on_gpu() {
            true => Self::gpu(),
            false => Self::fake(crate::support::machine()),
        }
    }

    pub fn gpu() -> Self {
        Self::over(Some(gpu_turn()), Rig::gpu())
    }

    pub fn fake(settings: Settings) -> Self {
        Self::over(None, Rig::fake(settings))
    }

    fn over(turn: Option<MutexGuard<'static, ()>>, rig: Rig) -> Self {
        rig.as_fake().inspect(|gpu| stand_in(gpu));
        Self { kernels: Kernels::load(&rig.context).unwrap(), rig, _turn: turn }
    }

    /// Holds back what is queued on `stream` next, for 50 ms on a GPU.
    pub fn hold(&self, stream: &Stream) -> Result<()> {
        self.kernels.linger(stream, Duration::from_millis(50))
    }

    /// Asserts that `action` returns while the work on `stream` is unfinished.
    #[track_caller]
    pub fn without_waiting<R>(&self, stream: &Stream, action: impl FnOnce() -> R) -> R {
        let waits = || self.as_fake().map(Gpu::host_waits);
        let (end, before) = (stream.record().unwrap(), waits());
        let result = action();
        assert_eq!(waits(), before, "the host waited");
        assert!(!end.is_finished().unwrap(), "the work finished first");
        result
    }

    /// Keeps `stream` busy for 200 ms on a GPU, with work that touches no memory, and asserts that
    /// `action` returns before that has finished. It may wait for earlier work.
    #[track_caller]
    pub fn ahead_of_later_work<R>(
        &self,
        stream: &Stream,
        action: impl FnOnce() -> Result<R>,
    ) -> Result<R> {
        self.kernels.linger(stream, Duration::from_millis(200))?;
        let end = stream.record()?;
        let result = action()?;
        assert!(!end.is_finished()?, "it waited for later work");
        stream.synchronize().map(|()| result)
    }

    /// Runs `body` under `budget`. On a GPU, tests share their context.
    pub fn with_budget<R>(&self, budget: Budget, body: impl FnOnce() -> Result<R>) -> Result<R> {
        self.context.set_budget(budget)?;
        let result = body();
        self.context.set_budget(Budget::default()).and(result)
    }

    /// How many calls to `function` the fake gets during `action`.
    pub fn calls(&self, function: &str, action: impl FnOnce() -> Result<()>) -> u64 {
        let before = self.spy().calls_to(function);
        action().unwrap();
        self.spy().calls_to(function) - before
    }
}

impl Deref for Lab {
    type Target = Rig;

    fn deref(&self) -> &Rig {
        &self.rig
    }
}

/// A fake with the stand-ins and no context yet.
pub fn machine(settings: Settings) -> Gpu {
    let gpu = Gpu::with(settings);
    stand_in(&gpu);
    gpu
}

#[track_caller]
pub fn assert_clean(gpu: &Gpu) {
    assert_eq!(gpu.violations(), []);
    assert_eq!(gpu.leaks(), [""; 0]);
}

/// A buffer of `value`s, whose fill is still queued.
pub fn row(stream: &Stream, value: u32) -> Result<Buffer<u32>> {
    let mut buffer = Buffer::zeroed(stream, ROW)?;
    buffer.fill(stream, value)?;
    Ok(buffer)
}

/// An array of `value`s. Making it waits for the stream.
pub fn image(stream: &Stream, value: u32) -> Result<Array<u32, 2>> {
    Array::from_slice(stream, [ROW, 3], &[value; ROW * 3])
}

/// Runs the calling test again in a process of its own. There, this runs `body` and gives `None`.
pub fn in_child(body: impl FnOnce() -> Result<()>) -> Option<Output> {
    const FLAG: &str = "CUDA_TEX_TEST_CHILD";
    if std::env::var_os(FLAG).is_some() {
        body().unwrap();
        return None;
    }
    let _turn = on_gpu().then(gpu_turn);
    let this = std::thread::current();
    let output = this_program()
        .args(["--exact", this.name().unwrap(), "--nocapture"])
        .env(FLAG, "1")
        // Some children leak on purpose.
        .env("ASAN_OPTIONS", "detect_leaks=0")
        .output()
        .unwrap();
    let stdout = String::from_utf8_lossy(&output.stdout);
    assert!(stdout.contains("running 1 test"), "{output:?}");
    Some(output)
}

/// The GPU's driver if it was asked for, and otherwise a new fake's.
pub fn driver() -> sys::Driver {
    if on_gpu() { sys::Driver::load().unwrap() } else { machine(Settings::new()).driver() }
}

/// Asserts that a child, if this is its parent, ended well and printed no error.
#[track_caller]
pub fn assert_quiet(child: Option<Output>) {
    if let Some(child) = child {
        assert!(child.status.success() && child.stderr.is_empty(), "{child:?}");
    }
}

/// `full`, or a few under Miri.
pub const fn rounds(full: usize) -> usize {
    if cfg!(miri) && full > 2 { 2 } else { full }
}
