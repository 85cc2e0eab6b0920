//! Each limit that we check is the driver's own: it takes the limit, and refuses one more.

use std::ptr;

use cuda_tex::sys::*;
use cuda_tex::*;

use crate::support::{Outcome, Rig, refused};

/// Runs raw driver calls with the context current.
fn raw<R>(context: &Context, calls: impl FnOnce(&Driver) -> R) -> R {
    // SAFETY: the context is alive, and is popped again.
    unsafe { context.driver().cuCtxPushCurrent(context.raw()) }.unwrap().result().unwrap();
    let result = calls(context.driver());
    // SAFETY: it pops what was pushed above.
    unsafe { context.driver().cuCtxPopCurrent(&mut ptr::null_mut()) }.unwrap().result().unwrap();
    result
}

/// Whether the driver itself makes this `u8` array.
fn driver_takes(
    context: &Context,
    kind: Kind,
    [width, height, depth]: [usize; 3],
    mipmap: bool,
    flags: u32,
) -> bool {
    let (layered, cubemap) = (CUDA_ARRAY3D_LAYERED, CUDA_ARRAY3D_CUBEMAP);
    let (height, depth, kind_flags) = match kind {
        Kind::Array1D => (0, 0, 0),
        Kind::Array2D => (height, 0, 0),
        Kind::Array3D => (height, depth, 0),
        Kind::Layered1D => (0, height, layered),
        Kind::Layered2D => (height, depth, layered),
        Kind::Cubemap => (height, depth, cubemap),
        _ => (height, depth, cubemap | layered),
    };
    let descriptor = CUDA_ARRAY3D_DESCRIPTOR {
        Width: width,
        Height: height,
        Depth: depth,
        Format: CU_AD_FORMAT_UNSIGNED_INT8,
        NumChannels: 1,
        Flags: kind_flags | flags,
    };
    let (mut array, mut levels) = (ptr::null_mut(), ptr::null_mut());
    // SAFETY: each call gets locals, and what was made is destroyed at once.
    raw(context, |driver| unsafe {
        match mipmap {
            true => driver
                .cuMipmappedArrayCreate(&mut levels, &descriptor, 1)
                .unwrap()
                .result()
                .map(|()| driver.cuMipmappedArrayDestroy(levels)),
            false => driver
                .cuArray3DCreate(&mut array, &descriptor)
                .unwrap()
                .result()
                .map(|()| driver.cuArrayDestroy(array)),
        }
        .is_ok()
    })
}

/// Makes the same array through this crate, as a mipmap or with a surface if asked.
fn make(
    stream: &Stream,
    kind: Kind,
    [width, height, depth]: [usize; 3],
    mipmap: bool,
    surface: bool,
) -> Result<()> {
    macro_rules! make {
        ($type:ty, $size:expr) => {
            match mipmap {
                true => Mipmapped::<$type>::zeroed(stream, $size, 1).map(drop),
                // SAFETY: it is never read.
                false => unsafe { <$type>::uninit(stream, $size) }
                    .and_then(|mut array| surface.then(|| array.surface()).transpose().map(drop)),
            }
        };
    }
    match kind {
        Kind::Array1D => make!(Array<u8, 1>, [width]),
        Kind::Array2D => make!(Array<u8, 2>, [width, height]),
        Kind::Array3D => make!(Array<u8, 3>, [width, height, depth]),
        Kind::Layered1D => make!(LayeredArray<u8, 2>, [width, height]),
        Kind::Layered2D => make!(LayeredArray<u8, 3>, [width, height, depth]),
        Kind::Cubemap => make!(Cubemap<u8>, width),
        _ => make!(LayeredCubemap<u8>, [width, depth / 6]),
    }
}

