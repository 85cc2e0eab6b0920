//! The methods that only linear memory has.

use std::ops::{Bound, RangeBounds};

use crate::copy::Place;
use crate::layout::Side;
use crate::{Error, Result};

/// The part of a flat `place` in `range`.
pub(crate) fn slice(
    place: Place<'_>,
    side: Side,
    range: impl RangeBounds<usize>,
) -> Result<Place<'_>> {
    let start = match range.start_bound() {
        Bound::Included(&start) => start,
        Bound::Excluded(&start) => start.saturating_add(1),
        Bound::Unbounded => 0,
    };
    let end = match range.end_bound() {
        Bound::Included(&end) => end.saturating_add(1),
        Bound::Excluded(&end) => end,
        Bound::Unbounded => place.layout().extent()[0].max(start),
    };
    let length = end.checked_sub(start).ok_or(Error::Backwards { start, end })?;
    place.region(side, [start, 0, 0], [length, 1, 1])
}

/// Gives a `source!` type in linear memory its address.
macro_rules! addressed {
    ([$($generics:tt)*] $type:ty) => {
        impl<$($generics)*> $type {
            /// The device address of the first element, valid while the owner is.
            pub fn raw(&self) -> cuda_sys::CUdeviceptr {
                crate::Source::place(self).layout().address()
            }

            /// The distance from the start of one row to the start of the next.
            pub fn pitch_bytes(&self) -> usize {
                crate::Source::place(self).layout().pitch_bytes()
            }
        }
    };
}

/// Gives a `source!` run of elements its sub-views, under the names given.
macro_rules! flat {
    ([$($generics:tt)*] $type:ty, View<$life:lifetime>) => {
        impl<$($generics)*> $type {
            /// The number of elements.
            pub fn len(&self) -> usize {
                self.extent()[0]
            }

            /// Whether there are no elements.
            pub fn is_empty(&self) -> bool {
                self.len() == 0
            }
        }

        flat!([$($generics)*] $type, [], View<$life>, Source, slice, view, view_pitched);
    };
    ([$($generics:tt)*] $type:ty, mut) => {
        flat!([$($generics)*] $type, View<'_>);
        flat!(
            [$($generics)*] $type,
            [mut], ViewMut<'_>, Destination, slice_mut, view_mut, view_pitched_mut
        );

        impl<$($generics)*> $type {
            /// The elements before `middle`, and the rest.
            ///
            /// # Errors
            /// [`OutOfBounds`](crate::Error::OutOfBounds) if `middle` is past the end.
            pub fn split_at_mut(
                &mut self,
                middle: usize,
            ) -> crate::Result<[crate::ViewMut<'_, T, 1>; 2]> {
                use crate::memory::methods::slice;
                let (place, side) = (crate::Source::place(self), crate::Side::Destination);
                let halves = [slice(place, side, ..middle)?, slice(place, side, middle..)?];
                Ok(halves.map(crate::ViewMut::new))
            }
        }
    };
    (
        [$($generics:tt)*] $type:ty,
        [$($mut:tt)?], $view:ident<$life:lifetime>, $side:ident, $slice:ident, $shape:ident, $pitch:ident
    ) => {
        impl<$($generics)*> $type {
            /// The elements in `range`.
            ///
            /// # Errors
            /// [`OutOfBounds`](crate::Error::OutOfBounds) if the range goes past the end;
            /// [`Backwards`](crate::Error::Backwards) if it ends before it starts.
            pub fn $slice(
                &$($mut)? self,
                range: impl std::ops::RangeBounds<usize>,
            ) -> crate::Result<crate::$view<$life, T, 1>> {
                use crate::memory::methods::slice;
                slice(self.whole(), crate::Side::$side, range).map(crate::$view::new)
            }

            /// The elements as packed rows. `extent` must use exactly all of them.
            ///
            /// # Errors
            /// [`Length`](crate::Error::Length) if `extent` takes another number of elements.
            pub fn $shape<const N: usize>(
                &$($mut)? self,
                extent: [usize; N],
            ) -> crate::Result<crate::$view<$life, T, N>> {
                self.whole().reshape(crate::layout::pad(extent, 1)).map(crate::$view::new)
            }

            /// The elements as rows that start `pitch_bytes` apart. The last row needs no padding.
            ///
            /// # Errors
            /// [`PitchTooSmall`](crate::Error::PitchTooSmall) if a row is longer than the pitch;
            /// [`TooShort`](crate::Error::TooShort) if the rows do not fit.
            pub fn $pitch<const N: usize>(
                &$($mut)? self,
                extent: [usize; N],
                pitch_bytes: usize,
            ) -> crate::Result<crate::$view<$life, T, N>> {
                let extent = crate::layout::pad(extent, 1);
                self.whole().repitch(size_of::<T>(), extent, pitch_bytes, extent[1]).map(crate::$view::new)
            }
        }
    };
}

pub(crate) use {addressed, flat};
