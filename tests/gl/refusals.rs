//! What cannot be shared, and what is said about it.

use cuda_tex::fake::Settings;
use cuda_tex::gl::{Access, GlError, Interop, Object, Target};
use cuda_tex::{Array, Error, LayeredArray};
use glow::HasContext;

use crate::headless::{Headless, Profile, get_proc_address};
use crate::native::{self, DEPTH_32F, Layout, R32F};
use crate::support::{Outcome, Rig, refused};
use crate::world::{Image, World, register, share_machine};

#[test]
fn rgb8_asked_for_as_f32_says_what_it_maps_as() -> Outcome {
    let world = World::new();
    let rgb = Image::of(Target::Texture2D, Layout(glow::RGB8, glow::RGB, glow::UNSIGNED_BYTE));
    let image = world.gl.image::<[u8; 4]>(Image { extent: [640, 480, 1], levels: 1, ..rgb });
    let shared = world.register(image.object(), Access::ReadWrite)?;
    let mapping = world.interop.map(&world.rig.stream, [&shared])?;
    let array = mapping.image(&shared, 0)?;
    refused(array.typed::<Array<f32, 2>>(), &["4 x u8", "f32"]);
    refused(array.typed::<LayeredArray<[u8; 4], 3>>(), &["2D array", "layered"]);
    assert_eq!(array.typed::<Array<[u8; 4], 2>>()?.extent(), [640, 480]);
    refused(mapping.image(&shared, 1), &["no level 1", "levels 0 to 0"]);
    refused(mapping.image(&shared, usize::MAX), &["no level"]);
    Ok(())
}

#[test]
fn depth_registered_as_an_image_names_the_reader() {
    let world = World::new();
    for target in [Target::Texture2D, Target::Renderbuffer] {
        let depth = world.gl.depth(Image::of(target, DEPTH_32F), &[0.5; 37 * 11]);
        refused(world.register(depth.object(), Access::ReadOnly), &["DepthReader"]);
    }
}

#[test]
fn with_no_current_context_calls_list_the_causes_and_then_recover() -> Outcome {
    let world = World::new();
    let (stream, (name, shared)) = (&world.rig.stream, world.shared_buffer(&[7]));
    let causes = ["none is current", "software renderer"];
    world.gl.set_current(false);
    // SAFETY: a loader may give null.
    let joined = unsafe { Interop::with_context(&world.rig.context, |_| std::ptr::null()) };
    assert!(matches!(refused(joined, &causes), Error::Gl(GlError::NoContext { .. })));
    refused(world.register(Object::Buffer(name), Access::ReadWrite), &causes);
    refused(world.interop.map(stream, [&shared]), &causes);

    world.gl.set_current(true);
    // SAFETY: as above.
    let joined = unsafe { Interop::with_context(&world.rig.context, |_| std::ptr::null()) };
    refused(joined, &["loader has no glGetString"]);
    let mapping = world.interop.map(stream, [&shared])?;
    assert_eq!(mapping.buffer::<i32>(&shared)?.to_vec(stream)?, [7]);
    Ok(())
}

#[test]
fn a_mapping_lends_only_what_it_holds_and_as_what_it_is() -> Outcome {
    let world = World::new();
    let (stream, interop) = (&world.rig.stream, &world.interop);
    let [(_, buffer), (_, other)] = [(); 2].map(|()| world.shared_buffer(&[0u8; 12]));
    let (_, image) = world.shared_image(Target::Texture2D);
    refused(interop.map(stream, [&buffer, &image, &buffer]), &["buffer", "twice"]);

    let mapping = interop.map(stream, [&buffer, &image])?;
    refused(interop.map(stream, [&other, &image]), &["2D texture", "mapped already"]);
    refused(mapping.buffer::<u8>(&other), &["not part of this mapping"]);
    refused(mapping.buffer::<u8>(&image), &["Mapping::image"]);
    refused(mapping.image(&buffer, 0), &["Mapping::buffer"]);
    refused(mapping.buffer::<f64>(&buffer), &["12 bytes", "8-byte"]);
    assert_eq!(interop.map(stream, [&other])?.buffer::<f32>(&other)?.len(), 3);
    Ok(())
}

