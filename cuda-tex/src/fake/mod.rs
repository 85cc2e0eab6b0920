//! A CUDA driver written in Rust, for unit tests with no GPU.
//!
//! This is the crate [`cuda_fake`], with a [`Gpu`] that also gives this crate's contexts. It stores
//! real bytes, runs each kernel's PTX, and makes a [`Violation`] of each overrun, race, use after
//! free or use of uninitialised memory.

#[cfg(feature = "fast-copy")]
mod builtin;
#[cfg(feature = "gl")]
mod gl;

pub use cuda_fake::{
    Fetch, Hold, Launch, Pointer, Settings, UnknownMachine, Violation, ViolationKind,
};
#[cfg(feature = "vulkan")]
pub use cuda_fake::{Vulkan, VulkanMemory, VulkanSemaphore};
use cuda_sys::{CUresult, Driver, Runtime};
#[cfg(feature = "gl")]
pub use gl::Gl;

use crate::{Context, Result};

/// A fake machine with a driver of its own.
///
/// Instances are independent, so tests run in parallel. Clones are the same machine, which lasts as
/// long as any clone, driver or context.
#[derive(Clone, Debug)]
pub struct Gpu(cuda_fake::Gpu);

/// Passes methods on to the inner machine.
macro_rules! forward {
    ($($method:ident($($argument:ident: $type:ty),*) $(-> $result:ty)?;)*) => {$(
        #[doc = concat!("See [`cuda_fake::Gpu::", stringify!($method), "`].")]
        #[track_caller]
        pub fn $method(&self, $($argument: $type),*) $(-> $result)? {
            self.0.$method($($argument),*)
        }
    )*};
}

impl Gpu {
    /// A machine with one device, which has an H100's limits.
    pub fn new() -> Self {
        Self::with(Settings::new())
    }

    /// A machine with other devices, limits, memory or driver.
    pub fn with(settings: Settings) -> Self {
        cuda_fake::Gpu::with(settings).into()
    }

    /// The primary context of device 0.
    ///
    /// # Errors
    /// Only a failure that the test has asked for, or [`NoDevice`](crate::Error::NoDevice) on a
    /// machine with none.
    pub fn context(&self) -> Result<Context> {
        self.context_on(0)
    }

    /// The primary context of device `ordinal`.
    ///
    /// # Errors
    /// As for [`context`](Self::context), if there is no such device.
    pub fn context_on(&self, ordinal: usize) -> Result<Context> {
        Context::with_driver(self.driver(), ordinal)
    }

    forward! {
        driver() -> Driver;
        runtime() -> Runtime;
        stand_in(name: &str, body: impl Fn(&Launch<'_>) + Send + Sync + 'static);
        sample(texture: u64, at: impl Into<Fetch>) -> [f32; 4];
        sample_bits(texture: u64, at: impl Into<Fetch>) -> [u32; 4];
        run_pending();
        hold() -> Hold;
        pending_work() -> usize;
        host_waits() -> u64;
        violations() -> Vec<Violation>;
        violation_count() -> usize;
        printed() -> String;
        last_refusal() -> Option<String>;
        live_objects() -> usize;
        leaks() -> Vec<String>;
        driver_calls() -> u64;
        calls_to(function: &str) -> u64;
        fail_call(nth: u64);
        fail_call_with(nth: u64, status: CUresult);
        fail_function(function: &str, nth: u64, status: CUresult);
        fail_always(function: &str, status: CUresult);
        clear_failures();
        failed_calls() -> Vec<&'static str>;
    }

    #[cfg(feature = "vulkan")]
    forward! {
        vulkan() -> Vulkan;
        vulkan_on(ordinal: usize) -> Vulkan;
    }
}

/// Gives the machine stand-ins for the kernels that this crate copies with.
impl From<cuda_fake::Gpu> for Gpu {
    fn from(gpu: cuda_fake::Gpu) -> Self {
        #[cfg(feature = "fast-copy")]
        builtin::install(&gpu);
        Self(gpu)
    }
}

impl Default for Gpu {
    fn default() -> Self {
        Self::new()
    }
}
