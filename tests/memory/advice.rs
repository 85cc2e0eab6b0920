//! Following an error's advice gives the right result. For a porter, that is what their C did.

use cuda_tex::fake::Settings;
use cuda_tex::*;

use crate::probe::Probe;
use crate::support::{Outcome, Rig, refused};

#[test]
fn wrap_with_texel_coordinates_is_told_to_clamp_as_c_did() -> Outcome {
    let rig = Rig::new();
    let (probe, array) =
        (Probe::new(&rig)?, Array::from_slice(&rig.stream, [4], &[1f32, 2., 3., 4.])?);
    let (at, wrap) = ([0.5, 1.5, 2.5, 3.5, 4.5], Sampler::point().address(Address::Wrap));
    let error = refused(array.texture(wrap), &["C clamped", "use `Address::Clamp`"]);
    assert!(!error.to_string().contains("add `normalized()`"));
    let clamped = array.texture(wrap.address(Address::Clamp))?;
    assert_eq!(probe.along(&clamped, None, at)?, [1., 2., 3., 4., 4.]);
    let repeated = array.texture(wrap.normalized())?;
    assert_eq!(probe.along(&repeated, None, at.map(|x| x / 4.0))?, [1., 2., 3., 4., 1.]);

    let buffer = Buffer::from_slice(&rig.stream, &[1f32, 2.])?;
    refused(buffer.texture(wrap), &["use `Address::Clamp`"]);
    assert_eq!(probe.along(&buffer.texture(wrap.address(Address::Clamp))?, None, [1.0])?, [2.0]);
    Ok(())
}

#[test]
fn a_border_colour_with_no_border_is_refused() -> Outcome {
    let rig = Rig::new();
    let (probe, array) = (Probe::new(&rig)?, Array::from_slice(&rig.stream, [2], &[1f32, 2.])?);
    let coloured = Sampler::point().border([7; 4]);
    refused(array.texture(coloured), &["7.0", "add `address(Address::Border)`", "leave it out"]);
    // A 1D array has no height.
    refused(
        array.texture(coloured.address_per_axis([Address::Clamp, Address::Border])),
        &["no axis"],
    );
    assert_eq!(
        probe.along(&array.texture(coloured.address(Address::Border))?, None, [9.0])?,
        [7.0]
    );
    assert_eq!(probe.along(&array.texture(Sampler::point())?, None, [9.0])?, [2.0]);
    Ok(())
}

/// Asserts that `make` refuses a side of `asked`, takes the limit that it then states, and no more.
/// A side is given in `unit`s of that limit.
#[track_caller]
fn states_its_limit<T>(asked: usize, unit: usize, words: &str, make: impl Fn(usize) -> Result<T>) {
    let Error::OverLimit { limit, .. } = refused(make(asked), &[words]) else { panic!("no limit") };
    assert!(make(limit / unit).is_ok(), "{limit} is refused");
    refused(make(limit / unit + 1), &[&format!("at most {limit}")]);
}

#[test]
#[cfg_attr(miri, ignore = "too large for Miri")]
fn a_stated_limit_is_the_true_one() {
    let (Rig { stream, .. }, over) = (&Rig::new(), 1 << 20);
    for axis in 0..3 {
        let with = |side| std::array::from_fn(|at| if at == axis { side } else { 1 });
        states_its_limit(over, 1, "3D", |side| Array::<u8, 3>::zeroed(stream, with(side)));
        states_its_limit(over, 1, "mipmaps", |side| {
            Mipmapped::<Array<u8, 3>>::zeroed(stream, with(side), 1)
        });
        states_its_limit(over, 1, "layered", |side| {
            LayeredArray::<u8, 3>::zeroed(stream, with(side))
        });
    }
    // SAFETY: it is never read.
    states_its_limit(over, 1, "depth", |side| unsafe {
        Array::<u8, 3>::uninit(stream, [8193, 1, side])
    });
    states_its_limit(over, 1, "1D", |side| Array::<u8, 1>::zeroed(stream, [side]));
    states_its_limit(over, 1, "2D", |side| Array::<u8, 2>::zeroed(stream, [1, side]));
    states_its_limit(over, 4, "a block has 4", |side| Array::<Bc1, 2>::zeroed(stream, [side, 1]));
    states_its_limit(over, 6, "a cube has 6", |cubes| {
        LayeredCubemap::<u8>::zeroed(stream, [1, cubes])
    });
    states_its_limit(40_000, 1, "surface", |side| {
        Array::<u8, 1>::zeroed(stream, [side])?.surface()
    });
    let buffer = Buffer::<u8>::zeroed(stream, 5 << 20).unwrap();
    let rows = |steps: usize| buffer.view_pitched([1, 2], 32 * steps)?.texture(Sampler::point());
    states_its_limit(1 << 17, 32, "pitch, in bytes", rows);
}

