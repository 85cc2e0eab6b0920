//! An OpenGL context with no window, for the examples, tests and benchmarks. A program with a
//! window gets its context and `get_proc_address` from glutin, SDL or GLFW instead.

#![allow(dead_code, reason = "each program uses a part")]

use std::ffi::c_void;
use std::ptr;
use std::sync::LazyLock;

use cuda_tex::gl::Interop;
use glow::{HasContext, NativeProgram, NativeTexture, PixelPackData};
use khronos_egl as egl;

pub type Outcome<T = ()> = Result<T, Box<dyn std::error::Error + Send + Sync>>;

const PLATFORM_DEVICE: egl::Enum = 0x313f;

type Egl = egl::DynamicInstance<egl::EGL1_5>;

static EGL: LazyLock<Result<Egl, String>> = LazyLock::new(|| {
    // SAFETY: the system's libEGL is what it says, and this never unloads it.
    unsafe { Egl::load_required() }.map_err(|error| format!("cannot load EGL: {error}"))
});

/// Which OpenGL to ask for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Profile {
    /// The newest version, with everything.
    Compatibility,
    /// 3.3, without what that version removed.
    Core,
    /// OpenGL ES 3.1.
    Embedded,
}

/// A context that is current on this thread.
pub struct Headless {
    pub gl: glow::Context,
    egl: &'static Egl,
    display: egl::Display,
    context: egl::Context,
}

/// The display of the first NVIDIA GPU, or else of any device.
fn display(egl: &Egl) -> Outcome<egl::Display> {
    type QueryDevices = unsafe extern "system" fn(i32, *mut *mut c_void, *mut i32) -> u32;
    let query = egl.get_proc_address("eglQueryDevicesEXT");
    let query = query.ok_or("EGL has no driver that can list devices")?;
    let (mut devices, mut count) = ([ptr::null_mut(); 32], 0);
    // SAFETY: that is the function's type, and it writes at most 32 devices and their count.
    unsafe {
        let query = std::mem::transmute::<extern "system" fn(), QueryDevices>(query);
        query(32, devices.as_mut_ptr(), &mut count);
    }
    let displays = devices[..count as usize].iter().filter_map(|&device| {
        // SAFETY: EGL listed the device.
        let display =
            unsafe { egl.get_platform_display(PLATFORM_DEVICE, device, &[egl::ATTRIB_NONE]) };
        display.ok().filter(|&found| egl.initialize(found).is_ok())
    });
    let nvidia = |&found: &_| egl.query_string(Some(found), egl::VENDOR) == Ok(c"NVIDIA");
    let best = displays.clone().find(nvidia).or(displays.clone().next());
    Ok(best.ok_or("EGL finds no device")?)
}

impl Headless {
    pub fn new(profile: Profile) -> Outcome<Self> {
        let egl = EGL.as_ref().map_err(String::clone)?;
        let display = display(egl)?;
        let (major, minor) = (egl::CONTEXT_MAJOR_VERSION, egl::CONTEXT_MINOR_VERSION);
        let (api, attributes): (_, &[_]) = match profile {
            Profile::Compatibility => (egl::OPENGL_API, &[egl::NONE]),
            Profile::Core => (egl::OPENGL_API, &[major, 3, minor, 3, egl::NONE]),
            Profile::Embedded => (egl::OPENGL_ES_API, &[major, 3, minor, 1, egl::NONE]),
        };
        egl.bind_api(api)?;
        // SAFETY: null is EGL_NO_CONFIG_KHR, which suits a context that has no surface.
        let config = unsafe { egl::Config::from_ptr(ptr::null_mut()) };
        let context = egl.create_context(display, config, None, attributes)?;
        egl.make_current(display, None, None, Some(context))?;
        Ok(Self {
            // SAFETY: the context is current, and these are its functions.
            gl: unsafe { glow::Context::from_loader_function(get_proc_address) },
            egl,
            display,
            context,
        })
    }

    /// Joins this context to CUDA. The programs here have one GL context on a thread at a time.
    pub fn interop(&self) -> cuda_tex::Result<Interop> {
        // SAFETY: so this one or none is current, and EGL stays loaded.
        unsafe { Interop::new(get_proc_address) }
    }

    pub fn set_current(&self, current: bool) -> Outcome {
        let context = current.then_some(self.context);
        Ok(self.egl.make_current(self.display, None, None, context)?)
    }

