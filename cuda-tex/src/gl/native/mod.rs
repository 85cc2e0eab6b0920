//! The real OpenGL. Everything here goes through bindings, since OpenGL ES has no other way, and
//! puts them back.

#![allow(unsafe_code, reason = "calls OpenGL")]

mod shader;
mod storage;
mod temporary;

use std::cell::Cell;
use std::ffi::c_void;
use std::num::NonZeroU32;

use glow::{HasContext, NativeBuffer, NativeProgram, NativeRenderbuffer, NativeTexture};

use super::object::{Backend, Storage};
use super::{GlError, Object, Target};

type GetBufferParameter = unsafe extern "system" fn(u32, u32, *mut i64);

/// INVARIANT: its methods run only while the context that it was loaded from, or one that shares
/// its objects, is current. No call passes a pointer but to a local, so that makes each one sound.
pub(super) struct Native {
    gl: glow::Context,
    /// `glGetBufferParameteri64v`, which glow lacks, and buffers over 2 GiB need.
    buffer_parameter: GetBufferParameter,
    /// Whether there are texture views to ask about.
    views: bool,
    program: Cell<Option<NativeProgram>>,
}

fn texture(name: u32) -> Option<NativeTexture> {
    NonZeroU32::new(name).map(NativeTexture)
}

impl Native {
    /// # Safety
    /// A GL context must be current, on the terms of `Interop::new`.
    pub unsafe fn load(mut loader: impl FnMut(&str) -> *const c_void) -> Result<Self, GlError> {
        let mut require = |function| match loader(function) {
            found if found.is_null() => Err(GlError::Loader { function }),
            found => Ok(found),
        };
        // glow panics without this one, which `wglGetProcAddress` alone does not give.
        require("glGetString")?;
        let buffer_parameter = require("glGetBufferParameteri64v")?;
        // SAFETY: the caller vouches for the context and loader, and that is the function's type.
        unsafe {
            let gl = glow::Context::from_loader_function(loader);
            Ok(Self {
                views: (gl.supported_extensions().iter()).any(|it| it.ends_with("_texture_view")),
                gl,
                buffer_parameter: std::mem::transmute::<*const c_void, GetBufferParameter>(
                    buffer_parameter,
                ),
                program: Cell::new(None),
            })
        }
    }

    fn integer(&self, parameter: u32) -> u32 {
        // SAFETY: by the invariant; each caller's parameter has one value.
        unsafe { self.gl.get_parameter_i32(parameter) as u32 }
    }

    /// Runs `body` with the object bound, unless OpenGL refuses to bind it.
    fn bound<R>(&self, object: Object, body: impl FnOnce() -> R) -> Option<R> {
        let (name, binding) = match object {
            Object::Buffer(name) => (name, glow::COPY_READ_BUFFER_BINDING),
            Object::Image(name, Target::Texture2D) => (name, glow::TEXTURE_BINDING_2D),
            Object::Image(name, Target::Rectangle) => (name, glow::TEXTURE_BINDING_RECTANGLE),
            Object::Image(name, Target::Texture3D) => (name, glow::TEXTURE_BINDING_3D),
            Object::Image(name, Target::Texture2DArray) => (name, glow::TEXTURE_BINDING_2D_ARRAY),
            Object::Image(name, Target::Cubemap) => (name, glow::TEXTURE_BINDING_CUBE_MAP),
            Object::Image(name, Target::Renderbuffer) => (name, glow::RENDERBUFFER_BINDING),
        };
        let gl = &self.gl;
        // SAFETY: by the invariant.
        let bind = |name| unsafe {
            let name = NonZeroU32::new(name);
            match object {
                Object::Buffer(_) => gl.bind_buffer(glow::COPY_READ_BUFFER, name.map(NativeBuffer)),
                Object::Image(_, Target::Renderbuffer) => {
                    gl.bind_renderbuffer(glow::RENDERBUFFER, name.map(NativeRenderbuffer));
                }
                Object::Image(_, target) => gl.bind_texture(target as u32, name.map(NativeTexture)),
            }
        };
        let before = self.integer(binding);
        bind(name);
        if self.integer(binding) != name {
            // SAFETY: by the invariant. The error is ours, so the caller must not find it.
            unsafe { gl.get_error() };
            return None;
        }
        let result = body();
        bind(before);
        Some(result)
    }

    /// Runs `body` with a texture bound and given `settings`.
    fn with_settings<const N: usize>(
        &self,
        name: u32,
        target: Target,
        settings: [(u32, i32); N],
        body: impl FnOnce(),
    ) {
        let (gl, raw) = (&self.gl, target as u32);
        // SAFETY: by the invariant.
        self.bound(Object::Image(name, target), || unsafe {
            let theirs = settings.map(|(key, _)| gl.get_tex_parameter_i32(raw, key));
            let changes = settings.into_iter().zip(theirs);
            let changes = changes.filter(|((_, ours), theirs)| ours != theirs);
            for ((key, ours), _) in changes.clone() {
                gl.tex_parameter_i32(raw, key, ours);
            }
            body();
            changes.for_each(|((key, _), theirs)| gl.tex_parameter_i32(raw, key, theirs));
        });
    }

