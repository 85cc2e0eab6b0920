//! The `texture` and `surface` methods of each kind of memory.

use crate::layout::format_of;
use crate::*;

macro_rules! textures {
    ($([$($generics:tt)*] $type:ty, $axes:expr, $doc:literal;)*) => {$(
        impl<$($generics)*> $type {
            #[doc = $doc]
            ///
            /// # Errors
            /// - [`Sampler`](crate::Error::Sampler) if the sampler does not suit the texels or the
            ///   kind of memory.
            /// - For linear memory, [`Misaligned`](crate::Error::Misaligned),
            ///   [`Empty`](crate::Error::Empty), [`OverLimit`](crate::Error::OverLimit) or
            ///   [`NeedsArray`](crate::Error::NeedsArray) if a texture cannot lie over it.
            /// - For a region, [`PartOfArray`](crate::Error::PartOfArray) or
            ///   [`LayeredLevel`](crate::Error::LayeredLevel) unless it is a whole level of a plain
            ///   array.
            pub fn texture(&self, sampler: Sampler) -> Result<Texture> {
                Texture::over(self.place(), format_of::<T>(), $axes, sampler)
            }
        }
    )*};
}

textures! {
    [T: Texel, const N: usize] Array<T, N>, N, "A texture for `tex1D`, `tex2D` or `tex3D`.";
    [T: Texel, const N: usize] LayeredArray<T, N>, N, "A texture for `tex1DLayered` or `tex2DLayered`.";
    [T: Texel] Cubemap<T>, 3, "A texture for `texCubemap`.";
    [T: Texel] LayeredCubemap<T>, 3, "A texture for `texCubemapLayered`.";
    [T: Texel, const N: usize] Region<'_, T, N>, N, "A texture over one whole level of a mipmapped [`Array`].";
    [T: Texel, const N: usize] RegionMut<'_, T, N>, N, "As [`Region::texture`].";
    [T: Texel] Buffer<T>, 1, "A texture for `tex1Dfetch`, which gives zero outside the buffer.";
    [T: Texel] Pitched<T, 2>, 2, "A texture for `tex2D`.";
    [T: Texel, const N: usize] View<'_, T, N>, N,
        "A texture for `tex1Dfetch` with one axis, or `tex2D` with two or with one slice of \
         three. The address and the pitch must be aligned as [`Limits`] says.";
    [T: Texel, const N: usize] ViewMut<'_, T, N>, N, "As [`View::texture`].";
}

macro_rules! surfaces {
    ($([$($generics:tt)*] $type:ty;)*) => {$(
        impl<$($generics)*> $type {
            /// A surface over the whole array or level.
            ///
            /// # Errors
            /// [`NoSurface`](crate::Error::NoSurface) if the array is compressed or was made
            /// without surface access, [`OverLimit`](crate::Error::OverLimit) if it is too large
            /// for one, and [`PartOfArray`](crate::Error::PartOfArray) for a region that is not a
            /// whole level.
            pub fn surface(&mut self) -> Result<Surface> {
                Surface::over(self.place())
            }
        }
    )*};
}

surfaces! {
    [T: Texel, const N: usize] Array<T, N>;
    [T: Texel, const N: usize] LayeredArray<T, N>;
    [T: Texel] Cubemap<T>;
    [T: Texel] LayeredCubemap<T>;
    [T: Texel, const N: usize] RegionMut<'_, T, N>;
    [] AnyArray;
}

impl AnyArray {
    /// A texture of the array's kind and format.
    ///
    /// # Errors
    /// [`Sampler`](crate::Error::Sampler) if the sampler does not suit the array.
    pub fn texture(&self, sampler: Sampler) -> Result<Texture> {
        Texture::over(self.place(), self.format(), 3, sampler)
    }
}

impl<A> Mipmapped<A> {
    /// A texture over all levels, for the `Lod` and `Grad` fetches. The sampler must be
    /// [`normalized`](Sampler::normalized()).
    ///
    /// # Errors
    /// [`Sampler`](crate::Error::Sampler) if the sampler does not suit the array.
    pub fn texture(&self, sampler: Sampler) -> Result<Texture> {
        let (object, shape) = self.view(sampler)?;
        Ok(Texture { object, shape, sampler })
    }
}
