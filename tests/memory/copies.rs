//! Sizes and copies that people get wrong.

use cuda_tex::fake::Settings;
use cuda_tex::*;

use crate::support::{Outcome, Rig, refused};

#[test]
fn a_pitch_of_zero_or_in_texels_is_refused() {
    let frame = [[0u8; 4]; 1920];
    for pitch in [0, 1920] {
        let error = refused(HostView::pitched(&frame, [1920, 1080], pitch), &["7680 bytes"]);
        assert!(
            matches!(error, Error::PitchTooSmall { pitch_bytes, row_bytes: 7680 } if pitch_bytes == pitch)
        );
    }
}

#[test]
fn the_last_row_needs_no_padding() -> Outcome {
    let rig = Rig::new();
    let mut array = Array::<f32, 2>::zeroed(&rig.stream, [3, 2])?;
    rig.stream.copy(&HostView::pitched(&[1., 2., 3., 0., 4., 5., 6.], [3, 2], 16)?, &mut array)?;
    assert_eq!(array.to_vec(&rig.stream)?, [1., 2., 3., 4., 5., 6.]);
    refused(HostView::pitched(&[0f32; 6], [3, 2], 16), &["needs 28 bytes", "has 24"]);
    refused(HostViewMut::pitched(&mut [0f32; 6], [3, 2], 16), &["needs 28 bytes", "has 24"]);
    Ok(())
}

#[test]
fn a_volume_keeps_its_order_through_pitched_memory_and_an_array() -> Outcome {
    let Rig { stream, .. } = &Rig::new();
    let rows = Pitched::from_slice(stream, [5, 3, 2], &Vec::from_iter(0..30))?;
    let mut array = Array::<i32, 3>::zeroed(stream, [5, 3, 2])?;
    stream.copy(&rows, &mut array)?;
    assert_eq!(array.region([4, 2, 1], [1, 1, 1])?.to_vec(stream)?, [29]);
    assert_eq!(array.region([1, 0, 1], [1, 3, 1])?.to_vec(stream)?, [16, 21, 26]);
    Ok(())
}

#[test]
fn equal_byte_counts_do_not_excuse_unequal_extents() -> Outcome {
    let Rig { stream, .. } = &Rig::new();
    let mut array = Array::from_slice(stream, [4, 3], &[7u8; 12])?;
    refused(
        stream.copy(&HostView::new(&[1; 12], [3, 4])?, &mut array),
        &["source's extent is [3, 4, 1]", "[4, 3, 1]"],
    );
    assert_eq!(array.to_vec(stream)?, [7; 12]);
    Ok(())
}

#[test]
fn sizes_that_wrap_are_refused() -> Outcome {
    let Rig { stream, context, .. } = &Rig::new();
    let mut rows = Pitched::<u8, 2>::zeroed(stream, [9, 5])?;
    refused(rows.region([usize::MAX, 0], [2, 1]), &["source", "width 2", "is 9"]);
    refused(rows.region_mut([0, 2], [1, usize::MAX]), &["destination", "height", "is 5"]);
    refused(Buffer::<u64>::zeroed(stream, (1 << 61) + 1), &["2305843009213693953", "8 bytes"]);
    refused(Pinned::<u64>::zeroed(context, (1 << 61) + 1), &["addressed"]);
    refused(Pitched::<u8, 3>::zeroed(stream, [1, 1 << 30, 1 << 30]), &["addressed"]);
    refused(HostView::new(&[0u8; 0], [1 << 32, 1 << 32]), &["addressed"]);
    refused(HostView::pitched(&[0u8; 8], [1, 3], 1 << 63), &["has 8 bytes"]);
    refused(HostView::pitched(&[0u8; 8], [1, 2, 2], 1 << 63), &["has 8 bytes"]);
    Ok(())
}

