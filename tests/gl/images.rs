//! What can be done with mapped images and buffers.

use cuda_tex::gl::{Access, Object, Target};
use cuda_tex::{Array, Buffer, Cubemap, Error, Face, Grid, Sampler};
use glow::HasContext;

use crate::formats::exchange;
use crate::native::{self, R32F};
use crate::support::{Outcome, refused, sample};
use crate::world::{Image, TARGETS, World, numbers};

#[test]
fn kernels_fetch_and_paint_every_target_and_level() -> Outcome {
    let world = World::new();
    let (stream, fetch, paint) = (&world.rig.stream, world.kernel("fetch"), world.kernel("paint"));
    let kinds = TARGETS.into_iter().zip([0, 0, 0, 1, 2, 3]);
    let images = kinds.map(|(target, kind)| (Image::of(target, R32F).small_under_miri(), kind));
    for (image, kind) in sample(
        images.flat_map(|(image, kind)| [(Image { levels: 1, ..image }, kind), (image, kind)]),
        2,
    ) {
        let (image, target) = (world.gl.image::<f32>(image), image.target);
        let shared = world.register(image.object(), Access::ReadWrite)?;
        for level in 0..image.levels {
            let (count, grid) =
                (image.texels_at(level), Grid::cover(image.extent_at(level), [1; 3]));
            world.gl.write(image, level, &numbers(500, count));
            let mut out = Buffer::<f32>::zeroed(stream, count)?;

            let mapping = world.interop.map(stream, [&shared])?;
            let mut array = mapping.image(&shared, level)?;
            let texture = array.texture(Sampler::point())?;
            if target != Target::Cubemap {
                // SAFETY: it writes one element of `out` for each block.
                unsafe { fetch.launch(stream, grid, (&texture, kind, &mut out)) }?;
                assert_eq!(out.to_vec(stream)?, numbers(500, count), "{image:?}");
            }
            // SAFETY: it writes one texel for each block.
            unsafe { paint.launch(stream, grid, (&mut array.surface()?, kind)) }?;
            drop(mapping);
            assert_eq!(world.gl.read::<f32>(image, level), numbers(0, count), "{image:?}");
        }
    }
    Ok(())
}

#[test]
fn one_mapping_copies_between_its_objects() -> Outcome {
    let world = World::new();
    let stream = &world.rig.stream;
    let (_, source) = world.shared_buffer(&numbers(0, 49));
    let (sky, cube) = world.shared_image(Target::Cubemap);
    world.gl.write(sky, 0, &[-1f32; 6 * 49]);

    let mapping = world.interop.map(stream, [&source, &cube])?;
    let mut faces: Cubemap<f32> = mapping.image(&cube, 0)?.typed()?;
    let buffer = mapping.buffer::<f32>(&source)?;
    stream.copy(&buffer.view([7, 7])?, &mut faces.face_mut(Face::NegativeY)?)?;
    let again: Cubemap<f32> = mapping.image(&cube, 0)?.typed()?;
    assert_eq!(again.face(Face::NegativeY)?.to_vec(stream)?, numbers(0, 49));
    mapping.unmap(stream)?;

    let expected = [vec![-1.0; 3 * 49], numbers(0, 49), vec![-1.0; 2 * 49]].concat();
    assert_eq!(world.gl.read::<f32>(sky, 0), expected);
    world.interop.map(stream, [])?.unmap(stream)?;
    Ok(())
}

#[test]
fn read_only_objects_refuse_writes_and_discarded_ones_take_them() -> Outcome {
    let world = World::new();
    let (stream, name) = (&world.rig.stream, world.gl.buffer(0, &[1, 2, 3]));
    for target in sample(TARGETS, 2) {
        let image = world.gl.image::<f32>(Image::of(target, R32F));
        let objects = [Object::Buffer(name), image.object()];
        let texels = numbers(7, image.texels_at(0));

        let [buffer, shared] = objects.map(|it| world.register(it, Access::WriteDiscard).unwrap());
        let mapping = world.interop.map(stream, [&buffer, &shared])?;
        mapping.buffer(&buffer)?.write(stream, &[4, 5, 6])?;
        exchange(stream, target, &mapping.image(&shared, 0)?, &texels)?;
        drop((mapping, buffer, shared));

        let [buffer, shared] = objects.map(|it| world.register(it, Access::ReadOnly).unwrap());
        let mapping = world.interop.map(stream, [&buffer, &shared])?;
        let mut words = mapping.buffer::<i32>(&buffer)?;
        assert!(matches!(words.fill(stream, 0), Err(Error::ReadOnly)));
        assert_eq!(words.to_vec(stream)?, [4, 5, 6]);
        let zeros = vec![0f32; texels.len()];
        refused(exchange(stream, target, &mapping.image(&shared, 0)?, &zeros), &["reading only"]);
        mapping.unmap(stream)?;
        assert_eq!(world.gl.read::<f32>(image, 0), texels, "{target:?}");
    }
    Ok(())
}

