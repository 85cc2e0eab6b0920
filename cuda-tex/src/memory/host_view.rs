//! Host memory with a shape.

mod arrange;
mod rows;
#[cfg(any(feature = "image", feature = "ndarray"))]
pub(super) mod strides;

use std::marker::PhantomData;

use bytemuck::Pod;

use crate::copy::{HostPlace, Place, element_bytes};
use crate::layout::{Channels, byte_size, pad, unpad};
use crate::{Destination, Error, Result, Side, Source};

/// Host memory read as a box with `N` axes. It is checked when it is made.
///
/// It lies over a slice or, with the features `image` and `ndarray`, over those crates' types. It may
/// have any strides, and only describes the memory: the copy does the work, and never touches a gap.
///
/// ```
/// use cuda_tex::{Array, HostView, HostViewMut};
/// # let stream = cuda_tex::fake::Gpu::new().context()?.stream()?;
///
/// // An RGB frame with padded rows, stored bottom row first.
/// let frame = [1, 2, 3, 0, 4, 5, 6];
/// let rgb = HostView::<[u8; 3], 2>::from_bytes(&frame, [1, 2], 4)?;
/// let image = Array::from_view(&stream, rgb.flipped(1).with_alpha(255))?;
/// assert_eq!(image.to_vec(&stream)?, [[4, 5, 6, 255], [1, 2, 3, 255]]);
///
/// let mut pixels = [[0; 3]; 2];
/// stream.copy(&image, &mut HostViewMut::new(&mut pixels, [1, 2])?.without_alpha())?;
/// assert_eq!(pixels, [[4, 5, 6], [1, 2, 3]]);
/// # Ok::<(), cuda_tex::Error>(())
/// ```
///
/// A view that would leave its memory is refused:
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

/// A [`HostView`] that can be written. A copy leaves its gaps alone. No two of its elements share a
/// byte.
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
            ///
            /// # Errors
            /// [`Length`](crate::Error::Length) if `data` has another number of elements.
            pub fn new(data: &'a $($mut)? [T], extent: [usize; N]) -> Result<Self> {
                HostPlace::$borrow(data).reshape(pad(extent, 1)).map(Self::over)
            }

            /// Rows that start `pitch_bytes` apart. Each slice of a volume follows the last row of
            /// the one before; for any other spacing, take a region of a taller view.
            ///
            /// # Errors
            /// [`PitchTooSmall`](crate::Error::PitchTooSmall) if a row is longer than the pitch;
            /// [`TooShort`](crate::Error::TooShort) if the rows do not fit.
            pub fn pitched(
                data: &'a $($mut)? [T],
                extent: [usize; N],
                pitch_bytes: usize,
            ) -> Result<Self> {
                Self::from_bytes(bytemuck::$cast(data), extent, pitch_bytes)
            }

            /// As [`pitched`](Self::pitched), over bytes with any alignment and any pitch.
            ///
            /// # Errors
            /// As for [`pitched`](Self::pitched).
            pub fn from_bytes(
                bytes: &'a $($mut)? [u8],
                extent: [usize; N],
                pitch_bytes: usize,
            ) -> Result<Self> {
                let (size, extent) = (element_bytes::<T>(), pad(extent, 1));
                HostPlace::$borrow(bytes).repitch(size, extent, pitch_bytes, extent[1]).map(Self::over)
            }

            /// Elements that are `strides_bytes` apart along each axis, with any alignment.
            ///
            /// The element with the lowest address starts `data`. That is the last along an axis whose
            /// stride is negative.
            ///
            /// # Errors
            /// [`TooShort`](crate::Error::TooShort) if the elements reach past the end of `data`. A
            /// view to write gives [`OverlapsItself`](crate::Error::OverlapsItself) if two of them
            /// share a byte.
            pub fn strided<S: Pod>(
                data: &'a $($mut)? [S],
                extent: [usize; N],
                strides_bytes: [isize; N],
            ) -> Result<Self> {
                let channels = Channels::one(element_bytes::<T>());
                let all = HostPlace::$borrow(data);
                all.restride(pad(extent, 1), pad(strides_bytes, 0), channels).map(Self::over)
            }

            /// The size in elements, width first.
            pub fn extent(&self) -> [usize; N] {
                unpad(self.place.layout().extent())
            }

            /// The distance from the start of one row to the start of the next.
            pub fn pitch_bytes(&self) -> usize {
                self.place.layout().pitch_bytes()
            }

            /// The distance from one element to the next along each axis.
            pub fn strides_bytes(&self) -> [isize; N] {
                unpad(self.place.layout().strided().expect("it has addresses").strides_bytes)
            }

            /// The box of `extent` at `origin`.
            ///
            /// # Errors
            /// [`OutOfBounds`](crate::Error::OutOfBounds) if the box reaches outside.
            pub fn $region(
                &$($mut)? self,
                origin: [usize; N],
                extent: [usize; N],
            ) -> Result<$view<$life, T, N>> {
                self.place.region(Side::$side, pad(origin, 0), pad(extent, 1)).map($view::over)
            }
        }

        impl<'a, S: Pod, const C: usize, const N: usize> $view<'a, [S; C], N> {
            /// One packed plane for each channel, one after another. `extent` must use exactly all of
            /// `data`.
            ///
            /// # Errors
            /// [`Length`](crate::Error::Length) if `data` has another number of elements.
            pub fn planar(data: &'a $($mut)? [S], extent: [usize; N]) -> Result<Self> {
                let (extent, bytes) = (pad(extent, 1), element_bytes::<[S; C]>() / C);
                let (needed, given) = (byte_size(extent, size_of::<[S; C]>())? / bytes, data.len());
                if needed != given {
                    return Err(Error::Length { extent, needed, given });
                }
                let [width, height, _] = extent;
                let strides_bytes = [1, width, width * height].map(|it| (it * bytes) as isize);
                let channels = Channels { count: C, bytes, stride_bytes: (given / C * bytes) as isize };
                HostPlace::$borrow(data).restride(extent, strides_bytes, channels).map(Self::over)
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
                view.field("strides_bytes", &self.strides_bytes()).finish()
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
