//! The texture unit.

mod fetch;

use cuda_sys::*;
pub use fetch::Fetch;

use super::model::{Bytes, Geometry, Id, Number, Rows, Shape};
use super::report::{Outcome, Refusal};

/// One image that a texture reads.
#[derive(Clone, Copy)]
pub(super) struct Level {
    pub block: Id,
    pub shape: Shape,
    pub rows: Rows,
}

pub(super) struct Unit {
    pub sampler: CUDA_TEXTURE_DESC,
    pub levels: Vec<Level>,
    /// Over linear memory, which is fetched by index and has no sampler.
    indexed: bool,
}

impl Unit {
    pub fn new(sampler: CUDA_TEXTURE_DESC, levels: Vec<Level>, indexed: bool) -> Self {
        Self {
            sampler,
            levels,
            indexed,
        }
    }

    fn has(&self, flag: u32) -> bool {
        self.sampler.flags & flag != 0
    }

    fn reads_integers(&self) -> bool {
        let format = self.levels[0].shape.format;
        matches!(format.number, Number::Signed | Number::Unsigned)
            && (self.has(CU_TRSF_READ_AS_INTEGER) || format.element_bytes / format.channels == 4)
    }

    pub fn filters_integers(&self) -> bool {
        !self.indexed
            && self.sampler.filterMode == CU_TR_FILTER_MODE_LINEAR
            && self.reads_integers()
    }