#[test]
fn a_sampler_that_is_changed_as_advised_reads_the_right_values() -> Outcome {
    let rig = Rig::new();
    let (probe, stream, point) = (Probe::new(&rig)?, &rig.stream, Sampler::point());
    let bits = |texture: Result<Texture>, x| {
        Ok::<_, Error>(probe.bits(&texture?, None, &[[x, 0.5, 0.0, 0.0]])?[0][0])
    };

    let bytes = Array::from_slice(stream, [2], &[51_u8, 255])?;
    refused(bytes.texture(Sampler::linear()), &["`Sampler::point()`", "add `unit_float()`"]);
    assert_eq!(bits(bytes.texture(point), 0.5)?, 51);
    assert_eq!(probe.along(&bytes.texture(Sampler::linear().unit_float())?, None, [1.5])?, [1.0]);
    let border = point.address(Address::Border);
    refused(bytes.texture(border.border([0.5; 4])), &["whole numbers", "up to 1"]);
    assert_eq!(bits(bytes.texture(border.border([128; 4])), 9.0)?, 128);
    refused(bytes.texture(point.anisotropy(0)), &["from 1, which is none"]);
    assert_eq!(bits(bytes.texture(point.anisotropy(1)), 1.5)?, 255);

    let words = Array::from_slice(stream, [1], &[7_u32])?;
    refused(words.texture(point.unit_float()), &["leave it out and fetch integers"]);
    assert_eq!(bits(words.texture(point), 0.5)?, 7);
    let floats = Array::from_slice(stream, [1], &[0.5_f32])?;
    refused(floats.texture(point.srgb()), &["leave it out to fetch the values as they are"]);
    assert_eq!(bits(floats.texture(point), 0.5)?, 0.5_f32.to_bits());
    Ok(())
}

#[test]
fn a_mipmap_that_is_sampled_as_advised_gives_the_level_that_was_asked_for() -> Outcome {
    let rig = Rig::new();
    let (probe, point) = (Probe::new(&rig)?, Sampler::point());
    let levels = [vec![0_f32; 16], vec![1.0, 2.0, 3.0, 4.0]];
    let layers = Mipmapped::<LayeredArray<f32, 3>>::from_levels(&rig.stream, [4, 2, 2], &levels)?;
    refused(layers.level(1)?.texture(point), &["`normalized().mip_clamp(level, level)`"]);
    refused(layers.texture(point), &["add `normalized()`", "from 0 to 1"]);
    let texture = layers.texture(point.normalized().mip_clamp(1.0, 1.0))?;
    assert_eq!(probe.bits(&texture, None, &[[0.75, 0.5, 0.0, 1.0]])?[0][0], 4_f32.to_bits());
    Ok(())
}

#[test]
fn memory_that_no_texture_can_read_is_copied_as_advised() -> Outcome {
    let rig = Rig::new();
    let (probe, stream, point) = (Probe::new(&rig)?, &rig.stream, Sampler::point());
    let buffer = Buffer::from_slice(stream, &Vec::from_iter((0..12_u8).map(f32::from)))?;

    refused(buffer.slice(1..)?.texture(point), &["a `Buffer` for one axis"]);
    let mut own = Buffer::zeroed(stream, 11)?;
    stream.copy(&buffer.slice(1..)?, &mut own)?;
    assert_eq!(probe.along(&own.texture(point)?, None, [2.0])?, [3.0]);

    refused(buffer.view([3, 4])?.texture(point), &["`Pitched` memory for two"]);
    let mut rows = Pitched::zeroed(stream, [3, 4])?;
    stream.copy(&buffer.view([3, 4])?, &mut rows)?;
    assert_eq!(probe.at(&rows.texture(point)?, 1.5, 2.5)?[0], 7.0);

    refused(buffer.view([3, 2, 2])?.texture(point), &["only over arrays; copy it into one"]);
    let mut volume = Array::zeroed(stream, [3, 2, 2])?;
    stream.copy(&buffer.view([3, 2, 2])?, &mut volume)?;
    assert_eq!(
        probe.bits(&volume.texture(point)?, None, &[[2.5, 1.5, 1.5, 0.0]])?[0][0],
        11_f32.to_bits()
    );

    let wide = stream.context().limits().surface(Kind::Array2D)[0] / 4;
    refused(
        Array::<Bc1, 2>::zeroed(stream, [wide, 1])?.surface(),
        &["compressed", "write linear memory"],
    );
    Ok(())
}

