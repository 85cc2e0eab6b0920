//! The operating system's handles that stand for Vulkan's objects.
//!
//! Each is one end of a pipe, so it is real to whoever owns, passes on or closes it.

use cuda_sys::*;

use super::args::read;
use crate::report::{Outcome, Refusal, require};

/// What the fake Vulkan exports: an `OwnedFd`, or on Windows an `OwnedHandle`.
#[cfg(not(windows))]
pub type ExportedHandle = std::os::fd::OwnedFd;
/// What the fake Vulkan exports: an `OwnedHandle`, or on Unix an `OwnedFd`.
#[cfg(windows)]
pub type ExportedHandle = std::os::windows::io::OwnedHandle;

/// Tells one pipe from another.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct HandleKey([u64; 2]);

pub fn new_handle() -> std::io::Result<(ExportedHandle, HandleKey)> {
    let handle = ExportedHandle::from(std::io::pipe()?.0);
    #[cfg(not(windows))]
    let raw = std::os::fd::AsRawFd::as_raw_fd(&handle);
    #[cfg(windows)]
    let raw = std::os::windows::io::AsRawHandle::as_raw_handle(&handle);
    let key = Passed(raw).identify()?;
    Ok((handle, key))
}

/// A handle that is being imported.
// INVARIANT: open, and if it is a file descriptor, the driver's to close.
pub struct Passed(#[cfg(not(windows))] std::os::fd::RawFd, #[cfg(windows)] *mut std::ffi::c_void);

impl Passed {
    /// Driver 580 closes a file descriptor once it has looked at it, even one that it then refuses.
    /// It closes no Windows handle.
    pub fn take(self) -> Outcome<HandleKey> {
        let failed =
            |why: std::io::Error| Refusal::new(CUDA_ERROR_OPERATING_SYSTEM, why.to_string());
        let key = self.identify().map_err(failed)?;
        #[cfg(not(windows))]
        // SAFETY: by the invariant.
        drop(unsafe { <ExportedHandle as std::os::fd::FromRawFd>::from_raw_fd(self.0) });
        Ok(key)
    }

    /// A duplicate has the same key, and a later file with the same number has another.
    #[cfg(not(any(windows, miri)))]
    fn identify(&self) -> std::io::Result<HandleKey> {
        use std::os::unix::fs::MetadataExt;
        // SAFETY: by the invariant.
        let duplicate =
            unsafe { std::os::fd::BorrowedFd::borrow_raw(self.0) }.try_clone_to_owned()?;
        let file = std::fs::File::from(duplicate).metadata()?;
        Ok(HandleKey([file.dev(), file.ino()]))
    }

    #[cfg(any(windows, miri))]
    fn identify(&self) -> std::io::Result<HandleKey> {
        Ok(HandleKey([0, self.0 as u64]))
    }
}

/// The handle in a descriptor whose type has been seen to be this system's.
macro_rules! passed {
    ($descriptor:ident) => {{
        // SAFETY: the type says which member is set.
        #[cfg(not(windows))]
        let raw = unsafe { $descriptor.handle.fd };
        // SAFETY: the same.
        #[cfg(windows)]
        let raw = unsafe { $descriptor.handle.win32.handle };
        require!(raw as isize != -1, "the handle is -1");
        Passed(raw)
    }};
}

/// A handle, the memory's size, and flags.
///
/// # Safety
/// On the terms of `args`.
pub unsafe fn memory_handle(
    pointer: *const CUDA_EXTERNAL_MEMORY_HANDLE_DESC,
) -> Outcome<(Passed, u64, u32)> {
    // SAFETY: passed on to the caller.
    let descriptor = unsafe { read(pointer) }?;
    let opaque = match cfg!(windows) {
        true => CU_EXTERNAL_MEMORY_HANDLE_TYPE_OPAQUE_WIN32,
        false => CU_EXTERNAL_MEMORY_HANDLE_TYPE_OPAQUE_FD,
    };
    require!(descriptor.type_ == opaque, "the fake GPU imports only {opaque:?}");
    Ok((passed!(descriptor), descriptor.size, descriptor.flags))
}

/// A handle, and whether its semaphore is binary.
///
/// # Safety
/// On the terms of `args`.
pub unsafe fn semaphore_handle(
    pointer: *const CUDA_EXTERNAL_SEMAPHORE_HANDLE_DESC,
) -> Outcome<(Passed, bool)> {
    // SAFETY: passed on to the caller.
    let descriptor = unsafe { read(pointer) }?;
    let known @ [binary, _] = match cfg!(windows) {
        true => [
            CU_EXTERNAL_SEMAPHORE_HANDLE_TYPE_OPAQUE_WIN32,
            CU_EXTERNAL_SEMAPHORE_HANDLE_TYPE_TIMELINE_SEMAPHORE_WIN32,
        ],
        false => [
            CU_EXTERNAL_SEMAPHORE_HANDLE_TYPE_OPAQUE_FD,
            CU_EXTERNAL_SEMAPHORE_HANDLE_TYPE_TIMELINE_SEMAPHORE_FD,
        ],
    };
    require!(known.contains(&descriptor.type_), "the fake GPU imports only {known:?}");
    require!(descriptor.flags == 0, "unknown flags {:#x}", descriptor.flags);
    Ok((passed!(descriptor), descriptor.type_ == binary))
}
