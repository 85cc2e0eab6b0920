//! Every kind of memory, with the same extent, behind one face.

use cuda_tex::*;

use crate::kernels::ROW;

pub const EXTENT: [usize; 2] = [ROW, 3];
pub const COUNT: usize = ROW * 3;

pub enum Memory {
    Buffer(Buffer<u32>),
    Pitched(Pitched<u32, 2>),
    Pinned(Pinned<u32>),
    Array(Array<u32, 2>),
    Mipmap(Mipmapped<Array<u32, 2>>),
}

/// The same expression over each kind, with `$part` as a box of [`EXTENT`].
macro_rules! each {
    ($memory:expr, $part:ident => $linear:expr, $array:expr) => {
        match $memory {
            Memory::Buffer(buffer) => {
                let $part = &mut buffer.view_mut(EXTENT)?;
                $linear
            }
            Memory::Pinned(pinned) => {
                let $part = &mut pinned.view_mut(EXTENT)?;
                $linear
            }
            Memory::Pitched(rows) => {
                let $part = &mut rows.region_mut([0, 0], EXTENT)?;
                $linear
            }
            Memory::Array(array) => {
                let $part = &mut array.region_mut([0, 0], EXTENT)?;
                $array
            }
            Memory::Mipmap(mipmap) => {
                let $part = &mut mipmap.level_mut(1)?;
                $array
            }
        }
    };
    ($memory:expr, $part:ident => $any:expr) => {
        each!($memory, $part => $any, $any)
    };
}

impl Memory {
    pub const KINDS: usize = 6;

    pub fn zeroed(kind: usize, stream: &Stream) -> Result<Self> {
        Ok(match kind {
            0 => Self::Buffer(Buffer::zeroed(stream, COUNT)?),
            1 => Self::Pitched(Pitched::zeroed(stream, EXTENT)?),
            2 => Self::Pinned(Pinned::zeroed(stream.context(), COUNT)?),
            3 => Self::Pinned(Pinned::register(stream.context(), vec![0; COUNT])?),
            4 => Self::Array(Array::zeroed(stream, EXTENT)?),
            _ => Self::Mipmap(Mipmapped::zeroed(stream, EXTENT.map(|side| 2 * side), 2)?),
        })
    }

    pub fn fill(&mut self, stream: &Stream, value: u32) -> Result<()> {
        each!(self, part => part.fill(stream, value))
    }

    pub fn write(&mut self, stream: &Stream, data: &[u32]) -> Result<()> {
        match self {
            Self::Pinned(pinned) => pinned.lock_mut().map(|mut all| all.copy_from_slice(data)),
            _ => each!(self, part => part.write(stream, data)),
        }
    }

    pub fn read(&mut self, stream: &Stream) -> Result<Vec<u32>> {
        match self {
            Self::Pinned(pinned) => Ok(pinned.lock()?.to_vec()),
            _ => each!(self, part => part.to_vec(stream)),
        }
    }

    pub fn copy_from(&mut self, stream: &Stream, source: &mut Self) -> Result<()> {
        each!(source, from => each!(&mut *self, to => stream.copy(from, to)))
    }

    /// Its first row as a kernel's argument, if it has an address.
    pub fn pointer(&mut self) -> Result<Option<ViewMut<'_, u32, 2>>> {
        match self {
            Self::Buffer(buffer) => buffer.view_mut(EXTENT).map(Some),
            Self::Pinned(pinned) => pinned.view_mut(EXTENT).map(Some),
            Self::Pitched(rows) => rows.region_mut([0, 0], EXTENT).map(Some),
            _ => Ok(None),
        }
    }

    pub fn texture(&self) -> Result<Option<Texture>> {
        match self {
            Self::Pitched(rows) => rows.texture(Sampler::point()).map(Some),
            Self::Array(array) => array.texture(Sampler::point()).map(Some),
            Self::Mipmap(mipmap) => mipmap.level(1)?.texture(Sampler::point()).map(Some),
            _ => Ok(None),
        }
    }

    pub fn surface(&mut self) -> Result<Option<Surface>> {
        match self {
            Self::Array(array) => array.surface().map(Some),
            Self::Mipmap(mipmap) => mipmap.level_mut(1)?.surface().map(Some),
            _ => Ok(None),
        }
    }
}
