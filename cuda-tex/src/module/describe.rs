//! Rust types, as a launch compares them with a kernel's parameters.

use std::any::{TypeId, type_name};

use crate::*;
use cuda_ptx::{Class, Element, Given};

/// An argument's type. Users cannot name this.
#[derive(Clone, Copy)]
pub struct Type {
    pub(super) given: Given,
    pub(super) size_bytes: usize,
    pub(super) path: &'static str,
}

impl Type {
    /// A `T` that is passed as its bytes.
    pub(super) fn value<T>(given: Given) -> Self {
        Self { given, size_bytes: size_of::<T>(), path: type_name::<T>() }
    }

    /// A `T` that is passed as an address or a handle.
    pub(super) fn word<T>(given: Given) -> Self {
        Self { size_bytes: size_of::<u64>(), ..Self::value::<T>(given) }
    }

    /// Its Rust name, without module paths.
    pub(super) fn name(&self) -> String {
        let pieces =
            self.path.split_inclusive(|c: char| !(c.is_alphanumeric() || matches!(c, '_' | ':')));
        pieces.filter_map(|piece| piece.rsplit("::").next()).collect()
    }
}

/// What `T` is made of. Any `Pod` type can be an element, so this asks its identity rather than a
/// trait; the optimiser reduces it to a constant.
pub(super) fn element<T: 'static>() -> Element {
    let (id, size_bytes) = (TypeId::of::<T>(), size_of::<T>());
    macro_rules! known {
        ($class:ident: $($scalar:ty)*; $($vector:ty, $lanes:literal)*) => {
            $(known!(@one $class: $scalar, 1 [$scalar; 1], 1 [$scalar; 2], 2 [$scalar; 3], 3 [$scalar; 4], 4);)*
            known!(@one $class: $($vector, $lanes)*);
        };
        (@one $class:ident: $($type:ty, $lanes:literal)*) => {$(
            if const { size_of::<T>() == size_of::<$type>() } && id == TypeId::of::<$type>() {
                return Element { class: Class::$class, lanes: $lanes, size_bytes };
            }
        )*};
    }
    known!(Float: f32 f64; Float2, 2 Float3, 3 Float4, 4 Double2, 2 Double3, 3 Double4, 4);
    known!(Integer: i32 u32 u8 i8 bool i16 u16 i64 u64 isize usize i128 u128;
        Char2, 2 Char3, 3 Char4, 4 UChar2, 2 UChar3, 3 UChar4, 4 Short2, 2 Short3, 3 Short4, 4
        UShort2, 2 UShort3, 3 UShort4, 4 Int2, 2 Int3, 3 Int4, 4 UInt2, 2 UInt3, 3 UInt4, 4);
    #[cfg(feature = "half")]
    known!(Float: f16;);
    #[cfg(feature = "half")]
    known!(BrainFloat: half::bf16;);
    Element::opaque(size_bytes)
}
