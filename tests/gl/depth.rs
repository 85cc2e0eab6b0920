//! The depth reader.

use cuda_tex::Pitched;
use cuda_tex::fake::Settings;
use cuda_tex::gl::{DepthReader, Target};
use glow::*;

use crate::headless::{Headless, Profile};
use crate::native::{self, DEPTH_32F, Layout};
use crate::refusals::half_real;
use crate::support::{Outcome, Rig, refused, sample};
use crate::world::{Image, World, share_machine};

const FLAT: [Target; 3] = [Target::Texture2D, Target::Rectangle, Target::Renderbuffer];
const PROFILES: [Profile; 3] = [Profile::Compatibility, Profile::Core, Profile::Embedded];

/// Floats from 0 to 1 with random bits, after the two ends and the least normal number.
fn depths(count: usize) -> Vec<f32> {
    let mut random = fastrand::Rng::with_seed(count as u64);
    let any = || f32::from_bits(random.u32(f32::MIN_POSITIVE.to_bits()..1f32.to_bits()));
    let ends = [0.0, 1.0, f32::MIN_POSITIVE].into_iter();
    Vec::from_iter(ends.chain(std::iter::repeat_with(any)).take(count))
}

#[test]
fn float_depth_arrives_bit_for_bit_as_sizes_and_targets_change() -> Outcome {
    let world = World::new();
    let (stream, mut reader) = (&world.rig.stream, DepthReader::new(&world.interop));
    let mut arrays = Vec::new();
    let large = if cfg!(miri) { [37, 11] } else { [1920, 1080] };
    for [width, height] in sample([[37, 11], large, [1, 1], [1, 33]], 2) {
        let depths = depths(width * height);
        for target in FLAT {
            let image = Image { extent: [width, height, 1], ..Image::of(target, DEPTH_32F) };
            let name = world.gl.depth(image, &depths).name;
            arrays.push((reader.read(stream, name, target)?, [width, height], depths.clone()));
        }
    }
    drop(reader);
    for (array, extent, depths) in arrays {
        assert_eq!(array.extent(), extent);
        assert!(array.to_vec(stream)? == depths, "{extent:?}");
    }
    Ok(())
}

#[test]
fn depth_goes_into_any_memory_of_its_extent() -> Outcome {
    let world = World::new();
    let (stream, mut reader) = (&world.rig.stream, DepthReader::new(&world.interop));
    let (flat, depths) = (Target::Texture2D, depths(37 * 11));
    let name = world.gl.depth(Image::of(flat, DEPTH_32F), &depths).name;
    let mut turned = Pitched::<f32, 2>::zeroed(stream, [11, 37])?;
    refused(reader.read_into(stream, name, flat, &mut turned), &["[37, 11, 1]"]);
    let mut rows = Pitched::<f32, 2>::zeroed(stream, [37, 11])?;
    reader.read_into(stream, name, flat, &mut rows)?;
    assert_eq!(rows.to_vec(stream)?, depths);

    let (colour, _) = world.shared_image(flat);
    refused(reader.read(stream, colour.name, flat), &["no depth", "register_image"]);
    refused(reader.read(stream, 999, flat), &["has no 2D texture 999"]);
    Ok(())
}

#[test]
#[ignore = "needs a GPU"]
fn gpu_every_depth_format_gives_what_opengl_gives_the_host() -> Outcome {
    let world = World::gpu();
    let (stream, mut reader) = (&world.rig.stream, DepthReader::new(&world.interop));
    let ramp = Vec::from_iter((0..37 * 11).map(|at| at as f32 / 406.0));
    let formats = [
        DEPTH_COMPONENT,
        DEPTH_COMPONENT16,
        DEPTH_COMPONENT24,
        DEPTH_COMPONENT32,
        DEPTH_STENCIL,
        DEPTH24_STENCIL8,
        DEPTH32F_STENCIL8,
    ];
    for (format, target) in formats.into_iter().flat_map(|format| FLAT.map(|it| (format, it))) {
        let image =
            world.gl.depth(Image::of(target, Layout(format, DEPTH_COMPONENT, FLOAT)), &ramp);
        let found = reader.read(stream, image.name, target)?.to_vec(stream)?;
        let host = world.gl.read::<f32>(image, 0);
        for ((found, host), written) in found.into_iter().zip(host).zip(&ramp) {
            assert!((found - host).abs() <= f32::EPSILON, "{found} for {host} in {image:x?}");
            assert!((found - written).abs() < 2e-5, "{found} for {written} in {image:x?}");
        }
    }
    let layers = native::immutable(world.gl.real(), Image::of(Target::Texture2DArray, DEPTH_32F));
    world.gl.write(layers, 0, &depths(13 * 7 * 5));
    refused(reader.read(stream, layers.name, layers.target), &["glTextureView"]);
    let view = native::view(world.gl.real(), layers, 0, 4);
    let found = reader.read(stream, view.name, view.target)?.to_vec(stream)?;
    assert_eq!(found, depths(13 * 7 * 5)[13 * 7 * 4..]);
    Ok(())
}

