//! Borrowed parts of linear memory.

use std::marker::PhantomData;

use bytemuck::Pod;

use super::methods::{addressed, flat, readable, writable};
use crate::copy::Place;

/// A box with `N` axes in a [`Buffer`](crate::Buffer), [`Pitched`](crate::Pitched) or
/// [`Pinned`](crate::Pinned), to read. A kernel gets its address.
#[derive(Clone, Copy)]
pub struct View<'a, T, const N: usize>(Place<'a>, PhantomData<T>);

/// A [`View`] that can be written.
pub struct ViewMut<'a, T, const N: usize>(Place<'a>, PhantomData<T>);

macro_rules! over_a_place {
    ($($view:ident)*) => {$(
        impl<'a, T, const N: usize> $view<'a, T, N> {
            #[inline]
            pub(crate) fn new(place: Place<'a>) -> Self {
                assert_eq!(place.layout().element_bytes(), size_of::<T>());
                Self(place, PhantomData)
            }

            #[inline]
            pub(crate) fn as_place(&self) -> &Place<'a> {
                &self.0
            }
        }
    )*};
}
pub(super) use over_a_place;

over_a_place!(View ViewMut);

readable!(['a, T: Pod, const N: usize] View<'a, T, N>, N, View<'a>, |view| view.0);
addressed!([T: Pod, const N: usize] View<'_, T, N>);
flat!(['a, T: Pod] View<'a, T, 1>, View<'a>);

readable!([T: Pod, const N: usize] ViewMut<'_, T, N>, N, View<'_>, |view| view.0);
writable!([T: Pod, const N: usize] ViewMut<'_, T, N>, N, ViewMut);
addressed!([T: Pod, const N: usize] ViewMut<'_, T, N>);
flat!([T: Pod] ViewMut<'_, T, 1>, mut);
