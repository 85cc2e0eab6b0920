//! [`DepthReader`]: depth images, which CUDA cannot register.

#![allow(unsafe_code, reason = "allocates an array that a copy then fills")]

use std::fmt;
use std::rc::Rc;

use super::object::Storage;
use super::shared::{Release, Shared};
use super::{Access, GlError, Interop, Object, Registration, Target};
use crate::{Array, Destination, Error, Result, Stream};

/// Copies depth images into `f32` arrays without leaving the GPU.
///
/// It takes 2D textures, rectangle textures and renderbuffers of any depth format, with or without
/// stencil. A compute shader fetches each texel of the base level into a texture that CUDA can map,
/// and OpenGL's state is put back as it was. Values are window depths from 0 to 1, bottom row
/// first; 32-bit floats arrive bit for bit.
///
/// It keeps that texture while the size stays the same, so use one reader for each size.
///
/// ```
/// use cuda_tex::gl::{DepthReader, Target};
/// # let gpu = cuda_tex::fake::Gpu::new();
/// # let (gl, texture) = (gpu.gl(), 1);
/// # gl.define_depth(texture, Target::Texture2D, [2, 1], &[0.25, 1.0]);
/// # let interop = gl.interop(&gpu.context()?)?;
/// # let stream = interop.context().stream()?;
///
/// let mut reader = DepthReader::new(&interop);
/// let depth = reader.read(&stream, texture, Target::Texture2D)?;
/// assert_eq!(depth.to_vec(&stream)?, [0.25, 1.0]);
/// # Ok::<(), cuda_tex::Error>(())
/// ```
pub struct DepthReader {
    interop: Interop,
    scratch: Option<Scratch>,
}

/// The textures for images of one size. The registration goes before its texture.
struct Scratch {
    registration: Registration,
    floats: Texture,
    /// A 2D texture like the last image that was not one.
    via: Option<Texture>,
}

/// A GL texture of ours.
struct Texture {
    shared: Rc<Shared>,
    name: u32,
    internal_format: u32,
    extent: [usize; 3],
}

impl DepthReader {
    /// A reader for the images of `interop`'s GL context.
    pub fn new(interop: &Interop) -> Self {
        Self { interop: interop.clone(), scratch: None }
    }

    /// The depths in the image called `name`, after all that OpenGL has been asked to do so far.
    /// The array is the caller's own. The host does not wait, unless the size has changed.
    ///
    /// # Errors
    /// [`NotDepth`](crate::gl::GlError::NotDepth) or
    /// [`DepthLayers`](crate::gl::GlError::DepthLayers) if it is not one 2D depth image;
    /// [`Shader`](crate::gl::GlError::Shader) or
    /// [`ProgramPinned`](crate::gl::GlError::ProgramPinned) if the shader cannot run. An image that
    /// is missing, empty or multisampled is refused as by [`Interop::register_image`].
    pub fn read(&mut self, stream: &Stream, name: u32, target: Target) -> Result<Array<f32, 2>> {
        self.lend(stream, name, target, |depth| {
            // SAFETY: the copy writes every element, or else the array is dropped.
            let mut copy = unsafe { Array::uninit(stream, depth.extent()) }?;
            stream.copy(depth, &mut copy).map(|()| copy)
        })
    }

    /// As [`read`](Self::read), into any memory of the image's extent.
    ///
    /// # Errors
    /// As for [`read`](Self::read), and [`Extents`](crate::Error::Extents) if `destination` has
    /// another extent.
    pub fn read_into(
        &mut self,
        stream: &Stream,
        name: u32,
        target: Target,
        destination: &mut (impl Destination<Element = f32> + ?Sized),
    ) -> Result<()> {
        self.lend(stream, name, target, |from| stream.copy(from, destination))
    }

    fn lend<R>(
        &mut self,
        stream: &Stream,
        name: u32,
        target: Target,
        take: impl FnOnce(&Array<f32, 2>) -> Result<R>,
    ) -> Result<R> {
        let (shared, object) = (&self.interop.0, Object::Image(name, target));
        shared.enter()?;
        let storage = shared.describe(object)?;
        if !storage.depth {
            return Err(GlError::NotDepth { object }.into());
        }
        if !target.is_flat() {
            return Err(GlError::DepthLayers { object }.into());
        }
        self.scratch.take_if(|kept| kept.floats.extent != storage.extent);
        let scratch = match &mut self.scratch {
            Some(scratch) => scratch,
            empty => empty.insert(Scratch::new(shared, storage.extent)?),
        };
        let via = match target {
            Target::Texture2D => None,
            _ => Some(scratch.via(&storage)?),
        };
        (shared.gl).convert_depth((name, target), &storage, via, scratch.floats.name)?;

        let mapping = self.interop.map(stream, [&scratch.registration])?;
        let taken = take(&mapping.image(&scratch.registration, 0)?.typed()?)?;
        mapping.unmap(stream).map(|()| taken)
    }
}

impl Scratch {
    fn new(shared: &Rc<Shared>, extent: [usize; 3]) -> Result<Self> {
        let floats = Texture::new(shared, glow::R32F, extent)?;
        let object = Object::Image(floats.name, Target::Texture2D);
        Ok(Self {
            registration: Registration::new(shared, object, Access::ReadOnly)?,
            floats,
            via: None,
        })
    }

    fn via(&mut self, like: &Storage) -> Result<u32> {
        let (shared, format) = (&self.floats.shared, like.internal_format);
        let kept = self.via.take().filter(|via| via.internal_format == format);
        let via = kept.map_or_else(|| Texture::new(shared, format, like.extent), Ok)?;
        Ok(self.via.insert(via).name)
    }
}

impl Texture {
    fn new(shared: &Rc<Shared>, internal_format: u32, extent: [usize; 3]) -> Result<Self> {
        let texture = Self {
            shared: shared.clone(),
            name: shared.gl.create_texture(internal_format, extent),
            internal_format,
            extent,
        };
        match shared.describe(Object::Image(texture.name, Target::Texture2D)) {
            Ok(_) => Ok(texture),
            Err(_) => Err(Error::OutOfMemory {
                asked_bytes: extent[0] * extent[1] * size_of::<f32>(),
                free_bytes: shared.context().free_bytes()?,
            }),
        }
    }
}

impl Drop for Texture {
    fn drop(&mut self) {
        self.shared.release(Release::Texture(self.name));
    }
}

impl fmt::Debug for DepthReader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("DepthReader").field(&self.interop).finish()
    }
}
