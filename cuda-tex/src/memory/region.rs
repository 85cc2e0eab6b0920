//! Borrowed parts of arrays.

use std::marker::PhantomData;

use bytemuck::Pod;

use super::methods::{readable, writable};
use super::view::over_a_place;
use crate::copy::Place;

/// A box with `N` axes in an array, to read: a part, a mipmap level, a layer or a face.
#[derive(Clone, Copy)]
pub struct Region<'a, T, const N: usize>(Place<'a>, PhantomData<T>);

/// A [`Region`] that can be written.
pub struct RegionMut<'a, T, const N: usize>(Place<'a>, PhantomData<T>);

over_a_place!(Region RegionMut);

readable!(['a, T: Pod, const N: usize] Region<'a, T, N>, N, Region<'a>, |region| region.0);
readable!([T: Pod, const N: usize] RegionMut<'_, T, N>, N, Region<'_>, |region| region.0);
writable!([T: Pod, const N: usize] RegionMut<'_, T, N>, N, RegionMut);
