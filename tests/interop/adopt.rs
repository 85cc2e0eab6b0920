//! Handles that other code made. The other code here is the raw driver, or a second owner.

use std::ptr;
use std::sync::Arc;

use cuda_tex::sys::*;
use cuda_tex::*;

use crate::support::{Outcome, Rig, refused};

/// Calls the raw driver.
macro_rules! cu {
    ($context:expr, $function:ident($($argument:expr),*)) => {
        // SAFETY: each test passes live handles and sizes that fit.
        unsafe { $context.driver().$function($($argument),*) }?.result()?
    };
}

#[test]
fn an_adopted_primary_context_is_the_same_context() -> Outcome {
    let Rig { context, .. } = &Rig::new();
    // SAFETY: the context is alive.
    let adopted = unsafe { Context::from_raw(context.driver().clone(), context.raw(), ()) }?;
    assert_eq!(&adopted, context);
    Ok(())
}

#[test]
fn a_second_context_is_adopted_and_copied_to() -> Outcome {
    let Rig { context, stream, .. } = &Rig::new();
    let mut raw = ptr::null_mut();
    cu!(context, cuCtxCreate(&mut raw, 0, 0));
    cu!(context, cuCtxPopCurrent(&mut ptr::null_mut()));
    {
        // SAFETY: it is destroyed only after this block.
        let other = unsafe { Context::from_raw(context.driver().clone(), raw, ()) }?.stream()?;
        let data = Vec::from_iter(0..30u16);
        let rows = Pitched::from_slice(stream, [5, 3, 2], &data)?;
        let (mut array, mut line) =
            (Array::<u16, 3>::zeroed(&other, [5, 3, 2])?, Buffer::zeroed(&other, 30)?);
        stream.copy(&rows, &mut array)?;
        other.copy(&Buffer::from_slice(stream, &data)?, &mut line)?;
        refused(array.to_vec(stream), &["another context"]);
        assert_eq!((array.to_vec(&other)?, line.to_vec(&other)?), (data.clone(), data));
    }
    cu!(context, cuCtxDestroy(raw));
    Ok(())
}

#[test]
fn an_adopted_stream_orders_both_libraries_and_may_be_destroyed_at_once() -> Outcome {
    let Rig { context, stream, .. } = &Rig::new();
    let (mut raw, mut theirs) = (ptr::null_mut(), 0);
    cu!(context, cuStreamCreate(&mut raw, CU_STREAM_NON_BLOCKING.0));
    cu!(context, cuMemAlloc(&mut theirs, 400));
    cu!(context, cuMemsetD32Async(theirs, 7, 100, raw));
    // SAFETY: both are destroyed only after their last uses below.
    let (shared, source) = unsafe {
        let shared = Stream::from_raw(context, raw, ())?;
        let source = Buffer::<u32>::from_raw(&shared, theirs, 100, ())?;
        (shared, source)
    };
    let (mut ours, scratch) = (Buffer::zeroed(&shared, 100)?, Buffer::<u8>::zeroed(&shared, 9)?);
    shared.copy(&source, &mut ours)?;
    drop((shared, scratch));
    cu!(context, cuStreamDestroy(raw));
    assert_eq!(ours.to_vec(stream)?, [7; 100]);
    assert_eq!(source.to_vec(stream)?, [7; 100]);
    cu!(context, cuMemFree(theirs));

    // SAFETY: it is refused.
    refused(unsafe { Stream::from_raw(context, CU_STREAM_PER_THREAD, ()) }, &["each thread"]);
    Ok(())
}

