//! Texels on the host, and the ideal texture unit that the examples are compared with.

use std::array::from_fn;

use cuda_tex::{Address, Float4};

/// Red, green, blue and alpha, from 0 to 1.
pub type Colour = [f32; 4];

/// `from` at `share` 0, and `to` at 1.
pub fn mix(from: Colour, to: Colour, share: f32) -> Colour {
    from_fn(|channel| from[channel] + (to[channel] - from[channel]) * share)
}

/// A texel, or a kernel's result.
pub trait Value: Copy {
    /// Its channels, with bytes read as `Sampler::unit_float` reads them.
    fn colour(self) -> Colour;
}

macro_rules! values {
    ($(|$value:ident: $type:ty| $colour:expr;)*) => {$(
        impl Value for $type {
            fn colour(self) -> Colour {
                let $value = self;
                $colour
            }
        }
    )*};
}

values! {
    |colour: Colour| colour;
    |vector: Float4| vector.into();
    |bytes: [u8; 4]| bytes.map(|byte| f32::from(byte) / 255.0);
    |number: f32| [number, 0.0, 0.0, 0.0];
    |number: i32| (number as f32).colour();
}

/// A box of texels with `N` axes, width first.
pub struct Texels<T, const N: usize> {
    pub extent: [usize; N],
    pub values: Vec<T>,
}

impl<T: Value, const N: usize> Texels<T, N> {
    pub fn new(extent: [usize; N], values: Vec<T>) -> Self {
        assert_eq!(values.len(), extent.iter().product());
        Self { extent, values }
    }

    /// Asks `texel` for each place.
    pub fn from_fn(extent: [usize; N], texel: impl FnMut([usize; N]) -> T) -> Self {
        Self::new(extent, places(extent).map(texel).collect())
    }

    /// Each texel with its place.
    pub fn iter(&self) -> impl Iterator<Item = ([usize; N], T)> {
        places(self.extent).zip(self.values.iter().copied())
    }

    /// The texel at a place, or `None` for the border.
    pub fn get(&self, at: [i32; N], address: Address) -> Option<T> {
        let mut index = 0;
        for axis in (0..N).rev() {
            let (at, side) = (at[axis], self.extent[axis] as i32);
            let inside = match address {
                Address::Clamp => at.clamp(0, side - 1),
                Address::Border => Some(at).filter(|at| (0..side).contains(at))?,
                Address::Wrap => at.rem_euclid(side),
                Address::Mirror => at.rem_euclid(2 * side).min((-1 - at).rem_euclid(2 * side)),
            };
            index = index * self.extent[axis] + inside as usize;
        }
        Some(self.values[index])
    }

    /// A point fetch. The border is zero.
    pub fn point(&self, at: [i32; N], address: Address) -> Colour {
        self.get(at, address).map_or([0.0; 4], T::colour)
    }

    /// A linear fetch with exact weights. Texel `i` has its centre at `i + 0.5`.
    pub fn linear(&self, at: [f32; N], address: Address) -> Colour {
        let first = at.map(|at| (at - 0.5).floor());
        let mut sum = [0.0; 4];
        for corner in 0..1 << N {
            let texel: [f32; N] = from_fn(|axis| first[axis] + (corner >> axis & 1) as f32);
            let nearness = |axis: usize| 1.0 - (texel[axis] - (at[axis] - 0.5)).abs();
            let weight: f32 = (0..N).map(nearness).product();
            let colour = self.point(texel.map(|at| at as i32), address);
            sum = from_fn(|channel| sum[channel] + weight * colour[channel]);
        }
        sum
    }

    /// As [`linear`](Self::linear), with coordinates from 0 to 1.
    pub fn linear_normalized(&self, at: [f32; N], address: Address) -> Colour {
        self.linear(from_fn(|axis| at[axis] * self.extent[axis] as f32), address)
    }
}

/// Every place in `extent`, x fastest.
fn places<const N: usize>(extent: [usize; N]) -> impl Iterator<Item = [usize; N]> {
    (0..extent.iter().product()).map(move |mut index: usize| {
        extent.map(|side| {
            let at = index % side;
            index /= side;
            at
        })
    })
}
