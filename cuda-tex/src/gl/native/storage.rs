//! Asking OpenGL for the storage of the object that is bound.

use glow::HasContext;

use super::Native;
use crate::gl::Target;
use crate::gl::object::Storage;

/// More levels than any texture has. Asking about a level past OpenGL's limit is an error.
const LEVELS: usize = 16;

impl Native {
    pub(super) fn bound_buffer(&self) -> Storage {
        let mut bytes = 0;
        // SAFETY: by `Native`'s invariant; it writes one local.
        unsafe { (self.buffer_parameter)(glow::COPY_READ_BUFFER, glow::BUFFER_SIZE, &mut bytes) };
        Storage { extent: [bytes as usize, 1, 1], ..Storage::default() }
    }

    pub(super) fn bound_renderbuffer(&self) -> Storage {
        // SAFETY: by `Native`'s invariant.
        let get = |parameter| unsafe {
            (self.gl).get_renderbuffer_parameter_i32(glow::RENDERBUFFER, parameter) as usize
        };
        let [width, height] = [glow::RENDERBUFFER_WIDTH, glow::RENDERBUFFER_HEIGHT].map(get);
        Storage {
            extent: [width, height, 1],
            levels: 0..1,
            internal_format: get(glow::RENDERBUFFER_INTERNAL_FORMAT) as u32,
            depth: get(glow::RENDERBUFFER_DEPTH_SIZE) > 0,
            multisampled: get(glow::RENDERBUFFER_SAMPLES) > 0,
            partial_view: false,
        }
    }

    pub(super) fn bound_texture(&self, target: Target) -> Storage {
        let gl = &self.gl;
        // SAFETY: by `Native`'s invariant.
        let setting = |parameter| unsafe { gl.get_tex_parameter_i32(target as u32, parameter) };
        let base = setting(glow::TEXTURE_BASE_LEVEL) as usize;
        if base >= LEVELS {
            return Storage::default();
        }
        let image = match target {
            Target::Cubemap => glow::TEXTURE_CUBE_MAP_POSITIVE_X,
            _ => target as u32,
        };
        // SAFETY: by `Native`'s invariant.
        let get = |level: usize, parameter| unsafe {
            gl.get_tex_level_parameter_i32(image, level as i32, parameter) as usize
        };
        let sides = [glow::TEXTURE_WIDTH, glow::TEXTURE_HEIGHT, glow::TEXTURE_DEPTH];
        let extent = sides.map(|side| get(base, side));
        let shrinking = match target {
            Target::Rectangle => &extent[..0],
            Target::Texture3D => &extent[..],
            _ => &extent[..2],
        };
        let most = shrinking.iter().fold(1, |a, &b| a.max(b)).ilog2() as usize + 1;
        let present = |level: &usize| get(*level, glow::TEXTURE_WIDTH) > 0;
        let count = (base..LEVELS).take(most).take_while(present).count();
        Storage {
            extent,
            levels: base..base + count,
            internal_format: get(base, glow::TEXTURE_INTERNAL_FORMAT) as u32,
            depth: get(base, glow::TEXTURE_DEPTH_SIZE) > 0,
            multisampled: false,
            partial_view: self.views
                && (setting(glow::TEXTURE_VIEW_MIN_LAYER) > 0
                    || setting(glow::TEXTURE_VIEW_NUM_LEVELS)
                        != setting(glow::TEXTURE_IMMUTABLE_LEVELS)),
        }
    }
}