#[test]
fn a_copy_that_is_changed_as_advised_moves_the_right_elements() -> Outcome {
    let Rig { stream, .. } = &Rig::new();
    let (mut buffer, data) = (Buffer::<u8>::zeroed(stream, 4)?, [1, 2, 3, 4, 5]);
    refused(buffer.write(stream, &data), &["use a sub-slice or a region"]);
    buffer.write(stream, &data[..4])?;

    let mut image = Array::<u8, 2>::zeroed(stream, [2, 2])?;
    refused(stream.copy(&buffer, &mut image), &["make them equal with a view"]);
    stream.copy(&buffer.view([2, 2])?, &mut image)?;
    assert_eq!(image.to_vec(stream)?, [1, 2, 3, 4]);

    refused(buffer.copy_within(stream, [0], [1], [3]), &["copy through other memory"]);
    let mut other = Buffer::zeroed(stream, 3)?;
    stream.copy(&buffer.slice(..3)?, &mut other)?;
    stream.copy(&other, &mut buffer.slice_mut(1..)?)?;
    assert_eq!(buffer.to_vec(stream)?, [1, 1, 2, 3]);
    Ok(())
}

#[test]
fn memory_of_another_context_is_used_as_advised() -> Outcome {
    let rig = Rig::fake(Settings::new().devices(2));
    let theirs = Context::with_driver(rig.context.driver().clone(), 1)?.stream()?;
    let buffer = Buffer::from_slice(&theirs, &[1, 2])?;
    refused(buffer.to_vec(&rig.stream), &["a stream of its own context", "copy it into memory"]);
    assert_eq!(buffer.to_vec(&buffer.context().stream()?)?, [1, 2]);
    let mut ours = Buffer::zeroed(&rig.stream, 2)?;
    rig.stream.copy(&buffer, &mut ours)?;
    assert_eq!(ours.to_vec(&rig.stream)?, [1, 2]);
    Ok(())
}

#[test]
fn running_out_of_memory_is_cured_by_a_drop() -> Outcome {
    let Rig { stream, .. } = &Rig::fake(Settings::new().memory_bytes(1000));
    let first = Array::<u8, 1>::zeroed(stream, [600])?;
    refused(Array::<u8, 1>::zeroed(stream, [601]), &["601 bytes", "drop some"]);
    drop(first);
    assert_eq!(Array::<u8, 1>::zeroed(stream, [601])?.to_vec(stream)?, [0; 601]);
    Ok(())
}

#[test]
fn work_that_is_refused_for_now_is_done_as_advised() -> Outcome {
    let Rig { stream, context, .. } = &Rig::new();
    let (mut buffer, mut pinned) = (Buffer::<u8>::zeroed(stream, 2)?, Pinned::zeroed(context, 2)?);
    let graph = context.capture(|recording| {
        refused(buffer.write(recording, &[1, 2]), &["do it on another stream"]);
        buffer.write(stream, &[1, 2])?;
        recording.copy(&buffer, &mut pinned)
    })?;
    let guard = pinned.lock()?;
    refused(graph.launch(stream), &["drop the guard"]);
    drop(guard);
    graph.launch(stream)?;
    assert_eq!(*pinned.lock()?, [1, 2]);
    Ok(())
}

#[test]
fn a_part_of_an_array_is_picked_by_the_kernel_as_advised() -> Outcome {
    let rig = Rig::new();
    let layers = LayeredArray::from_slice(&rig.stream, [1, 1, 2], &[5_u32, 6])?;
    refused(layers.layer(1)?.texture(Sampler::point()), &["let the kernel pick the layer"]);
    let whole = layers.texture(Sampler::point())?;
    assert_eq!(Probe::new(&rig)?.bits(&whole, None, &[[0.5, 0.5, 0.0, 1.0]])?[0][0], 6);
    Ok(())
}
