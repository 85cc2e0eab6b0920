//! Making, writing and reading objects in a real OpenGL, whose context must be current.

use std::num::NonZeroU32;

use bytemuck::Pod;
use cuda_tex::gl::{Object, Target};
use glow::*;

use crate::headless::Headless;
use crate::world::Image;

/// An internal format, and the format and type in which the host writes and reads it.
#[derive(Clone, Copy, Debug)]
pub struct Layout(pub u32, pub u32, pub u32);

pub const R32F: Layout = Layout(glow::R32F, RED, FLOAT);
pub const DEPTH_32F: Layout = Layout(DEPTH_COMPONENT32F, DEPTH_COMPONENT, FLOAT);

#[track_caller]
pub fn assert_no_error(Headless { gl, .. }: &Headless) {
    // SAFETY: the context is current.
    assert_eq!(unsafe { gl.get_error() }, NO_ERROR);
}

pub fn buffer(real @ Headless { gl, .. }: &Headless, name: u32, data: &[u8]) -> u32 {
    // SAFETY: the context is current.
    unsafe {
        let buffer =
            NonZeroU32::new(name).map_or_else(|| gl.create_buffer().unwrap(), NativeBuffer);
        gl.bind_buffer(ARRAY_BUFFER, Some(buffer));
        gl.buffer_data_u8_slice(ARRAY_BUFFER, data, DYNAMIC_DRAW);
        assert_no_error(real);
        buffer.0.get()
    }
}

pub fn read_buffer(Headless { gl, .. }: &Headless, name: u32) -> Vec<u8> {
    // SAFETY: the context is current.
    unsafe {
        gl.bind_buffer(ARRAY_BUFFER, NonZeroU32::new(name).map(NativeBuffer));
        let mut data = vec![0; gl.get_buffer_parameter_i32(ARRAY_BUFFER, BUFFER_SIZE) as usize];
        gl.get_buffer_sub_data(ARRAY_BUFFER, 0, &mut data);
        data
    }
}

pub fn texture(name: u32) -> Option<NativeTexture> {
    NonZeroU32::new(name).map(NativeTexture)
}

/// Binds a texture, and gives the targets by which its images are named.
fn bind(gl: &Context, image: Image) -> Vec<u32> {
    // SAFETY: the context is current.
    unsafe {
        gl.bind_texture(image.target as u32, texture(image.name));
        gl.pixel_store_i32(PACK_ALIGNMENT, 1);
        gl.pixel_store_i32(UNPACK_ALIGNMENT, 1);
    }
    match image.target {
        Target::Cubemap => Vec::from_iter((0..6).map(|face| TEXTURE_CUBE_MAP_POSITIVE_X + face)),
        target => vec![target as u32],
    }
}

fn is_deep(image: Image) -> bool {
    matches!(image.target, Target::Texture3D | Target::Texture2DArray)
}

pub fn image(real @ Headless { gl, .. }: &Headless, mut image: Image) -> u32 {
    let (Layout(internal, format, kind), given) = (image.layout, NonZeroU32::new(image.name));
    // SAFETY: the context is current, and no call is given data.
    unsafe {
        if image.target == Target::Renderbuffer {
            let name = given.unwrap_or_else(|| gl.create_renderbuffer().unwrap().0);
            let [width, height, _] = image.extent.map(|side| side as i32);
            gl.bind_renderbuffer(RENDERBUFFER, Some(NativeRenderbuffer(name)));
            gl.renderbuffer_storage(RENDERBUFFER, internal, width, height);
            assert_no_error(real);
            return name.get();
        }
        image.name = given.unwrap_or_else(|| gl.create_texture().unwrap().0).get();
        for target in bind(gl, image) {
            for level in 0..image.levels {
                let [x, y, z] = image.extent_at(level).map(|side| side as i32);
                let (level, internal, none) =
                    (level as i32, internal as i32, PixelUnpackData::Slice(None));
                match is_deep(image) {
                    true => {
                        gl.tex_image_3d(target, level, internal, x, y, z, 0, format, kind, none)
                    }
                    false => gl.tex_image_2d(target, level, internal, x, y, 0, format, kind, none),
                }
            }
        }
    }
    assert_no_error(real);
    image.name
}

