//! OpenGL's objects, and what a registration remembers of one.

use std::collections::BTreeMap;

use cuda_sys::*;

use super::{Id, Shape};
use crate::fake::report::Outcome;
use crate::gl::{Object, Storage, Target};

#[derive(Default)]
pub struct GlState {
    /// The thread on which the context is current.
    pub thread: Option<u64>,
    pub objects: BTreeMap<Object, GlObject>,
    /// A registration's one part in the ledger is its mapping, whose parts are its memory.
    pub registered: BTreeMap<Id, Registered>,
}

pub struct GlObject {
    pub storage: Storage,
    pub format: crate::Format,
    /// Packed, with layers and faces one after another.
    pub levels: Vec<Vec<u8>>,
}

#[derive(Clone)]
pub struct Registered {
    pub object: Object,
    pub flags: u32,
    pub storage: Storage,
}

fn level_extent(target: Target, [width, height, depth]: [usize; 3], level: usize) -> [usize; 3] {
    let shrink = |side: usize| (side >> level).max(1);
    match target {
        Target::Texture3D => [width, height, depth].map(shrink),
        _ => [shrink(width), shrink(height), depth],
    }
}

impl GlObject {
    pub fn image(target: Target, format: crate::Format, extent: [usize; 3], levels: usize) -> Self {
        let texels = |level| level_extent(target, extent, level).iter().product::<usize>();
        let (raw, channels) = format.raw();
        Self {
            storage: Storage {
                extent,
                levels: 0..levels,
                // Any number will do that tells formats apart.
                internal_format: raw.0 << 8 | channels,
                ..Storage::default()
            },
            format,
            levels: Vec::from_iter(
                (0..levels).map(|level| vec![0; texels(level) * format.element_bytes()]),
            ),
        }
    }

    /// The memory that a mapping lends: a buffer, a level, or a level's face.
    pub fn pieces(&mut self, object: Object) -> impl Iterator<Item = (usize, &mut [u8])> {
        let faces = match object {
            Object::Image(_, Target::Cubemap) => 6,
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

    pub fn shape(&self, target: Target, format: crate::Format, level: usize) -> Outcome<Shape> {
        let [width, height, depth] = level_extent(target, self.storage.extent, level);
        let deep = matches!(target, Target::Texture3D | Target::Texture2DArray);
        let (surface, gather) = (
            self.has(CU_GRAPHICS_REGISTER_FLAGS_SURFACE_LDST),
            self.has(CU_GRAPHICS_REGISTER_FLAGS_TEXTURE_GATHER),
        );
        Shape::new(&CUDA_ARRAY3D_DESCRIPTOR {
            Width: width,
            Height: height,
            Depth: if deep { depth } else { 0 },
            Format: format.raw().0,
            NumChannels: format.raw().1,
            Flags: (CUDA_ARRAY3D_LAYERED * u32::from(target == Target::Texture2DArray))
                | (CUDA_ARRAY3D_SURFACE_LDST * u32::from(surface))
                | (CUDA_ARRAY3D_TEXTURE_GATHER * u32::from(gather)),
        })
    }
}