/// Every piece of state that cuda-tex borrows, and the settings of the bound 2D texture.
pub fn state(Headless { gl, .. }: &Headless) -> Vec<i32> {
    let bindings =
        [TEXTURE_BINDING_2D, TEXTURE_BINDING_3D, TEXTURE_BINDING_CUBE_MAP, SAMPLER_BINDING];
    let others = [CURRENT_PROGRAM, ACTIVE_TEXTURE, RENDERBUFFER_BINDING, COPY_READ_BUFFER_BINDING];
    let image = [
        IMAGE_BINDING_NAME,
        IMAGE_BINDING_LEVEL,
        IMAGE_BINDING_LAYERED,
        IMAGE_BINDING_LAYER,
        IMAGE_BINDING_ACCESS,
        IMAGE_BINDING_FORMAT,
    ];
    let settings =
        [TEXTURE_MIN_FILTER, TEXTURE_COMPARE_MODE, TEXTURE_SWIZZLE_R, DEPTH_STENCIL_TEXTURE_MODE];
    // SAFETY: the context is current, and each parameter has one value.
    unsafe {
        let mut state = Vec::from(others.map(|key| gl.get_parameter_i32(key)));
        state.extend(image.map(|key| gl.get_parameter_indexed_i32(key, 0)));
        for unit in [TEXTURE0, state[1] as u32] {
            gl.active_texture(unit);
            state.extend(bindings.map(|key| gl.get_parameter_i32(key)));
            state.extend(settings.map(|key| gl.get_tex_parameter_i32(TEXTURE_2D, key)));
        }
        state
    }
}

/// Sets everything that could spoil a fetch of depth, and gives a 37 x 11 texture of 0.25s at its
/// base level, with the program that is in use.
fn hostile(real: &Headless, profile: Profile) -> (u32, NativeProgram) {
    let (gl, flat) = (&real.gl, TEXTURE_2D);
    let version = if profile == Profile::Embedded { "310 es" } else { "430" };
    let idle = format!("#version {version}\nlayout(local_size_x = 1) in;\nvoid main() {{}}");
    let program = real.program(&[(COMPUTE_SHADER, &idle)]).unwrap();
    let other = real.texture(RGBA8, [4, 4]).unwrap();
    let layout = Layout(DEPTH32F_STENCIL8, DEPTH_STENCIL, FLOAT_32_UNSIGNED_INT_24_8_REV);
    let image = Image { extent: [74, 22, 1], levels: 2, ..Image::of(Target::Texture2D, layout) };
    // SAFETY: the context is current.
    unsafe {
        let sampler = gl.create_sampler().unwrap();
        gl.sampler_parameter_i32(sampler, TEXTURE_COMPARE_MODE, COMPARE_REF_TO_TEXTURE as i32);
        gl.bind_sampler(0, Some(sampler));
        gl.bind_image_texture(0, Some(other), 0, false, 0, READ_ONLY, R32UI);
        gl.active_texture(TEXTURE3);
        let name = native::image(real, image);
        let texels = [0.25f32.to_bits(), 9].repeat(37 * 11);
        native::write(real, Image { name, ..image }, 1, bytemuck::cast_slice(&texels));
        gl.tex_parameter_i32(flat, TEXTURE_BASE_LEVEL, 1);
        gl.tex_parameter_i32(flat, TEXTURE_COMPARE_MODE, COMPARE_REF_TO_TEXTURE as i32);
        gl.tex_parameter_i32(flat, TEXTURE_SWIZZLE_R, ONE as i32);
        gl.tex_parameter_i32(flat, DEPTH_STENCIL_TEXTURE_MODE, STENCIL_INDEX as i32);
        gl.enable(RASTERIZER_DISCARD);
        gl.enable(SCISSOR_TEST);
        native::assert_no_error(real);
        (name, program)
    }
}

#[test]
#[ignore = "needs a GPU"]
fn gpu_the_callers_state_neither_matters_nor_changes() -> Outcome {
    let _turn = share_machine();
    for profile in PROFILES {
        let real = Headless::new(profile).unwrap();
        let interop = real.interop()?;
        let (stream, mut reader) = (interop.context().stream()?, DepthReader::new(&interop));
        let ((name, _), before) = (hostile(&real, profile), state(&real));
        let depth = reader.read(&stream, name, Target::Texture2D)?;
        assert_eq!(depth.to_vec(&stream)?, [0.25; 37 * 11], "{profile:?}");
        drop((reader, interop));
        assert_eq!(state(&real), before, "{profile:?}");
        native::assert_no_error(&real);
    }
    Ok(())
}

#[test]
#[ignore = "needs EGL"]
fn egl_the_shader_converts_and_the_callers_state_is_put_back() -> Outcome {
    let _turn = share_machine();
    for profile in PROFILES {
        let rig = Rig::fake(Settings::new());
        let (real, interop) = half_real(&rig, profile);
        let (flat, mut reader) = (Target::Texture2D, DepthReader::new(&interop));
        let ((name, program), before) = (hostile(&real, profile), state(&real));
        // The reader's texture gets the next name, under which the fake driver will look for it.
        let floats = native::texture(name + 1).unwrap();
        rig.spy().gl().define_image::<f32>(name + 1, flat, [37, 11, 1], 1);
        reader.read(&rig.stream, name, flat)?;
        assert_eq!(state(&real), before, "{profile:?}");
        native::assert_no_error(&real);
        if profile != Profile::Embedded {
            let mut found = [0f32; 37 * 11];
            real.read(floats, RED, &mut found);
            assert_eq!(found, [0.25; 37 * 11], "{profile:?}");
        }

        // SAFETY: the context is current.
        unsafe { real.gl.delete_program(program) };
        refused(reader.read(&rig.stream, name, flat), &["has been deleted"]);
        drop(reader);
        // SAFETY: the context is current.
        assert!(unsafe { real.gl.is_program(program) && !real.gl.is_texture(floats) });
    }
    Ok(())
}
