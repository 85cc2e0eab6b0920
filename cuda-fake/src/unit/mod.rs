//! The texture unit, fitted to fetches recorded on an H100. `docs/texture-unit.md` describes the
//! model, and says how closely it matches.

mod address;
mod blend;
mod channel;
mod cube;
mod fetch;
mod srgb;
mod texel;

use std::f32::consts::FRAC_1_SQRT_2;

use cuda_sys::*;
pub use fetch::Fetch;

use super::model::{Bytes, Geometry, Id, Rows, Shape};
use super::report::Outcome;
use address::{Axis, Reach};
use blend::{Quad, WHOLE};
use texel::{Reader, Texel};

/// One image that a texture reads.
#[derive(Clone, Copy)]
pub(super) struct Level {
    pub block: Id,
    pub shape: Shape,
    pub rows: Rows,
}

impl Level {
    /// Where the texel, or the compressed block around it, is in the level's memory.
    #[inline]
    fn offset(&self, [x, y, z]: [usize; 3]) -> usize {
        let (side, format) = (self.shape.format.block_side().ilog2(), self.shape.format);
        self.rows.start(y >> side, z) + (x >> side) * format.element_bytes
    }
}

/// What a texture is made over.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Storage {
    Image,
    Mipmap,
    /// Linear memory, which is fetched by index and has no sampler.
    Elements,
}

pub(super) struct Unit {
    pub sampler: CUDA_TEXTURE_DESC,
    pub levels: Vec<Level>,
    pub storage: Storage,
    reader: Reader,
    /// For each level.
    axes: Vec<[Axis; 3]>,
}

/// Where in each level a fetch lands.
#[derive(Clone, Copy)]
struct Spot {
    at: [f32; 3],
    offset: [i32; 3],
    /// The layer or face, in anything but a volume.
    slice: usize,
}

impl Unit {
    pub fn new(sampler: CUDA_TEXTURE_DESC, levels: Vec<Level>, storage: Storage) -> Self {
        let axis = |level: &Level, axis| {
            Axis::new(&sampler, &level.shape, axis, storage == Storage::Mipmap)
        };
        let axes = levels.iter().map(|level| [0, 1, 2].map(|index| axis(level, index))).collect();
        Self {
            reader: Reader::new(levels[0].shape.format, &sampler),
            sampler,
            levels,
            storage,
            axes,
        }
    }

    fn is_linear(&self) -> bool {
        self.sampler.filterMode == CU_TR_FILTER_MODE_LINEAR
    }

    pub fn reads_integers(&self) -> bool {
        self.reader.reads_integers()
    }

    pub fn filters_integers(&self) -> bool {
        self.storage != Storage::Elements && self.is_linear() && self.reads_integers()
    }

