//! Host slices with a shape.

use std::marker::PhantomData;

use bytemuck::Pod;

use crate::copy::{HostBytes, Memory, Place, element_bytes};
use crate::layout::{Layout, pad, unpad};
use crate::{Destination, Result, Side, Source};

/// A host slice read as a box with `N` axes. It is checked when it is made.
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
    bytes: &'a [u8],
    /// INVARIANT: it lies inside `bytes`.
    layout: Layout,
    element: PhantomData<T>,
}

/// A [`HostView`] that can be written. A copy leaves the padding between its rows alone.
pub struct HostViewMut<'a, T, const N: usize> {
    bytes: &'a mut [u8],
    /// INVARIANT: it lies inside `bytes`.
    layout: Layout,
    element: PhantomData<T>,
}

macro_rules! host_view {
    ($view:ident, [$($mut:tt)?], $cast:ident, $region:ident<$life:lifetime>, $side:ident) => {
        impl<'a, T: Pod, const N: usize> $view<'a, T, N> {
            /// Packed rows. `extent` must use exactly all of `data`.
            pub fn new(data: &'a $($mut)? [T], extent: [usize; N]) -> Result<Self> {
                let layout = data.place().layout.reshape(pad(extent, 1))?;
                Ok(Self { bytes: bytemuck::$cast(data), layout, element: PhantomData })
            }

            /// Rows that start `pitch_bytes` apart. Each slice of a volume follows the last row of
            /// the one before; for any other spacing, take a region of a taller view.
            pub fn pitched(data: &'a $($mut)? [T], extent: [usize; N], pitch_bytes: usize) -> Result<Self> {
                Self::from_bytes(bytemuck::$cast(data), extent, pitch_bytes)
            }

            /// As [`pitched`](Self::pitched), over bytes with any alignment and any pitch.
            pub fn from_bytes(bytes: &'a $($mut)? [u8], extent: [usize; N], pitch_bytes: usize) -> Result<Self> {
                let layout = bytes.place().repitch(element_bytes::<T>(), pad(extent, 1), pitch_bytes)?.layout;
                Ok(Self { bytes, layout, element: PhantomData })
            }

            /// The size in elements, width first.
            pub fn extent(&self) -> [usize; N] {
                unpad(self.layout.extent)
            }

            /// The distance from the start of one row to the start of the next.
            pub fn pitch_bytes(&self) -> usize {
                self.layout.pitch_bytes()
            }

            /// The box of `extent` at `origin`.
            pub fn $region(&$($mut)? self, origin: [usize; N], extent: [usize; N]) -> Result<$view<$life, T, N>> {
                let layout = self.layout.region(Side::$side, pad(origin, 0), pad(extent, 1))?;
                Ok($view { bytes: self.bytes, layout, element: PhantomData })
            }
        }

        impl<T: Pod, const N: usize> Source for $view<'_, T, N> {
            type Element = T;

            fn place(&self) -> Place<'_> {
                Place { layout: self.layout, memory: Memory::Host(HostBytes::shared(self.bytes)) }
            }
        }

        impl<T: Pod, const N: usize> std::fmt::Debug for $view<'_, T, N> {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                let mut view = f.debug_struct(stringify!($view));
                view.field("extent", &self.extent()).field("pitch_bytes", &self.pitch_bytes()).finish()
            }
        }
    };
}

host_view!(HostView, [], cast_slice, region<'a>, Source);
host_view!(HostViewMut, [mut], cast_slice_mut, region_mut<'_>, Destination);

impl<T: Pod, const N: usize> Destination for HostViewMut<'_, T, N> {
    fn place_mut(&mut self) -> Place<'_> {
        Place {
            layout: self.layout,
            memory: Memory::Host(HostBytes::exclusive(self.bytes)),
        }
    }
}

impl<'a, T: Pod, const N: usize> HostView<'a, T, N> {
    /// The rows from first to last, each as its elements.
    pub fn rows(
        self,
    ) -> impl DoubleEndedIterator<Item = impl ExactSizeIterator<Item = T> + use<'a, T, N>> {
        let Layout {
            element_bytes,
            extent: [width, height, depth],
            site,
        } = self.layout;
        let count = if width == 0 { 0 } else { height * depth };
        (0..count).map(move |row| {
            let start = site
                .advance(element_bytes, [0, row % height, row / height])
                .address();
            let row = &self.bytes[start as usize..][..width * element_bytes];
            row.chunks_exact(size_of::<T>())
                .map(bytemuck::pod_read_unaligned)
        })
    }
}
