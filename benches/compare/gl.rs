//! Sharing with OpenGL.

#[path = "../../examples/headless/mod.rs"]
mod headless;

use std::ptr;

use cuda_tex::Array;
use cuda_tex::gl::{Access, DepthReader, Interop, Target};
use glow::HasContext;
use headless::{Headless, Profile};

use crate::bare::{self, End, cu};
use crate::table::Row;
use crate::{Bench, Outcome};

pub fn rows(bench: &Bench) -> Outcome {
    let opened = Headless::new(Profile::Compatibility).and_then(|headless| {
        // SAFETY: this is the thread's one GL context, and EGL stays loaded.
        let interop = unsafe { Interop::with_context(&bench.context, headless::get_proc_address) }?;
        Ok((headless, interop))
    });
    let (headless, interop) = match opened {
        Ok(opened) => opened,
        Err(error) => {
            println!("| OpenGL was left out: {error} | | | | | | |");
            return Ok(());
        }
    };
    for extent in [[64, 48], [1920, 1080]] {
        mapping(bench, &headless, &interop, extent)?;
        depth(bench, &headless, &interop, extent)?;
    }
    Ok(())
}

fn mapping(bench: &Bench, headless: &Headless, interop: &Interop, extent: [usize; 2]) -> Outcome {
    let (stream, [width, height]) = (&bench.stream, extent);
    let texture = || headless.texture(glow::RGBA8, extent).map(|made| made.0.get());
    // SAFETY: OpenGL never touches the texture again.
    let ours = unsafe { interop.register_image(texture()?, Target::Texture2D, Access::ReadWrite) }?;
    let (name, mut raw, mut array) = (texture()?, ptr::null_mut(), ptr::null_mut());
    cu!(bench, cuGraphicsGLRegisterImage(&mut raw, name, glow::TEXTURE_2D, 0));
    bench.table.time(
        Row::new(format!("GL: map and unmap a texture, {width} x {height}")),
        &mut || {
            let mapping = interop.map(stream, [&ours])?;
            assert_eq!(mapping.image(&ours, 0)?.extent(), [width, height, 1]);
            mapping.unmap(stream)?;
            Ok(stream.synchronize()?)
        },
        &mut || {
            cu!(bench, cuGraphicsMapResources(1, &mut raw, stream.raw()));
            cu!(bench, cuGraphicsSubResourceGetMappedArray(&mut array, raw, 0, 0));
            cu!(bench, cuGraphicsUnmapResources(1, &mut raw, stream.raw()));
            bare::wait(bench)
        },
        None,
    )?;
    cu!(bench, cuGraphicsUnregisterResource(raw));
    Ok(())
}

/// The driver cannot register depth, so its way is through host memory.
fn depth(bench: &Bench, headless: &Headless, interop: &Interop, extent: [usize; 2]) -> Outcome {
    let (stream, [width, height]) = (&bench.stream, extent);
    let texture = headless.texture(glow::DEPTH_COMPONENT32F, extent)?;
    headless.draw_to(&[(glow::DEPTH_ATTACHMENT, texture)], extent)?;
    // Each way first changes the depths, as a frame would, so that no copy of them can be kept.
    // SAFETY: the context is current.
    let draw = || unsafe {
        headless.gl.clear_depth_f32(0.3);
        headless.gl.clear(glow::DEPTH_BUFFER_BIT);
    };
    let (mut reader, mut host) = (DepthReader::new(interop), vec![0f32; width * height]);
    let (mut ours, theirs) = (None, Array::<f32, 2>::zeroed(stream, extent)?);
    let row = Row {
        bytes: 4 * width * height,
        goals: [if width == 1920 { 3.0 } else { 0.0 }, 0.0],
        ..Row::new(format!("GL: depth to an array, against through the host, {width} x {height}"))
    };
    bench.table.time(
        row,
        &mut || {
            draw();
            ours = Some(reader.read(stream, texture.0.get(), Target::Texture2D)?);
            Ok(stream.synchronize()?)
        },
        &mut || {
            draw();
            headless.read(texture, glow::DEPTH_COMPONENT, &mut host);
            let (from, to) = (End::Host(host.as_mut_ptr().cast()), End::Array(theirs.raw()));
            bare::copy(bench, from, to, [4 * width, height, 1])?;
            bare::wait(bench)
        },
        None,
    )?;
    if let Some(ours) = ours {
        assert!(ours.to_vec(stream)? == host && host.iter().all(|&depth| depth == 0.3));
    }
    Ok(())
}
