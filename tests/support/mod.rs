//! What lets one test body run on the fake by default, and on a GPU with `CUDA_TEX_TEST_GPU=1`.

#![allow(dead_code, reason = "each test binary uses a part")]

use std::path::Path;
use std::process::Command;

use cuda_tex::fake::{Gpu, Launch, Settings};
use cuda_tex::{Context, Stream};

pub type Outcome = Result<(), Box<dyn std::error::Error>>;

/// Whether the suite was asked to use a GPU.
pub fn on_gpu() -> bool {
    let asked = std::env::var_os("CUDA_TEX_TEST_GPU");
    !cfg!(miri) && asked.is_some_and(|value| !value.is_empty() && value != "0")
}

/// The fake machine that `CUDA_TEX_TEST_MACHINE` names, or else an H100.
pub fn machine() -> Settings {
    let name = std::env::var("CUDA_TEX_TEST_MACHINE").unwrap_or_else(|_| "h100".into());
    name.parse().unwrap_or_else(|error| panic!("CUDA_TEX_TEST_MACHINE: {error}"))
}

/// A context and a stream. On the fake, dropping it fails the test if there was a violation or a
/// leak, so it is declared before everything that it makes.
pub struct Rig {
    pub stream: Stream,
    pub context: Context,
    audit: Option<Audit>,
}

struct Audit(Gpu);

impl Rig {
    /// The GPU if it was asked for, and otherwise a new fake.
    pub fn new() -> Self {
        if on_gpu() { Self::gpu() } else { Self::fake(machine()) }
    }

    /// As [`Rig::new`], but the fake is always an H100: for code that older devices cannot run.
    pub fn recent() -> Self {
        if on_gpu() { Self::gpu() } else { Self::fake(Settings::new()) }
    }

    /// The GPU, for a test that is marked `#[ignore = "needs a GPU"]`.
    pub fn gpu() -> Self {
        Self::over(Context::new(0).expect("this test needs a GPU"), None)
    }

    /// A new fake, for a test of what only a fake can see.
    pub fn fake(settings: Settings) -> Self {
        let gpu = Gpu::with(settings);
        Self::over(gpu.context().unwrap(), Some(Audit(gpu)))
    }

    fn over(context: Context, audit: Option<Audit>) -> Self {
        Self { stream: context.stream().unwrap(), context, audit }
    }

    /// The fake, unless this is a GPU.
    pub fn as_fake(&self) -> Option<&Gpu> {
        self.audit.as_ref().map(|audit| &audit.0)
    }

    /// The fake of a rig made by [`Rig::fake`].
    pub fn spy(&self) -> &Gpu {
        self.as_fake().expect("this test is for the fake")
    }

    /// Says what the kernel `name` does, where there is no GPU to run it.
    pub fn stand_in(&self, name: &str, body: impl Fn(&Launch<'_>) + Send + Sync + 'static) {
        if let Some(gpu) = self.as_fake() {
            gpu.stand_in(name, body);
        }
    }
}

impl Drop for Audit {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            assert_eq!(self.0.violations(), []);
            assert_eq!(self.0.live_objects(), 0, "{:?}", self.0.leaks());
        }
    }
}

/// Asserts that `outcome` is an error whose message has each of `parts`, and returns it.
#[track_caller]
pub fn refused<T>(outcome: cuda_tex::Result<T>, parts: &[&str]) -> cuda_tex::Error {
    let Err(error) = outcome else { panic!("accepted, but should be refused with {parts:?}") };
    let message = error.to_string();
    for part in parts {
        assert!(message.contains(part), "{part:?} is not in: {message}");
    }
    error
}

/// Starts this test program again, under the emulator that `CUDA_TEX_TEST_RUNNER` names, if any.
pub fn this_program() -> Command {
    let program = std::env::current_exe().unwrap();
    let runner = std::env::var("CUDA_TEX_TEST_RUNNER").unwrap_or_default();
    let mut words = runner.split_whitespace().map(Path::new).chain([&*program]);
    let mut command = Command::new(words.next().unwrap());
    command.args(words);
    command
}

/// All of `cases`, or under Miri `count` of them, evenly spread.
pub fn sample<T>(cases: impl IntoIterator<Item = T>, count: usize) -> Vec<T> {
    let cases = Vec::from_iter(cases);
    let step = if cfg!(miri) { cases.len().div_ceil(count).max(1) } else { 1 };
    cases.into_iter().skip(step / 2).step_by(step).collect()
}

/// A number from the environment, for running a test longer or from another seed.
pub fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |value| value.parse().expect(name))
}
