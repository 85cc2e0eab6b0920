//! The Rust types that an array or a texture can hold.

use bytemuck::{Pod, Zeroable};

use super::{Encoding, Format};

/// An element that CUDA has a format for.
///
/// These are the 8, 16 and 32-bit integers, `f16` and `f32`, alone or as `[_; 2]` and `[_; 4]`;
/// `f64` and `[f64; 2]`; the vector types such as [`Float4`](crate::Float4); the normalised
/// integers such as [`Unorm8`] and [`Rgb10A2`]; and the compressed blocks such as [`Bc7`]. A type of
/// your own can take one of their formats:
///
/// ```
/// use cuda_tex::{Format, Pod, Texel, Zeroable};
///
/// #[derive(Clone, Copy, Pod, Zeroable)]
/// #[repr(C)]
/// struct Complex { re: f32, im: f32 }
///
/// impl Texel for Complex {
///     const FORMAT: Format = <[f32; 2]>::FORMAT;
/// }
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a texel: CUDA has formats with 1, 2 or 4 channels of up to 32 bits",
    note = "pad three channels to four with `HostView::with_alpha` or `cuda_tex::rgb_to_rgba`"
)]
pub trait Texel: Pod {
    /// The format. Code that uses a texel of another size than its format does not compile.
    const FORMAT: Format;
}

/// `T`'s format, known to have `T`'s size.
pub(crate) const fn format_of<T: Texel>() -> Format {
    const {
        assert!(size_of::<T>() == T::FORMAT.element_bytes(), "a texel has its format's size");
        assert!(T::FORMAT.is_valid(), "a texel has 1, 2 or 4 channels, in at most 16 bytes");
        T::FORMAT
    }
}

macro_rules! texel {
    ($type:ty, $encoding:ident, $channels:literal) => {
        #[diagnostic::do_not_recommend]
        impl Texel for $type {
            const FORMAT: Format = Format { encoding: Encoding::$encoding, channels: $channels };
        }
    };
}

macro_rules! scalars {
    ($($type:ty: $encoding:ident),*) => {$(
        texel!($type, $encoding, 1);
        texel!([$type; 1], $encoding, 1);
        texel!([$type; 2], $encoding, 2);
        texel!([$type; 4], $encoding, 4);
    )*};
}

scalars!(u8: U8, u16: U16, u32: U32, i8: I8, i16: I16, i32: I32, f32: F32);
#[cfg(feature = "half")]
scalars!(half::f16: F16);
texel!(f64, F64, 1);
texel!([f64; 2], F64, 2);

macro_rules! normalised {
    ($($name:ident $integer:ident $what:literal,)*) => {$(
        #[doc = concat!("Stored as `", stringify!($integer), "`, and fetched as ", $what, ".")]
        ///
        /// Video and graphics libraries make such arrays.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
        #[repr(transparent)]
        pub struct $name(pub $integer);
    )*};
}

normalised! {
    Unorm8 u8 "a float from 0 to 1",
    Unorm16 u16 "a float from 0 to 1",
    Snorm8 i8 "a float from -1 to 1",
    Snorm16 i16 "a float from -1 to 1",
    Rgb10A2 u32 "four floats from 0 to 1, of 10, 10, 10 and 2 bits with red lowest",
}
scalars!(Unorm8: Unorm8, Unorm16: Unorm16, Snorm8: Snorm8, Snorm16: Snorm16);
texel!(Rgb10A2, Rgb10A2, 4);

macro_rules! blocks {
    ($($name:ident $bytes:literal $channels:literal $what:literal,)*) => {$(
        #[doc = concat!("A compressed block of 4 x 4 texels: ", $what, ".")]
        ///
        /// Extents, origins and slices of such an array count blocks. `from_blocks` takes a size
        /// in texels, which need be no multiple of 4. Kernels fetch by texel and get floats.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
        #[repr(transparent)]
        pub struct $name(pub [u8; $bytes]);

        texel!($name, $name, $channels);
    )*};
}

blocks! {
    Bc1 8 4 "RGB with one bit of alpha",
    Bc1Srgb 8 4 "sRGB with one bit of alpha",
    Bc2 16 4 "RGB with four bits of alpha",
    Bc2Srgb 16 4 "sRGB with four bits of alpha",
    Bc3 16 4 "RGB with interpolated alpha",
    Bc3Srgb 16 4 "sRGB with interpolated alpha",
    Bc4 8 1 "one channel from 0 to 1",
    Bc4Signed 8 1 "one channel from -1 to 1",
    Bc5 16 2 "two channels from 0 to 1",
    Bc5Signed 16 2 "two channels from -1 to 1",
    Bc6h 16 3 "RGB half floats that are not negative",
    Bc6hSigned 16 3 "RGB half floats",
    Bc7 16 4 "RGBA",
    Bc7Srgb 16 4 "sRGB with alpha",
}
