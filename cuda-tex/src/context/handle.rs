//! [`Context`]: the user's handle on a device.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use cuda_sys::{CUcontext, CUdevice_attribute, Driver};

use super::state::State;
use super::{Api, Budget, Mark};
use crate::{Error, Fault, Limits, Result};

/// A device's context: where streams, memory and modules are made.
///
/// Clones share one state, as do all `Context::new` of one device. Everything made in a context
/// keeps it alive, so owners can be dropped in any order, on any thread. Only the last of them
/// waits for the GPU.
///
/// ```
/// # let context = cuda_tex::fake::Gpu::new().context()?;
/// // let context = cuda_tex::Context::new(0)?;
/// let stream = context.stream()?;
/// let [widest, tallest, _] = context.limits().texture(cuda_tex::Kind::Array2D);
/// println!("{}: images up to {widest} x {tallest}", context.name()?);
/// # Ok::<(), cuda_tex::Error>(())
/// ```
#[doc(alias = "CUcontext")]
#[derive(Clone)]
pub struct Context(pub(super) Arc<State>);

impl Context {
    /// The primary context of device `ordinal`, which the runtime API and most libraries use too.
    #[doc(alias = "cudaSetDevice", alias = "cuDevicePrimaryCtxRetain")]
    pub fn new(ordinal: usize) -> Result<Self> {
        Self::with_driver(Driver::load()?, ordinal)
    }

    /// As [`new`](Self::new), with a driver that you have loaded.
    pub fn with_driver(driver: Driver, ordinal: usize) -> Result<Self> {
        Self::share(Api::primary(driver, ordinal)?)
    }

    /// The number of devices.
    #[doc(alias = "cudaGetDeviceCount")]
    pub fn device_count() -> Result<usize> {
        Api::bare(Driver::load()?)?.device_count()
    }

    #[inline]
    pub(super) fn state(&self) -> &State {
        &self.0
    }

    #[inline]
    pub(crate) fn api(&self) -> &Api {
        &self.0.api
    }

    /// Refuses what was made in another context.
    #[inline]
    pub(crate) fn require(&self, other: &Self) -> Result<()> {
        if self == other { Ok(()) } else { Err(self.stranger(other)) }
    }

    /// Refuses what was made by another driver, whose handles mean nothing to ours.
    pub(crate) fn require_driver(&self, other: &Self) -> Result<()> {
        if self.driver() == other.driver() { Ok(()) } else { Err(self.stranger(other)) }
    }

    fn stranger(&self, other: &Self) -> Error {
        Error::WrongContext { device: other.ordinal(), stream_device: self.ordinal() }
    }

    /// The one cache, made at first use.
    #[cfg(feature = "fast-copy")]
    pub(crate) fn cache<C: super::Cache + Default>(&self) -> &C {
        let cache: &dyn std::any::Any = &**self.0.cache.get_or_init(|| Box::new(C::default()));
        cache.downcast_ref().expect("there is one type of cache")
    }

    /// The driver, for raw calls.
    pub fn driver(&self) -> &Driver {
        &self.api().driver
    }

    /// The raw handle, valid while the context has an owner.
    pub fn raw(&self) -> CUcontext {
        self.api().raw.0
    }

    /// The device's number.
    pub fn ordinal(&self) -> usize {
        self.api().device as usize
    }

    /// The device's name.
    pub fn name(&self) -> Result<String> {
        self.api().name()
    }

    /// The device's limits.
    #[inline]
    pub fn limits(&self) -> &Limits {
        &self.0.limits
    }

    /// Any attribute of the device, such as
    /// [`sys::CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT`](cuda_sys).
    #[doc(alias = "cudaDeviceGetAttribute", alias = "cudaGetDeviceProperties")]
    pub fn attribute(&self, attribute: CUdevice_attribute) -> Result<i32> {
        self.api().attribute(attribute)
    }

    /// The device's compute capability, such as `(9, 0)`.
    pub fn compute_capability(&self) -> Result<(i32, i32)> {
        let major = self.attribute(cuda_sys::CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR)?;
        Ok((major, self.attribute(cuda_sys::CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR)?))
    }

    /// The device's memory.
    pub fn total_bytes(&self) -> Result<usize> {
        self.api().total_bytes()
    }

    /// The device memory that nobody holds. [`trim`](Self::trim) first to count our caches as free.
    #[doc(alias = "cudaMemGetInfo")]
    pub fn free_bytes(&self) -> Result<usize> {
        self.api().free_bytes()
    }

    /// The fault that ruined this context, if a call has reported one.
    pub fn fault(&self) -> Option<Fault> {
        self.api().fault()
    }

    /// What the context may hold on to.
    pub fn budget(&self) -> Budget {
        self.0.budget()
    }

    /// Changes what the context may hold on to, and [`trim`](Self::trim)s it, which waits.
    pub fn set_budget(&self, budget: Budget) -> Result<()> {
        let values = [budget.cache_bytes, budget.staging_bytes, budget.staging_threads];
        self.0.budget.iter().zip(values).for_each(|(slot, value)| slot.store(value, Relaxed));
        self.trim()
    }

    /// Waits for all work in the context, and destroys everything that has been dropped.
    ///
    /// If releasing a dropped object has failed since the last call, this returns that error.
    #[doc(alias = "cudaDeviceSynchronize", alias = "cuCtxSynchronize")]
    pub fn synchronize(&self) -> Result<()> {
        let queued = self.0.queued_work();
        let whole = self.0.recordings.while_none(|| self.api().synchronize());
        // The driver's own wait would spoil a recording, so then this covers our streams only.
        whole.unwrap_or_else(|| queued.iter().try_for_each(Mark::wait))?;
        queued.iter().for_each(Mark::finish);
        self.0.empty_bin();
        self.0.take_failure()
    }

    /// As [`synchronize`](Self::synchronize), and gives back all cached memory and threads.
    pub fn trim(&self) -> Result<()> {
        self.0.release_cache(false);
        self.synchronize()?;
        let _entered = self.api().enter()?;
        self.0.service.synchronize()?;
        self.0.pool.as_ref().map_or(Ok(()), |pool| pool.trim(self.api()))
    }
}

impl PartialEq for Context {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Context {}

impl fmt::Debug for Context {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Context").field("device", &self.ordinal()).finish_non_exhaustive()
    }
}
