//! An import closes its file descriptor once, whatever comes of it. Closing one twice would abort.

#![cfg(all(target_os = "linux", not(miri)))]

use std::os::fd::{AsRawFd, OwnedFd};

use cuda_tex::fake::ViolationKind::Misuse;
use cuda_tex::sys;
use cuda_tex::vulkan::{Allocation, BinarySemaphore, Memory};

use crate::support::refused;
use crate::world::World;

/// Runs `import`, and asserts that `handle` is closed afterwards.
#[track_caller]
fn closes<R>(handle: OwnedFd, import: impl FnOnce(OwnedFd) -> R) -> R {
    // Another test may take the number, but not for the same pipe.
    let path = format!("/proc/self/fd/{}", handle.as_raw_fd());
    let pipe = std::fs::read_link(&path).unwrap();
    let outcome = import(handle);
    assert_ne!(std::fs::read_link(&path).ok(), Some(pipe));
    outcome
}

#[test]
fn a_descriptor_is_closed_after_success_and_after_failure() {
    let world = World::new();
    let (theirs, turns) = (world.vulkan.allocate(16), world.vulkan.binary_semaphore());
    // SAFETY: the fake checks every rule.
    let memory =
        |handle| unsafe { Memory::import(&world.context, handle, 16, Allocation::General) };
    // SAFETY: the same.
    let semaphore = |handle| unsafe { BinarySemaphore::import(&world.context, handle) };
    closes(theirs.export(), memory).unwrap();
    closes(theirs.export().try_clone().unwrap(), memory).unwrap();
    closes(turns.export(), semaphore).unwrap();

    world.gpu.fail_always("cuImportExternalMemory", sys::CUDA_ERROR_OUT_OF_MEMORY);
    world.gpu.fail_always("cuImportExternalSemaphore", sys::CUDA_ERROR_UNKNOWN);
    refused(closes(theirs.export(), memory), &["out of device memory"]);
    refused(closes(turns.export(), semaphore), &["as a binary semaphore", "CUDA_ERROR_UNKNOWN"]);
}

#[test]
fn an_import_is_tried_again_once_room_is_made() {
    let world = World::new();
    let theirs = world.vulkan.allocate(16);
    world.gpu.fail_function("cuImportExternalMemory", 1, sys::CUDA_ERROR_OUT_OF_MEMORY);
    assert_eq!(world.import(&theirs, 16, Allocation::General).unwrap().size_bytes(), 16);
}

/// The driver closes this one itself.
#[test]
fn a_descriptor_that_vulkan_did_not_export_is_refused() {
    let mut world = World::new();
    // SAFETY: the fake checks every rule.
    let memory =
        |handle| unsafe { Memory::import(&world.context, handle, 16, Allocation::General) };
    refused(closes(std::io::pipe().unwrap().0.into(), memory), &["as memory", "opaque"]);
    world.expect(Misuse, "has not exported");
}
