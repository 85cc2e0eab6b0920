//! Every kind of memory behind one interface, each beside a plain CPU model of its bytes.

use std::ops::Range;

use bytemuck::{cast_slice, pod_collect_to_vec};
use cuda_tex::*;
use fastrand::Rng;

use crate::strided::Strided;

pub type Extent = [usize; 3];

/// What is to be done to a box of some memory.
pub enum Action<'a, T> {
    Read(&'a mut dyn FnMut(&dyn Source<Element = T>) -> Result<()>),
    CopyFrom(&'a dyn Source<Element = T>),
    Fill(T),
    /// Copy the box to this origin of the same memory.
    Move(Extent),
}

enum Real<T> {
    Host(Vec<u8>),
    Buffer(Buffer<T>),
    Pinned(Pinned<T>),
    Pitched(Pitched<T, 3>),
    Array1(Array<T, 1>),
    Array2(Array<T, 2>),
    Array3(Array<T, 3>),
    Layered1(LayeredArray<T, 2>),
    Layered2(LayeredArray<T, 3>),
    Cubemap(Cubemap<T>),
    Cubemaps(LayeredCubemap<T>),
    /// Level 1 of 2.
    Level(Mipmapped<Array<T, 2>>),
    Strided(Strided, Vec<u32>),
    /// Bytes, which are cast.
    Bytes(Buffer<u8>),
}

pub struct Memory<T> {
    real: Real<T>,
    pub kind: usize,
    pub extent: Extent,
    /// Every byte that can be read back, padding and other levels included.
    pub bytes: Vec<u8>,
    start_bytes: usize,
    pitch_bytes: usize,
}

pub const KINDS: usize = 15;
pub const STRIDED: usize = 13;
const CAST: usize = 14;

pub fn noise(rng: &mut Rng, bytes: usize) -> Vec<u8> {
    let mut noise = vec![0; bytes];
    rng.fill(&mut noise);
    noise
}

fn first<const N: usize>(values: Extent) -> [usize; N] {
    std::array::from_fn(|axis| values[axis])
}

/// Does `$action` to a box of device memory with `$axes` axes.
macro_rules! act {
    ($memory:expr, $axes:literal, $stream:ident, $origin:ident, $extent:ident, $action:ident) => {{
        let (origin, extent) = (first::<$axes>($origin), first::<$axes>($extent));
        match $action {
            Action::Read(read) => read(&$memory.region(origin, extent)?),
            Action::CopyFrom(from) => $stream.copy(from, &mut $memory.region_mut(origin, extent)?),
            Action::Fill(value) => $memory.region_mut(origin, extent)?.fill($stream, value),
            Action::Move(to) => $memory.copy_within($stream, origin, first(to), extent),
        }
    }};
}

impl<T: Texel + Send + Sync> Memory<T> {
    /// How many axes memory of `kind` has.
    pub fn axes(kind: usize) -> usize {
        match kind {
            5 => 1,
            6 | 8 | 12 => 2,
            _ => 3,
        }
    }

    /// Memory of `kind` full of noise, at least `wanted` in size along the axes that it has.
    pub fn new(rng: &mut Rng, stream: &Stream, kind: usize, wanted: Extent) -> Result<Self> {
        let size = size_of::<T>();
        let mut extent = wanted.map(|side| side.max(1) + rng.usize(..3) * rng.usize(..3));
        extent[Self::axes(kind)..].fill(1);
        if let 10 | 11 = kind {
            let side = extent[0].max(extent[1]);
            extent = [side, side, if kind == 10 { 6 } else { extent[2].next_multiple_of(6) }];
        }
        if kind == STRIDED {
            let strided = Strided::draw(rng, size, extent);
            let bytes = noise(rng, strided.total_bytes);
            let real = Real::Strided(strided, pod_collect_to_vec(&bytes));
            return Ok(Self { real, kind, extent, bytes, start_bytes: 0, pitch_bytes: 0 });
        }
        let [width, height, depth] = extent;
        let (mut start_bytes, mut pitch_bytes, mut tail_bytes) = (0, width * size, 0);
        if kind < 4 {
            // Any pitch at all, or none; and neighbours on both sides.
            pitch_bytes += [0, 0, rng.usize(..40), size * rng.usize(..9), 512 - pitch_bytes % 512]
                [rng.usize(..5)];
            (start_bytes, tail_bytes) = (rng.usize(..20) * if kind == 0 { 1 } else { size }, size);
        } else if kind == CAST {
            pitch_bytes += align_of::<T>() * rng.usize(..3) * rng.usize(..9);
            (start_bytes, tail_bytes) = (align_of::<T>() * rng.usize(..20), size);
        } else if kind == 12 {
            start_bytes = 4 * width * height * size;
        }
        let total = start_bytes + pitch_bytes * (height * depth - 1) + width * size + tail_bytes;
        let bytes = noise(rng, total.next_multiple_of(size));
        let data: Vec<T> = pod_collect_to_vec(&bytes);
        let real = match kind {
            0 => Real::Host(bytes.clone()),
            1 => Real::Buffer(Buffer::from_slice(stream, &data)?),
            2 => Real::Pinned(Pinned::from_slice(stream.context(), &data)?),
            3 => Real::Pinned(Pinned::register(stream.context(), data)?),
            4 => Real::Pitched(Pitched::from_slice(stream, extent, &data)?),
            5 => Real::Array1(Array::from_slice(stream, [width], &data)?),
            6 => Real::Array2(Array::from_slice(stream, [width, height], &data)?),
            7 => Real::Array3(Array::from_slice(stream, extent, &data)?),
            8 => Real::Layered1(LayeredArray::from_slice(stream, [width, height], &data)?),
            9 => Real::Layered2(LayeredArray::from_slice(stream, extent, &data)?),
            10 => Real::Cubemap(Cubemap::from_slice(stream, width, &data)?),
            11 => Real::Cubemaps(LayeredCubemap::from_slice(stream, [width, depth / 6], &data)?),
            CAST => Real::Bytes(Buffer::from_slice(stream, &bytes)?),
            _ => {
                let (large, small) = data.split_at(start_bytes / size);
                Real::Level(Mipmapped::from_levels(
                    stream,
                    [2 * width, 2 * height],
                    &[large, small],
                )?)
            }
        };
        Ok(Self { real, kind, extent, bytes, start_bytes, pitch_bytes })
    }

    pub fn act(
        &mut self,
        stream: &Stream,
        origin: Extent,
        extent: Extent,
        action: Action<'_, T>,
    ) -> Result<()> {
        let (whole, pitch, start) =
            (self.extent, self.pitch_bytes, self.start_bytes / size_of::<T>());
        match &mut self.real {
            Real::Host(bytes) => {
                let bytes = &mut bytes[self.start_bytes..];
                match action {
                    Action::Read(read) => {
                        read(&HostView::from_bytes(bytes, whole, pitch)?.region(origin, extent)?)
                    }
                    Action::CopyFrom(from) => stream.copy(
                        from,
                        &mut HostViewMut::from_bytes(bytes, whole, pitch)?
                            .region_mut(origin, extent)?,
                    ),
                    _ => unreachable!("host memory is only copied"),
                }
            }
            Real::Buffer(it) => act!(
                it.slice_mut(start..)?.view_pitched_mut(whole, pitch)?,
                3,
                stream,
                origin,
                extent,
                action
            ),
            Real::Pinned(it) => act!(
                it.slice_mut(start..)?.view_pitched_mut(whole, pitch)?,
                3,
                stream,
                origin,
                extent,
                action
            ),
            Real::Strided(strided, words) => match action {
                Action::Read(read) => read(&strided.view::<T>(words)?.region(origin, extent)?),
                Action::CopyFrom(from) => {
                    stream.copy(from, &mut strided.view_mut(words)?.into_region(origin, extent)?)
                }
                _ => unreachable!("host memory is only copied"),
            },
            Real::Bytes(it) => {
                let rows = [whole[0] * size_of::<T>(), whole[1], whole[2]];
                let rows = it.slice_mut(self.start_bytes..)?.into_view_pitched(rows, pitch)?;
                act!(rows.into_cast::<T>()?, 3, stream, origin, extent, action)
            }
            Real::Pitched(it) => act!(it, 3, stream, origin, extent, action),
            Real::Array1(it) => act!(it, 1, stream, origin, extent, action),
            Real::Array2(it) => act!(it, 2, stream, origin, extent, action),
            Real::Array3(it) => act!(it, 3, stream, origin, extent, action),
            Real::Layered1(it) => act!(it, 2, stream, origin, extent, action),
            Real::Layered2(it) => act!(it, 3, stream, origin, extent, action),
            Real::Cubemap(it) => act!(it, 3, stream, origin, extent, action),
            Real::Cubemaps(it) => act!(it, 3, stream, origin, extent, action),
            Real::Level(it) => act!(it.level_mut(1)?, 2, stream, origin, extent, action),
        }
    }

    /// What the memory really holds.
    pub fn contents(&self, stream: &Stream) -> Result<Vec<u8>> {
        let elements = match &self.real {
            Real::Host(bytes) => return Ok(bytes.clone()),
            Real::Strided(_, words) => return Ok(cast_slice(words).to_vec()),
            Real::Bytes(it) => return it.to_vec(stream),
            Real::Buffer(it) => it.to_vec(stream)?,
            Real::Pinned(it) => it.lock()?.to_vec(),
            Real::Pitched(it) => it.to_vec(stream)?,
            Real::Array1(it) => it.to_vec(stream)?,
            Real::Array2(it) => it.to_vec(stream)?,
            Real::Array3(it) => it.to_vec(stream)?,
            Real::Layered1(it) => it.to_vec(stream)?,
            Real::Layered2(it) => it.to_vec(stream)?,
            Real::Cubemap(it) => it.to_vec(stream)?,
            Real::Cubemaps(it) => it.to_vec(stream)?,
            Real::Level(it) => {
                [it.level(0)?.to_vec(stream)?, it.level(1)?.to_vec(stream)?].concat()
            }
        };
        Ok(cast_slice(&elements).to_vec())
    }

    pub fn holds(&self, origin: Extent, extent: Extent) -> bool {
        (0..3).all(|axis| origin[axis] as u128 + extent[axis] as u128 <= self.extent[axis] as u128)
    }

    /// The model's elements in a box that it holds, packed.
    pub fn get(&self, origin: Extent, extent: Extent) -> Vec<u8> {
        if let Real::Strided(strided, _) = &self.real {
            return strided.get(&self.bytes, origin, extent);
        }
        Vec::from_iter(self.rows(origin, extent).into_iter().map(|row| &self.bytes[row])).concat()
    }

    pub fn set(&mut self, origin: Extent, extent: Extent, mut packed: &[u8]) {
        if let Real::Strided(strided, _) = &self.real {
            return strided.set(&mut self.bytes, origin, extent, packed);
        }
        for row in self.rows(origin, extent) {
            self.bytes[row.clone()].copy_from_slice(packed.split_off(..row.len()).unwrap());
        }
    }

    /// Where the model keeps each row of a box that it holds.
    fn rows(&self, [x, y, z]: Extent, [width, height, depth]: Extent) -> Vec<Range<usize>> {
        let start = |row: usize| {
            let row = (z + row / height) * self.extent[1] + y + row % height;
            self.start_bytes + row * self.pitch_bytes + x * size_of::<T>()
        };
        let count = if width == 0 { 0 } else { height * depth };
        (0..count).map(|row| start(row)..start(row) + width * size_of::<T>()).collect()
    }
}
