//! The Rust types that a tensor can hold.

use dlpark::ffi::DLDataType;

use crate::*;

/// One scalar of a DLPack type, or several side by side, which are its channels.
///
/// These are the integers and floats, arrays of them, the vector types such as [`Float4`], and the
/// normalised integers such as [`Unorm8`]. A type of your own can be one:
///
/// ```
/// use cuda_tex::dlpack::{Element, dlpark::ffi::DLDataType};
/// use cuda_tex::{Pod, Zeroable};
///
/// #[derive(Clone, Copy, Pod, Zeroable)]
/// #[repr(C)]
/// struct Complex { re: f32, im: f32 }
///
/// impl Element for Complex {
///     const SCALAR: DLDataType = DLDataType::C64;
/// }
/// ```
pub trait Element: Pod {
    /// The type of each channel, with one lane. Code that uses an element which is no whole number
    /// of these does not compile.
    const SCALAR: DLDataType;
}

/// An [`Element`] as a value.
#[derive(Clone, Copy)]
pub(super) struct Type {
    pub scalar: DLDataType,
    pub channels: usize,
    pub alignment_bytes: usize,
}

impl Type {
    pub const fn of<T: Element>() -> Self {
        const {
            let (scalar, scalar_bytes) = (T::SCALAR, T::SCALAR.element_size());
            assert!(
                scalar.lanes == 1 && scalar.bits % 8 == 0,
                "a scalar is one lane of whole bytes"
            );
            let channels = size_of::<T>() / scalar_bytes;
            assert!(
                channels > 0 && channels * scalar_bytes == size_of::<T>(),
                "scalars fill an element"
            );
            Self { scalar, channels, alignment_bytes: align_of::<T>() }
        }
    }

    pub fn bytes(self) -> usize {
        self.channels * self.scalar.element_size()
    }
}

impl<T: Element, const N: usize> Element for [T; N] {
    const SCALAR: DLDataType = T::SCALAR;
}

macro_rules! elements {
    ($($scalar:ident: $($type:ty),*;)*) => {$($(
        impl Element for $type {
            const SCALAR: DLDataType = DLDataType::$scalar;
        }
    )*)*};
}

elements! {
    I8: i8, Char2, Char3, Char4, Snorm8;
    U8: u8, UChar2, UChar3, UChar4, Unorm8;
    I16: i16, Short2, Short3, Short4, Snorm16;
    U16: u16, UShort2, UShort3, UShort4, Unorm16;
    I32: i32, Int2, Int3, Int4;
    U32: u32, UInt2, UInt3, UInt4;
    I64: i64;
    U64: u64;
    F32: f32, Float2, Float3, Float4;
    F64: f64, Double2, Double3, Double4;
}

#[cfg(feature = "half")]
elements! {
    F16: half::f16;
    BF16: half::bf16;
}
