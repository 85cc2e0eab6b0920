//! CUDA's vector types, with CUDA's sizes and alignments.

use bytemuck::{Pod, Zeroable};

use super::{Format, Texel};

/// Declares `Name "c_name" [scalar; lanes] alignment (fields)`.
macro_rules! vectors {
    ($($name:ident $c:literal [$scalar:ty; $lanes:literal] $align:literal ($($field:ident)*);)*) => {$(
        #[doc = concat!("CUDA's `", $c, "`, aligned to ", $align, ".")]
        #[doc(alias = $c)]
        #[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
        #[repr(C, align($align))]
        #[allow(missing_docs)]
        pub struct $name {
            $(pub $field: $scalar,)*
        }

        impl $name {
            /// Makes one from its components.
            pub const fn new($($field: $scalar),*) -> Self {
                Self { $($field),* }
            }
        }

        impl From<[$scalar; $lanes]> for $name {
            fn from([$($field),*]: [$scalar; $lanes]) -> Self {
                Self { $($field),* }
            }
        }

        impl From<$name> for [$scalar; $lanes] {
            fn from(vector: $name) -> Self {
                [$(vector.$field),*]
            }
        }
    )*};
}

/// As `vectors!`, for those that are texels too.
macro_rules! texel_vectors {
    ($($name:ident $c:literal [$scalar:ty; $lanes:literal] $align:literal $fields:tt;)*) => {$(
        vectors!($name $c [$scalar; $lanes] $align $fields;);

        #[diagnostic::do_not_recommend]
        impl Texel for $name {
            const FORMAT: Format = <[$scalar; $lanes]>::FORMAT;
        }
    )*};
}

texel_vectors! {
    Char2 "char2" [i8; 2] 2 (x y);
    Char4 "char4" [i8; 4] 4 (x y z w);
    UChar2 "uchar2" [u8; 2] 2 (x y);
    UChar4 "uchar4" [u8; 4] 4 (x y z w);
    Short2 "short2" [i16; 2] 4 (x y);
    Short4 "short4" [i16; 4] 8 (x y z w);
    UShort2 "ushort2" [u16; 2] 4 (x y);
    UShort4 "ushort4" [u16; 4] 8 (x y z w);
    Int2 "int2" [i32; 2] 8 (x y);
    Int4 "int4" [i32; 4] 16 (x y z w);
    UInt2 "uint2" [u32; 2] 8 (x y);
    UInt4 "uint4" [u32; 4] 16 (x y z w);
    Float2 "float2" [f32; 2] 8 (x y);
    Float4 "float4" [f32; 4] 16 (x y z w);
    Double2 "double2" [f64; 2] 16 (x y);
}

vectors! {
    Char3 "char3" [i8; 3] 1 (x y z);
    UChar3 "uchar3" [u8; 3] 1 (x y z);
    Short3 "short3" [i16; 3] 2 (x y z);
    UShort3 "ushort3" [u16; 3] 2 (x y z);
    Int3 "int3" [i32; 3] 4 (x y z);
    UInt3 "uint3" [u32; 3] 4 (x y z);
    Float3 "float3" [f32; 3] 4 (x y z);
    Double3 "double3" [f64; 3] 8 (x y z);
    Double4 "double4" [f64; 4] 16 (x y z w);
}
