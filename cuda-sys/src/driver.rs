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

impl Loadable for DriverTable {
    const SEARCH: Search = load::DRIVER;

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