#[test]
fn a_mapping_follows_a_buffer_that_was_resized() -> Outcome {
    let world = World::new();
    let (stream, (name, shared)) = (&world.rig.stream, world.shared_buffer(&[0f32; 8]));
    for (first, count) in [(1, 8), (2, if cfg!(miri) { 30 } else { 3000 }), (3, 2), (4, 2)] {
        world.gl.buffer(name, &numbers(first, count));
        let mapping = world.interop.map(stream, [&shared])?;
        assert_eq!(mapping.buffer::<f32>(&shared)?.to_vec(stream)?, numbers(first, count));
    }
    world.gl.buffer::<u8>(name, &[]);
    refused(world.interop.map(stream, [&shared]), &["no storage"]);
    world.gl.delete(Object::Buffer(name));
    refused(world.interop.map(stream, [&shared]), &["has no buffer", "deleted"]);
    Ok(())
}

#[test]
fn a_mapping_follows_a_renderbuffer_that_was_resized() -> Outcome {
    let world = World::new();
    let (stream, (mut image, shared)) =
        (&world.rig.stream, world.shared_image(Target::Renderbuffer));
    // The later ones end at the size that was mapped before them.
    let histories: [&[usize]; 4] = [&[90], &[3], &[3], &[50, 3]];
    for (first, widths) in histories.into_iter().enumerate() {
        for &width in widths {
            image = world.gl.image::<f32>(Image { extent: [width, 5, 1], ..image });
        }
        let texels = numbers(first, image.texels_at(0));
        world.gl.write(image, 0, &texels);
        let mapping = world.interop.map(stream, [&shared])?;
        let array: Array<f32, 2> = mapping.image(&shared, 0)?.typed()?;
        assert_eq!(array.to_vec(stream)?, texels, "after {widths:?}");
    }
    Ok(())
}

#[test]
fn a_texture_is_resized_between_registrations() -> Outcome {
    let world = World::new();
    let (image, shared) = world.shared_image(Target::Texture2D);
    drop(world.interop.map(&world.rig.stream, [&shared])?);
    drop(shared);
    let image = world.gl.image::<f32>(Image { extent: [90, 5, 1], ..image });
    let shared = world.register(image.object(), Access::ReadWrite)?;
    let mapping = world.interop.map(&world.rig.stream, [&shared])?;
    assert_eq!(mapping.image(&shared, 0)?.extent(), [90, 5, 1]);
    Ok(())
}

#[test]
#[ignore = "needs a GPU"]
fn gpu_levels_keep_their_numbers_above_a_base_level() -> Outcome {
    let world = World::gpu();
    let (stream, real) = (&world.rig.stream, world.gl.real());
    for target in [Target::Texture2D, Target::Texture3D, Target::Texture2DArray, Target::Cubemap] {
        let image = world.gl.image::<f32>(Image::of(target, R32F));
        let texels = |level, first: usize| numbers(first + 1000 * level, image.texels_at(level));
        (0..3).for_each(|level| world.gl.write(image, level, &texels(level, 0)));
        // SAFETY: the context is current.
        unsafe { real.gl.tex_parameter_i32(target as u32, glow::TEXTURE_BASE_LEVEL, 1) };
        let shared = world.register(image.object(), Access::ReadWrite);
        if target == Target::Cubemap {
            refused(shared, &["base level"]);
            continue;
        }
        let shared = shared?;
        let mapping = world.interop.map(stream, [&shared])?;
        for level in [1, 2] {
            let old = exchange(stream, target, &mapping.image(&shared, level)?, &texels(level, 9))?;
            assert_eq!(old, texels(level, 0), "level {level} of {image:?}");
        }
        refused(mapping.image(&shared, 0), &["levels 1 to 2"]);
        refused(mapping.image(&shared, 3), &["levels 1 to 2"]);
        drop(mapping);
        for (level, first) in [0, 9, 9].into_iter().enumerate() {
            assert_eq!(world.gl.read::<f32>(image, level), texels(level, first), "{image:?}");
        }
    }
    Ok(())
}

#[test]
#[ignore = "needs a GPU"]
fn gpu_an_immutable_texture_maps_but_a_view_of_part_of_it_is_refused() -> Outcome {
    let world = World::gpu();
    let (stream, real) = (&world.rig.stream, world.gl.real());
    let whole = native::immutable(real, Image::of(Target::Texture2DArray, R32F));
    for (level, layer) in [(0, 0), (0, 3), (1, 0)] {
        let view = native::view(real, whole, level, layer);
        refused(world.register(view.object(), Access::ReadOnly), &["view"]);
    }
    let (shared, texels) =
        (world.register(whole.object(), Access::WriteDiscard)?, numbers(3, whole.texels_at(1)));
    let mapping = world.interop.map(stream, [&shared])?;
    exchange(stream, whole.target, &mapping.image(&shared, 1)?, &texels)?;
    drop(mapping);
    assert_eq!(world.gl.read::<f32>(whole, 1), texels);
    Ok(())
}
