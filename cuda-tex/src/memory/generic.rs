//! What lets a function take any device memory, and a user's own type stand for some.

use std::rc::Rc;
use std::sync::Arc;

use bytemuck::Pod;

use crate::{Region, RegionMut, Texel, View, ViewMut};

/// Linear memory with `N` axes: every owner and view of it, and any type of yours that holds some.
///
/// The [`View`] goes to a copy, a launch or a texture, tracked and checked like its owner.
///
/// ```
/// use cuda_tex::{AsView, AsViewMut, Buffer, Pitched, Result, Stream, View, ViewMut};
/// # let stream = cuda_tex::fake::Gpu::new().context()?.stream()?;
///
/// struct Mask(Pitched<u8, 2>);
///
/// impl AsView<2> for Mask {
///     type Element = u8;
///     fn as_view(&self) -> View<'_, u8, 2> { self.0.as_view() }
/// }
///
/// impl AsViewMut<2> for Mask {
///     fn as_view_mut(&mut self) -> ViewMut<'_, u8, 2> { self.0.as_view_mut() }
/// }
///
/// fn top_row<I: AsView<2>>(stream: &Stream, image: &I) -> Result<Vec<I::Element>> {
///     image.as_view().layer(0)?.to_vec(stream)
/// }
///
/// let buffer = Buffer::from_slice(&stream, &[1_u8, 2, 3, 4])?;
/// let mut mask = Mask(Pitched::zeroed(&stream, [2, 2])?);
/// stream.copy(&buffer.view([2, 2])?, &mut mask.as_view_mut())?;
/// assert_eq!(top_row(&stream, &mask)?, [1, 2]);
/// assert_eq!(top_row(&stream, &buffer.view([1, 4])?)?, [1]);
/// # Ok::<(), cuda_tex::Error>(())
/// ```
pub trait AsView<const N: usize> {
    /// The type of its elements.
    type Element: Pod;

    /// All of it, to read.
    fn as_view(&self) -> View<'_, Self::Element, N>;
}

/// [`AsView`], for memory that can be written.
///
/// To lend a part of what you hold, use the methods of [`ViewMut`] whose names start with `into_`.
pub trait AsViewMut<const N: usize>: AsView<N> {
    /// All of it, to write.
    fn as_view_mut(&mut self) -> ViewMut<'_, Self::Element, N>;
}

/// [`AsView`] for arrays: every kind of array with `N` axes, its regions, and any type of yours that
/// holds one. Layers and faces count as an axis.
pub trait AsRegion<const N: usize> {
    /// The type of its elements.
    type Element: Texel;

    /// All of it, to read.
    fn as_region(&self) -> Region<'_, Self::Element, N>;
}

/// [`AsRegion`], for an array that can be written.
pub trait AsRegionMut<const N: usize>: AsRegion<N> {
    /// All of it, to write.
    fn as_region_mut(&mut self) -> RegionMut<'_, Self::Element, N>;
}

/// Implements a trait for pointers to its implementers, since no coercion reaches a generic parameter.
macro_rules! pointers {
    ($trait:ident::$method:ident -> $part:ident: $($pointer:ty),*) => {$(
        impl<M: $trait<N> + ?Sized, const N: usize> $trait<N> for $pointer {
            type Element = M::Element;

            #[inline]
            fn $method(&self) -> $part<'_, M::Element, N> {
                M::$method(self)
            }
        }
    )*};
    (mut $trait:ident::$method:ident -> $part:ident: $($pointer:ty),*) => {$(
        impl<M: $trait<N> + ?Sized, const N: usize> $trait<N> for $pointer {
            #[inline]
            fn $method(&mut self) -> $part<'_, M::Element, N> {
                M::$method(self)
            }
        }
    )*};
}

pointers!(AsView::as_view -> View: &M, &mut M, Box<M>, Rc<M>, Arc<M>);
pointers!(AsRegion::as_region -> Region: &M, &mut M, Box<M>, Rc<M>, Arc<M>);
pointers!(mut AsViewMut::as_view_mut -> ViewMut: &mut M, Box<M>);
pointers!(mut AsRegionMut::as_region_mut -> RegionMut: &mut M, Box<M>);