/// The extents that have one side at `limit`, or one step past it, and the others small.
fn edges(kind: Kind, limit: [usize; 3], past: usize) -> Vec<[usize; 3]> {
    let side = limit[0] + past;
    match kind {
        Kind::Cubemap => vec![[side, side, 6]],
        Kind::LayeredCubemap => vec![[side, side, 6], [3, 3, (limit[2] / 6 + past) * 6]],
        _ => {
            let edge =
                |axis| {
                    std::array::from_fn(|at| {
                        if at == axis { limit[at] + past } else { limit[at].min(3) }
                    })
                };
            (0..3).filter(|&axis| limit[axis] > 1).map(edge).collect()
        }
    }
}

#[test]
#[cfg_attr(miri, ignore = "too large for Miri")]
fn array_limits_agree_with_the_driver() {
    use Kind::*;
    let rig = Rig::new();
    let (context, limits) = (&rig.context, rig.context.limits());
    let mut disagreements = Vec::new();
    for kind in [Array1D, Array2D, Array3D, Layered1D, Layered2D, Cubemap, LayeredCubemap] {
        let deep = if kind == Array3D { limits.deep_3d } else { limits.texture(kind) };
        let uses = [
            (limits.texture(kind), false, false),
            (deep, false, false),
            (limits.mipmapped(kind), true, false),
        ];
        for (limit, mipmap, surface) in
            uses.into_iter().chain([(limits.surface(kind), false, true)])
        {
            let mut extents = [edges(kind, limit, 0), edges(kind, limit, 1)].concat();
            if kind == Array3D {
                extents.extend([
                    [deep[0], 1, deep[2]],
                    [deep[0] + 1, 1, deep[2]],
                    [1, deep[1] + 1, deep[2]],
                ]);
            }
            // Zeroing gigabytes would take the fake too long.
            extents.retain(|extent| {
                !mipmap || rig.as_fake().is_none() || extent.iter().product::<usize>() < 1 << 24
            });
            for extent in extents {
                // The last array may still be held, and a small device has no room for two.
                context.synchronize().unwrap();
                let theirs = driver_takes(
                    context,
                    kind,
                    extent,
                    mipmap,
                    if surface { CUDA_ARRAY3D_SURFACE_LDST } else { 0 },
                );
                let ours = make(&rig.stream, kind, extent, mipmap, surface);
                if !matches!(
                    (theirs, &ours),
                    (true, Ok(())) | (false, Err(Error::OverLimit { .. }))
                ) {
                    disagreements.push(format!(
                        "{kind} {extent:?} mipmap {mipmap} surface {surface}: {theirs} {ours:?}"
                    ));
                }
            }
        }
    }
    assert!(disagreements.is_empty(), "{disagreements:#?}");
}

#[test]
#[cfg_attr(miri, ignore = "too large for Miri")]
fn linear_texture_limits_agree_with_the_driver() -> Outcome {
    let Rig { stream, context, .. } = &Rig::new();
    let limits = context.limits();
    let ([longest, ..], [widest, tallest, _]) =
        (limits.texture(Kind::Linear), limits.texture(Kind::Pitched));
    let (step, most_pitch) = (limits.texture_pitch_alignment_bytes, limits.texture_pitch_bytes);
    // SAFETY: it is never read.
    let buffer = unsafe { Buffer::<f32>::uninit(stream, longest + 1024) }?;
    stream.synchronize()?;
    let base = limits.texture_alignment_bytes / 4;
    let wide_pitch = (widest * 4 + 4).next_multiple_of(step);
    // Start, extent and pitch; a pitch of 0 stands for a linear texture.
    for (start, [width, height], pitch_bytes, legal) in [
        (0, [longest, 1], 0, true),
        (0, [longest + 1, 1], 0, false),
        (base, [5, 1], 0, true),
        (base / 2, [5, 1], 0, false),
        (0, [widest, 2], wide_pitch, true),
        (0, [widest + 1, 2], wide_pitch, false),
        (0, [3, tallest], step, true),
        (0, [3, tallest + 1], step, false),
        (0, [3, 2], most_pitch, true),
        (0, [3, 2], most_pitch + step, false),
        (0, [3, 2], step + step / 2, false),
        (base / 2, [3, 2], step, false),
    ] {
        let view = buffer.slice(start..)?;
        let (mut resource, sampler) = (CUDA_RESOURCE_DESC::default(), Sampler::point());
        let ours = if pitch_bytes == 0 {
            resource.resType = CU_RESOURCE_TYPE_LINEAR;
            resource.res.linear.devPtr = view.raw();
            resource.res.linear.format = CU_AD_FORMAT_FLOAT;
            resource.res.linear.numChannels = 1;
            resource.res.linear.sizeInBytes = width * 4;
            view.slice(..width)?.texture(sampler)
        } else {
            resource.resType = CU_RESOURCE_TYPE_PITCH2D;
            resource.res.pitch2D.devPtr = view.raw();
            resource.res.pitch2D.format = CU_AD_FORMAT_FLOAT;
            resource.res.pitch2D.numChannels = 1;
            resource.res.pitch2D.width = width;
            resource.res.pitch2D.height = height;
            resource.res.pitch2D.pitchInBytes = pitch_bytes;
            view.view_pitched([width, height], pitch_bytes)?.texture(sampler)
        };
        // SAFETY: each call gets locals, and what was made is destroyed at once.
        let theirs = raw(context, |driver| unsafe {
            let mut texture = 0;
            let made = driver
                .cuTexObjectCreate(&mut texture, &resource, &Default::default(), ptr::null())
                .unwrap();
            made.result().map(|()| driver.cuTexObjectDestroy(texture)).is_ok()
        });
        assert_eq!(
            (ours.is_ok(), theirs),
            (legal, legal),
            "{start} {width} {height} {pitch_bytes}: {ours:?}"
        );
        assert!(!matches!(ours, Err(Error::Driver { .. })));
    }
    Ok(())
}

