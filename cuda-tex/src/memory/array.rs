//! The typed arrays. An array has no address: the driver lays it out for fetches that are near
//! one another along any axis, and kernels reach it through textures and surfaces.

use std::marker::PhantomData;

use super::any_array::Typed;
use super::methods::{readable, require_length, require_texels, writable};
use crate::copy::zero;
use crate::layout::{format_of, pad, unpad};
use crate::{
    AnyArray, Face, HostView, Kind, Mipmapped, Region, RegionMut, Result, Source, Stream, Texel,
};

/// An array with `N` axes, from 1 to 3.
///
/// ```
/// use cuda_tex::{Array, Sampler};
/// # let gpu = cuda_tex::fake::Gpu::new();
/// # let stream = gpu.context()?.stream()?;
///
/// let mut image = Array::from_slice(&stream, [3, 2], &[1f32, 2., 3., 4., 5., 6.])?;
/// let texture = image.texture(Sampler::linear())?;
/// image.region_mut([0, 0], [1, 2])?.fill(&stream, 0.0)?;
/// assert_eq!(image.to_vec(&stream)?, [0., 2., 3., 0., 5., 6.]);
/// # assert_eq!(gpu.sample(texture.handle(), [1.0, 0.5, 0.0])[0], 1.0);
/// # Ok::<(), cuda_tex::Error>(())
/// ```
#[doc(alias("cudaArray_t", "CUarray", "cudaMallocArray", "cudaMalloc3DArray", "cuArray3DCreate"))]
pub struct Array<T, const N: usize>(AnyArray, PhantomData<T>);

/// Layers that are filtered apart. `N` counts the layer axis too: the size is `[width, layers]` or
/// `[width, height, layers]`.
///
/// ```
/// # let stream = cuda_tex::fake::Gpu::new().context()?.stream()?;
/// let mut frames = cuda_tex::LayeredArray::<u8, 3>::zeroed(&stream, [2, 2, 5])?;
/// frames.layer_mut(4)?.write(&stream, &[1, 2, 3, 4])?;
/// assert_eq!(frames.to_vec(&stream)?[16..], [1, 2, 3, 4]);
/// # Ok::<(), cuda_tex::Error>(())
/// ```
#[doc(alias = "cudaArrayLayered")]
pub struct LayeredArray<T, const N: usize>(AnyArray, PhantomData<T>);

/// Six square faces, fetched by direction. The size is the side, and the extent `[side, side, 6]`.
///
/// ```
/// use cuda_tex::{Cubemap, Face};
/// # let stream = cuda_tex::fake::Gpu::new().context()?.stream()?;
///
/// let mut sky = Cubemap::<f32>::zeroed(&stream, 1)?;
/// sky.face_mut(Face::PositiveY)?.fill(&stream, 1.0)?;
/// assert_eq!(sky.to_vec(&stream)?, [0., 0., 1., 0., 0., 0.]);
/// # Ok::<(), cuda_tex::Error>(())
/// ```
#[doc(alias = "cudaArrayCubemap")]
pub struct Cubemap<T>(AnyArray, PhantomData<T>);

/// Several cubemaps. The size is `[side, cubes]`, and the extent `[side, side, 6 * cubes]`.
pub struct LayeredCubemap<T>(AnyArray, PhantomData<T>);

/// [`Array`], [`LayeredArray`], [`Cubemap`] and [`LayeredCubemap`]. Only this crate implements it.
pub trait ArrayKind: Sized {
    /// The type of its elements.
    type Texel: Texel;
    /// What its constructors take, which can describe no illegal shape.
    type Size: Copy;
    /// Its kind, as a value.
    const KIND: Kind;

    #[doc(hidden)]
    fn extent_of(size: Self::Size) -> [usize; 3];
    #[doc(hidden)]
    fn wrap(array: Typed) -> Self;
}

/// An array of `size` that is not initialised.
pub(super) fn allocate<A: ArrayKind>(stream: &Stream, size: A::Size) -> Result<A> {
    allocate_texels(stream, format_of::<A::Texel>().texels(A::extent_of(size)))
}

fn allocate_texels<A: ArrayKind>(stream: &Stream, texels: [usize; 3]) -> Result<A> {
    Ok(A::wrap(Typed(AnyArray::allocate(stream, A::KIND, format_of::<A::Texel>(), texels)?)))
}