/// A complete texture like the renderbuffer `like`, which the host cannot reach by itself.
fn twin(real: &Headless, like: Image) -> Image {
    let twin = Image { name: 0, target: Target::Texture2D, ..like };
    let name = image(real, twin);
    for filter in [TEXTURE_MIN_FILTER, TEXTURE_MAG_FILTER] {
        // SAFETY: the context is current.
        unsafe { real.gl.tex_parameter_i32(TEXTURE_2D, filter, NEAREST as i32) };
    }
    Image { name, ..twin }
}

fn copy(Headless { gl, .. }: &Headless, from: Image, to: Image) {
    let [x, y, z] = from.extent.map(|side| side as i32);
    let [(from, a), (to, b)] =
        [from, to].map(|end| (texture(end.name).unwrap(), end.target as u32));
    // SAFETY: the context is current.
    unsafe { gl.copy_image_sub_data(from, a, 0, 0, 0, 0, to, b, 0, 0, 0, 0, x, y, z) };
}

pub fn write(real @ Headless { gl, .. }: &Headless, image: Image, level: usize, data: &[u8]) {
    if image.target == Target::Renderbuffer {
        let twin = twin(real, image);
        write(real, twin, level, data);
        return copy(real, twin, image);
    }
    let (Layout(_, format, kind), targets) = (image.layout, bind(gl, image));
    let ([x, y, z], level) = (image.extent_at(level).map(|side| side as i32), level as i32);
    for (&target, part) in targets.iter().zip(data.chunks(data.len() / targets.len())) {
        let part = PixelUnpackData::Slice(Some(part));
        // SAFETY: the context is current, and `data` has every texel, in the layout's type.
        unsafe {
            match is_deep(image) {
                true => gl.tex_sub_image_3d(target, level, 0, 0, 0, x, y, z, format, kind, part),
                false => gl.tex_sub_image_2d(target, level, 0, 0, x, y, format, kind, part),
            }
        }
    }
    assert_no_error(real);
}

pub fn read<T: Pod>(real @ Headless { gl, .. }: &Headless, image: Image, level: usize) -> Vec<T> {
    if image.target == Target::Renderbuffer {
        let twin = twin(real, image);
        copy(real, image, twin);
        return read(real, twin, level);
    }
    let (Layout(_, format, kind), targets) = (image.layout, bind(gl, image));
    let mut data = vec![T::zeroed(); image.texels_at(level)];
    for (&target, part) in
        targets.iter().zip(data.chunks_mut(image.texels_at(level) / targets.len()))
    {
        let part = PixelPackData::Slice(Some(bytemuck::cast_slice_mut(part)));
        // SAFETY: the context is current, and `T` is the layout's type.
        unsafe { gl.get_tex_image(target, level as i32, format, kind, part) };
    }
    assert_no_error(real);
    data
}

pub fn delete(Headless { gl, .. }: &Headless, object: Object) {
    let (Object::Buffer(name) | Object::Image(name, _)) = object;
    let name = NonZeroU32::new(name).unwrap();
    // SAFETY: the context is current.
    unsafe {
        match object {
            Object::Buffer(_) => gl.delete_buffer(NativeBuffer(name)),
            Object::Image(_, Target::Renderbuffer) => {
                gl.delete_renderbuffer(NativeRenderbuffer(name))
            }
            Object::Image(..) => gl.delete_texture(NativeTexture(name)),
        }
    }
}

/// Makes a 2D array texture with `glTexStorage3D`.
pub fn immutable(Headless { gl, .. }: &Headless, mut image: Image) -> Image {
    let [x, y, z] = image.extent.map(|side| side as i32);
    // SAFETY: the context is current.
    unsafe {
        image.name = gl.create_texture().unwrap().0.get();
        gl.tex_storage_3d(bind(gl, image)[0], image.levels as i32, image.layout.0, x, y, z);
    }
    image
}

/// A 2D texture that is a view of one level and layer of an [`immutable`] texture.
pub fn view(real: &Headless, whole: Image, level: usize, layer: u32) -> Image {
    type View = unsafe extern "system" fn(u32, u32, u32, u32, u32, u32, u32, u32);
    let view = crate::headless::get_proc_address("glTextureView");
    // SAFETY: the context is current, and that is the function's type.
    let name = unsafe {
        let view = std::mem::transmute::<*const std::ffi::c_void, View>(view);
        let name = real.gl.create_texture().unwrap().0.get();
        view(name, TEXTURE_2D, whole.name, whole.layout.0, level as u32, 1, layer, 1);
        name
    };
    assert_no_error(real);
    let [width, height, _] = whole.extent_at(level);
    Image { name, target: Target::Texture2D, extent: [width, height, 1], levels: 1, ..whole }
}