#[test]
fn a_slice_of_the_wrong_length_is_refused() -> Outcome {
    let Rig { stream, .. } = &Rig::new();
    let mut buffer = Buffer::from_slice(stream, &[1f32; 16])?;
    let mut long = [9f32; 64];
    refused(buffer.read(stream, &mut long), &["has 64", "exactly 16"]);
    refused(stream.copy(&buffer, &mut long), &["[16, 1, 1]", "[64, 1, 1]"]);
    refused(HostViewMut::new(&mut long, [16]), &["has 64", "exactly 16"]);
    refused(buffer.write(stream, &[0.0; 15]), &["has 15", "exactly 16"]);
    refused(Array::from_slice(stream, [5, 3], &[0u8; 14]), &["has 14", "exactly 15"]);
    refused(Pitched::from_slice(stream, [5, 3], &[0u8; 16]), &["has 16", "exactly 15"]);
    assert_eq!((long, buffer.to_vec(stream)?), ([9.0; 64], vec![1.0; 16]));
    Ok(())
}

#[test]
fn a_row_a_column_a_texel_and_nothing_can_be_copied() -> Outcome {
    let Rig { stream, .. } = &Rig::new();
    let mut image = Array::<u16, 2>::zeroed(stream, [3, 4])?;
    stream.copy(&[1, 2, 3], &mut image.region_mut([0, 1], [3, 1])?)?;
    stream.copy(&HostView::new(&[4, 5], [1, 2])?, &mut image.region_mut([2, 2], [1, 2])?)?;
    image.region_mut([1, 0], [1, 1])?.write(stream, &[6])?;
    image.region_mut([3, 4], [0, 0])?.write(stream, &[])?;
    assert_eq!(image.to_vec(stream)?, [0, 6, 0, 1, 2, 3, 0, 0, 4, 0, 0, 5]);
    assert_eq!(Buffer::<u8>::zeroed(stream, 0)?.to_vec(stream)?, []);
    assert_eq!(Buffer::<u8>::from_slice(stream, &[])?.len(), 0);
    Ok(())
}

#[test]
fn refused_and_empty_copies_make_no_driver_call() -> Outcome {
    let rig = Rig::fake(Settings::new());
    let mut buffer = Buffer::<u8>::zeroed(&rig.stream, 8)?;
    let calls = rig.spy().driver_calls();
    refused(buffer.write(&rig.stream, &[0; 9]), &[]);
    refused(buffer.copy_within(&rig.stream, [0], [3], [4]), &["overlap"]);
    buffer.slice_mut(8..)?.write(&rig.stream, &[])?;
    buffer.slice_mut(..0)?.fill(&rig.stream, 1)?;
    assert_eq!(rig.spy().driver_calls(), calls);
    Ok(())
}

#[test]
fn a_camera_frame_becomes_an_upright_rgba_array() -> Outcome {
    let Rig { stream, .. } = &Rig::new();
    let frame = Vec::from_iter((0..1923 * 2 + 1920).map(|at| (at % 251) as u8));
    let rgb = HostView::<[u8; 3], 2>::from_bytes(&frame, [640, 3], 1923)?;
    let image = Array::from_slice(stream, [640, 3], &rgb_to_rgba(rgb.rows().rev().flatten(), 255))?;
    let back = image.to_vec(stream)?;
    assert_eq!(back[1], [frame[3849], frame[3850], frame[3851], 255]);
    assert_eq!(rgba_to_rgb(&back[1280..]).as_flattened(), &frame[..1920]);
    Ok(())
}

#[test]
fn slices_follow_rust_ranges() -> Outcome {
    let Rig { stream, .. } = &Rig::new();
    let mut buffer = Buffer::from_slice(stream, &[0, 1, 2, 3, 4])?;
    assert_eq!(buffer.slice(1..=3)?.slice(1..)?.to_vec(stream)?, [2, 3]);
    refused(buffer.slice(2..6), &["starts at 2", "is 5"]);
    refused(buffer.slice(6..), &["starts at 6"]);
    refused(buffer.slice(..=usize::MAX), &["out of bounds"]);
    refused(buffer.slice(std::ops::Range { start: 3, end: 2 }), &["starts at 3", "end at 2"]);
    let [low, mut high] = buffer.split_at_mut(2)?;
    stream.copy(&low, &mut high.slice_mut(1..)?)?;
    assert_eq!(buffer.to_vec(stream)?, [0, 1, 2, 0, 1]);
    Ok(())
}

