//! OpenGL's objects as plain data, and what is asked of OpenGL about them.

use std::fmt;
use std::ops::Range;

use super::GlError;

/// What an image was created as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(u32)]
pub enum Target {
    /// `GL_TEXTURE_2D`, which maps as an `Array<T, 2>`.
    Texture2D = glow::TEXTURE_2D,
    /// `GL_TEXTURE_RECTANGLE`, which maps as an `Array<T, 2>`.
    Rectangle = glow::TEXTURE_RECTANGLE,
    /// `GL_TEXTURE_3D`, which maps as an `Array<T, 3>`.
    Texture3D = glow::TEXTURE_3D,
    /// `GL_TEXTURE_2D_ARRAY`, which maps as a `LayeredArray<T, 3>`.
    Texture2DArray = glow::TEXTURE_2D_ARRAY,
    /// `GL_TEXTURE_CUBE_MAP`, which maps as a `Cubemap<T>`.
    Cubemap = glow::TEXTURE_CUBE_MAP,
    /// `GL_RENDERBUFFER`, which maps as an `Array<T, 2>`.
    Renderbuffer = glow::RENDERBUFFER,
}

impl Target {
    /// Whether it is one 2D image.
    pub(super) fn is_flat(self) -> bool {
        matches!(self, Self::Texture2D | Self::Rectangle | Self::Renderbuffer)
    }
}

/// What CUDA may do with a registered object.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[doc(alias = "cudaGraphicsRegisterFlags", alias = "cudaGraphicsMapFlags")]
pub enum Access {
    /// Read and write it.
    #[default]
    ReadWrite,
    /// Only read it. Writes are refused, since OpenGL would not see them.
    ReadOnly,
    /// Write all of it in each mapping. What it held before may be lost.
    WriteDiscard,
}

/// An OpenGL object, by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Object {
    /// A buffer.
    Buffer(u32),
    /// A texture or a renderbuffer.
    Image(u32, Target),
}

impl fmt::Display for Object {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (noun, name) = match self {
            Self::Buffer(name) => ("buffer", name),
            Self::Image(name, Target::Texture2D) => ("2D texture", name),
            Self::Image(name, Target::Rectangle) => ("rectangle texture", name),
            Self::Image(name, Target::Texture3D) => ("3D texture", name),
            Self::Image(name, Target::Texture2DArray) => ("2D array texture", name),
            Self::Image(name, Target::Cubemap) => ("cubemap", name),
            Self::Image(name, Target::Renderbuffer) => ("renderbuffer", name),
        };
        write!(f, "{noun} {name}")
    }
}

/// An object's storage, as OpenGL describes it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Storage {
    /// The base level's texels, or a buffer's bytes. Empty if there is no storage.
    pub extent: [usize; 3],
    /// The levels that exist, from the base level on.
    pub levels: Range<usize>,
    pub internal_format: u32,
    pub depth: bool,
    pub multisampled: bool,
    /// It is a view that leaves out some of its texture's levels, or its first layer.
    pub partial_view: bool,
}

/// A GL context: the real one, or the fake's. Each method is called only while it is current, and
/// leaves its state as it was.
pub(crate) trait Backend {
    /// `None` if no object has that name and kind.
    fn describe(&self, object: Object) -> Option<Storage>;

    /// Readies a cubemap whose base level is 0 to be written by CUDA.
    fn claim_faces(&self, _name: u32, _storage: &Storage) {}

    /// Makes a 2D texture with one level, which has no storage if memory ran out.
    fn create_texture(&self, internal_format: u32, extent: [usize; 3]) -> u32;

    /// Deletes a texture from [`create_texture`](Self::create_texture).
    fn delete_texture(&self, name: u32);

    /// Writes the flat depth image `from`, which has `storage`, into the `R32F` texture `to` of its
    /// size. Unless `from` is a 2D texture it passes through `via`, which is one like it.
    fn convert_depth(
        &self,
        from: (u32, Target),
        storage: &Storage,
        via: Option<u32>,
        to: u32,
    ) -> Result<(), GlError>;

    /// Deletes what the backend has made for itself.
    fn close(&self) {}

    /// Runs `body` with some new GL context of CUDA device `ordinal` current, if one can be made. This
    /// alone is called while none is.
    fn with_temporary_context(&self, ordinal: usize, body: &dyn Fn());
}
