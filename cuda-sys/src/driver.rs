//! The driver API.

use core::ffi::*;
use std::sync::Arc;

use crate::load::{self, Cache, Failure, Loadable, Opened, Search};
use crate::table::{Shared, Table};
use crate::types::*;

/// The CUDA driver: `libcuda.so.1` or `nvcuda.dll`. Clones are cheap and share one table.
///
/// `CUDA_SYS_DRIVER` names the file outright. The toolkit's stub is never taken for a driver.
#[derive(Clone)]
pub struct Driver(Arc<Shared<DriverTable>>);

include!("generated/driver_functions.rs");

impl Driver {
    /// The newest CUDA that this driver supports, as 1000 x major + 10 x minor.
    pub fn version(&self) -> Option<i32> {
        let mut version = 0;
        // SAFETY: `version` is valid for the write, and the call needs no `cuInit`.
        let status = unsafe { self.cuDriverGetVersion(&mut version) };
        (status == Ok(CUDA_SUCCESS)).then_some(version)
    }
}

/// Groups a toolkit library's `files`, which are CUDA 13's and then 12's. A CUDA 12 driver runs
/// nothing from CUDA 13, so there any 12 is better than the nearest 13.
#[cfg(any(feature = "runtime", feature = "nvrtc"))]
pub(crate) fn suiting_the_driver(files: &'static [&'static str]) -> Vec<&'static [&'static str]> {
    match Driver::load().ok().and_then(|driver| driver.version()) {
        Some(..13000) => files.chunks(1).rev().collect(),
        _ => vec![files],
    }
}

impl Loadable for DriverTable {
    const SEARCH: Search = load::DRIVER;

    /// The unversioned name is usually the stub, so it comes only after the real name has failed.
    fn file_groups() -> Vec<&'static [&'static str]> {
        Self::SEARCH.files.chunks(1).collect()
    }

    fn cache() -> &'static Cache<Self> {
        static CACHE: Cache<DriverTable> = Cache::new();
        &CACHE
    }

    fn bind(library: &Opened) -> Result<Self, Failure> {
        // SAFETY: the driver never changes an export's signature; it adds a suffixed export.
        let table = unsafe { Self::fill(&|name| library.function(name)) };
        // SAFETY: as in `Driver::version`.
        let status = (table.cuDriverGetVersion).map(|version| unsafe { version(&mut 0) });
        if status == Some(CUDA_ERROR_STUB_LIBRARY) {
            return Err(Failure::Stub);
        }
        Ok(table)
    }
}
