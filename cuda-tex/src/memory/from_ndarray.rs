//! Host views of `ndarray`'s arrays.

#![allow(unsafe_code, reason = "borrows elements that no one slice covers")]

use bytemuck::Pod;
use ndarray::{ArrayView, ArrayViewMut, Dim, Dimension, IxDyn};

use super::host_view::strides::Strides;
use crate::context::HostPointer;
use crate::copy::{HostPlace, element_bytes};
use crate::layout::{Layout, Space, pad};
use crate::{HostView, HostViewMut, Result};

/// The dimensions of an array that may have `N` axes. Users cannot name this trait.
pub trait HasAxes<const N: usize> {}

impl<const N: usize> HasAxes<N> for Dim<[usize; N]> {}
impl<const N: usize> HasAxes<N> for IxDyn {}

macro_rules! from_ndarray {
    ($view:ident, $array:ident, $pointer:ident, $writable:literal, $(#[$more:meta])*) => {
        impl<'a, T: Pod, const N: usize> $view<'a, T, N> {
            /// A view of an `ndarray` array, whose last axis is the width: shape `(h, w)` is extent
            /// `[w, h]`.
            ///
            /// Any layout works, with no copy: sliced, stepped, reversed, transposed, in Fortran order
            /// or broadcast. An `ArrayD` must have `N` axes.
            $(#[$more])*
            ///
            /// # Errors
            /// [`Axes`](crate::Error::Axes) if an `ArrayD` does not have `N` axes.
            pub fn from_ndarray<D>(array: impl Into<$array<'a, T, D>>) -> Result<Self>
            where
                D: Dimension + HasAxes<N>,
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
                let (extent, strides_bytes, channels) = strides.terms(N)?;
                // `ndarray` has checked the bounds, and does not tell what they were.
                let unbounded = Layout::of_bytes(Space::Host, 0, isize::MAX as usize);
                let layout = unbounded.restride(extent, strides_bytes, channels)?;
                // It points to its first element, and the layout starts at its lowest byte.
                let start = HostPointer::new(array.$pointer().wrapping_byte_sub(layout.address() as usize));
                // SAFETY: `layout` has exactly the elements of `array`, whose borrow for `'a`
                // passes to the view. No two elements of a mutable array are the same.
                Ok(Self::over(unsafe { HostPlace::from_raw(start, layout, $writable) }))
            }
        }

        impl<'a, S: Pod, const C: usize, const N: usize> $view<'a, [S; C], N> {
            /// As [`from_ndarray`](Self::from_ndarray), but the last axis holds the `C` channels of
            /// each element: shape `(h, w, 4)` is extent `[w, h]` of `[S; 4]`. For planes of shape
            /// `(4, h, w)`, pass `array.view().permuted_axes([1, 2, 0])`.
            ///
            /// # Errors
            /// [`Axes`](crate::Error::Axes) if the last axis is not `C` long, or there are not `N`
            /// before it.
            pub fn from_ndarray_channels<D>(array: impl Into<$array<'a, S, D>>) -> Result<Self>
            where
                D: Dimension<Smaller: HasAxes<N>>,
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
    ///
    /// let columns = Array::from_view(&stream, HostView::from_ndarray(table.t())?)?;
    /// assert_eq!(columns.to_vec(&stream)?, [1, 5, 2, 6, 3, 7, 4, 8]);
    /// # Ok::<(), cuda_tex::Error>(())
    /// ```
}
from_ndarray!(HostViewMut, ArrayViewMut, as_mut_ptr, true,);
