//! Memory in the form that cameras, decoders and files give it.

use bytemuck::{cast, pod_collect_to_vec};
use cuda_tex::fake::Settings;
use cuda_tex::*;

use crate::probe::Probe;
use crate::support::{Outcome, Rig, refused, sample};

/// Checks a frame of `S` with a luma plane and then a plane of pairs at half the size.
fn check_video_frame<S: Texel + TryFrom<usize> + Into<u32>>(rig: &Rig) -> Outcome
where
    [S; 2]: Texel,
{
    let (probe, [width, height], pitch_bytes) = (Probe::new(rig)?, [10, 8], 64);
    let (luma_bytes, row) = (pitch_bytes * height, pitch_bytes / size_of::<S>());
    let value = |index: usize| S::try_from(index % 251).ok().unwrap();
    let samples = Vec::from_iter((0..row * height * 3 / 2).map(value));
    let mut frame = Buffer::<u8>::zeroed(&rig.stream, luma_bytes * 3 / 2)?;
    let luma = frame.cast::<S>()?.view_pitched([width, height], pitch_bytes)?;
    let chroma = frame.slice(luma_bytes..)?.cast::<[S; 2]>()?;
    let chroma = chroma.view_pitched([width / 2, height / 2], pitch_bytes)?;
    let (luma, chroma) = (luma.texture(Sampler::point())?, chroma.texture(Sampler::point())?);
    assert_eq!([luma.extent(), chroma.extent()], [[10, 8, 1], [5, 4, 1]]);

    // The textures are ordered with their buffer, across streams too.
    frame.write(&rig.context.stream()?, &pod_collect_to_vec(&samples))?;
    let sample = |index| value(index).into();
    assert_eq!(probe.bits(&luma, None, &[[9.5, 7.5, 0.0, 0.0]])?[0][0], sample(7 * row + 9));
    let pair = probe.bits(&chroma, None, &[[4.5, 3.5, 0.0, 0.0]])?[0];
    assert_eq!(pair[..2], [sample(11 * row + 8), sample(11 * row + 9)]);
    Ok(())
}

#[test]
fn nv12_and_p010_frames_get_a_texture_for_each_plane() -> Outcome {
    check_video_frame::<u8>(&Rig::new())?;
    check_video_frame::<u16>(&Rig::new())
}

#[test]
fn a_cast_rescales_the_width_and_checks_size_and_alignment() -> Outcome {
    let Rig { stream, context, .. } = &Rig::new();
    let mut rows = Pitched::from_slice(stream, [6, 2], &Vec::from_iter(0..12_u8))?;
    assert_eq!(rows.cast::<[u8; 3]>()?.layer(1)?.to_vec(stream)?, [[6, 7, 8], [9, 10, 11]]);
    rows.cast_mut::<u16>()?.into_region([1, 0], [1, 2])?.fill(stream, 0)?;
    assert_eq!(rows.to_vec(stream)?, [0, 1, 0, 0, 4, 5, 6, 7, 0, 0, 10, 11]);
    refused(rows.cast::<u32>(), &["6 bytes", "4 bytes", "2 would be left"]);
    assert_eq!(rows.region([0, 0], [4, 2])?.cast::<u32>()?.extent(), [1, 2]);
    let shifted = rows.region([1, 0], [4, 2])?;
    refused(shifted.cast::<u32>(), &["aligned to 4", "its start is 1 bytes past"]);
    assert_eq!(shifted.cast::<[u8; 4]>()?.to_vec(stream)?, [[1, 0, 0, 4], [7, 0, 0, 10]]);

    let pinned = Pinned::<u8>::zeroed(context, 99)?;
    refused(pinned.view_pitched([4, 2], 6)?.cast::<u32>(), &["its second row is 2 bytes"]);
    refused(pinned.view_pitched([4, 1, 2], 6)?.cast::<u32>(), &["its second slice is 2 bytes"]);
    assert_eq!(pinned.view_pitched([4, 1], 6)?.cast::<u32>()?.extent(), [1, 1]);
    assert!(pinned.slice(1..1)?.cast::<Float4>()?.is_empty());
    Ok(())
}