#[test]
fn a_side_of_zero_or_past_the_limit_is_named() -> Outcome {
    let Rig { stream, context, .. } = &Rig::new();
    let [_, tallest, _] = context.limits().texture(Kind::Array2D);
    refused(Array::<f32, 2>::zeroed(stream, [0, 4]), &["width is 0"]);
    refused(Pitched::<f32, 2>::zeroed(stream, [4, 0]), &["height is 0"]);
    refused(
        Array::<f32, 2>::zeroed(stream, [3, tallest + 1]),
        &["height", &format!("{}", tallest + 1), &format!("at most {tallest}")],
    );
    refused(Array::<Bc1, 2>::zeroed(stream, [usize::MAX, 1]), &["at most"]);
    refused(LayeredCubemap::<u8>::zeroed(stream, [1, usize::MAX]), &["at most"]);
    refused(
        Mipmapped::<Array<f32, 2>>::zeroed(stream, [8, 4], 9),
        &["9 mipmap levels", "at most 4"],
    );
    refused(Mipmapped::<Array<f32, 2>>::zeroed(stream, [8, 4], 0), &["at least 1"]);
    refused(Mipmapped::<LayeredArray<f32, 3>>::zeroed(stream, [2, 2, 64], 3), &["at most 2"]);
    Ok(())
}

#[test]
#[ignore = "needs a GPU"]
fn gpu_a_volume_above_4_gib_keeps_its_last_texel() -> Outcome {
    let Rig { stream, .. } = &Rig::gpu();
    let mut volume = Array::<f32, 3>::zeroed(stream, [1100, 1030, 1010])?;
    volume.region_mut([1099, 1029, 1009], [1, 1, 1])?.write(stream, &[42.0])?;
    let mut flat = Buffer::<f32>::zeroed(stream, 1100 * 1030 * 1010)?;
    stream.copy(&volume, &mut flat.view_mut([1100, 1030, 1010])?)?;
    assert_eq!(volume.region([1098, 1029, 1009], [2, 1, 1])?.to_vec(stream)?, [0.0, 42.0]);
    let all = flat.to_vec(stream)?;
    assert_eq!(all.iter().position(|&value| value != 0.0), Some(all.len() - 1));
    flat.fill(stream, 0.0)?;
    flat.write(stream, &all)?;
    assert_eq!(flat.slice(all.len() - 2..)?.to_vec(stream)?, [0.0, 42.0]);
    Ok(())
}
