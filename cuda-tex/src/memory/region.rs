//! Borrowed parts of arrays.

use std::marker::PhantomData;

use bytemuck::Pod;

use super::methods::{readable, writable};
use crate::copy::Place;
use crate::{Error, Face, Result, Side};

/// A box with `N` axes in an array, to read: a part, a mipmap level, a layer or a face.
#[derive(Clone, Copy)]
pub struct Region<'a, T, const N: usize>(Place<'a>, PhantomData<T>);

/// A [`Region`] that can be written.
pub struct RegionMut<'a, T, const N: usize>(Place<'a>, PhantomData<T>);

readable!(['a, T: Pod, const N: usize] Region<'a, T, N>, N, Region<'a>, |region| region.0);
readable!([T: Pod, const N: usize] RegionMut<'_, T, N>, N, Region<'_>, |region| region.0);
writable!([T: Pod, const N: usize] RegionMut<'_, T, N>, N, RegionMut);

/// Group `index` of `length` layers along `axis`.
fn layers<'a>(
    place: Place<'a>,
    what: &'static str,
    axis: usize,
    index: usize,
    length: usize,
) -> Result<Place<'a>> {
    let (mut origin, mut extent) = ([0; 3], place.layout().extent());
    let count = extent[axis] / length;
    if index >= count {
        return Err(Error::NoSuchIndex { what, index, count });
    }
    (origin[axis], extent[axis]) = (index * length, length);
    place.region(Side::Source, origin, extent)
}

macro_rules! parts {
    ($region:ident) => {
        impl<'a, T, const N: usize> $region<'a, T, N> {
            pub(crate) fn new(place: Place<'a>) -> Self {
                Self(place, PhantomData)
            }
        }

        impl<'a, T> $region<'a, T, 2> {
            /// One layer of a layered 1D array, or one row.
            pub fn layer(self, index: usize) -> Result<$region<'a, T, 1>> {
                layers(self.0, "layer", 1, index, 1).map($region::new)
            }
        }

        impl<'a, T> $region<'a, T, 3> {
            /// One layer of a layered 2D array, or one slice.
            pub fn layer(self, index: usize) -> Result<$region<'a, T, 2>> {
                layers(self.0, "layer", 2, index, 1).map($region::new)
            }

            /// The six faces of one cube of a layered cubemap.
            pub fn cube(self, index: usize) -> Result<Self> {
                layers(self.0, "cube", 2, index, 6).map(Self::new)
            }

            /// One face of a cube.
            pub fn face(self, face: Face) -> Result<$region<'a, T, 2>> {
                layers(self.0, "face", 2, face as usize, 1).map($region::new)
            }
        }
    };
}

parts!(Region);
parts!(RegionMut);
