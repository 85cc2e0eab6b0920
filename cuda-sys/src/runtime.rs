//! The runtime API, with the signatures of CUDA 13 on either major version.

use core::ffi::*;
use std::fmt;
use std::sync::Arc;

use crate::Missing;
use crate::load::{self, Cache, Failure, Loadable, Opened, Search};
use crate::table::{Shared, Table};
use crate::types::*;

/// The CUDA runtime, 12 or 13. Clones are cheap and share one table.
///
/// `CUDA_SYS_RUNTIME` names the file outright.
///
/// Every method has its CUDA 13 signature. Where runtime 12 uses the name for something else, the
/// method calls the export that has that signature. Four functions have no such export, and are
/// [`Missing`] on 12, which has forms of its own:
///
/// | On 13 | On 12 |
/// |---|---|
/// | `cudaGetDeviceProperties` | `cudaGetDeviceProperties_v2`; [`Self::device_properties`] serves both |
/// | `cudaChooseDevice` | `cudaChooseDevice_v12` |
/// | `cudaMemcpyBatchAsync` | `cudaMemcpyBatchAsync_v12` |
/// | `cudaMemcpy3DBatchAsync` | `cudaMemcpy3DBatchAsync_v12` |
#[derive(Clone)]
pub struct Runtime(Arc<Shared<RuntimeTable>>);

include!("generated/runtime_functions.rs");

impl Runtime {
    /// The library's version, as 1000 x major + 10 x minor. It needs no driver.
    pub fn version(&self) -> Option<i32> {
        let mut version = 0;
        // SAFETY: `version` is valid for the write.
        let status = unsafe { self.cudaRuntimeGetVersion(&mut version) };
        (status == Ok(cudaSuccess)).then_some(version)
    }

    /// A device's properties, in the CUDA 13 layout on either runtime.
    ///
    /// The fields that are newer than the loaded runtime are zero. For those that CUDA 13 removed,
    /// such as `clockRate`, use `cudaDeviceGetAttribute`.
    ///
    /// # Errors
    /// If there is no such device or no driver, or the runtime lacks the function.
    #[doc(alias = "cudaGetDeviceProperties")]
    pub fn device_properties(&self, device: i32) -> Result<cudaDeviceProp, RuntimeError> {
        if self.table().cudaGetDeviceProperties_v2.is_some() {
            let mut properties = cudaDeviceProp_v12::default();
            // SAFETY: this export writes the CUDA 12 layout, and checks `device`.
            unsafe { self.cudaGetDeviceProperties_v2(&mut properties, device) }?.result()?;
            return Ok(properties.into());
        }
        let mut properties = cudaDeviceProp::default();
        // SAFETY: `bind` fills this slot only from runtime 13, which writes this layout.
        unsafe { self.cudaGetDeviceProperties(&mut properties, device) }?.result()?;
        Ok(properties)
    }
}

impl cudaDeviceProp {
    /// The field `name` as text.
    pub fn name(&self) -> String {
        let bytes = self.name.iter().map(|letter| letter.to_ne_bytes()[0]);
        let bytes: Vec<u8> = bytes.take_while(|&byte| byte != 0).collect();
        String::from_utf8_lossy(&bytes).into_owned()
    }
}

/// The export of runtime 12 that has this field's signature.
fn export_on_12(field: &'static str) -> Option<&'static str> {
    if RuntimeTable::form_on_12(field).is_some() {
        return None;
    }
    match REMAPPED_ON_12.iter().find(|(name, _)| *name == field) {
        Some((_, export)) => Some(export),
        None => Some(field.strip_suffix("_v12").unwrap_or(field)),
    }
}

impl Loadable for RuntimeTable {
    const SEARCH: Search = load::RUNTIME;

    fn file_groups() -> Vec<&'static [&'static str]> {
        crate::driver::suiting_the_driver(Self::SEARCH.files)
    }

    fn form_on_12(name: &str) -> Option<&'static str> {
        let refused = REFUSED_ON_12.iter().find(|(refused, _)| *refused == name);
        refused.map(|(_, own_form)| *own_form)
    }

    fn cache() -> &'static Cache<Self> {
        static CACHE: Cache<RuntimeTable> = Cache::new();
        &CACHE
    }

    fn bind(library: &Opened) -> Result<Self, Failure> {
        // SAFETY: these are the signatures of 13. Until that is known to be the version, only
        // `cudaRuntimeGetVersion` is called, which has never changed.
        let table = unsafe { Self::fill(&|name| library.function(name)) };
        // SAFETY: as above.
        match unsafe { Runtime::from_table(table) }.version() {
            Some(13000..14000) => Ok(table),
            Some(12000..13000) => {
                // SAFETY: the generator checks that the two lists cover every difference.
                Ok(unsafe { Self::fill(&|name| library.function(export_on_12(name)?)) })
            }
            Some(version) => Err(Failure::UnsupportedVersion(version)),
            None => Err(Failure::WrongLibrary),
        }
    }
}

/// Why a call through the runtime failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RuntimeError {
    /// The library lacks the function.
    Missing(Missing),
    /// The function returned this code.
    Status(cudaError_t),
}

impl From<Missing> for RuntimeError {
    fn from(missing: Missing) -> Self {
        Self::Missing(missing)
    }
}

impl From<cudaError_t> for RuntimeError {
    fn from(status: cudaError_t) -> Self {
        Self::Status(status)
    }
}

impl fmt::Display for RuntimeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Missing(missing) => missing.fmt(f),
            Self::Status(status) => status.fmt(f),
        }
    }
}

impl std::error::Error for RuntimeError {}
