//! Each sampler setting does what it says, or is refused.

use cuda_tex::*;

use crate::probe::Probe;
use crate::support::{Outcome, Rig, refused};

#[test]
fn address_modes_give_what_they_promise() -> Outcome {
    let rig = Rig::new();
    let (probe, array) =
        (Probe::new(&rig)?, Array::from_slice(&rig.stream, [4], &[10f32, 20., 30., 40.])?);
    let mode = |mode| Sampler::point().address(mode);
    refused(array.texture(mode(Address::Wrap)), &["Wrap", "normalized()"]);
    refused(array.texture(mode(Address::Mirror)), &["Mirror", "clamp"]);
    assert_eq!(
        probe.along(&array.texture(mode(Address::Wrap).normalized())?, None, [1.375])?,
        [20.0]
    );
    assert_eq!(
        probe.along(&array.texture(mode(Address::Mirror).normalized())?, None, [1.375])?,
        [30.0]
    );
    assert_eq!(probe.along(&array.texture(mode(Address::Border))?, None, [5.5])?, [0.0]);
    assert_eq!(probe.along(&array.texture(Sampler::default())?, None, [5.5, -3.0])?, [40.0, 10.0]);
    Ok(())
}

#[test]
fn each_axis_has_its_own_mode() -> Outcome {
    let rig = Rig::new();
    let (probe, array) = (Probe::new(&rig)?, Array::from_slice(&rig.stream, [2, 1], &[1f32, 2.])?);
    let texture = array.texture(
        Sampler::point().address_per_axis([Address::Clamp, Address::Border]).border([7; 4]),
    )?;
    assert_eq!((probe.at(&texture, 9.0, 0.5)?[0], probe.at(&texture, 0.5, 9.0)?[0]), (2.0, 7.0));
    refused(
        array.texture(Sampler::point().address_per_axis([Address::Clamp, Address::Wrap])),
        &["height"],
    );
    // There is no depth for this to be wrong about.
    array.texture(Sampler::point().address_per_axis([
        Address::Clamp,
        Address::Clamp,
        Address::Wrap,
    ]))?;
    Ok(())
}

#[test]
fn a_border_colour_is_given_as_it_is_read() -> Outcome {
    let rig = Rig::new();
    let (probe, border, outside) =
        (Probe::new(&rig)?, Sampler::point().address(Address::Border), [[-1.0; 4]]);
    let signed = Array::<[i32; 2], 2>::zeroed(&rig.stream, [3, 2])?;
    let fetched =
        probe.bits(&signed.texture(border.border([-16_777_217, 5, 0, 0]))?, None, &outside)?;
    assert_eq!(fetched[0][..2], [-16_777_217i32 as u32, 5]);
    let bytes = Array::<[u8; 4], 2>::zeroed(&rig.stream, [3, 2])?;
    assert_eq!(
        probe.bits(&bytes.texture(border.border([1, 2, 3, 255]))?, None, &outside)?,
        [[1, 2, 3, 255]]
    );
    assert_eq!(
        probe.at(&bytes.texture(border.unit_float().border([0., 1., 0.2, 1.]))?, -1.0, 0.0)?,
        [0., 1., 0.2, 1.]
    );
    refused(bytes.texture(border.border([256; 4])), &["border colour"]);
    refused(bytes.texture(border.border([0.5; 4])), &["border colour"]);
    refused(bytes.texture(border.unit_float().border([255; 4])), &["border colour"]);
    Ok(())
}

