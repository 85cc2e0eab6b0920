//! The compute shader that turns depth into colour, and the state that it borrows.
//!
//! Fetching depth in a shader is the one fast route that the specification guarantees: it forbids
//! copies between depth and colour formats, and a pixel buffer is slower than the host.

use std::num::NonZeroU32;

use glow::{HasContext, NativeProgram, NativeSampler};

use super::{Native, texture};
use crate::gl::{GlError, Target};

/// The side of a work group, as in `SOURCE`.
const GROUP: usize = 16;

const SOURCE: &str = "
layout(local_size_x = 16, local_size_y = 16) in;
layout(binding = 0) uniform highp sampler2D depth;
layout(binding = 0, r32f) writeonly uniform highp image2D floats;

void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    if (all(lessThan(at, imageSize(floats)))) imageStore(floats, at, texelFetch(depth, at, 0));
}";

/// The sampling under which a texture is complete, whatever its format and levels.
pub const NEAREST: [(u32, i32); 2] = [
    (glow::TEXTURE_MIN_FILTER, glow::NEAREST as i32),
    (glow::TEXTURE_MAG_FILTER, glow::NEAREST as i32),
];

/// What a sampler object does not override, and a fetch depends on.
const PLAIN_DEPTH: [(u32, i32); 2] = [
    (glow::TEXTURE_SWIZZLE_R, glow::RED as i32),
    (glow::DEPTH_STENCIL_TEXTURE_MODE, glow::DEPTH_COMPONENT as i32),
];

impl Native {
    /// The program, built at first use.
    pub(super) fn program(&self) -> Result<NativeProgram, GlError> {
        if let Some(program) = self.program.get() {
            return Ok(program);
        }
        let (gl, version, refuse) = (&self.gl, self.gl.version(), |log| GlError::Shader { log });
        let (least, dialect) = match version.is_embedded {
            true => ((3, 1), "310 es"),
            false => ((4, 3), "430"),
        };
        let extended = gl.supported_extensions().contains("GL_ARB_compute_shader");
        if (version.major, version.minor) < least && !extended {
            return Err(refuse(format!("this is {}.{}", version.major, version.minor)));
        }
        // SAFETY: by `Native`'s invariant.
        unsafe {
            let shader = gl.create_shader(glow::COMPUTE_SHADER).map_err(refuse)?;
            gl.shader_source(shader, &format!("#version {dialect}{SOURCE}"));
            gl.compile_shader(shader);
            let linked = gl.create_program().and_then(|program| {
                gl.attach_shader(program, shader);
                gl.link_program(program);
                if gl.get_program_link_status(program) {
                    return Ok(program);
                }
                let log = gl.get_shader_info_log(shader) + &gl.get_program_info_log(program);
                gl.delete_program(program);
                Err(log)
            });
            gl.delete_shader(shader);
            self.program.set(linked.as_ref().ok().copied());
            linked.map_err(refuse)
        }
    }

    /// Refuses the states in which the caller's program could not be replaced and then put back.
    pub(super) fn require_free_program(&self) -> Result<(), GlError> {
        let feedback = [glow::TRANSFORM_FEEDBACK_ACTIVE, glow::TRANSFORM_FEEDBACK_PAUSED];
        let current = NonZeroU32::new(self.integer(glow::CURRENT_PROGRAM)).map(NativeProgram);
        // SAFETY: by `Native`'s invariant.
        let has = |status| unsafe {
            current.map(|program| self.gl.get_program_parameter_i32(program, status) != 0)
        };
        let why = if feedback.map(|state| self.integer(state)) == [1, 0] {
            "transform feedback is active; pause or end it first"
        } else if has(glow::DELETE_STATUS) == Some(true) || has(glow::LINK_STATUS) == Some(false) {
            "the program in use has been deleted or has failed to link; use another or none first"
        } else {
            return Ok(());
        };
        Err(GlError::ProgramPinned { why })
    }

    /// Copies a rectangle texture or a renderbuffer into a 2D texture of the same format.
    pub(super) fn copy_image(&self, name: u32, target: Target, to: u32, extent: [usize; 3]) {
        let (Some(from), Some(to)) = (texture(name), texture(to)) else {
            return;
        };
        let [x, y, z] = extent.map(|side| side as i32);
        let (raw, flat) = (target as u32, glow::TEXTURE_2D);
        // SAFETY: by `Native`'s invariant.
        let copy = || unsafe {
            (self.gl).copy_image_sub_data(from, raw, 0, 0, 0, 0, to, flat, 0, 0, 0, 0, x, y, z);
        };
        match target {
            Target::Renderbuffer => copy(),
            // One that is set to give its stencil may be incomplete, and could then not be copied.
            _ => self.with_settings(name, target, PLAIN_DEPTH, copy),
        }
    }

    /// Runs `program` from the 2D depth texture `from` to the `R32F` texture `to`.
    pub(super) fn dispatch(
        &self,
        program: NativeProgram,
        from: u32,
        to: u32,
        extent: [usize; 3],
    ) -> Result<(), GlError> {
        let gl = &self.gl;
        let [across, down, _] = extent.map(|side| side.div_ceil(GROUP) as u32);
        // SAFETY: by `Native`'s invariant.
        unsafe {
            let sampler = gl.create_sampler().map_err(|log| GlError::Shader { log })?;
            for (key, value) in NEAREST {
                gl.sampler_parameter_i32(sampler, key, value);
            }
            let saved = Saved::take(self);
            gl.bind_sampler(0, Some(sampler));
            gl.bind_image_texture(0, texture(to), 0, false, 0, glow::WRITE_ONLY, glow::R32F);
            gl.use_program(Some(program));
            self.with_settings(from, Target::Texture2D, PLAIN_DEPTH, || {
                gl.dispatch_compute(across, down, 1)
            });
            gl.memory_barrier(glow::ALL_BARRIER_BITS);
            saved.restore(self);
            gl.delete_sampler(sampler);
        }
        Ok(())
    }
}

/// The caller's program, active texture unit, and first sampler and image.
struct Saved {
    program: u32,
    unit: u32,
    sampler: u32,
    image: [i32; 6],
}

impl Saved {
    /// It leaves texture unit 0 active.
    fn take(native: &Native) -> Self {
        let (gl, unit) = (&native.gl, native.integer(glow::ACTIVE_TEXTURE));
        let image = [
            glow::IMAGE_BINDING_NAME,
            glow::IMAGE_BINDING_LEVEL,
            glow::IMAGE_BINDING_LAYERED,
            glow::IMAGE_BINDING_LAYER,
            glow::IMAGE_BINDING_ACCESS,
            glow::IMAGE_BINDING_FORMAT,
        ];
        // SAFETY: by `Native`'s invariant; each parameter has one value.
        unsafe {
            gl.active_texture(glow::TEXTURE0);
            Self {
                program: native.integer(glow::CURRENT_PROGRAM),
                unit,
                sampler: native.integer(glow::SAMPLER_BINDING),
                image: image.map(|parameter| gl.get_parameter_indexed_i32(parameter, 0)),
            }
        }
    }

    fn restore(self, Native { gl, .. }: &Native) {
        let [name, level, layered, layer, access, format] = self.image;
        let (image, access, format) = (texture(name as u32), access as u32, format as u32);
        // SAFETY: by `Native`'s invariant.
        unsafe {
            gl.use_program(NonZeroU32::new(self.program).map(NativeProgram));
            gl.bind_image_texture(0, image, level, layered != 0, layer, access, format);
            gl.bind_sampler(0, NonZeroU32::new(self.sampler).map(NativeSampler));
            gl.active_texture(self.unit);
        }
    }
}