#[test]
fn one_slice_of_a_pitched_volume_is_a_2d_texture() -> Outcome {
    let rig = Rig::new();
    let values = Vec::from_iter((0..30_u8).map(f32::from));
    let volume = Pitched::from_slice(&rig.stream, [5, 3, 2], &values)?;
    let slice = volume.region([0, 0, 1], [5, 3, 1])?.texture(Sampler::point())?;
    let probe = Probe::new(&rig)?;
    for texture in [slice, volume.layer(1)?.texture(Sampler::point())?] {
        assert_eq!((texture.kind(), texture.extent()), (Kind::Pitched, [5, 3, 1]));
        assert_eq!(probe.at(&texture, 4.5, 2.5)?[0], 29.0);
    }
    refused(volume.layer(2), &["no layer 2", "there are 2"]);
    Ok(())
}

/// A block whose texels are all `value`.
fn flat(value: u8) -> Bc4 {
    Bc4([value, value, 0, 0, 0, 0, 0, 0])
}

fn level_of(fetched: f32) -> u8 {
    (fetched * 255.0).round() as u8
}

#[test]
fn a_compressed_image_is_not_stretched_to_whole_blocks() -> Outcome {
    let rig = Rig::new();
    let blocks = [50, 100, 150].map(flat);
    let image = Array::<Bc4, 2>::from_blocks(&rig.stream, [10, 4], &blocks)?;
    assert_eq!((image.extent(), image.extent_texels()), ([3, 1], [10, 4]));
    assert_eq!(image.to_vec(&rig.stream)?, blocks);
    let texture = image.texture(Sampler::point().normalized())?;
    assert_eq!(texture.extent(), [10, 4, 1]);
    assert_eq!(Probe::new(&rig)?.along(&texture, None, [0.75, 0.85])?.map(level_of), [100, 150]);
    refused(
        Array::<Bc4, 2>::from_blocks(&rig.stream, [13, 4], &blocks),
        &["[13, 4, 1] texels", "[4, 1, 1] blocks", "3 blocks were"],
    );

    let levels = [&blocks[..], &blocks[..]];
    refused(
        Mipmapped::<Array<Bc4, 2>>::from_blocks(&rig.stream, [10, 4], &levels),
        &["level 1 has [5, 2, 1]"],
    );

    let mut copy = Array::<Bc4, 2>::zeroed_texels(&rig.stream, image.extent_texels())?;
    rig.stream.copy(&image, &mut copy)?;
    assert_eq!((copy.extent_texels(), copy.to_vec(&rig.stream)?), ([10, 4], blocks.into()));

    let cube = Cubemap::<Bc4>::from_blocks(&rig.stream, 5, &Vec::from_iter((0..24).map(flat)))?;
    assert_eq!(cube.face(Face::NegativeZ)?.to_vec(&rig.stream)?, [20, 21, 22, 23].map(flat));
    Ok(())
}

#[test]
#[cfg_attr(miri, ignore = "too large for Miri")]
fn a_compressed_mip_chain_loads_from_any_size() -> Outcome {
    let rig = Rig::new();
    let probe = Probe::new(&rig)?;
    for size in [[745_usize, 500], [20, 36], [7, 1], [64, 64]] {
        let sizes =
            (0..=size[0].max(size[1]).ilog2()).map(|level| size.map(|side| (side >> level).max(1)));
        let sizes = Vec::from_iter(sizes);
        let value = |level: usize, block: usize| ((block * 7 + level * 31) % 251) as u8;
        let levels = Vec::from_iter(sizes.iter().enumerate().map(|(level, [width, height])| {
            Vec::from_iter(
                (0..width.div_ceil(4) * height.div_ceil(4)).map(|at| flat(value(level, at))),
            )
        }));
        let chain = Mipmapped::<Array<Bc4, 2>>::from_blocks(&rig.stream, size, &levels)?;
        assert_eq!(Mipmapped::<Array<Bc4, 2>>::most_levels_texels(size), levels.len());
        let empty = Mipmapped::<Array<Bc4, 2>>::zeroed_texels(&rig.stream, size, levels.len())?;
        assert_eq!(empty.level(1)?.to_vec(&rig.stream)?, vec![flat(0); levels[1].len()]);
        let texture = chain.texture(Sampler::point().normalized())?;
        for (level, (blocks, sides)) in levels.iter().zip(&sizes).enumerate() {
            assert!(chain.level(level)?.to_vec(&rig.stream)? == *blocks, "{size:?} at {level}");
            let [u, v] = sides.map(|side| (side as f32 - 0.5) / side as f32);
            let last = probe.bits(&texture, Some(level as f32), &[[u, v, 0.0, 0.0]])?[0][0];
            assert_eq!(level_of(cast(last)), value(level, blocks.len() - 1), "{size:?} at {level}");
        }
    }
    Ok(())
}

