//! The methods that all kinds of memory share. They are inherent, so that users import no trait.

mod linear;

pub(crate) use linear::{addressed, flat, slice};

use crate::copy::{Place, copy};
use crate::{Error, Result, Source, Stream, Texel};

/// Copies packed host elements to `to`, which they must fill exactly.
pub(super) fn write(stream: &Stream, data: Place<'_>, to: Place<'_>) -> Result<()> {
    copy(stream, data.reshape(to.layout().extent())?, to)
}

/// Refuses a slice that would not fill `extent`, before anything is allocated for it.
pub(super) fn require_length(data: Place<'_>, extent: [usize; 3]) -> Result<()> {
    data.reshape(extent).map(drop)
}

/// As [`require_length`], for a `level` of `texels`.
pub(super) fn require_texels<T: Texel>(data: &[T], texels: [usize; 3], level: usize) -> Result<()> {
    let blocks = T::FORMAT.elements(texels);
    require_length(data.place(), blocks).map_err(|error| match error {
        Error::Length { given, .. } if T::FORMAT.encoding.is_compressed() => {
            Error::Blocks { level, texels, blocks, given }
        }
        other => other,
    })
}

/// Makes `$type`, whose `$place` is a box of `T`s with `$axes` axes, a source that lends `$part`s.
macro_rules! source {
    (
        [$($generics:tt)*] $type:ty,
        $axes:expr, $part:ident<$life:lifetime>, |$this:ident| $place:expr
    ) => {
        crate::memory::methods::lend_whole!([$($generics)*] $type, $axes, $part<$life>);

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

            /// The context that the memory belongs to.
            pub fn context(&self) -> &$life crate::Context {
                self.whole().memory().resource().expect("it is not borrowed host memory").context()
            }

            /// The size in elements, width first.
            pub fn extent(&self) -> [usize; $axes] {
                crate::layout::unpad(crate::Source::place(self).layout().extent())
            }

            /// The box of `extent` at `origin`, to copy from.
            ///
            /// # Errors
            /// [`OutOfBounds`](crate::Error::OutOfBounds) if the box reaches outside.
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
            ///
            /// # Errors
            /// [`Length`](crate::Error::Length) if `data` has another number of elements.
            pub fn read(&self, stream: &crate::Stream, data: &mut [T]) -> crate::Result<()> {
                let from = crate::Source::place(self);
                let to = crate::Destination::place_mut(data).reshape(from.layout().extent())?;
                crate::copy::copy(stream, from, to)
            }

            /// Copies every element into a new vector, row after row. This waits for the stream.
            ///
            /// # Errors
            /// [`OutOfHostMemory`](crate::Error::OutOfHostMemory) if there is no room for the
            /// vector.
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
        crate::memory::methods::lend_whole!([$($generics)*] $type, $axes, $part);

        impl<$($generics)*> crate::Destination for $type {
            fn place_mut(&mut self) -> crate::copy::Place<'_> {
                crate::Source::place(self)
            }
        }

        impl<$($generics)*> $type {
            /// The box of `extent` at `origin`, to copy to.
            ///
            /// # Errors
            /// [`OutOfBounds`](crate::Error::OutOfBounds) if the box reaches outside.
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
            ///
            /// # Errors
            /// [`OutOfBounds`](crate::Error::OutOfBounds) if either box reaches outside;
            /// [`Overlap`](crate::Error::Overlap) if they overlap.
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
            ///
            /// # Errors
            /// [`Length`](crate::Error::Length) if `data` has another number of elements.
            pub fn write(&mut self, stream: &crate::Stream, data: &[T]) -> crate::Result<()> {
                use crate::Source;
                crate::memory::methods::write(stream, data.place(), Source::place(self))
            }

            /// Sets every element to `value`.
            ///
            /// # Errors
            /// Only the [common ones](crate::Error).
            #[doc(alias("cudaMemset", "cudaMemset2D", "cudaMemset3D"))]
            pub fn fill(&mut self, stream: &crate::Stream, value: T) -> crate::Result<()> {
                crate::copy::fill(stream, crate::Source::place(self), bytemuck::bytes_of(&value))
            }
        }
    };
}

/// Gives a `source!` or `destination!` type the trait by which it lends all of itself as a `$part`,
/// and in linear memory its cast.
macro_rules! lend_whole {
    ([$($generics:tt)*] $type:ty, $axes:expr, View<$life:lifetime>) => {
        impl<$($generics)*> crate::AsView<{ $axes }> for $type {
            type Element = T;

            #[inline]
            fn as_view(&self) -> crate::View<'_, T, { $axes }> {
                crate::View::new(self.whole())
            }
        }

        impl<$($generics)*> $type {
            /// The same memory as elements of `U`, and tracked as the same memory.
            ///
            /// The width rescales. Each row must be a whole number of `U`s, and aligned for them.
            ///
            /// # Errors
            /// [`CastSize`](crate::Error::CastSize) if `U`s do not fill a row;
            /// [`CastAlignment`](crate::Error::CastAlignment) if a row is not aligned for them.
            #[doc(alias("reinterpret_cast", "transmute"))]
            pub fn cast<U: bytemuck::Pod>(
                &self,
            ) -> crate::Result<crate::View<$life, U, { $axes }>> {
                self.whole().cast_to::<U>().map(crate::View::new)
            }
        }
    };
    ([$($generics:tt)*] $type:ty, $axes:expr, ViewMut) => {
        impl<$($generics)*> crate::AsViewMut<{ $axes }> for $type {
            #[inline]
            fn as_view_mut(&mut self) -> crate::ViewMut<'_, T, { $axes }> {
                crate::ViewMut::new(self.whole())
            }
        }

        impl<$($generics)*> $type {
            /// As [`cast`](Self::cast), to write.
            ///
            /// # Errors
            /// As for [`cast`](Self::cast).
            pub fn cast_mut<U: bytemuck::Pod>(
                &mut self,
            ) -> crate::Result<crate::ViewMut<'_, U, { $axes }>> {
                self.whole().cast_to::<U>().map(crate::ViewMut::new)
            }
        }
    };
    ([$($generics:tt)*] $type:ty, $axes:expr, Region<$life:lifetime>) => {
        impl<$($generics)*> crate::AsRegion<{ $axes }> for $type where T: crate::Texel {
            type Element = T;

            fn as_region(&self) -> crate::Region<'_, T, { $axes }> {
                crate::Region::new(self.whole())
            }
        }
    };
    ([$($generics:tt)*] $type:ty, $axes:expr, RegionMut) => {
        impl<$($generics)*> crate::AsRegionMut<{ $axes }> for $type where T: crate::Texel {
            fn as_region_mut(&mut self) -> crate::RegionMut<'_, T, { $axes }> {
                crate::RegionMut::new(self.whole())
            }
        }
    };
}

pub(crate) use {destination, lend_whole, readable, source, writable};