    pub fn fetch<'a>(
        &self,
        fetch: &Fetch,
        bytes: &impl Fn(Id) -> Outcome<&'a Bytes>,
    ) -> Outcome<[u32; 4]> {
        let shape = self.levels[0].shape;
        if shape.format.number == Number::Compressed {
            return Err(Refusal::new(
                CUDA_ERROR_NOT_SUPPORTED,
                "the fake GPU cannot sample compressed arrays",
            ));
        }
        if self.indexed {
            let index = fetch.index.map_or(fetch.at[0].floor() as i64, i64::from);
            let inside = (0..shape.extent[0] as i64).contains(&index);
            let level = &self.levels[0];
            return Ok(if inside {
                self.texel(level, bytes(level.block)?, [index as usize, 0, 0])
            } else {
                [0; 4]
            });
        }
        let sampler = &self.sampler;
        let lod = (fetch.lod.unwrap_or(0.0) + sampler.mipmapLevelBias)
            .max(sampler.minMipmapLevelClamp)
            .min(sampler.maxMipmapLevelClamp);
        let lod = lod.clamp(0.0, (self.levels.len() - 1) as f32);
        let sample = |level: f32| {
            let level = &self.levels[level as usize];
            Ok(self.sample(level, bytes(level.block)?, fetch))
        };
        if sampler.mipmapFilterMode == CU_TR_FILTER_MODE_POINT || lod.fract() == 0.0 {
            return sample((lod + 0.5).floor());
        }
        let [near, far] = [sample(lod.floor())?, sample(lod.ceil())?]
            .map(|texel: [u32; 4]| texel.map(f32::from_bits));
        Ok(std::array::from_fn(|c| {
            (near[c] + (far[c] - near[c]) * lod.fract()).to_bits()
        }))
    }

    fn sample(&self, level: &Level, bytes: &Bytes, fetch: &Fetch) -> [u32; 4] {
        let shape = &level.shape;
        let axes = if shape.geometry == Geometry::Volume {
            3
        } else {
            2
        };
        let own_axes = if shape.geometry == Geometry::Line {
            1
        } else {
            2
        };
        let mut at = fetch.at;
        let mut layer = fetch
            .layer
            .unwrap_or(at[own_axes] as i32)
            .clamp(0, shape.extent[2] as i32 - 1) as usize;
        let mut normalised = self.has(CU_TRSF_NORMALIZED_COORDINATES);
        if shape.geometry == Geometry::Line {
            at[1] = 0.0;
        }
        if shape.geometry == Geometry::Cube {
            let [x, y, z] = at;
            let (face, s, t, major) = if z.abs() >= x.abs().max(y.abs()) {
                if z < 0.0 {
                    (5, -x, -y, z)
                } else {
                    (4, x, -y, z)
                }
            } else if y.abs() >= x.abs() {
                if y < 0.0 { (3, x, -z, y) } else { (2, x, z, y) }
            } else if x < 0.0 {
                (1, z, -y, x)
            } else {
                (0, -z, -y, x)
            };
            at = [
                0.5 * s / major.abs() + 0.5,
                0.5 * t / major.abs() + 0.5,
                0.0,
            ];
            layer = 6 * fetch
                .layer
                .unwrap_or(0)
                .clamp(0, shape.extent[2] as i32 / 6 - 1) as usize
                + face;
            normalised = true;
        }
        let linear = fetch.gather.is_some() || self.sampler.filterMode == CU_TR_FILTER_MODE_LINEAR;
        let (mut taps, mut fractions) = ([[Some(layer); 2]; 3], [0; 3]);
        for axis in 0..axes {
            let size = shape.extent[axis] as i64;
            let x = f64::from(at[axis]) * if normalised { size as f64 } else { 1.0 };
            let fixed = if linear {
                (x * 256.0 - 127.5).floor()
            } else {
                x.floor() * 256.0
            } as i64;
            fractions[axis] = fixed & 255;
            taps[axis] =
                [fixed >> 8, (fixed >> 8) + 1].map(|i| match self.sampler.addressMode[axis] {
                    CU_TR_ADDRESS_MODE_WRAP if normalised => Some(i.rem_euclid(size) as usize),
                    CU_TR_ADDRESS_MODE_MIRROR if normalised => {
                        Some(i.rem_euclid(2 * size).min((-1 - i).rem_euclid(2 * size)) as usize)
                    }
                    CU_TR_ADDRESS_MODE_BORDER => (0..size).contains(&i).then_some(i as usize),
                    _ => Some(i.clamp(0, size - 1) as usize),
                });
        }
        let corner = |i: usize| match (taps[0][i & 1], taps[1][i >> 1 & 1], taps[2][i >> 2]) {
            (Some(x), Some(y), Some(z)) => self.texel(level, bytes, [x, y, z]),
            _ => self.sampler.borderColor.map(f32::to_bits),
        };
        if let Some(channel) = fetch.gather {
            return [2, 3, 1, 0].map(|i| corner(i)[channel & 3]);
        }
        if fractions == [0; 3] {
            return corner(0);
        }
        let [a, b, c] = fractions;
        let both = (a * b + 128) >> 8;
        let weights = [256 - a - b + both, a - both, b - both, both];
        let mut sum = [0.0; 4];
        for i in 0..8 {
            let weight = weights[i & 3] * if i < 4 { 256 - c } else { c };
            if weight > 0 {
                for (sum, bits) in sum.iter_mut().zip(corner(i)) {
                    *sum += f64::from(f32::from_bits(bits)) * weight as f64 / 65536.0;
                }
            }
        }
        sum.map(|value| (value as f32).to_bits())
    }

    fn texel(&self, level: &Level, bytes: &Bytes, [x, y, z]: [usize; 3]) -> [u32; 4] {
        let format = level.shape.format;
        let size = format.element_bytes / format.channels;
        let mut raw = [0; 20];
        bytes.read(
            level.rows.start(y, z) + x * format.element_bytes,
            &mut raw[..format.element_bytes],
        );
        let mut texel = [0; 4];
        for (channel, out) in texel.iter_mut().enumerate().take(format.channels) {
            let spare = 32 - 8 * size as u32;
            let high = bytemuck::pod_read_unaligned::<u32>(&raw[channel * size..][..4]) << spare;
            *out = match (format.number, self.reads_integers()) {
                (Number::Signed, true) => (high as i32 >> spare) as u32,
                (Number::Signed, false) => ((high as i32 >> spare) as f32
                    / (i32::MAX >> spare) as f32)
                    .max(-1.0)
                    .to_bits(),
                (Number::Unsigned, false) => {
                    ((high >> spare) as f32 / (u32::MAX >> spare) as f32).to_bits()
                }
                (Number::Float, _) if size == 2 => half::f16::from_bits((high >> 16) as u16)
                    .to_f32_const()
                    .to_bits(),
                _ => high >> spare,
            };
        }
        texel
    }
}
