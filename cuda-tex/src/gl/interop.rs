//! [`Interop`]: a GL context joined to a CUDA context.

#![allow(unsafe_code, reason = "declares the functions that users must vouch for")]

use std::ffi::c_void;
use std::fmt;
use std::rc::Rc;

use cuda_sys::Driver;

use super::graphics::current_device;
use super::native::Native;
use super::object::Backend;
use super::shared::Shared;
use super::{Access, Object, Registration, Target};
use crate::context::Api;
use crate::{Context, Result};

/// The number of the CUDA device behind this thread's GL context.
///
/// # Errors
/// [`Load`](crate::Error::Load) if there is no driver; [`NoContext`](crate::gl::GlError::NoContext)
/// if no GL context on an NVIDIA GPU is current.
#[doc(alias = "cudaGLGetDevices", alias = "cuGLGetDevices")]
pub fn device() -> Result<usize> {
    current_device(&Api::bare(Driver::load()?)?)
}

/// A GL context joined to a CUDA context. Clones are the same.
///
/// Calls are refused while no GL context is current. What is dropped then is released by the next
/// call or drop that finds one, so owners can go in any order.
#[derive(Clone)]
pub struct Interop(pub(super) Rc<Shared>);

impl Interop {
    /// Joins this thread's GL context to the primary CUDA context of the device behind it. `loader`
    /// is the windowing library's `get_proc_address`.
    ///
    /// # Safety
    /// `loader` must give the current GL context's functions, or null, and they must stay loaded.
    /// Whenever the result, or a registration, mapping or depth reader made from it, is used or
    /// dropped, the current GL context must be that one, one that shares its objects, or none.
    ///
    /// # Errors
    /// As for [`device`], and [`Loader`](crate::gl::GlError::Loader) if `loader` lacks a function.
    pub unsafe fn new(loader: impl FnMut(&str) -> *const c_void) -> Result<Self> {
        let context = Context::new(device()?)?;
        // SAFETY: the terms are the same.
        unsafe { Self::with_context(&context, loader) }
    }

    /// As [`new`](Self::new), with a CUDA context of your choice.
    ///
    /// # Safety
    /// As for [`new`](Self::new).
    ///
    /// # Errors
    /// As for [`new`](Self::new).
    pub unsafe fn with_context(
        context: &Context,
        loader: impl FnMut(&str) -> *const c_void,
    ) -> Result<Self> {
        // SAFETY: `over` has found a GL context, and the caller vouches for the rest.
        Self::over(context, || Ok(Box::new(unsafe { Native::load(loader) }?)))
    }

    pub(crate) fn over(
        context: &Context,
        load: impl FnOnce() -> Result<Box<dyn Backend>>,
    ) -> Result<Self> {
        current_device(context.api())?;
        Ok(Self(Rc::new(Shared::new(context, load()?)?)))
    }

    /// The CUDA context, in which to make streams and modules.
    pub fn context(&self) -> &Context {
        self.0.context()
    }

    /// Registers the buffer called `name`. If it is resized later, the next mapping follows.
    ///
    /// # Safety
    /// As for [`register_image`](Self::register_image).
    ///
    /// # Errors
    /// [`NoContext`](crate::gl::GlError::NoContext) if no GL context is current;
    /// [`NoSuchObject`](crate::gl::GlError::NoSuchObject) or
    /// [`NoStorage`](crate::gl::GlError::NoStorage) if the object is missing or empty.
    #[doc(alias = "cudaGraphicsGLRegisterBuffer")]
    #[doc(alias = "cuGraphicsGLRegisterBuffer")]
    pub unsafe fn register_buffer(&self, name: u32, access: Access) -> Result<Registration> {
        Registration::new(&self.0, Object::Buffer(name), access)
    }

    /// Registers the texture or renderbuffer called `name`, with all its levels.
    ///
    /// NVIDIA's OpenGL does not let a registered texture be redefined: `glTexImage*` gives
    /// `GL_INVALID_OPERATION`. To resize one, drop its registration first.
    ///
    /// # Safety
    /// While the object is mapped, OpenGL must not use, redefine or delete it. If it is deleted
    /// between mappings, the registration must not be mapped once the name is in use again.
    ///
    /// # Errors
    /// As for [`register_buffer`](Self::register_buffer). An image that CUDA cannot share gives
    /// [`Depth`](crate::gl::GlError::Depth), [`Multisampled`](crate::gl::GlError::Multisampled),
    /// [`Format`](crate::gl::GlError::Format), [`PartialView`](crate::gl::GlError::PartialView) or
    /// [`CubemapBaseLevel`](crate::gl::GlError::CubemapBaseLevel).
    #[doc(alias = "cudaGraphicsGLRegisterImage")]
    #[doc(alias = "cuGraphicsGLRegisterImage")]
    pub unsafe fn register_image(
        &self,
        name: u32,
        target: Target,
        access: Access,
    ) -> Result<Registration> {
        Registration::new(&self.0, Object::Image(name, target), access)
    }
}

impl fmt::Debug for Interop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Interop").field(self.context()).finish()
    }
}
