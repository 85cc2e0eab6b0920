//! Host views of `ndarray`'s arrays.

#![allow(unsafe_code, reason = "borrows elements that no one slice covers")]

use bytemuck::Pod;
use ndarray::{ArrayView, ArrayViewMut, Dim, Dimension};

use super::host_view::strides::Strides;
use crate::context::HostPointer;
use crate::copy::{HostPlace, element_bytes};
use crate::layout::{Layout, Space, pad};
use crate::{HostView, HostViewMut, Result};

macro_rules! from_ndarray {
    ($view:ident, $array:ident, $pointer:ident, $writable:literal, $(#[$more:meta])*) => {
        impl<'a, T: Pod, const N: usize> $view<'a, T, N> {
            /// A view of an `ndarray` array, whose last axis is the width: shape `(h, w)` is extent
            /// `[w, h]`.
            ///
            /// Any box cut from an array in standard layout works, with no copy. One that is
            /// transposed, reversed or broadcast, or that steps along its last axis, is refused.
            /// For an `ArrayD`, call `into_dimensionality` first.
            $(#[$more])*
            pub fn from_ndarray(array: impl Into<$array<'a, T, Dim<[usize; N]>>>) -> Result<Self>
            where
                Dim<[usize; N]>: Dimension,
            {
                Self::of_scalars(array.into(), None)
            }

            /// A `T` is `channels` of `S`, or else is `S`.
            #[allow(unused_mut, reason = "only the mutable view needs it")]
            fn of_scalars<S: Pod, D: Dimension>(
                mut array: $array<'a, S, D>,
                channels: Option<usize>,
            ) -> Result<Self> {
                // These refuse, as they are compiled, more than 3 axes and elements of no bytes.
                let _ = (pad([0; N], 0), element_bytes::<T>());
                let (shape, strides) = (array.shape(), array.strides());
                let strides = Strides { shape, strides, scalar_bytes: size_of::<S>(), channels };
                let (size, extent, pitch_bytes, slice_rows) = strides.rows()?;
                // `ndarray` has checked the bounds, and does not tell what they were.
                let unbounded = Layout::of_bytes(Space::Host, 0, isize::MAX as usize);
                let layout = unbounded.repitch(size, extent, pitch_bytes, slice_rows)?;
                let start = HostPointer::new(array.$pointer());
                // SAFETY: `layout` has exactly the elements of `array`, whose borrow for `'a`
                // passes to the view.
                Ok(Self::over(unsafe { HostPlace::from_raw(start, layout, $writable) }))
            }
        }

        impl<'a, S: Pod, const C: usize, const N: usize> $view<'a, [S; C], N> {
            /// As [`from_ndarray`](Self::from_ndarray), but the last axis holds the `C` channels of
            /// each element: shape `(h, w, 4)` is extent `[w, h]` of `[S; 4]`.
            pub fn from_ndarray_channels<D>(array: impl Into<$array<'a, S, D>>) -> Result<Self>
            where
                D: Dimension<Smaller = Dim<[usize; N]>>,
            {
                Self::of_scalars(array.into(), Some(C))
            }
        }
    };
}

from_ndarray! {
    HostView, ArrayView, as_ptr, false,
    ///
    /// ```
    /// use cuda_tex::{Array, HostView, HostViewMut};
    /// use ndarray::{Array2, array, s};
    /// # let stream = cuda_tex::fake::Gpu::new().context()?.stream()?;
    ///
    /// let table = array![[1, 2, 3, 4], [5, 6, 7, 8]];
    /// let mut image = Array::<i32, 2>::zeroed(&stream, [3, 2])?;
    /// stream.copy(&HostView::from_ndarray(table.slice(s![.., 1..]))?, &mut image)?;
    ///
    /// let mut back = Array2::zeros((2, 3));
    /// stream.copy(&image, &mut HostViewMut::from_ndarray(&mut back)?)?;
    /// assert_eq!(back, array![[2, 3, 4], [6, 7, 8]]);
    /// assert!(HostView::from_ndarray(table.t()).is_err());
    /// # Ok::<(), cuda_tex::Error>(())
    /// ```
}
from_ndarray!(HostViewMut, ArrayViewMut, as_mut_ptr, true,);