#[test]
fn normalised_and_packed_arrays_have_texel_types() -> Outcome {
    fn check<T: Texel + PartialEq>(
        (rig, probe): (&Rig, &Probe<'_>),
        texel: T,
        expected: &[f32],
    ) -> Outcome {
        let made = Array::from_slice(&rig.stream, [2, 1], &[texel; 2])?;
        // SAFETY: `made` outlives its use, and its work is on this stream.
        let adopted = unsafe { AnyArray::from_raw(&rig.stream, made.raw(), ()) }?;
        assert_eq!(adopted.format(), T::FORMAT);
        assert!(adopted.typed::<Array<T, 2>>()?.to_vec(&rig.stream)? == [texel; 2]);
        let rows = Pitched::from_slice(&rig.stream, [2, 1], &[texel; 2])?;
        let textures = [
            adopted.texture(Sampler::point())?,
            made.texture(Sampler::linear())?,
            rows.texture(Sampler::point())?,
            rows.as_view().layer(0)?.texture(Sampler::point())?,
        ];
        for texture in sample(textures, 1) {
            let fetched = probe.at(&texture, 1.0, 0.5)?;
            let close = fetched.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-4);
            assert!(close, "{texture:?}: {fetched:?}");
        }
        Ok(())
    }
    let rig = &Rig::new();
    let on = (rig, &Probe::new(rig)?);
    check(on, Rgb10A2(1023 | 341 << 10 | 2 << 30), &[1.0, 1.0 / 3.0, 0.0, 2.0 / 3.0])?;
    check(on, Unorm8(51), &[0.2])?;
    check(on, [255, 51].map(Unorm8), &[1.0, 0.2])?;
    check(on, [0, 13107, 65535, 0].map(Unorm16), &[0.0, 0.2, 1.0, 0.0])?;
    check(on, [-127, 127, 0, 127].map(Snorm8), &[-1.0, 1.0, 0.0, 1.0])?;
    check(on, Snorm16(-32767), &[-1.0])
}

/// Sends RGB pixels up in each order, and fetches them back the same way.
fn check_rgb(stream: &Stream, extent @ [width, height]: [usize; 2]) -> Outcome {
    let pixels =
        Vec::from_iter((0..width * height).map(|at| [at as u8, (at >> 8) as u8, (at >> 16) as u8]));
    let upright = rgb_to_rgba(pixels.chunks(width).rev().flatten(), 9);
    let planes =
        [0, 1, 2].map(|channel| Vec::from_iter(pixels.iter().map(|pixel| pixel[channel]))).concat();
    for view in [HostView::new(&pixels, extent)?, HostView::planar(&planes, extent)?] {
        let view = view.flipped(1).with_alpha(9);
        assert!(Array::from_view(stream, view)?.to_vec(stream)? == upright);
        assert!(Pitched::from_view(stream, view)?.to_vec(stream)? == upright);
    }
    let image = Array::from_slice(stream, extent, &upright)?;
    let (mut back, mut planes_back) = (vec![[0; 3]; pixels.len()], vec![0; planes.len()]);
    for view in
        [HostViewMut::new(&mut back, extent)?, HostViewMut::planar(&mut planes_back, extent)?]
    {
        stream.copy(&image, &mut view.flipped(1).without_alpha())?;
    }
    assert!(back == pixels && planes_back == planes);
    Ok(())
}

#[test]
fn rgb_frames_go_up_and_come_back_by_every_route() -> Outcome {
    let large = if cfg!(miri) { [19, 10] } else { [451, 401] };
    for extent in sample([[1, 1], large, [5, 3]], 1) {
        check_rgb(&Rig::new().stream, extent)?;
    }
    // With no ring; and then with no kernels either, as without `fast-copy`.
    check_rgb(&Rig::fake(Settings::new().pinned_bytes(0)).stream, large)?;
    let rig = Rig::fake(Settings::new().pinned_bytes(0));
    rig.spy().fail_always("cuModuleLoadData", sys::CUDA_ERROR_NOT_SUPPORTED);
    check_rgb(&rig.stream, if cfg!(miri) { large } else { [601, 503] })?;
    assert_eq!(rig.spy().calls_to("cuLaunchKernelEx"), 0);
    Ok(())
}

