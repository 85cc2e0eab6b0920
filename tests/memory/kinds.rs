//! A kernel reads every kind of texture and every texel format, and writes every kind of surface.

use bytemuck::{cast, pod_collect_to_vec};
use cuda_tex::*;

use crate::probe::{Probe, number, positions};
use crate::support::{Outcome, Rig, refused, sample};

/// What a kernel passes to fetch the texel at `position`.
fn coordinates(
    texture: &Texture,
    extent: [usize; 3],
    position @ [_, row, slice]: [usize; 3],
) -> [f32; 4] {
    let unit = [0, 1, 2].map(|axis| (position[axis] as f32 + 0.5) / extent[axis] as f32);
    let [x, y, z] =
        if texture.sampler().normalized { unit } else { position.map(|at| at as f32 + 0.5) };
    match texture.kind() {
        Kind::Layered1D => [x, 0.0, 0.0, row as f32],
        Kind::Layered2D => [x, y, 0.0, slice as f32],
        Kind::Cubemap | Kind::LayeredCubemap => {
            let [x, y, z] = Face::ALL[slice % 6].direction([unit[0], unit[1]]);
            [x, y, z, (slice / 6) as f32]
        }
        _ => [x, y, z, 0.0],
    }
}

fn numbers(extent: [usize; 3]) -> Vec<u32> {
    positions(extent).map(number).collect()
}

/// Checks that a kernel finds [`number`] in every texel.
#[track_caller]
fn expect_numbers(
    probe: &Probe<'_>,
    texture: &Texture,
    level: Option<f32>,
    extent: [usize; 3],
) -> Outcome {
    let texels = sample(positions(extent), 2);
    let at = Vec::from_iter(texels.iter().map(|&position| coordinates(texture, extent, position)));
    let fetched = Vec::from_iter(probe.bits(texture, level, &at)?.iter().map(|texel| texel[0]));
    assert_eq!(fetched, Vec::from_iter(texels.into_iter().map(number)), "{texture:?}");
    Ok(())
}

#[test]
#[cfg_attr(miri, ignore = "too large")]
fn every_kind_of_array_is_fetched_from_and_written_to() -> Outcome {
    let rig = Rig::new();
    let (probe, stream) = (Probe::new(&rig)?, &rig.stream);
    macro_rules! check {
        ($type:ty, $size:expr, $extent:expr, $level_1:expr) => {
            let array = <$type>::from_slice(stream, $size, &numbers($extent))?;
            expect_numbers(&probe, &array.texture(Sampler::point())?, None, $extent)?;
            let mut array = <$type>::zeroed(stream, $size)?;
            probe.number(array.surface()?, $extent)?;
            assert_eq!(array.to_vec(stream)?, numbers($extent));

            let mut mipmap = Mipmapped::<$type>::zeroed(stream, $size, 3)?;
            let texture = mipmap.texture(Sampler::point().normalized())?;
            mipmap.level_mut(0)?.write(stream, &numbers($extent))?;
            probe.number(mipmap.level_mut(1)?.surface()?, $level_1)?;
            expect_numbers(&probe, &texture, Some(0.0), $extent)?;
            expect_numbers(&probe, &texture, Some(1.0), $level_1)?;
            let one_level = mipmap.level(1)?.texture(Sampler::point());
            if matches!(texture.kind(), Kind::Array1D | Kind::Array2D | Kind::Array3D) {
                expect_numbers(&probe, &one_level?, None, $level_1)?;
            } else {
                refused(one_level, &["one level", "mip_clamp"]);
                let clamped = mipmap.texture(Sampler::point().normalized().mip_clamp(1.0, 1.0))?;
                expect_numbers(&probe, &clamped, Some(0.0), $level_1)?;
            }
            assert_eq!(mipmap.level(1)?.to_vec(stream)?, numbers($level_1));
        };
    }
    check!(Array<u32, 1>, [7], [7, 1, 1], [3, 1, 1]);
    check!(Array<u32, 2>, [7, 5], [7, 5, 1], [3, 2, 1]);
    check!(Array<u32, 3>, [7, 3, 5], [7, 3, 5], [3, 1, 2]);
    check!(LayeredArray<u32, 2>, [7, 3], [7, 3, 1], [3, 3, 1]);
    check!(LayeredArray<u32, 3>, [7, 5, 3], [7, 5, 3], [3, 2, 3]);
    check!(Cubemap<u32>, 5, [5, 5, 6], [2, 2, 6]);
    check!(LayeredCubemap<u32>, [5, 2], [5, 5, 12], [2, 2, 12]);
    Ok(())
}