#[test]
fn new_memory_never_shows_what_was_there_before() -> Outcome {
    let Rig { stream, context, .. } = &Rig::new();
    for _ in 0..if cfg!(miri) { 2 } else { 20 } {
        drop(Array::from_slice(stream, [33, 7], &[7u32; 231])?);
        assert_eq!(Array::<u32, 2>::zeroed(stream, [33, 7])?.to_vec(stream)?, [0; 231]);
        drop(Buffer::from_slice(stream, &[7u32; 231])?);
        assert_eq!(Buffer::<u32>::zeroed(stream, 231)?.to_vec(stream)?, [0; 231]);
        drop(Pinned::from_slice(context, &[7u32; 231])?);
        assert_eq!(*Pinned::<u32>::zeroed(context, 231)?.lock()?, [0; 231]);
        Mipmapped::<Cubemap<u8>>::zeroed(stream, 5, 3)?.level_mut(1)?.fill(stream, 7)?;
        assert_eq!(
            Mipmapped::<Cubemap<u8>>::zeroed(stream, 5, 3)?.level(1)?.to_vec(stream)?,
            [0; 24]
        );
    }
    Ok(())
}

#[test]
fn elements_of_any_size_fill_and_copy_in_linear_memory() -> Outcome {
    let Rig { stream, .. } = &Rig::new();
    let height = if cfg!(miri) { 3 } else { 701 };
    let mut rows = Pitched::<[u8; 3], 3>::zeroed(stream, [37, height, 2])?;
    rows.fill(stream, [1, 2, 3])?;
    assert_eq!(rows.to_vec(stream)?, vec![[1, 2, 3]; 74 * height]);
    let mut wide = Buffer::<[u16; 20_000]>::zeroed(stream, 3)?;
    let value = std::array::from_fn(|at| at as u16);
    wide.fill(stream, value)?;
    assert!(wide.to_vec(stream)?.iter().all(|element| *element == value));
    Ok(())
}

#[test]
fn layers_faces_and_levels_are_copied_apart() -> Outcome {
    let Rig { stream, .. } = &Rig::new();
    let mut lines = LayeredArray::from_slice(stream, [2, 3], &[0u8, 1, 2, 3, 4, 5])?;
    lines.layer_mut(0)?.write(stream, &[8, 9])?;
    assert_eq!(
        (lines.layer(2)?.to_vec(stream)?, lines.to_vec(stream)?),
        (vec![4, 5], vec![8, 9, 2, 3, 4, 5])
    );
    refused(lines.layer(3), &["no layer 3", "there are 3"]);

    let mut skies = Mipmapped::<LayeredCubemap<u8>>::zeroed(stream, [3, 2], 2)?;
    assert_eq!((skies.level(0)?.extent(), skies.level(1)?.extent()), ([3, 3, 12], [1, 1, 12]));
    skies.level_mut(1)?.cube(1)?.face(Face::NegativeX)?.write(stream, &[5])?;
    assert_eq!(skies.level(1)?.to_vec(stream)?, [0, 0, 0, 0, 0, 0, 0, 5, 0, 0, 0, 0]);
    refused(skies.level(2), &["no mipmap level 2"]);
    refused(skies.level(0)?.cube(2), &["no cube 2"]);
    Ok(())
}

#[test]
fn compressed_mipmaps_count_blocks_down_to_the_last_texel() -> Outcome {
    let Rig { stream, .. } = &Rig::new();
    // 20 x 12 texels, then 10 x 6, 5 x 3, 2 x 1 and 1 x 1.
    let levels =
        [15, 6, 2, 1, 1].map(|blocks| Vec::from_iter((0..blocks).map(|at| Bc1([at + blocks; 8]))));
    let mipmap = Mipmapped::<Array<Bc1, 2>>::from_levels(stream, [5, 3], &levels)?;
    for (level, blocks) in levels.iter().enumerate() {
        assert_eq!(&mipmap.level(level)?.to_vec(stream)?, blocks);
    }
    refused(Array::<Bc1, 1>::zeroed(stream, [4]), &["compressed 1D"]);
    Ok(())
}