    /// The four result registers.
    #[inline]
    pub fn fetch<'a>(
        &self,
        fetch: &Fetch,
        bytes: impl Fn(Id) -> Outcome<&'a Bytes>,
    ) -> Outcome<[u32; 4]> {
        self.fetch_watched(fetch, bytes, |_, _, _| {})
    }

    /// [`fetch`](Self::fetch), showing `tap` the block, offset and size of each texel that counts.
    #[inline]
    pub fn fetch_watched<'a>(
        &self,
        fetch: &Fetch,
        bytes: impl Fn(Id) -> Outcome<&'a Bytes>,
        mut tap: impl FnMut(Id, usize, usize),
    ) -> Outcome<[u32; 4]> {
        // Gives what reads the texels of a level.
        macro_rules! texels {
            ($level:expr) => {{
                let level = &self.levels[$level];
                let (bytes, tap) = (bytes(level.block)?, &mut tap);
                move |at| {
                    tap(level.block, level.offset(at), level.shape.format.element_bytes);
                    self.reader.read(level, bytes, at)
                }
            }};
        }
        let base = &self.levels[0];
        if self.storage == Storage::Elements {
            let index = fetch.index.unwrap_or(fetch.at[0].floor() as i32);
            let mut read = texels!(0);
            let inside = usize::try_from(index).ok().filter(|&x| x < base.shape.extent[0]);
            return Ok(self.reader.widen(inside.map_or([0; 4], |x| read([x, 0, 0]))));
        }

        let spot = self.spot(fetch);
        let (near, far_share) = self.choose_level(fetch.lod.or_else(|| self.lod_of(fetch)));
        if let Some(channel) = fetch.gather {
            let [quad, _] = self.quads(near, texels!(near), spot, Reach::Gather, WHOLE);
            return Ok([2, 3, 1, 0].map(|corner| self.reader.gather(quad.texels[corner], channel)));
        }
        let blends_levels = self.storage == Storage::Mipmap
            && self.sampler.mipmapFilterMode == CU_TR_FILTER_MODE_LINEAR;
        if !self.is_linear() && !blends_levels {
            return Ok(self.reader.widen(self.nearest(near, texels!(near), spot)));
        }
        let reach = if self.is_linear() { Reach::Linear } else { Reach::Point };
        let quads = self.quads(near, texels!(near), spot, reach, WHOLE - far_share);
        if far_share == 0 {
            return Ok(self.reader.blend(if quads[1].reaches(0) { &quads } else { &quads[..1] }));
        }
        let far = self.quads(near + 1, texels!(near + 1), spot, reach, far_share);
        Ok(self.reader.blend([quads, far].as_flattened()))
    }

    #[inline]
    fn spot(&self, fetch: &Fetch) -> Spot {
        let shape = &self.levels[0].shape;
        // Layers are unsigned, so a negative one is past the last.
        let layer = |next: f32, layers: usize| {
            (fetch.layer.unwrap_or(next as i32) as usize).min(layers - 1)
        };
        let [x, y, z] = fetch.at;
        let (at, slice) = match shape.geometry {
            // A line is an image one row high, fetched along its top edge.
            Geometry::Line => ([x, 0.0, 0.0], layer(y, shape.extent[2])),
            Geometry::Plane => (fetch.at, layer(z, shape.extent[2])),
            Geometry::Volume => (fetch.at, 0),
            Geometry::Cube => {
                let (face, [s, t]) = cube::project(fetch.at);
                ([s, t, 0.0], 6 * layer(0.0, shape.extent[2] / 6) + face)
            }
        };
        Spot { at, offset: fetch.offset, slice }
    }

    /// The level at which the longest of the two gradients, and of their diagonals, spans one texel.
    fn lod_of(&self, fetch: &Fetch) -> Option<f32> {
        let shape = &self.levels[0].shape;
        let [across, down] = fetch.gradients?.map(|gradient| match shape.geometry {
            Geometry::Cube => cube::project_gradient(fetch.at, gradient),
            _ => gradient,
        });
        // The hardware takes a weighted sum of the sides for a length.
        let length = |[a, b]: [f32; 2]| {
            let mut sides = [0, 1, 2].map(|axis| {
                ((a * across[axis] + b * down[axis]) * shape.extent[axis] as f32).abs()
            });
            sides.sort_by(f32::total_cmp);
            sides[2] + sides[1] * 11.0 / 32.0 + sides[0] / 4.0
        };
        let directions =
            [[1.0, 0.0], [0.0, 1.0], [FRAC_1_SQRT_2; 2], [FRAC_1_SQRT_2, -FRAC_1_SQRT_2]];
        Some(libm::log2f(directions.map(length).into_iter().fold(f32::MIN_POSITIVE, f32::max)))
    }

    /// A level, and the share of the next.
    #[inline]
    fn choose_level(&self, lod: Option<f32>) -> (usize, u32) {
        if self.levels.len() == 1 {
            return (0, 0);
        }
        let sampler = &self.sampler;
        let fixed = |levels: f32| i64::from((levels * WHOLE as f32) as i32);
        // A fetch that names no level takes no bias.
        let asked = lod.map_or(0, |lod| fixed(lod) + fixed(sampler.mipmapLevelBias));
        let clamped =
            asked.min(fixed(sampler.maxMipmapLevelClamp)).max(fixed(sampler.minMipmapLevelClamp));
        let lod = clamped.clamp(0, fixed(self.levels.len() as f32 - 1.0)) as u32;
        match sampler.mipmapFilterMode {
            CU_TR_FILTER_MODE_LINEAR => ((lod / WHOLE) as usize, lod % WHOLE),
            _ => (((lod + WHOLE / 2) / WHOLE) as usize, 0),
        }
    }

    #[inline]
    fn nearest(&self, level: usize, read: impl FnOnce([usize; 3]) -> Texel, spot: Spot) -> Texel {
        let (level, axes) = (&self.levels[level], &self.axes[level]);
        let index = |axis: usize| {
            axes[axis]
                .resolve(axes[axis].position(spot.at[axis], spot.offset[axis], Reach::Point).0)
        };
        let z = if level.shape.geometry == Geometry::Volume { index(2) } else { Some(spot.slice) };
        self.texel(read, [index(0), index(1), z])
    }

    #[inline]
    fn texel(&self, read: impl FnOnce([usize; 3]) -> Texel, at: [Option<usize>; 3]) -> Texel {
        match at {
            [Some(x), Some(y), Some(z)] => read([x, y, z]),
            _ => self.reader.border,
        }
    }

    /// The texels around `spot` on two slices, with `share` spread among them. Only a volume uses
    /// the second slice.
    fn quads(
        &self,
        level: usize,
        mut read: impl FnMut([usize; 3]) -> Texel,
        spot: Spot,
        reach: Reach,
        share: u32,
    ) -> [Quad; 2] {
        let (level, axes) = (&self.levels[level], &self.axes[level]);
        let (shape, volume) = (&level.shape, level.shape.geometry == Geometry::Volume);
        let position = |axis: usize| axes[axis].position(spot.at[axis], spot.offset[axis], reach);
        let resolve = |axis: usize, index| axes[axis].resolve(index);
        let ((x, across), (y, down)) = (position(0), position(1));
        let (z, deep) = if volume { position(2) } else { (0, 0) };
        let seamless = reach == Reach::Linear && self.sampler.flags & CU_TRSF_SEAMLESS_CUBEMAP != 0;

        let mut quads = [Quad::default(); 2];
        let [back, front] = blend::split(share, WHOLE - deep);
        let shares = [front, back];
        for (step, quad) in quads.iter_mut().enumerate().take(if deep > 0 { 2 } else { 1 }) {
            *quad = Quad::new(shares[step], across, down);
            let slice = if volume { resolve(2, z + step as i64) } else { Some(spot.slice) };
            for corner in 0..4 {
                let [x, y] = [x + (corner & 1) as i64, y + (corner >> 1) as i64];
                if !seamless {
                    if reach == Reach::Gather || quad.reaches(corner) {
                        quad.texels[corner] =
                            self.texel(&mut read, [resolve(0, x), resolve(1, y), slice]);
                    }
                } else if let Some(at) = cube::neighbour([x, y], spot.slice, shape.extent[0]) {
                    quad.texels[corner] = read(at);
                } else {
                    quad.share_out(corner);
                }
            }
        }
        quads
    }
}
