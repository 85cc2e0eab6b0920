//! [`Context`]: the user's handle on a device.

use std::fmt;
use std::sync::Arc;

use cuda_sys::{CUcontext, CUdevice_attribute, Driver};

use super::state::State;
use super::{Api, Budget, Submission};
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
    ///
    /// # Errors
    /// [`Load`](Error::Load) if there is no driver, or it is too old, and
    /// [`NoDevice`](Error::NoDevice) if it has no such device.
    #[doc(alias = "cudaSetDevice", alias = "cuDevicePrimaryCtxRetain")]
    pub fn new(ordinal: usize) -> Result<Self> {
        Self::with_driver(Driver::load()?, ordinal)
    }

    /// As [`new`](Self::new), with a driver that you have loaded.
    ///
    /// # Errors
    /// [`NoDevice`](Error::NoDevice) if the driver has no such device.
    pub fn with_driver(driver: Driver, ordinal: usize) -> Result<Self> {
        Self::share(Api::primary(driver, ordinal)?)
    }

    /// The number of devices.
    ///
    /// # Errors
    /// [`Load`](Error::Load) if there is no driver, and [`Driver`](Error::Driver) if it cannot
    /// start, as when it sees no device.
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
        if self == other { Ok(()) } else { Err(self.wrong_context(other)) }
    }

    /// Refuses what was made by another driver, whose handles mean nothing to ours, or in another
    /// context that is no longer alive.
    #[inline]
    pub(crate) fn require_reach(&self, other: &Self) -> Result<()> {
        if self == other {
            Ok(())
        } else if self.driver() == other.driver() {
            other.api().require_alive()
        } else {
            Err(self.wrong_context(other))
        }
    }

    /// If one of the two has been reset, that is the cause.
    #[cold]
    fn wrong_context(&self, other: &Self) -> Error {
        match other.api().require_alive().and_then(|()| self.api().require_alive()) {
            Err(gone @ (Error::Reset { .. } | Error::Forked)) => gone,
            _ => Error::WrongContext { device: other.ordinal(), stream_device: self.ordinal() },
        }
    }

    /// The driver, for raw calls.
    pub fn driver(&self) -> &Driver {
        self.api().driver()
    }

    /// The raw handle, valid while the context has an owner.
    pub fn raw(&self) -> CUcontext {
        self.api().raw()
    }

    /// The device's number.
    pub fn ordinal(&self) -> usize {
        self.api().device() as usize
    }

    /// The device's name.
    ///
    /// # Errors
    /// Only the [common ones](crate::Error).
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
    ///
    /// # Errors
    /// [`Driver`](Error::Driver) if the driver does not know the attribute.
    #[doc(alias = "cudaDeviceGetAttribute", alias = "cudaGetDeviceProperties")]
    pub fn attribute(&self, attribute: CUdevice_attribute) -> Result<i32> {
        self.api().attribute(attribute)
    }

    /// The device's compute capability, such as `(9, 0)`.
    ///
    /// # Errors
    /// Only the [common ones](crate::Error).
    pub fn compute_capability(&self) -> Result<(i32, i32)> {
        let major = self.attribute(cuda_sys::CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR)?;
        Ok((major, self.attribute(cuda_sys::CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR)?))
    }

    /// The device's memory.
    ///
    /// # Errors
    /// Only the [common ones](crate::Error).
    pub fn total_bytes(&self) -> Result<usize> {
        self.api().total_bytes()
    }

    /// The device memory that nobody holds. [`trim`](Self::trim) first to count our caches as free.
    ///
    /// # Errors
    /// Only the [common ones](crate::Error).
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
    ///
    /// # Errors
    /// Those of [`trim`](Self::trim). The budget is changed even then.
    pub fn set_budget(&self, budget: Budget) -> Result<()> {
        self.0.set_budget(budget);
        self.trim()
    }

    /// Waits for all work in the context, and destroys everything that has been dropped. Graphs that
    /// are being recorded, by any library, are left alone.
    ///
    /// If releasing a dropped object has failed since the last call, this returns that error. The
    /// release is tried again by later calls.
    ///
    /// # Errors
    /// [`Driver`](Error::Driver) if a kernel has faulted, or a release has failed.
    #[doc(alias = "cudaDeviceSynchronize", alias = "cuCtxSynchronize")]
    pub fn synchronize(&self) -> Result<()> {
        self.wait_then(|state| {
            state.release_all();
            state.after_wait(None);
            Ok(())
        })
    }

    /// As [`synchronize`](Self::synchronize), and gives back all cached memory and threads.
    ///
    /// # Errors
    /// Those of [`synchronize`](Self::synchronize).
    pub fn trim(&self) -> Result<()> {
        self.wait_then(State::release_caches)
    }

    /// Waits for the device, and runs `release` even if that fails: what is idle can still go.
    fn wait_then(&self, release: impl FnOnce(&State) -> Result<()>) -> Result<()> {
        if self.api().is_inherited() {
            return Err(Error::Forked);
        }
        let submitted = self.0.submitted();
        let waited = self.0.wait_for_streams().and_then(|()| self.0.wait_for_device());
        if waited.is_ok() {
            submitted.iter().for_each(Submission::finish);
        }
        self.0.waiters.dismiss();
        waited.and(release(&self.0)).and_then(|()| self.0.take_failure())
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
