//! The same host memory in another order, or as other elements. None of these moves a byte.

use bytemuck::Pod;

use super::{HostView, HostViewMut};
use crate::copy::element_bytes;
use crate::layout::pad;
use crate::{Axis, Error, Result, Side};

macro_rules! arrange {
    ($($view:ident)*) => {$(
        impl<'a, T: Pod, const N: usize> $view<'a, T, N> {
            /// Last element first along `axis`. Axis 0 is the width, so `flipped(1)` turns an image
            /// upside down. An axis that the view lacks is 1 long, and nothing changes.
            #[must_use]
            pub fn flipped(self, axis: usize) -> Self {
                Self::over(self.place.flipped(axis))
            }

            /// With the axes in reverse order, as for data in Fortran order.
            #[must_use]
            pub fn transposed(self) -> Self {
                Self::over(self.place.swapped(0, N - 1))
            }

            /// The first of every `steps` elements along each axis.
            ///
            /// # Errors
            /// [`ZeroStep`](crate::Error::ZeroStep) if a step is 0.
            pub fn stepped(self, steps: [usize; N]) -> Result<Self> {
                match steps.iter().position(|&step| step == 0) {
                    Some(axis) => Err(Error::ZeroStep { axis: Axis::ALL[axis] }),
                    None => Ok(Self::over(self.place.stepped(pad(steps, 1)))),
                }
            }

            /// The same memory as elements of `U`, such as [`UChar4`](crate::UChar4) for `[u8; 4]`.
            ///
            /// If `U` has another size, the width rescales. The bytes of each row must then be side by
            /// side, and a whole number of `U`s.
            ///
            /// # Errors
            /// [`CastSize`](crate::Error::CastSize) if `U`s do not fill a row;
            /// [`Unsupported`](crate::Error::Unsupported) if its bytes are not side by side.
            pub fn cast<U: Pod>(self) -> Result<$view<'a, U, N>> {
                self.place.cast_rows(element_bytes::<U>(), 1).map($view::over)
            }
        }
    )*};
}

arrange!(HostView HostViewMut);

/// A layout has room for an alpha of this size.
const fn require_channel<S>() {
    const { assert!(size_of::<S>() <= 8, "a channel takes at most 8 bytes") };
}

impl<'a, S: Pod, const N: usize> HostView<'a, [S; 3], N> {
    /// Three channels read as four, the last of which is `alpha`. No array has three.
    #[must_use]
    pub fn with_alpha(self, alpha: S) -> HostView<'a, [S; 4], N> {
        require_channel::<S>();
        HostView::over(self.place.with_alpha(bytemuck::bytes_of(&alpha)))
    }
}

impl<'a, S: Pod, const N: usize> HostViewMut<'a, [S; 3], N> {
    /// A destination for four channels, which keeps the first three. As a source, its fourth is zero.
    #[must_use]
    pub fn without_alpha(self) -> HostViewMut<'a, [S; 4], N> {
        require_channel::<S>();
        HostViewMut::over(self.place.with_alpha(bytemuck::bytes_of(&S::zeroed())))
    }
}

impl<T: Pod, const N: usize> HostViewMut<'_, T, N> {
    /// As [`region_mut`](Self::region_mut), for as long as this one's borrow.
    ///
    /// # Errors
    /// [`OutOfBounds`](crate::Error::OutOfBounds) if the box reaches outside.
    pub fn into_region(self, origin: [usize; N], extent: [usize; N]) -> Result<Self> {
        self.place.region(Side::Destination, pad(origin, 0), pad(extent, 1)).map(Self::over)
    }
}