#[test]
#[cfg_attr(miri, ignore = "too large")]
fn a_border_of_a_half_is_stored_as_the_level_nearer_zero() -> Outcome {
    fn level<T: Texel>(rig: &Rig, colour: f32, most: f32) -> Result<f32> {
        let sampler = Sampler::point().unit_float().address(Address::Border).border([colour; 4]);
        let texture = Array::<T, 2>::zeroed(&rig.stream, [3, 2])?.texture(sampler)?;
        Ok((Probe::new(rig)?.at(&texture, -1.0, 0.0)?[0] * most).round())
    }
    let rig = &Rig::new();
    let unsigned = [level::<u8>(rig, 0.5, 255.0)?, level::<u16>(rig, 0.5, 65535.0)?];
    let positive = [level::<i8>(rig, 0.5, 127.0)?, level::<i16>(rig, 0.5, 32767.0)?];
    let negative = [level::<i8>(rig, -0.5, 127.0)?, level::<i16>(rig, -0.5, 32767.0)?];
    assert_eq!(
        [unsigned, positive, negative],
        [[127.0, 32767.0], [63.0, 16383.0], [-63.0, -16383.0]]
    );
    Ok(())
}

#[test]
fn a_linear_filter_blends_between_centres() -> Outcome {
    let rig = Rig::new();
    let (probe, stream) = (Probe::new(&rig)?, &rig.stream);
    let ramp = Array::from_slice(stream, [2], &[0f32, 1.])?.texture(Sampler::linear())?;
    assert_eq!(probe.along(&ramp, None, [0.0, 0.5, 1.0, 1.5])?, [0.0, 0.0, 0.5, 1.0]);

    let border = Sampler::linear().address(Address::Border);
    assert_eq!(
        probe.along(&Array::from_slice(stream, [3], &[8f32; 3])?.texture(border)?, None, [1.5])?,
        [8.0]
    );
    assert_eq!(
        probe.along(
            &LayeredArray::from_slice(stream, [3, 1], &[8f32; 3])?.texture(border)?,
            None,
            [1.5]
        )?,
        [8.0]
    );
    assert_eq!(
        probe.at(&Array::from_slice(stream, [3, 1], &[8f32; 3])?.texture(border)?, 1.5, 0.5)?[0],
        8.0
    );
    Ok(())
}

#[test]
fn integers_are_read_as_integers_unless_asked() -> Outcome {
    let rig = Rig::new();
    let (probe, stream) = (Probe::new(&rig)?, &rig.stream);
    let twenties = Array::from_slice(stream, [3], &[20u8; 3])?.texture(Sampler::default())?;
    assert_eq!(probe.bits(&twenties, None, &[[1.5; 4]])?[0][0], 20);

    let ramp = Array::from_slice(stream, [2], &[0u8, 255])?;
    refused(ramp.texture(Sampler::linear()), &["u8", "unit_float()"]);
    let [half] = probe.along(&ramp.texture(Sampler::linear().unit_float())?, None, [1.0])?;
    assert!((half - 0.5).abs() <= 1.0 / 256.0);
    refused(
        Array::<u32, 1>::zeroed(stream, [2])?.texture(Sampler::point().unit_float()),
        &["u32", "16-bit"],
    );
    Ok(())
}

#[test]
fn srgb_is_decoded_from_bytes_only() -> Outcome {
    let rig = Rig::new();
    let (stream, srgb) = (&rig.stream, Sampler::point().srgb());
    let texel = Probe::new(&rig)?.at(
        &Array::from_slice(stream, [1, 1], &[[128u8; 4]])?.texture(srgb)?,
        0.5,
        0.5,
    )?;
    assert!((texel[0] - 0.2158).abs() < 0.002 && (texel[3] - 0.502).abs() < 0.001, "{texel:?}");
    refused(Array::<f32, 1>::zeroed(stream, [2])?.texture(srgb), &["srgb()", "f32"]);
    refused(Array::<Bc1, 2>::zeroed(stream, [2, 2])?.texture(srgb), &["srgb()", "BC1"]);
    Ok(())
}

