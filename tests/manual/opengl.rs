use std::ffi::c_void;

use cuda_tex::gl::{Access, DepthReader, Interop, Object, Target};
use cuda_tex::{Array, Float4, Grid, Result, Sampler};

use crate::SMALL;
use crate::support::Outcome;

trait Window {
    fn get_proc_address(&self, name: &str) -> *const c_void;
}

/// # Safety
/// As for `Interop::new`.
#[expect(dead_code, reason = "it needs a window, so it is only compiled")]
unsafe fn open(window: &dyn Window) -> Result<Interop> {
    // SAFETY: the caller vouches for it.
    let interop = unsafe { Interop::new(|name| window.get_proc_address(name)) }?;
    Ok(interop)
}

#[test]
fn a_frame_and_its_depth_are_shared() -> Outcome {
    let gpu = cuda_tex::fake::Gpu::new();
    let (gl, [vbo, texture, depth_texture]) = (gpu.gl(), [1, 2, 3]);
    gl.define_buffer(vbo, &[0.0_f32; 4]);
    gl.define_image::<[u8; 4]>(texture, Target::Texture2D, [1, 1, 1], 1);
    gl.write(Object::Image(texture, Target::Texture2D), 0, &[[9_u8; 4]]);
    gl.define_depth(depth_texture, Target::Texture2D, [1, 1], &[0.5]);
    let interop = gl.interop(&gpu.context()?)?;
    let (kernel, grid) = (interop.context().load_ptx(SMALL)?.kernel("lift")?, Grid::new([1], [1]));

    let stream = interop.context().stream()?;
    // SAFETY: OpenGL leaves both objects alone while they are mapped.
    let mesh = unsafe { interop.register_buffer(vbo, Access::WriteDiscard) }?;
    // SAFETY: as above.
    let photo = unsafe { interop.register_image(texture, Target::Texture2D, Access::ReadOnly) }?;

    let mapping = interop.map(&stream, [&mesh, &photo])?;
    let mut vertices = mapping.buffer::<Float4>(&mesh)?;
    let pixels: Array<[u8; 4], 2> = mapping.image(&photo, 0)?.typed()?;
    // SAFETY: the kernel writes the one vertex.
    unsafe { kernel.launch(&stream, grid, (&pixels.texture(Sampler::point())?, &mut vertices)) }?;
    mapping.unmap(&stream)?;

    assert_eq!(gl.read::<f32>(Object::Buffer(vbo), 0), [0.0, 0.0, 9.0, 1.0]);

    let mut reader = DepthReader::new(&interop);
    let depth: Array<f32, 2> = reader.read(&stream, depth_texture, Target::Texture2D)?;

    assert_eq!(depth.to_vec(&stream)?, [0.5]);
    assert_eq!(gpu.violations(), []);
    Ok(())
}

fn animate(interop: &Interop, name: u32) -> Result<()> {
    let stream = interop.context().stream()?;
    // SAFETY: OpenGL leaves the buffer alone meanwhile.
    let wave = unsafe { interop.register_buffer(name, Access::WriteDiscard) }?;
    let mapping = interop.map(&stream, [&wave])?;
    mapping.buffer::<f32>(&wave)?.write(&stream, &[0.0, 0.5, 1.0, 0.5])?;
    mapping.unmap(&stream)
}

#[test]
fn the_readers_code_is_tested() -> Outcome {
    let gpu = cuda_tex::fake::Gpu::new();
    let gl = gpu.gl();
    gl.define_buffer(1, &[0f32; 4]);
    let interop = gl.interop(&gpu.context()?)?;
    animate(&interop, 1)?;
    assert_eq!(gl.read::<f32>(Object::Buffer(1), 0), [0.0, 0.5, 1.0, 0.5]);
    assert_eq!(gpu.violations(), []);
    Ok(())
}