#[test]
fn another_interop_or_device_is_refused() -> Outcome {
    let world = World::with(Settings::new().devices(2));
    let (gpu, (name, shared)) = (world.rig.spy(), world.shared_buffer(&[1]));
    let (stream, far) = (&world.rig.stream, gpu.context_on(1)?.stream()?);
    let other = gpu.gl().interop(&world.rig.context)?;
    refused(other.map(stream, [&shared]), &["another `Interop`"]);
    refused(world.interop.map(&far, [&shared]), &["another context"]);

    let mapping = world.interop.map(stream, [&shared])?;
    mapping.buffer(&shared)?.fill(stream, 2)?;
    refused(mapping.unmap(&far), &["another context"]);
    assert_eq!(world.gl.read_buffer::<i32>(name), [2]);
    Ok(())
}

/// An interop that asks a real OpenGL about objects, and a fake driver to register them.
pub fn half_real(rig: &Rig, profile: Profile) -> (Headless, Interop) {
    let headless = Headless::new(profile).expect("this test needs EGL");
    rig.spy().gl();
    // SAFETY: it is this thread's one GL context, and EGL stays loaded.
    let interop = unsafe { Interop::with_context(&rig.context, get_proc_address) };
    (headless, interop.unwrap())
}

#[test]
#[ignore = "needs EGL"]
fn egl_bad_objects_are_named_and_leave_no_trace() {
    let _turn = share_machine();
    let rig = Rig::fake(Settings::new());
    let (real, interop) = half_real(&rig, Profile::Compatibility);
    let make = |image| Object::Image(native::image(&real, image), image.target);
    let flat = Image::of(Target::Texture2D, R32F);
    let (name, multisampled) = (native::image(&real, flat), Image::of(Target::Renderbuffer, R32F));
    let cases = [
        (Object::Buffer(0), "has no buffer 0"),
        (Object::Buffer(999), "has no buffer 999"),
        (Object::Image(999, Target::Texture2D), "has no 2D texture 999"),
        (Object::Image(999, Target::Renderbuffer), "has no renderbuffer 999"),
        (Object::Image(name, Target::Texture3D), "another target"),
        (Object::Buffer(native::buffer(&real, 0, &[])), "no storage"),
        (make(Image { levels: 0, ..flat }), "no storage"),
        (make(Image::of(Target::Cubemap, DEPTH_32F)), "DepthReader"),
        // The fake driver has no such object, but by then OpenGL has been readied for it.
        (make(Image::of(Target::Cubemap, R32F)), "INVALID_HANDLE"),
        (make(multisampled), "multisampled"),
    ];
    // SAFETY: the context is current.
    unsafe { (real.gl).renderbuffer_storage_multisample(glow::RENDERBUFFER, 4, glow::RGBA8, 8, 8) };
    let before = crate::depth::state(&real);
    for (object, cause) in cases {
        refused(register(&interop, object, Access::ReadWrite), &[cause]);
        native::assert_no_error(&real);
        assert_eq!(crate::depth::state(&real), before);
    }
    // SAFETY: the context is current.
    assert!(!unsafe { real.gl.is_texture(native::texture(999).unwrap()) });
}

#[test]
#[ignore = "needs a GPU"]
fn gpu_formats_that_cuda_lacks_are_named() -> Outcome {
    let world = World::gpu();
    assert_eq!(cuda_tex::gl::device()?, world.rig.context.ordinal());
    for format in
        [glow::RGB10_A2, glow::R11F_G11F_B10F, glow::RGBA8_SNORM, glow::COMPRESSED_RED_RGTC1]
    {
        let name = world.gl.real().texture(format, [8, 8]).unwrap().0.get();
        let object = Object::Image(name, Target::Texture2D);
        refused(world.register(object, Access::ReadOnly), &[&format!("{format:#x}"), "RGBA"]);
    }
    world.gl.set_current(false);
    refused(cuda_tex::gl::device(), &["none is current"]);
    Ok(())
}
