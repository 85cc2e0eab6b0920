//! The operating system's handles, and who closes one.

use cuda_sys as sys;

use super::VulkanError;
use crate::{Context, Error, Result};

/// What Vulkan exports: an `OwnedFd` of type `OPAQUE_FD`, or on Windows an `OwnedHandle` of type
/// `OPAQUE_WIN32`. An import uses it up, whether or not it succeeds.
#[cfg(not(windows))]
pub type ExportedHandle = std::os::fd::OwnedFd;
/// What Vulkan exports: an `OwnedHandle` of type `OPAQUE_WIN32`, or on Unix an `OwnedFd` of type
/// `OPAQUE_FD`. An import uses it up, whether or not it succeeds.
#[cfg(windows)]
pub type ExportedHandle = std::os::windows::io::OwnedHandle;

/// The driver's names for this system's handles.
#[cfg(not(windows))]
pub(super) use sys::{
    CU_EXTERNAL_MEMORY_HANDLE_TYPE_OPAQUE_FD as MEMORY,
    CU_EXTERNAL_SEMAPHORE_HANDLE_TYPE_OPAQUE_FD as BINARY,
    CU_EXTERNAL_SEMAPHORE_HANDLE_TYPE_TIMELINE_SEMAPHORE_FD as TIMELINE,
};
#[cfg(windows)]
pub(super) use sys::{
    CU_EXTERNAL_MEMORY_HANDLE_TYPE_OPAQUE_WIN32 as MEMORY,
    CU_EXTERNAL_SEMAPHORE_HANDLE_TYPE_OPAQUE_WIN32 as BINARY,
    CU_EXTERNAL_SEMAPHORE_HANDLE_TYPE_TIMELINE_SEMAPHORE_WIN32 as TIMELINE,
};

/// Puts a handle in a descriptor. Those of memory and of semaphores are alike, but are two types.
macro_rules! set_handle {
    ($descriptor:ident, $handle:ident) => {
        #[cfg(not(windows))]
        {
            $descriptor.handle.fd = std::os::fd::AsRawFd::as_raw_fd(&$handle);
        }
        #[cfg(windows)]
        {
            $descriptor.handle.win32.handle =
                std::os::windows::io::AsRawHandle::as_raw_handle(&$handle);
        }
    };
}
pub(super) use set_handle;

/// Runs `call`, which imports `handle` as `what`. The driver closes a file descriptor that it has
/// imported. Any other handle is still ours to close.
pub(super) fn import(
    context: &Context,
    handle: ExportedHandle,
    what: &'static str,
    call: impl FnMut() -> Result<()>,
) -> Result<()> {
    context.create(0, call).map_err(|error| match error {
        Error::Driver { status, fault: None, .. } if REFUSALS.contains(&status) => {
            VulkanError::Import { what, status }.into()
        }
        error => error,
    })?;
    if cfg!(not(windows)) {
        std::mem::forget(handle);
    }
    Ok(())
}

/// The statuses of an import whose handle is not what it was said to be.
const REFUSALS: [sys::CUresult; 4] = [
    sys::CUDA_ERROR_INVALID_VALUE,
    sys::CUDA_ERROR_INVALID_HANDLE,
    sys::CUDA_ERROR_OPERATING_SYSTEM,
    sys::CUDA_ERROR_UNKNOWN,
];