#[test]
fn linear_memory_is_fetched_from() -> Outcome {
    let rig = Rig::new();
    let (probe, stream, sampler) = (Probe::new(&rig)?, &rig.stream, Sampler::point());
    expect_numbers(
        &probe,
        &Buffer::from_slice(stream, &numbers([9, 1, 1]))?.texture(sampler)?,
        None,
        [9, 1, 1],
    )?;
    let rows = Pitched::from_slice(stream, [7, 5], &numbers([7, 5, 1]))?;
    expect_numbers(&probe, &rows.texture(sampler)?, None, [7, 5, 1])?;

    let mut buffer = Buffer::<u32>::zeroed(stream, 128 + 8 * 5)?;
    stream.copy(&rows, &mut buffer.slice_mut(128..)?.view_pitched_mut([7, 5], 32)?)?;
    expect_numbers(
        &probe,
        &buffer.slice(128..)?.view_pitched([7, 5], 32)?.texture(sampler)?,
        None,
        [7, 5, 1],
    )?;

    refused(buffer.slice(..60)?.view([30, 2])?.texture(sampler), &["pitch is 120", "32"]);
    refused(buffer.slice(1..)?.texture(sampler), &["4 bytes", "512"]);
    let error = refused(buffer.view([8, 7, 3])?.texture(sampler), &["3D"]);
    assert!(matches!(error, Error::NeedsArray { axes: 3, .. }));
    refused(buffer.slice(..0)?.texture(sampler), &["width is 0"]);
    Ok(())
}

/// Checks that a kernel reads each channel of a 3 x 2 image of `T` as `read` says.
fn expect_channels<T: Texel, S: Pod>(
    probe: &Probe<'_>,
    stream: &Stream,
    sampler: Sampler,
    read: fn(S) -> u32,
) -> Outcome {
    // No byte is all ones but for its sign, so no float is a NaN.
    let bytes = Vec::from_iter(
        (0..6 * size_of::<T>()).map(|at| (at * 37 % 80 + 32 + at % 3 / 2 * 128) as u8),
    );
    let texture = Array::from_slice(stream, [3, 2], &pod_collect_to_vec::<u8, T>(&bytes))?
        .texture(sampler)?;
    let at = Vec::from_iter(
        positions([3, 2, 1]).map(|position| coordinates(&texture, [3, 2, 1], position)),
    );
    let (fetched, channels) = (probe.bits(&texture, None, &at)?, size_of::<T>() / size_of::<S>());
    let fetched = fetched.iter().flat_map(|texel| &texel[..channels]);
    for (&fetched, stored) in fetched.zip(pod_collect_to_vec::<u8, S>(&bytes)) {
        let slack = if sampler.unit_float { 1 } else { 0 };
        assert!(
            fetched.abs_diff(read(stored)) <= slack,
            "{texture:?}: {fetched:x} for {:x}",
            read(stored)
        );
    }
    Ok(())
}

#[test]
#[cfg_attr(miri, ignore = "too large")]
fn every_plain_format_is_fetched() -> Outcome {
    let rig = Rig::new();
    let (probe, stream, point) = (Probe::new(&rig)?, &rig.stream, Sampler::point());
    macro_rules! check {
        ($scalar:ty $(, $vector:ty)*; $sampler:expr, $read:expr) => {
            expect_channels::<$scalar, $scalar>(&probe, stream, $sampler, $read)?;
            expect_channels::<[$scalar; 2], $scalar>(&probe, stream, $sampler, $read)?;
            expect_channels::<[$scalar; 4], $scalar>(&probe, stream, $sampler, $read)?;
            $(expect_channels::<$vector, $scalar>(&probe, stream, $sampler, $read)?;)*
        };
    }
    check!(u8, UChar2, UChar4; point, u32::from);
    check!(u16, UShort2, UShort4; point, u32::from);
    check!(u32, UInt2, UInt4; point, u32::from);
    check!(i8, Char2, Char4; point, |value| value as u32);
    check!(i16, Short2, Short4; point, |value| value as u32);
    check!(i32, Int2, Int4; point, |value| value as u32);
    check!(f32, Float2, Float4; point, f32::to_bits);
    check!(half::f16; point, |value| value.to_f32().to_bits());
    check!(u8; point.unit_float(), |value| (f32::from(value) / 255.0).to_bits());
    check!(u16; point.unit_float(), |value| (f32::from(value) / 65535.0).to_bits());
    check!(i16; point.unit_float(), |value| (f32::from(value) / 32767.0).to_bits());
    check!(i8; point.unit_float(), |value| (f32::from(value) / 127.0).to_bits());
    expect_channels::<f64, u32>(&probe, stream, point.words(), u32::from)?;
    expect_channels::<Double2, u32>(&probe, stream, point.words(), u32::from)
}

