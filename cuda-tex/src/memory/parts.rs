//! Parts of a view or a region that take over its borrow, so that a function can return them.

use std::ops::RangeBounds;

use bytemuck::Pod;

use super::methods::slice;
use crate::copy::Place;
use crate::layout::pad;
use crate::*;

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

macro_rules! layers {
    ($($part:ident)*) => {$(
        impl<'a, T> $part<'a, T, 2> {
            /// One row, or one layer of a layered 1D array.
            ///
            /// # Errors
            /// [`NoSuchIndex`](crate::Error::NoSuchIndex) if there is no such layer.
            pub fn layer(self, index: usize) -> Result<$part<'a, T, 1>> {
                layers(*self.as_place(), "layer", 1, index, 1).map($part::new)
            }
        }

        impl<'a, T> $part<'a, T, 3> {
            /// One slice of a volume, or one layer of a layered 2D array.
            ///
            /// # Errors
            /// [`NoSuchIndex`](crate::Error::NoSuchIndex) if there is no such layer.
            pub fn layer(self, index: usize) -> Result<$part<'a, T, 2>> {
                layers(*self.as_place(), "layer", 2, index, 1).map($part::new)
            }
        }
    )*};
}

layers!(View ViewMut Region RegionMut);

macro_rules! faces {
    ($($region:ident)*) => {$(
        impl<'a, T> $region<'a, T, 3> {
            /// The six faces of one cube of a layered cubemap.
            ///
            /// # Errors
            /// [`NoSuchIndex`](crate::Error::NoSuchIndex) if there is no such cube.
            pub fn cube(self, index: usize) -> Result<Self> {
                layers(*self.as_place(), "cube", 2, index, 6).map(Self::new)
            }

            /// One face of a cube.
            ///
            /// # Errors
            /// [`NoSuchIndex`](crate::Error::NoSuchIndex) if there is no such face.
            pub fn face(self, face: Face) -> Result<$region<'a, T, 2>> {
                layers(*self.as_place(), "face", 2, face as usize, 1).map($region::new)
            }
        }
    )*};
}

faces!(Region RegionMut);

impl<T: Pod> Pitched<T, 3> {
    /// One slice, to read. It is aligned for a 2D texture.
    ///
    /// # Errors
    /// [`NoSuchIndex`](crate::Error::NoSuchIndex) if there is no such slice.
    pub fn layer(&self, index: usize) -> Result<View<'_, T, 2>> {
        self.as_view().layer(index)
    }

    /// One slice, to write.
    ///
    /// # Errors
    /// [`NoSuchIndex`](crate::Error::NoSuchIndex) if there is no such slice.
    pub fn layer_mut(&mut self, index: usize) -> Result<ViewMut<'_, T, 2>> {
        self.as_view_mut().layer(index)
    }
}

macro_rules! exclusive {
    ($($part:ident => $shared:ident),*) => {$(
        impl<T: Pod, const N: usize> $part<'_, T, N> {
            /// As [`region_mut`](Self::region_mut), for as long as this one's borrow.
            ///
            /// # Errors
            /// [`OutOfBounds`](crate::Error::OutOfBounds) if the box reaches outside.
            pub fn into_region(self, origin: [usize; N], extent: [usize; N]) -> Result<Self> {
                let (origin, extent) = (pad(origin, 0), pad(extent, 1));
                self.as_place().region(Side::Destination, origin, extent).map(Self::new)
            }
        }

        impl<'a, T, const N: usize> From<$part<'a, T, N>> for $shared<'a, T, N> {
            fn from(exclusive: $part<'a, T, N>) -> Self {
                Self::new(*exclusive.as_place())
            }
        }
    )*};
}

exclusive!(ViewMut => View, RegionMut => Region);

impl<'a, T: Pod, const N: usize> ViewMut<'a, T, N> {
    /// As [`cast_mut`](Self::cast_mut), for as long as this one's borrow.
    ///
    /// # Errors
    /// As for [`cast_mut`](Self::cast_mut).
    pub fn into_cast<U: Pod>(self) -> Result<ViewMut<'a, U, N>> {
        self.as_place().cast_to::<U>().map(ViewMut::new)
    }
}

impl<'a, T: Pod> ViewMut<'a, T, 1> {
    /// As [`slice_mut`](Self::slice_mut), for as long as this one's borrow.
    ///
    /// # Errors
    /// As for [`slice_mut`](Self::slice_mut).
    pub fn into_slice(self, range: impl RangeBounds<usize>) -> Result<Self> {
        slice(*self.as_place(), Side::Destination, range).map(Self::new)
    }

    /// As [`view_mut`](Self::view_mut), for as long as this one's borrow.
    ///
    /// # Errors
    /// As for [`view_mut`](Self::view_mut).
    pub fn into_view<const N: usize>(self, extent: [usize; N]) -> Result<ViewMut<'a, T, N>> {
        self.as_place().reshape(pad(extent, 1)).map(ViewMut::new)
    }

    /// As [`view_pitched_mut`](Self::view_pitched_mut), for as long as this one's borrow.
    ///
    /// # Errors
    /// As for [`view_pitched_mut`](Self::view_pitched_mut).
    pub fn into_view_pitched<const N: usize>(
        self,
        extent: [usize; N],
        pitch_bytes: usize,
    ) -> Result<ViewMut<'a, T, N>> {
        let extent = pad(extent, 1);
        self.as_place().repitch(size_of::<T>(), extent, pitch_bytes, extent[1]).map(ViewMut::new)
    }
}
