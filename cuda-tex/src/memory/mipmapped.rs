//! [`Mipmapped`]: an array with ever smaller copies of itself.

use std::fmt;
use std::marker::PhantomData;

use super::methods::{require_texels, write};
use super::storage::Mipmap;
use crate::copy::{Place, ViewObject, zero};
use crate::layout::{Extent, Shape, format_of};
use crate::{ArrayKind, Context, Error, Result, Source, Stream};

/// Any kind of array `A`, with levels that each halve the one before, rounding down. Layers and
/// faces keep their number.
///
/// ```
/// use cuda_tex::{Array, Mipmapped, Sampler};
/// # let stream = cuda_tex::fake::Gpu::new().context()?.stream()?;
///
/// let mut pyramid = Mipmapped::<Array<f32, 2>>::zeroed(&stream, [8, 4], 4)?;
/// assert_eq!(pyramid.level(2)?.extent(), [2, 1]);
/// pyramid.level_mut(2)?.write(&stream, &[0.25, 0.75])?;
/// let texture = pyramid.texture(Sampler::linear().normalized())?;
/// # Ok::<(), cuda_tex::Error>(())
/// ```
#[doc(alias("cudaMipmappedArray_t", "cudaMallocMipmappedArray", "cuMipmappedArrayCreate"))]
pub struct Mipmapped<A> {
    storage: Mipmap,
    kind: PhantomData<A>,
}

impl<A: ArrayKind> Mipmapped<A> {
    /// `levels` levels whose bytes are all zero. `size` is that of level 0, in elements.
    ///
    /// # Errors
    /// [`Levels`](Error::Levels) for too many or none, [`Empty`](Error::Empty) if a side is 0,
    /// [`OverLimit`](Error::OverLimit) if one is over the device's limit, and
    /// [`Unsupported`](Error::Unsupported) for a compressed 1D array.
    pub fn zeroed(stream: &Stream, size: A::Size, levels: usize) -> Result<Self> {
        Self::cleared(stream, Self::texels(size), levels)
    }

    /// As [`zeroed`](Self::zeroed), with the size of level 0 in `texels` where they are compressed.
    ///
    /// # Errors
    /// As for [`zeroed`](Self::zeroed).
    pub fn zeroed_texels(stream: &Stream, texels: A::Size, levels: usize) -> Result<Self> {
        Self::cleared(stream, A::extent_of(texels), levels)
    }

    fn cleared(stream: &Stream, texels: Extent, levels: usize) -> Result<Self> {
        let mipmap = Self::allocate(stream, Self::shape(stream, texels, levels)?, levels)?;
        (0..levels).try_for_each(|level| zero(stream, mipmap.place(level)?))?;
        Ok(mipmap)
    }

    /// A copy of `levels`, largest first, each of which holds its rows with no padding.
    ///
    /// # Errors
    /// As for [`zeroed`](Self::zeroed), and [`Length`](Error::Length) or [`Blocks`](Error::Blocks) if
    /// a level has another number of elements.
    pub fn from_levels(
        stream: &Stream,
        size: A::Size,
        levels: &[impl AsRef<[A::Texel]>],
    ) -> Result<Self> {
        Self::filled(stream, Self::texels(size), levels)
    }

    /// As [`from_levels`](Self::from_levels), for compressed blocks with the size of level 0 in
    /// `texels`, as an image file gives it. Each level halves that size, and rounds it up to blocks.
    ///
    /// # Errors
    /// As for [`from_levels`](Self::from_levels).
    pub fn from_blocks(
        stream: &Stream,
        texels: A::Size,
        levels: &[impl AsRef<[A::Texel]>],
    ) -> Result<Self> {
        Self::filled(stream, A::extent_of(texels), levels)
    }

    fn filled(stream: &Stream, texels: Extent, levels: &[impl AsRef<[A::Texel]>]) -> Result<Self> {
        let shape = Self::shape(stream, texels, levels.len())?;
        let data = || levels.iter().map(|level| level.as_ref()).enumerate();
        data()
            .try_for_each(|(level, data)| require_texels(data, shape.level(level).texels, level))?;
        let mipmap = Self::allocate(stream, shape, levels.len())?;
        data().try_for_each(|(level, data)| write(stream, data.place(), mipmap.place(level)?))?;
        Ok(mipmap)
    }

    /// The number of levels that takes `size`, in elements, down to one texel.
    pub fn most_levels(size: A::Size) -> usize {
        Shape::most_levels(A::KIND, Self::texels(size))
    }

    /// As [`most_levels`](Self::most_levels), for a size in `texels` where they are compressed.
    pub fn most_levels_texels(texels: A::Size) -> usize {
        Shape::most_levels(A::KIND, A::extent_of(texels))
    }

    fn texels(size: A::Size) -> Extent {
        format_of::<A::Texel>().texels(A::extent_of(size))
    }

    fn shape(stream: &Stream, texels: Extent, levels: usize) -> Result<Shape> {
        Shape::new(
            A::KIND,
            format_of::<A::Texel>(),
            texels,
            Some(levels),
            stream.context().limits(),
        )
    }

    fn allocate(stream: &Stream, shape: Shape, levels: usize) -> Result<Self> {
        Mipmap::allocate(stream, shape, levels).map(Self::over)
    }

    /// `storage` has `A`'s kind and format.
    pub(crate) fn over(storage: Mipmap) -> Self {
        Self { storage, kind: PhantomData }
    }
}

impl<A> Mipmapped<A> {
    /// The context that it belongs to.
    pub fn context(&self) -> &Context {
        self.storage.levels()[0].resource().context()
    }

    /// The number of levels.
    pub fn levels(&self) -> usize {
        self.storage.levels().len()
    }

    /// The raw handle, valid while the array has an owner.
    pub fn raw(&self) -> cuda_sys::CUmipmappedArray {
        self.storage.raw()
    }

    /// A texture over all levels, with the shape of the largest.
    pub(crate) fn view(&self, sampler: crate::Sampler) -> Result<(ViewObject, Shape)> {
        Ok((self.storage.texture(sampler)?, self.storage.levels()[0].raw().shape))
    }

    pub(crate) fn place(&self, level: usize) -> Result<Place<'_>> {
        match self.storage.levels().get(level) {
            Some(array) => Ok(array.place()),
            None => {
                Err(Error::NoSuchIndex { what: "mipmap level", index: level, count: self.levels() })
            }
        }
    }
}

impl<A> fmt::Debug for Mipmapped<A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let extent = self.storage.levels()[0].raw().shape.extent();
        f.debug_struct(std::any::type_name::<Self>())
            .field("extent", &extent)
            .field("levels", &self.levels())
            .finish()
    }
}
