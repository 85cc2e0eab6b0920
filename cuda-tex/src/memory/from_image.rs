//! Host views of `image`'s buffers.

use std::ops::{Deref, DerefMut};

use bytemuck::Pod;
use image::{FlatSamples, ImageBuffer, Luma, LumaA, Pixel, Rgb, Rgba};

use super::host_view::strides::Strides;
use crate::copy::{HostPlace, element_bytes};
use crate::{HostView, HostViewMut, Result};

/// A pixel type of the `image` crate, with the element that a host view has for it.
pub trait ImagePixel: Pixel<Subpixel: Pod> {
    /// Its channels as plain data. Code that uses one of another size does not compile.
    type Element: Pod;
}

macro_rules! pixels {
    ($($pixel:ident: $element:ty),*) => {$(
        impl<S: Pod> ImagePixel for $pixel<S>
        where
            Self: Pixel<Subpixel = S>,
        {
            type Element = $element;
        }
    )*};
}

pixels!(Luma: S, LumaA: [S; 2], Rgb: [S; 3], Rgba: [S; 4]);

macro_rules! from_image {
    ($view:ident, [$($mut:tt)?], $deref:ident, $borrow:ident, $(#[$more:meta])*) => {
        impl<'a, T: Pod> $view<'a, T, 2> {
            /// A view of an `image` buffer. For a part of it, take a region.
            ///
            /// | Pixel | `Luma<S>` | `LumaA<S>` | `Rgb<S>` | `Rgba<S>` |
            /// |---|---|---|---|---|
            /// | Element | `S` | `[S; 2]` | `[S; 3]` | `[S; 4]` |
            ///
            /// No array holds three channels: see [`HostView::with_alpha`] and
            /// [`HostViewMut::without_alpha`].
            $(#[$more])*
            ///
            /// # Errors
            /// [`TooShort`](crate::Error::TooShort) if its container is shorter than the image.
            pub fn from_image<P, C>(image: &'a $($mut)? ImageBuffer<P, C>) -> Result<Self>
            where
                P: ImagePixel<Element = T>,
                C: $deref<Target = [P::Subpixel]>,
            {
                const {
                    let channels = P::CHANNEL_COUNT as usize;
                    assert!(size_of::<T>() == channels * size_of::<P::Subpixel>());
                }
                let extent = [image.width() as usize, image.height() as usize, 1];
                let pitch_bytes = extent[0].saturating_mul(size_of::<T>());
                // The container may be longer than the image.
                let samples: &'a $($mut)? [P::Subpixel] = image;
                let all = HostPlace::$borrow(samples);
                all.repitch(size_of::<T>(), extent, pitch_bytes, extent[1]).map(Self::over)
            }
        }

        impl<'a, S: Pod, const C: usize> $view<'a, [S; C], 2> {
            /// A view of `image`'s strided samples, in any layout: padded, planar, column-major
            /// or with gaps.
            ///
            /// # Errors
            /// [`Axes`](crate::Error::Axes) if it does not have `C` channels;
            /// [`TooShort`](crate::Error::TooShort) if its samples end too soon. A view to write
            /// gives [`OverlapsItself`](crate::Error::OverlapsItself) if two samples share memory.
            pub fn from_samples(flat: FlatSamples<&'a $($mut)? [S]>) -> Result<Self> {
                let (channels, width, height) = flat.extents();
                let (channel, column, row) = flat.strides_cwh();
                let signed = |stride| isize::try_from(stride).unwrap_or(isize::MAX);
                let strides = Strides {
                    shape: &[height, width, channels],
                    strides: &[row, column, channel].map(signed),
                    scalar_bytes: element_bytes::<[S; C]>() / C,
                    channels: Some(C),
                };
                let (extent, strides_bytes, channels) = strides.terms(2)?;
                let all = HostPlace::$borrow(flat.samples);
                all.restride(extent, strides_bytes, channels).map(Self::over)
            }
        }
    };
}

from_image! {
    HostView, [], Deref, shared,
    ///
    /// ```
    /// use cuda_tex::{Array, HostView, HostViewMut};
    /// use image::{Rgba, RgbaImage};
    /// # let stream = cuda_tex::fake::Gpu::new().context()?.stream()?;
    ///
    /// let photo = RgbaImage::from_fn(64, 48, |x, y| Rgba([x as u8, y as u8, 0, 255]));
    /// let array = Array::from_view(&stream, HostView::from_image(&photo)?)?;
    ///
    /// let mut back = RgbaImage::new(64, 48);
    /// stream.copy(&array, &mut HostViewMut::from_image(&mut back)?)?;
    /// assert_eq!(back, photo);
    /// # Ok::<(), cuda_tex::Error>(())
    /// ```
}
from_image!(HostViewMut, [mut], DerefMut, exclusive,);
