//! The values that keep adopted handles alive are users' code, which runs inside our calls.

use std::sync::Arc;

use cuda_tex::*;

use crate::support::{Outcome, Rig};

struct Panics;

impl Drop for Panics {
    fn drop(&mut self) {
        panic!("an owner's drop");
    }
}

#[test]
fn an_owner_that_panics_releases_nothing_else_early() -> Outcome {
    let rig = Rig::fake(fake::Settings::new());
    let (idle, busy, token) = (&rig.stream, rig.context.stream()?, Arc::new(()));
    let theirs = Buffer::from_slice(idle, &[1, 2, 3])?;
    idle.synchronize()?;
    // SAFETY: `theirs` outlives both, and its upload has finished.
    let (finished, in_use) = unsafe {
        (
            Buffer::<i32>::from_raw(idle, theirs.raw(), 3, Panics)?,
            Buffer::<i32>::from_raw(&busy, theirs.raw(), 3, token.clone())?,
        )
    };
    let mut result = Pinned::zeroed(&rig.context, 3)?;
    busy.copy(&in_use, &mut result)?;
    drop((finished, in_use, busy));

    let waited = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| idle.synchronize()));
    assert_eq!(Arc::strong_count(&token), 2);
    assert_eq!(*result.lock()?, [1, 2, 3]);
    assert!(matches!(waited, Ok(Ok(()))));
    Ok(())
}

#[test]
fn the_last_drop_of_a_context_does_not_panic_for_an_owner() -> Outcome {
    let rig = Rig::fake(fake::Settings::new());
    // SAFETY: it has no elements.
    drop(unsafe { Buffer::<u8>::from_raw(&rig.stream, 0, 0, Panics) }?);
    // The rig's own drop checks that nothing is left behind.
    drop(rig);
    Ok(())
}

#[test]
fn with_no_owner_a_context_still_waits_for_another_device_that_reads_its_memory() -> Outcome {
    let gpu = fake::Gpu::with(fake::Settings::new().devices(2));
    let (near, far) = (gpu.context()?.stream()?, gpu.context_on(1)?.stream()?);
    let (theirs, mut copy) = (Buffer::from_slice(&near, &[1, 2, 3])?, Buffer::zeroed(&far, 3)?);
    // SAFETY: `theirs` outlives it, and its upload is on the same stream.
    far.copy(&unsafe { Buffer::<i32>::from_raw(&near, theirs.raw(), 3, ()) }?, &mut copy)?;
    near.context().synchronize()?;
    assert_eq!(gpu.pending_work(), 0);
    assert_eq!(copy.to_vec(&far)?, [1, 2, 3]);
    Ok(())
}