macro_rules! array_kind {
    ([$($generics:tt)*] $type:ty, $axes:expr, $kind:expr, |$size:ident: $size_type:ty| $extent:expr) => {
        impl<$($generics)*> ArrayKind for $type {
            type Texel = T;
            type Size = $size_type;
            const KIND: Kind = $kind;

            fn extent_of($size: $size_type) -> [usize; 3] {
                $extent
            }

            fn wrap(array: Typed) -> Self {
                Self(array.0, PhantomData)
            }
        }

        impl<$($generics)*> $type {
            /// An array whose bytes are all zero. Its size counts elements, which may be blocks.
            ///
            /// # Errors
            /// [`Empty`](crate::Error::Empty) if a side is 0,
            /// [`OverLimit`](crate::Error::OverLimit) if one is over the device's limit, and
            /// [`Unsupported`](crate::Error::Unsupported) for a compressed 1D array.
            pub fn zeroed(stream: &Stream, $size: $size_type) -> Result<Self> {
                let array: Self = allocate(stream, $size)?;
                zero(stream, array.place())?;
                Ok(array)
            }

            /// A copy of `data`, which holds the rows with no padding.
            ///
            /// # Errors
            /// As for [`zeroed`](Self::zeroed), and [`Length`](crate::Error::Length) if `data` has
            /// another number of elements.
            pub fn from_slice(stream: &Stream, $size: $size_type, data: &[T]) -> Result<Self> {
                require_length(data.place(), Self::extent_of($size))?;
                let mut array: Self = allocate(stream, $size)?;
                array.write(stream, data)?;
                Ok(array)
            }

            /// A copy of compressed `blocks`, with its size in `texels` as an image file gives it.
            ///
            /// A side need be no multiple of 4: its last blocks are then used in part. Regions and
            /// [`extent`](Self::extent) still count blocks.
            ///
            /// # Errors
            /// As for [`zeroed`](Self::zeroed), and [`Blocks`](crate::Error::Blocks) if that size
            /// takes another number of blocks.
            pub fn from_blocks(stream: &Stream, texels: $size_type, blocks: &[T]) -> Result<Self> {
                let texels = Self::extent_of(texels);
                require_texels(blocks, texels, 0)?;
                let mut array: Self = allocate_texels(stream, texels)?;
                array.write(stream, blocks)?;
                Ok(array)
            }

            /// As [`zeroed`](Self::zeroed), with its size in `texels` where they are compressed.
            ///
            /// # Errors
            /// As for [`zeroed`](Self::zeroed).
            pub fn zeroed_texels(stream: &Stream, texels: $size_type) -> Result<Self> {
                let array: Self = allocate_texels(stream, Self::extent_of(texels))?;
                zero(stream, array.place())?;
                Ok(array)
            }

            /// The size in texels, which is the extent unless they are compressed.
            pub fn extent_texels(&self) -> [usize; $axes] {
                unpad(self.0.0.raw().shape.texels)
            }

            /// The raw handle, valid while the array has an owner.
            pub fn raw(&self) -> cuda_sys::CUarray {
                self.0.raw()
            }
        }

        impl<$($generics)*> From<$type> for AnyArray {
            fn from(array: $type) -> Self {
                array.0
            }
        }

        impl<$($generics)*> Mipmapped<$type> {
            /// One level, to read. Level 0 is the largest.
            ///
            /// # Errors
            /// [`NoSuchIndex`](crate::Error::NoSuchIndex) if there is no such level.
            #[doc(alias = "cudaGetMipmappedArrayLevel")]
            pub fn level(&self, level: usize) -> Result<Region<'_, T, { $axes }>> {
                self.place(level).map(Region::new)
            }

            /// One level, to write.
            ///
            /// # Errors
            /// [`NoSuchIndex`](crate::Error::NoSuchIndex) if there is no such level.
            pub fn level_mut(&mut self, level: usize) -> Result<RegionMut<'_, T, { $axes }>> {
                self.place(level).map(RegionMut::new)
            }
        }

        readable!([$($generics)*] $type, $axes, Region<'_>, |array| array.0.place());
        writable!([$($generics)*] $type, $axes, RegionMut);
    };
}

array_kind!(
    [T: Texel, const N: usize] Array<T, N>,
    N,
    match N {
        1 => Kind::Array1D,
        2 => Kind::Array2D,
        3 => Kind::Array3D,
        _ => panic!("an array has 1, 2 or 3 axes"),
    },
    |extent: [usize; N]| pad(extent, 1)
);
array_kind!(
    [T: Texel, const N: usize] LayeredArray<T, N>,
    N,
    match N {
        2 => Kind::Layered1D,
        3 => Kind::Layered2D,
        _ => panic!("a layered array is [width, layers] or [width, height, layers]"),
    },
    |extent: [usize; N]| pad(extent, 1)
);
array_kind!([T: Texel] Cubemap<T>, 3, Kind::Cubemap, |side: usize| [side, side, 6]);
array_kind!(
    [T: Texel] LayeredCubemap<T>,
    3,
    Kind::LayeredCubemap,
    |size: [usize; 2]| [size[0], size[0], size[1].saturating_mul(6)]
);

macro_rules! from_view {
    ($($type:ident)*) => {$(
        impl<T: Texel, const N: usize> $type<T, N> {
            /// A copy of `view`, with its extent.
            ///
            /// # Errors
            /// As for [`zeroed`](Self::zeroed).
            pub fn from_view(stream: &Stream, view: HostView<'_, T, N>) -> Result<Self> {
                let mut array: Self = allocate(stream, view.extent())?;
                stream.copy(&view, &mut array)?;
                Ok(array)
            }
        }
    )*};
}

from_view!(Array LayeredArray);

/// Lends the parts that `Region::$part` picks.
macro_rules! parts {
    ($type:ty, $axes:literal, $part:ident, $part_mut:ident, $index:ty, $part_axes:literal) => {
        impl<T: Texel> $type {
            #[doc = concat!("One ", stringify!($part), ", to read.")]
            ///
            /// # Errors
            /// [`NoSuchIndex`](crate::Error::NoSuchIndex) if there is no such part.
            pub fn $part(&self, $part: $index) -> Result<Region<'_, T, $part_axes>> {
                Region::<T, $axes>::new(self.place()).$part($part)
            }

            #[doc = concat!("One ", stringify!($part), ", to write.")]
            ///
            /// # Errors
            /// [`NoSuchIndex`](crate::Error::NoSuchIndex) if there is no such part.
            pub fn $part_mut(&mut self, $part: $index) -> Result<RegionMut<'_, T, $part_axes>> {
                RegionMut::<T, $axes>::new(Source::place(self)).$part($part)
            }
        }
    };
}

parts!(LayeredArray<T, 2>, 2, layer, layer_mut, usize, 1);
parts!(LayeredArray<T, 3>, 3, layer, layer_mut, usize, 2);
parts!(Cubemap<T>, 3, face, face_mut, Face, 2);
parts!(LayeredCubemap<T>, 3, cube, cube_mut, usize, 3);
