//! Builds a generic crate on the public API, with no `unsafe` but its launches, and uses it.

#![deny(unsafe_code)]

mod imaging;
#[path = "../support/mod.rs"]
mod support;

use std::sync::Arc;

use cuda_tex::*;
use imaging::{Image, Kernels, Packet, Sprite, stamp};
use support::{Outcome, Rig, refused, sample};

#[test]
fn one_function_takes_every_kind_of_linear_memory() -> Outcome {
    let Rig { stream, context, .. } = &Rig::new();
    let (kernels, ones) = (Kernels::new(context)?, [1_f32; 12]);
    let image = Image::load(stream, HostView::new(&[1_f32, 2., 3., 4., 5., 6.], [3, 2])?)?;
    let (buffer, pinned) =
        (Buffer::from_slice(stream, &ones)?, Pinned::from_slice(context, &ones)?);
    let volume = Pitched::from_slice(stream, [3, 2, 2], &ones)?;

    let mut sum = Packet::new(stream, [3, 2])?;
    kernels.add(stream, &image, &mut sum)?;
    kernels.add(stream, &buffer.view([4, 3])?.region([1, 1], [2, 2])?, &mut sum)?;
    kernels.add(stream, &pinned.view([12, 1])?, &mut &mut sum)?;
    kernels.add(stream, &volume.layer(1)?, &mut sum)?;
    let mut copy = Box::new(Image::of(stream, &Arc::new(sum))?);
    kernels.add(stream, &image, &mut copy)?;
    assert_eq!(copy.as_view().to_vec(stream)?, [5., 7., 8., 10., 12., 13.]);
    Ok(())
}

#[test]
fn one_function_takes_every_kind_of_array() -> Outcome {
    let Rig { stream, context, .. } = &Rig::new();
    let image = Image::load(stream, HostView::new(&[1_u8, 2], [2, 1])?)?;
    let mut sprite = Sprite(Array::zeroed(stream, [3, 2])?);
    stamp(stream, &image, &mut sprite)?;
    let mirrored = Kernels::new(context)?.mirror(stream, &sprite)?;
    assert_eq!(mirrored.as_view().to_vec(stream)?, [0, 2, 1, 0, 0, 0]);

    let (mut cube, mut lines) =
        (Cubemap::zeroed(stream, 2)?, LayeredArray::zeroed(stream, [2, 2])?);
    stamp(stream, &image, cube.face_mut(Face::NegativeZ)?)?;
    stamp(stream, &image, &mut lines)?;
    assert_eq!(
        (&cube.to_vec(stream)?[20..], lines.to_vec(stream)?),
        (&[1, 2, 0, 0][..], vec![1, 2, 0, 0])
    );
    Ok(())
}

/// On the fake, a missing wait or an early release is a violation.
#[test]
fn memory_in_a_struct_is_ordered_and_kept_alive() -> Outcome {
    let Rig { stream, context, .. } = &Rig::new();
    let (kernels, streams) = (Kernels::new(context)?, [context.stream()?, context.stream()?]);
    let mut sum = Packet::new(stream, [5, 3])?;
    for round in sample(0..10, 2) {
        let mut step = Packet::new(stream, [5, 3])?;
        step.as_view_mut().fill(&streams[round % 2], round as f32)?;
        kernels.add(&streams[1 - round % 2], &step, &mut sum)?;
    }
    assert_eq!(sum.as_view().to_vec(stream)?, [if cfg!(miri) { 9.0 } else { 45.0 }; 15]);
    Ok(())
}

#[test]
#[allow(unsafe_code, reason = "launches")]
fn a_struct_of_another_size_or_context_is_refused() -> Outcome {
    let Rig { stream, context, .. } = &Rig::new();
    let add = context.load_ptx(include_str!("imaging.ptx"))?.kernel("add<float>")?;
    let (from, mut to) = (Packet::new(stream, [1, 1])?, Packet::new(stream, [1, 1])?);
    let args =
        (StructArg::new((from.as_view(), 4, 1)), StructArg::new((to.as_view_mut(), 4_usize, 1, 1)));
    // SAFETY: it is refused.
    refused(unsafe { add.launch(stream, Grid::new([1], [1]), args) }, &["24 bytes", "16 bytes"]);

    let other = Rig::fake(fake::Settings::new());
    let foreign = Packet::new(&other.stream, [1, 1])?;
    refused(Kernels::new(context)?.add(stream, &foreign, &mut to), &["another context"]);
    Ok(())
}

#[test]
fn memory_tells_its_context_and_a_texture_its_extent() -> Outcome {
    let Rig { stream, context, .. } = &Rig::new();
    let (buffer, pinned) = (Buffer::<u8>::zeroed(stream, 7)?, Pinned::<u8>::zeroed(context, 0)?);
    let mut layers = LayeredArray::<u8, 3>::zeroed(stream, [5, 4, 3])?;
    let chain = Mipmapped::<Array<u8, 2>>::zeroed(stream, [9, 6], 2)?;
    let (surface, point) = (layers.surface()?, Sampler::point().normalized());
    let textures =
        [layers.texture(point)?, chain.texture(point)?, buffer.texture(Sampler::point())?];
    let told = [
        buffer.slice(1..)?.context(),
        pinned.context(),
        layers.layer(1)?.context(),
        chain.context(),
    ];
    assert_eq!(told, [context; 4]);
    assert_eq!([surface.context(), textures[0].context()], [context; 2]);
    assert_eq!(textures.each_ref().map(Texture::extent), [[5, 4, 3], [9, 6, 1], [7, 1, 1]]);
    assert_eq!(surface.extent(), [5, 4, 3]);
    Ok(())
}
