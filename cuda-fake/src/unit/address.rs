//! From a coordinate to a texel and a fraction.

use cuda_sys::*;

use super::blend::WHOLE;
use crate::model::{Geometry, Shape};

/// Which texels a fetch takes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    Point,
    Linear,
    Gather,
}

/// One axis of one level.
#[derive(Clone, Copy)]
pub struct Axis {
    mode: CUaddress_mode,
    size: i64,
    /// How many fractional bits of a normalised coordinate are kept; `None` if it counts texels.
    precision: Option<u32>,
}

impl Axis {
    pub fn new(sampler: &CUDA_TEXTURE_DESC, shape: &Shape, axis: usize, mipmapped: bool) -> Self {
        let normalised = sampler.flags & CU_TRSF_NORMALIZED_COORDINATES != 0
            || mipmapped
            || shape.geometry == Geometry::Cube;
        let seamless = sampler.flags & CU_TRSF_SEAMLESS_CUBEMAP != 0;
        let mode = match sampler.addressMode[axis] {
            _ if seamless && sampler.filterMode == CU_TR_FILTER_MODE_POINT => {
                CU_TR_ADDRESS_MODE_CLAMP
            }
            // The filter must see how far past the edge it is, to go on to the next face.
            _ if seamless => CU_TR_ADDRESS_MODE_BORDER,
            // Unlike a plain line, one in layers has no second axis.
            _ if axis == 1
                && shape.geometry == Geometry::Line
                && shape.has(CUDA_ARRAY3D_LAYERED) =>
            {
                CU_TR_ADDRESS_MODE_CLAMP
            }
            CU_TR_ADDRESS_MODE_WRAP | CU_TR_ADDRESS_MODE_MIRROR if !normalised => {
                CU_TR_ADDRESS_MODE_CLAMP
            }
            mode => mode,
        };
        Self {
            mode,
            size: shape.extent[axis] as i64,
            precision: normalised.then(|| precision(shape, mipmapped)[axis]),
        }
    }

    /// The texel that `coordinate` falls in. Past a point: the texel whose centre is at or before
    /// it, and how many 256ths of the way it lies to the next.
    #[inline]
    pub fn position(self, coordinate: f32, offset: i32, reach: Reach) -> (i64, u32) {
        let in_512ths = match self.precision {
            Some(bits) => {
                ((i128::from(fixed(coordinate, bits)) * i128::from(self.size)) >> (bits - 9)) as i64
            }
            None => fixed(coordinate, 9),
        } + (i64::from(offset) << 9);
        if reach == Reach::Point {
            return (in_512ths >> 9, 0);
        }
        let mut from_centre = (in_512ths - 255) >> 1;
        if reach == Reach::Linear && self.mode == CU_TR_ADDRESS_MODE_CLAMP {
            // The fraction goes too, which changes how the other axes' weights round.
            from_centre = from_centre.clamp(0, (self.size - 1) << 8);
        }
        (from_centre >> 8, from_centre as u32 % WHOLE)
    }

    /// The texel that stands for `index`, or `None` for the border.
    #[inline]
    pub fn resolve(self, index: i64) -> Option<usize> {
        let size = self.size;
        let inside = match self.mode {
            _ if (0..size).contains(&index) => index,
            CU_TR_ADDRESS_MODE_WRAP => index.rem_euclid(size),
            CU_TR_ADDRESS_MODE_MIRROR => {
                index.rem_euclid(2 * size).min((-1 - index).rem_euclid(2 * size))
            }
            CU_TR_ADDRESS_MODE_CLAMP => index.clamp(0, size - 1),
            _ => return None,
        };
        Some(inside as usize)
    }
}

/// `value` with `bits` fractional bits, rounded down. Subnormals and NaN are 0.
#[inline]
fn fixed(value: f32, bits: u32) -> i64 {
    // Past 2^24 every float is a whole number of mirrored periods, and outside every texture.
    const FAR: f32 = (1 << 24) as f32;
    let value = if value.abs() >= f32::MIN_POSITIVE { value.clamp(-FAR, FAR) } else { 0.0 };
    let scaled = value * (1 << bits) as f32;
    let toward_zero = scaled as i64;
    toward_zero - i64::from(toward_zero as f32 > scaled)
}

/// How many fractional bits of a normalised coordinate are kept along each axis of a level: more,
/// as the level grows.
fn precision(shape: &Shape, mipmapped: bool) -> [u32; 3] {
    let [width, height, depth] = shape.extent;
    let plain = !mipmapped
        && !shape.has(CUDA_ARRAY3D_LAYERED | CUDA_ARRAY3D_TEXTURE_GATHER)
        && matches!(shape.geometry, Geometry::Line | Geometry::Plane);
    let bits =
        |size, steps: [usize; 2]| 21 + steps.iter().filter(|&&step| size > step).count() as u32;
    let deep = if shape.geometry == Geometry::Volume { bits(depth, [2300, 16384]) } else { 21 };
    let across = bits(width.max(height), [8192, if plain { 65536 } else { 16384 }]).max(deep);
    [across, across, deep]
}