#[test]
fn mipmap_levels_are_picked_blended_biased_and_clamped() -> Outcome {
    let rig = Rig::new();
    let levels =
        [32, 8, 2, 1].into_iter().zip(0u8..).map(|(texels, level)| vec![f32::from(level); texels]);
    let mipmap =
        Mipmapped::<Array<f32, 2>>::from_levels(&rig.stream, [8, 4], &Vec::from_iter(levels))?;
    let (probe, base) = (Probe::new(&rig)?, Sampler::point().normalized());
    let at = |sampler, level| {
        Ok::<_, Error>(probe.along(&mipmap.texture(sampler)?, Some(level), [0.3])?[0])
    };
    assert_eq!([at(base, 2.0)?, at(base, 9.0)?, at(base.anisotropy(16), 1.0)?], [2.0, 3.0, 1.0]);
    assert_eq!(at(base.mip_filter(Filter::Linear), 1.125)?, 1.125);
    assert_eq!(at(base.mip_filter(Filter::Linear).fast_trilinear(), 1.5)?, 1.5);
    assert_eq!(at(base.mip_bias(1.0), 1.0)?, 2.0);
    assert_eq!(
        [at(base.mip_clamp(1.0, 2.0), 0.0)?, at(base.mip_clamp(1.0, 2.0), 3.0)?],
        [1.0, 2.0]
    );

    refused(mipmap.texture(Sampler::point()), &["normalized()"]);
    refused(mipmap.texture(base.mip_clamp(2.0, 1.0)), &["[2.0, 1.0]"]);
    refused(mipmap.texture(base.mip_bias(f32::NAN)), &["NaN"]);
    refused(mipmap.texture(base.anisotropy(17)), &["17", "16"]);
    let integers = Mipmapped::<Array<u8, 1>>::zeroed(&rig.stream, [4], 2)?;
    refused(integers.texture(base.mip_filter(Filter::Linear)), &["linear filter"]);
    Ok(())
}

#[test]
fn a_seamless_cubemap_blends_across_faces() -> Outcome {
    let rig = Rig::new();
    let (probe, mut cube) = (Probe::new(&rig)?, Cubemap::<f32>::zeroed(&rig.stream, 4)?);
    cube.face_mut(Face::PositiveZ)?.fill(&rig.stream, 1.0)?;
    let near_edge = |sampler| {
        Ok::<_, Error>(f32::from_bits(
            probe.bits(&cube.texture(sampler)?, None, &[[1.0, 0.0, 0.99, 0.0]])?[0][0],
        ))
    };
    assert_eq!(near_edge(Sampler::linear())?, 0.0);
    assert!((near_edge(Sampler::linear().seamless())? - 0.48).abs() < 0.01);
    Ok(())
}

#[test]
fn gather_gives_four_neighbours() -> Outcome {
    let rig = Rig::new();
    let gather = Sampler::point().gather();
    let texture =
        Array::from_slice(&rig.stream, [3, 2], &[1f32, 2., 3., 4., 5., 6.])?.texture(gather)?;
    assert_eq!(Probe::new(&rig)?.gather(&texture, 2.0, 1.0)?, [5., 6., 3., 2.]);
    let too_wide = Array::<u8, 2>::zeroed(&rig.stream, [rig.context.limits().gather[0] + 1, 1])?;
    refused(too_wide.texture(gather), &["gather()", "Limits::gather"]);
    Ok(())
}

#[test]
fn settings_that_the_hardware_would_ignore_are_refused() -> Outcome {
    let Rig { stream, .. } = &Rig::new();
    let buffer = Buffer::<f32>::zeroed(stream, 4)?;
    refused(buffer.texture(Sampler::linear()), &["linear filter", "linear texture"]);
    refused(buffer.texture(Sampler::point().normalized()), &["normalized()"]);
    refused(buffer.texture(Sampler::point().border([1; 4])), &["border colour"]);
    refused(buffer.texture(Sampler::point().gather()), &["gather()"]);
    refused(
        Array::<f32, 2>::zeroed(stream, [3, 2])?.texture(Sampler::point().seamless()),
        &["cubemap"],
    );
    Ok(())
}
