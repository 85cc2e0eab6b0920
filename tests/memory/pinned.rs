//! Pinned and registered host memory.

use cuda_tex::fake::Settings;
use cuda_tex::*;

use crate::support::{Outcome, Rig, refused};

#[test]
fn host_access_waits_for_copies_in_flight() -> Outcome {
    let Rig { stream, context, .. } = &Rig::new();
    let mut pinned = Pinned::from_slice(context, &[1u32; 500])?;
    let mut buffer = Buffer::zeroed(stream, 500)?;
    stream.copy(&pinned, &mut buffer)?;
    pinned.lock_mut()?.fill(2);
    assert_eq!(*pinned.lock()?, [2; 500]);
    stream.copy(&buffer, &mut pinned)?;
    assert_eq!(*pinned.lock()?, [1; 500]);
    Ok(())
}

#[test]
fn pinned_copies_stay_in_flight() -> Outcome {
    let rig = Rig::fake(Settings::new());
    let mut pinned = Pinned::from_slice(&rig.context, &[1u32; 500])?;
    let mut buffer = Buffer::zeroed(&rig.stream, 500)?;
    let waits = rig.spy().host_waits();
    rig.stream.copy(&buffer, &mut pinned)?;
    rig.stream.copy(&pinned, &mut buffer)?;
    drop(pinned);
    assert_eq!(rig.spy().host_waits(), waits);
    // The dropped memory is still in use, so it must not be handed out.
    let _next = Pinned::from_slice(&rig.context, &[9u32; 500])?;
    assert_eq!(buffer.to_vec(&rig.stream)?, [0; 500]);
    Ok(())
}

#[test]
fn a_registered_vector_comes_back_itself() -> Outcome {
    let Rig { stream, context, .. } = &Rig::new();
    let data = vec![0u16; 3001];
    let start = data.as_ptr();
    let mut pinned = Pinned::register(context, data)?;
    stream.copy(&Buffer::from_slice(stream, &[5; 3001])?, &mut pinned)?;
    let data = pinned.into_vec()?;
    assert_eq!((data.as_ptr(), &data[..]), (start, &[5; 3001][..]));
    assert_eq!(Pinned::register(context, Vec::<u8>::new())?.into_vec()?, []);
    assert_eq!(Pinned::<u8>::zeroed(context, 0)?.into_vec()?, []);
    Ok(())
}

#[test]
fn a_vector_that_cannot_be_pinned_is_handed_back() {
    let rig = Rig::fake(Settings::new().pinned_bytes(100));
    let failure = Pinned::register(&rig.context, vec![3u8; 101]).unwrap_err();
    assert_eq!(failure.data, [3; 101]);
    refused::<()>(Err(failure.into()), &["host memory", "101 bytes"]);
}

#[test]
fn a_forgotten_guard_keeps_the_gpu_out_until_the_next_one() -> Outcome {
    let Rig { stream, context, .. } = &Rig::new();
    let mut pinned = Pinned::from_slice(context, &[1u8; 4])?;
    let guard = pinned.lock()?;
    assert_eq!(pinned.to_vec(stream)?, *guard);
    std::mem::forget(guard);
    refused(pinned.fill(stream, 2), &["host is using"]);
    std::mem::forget(pinned.lock_mut()?);
    refused(pinned.to_vec(stream), &["host is using"]);
    drop(pinned.lock()?);
    pinned.fill(stream, 2)?;
    assert_eq!(*pinned.lock()?, [2; 4]);
    Ok(())
}
