//! The operating system's handles, and who closes one.

#![allow(unsafe_code, reason = "asks whether the driver has closed a file descriptor")]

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

#[cfg(not(windows))]
type RawHandle = std::os::fd::RawFd;
#[cfg(windows)]
type RawHandle = std::os::windows::io::RawHandle;

/// Puts a raw handle in a descriptor. Those of memory and of semaphores are alike, but are two types.
macro_rules! set_handle {
    ($descriptor:ident, $handle:ident) => {
        #[cfg(not(windows))]
        {
            $descriptor.handle.fd = $handle;
        }
        #[cfg(windows)]
        {
            $descriptor.handle.win32.handle = $handle;
        }
    };
}
pub(super) use set_handle;

/// Runs `call`, which imports the handle that it is given as `what`, and sees that handle closed.
pub(super) fn import(
    context: &Context,
    mut handle: ExportedHandle,
    what: &'static str,
    mut call: impl FnMut(RawHandle) -> Result<()>,
) -> Result<()> {
    context.create(0, || offer(&mut handle, &mut call)).map_err(|error| match error {
        Error::Driver { status, reason, fault: None, .. } if REFUSALS.contains(&status) => {
            VulkanError::Import { what, status, reason }.into()
        }
        error => error,
    })
}

/// The driver closes no Windows handle.
#[cfg(windows)]
fn offer(handle: &mut ExportedHandle, call: impl FnOnce(RawHandle) -> Result<()>) -> Result<()> {
    call(std::os::windows::io::AsRawHandle::as_raw_handle(handle))
}

/// Gives the descriptor to `call`, and leaves an open one for the same file in its place.
///
/// The driver closes a descriptor that it has imported. Its documents leave a refused one with the
/// caller, but driver 580 closes some of those too.
#[cfg(not(windows))]
fn offer(handle: &mut ExportedHandle, call: impl FnOnce(RawHandle) -> Result<()>) -> Result<()> {
    use std::os::fd::{AsRawFd, FromRawFd, IntoRawFd};
    let duplicate =
        handle.try_clone().map_err(|why| VulkanError::Duplicate { reason: why.to_string() })?;
    let offered = std::mem::replace(handle, duplicate).into_raw_fd();
    call(offered).inspect_err(|_| {
        // A closed number may be another thread's file by now, even on the same device node. Only a
        // duplicate follows a change to the status flags.
        // SAFETY: these calls touch no memory, and change only our own file. If the number is still
        // its duplicate, the driver has left that to us.
        unsafe {
            let flags = libc::fcntl(handle.as_raw_fd(), libc::F_GETFL);
            let follows = [flags ^ libc::O_NONBLOCK, flags].map(|flags| {
                libc::fcntl(handle.as_raw_fd(), libc::F_SETFL, flags) != -1
                    && libc::fcntl(offered, libc::F_GETFL) == flags
            });
            if follows == [true; 2] {
                *handle = ExportedHandle::from_raw_fd(offered);
            }
        }
    })
}

/// The statuses of an import whose handle is not what it was said to be.
const REFUSALS: [sys::CUresult; 4] = [
    sys::CUDA_ERROR_INVALID_VALUE,
    sys::CUDA_ERROR_INVALID_HANDLE,
    sys::CUDA_ERROR_OPERATING_SYSTEM,
    sys::CUDA_ERROR_UNKNOWN,
];