#[test]
#[cfg_attr(miri, ignore = "too large")]
fn every_compressed_format_is_fetched() -> Outcome {
    /// Checks the second of two blocks, which is all one colour.
    fn check<T: Texel>(
        probe: &Probe<'_>,
        stream: &Stream,
        block: u128,
        expected: &[f32],
    ) -> Outcome {
        let block: T = bytemuck::pod_read_unaligned(&block.to_le_bytes()[..size_of::<T>()]);
        let mut array = Array::<T, 2>::zeroed(stream, [3, 2])?;
        array.region_mut([2, 1], [1, 1])?.write(stream, &[block])?;
        let texture = array.texture(Sampler::linear())?;
        let (inside, outside) = (probe.at(&texture, 9.5, 6.0)?, probe.at(&texture, 6.0, 6.0)?);
        let close = inside
            .iter()
            .zip(expected)
            .all(|(fetched, expected)| (fetched - expected).abs() < 0.01);
        assert!(close && outside[0] == 0.0, "{texture:?}: {inside:?} and {outside:?}");
        assert!(matches!(refused(array.surface(), &["compressed"]), Error::NoSurface { .. }));
        Ok(())
    }
    let rig = Rig::new();
    let (probe, stream) = (Probe::new(&rig)?, &rig.stream);
    // Full red and half green, in 5:6:5.
    let (colour, plain, srgb) = (0xFC00, [1.0, 0.508, 0.0, 1.0], [1.0, 0.222, 0.0, 1.0]);
    let bc7 = 0x40 | 127 << 7 | 64 << 21 | 127 << 49 | 1 << 63;
    check::<Bc1>(&probe, stream, colour, &plain)?;
    check::<Bc1Srgb>(&probe, stream, colour, &srgb)?;
    check::<Bc2>(&probe, stream, colour << 64 | u128::from(u64::MAX), &plain)?;
    check::<Bc2Srgb>(&probe, stream, colour << 64 | u128::from(u64::MAX), &srgb)?;
    check::<Bc3>(&probe, stream, colour << 64 | 255, &plain)?;
    check::<Bc3Srgb>(&probe, stream, colour << 64 | 255, &srgb)?;
    check::<Bc4>(&probe, stream, 51, &[0.2])?;
    check::<Bc4Signed>(&probe, stream, 0x8181, &[-1.0])?;
    check::<Bc5>(&probe, stream, 255 << 64 | 51, &[0.2, 1.0])?;
    check::<Bc5Signed>(&probe, stream, 127 << 64 | 0x8181, &[-1.0, 1.0])?;
    check::<Bc6h>(&probe, stream, 3 | 495 << 5, &[1.0, 0.0, 0.0])?;
    check::<Bc6hSigned>(&probe, stream, 3 | (1024 - 247) << 5, &[-1.0, 0.0, 0.0])?;
    check::<Bc7>(&probe, stream, bc7, &plain)?;
    check::<Bc7Srgb>(&probe, stream, bc7, &srgb)
}

#[test]
fn doubles_round_trip_and_are_fetched_as_words() -> Outcome {
    let rig = Rig::new();
    let value = 1.0 + 2f64.powi(-40);
    let array = Array::from_slice(&rig.stream, [1], &[value])?;
    assert_eq!(array.to_vec(&rig.stream)?, [value]);
    refused(array.texture(Sampler::point()), &["f64", "words()"]);
    refused(array.texture(Sampler::linear().words()), &["linear filter"]);
    let fetched =
        Probe::new(&rig)?.bits(&array.texture(Sampler::point().words())?, None, &[[0.5; 4]])?;
    assert_eq!(cast::<[u32; 2], f64>([fetched[0][0], fetched[0][1]]), value);
    Ok(())
}

#[test]
fn part_of_an_array_has_no_texture_or_surface() -> Outcome {
    let Rig { stream, context, .. } = &Rig::new();
    let mut layers = LayeredArray::<f32, 3>::zeroed(stream, [3, 2, 2])?;
    let error = refused(layers.layer(1)?.texture(Sampler::point()), &["whole array or level"]);
    assert!(matches!(error, Error::PartOfArray { extent: [3, 2, 1], whole: [3, 2, 2] }));
    refused(layers.layer_mut(1)?.surface(), &["whole array or level"]);
    let widest = context.limits().surface(Kind::Array1D)[0];
    refused(
        Array::<u8, 1>::zeroed(stream, [widest + 1])?.surface(),
        &["surface", &widest.to_string()],
    );
    Ok(())
}
