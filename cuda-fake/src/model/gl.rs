//! OpenGL's objects, and what a registration remembers of one.

use std::collections::BTreeMap;
use std::fmt;

use cuda_sys::*;

use super::{Id, Shape};
use crate::report::Outcome;

// The targets of the images that are not one 2D picture.
pub const TEXTURE_3D: u32 = 0x806f;
pub const TEXTURE_CUBE_MAP: u32 = 0x8513;
pub const TEXTURE_2D_ARRAY: u32 = 0x8c1a;

/// An OpenGL object, by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum GlName {
    /// A buffer.
    Buffer(u32),
    /// A texture or a renderbuffer, and its target, such as `GL_TEXTURE_2D`.
    Image(u32, u32),
}

impl fmt::Display for GlName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Buffer(name) => write!(f, "buffer {name}"),
            Self::Image(name, target) => write!(f, "image {name} of target {target:#x}"),
        }
    }
}

/// The storage of an OpenGL object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GlStorage {
    /// The texels of level 0, or a buffer's bytes. Layers lie along the third axis, and a cubemap
    /// has 6 there.
    pub extent: [usize; 3],
    /// The number of levels. A buffer has 1.
    pub levels: usize,
    /// The format and the channels that it maps as.
    pub format: (CUarray_format, u32),
    /// Whether it holds depth, which CUDA cannot register.
    pub depth: bool,
}

impl GlStorage {
    pub(crate) fn level_extent(&self, object: GlName, level: usize) -> [usize; 3] {
        let shrink = |side: usize| (side >> level).max(1);
        match (object, self.extent) {
            (GlName::Buffer(_), extent) => extent,
            (GlName::Image(_, TEXTURE_3D), extent) => extent.map(shrink),
            (_, [width, height, layers]) => [shrink(width), shrink(height), layers],
        }
    }
}

#[derive(Default)]
pub struct GlState {
    /// The thread on which the context is current.
    pub thread: Option<u64>,
    /// The threads on which some other context is.
    pub temporary: Vec<u64>,
    pub objects: BTreeMap<GlName, GlObject>,
    /// A registration's one part in the registry is its mapping, whose parts are its memory.
    pub registered: BTreeMap<Id, Registered>,
}

pub struct GlObject {
    pub storage: GlStorage,
    /// Packed, with layers and faces one after another.
    pub levels: Vec<Vec<u8>>,
}

#[derive(Clone)]
pub struct Registered {
    pub object: GlName,
    pub flags: u32,
    pub storage: GlStorage,
}

impl GlObject {
    /// The memory that a mapping lends: a buffer, a level, or a level's face.
    pub fn pieces(&mut self, object: GlName) -> impl Iterator<Item = (usize, &mut [u8])> {
        let faces = match object {
            GlName::Image(_, TEXTURE_CUBE_MAP) => 6,
            _ => 1,
        };
        self.levels.iter_mut().enumerate().flat_map(move |(level, bytes)| {
            let size = bytes.len() / faces;
            bytes.chunks_mut(size.max(1)).map(move |piece| (level, piece))
        })
    }
}

impl Registered {
    pub fn has(&self, flag: CUgraphicsRegisterFlags) -> bool {
        self.flags & flag.0 != 0
    }

    /// The array that one level of an image maps as.
    pub fn shape(&self, level: usize) -> Outcome<Shape> {
        let [width, height, depth] = self.storage.level_extent(self.object, level);
        let layered = matches!(self.object, GlName::Image(_, TEXTURE_2D_ARRAY));
        let deep = layered || matches!(self.object, GlName::Image(_, TEXTURE_3D));
        let (surface, gather) = (
            self.has(CU_GRAPHICS_REGISTER_FLAGS_SURFACE_LDST),
            self.has(CU_GRAPHICS_REGISTER_FLAGS_TEXTURE_GATHER),
        );
        Shape::new(&CUDA_ARRAY3D_DESCRIPTOR {
            Width: width,
            Height: height,
            Depth: if deep { depth } else { 0 },
            Format: self.storage.format.0,
            NumChannels: self.storage.format.1,
            Flags: (CUDA_ARRAY3D_LAYERED * u32::from(layered))
                | (CUDA_ARRAY3D_SURFACE_LDST * u32::from(surface))
                | (CUDA_ARRAY3D_TEXTURE_GATHER * u32::from(gather)),
        })
    }
}