#[test]
#[cfg_attr(miri, ignore = "too large for Miri")]
fn a_strided_copy_needs_no_spare_device_memory() -> Outcome {
    let (extent, data) = ([512, 512], Vec::from_iter(0..512 * 512_u32));
    let rig = Rig::fake(Settings::new().memory_bytes(3 << 19));
    let image = Array::from_view(&rig.stream, HostView::new(&data, extent)?.flipped(0))?;
    let mut back = vec![0; data.len()];
    rig.stream.copy(&image, &mut HostViewMut::new(&mut back, extent)?.flipped(0))?;
    assert!(back == data && image.region([0, 0], [1, 1])?.to_vec(&rig.stream)? == [511]);
    Ok(())
}

#[test]
#[ignore = "needs a GPU"]
fn gpu_a_volume_in_fortran_order_crosses_in_several_pieces() -> Outcome {
    let (Rig { stream, .. }, [width, height, depth]) = (&Rig::gpu(), [301, 410, 333]);
    let data = Vec::from_iter(0..(width * height * depth) as u32);
    let view = HostView::new(&data, [depth, height, width])?.transposed().flipped(1);
    let volume = Array::from_view(stream, view)?;
    assert!(volume.to_vec(stream)?.into_iter().eq(view.rows().flatten()));
    let mut back = vec![0; data.len()];
    let to = HostViewMut::new(&mut back, [depth, height, width])?;
    stream.copy(&volume, &mut to.transposed().flipped(1))?;
    assert!(back == data);
    Ok(())
}

#[test]
fn a_source_may_overlap_itself_and_a_destination_may_not() -> Outcome {
    let (Rig { stream, .. }, mut data) = (&Rig::new(), [1_u16, 2, 3, 4, 5, 6, 7, 8]);
    let read = |extent, strides_bytes| {
        Buffer::from_view(stream, HostView::<u16, 2>::strided(&data, extent, strides_bytes)?)?
            .to_vec(stream)
    };
    assert_eq!(read([2, 3], [2, 0])?, [1, 2, 1, 2, 1, 2]);
    assert_eq!(read([3, 2], [-2, 2])?, [3, 2, 1, 4, 3, 2]);
    refused(read([3, 2], [-2, 12]), &["needs 18 bytes", "has 16"]);
    for strides_bytes in [[2, 0], [2, 4], [1, 8]] {
        let to = HostViewMut::<u16, 2>::strided(&mut data, [3, 2], strides_bytes);
        refused(
            to,
            &["overlaps itself", &format!("[{}, {}, 0]", strides_bytes[0], strides_bytes[1])],
        );
    }
    // These rows interleave, and share no byte.
    let from = Buffer::from_slice(stream, &[10_u16, 20, 30, 40, 50, 60])?;
    stream.copy(&from.view([3, 2])?, &mut HostViewMut::strided(&mut data, [3, 2], [4, 6])?)?;
    assert_eq!(data, [10, 2, 20, 40, 30, 50, 7, 60]);
    Ok(())
}

#[test]
fn a_missing_axis_is_one_long_and_a_bad_view_is_refused() -> Outcome {
    let data = [1_u8, 2, 3, 4, 5, 6];
    let view = HostView::new(&data, [3, 2])?;
    assert!(view.flipped(2).flipped(usize::MAX).rows().flatten().eq(data));
    assert_eq!((view.flipped(1).strides_bytes(), view.transposed().extent()), ([1, -3], [2, 3]));
    assert!(view.stepped([2, usize::MAX])?.rows().flatten().eq([1, 3]));
    refused(view.stepped([1, 0]), &["step along the height is 0"]);
    refused(view.flipped(0).cast::<[u8; 3]>(), &["cast it before it is reordered"]);
    for rows in [view.flipped(1).cast::<[u8; 3]>()?, view.cast()?.flipped(1)] {
        assert!(rows.rows().flatten().eq([[4, 5, 6], [1, 2, 3]]));
    }
    refused(HostView::<[u8; 4], 2>::planar(&data, [3, 2]), &["6 elements", "exactly 24"]);
    Ok(())
}