    /// Binding a name that is not in use would make an object of it.
    fn exists(&self, object: Object) -> Option<bool> {
        let (Object::Buffer(name) | Object::Image(name, _)) = object;
        let (gl, name) = (&self.gl, NonZeroU32::new(name)?);
        // SAFETY: by the invariant.
        Some(unsafe {
            match object {
                Object::Buffer(_) => gl.is_buffer(NativeBuffer(name)),
                Object::Image(_, Target::Renderbuffer) => {
                    gl.is_renderbuffer(NativeRenderbuffer(name))
                }
                Object::Image(..) => gl.is_texture(NativeTexture(name)),
            }
        })
    }
}

impl Backend for Native {
    fn with_temporary_context(&self, ordinal: usize, body: &dyn Fn()) {
        temporary::with_context(ordinal, body);
    }

    fn describe(&self, object: Object) -> Option<Storage> {
        let describe = || match object {
            Object::Buffer(_) => self.bound_buffer(),
            Object::Image(_, Target::Renderbuffer) => self.bound_renderbuffer(),
            Object::Image(_, target) => self.bound_texture(target),
        };
        self.exists(object)?.then(|| self.bound(object, describe))?
    }

    /// NVIDIA's OpenGL takes a face that it has never written for empty, and gives the host no part
    /// of what CUDA writes there. Copying one texel onto itself makes the face count as written.
    fn claim_faces(&self, name: u32, storage: &Storage) {
        let (gl, cube, levels) = (&self.gl, glow::TEXTURE_CUBE_MAP, storage.levels.end as i32);
        let faces = (0..levels).flat_map(|level| (0..6).map(move |face| (level, face)));
        // Only a complete texture can be copied.
        let complete = [
            (glow::TEXTURE_MAX_LEVEL, levels - 1),
            (glow::TEXTURE_MIN_FILTER, glow::NEAREST_MIPMAP_NEAREST as i32),
            (glow::TEXTURE_MAG_FILTER, glow::NEAREST as i32),
        ];
        // SAFETY: by the invariant.
        let copyable = |(level, face): (i32, i32)| unsafe {
            let image = glow::TEXTURE_CUBE_MAP_POSITIVE_X + face as u32;
            let get = |parameter| gl.get_tex_level_parameter_i32(image, level, parameter) as usize;
            let side = (storage.extent[0] >> level).max(1);
            [glow::TEXTURE_WIDTH, glow::TEXTURE_INTERNAL_FORMAT, glow::TEXTURE_COMPRESSED].map(get)
                == [side, storage.internal_format as usize, 0]
        };
        self.with_settings(name, Target::Cubemap, complete, || {
            if let Some(it) = texture(name).filter(|_| faces.clone().all(copyable)) {
                for (at, z) in faces {
                    // SAFETY: by the invariant.
                    unsafe {
                        gl.copy_image_sub_data(
                            it, cube, at, 0, 0, z, it, cube, at, 0, 0, z, 1, 1, 1,
                        )
                    };
                }
            }
        });
    }

    fn create_texture(&self, internal_format: u32, [width, height, _]: [usize; 3]) -> u32 {
        let (gl, target, width, height) = (&self.gl, glow::TEXTURE_2D, width as i32, height as i32);
        // SAFETY: by the invariant.
        let Ok(NativeTexture(name)) = (unsafe { gl.create_texture() }) else {
            return 0;
        };
        // SAFETY: by the invariant.
        self.bound(Object::Image(name.get(), Target::Texture2D), || unsafe {
            if matches!(internal_format, glow::DEPTH_COMPONENT | glow::DEPTH_STENCIL) {
                // These have no size, so only this call takes them. It would read a bound buffer.
                let source = gl.get_parameter_buffer(glow::PIXEL_UNPACK_BUFFER_BINDING);
                let (format, none) = (internal_format as i32, glow::PixelUnpackData::Slice(None));
                let (depth, word) = (glow::DEPTH_COMPONENT, glow::UNSIGNED_INT);
                gl.bind_buffer(glow::PIXEL_UNPACK_BUFFER, None);
                gl.tex_image_2d(target, 0, format, width, height, 0, depth, word, none);
                gl.bind_buffer(glow::PIXEL_UNPACK_BUFFER, source);
            } else {
                gl.tex_storage_2d(target, 1, internal_format, width, height);
            }
            for (key, value) in shader::NEAREST {
                gl.tex_parameter_i32(target, key, value);
            }
        });
        name.get()
    }

    fn delete_texture(&self, name: u32) {
        if let Some(name) = NonZeroU32::new(name) {
            // SAFETY: by the invariant.
            unsafe { self.gl.delete_texture(NativeTexture(name)) };
        }
    }

    fn convert_depth(
        &self,
        (name, target): (u32, Target),
        storage: &Storage,
        via: Option<u32>,
        to: u32,
    ) -> Result<(), GlError> {
        let program = self.program()?;
        self.require_free_program()?;
        if let Some(via) = via {
            self.copy_image(name, target, via, storage.extent);
        }
        self.dispatch(program, via.unwrap_or(name), to, storage.extent)
    }

    fn close(&self) {
        if let Some(program) = self.program.take() {
            // SAFETY: by the invariant.
            unsafe { self.gl.delete_program(program) };
        }
    }
}
