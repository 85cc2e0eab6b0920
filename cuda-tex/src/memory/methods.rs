//! The methods that all kinds of memory share. They are inherent, so that users import no trait.

use std::ops::{Bound, RangeBounds};

use crate::copy::{Place, copy};
use crate::layout::Side;
use crate::{Error, Result, Stream};

/// Copies packed host elements to `to`, which they must fill exactly.
pub(super) fn write(stream: &Stream, data: Place<'_>, to: Place<'_>) -> Result<()> {
    copy(stream, data.reshape(to.layout().extent())?, to)
}

/// Refuses a slice that would not fill `extent`, before anything is allocated for it.
pub(super) fn require_length(data: Place<'_>, extent: [usize; 3]) -> Result<()> {
    data.reshape(extent).map(drop)
}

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

/// Makes `$type`, whose `$place` is a box of `T`s with `$axes` axes, a source that lends `$part`s.
macro_rules! source {
    (
        [$($generics:tt)*] $type:ty,
        $axes:expr, $part:ident<$life:lifetime>, |$this:ident| $place:expr
    ) => {
        impl<$($generics)*> crate::Source for $type {
            type Element = T;

            #[inline]
            fn place(&self) -> crate::copy::Place<'_> {
                self.whole()
            }
        }

        impl<$($generics)*> $type {
            /// Its place, for as long as its shared parts may last.
            #[inline]
            fn whole(&self) -> crate::copy::Place<$life> {
                let $this = self;
                $place
            }

            /// The size in elements, width first.
            pub fn extent(&self) -> [usize; $axes] {
                crate::layout::unpad(crate::Source::place(self).layout().extent())
            }

            /// The box of `extent` at `origin`, to copy from.
            pub fn region(
                &self,
                origin: [usize; $axes],
                extent: [usize; $axes],
            ) -> crate::Result<crate::$part<$life, T, { $axes }>> {
                use crate::layout::pad;
                let (origin, extent) = (pad(origin, 0), pad(extent, 1));
                self.whole().region(crate::Side::Source, origin, extent).map(crate::$part::new)
            }
        }
    };
}

/// As `source!`, with the methods that read all of it.
macro_rules! readable {
    ([$($generics:tt)*] $type:ty, $($rest:tt)*) => {
        crate::memory::methods::source!([$($generics)*] $type, $($rest)*);

        impl<$($generics)*> $type {
            /// Copies every element into `data`, row after row. It must have exactly that many.
            /// This waits for the stream.
            pub fn read(&self, stream: &crate::Stream, data: &mut [T]) -> crate::Result<()> {
                let from = crate::Source::place(self);
                let to = crate::Destination::place_mut(data).reshape(from.layout().extent())?;
                crate::copy::copy(stream, from, to)
            }

            /// Copies every element into a new vector, row after row. This waits for the stream.
            pub fn to_vec(&self, stream: &crate::Stream) -> crate::Result<Vec<T>> {
                crate::copy::to_vec(stream, crate::Source::place(self))
            }
        }

        impl<$($generics)*> std::fmt::Debug for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                let name = std::any::type_name::<Self>();
                f.debug_struct(name).field("extent", &self.extent()).finish()
            }
        }
    };
}

/// Makes a `source!` type a destination that lends `$part`s.
macro_rules! destination {
    ([$($generics:tt)*] $type:ty, $axes:expr, $part:ident) => {
        impl<$($generics)*> crate::Destination for $type {
            fn place_mut(&mut self) -> crate::copy::Place<'_> {
                crate::Source::place(self)
            }
        }

        impl<$($generics)*> $type {
            /// The box of `extent` at `origin`, to copy to.
            pub fn region_mut(
                &mut self,
                origin: [usize; $axes],
                extent: [usize; $axes],
            ) -> crate::Result<crate::$part<'_, T, { $axes }>> {
                use crate::layout::pad;
                let (origin, extent) = (pad(origin, 0), pad(extent, 1));
                let whole = crate::Source::place(self);
                whole.region(crate::Side::Destination, origin, extent).map(crate::$part::new)
            }

            /// Copies the box of `extent` at `from` to `to`. The two must not overlap.
            pub fn copy_within(
                &mut self,
                stream: &crate::Stream,
                from: [usize; $axes],
                to: [usize; $axes],
                extent: [usize; $axes],
            ) -> crate::Result<()> {
                use crate::layout::pad;
                let (place, extent) = (crate::Source::place(self), pad(extent, 1));
                let from = place.region(crate::Side::Source, pad(from, 0), extent)?;
                let to = place.region(crate::Side::Destination, pad(to, 0), extent)?;
                crate::copy::copy(stream, from, to)
            }
        }
    };
}

/// As `destination!`, with the methods that write all of it.
macro_rules! writable {
    ([$($generics:tt)*] $type:ty, $($rest:tt)*) => {
        crate::memory::methods::destination!([$($generics)*] $type, $($rest)*);

        impl<$($generics)*> $type {
            /// Sets every element from `data`, row after row. It must have exactly that many.
            pub fn write(&mut self, stream: &crate::Stream, data: &[T]) -> crate::Result<()> {
                use crate::Source;
                crate::memory::methods::write(stream, data.place(), Source::place(self))
            }

            /// Sets every element to `value`.
            #[doc(alias("cudaMemset", "cudaMemset2D", "cudaMemset3D"))]
            pub fn fill(&mut self, stream: &crate::Stream, value: T) -> crate::Result<()> {
                crate::copy::fill(stream, crate::Source::place(self), bytemuck::bytes_of(&value))
            }
        }
    };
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
            pub fn $slice(
                &$($mut)? self,
                range: impl std::ops::RangeBounds<usize>,
            ) -> crate::Result<crate::$view<$life, T, 1>> {
                use crate::memory::methods::slice;
                slice(self.whole(), crate::Side::$side, range).map(crate::$view::new)
            }

            /// The elements as packed rows. `extent` must use exactly all of them.
            pub fn $shape<const N: usize>(
                &$($mut)? self,
                extent: [usize; N],
            ) -> crate::Result<crate::$view<$life, T, N>> {
                self.whole().reshape(crate::layout::pad(extent, 1)).map(crate::$view::new)
            }

            /// The elements as rows that start `pitch_bytes` apart. The last row needs no padding.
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

pub(crate) use {addressed, destination, flat, readable, source, writable};