    /// A 2D texture with one level, left bound.
    pub fn texture(&self, format: u32, [width, height]: [usize; 2]) -> Outcome<NativeTexture> {
        // SAFETY: the context is current.
        unsafe {
            let texture = self.gl.create_texture()?;
            self.gl.bind_texture(glow::TEXTURE_2D, Some(texture));
            (self.gl).tex_storage_2d(glow::TEXTURE_2D, 1, format, width as i32, height as i32);
            Ok(texture)
        }
    }

    /// Makes later draws go to one 2D texture, and test against another's depth.
    pub fn draw_to(&self, textures: &[(u32, NativeTexture)], extent: [usize; 2]) -> Outcome {
        let (gl, target) = (&self.gl, glow::FRAMEBUFFER);
        // SAFETY: the context is current.
        unsafe {
            gl.bind_framebuffer(target, Some(gl.create_framebuffer()?));
            for &(attachment, texture) in textures {
                gl.framebuffer_texture_2d(target, attachment, glow::TEXTURE_2D, Some(texture), 0);
            }
            gl.viewport(0, 0, extent[0] as i32, extent[1] as i32);
            gl.enable(glow::DEPTH_TEST);
            gl.bind_vertex_array(Some(gl.create_vertex_array()?));
        }
        Ok(())
    }

    /// Builds a program from `(stage, source)` pairs, and puts it in use.
    pub fn program(&self, shaders: &[(u32, &str)]) -> Outcome<NativeProgram> {
        let gl = &self.gl;
        // SAFETY: the context is current.
        unsafe {
            let (program, mut log) = (gl.create_program()?, String::new());
            for &(stage, source) in shaders {
                let shader = gl.create_shader(stage)?;
                gl.shader_source(shader, source);
                gl.compile_shader(shader);
                gl.attach_shader(program, shader);
                log += &gl.get_shader_info_log(shader);
            }
            gl.link_program(program);
            if !gl.get_program_link_status(program) {
                return Err((log + &gl.get_program_info_log(program)).into());
            }
            gl.use_program(Some(program));
            Ok(program)
        }
    }

    /// Reads a 2D texture to the host: as `RGBA` bytes, or `DEPTH_COMPONENT` or `RED` floats.
    pub fn read<T: bytemuck::Pod>(&self, texture: NativeTexture, format: u32, texels: &mut [T]) {
        let (gl, flat) = (&self.gl, glow::TEXTURE_2D);
        let kind = match format {
            glow::RGBA => glow::UNSIGNED_BYTE,
            _ => glow::FLOAT,
        };
        let bytes: &mut [u8] = bytemuck::cast_slice_mut(texels);
        // SAFETY: the context is current, and the assertion shows that the texture fits.
        unsafe {
            gl.bind_texture(flat, Some(texture));
            let side = |side| gl.get_tex_level_parameter_i32(flat, 0, side) as usize;
            assert_eq!(bytes.len(), 4 * side(glow::TEXTURE_WIDTH) * side(glow::TEXTURE_HEIGHT));
            gl.get_tex_image(flat, 0, format, kind, PixelPackData::Slice(Some(bytes)));
        }
    }
}

impl Drop for Headless {
    fn drop(&mut self) {
        let _ = self.set_current(false);
        let _ = self.egl.destroy_context(self.display, self.context);
    }
}

pub fn get_proc_address(name: &str) -> *const c_void {
    let function = EGL.as_ref().ok().and_then(|egl| egl.get_proc_address(name));
    function.map_or(ptr::null(), |function| function as *const c_void)
}

/// Saves what OpenGL gave, bottom row first, to the first argument or else to `name`.
pub fn save(pixels: &[[u8; 4]], [width, height]: [usize; 2], name: &str) -> Outcome {
    let path = std::path::PathBuf::from(std::env::args_os().nth(1).unwrap_or(name.into()));
    let rows = Vec::from_iter(pixels.rchunks(width).flatten().flatten().copied());
    let (width, height) = (width as u32, height as u32);
    image::save_buffer(&path, &rows, width, height, image::ColorType::Rgba8)
        .map_err(|error| format!("cannot write {}: {error}", path.display()))?;
    println!("wrote {}", path.display());
    Ok(())
}

/// What `main` returns after `outcome`.
pub fn exit(program: &str, outcome: Outcome) -> std::process::ExitCode {
    let failed = outcome.inspect_err(|error| eprintln!("{program}: {error}"));
    u8::from(failed.is_err()).into()
}