#[test]
fn a_run_time_array_is_checked_into_a_typed_one() -> Outcome {
    let Rig { stream, .. } = &Rig::new();
    let any = AnyArray::from(Array::from_slice(stream, [2, 1], &[[1u8, 2, 3, 4]; 2])?);
    refused(any.typed::<Array<f32, 2>>(), &["2D array of 4 x u8", "of f32"]);
    refused(any.typed::<LayeredArray<[u8; 4], 2>>(), &["layered 1D"]);
    assert_eq!(any.typed::<Array<UChar4, 2>>()?.to_vec(stream)?, [UChar4::new(1, 2, 3, 4); 2]);
    Ok(())
}

#[test]
fn copies_cross_devices() -> Outcome {
    let rig = Rig::fake(Settings::new().devices(3));
    let (near, far, third) =
        (&rig.stream, rig.spy().context_on(1)?.stream()?, rig.spy().context_on(2)?.stream()?);
    let data = Vec::from_iter(0..30u16);
    let (rows, line) =
        (Pitched::from_slice(near, [5, 3, 2], &data)?, Buffer::from_slice(near, &data)?);
    let (mut array, mut buffer) =
        (Array::<u16, 3>::zeroed(&far, [5, 3, 2])?, Buffer::zeroed(&far, 30)?);
    near.copy(&rows, &mut array)?;
    far.copy(&line, &mut buffer)?;
    refused(third.copy(&line, &mut buffer), &["device 1", "device 2"]);
    refused(array.to_vec(near), &["device 1", "device 0"]);
    drop((rows, line));
    assert_eq!((array.to_vec(&far)?, buffer.to_vec(&far)?), (data.clone(), data));

    let stranger = Rig::fake(Settings::new());
    refused(
        Pinned::<u16>::zeroed(&stranger.context, 30)
            .and_then(|mut pinned| far.copy(&buffer, &mut pinned)),
        &["another context"],
    );
    Ok(())
}

#[test]
fn rows_further_apart_than_the_driver_takes_go_one_at_a_time() -> Outcome {
    let rig = Rig::fake(Settings::new().attribute(sys::CU_DEVICE_ATTRIBUTE_MAX_PITCH, 100));
    let data = Vec::from_iter(0..900u16);
    let mut rows = Pitched::from_slice(&rig.stream, [150, 3, 2], &data)?;
    assert_eq!(rows.to_vec(&rig.stream)?, data);
    rows.region_mut([1, 0, 0], [149, 3, 2])?.fill(&rig.stream, 0)?;
    assert_eq!(rows.to_vec(&rig.stream)?.iter().sum::<u16>(), 150 + 300 + 450 + 600 + 750);
    Ok(())
}

#[test]
#[cfg_attr(miri, ignore = "too large for Miri")]
fn layers_are_filled_and_copied_within_their_own_array() -> Outcome {
    let Rig { stream, .. } = &Rig::new();
    let mut layers = LayeredArray::<u32, 3>::zeroed(stream, [201, 99, 7])?;
    layers.region_mut([0, 0, 1], [201, 99, 6])?.fill(stream, 0x0102_0304)?;
    layers.copy_within(stream, [0, 0, 0], [0, 0, 5], [201, 99, 1])?;
    let expected = [0, 1, 1, 1, 1, 0, 1].map(|set| vec![set * 0x0102_0304; 201 * 99]).concat();
    assert!(layers.to_vec(stream)? == expected);
    Ok(())
}

#[test]
fn a_global_is_copied_in_part_and_by_shape() -> Outcome {
    let Rig { stream, context, .. } = &Rig::new();
    let module = context
        .load_ptx(".version 8.0\n.target sm_50\n.address_size 64\n.const .u16 table[12];")?;
    let mut table = module.global::<u16>("table")?;
    let image = Array::from_slice(stream, [3, 2], &[1, 2, 3, 4, 5, 6])?;
    stream.copy(&image, &mut table.view_mut([4, 3])?.region_mut([1, 1], [3, 2])?)?;
    assert_eq!(table.to_vec(stream)?, [0, 0, 0, 0, 0, 1, 2, 3, 0, 4, 5, 6]);
    let mut pinned = Pinned::zeroed(context, 3)?;
    stream.copy(&table.slice(9..)?, &mut pinned)?;
    assert_eq!(*pinned.lock()?, [4, 5, 6]);
    refused(table.slice_mut(9..13), &["destination", "is 12"]);
    Ok(())
}