#[test]
fn an_owner_is_kept_until_our_work_on_its_memory_has_finished() -> Outcome {
    let rig = Rig::fake(fake::Settings::new());
    let (stream, token) = (&rig.stream, Arc::new(()));
    let theirs = Buffer::from_slice(stream, &[1u8, 2, 3, 0, 4, 5, 6])?;
    // SAFETY: `theirs` outlives it, and was written on this stream.
    let rows =
        unsafe { Pitched::<u8, 2>::from_raw(stream, theirs.raw(), [3, 2], 4, token.clone()) }?;
    let mut image = Array::<u8, 2>::zeroed(stream, [3, 2])?;
    stream.copy(&rows, &mut image)?;
    drop(rows);
    assert_eq!(Arc::strong_count(&token), 2);
    assert_eq!(image.to_vec(stream)?, [1, 2, 3, 4, 5, 6]);
    assert_eq!(Arc::strong_count(&token), 1);
    // SAFETY: it is refused.
    refused(
        unsafe { Pitched::<u8, 2>::from_raw(stream, theirs.raw(), [3, 2], 2, ()) },
        &["pitch is 2"],
    );
    Ok(())
}

#[test]
fn adopted_arrays_and_textures_describe_themselves() -> Outcome {
    let Rig { stream, context, .. } = &Rig::new();
    let data = Vec::from_iter((0..36).map(|at| [at, -at]));
    let layers = LayeredArray::<[i16; 2], 2>::from_slice(stream, [12, 3], &data)?;
    let cubes = LayeredCubemap::<Bc4>::zeroed(stream, [2, 3])?;
    let texture = layers.texture(Sampler::point())?;
    let described = (texture.kind(), texture.format(), texture.sampler());
    // SAFETY: each outlives its adoption, and was written on this stream.
    let (any, blocks, adopted) = unsafe {
        let any = AnyArray::from_raw(stream, layers.raw(), ())?;
        (
            any,
            AnyArray::from_raw(stream, cubes.raw(), ())?,
            Texture::from_raw(stream, texture.handle(), described, ())?,
        )
    };
    assert_eq!(
        (any.kind(), any.format(), any.extent()),
        (Kind::Layered1D, <[i16; 2]>::FORMAT, [12, 3, 1])
    );
    assert_eq!(
        (blocks.kind(), blocks.format(), blocks.extent()),
        (Kind::LayeredCubemap, Bc4::FORMAT, [2, 2, 18])
    );
    assert_eq!(any.typed::<LayeredArray<[i16; 2], 2>>()?.to_vec(stream)?, data);
    assert_eq!((adopted.handle(), adopted.kind()), (texture.handle(), Kind::Layered1D));
    drop((any, blocks, adopted));
    context.synchronize()?;
    assert_eq!(layers.to_vec(stream)?, data);
    Ok(())
}

#[test]
fn external_work_is_ordered_even_if_it_panics() -> Outcome {
    let Rig { stream, context, .. } = &Rig::new();
    let (other, mut buffer) = (context.stream()?, Buffer::from_slice(stream, &[1u32; 4])?);
    let address = buffer.raw();
    let interrupted = std::panic::AssertUnwindSafe(|| {
        other.external((&mut buffer,), |raw| -> Outcome {
            cu!(context, cuMemsetD32Async(address, 7, 2, raw));
            std::panic::resume_unwind(Box::new(()))
        })
    });
    assert!(std::panic::catch_unwind(interrupted).is_err());
    assert_eq!(buffer.to_vec(stream)?, [7, 7, 1, 1]);
    Ok(())
}

#[test]
fn an_adopted_texture_tells_its_extent() -> Outcome {
    let Rig { stream, .. } = &Rig::new();
    let (point, buffer) = (Sampler::point(), Buffer::<[u16; 2]>::zeroed(stream, 64)?);
    for made in [
        buffer.texture(point)?,
        buffer.view_pitched([5, 3], 32)?.texture(point)?,
        LayeredArray::<u8, 2>::zeroed(stream, [7, 2])?.texture(point)?,
        Mipmapped::<Array<u8, 3>>::zeroed(stream, [6, 5, 4], 2)?.texture(point.normalized())?,
    ] {
        let described = (made.kind(), made.format(), made.sampler());
        // SAFETY: `made` outlives it, and it is given no work.
        let adopted = unsafe { Texture::from_raw(stream, made.handle(), described, ()) }?;
        assert_eq!(adopted.extent(), made.extent());
    }
    Ok(())
}
