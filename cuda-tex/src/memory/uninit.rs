//! Allocation that skips the first fill.

#![allow(unsafe_code, reason = "declares the constructors that users must vouch for")]

use bytemuck::Pod;

use super::array::allocate;
use crate::{Array, Buffer, Cubemap, LayeredArray, LayeredCubemap, Pitched, Result, Stream, Texel};

macro_rules! uninit {
    ($([$($generics:tt)*] $type:ty, $size:ty, $allocate:expr;)*) => {$(
        impl<$($generics)*> $type {
            /// As [`zeroed`](Self::zeroed), but the memory keeps whatever was there before.
            ///
            /// # Safety
            /// Each element must be written before it is read.
            ///
            /// # Errors
            /// As for [`zeroed`](Self::zeroed).
            pub unsafe fn uninit(stream: &Stream, size: $size) -> Result<Self> {
                $allocate(stream, size)
            }
        }
    )*};
}

uninit! {
    [T: Pod] Buffer<T>, usize, Self::allocate;
    [T: Pod, const N: usize] Pitched<T, N>, [usize; N], |stream, size| Self::allocate(stream, size, false);
    [T: Texel, const N: usize] Array<T, N>, [usize; N], allocate;
    [T: Texel, const N: usize] LayeredArray<T, N>, [usize; N], allocate;
    [T: Texel] Cubemap<T>, usize, allocate;
    [T: Texel] LayeredCubemap<T>, [usize; 2], allocate;
}
