//! A GL context of our own, for releasing registrations after the user's context has gone.
//!
//! EGL is the one way to make a context with no window. Where there is none, as on Windows, nothing
//! is made.

use std::ffi::c_void;
use std::{mem, ptr};

use khronos_egl as egl;

const PLATFORM_DEVICE: egl::Enum = 0x313f;
const CUDA_DEVICE: egl::Int = 0x323a;

type Egl = egl::DynamicInstance<egl::EGL1_5>;

/// Runs `body` with a new context of CUDA device `ordinal` current. `None` if it could not.
pub(super) fn with_context(ordinal: usize, body: &dyn Fn()) -> Option<()> {
    // SAFETY: the system's EGL is trusted like linked code. It stays loaded, since the display does.
    let egl = mem::ManuallyDrop::new(unsafe { Egl::load_required() }.ok()?);
    // Another vendor's context may be current, which must stay so.
    let display = display(&egl, ordinal).filter(|_| egl.get_current_context().is_none())?;
    // SAFETY: null is EGL_NO_CONFIG_KHR, which suits a context that has no surface.
    let config = unsafe { egl::Config::from_ptr(ptr::null_mut()) };
    // The version suits both OpenGL and OpenGL ES, whichever this thread has chosen.
    let context = egl
        .create_context(display, config, None, &[egl::CONTEXT_MAJOR_VERSION, 3, egl::NONE])
        .ok()?;
    let ran = egl.make_current(display, None, None, Some(context)).and_then(|()| {
        body();
        egl.make_current(display, None, None, None)
    });
    egl.destroy_context(display, context).and(ran).ok()
}

fn display(egl: &Egl, ordinal: usize) -> Option<egl::Display> {
    type List =
        unsafe extern "system" fn(egl::Int, *mut *mut c_void, *mut egl::Int) -> egl::Boolean;
    type Ask = unsafe extern "system" fn(*mut c_void, egl::Int, *mut egl::Attrib) -> egl::Boolean;
    let (mut devices, mut count) = ([ptr::null_mut(); 64], 0);
    // SAFETY: those are the two extensions' types. The first writes at most 64 devices and their
    // count, and the second one value, or fails for a device that is not NVIDIA's.
    let display = unsafe {
        let list = mem::transmute::<extern "system" fn(), List>(
            egl.get_proc_address("eglQueryDevicesEXT")?,
        );
        let ask = mem::transmute::<extern "system" fn(), Ask>(
            egl.get_proc_address("eglQueryDeviceAttribEXT")?,
        );
        list(64, devices.as_mut_ptr(), &mut count);
        let device = devices[..count as usize].iter().find(|&&device| {
            let mut number = 0;
            ask(device, CUDA_DEVICE, &mut number) == egl::TRUE && number == ordinal
        })?;
        egl.get_platform_display(PLATFORM_DEVICE, *device, &[egl::ATTRIB_NONE]).ok()?
    };
    egl.initialize(display).ok().map(|_| display)
}
