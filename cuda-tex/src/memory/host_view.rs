//! Host memory with a shape.

#![allow(unsafe_code, reason = "reads rows of memory whose gaps may be another's")]

#[cfg(any(feature = "image", feature = "ndarray"))]
pub(super) mod strides;

use std::marker::PhantomData;
use std::slice;

use bytemuck::Pod;

use crate::copy::{HostPlace, Place, element_bytes};
use crate::layout::{pad, unpad};
use crate::{Destination, Result, Side, Source};

/// Host memory read as a box with `N` axes. It is checked when it is made.
///
/// It lies over a slice or, with the features `image` and `ndarray`, over those crates' types.
///
/// ```
/// use cuda_tex::HostView;
///
/// // Two rows of three, 16 bytes apart. The last row needs no padding.
/// assert!(HostView::pitched(&[0f32; 7], [3, 2], 16).is_ok());
/// let error = HostView::pitched(&[0f32; 6], [3, 2], 16).unwrap_err();
/// assert_eq!(error.to_string(), "the view needs 28 bytes, but its memory has 24 bytes");
/// ```
#[derive(Clone, Copy)]
pub struct HostView<'a, T, const N: usize> {
    /// INVARIANT: of `T`s, and not writable, so nothing changes them for `'a`.
    place: HostPlace<'a>,
    element: PhantomData<T>,
}

/// A [`HostView`] that can be written. A copy leaves the padding between its rows alone.
pub struct HostViewMut<'a, T, const N: usize> {
    /// INVARIANT: of `T`s, and writable.
    place: HostPlace<'a>,
    element: PhantomData<T>,
}

macro_rules! host_view {
    ($view:ident, [$($mut:tt)?], $cast:ident, $borrow:ident, $region:ident<$life:lifetime>, $side:ident) => {
        impl<'a, T: Pod, const N: usize> $view<'a, T, N> {
            pub(super) fn over(place: HostPlace<'a>) -> Self {
                assert_eq!(place.layout().element_bytes(), size_of::<T>());
                assert_eq!(place.is_writable(), Side::$side == Side::Destination);
                Self { place, element: PhantomData }
            }

            /// Packed rows. `extent` must use exactly all of `data`.
            pub fn new(data: &'a $($mut)? [T], extent: [usize; N]) -> Result<Self> {
                HostPlace::$borrow(data).reshape(pad(extent, 1)).map(Self::over)
            }

            /// Rows that start `pitch_bytes` apart. Each slice of a volume follows the last row of
            /// the one before; for any other spacing, take a region of a taller view.
            pub fn pitched(
                data: &'a $($mut)? [T],
                extent: [usize; N],
                pitch_bytes: usize,
            ) -> Result<Self> {
                Self::from_bytes(bytemuck::$cast(data), extent, pitch_bytes)
            }

            /// As [`pitched`](Self::pitched), over bytes with any alignment and any pitch.
            pub fn from_bytes(
                bytes: &'a $($mut)? [u8],
                extent: [usize; N],
                pitch_bytes: usize,
            ) -> Result<Self> {
                let (size, extent) = (element_bytes::<T>(), pad(extent, 1));
                HostPlace::$borrow(bytes).repitch(size, extent, pitch_bytes, extent[1]).map(Self::over)
            }

            /// The size in elements, width first.
            pub fn extent(&self) -> [usize; N] {
                unpad(self.place.layout().extent())
            }

            /// The distance from the start of one row to the start of the next.
            pub fn pitch_bytes(&self) -> usize {
                self.place.layout().pitch_bytes()
            }

            /// The box of `extent` at `origin`.
            pub fn $region(
                &$($mut)? self,
                origin: [usize; N],
                extent: [usize; N],
            ) -> Result<$view<$life, T, N>> {
                self.place.region(Side::$side, pad(origin, 0), pad(extent, 1)).map($view::over)
            }
        }

        impl<T: Pod, const N: usize> Source for $view<'_, T, N> {
            type Element = T;

            fn place(&self) -> Place<'_> {
                self.place.into()
            }
        }

        impl<T: Pod, const N: usize> std::fmt::Debug for $view<'_, T, N> {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                let mut view = f.debug_struct(stringify!($view));
                view.field("extent", &self.extent());
                view.field("pitch_bytes", &self.pitch_bytes()).finish()
            }
        }
    };
}

host_view!(HostView, [], cast_slice, shared, region<'a>, Source);
host_view!(HostViewMut, [mut], cast_slice_mut, exclusive, region_mut<'_>, Destination);

impl<T: Pod, const N: usize> Destination for HostViewMut<'_, T, N> {
    fn place_mut(&mut self) -> Place<'_> {
        self.place.into()
    }
}

impl<'a, T: Pod, const N: usize> HostView<'a, T, N> {
    /// The rows from first to last, each as its elements.
    pub fn rows(
        self,
    ) -> impl DoubleEndedIterator<Item = impl ExactSizeIterator<Item = T> + use<'a, T, N>> {
        let (start, layout) = (self.place.memory().start, *self.place.layout());
        layout.row_addresses().map(move |row| {
            // SAFETY: these are the bytes of one row's elements, which are shared for `'a`.
            let row: &'a [u8] = unsafe { slice::from_raw_parts(start.at(row), layout.row_bytes()) };
            row.chunks_exact(size_of::<T>()).map(bytemuck::pod_read_unaligned)
        })
    }
}
