//! Rust types, as a launch compares them with a kernel's parameters.

use std::any::type_name;

use crate::*;
use cuda_ptx::{Class, Element, Given};

/// An argument's type. Users cannot name this.
#[derive(Clone, Copy)]
pub struct Type {
    pub(super) given: Given,
    pub(super) size_bytes: usize,
    pub(super) path: &'static str,
    /// The Rust name of the elements that it points to.
    pub(super) elements: &'static str,
    /// It is a struct whose layout depends on whether an array in it stands for a vector.
    pub(super) is_ambiguous: bool,
}

impl Type {
    /// A `T` that is passed as its bytes.
    pub(super) fn value<T>(given: Given) -> Self {
        Self {
            given,
            size_bytes: size_of::<T>(),
            path: type_name::<T>(),
            elements: "",
            is_ambiguous: false,
        }
    }

    /// A `T` that is passed as an address or a handle.
    pub(super) fn word<T>(given: Given) -> Self {
        Self { size_bytes: size_of::<u64>(), ..Self::value::<T>(given) }
    }

    /// A `T` that is passed as the address of some `E`s.
    pub(super) fn pointer<T, E>(writable: bool) -> Self {
        let given = Given::Pointer { to: element::<E>(), writable };
        Self { elements: type_name::<E>(), ..Self::word::<T>(given) }
    }

    /// Whether it may be passed for `parameter`. Memory that holds arrays also holds their elements.
    pub(super) fn suits(mut self, parameter: &Parameter) -> bool {
        let mut row_length = None;
        while !parameter.accepts(self.given, self.size_bytes) {
            let (Given::Pointer { to, .. }, Some((inner, length))) =
                (&mut self.given, array(self.elements))
            else {
                return false;
            };
            (*to, self.elements) = (named(inner, to.size_bytes / length), inner);
            row_length = Some(length);
        }
        !self.is_ambiguous
            && row_length.zip(parameter.row_length()).is_none_or(|(given, wanted)| given == wanted)
    }

    /// Its Rust name, without module paths.
    pub(super) fn name(&self) -> String {
        let pieces =
            self.path.split_inclusive(|c: char| !(c.is_alphanumeric() || matches!(c, '_' | ':')));
        pieces.filter_map(|piece| piece.rsplit("::").next()).collect()
    }
}

/// The element type and the length in the name of an array type that is not empty.
fn array(name: &str) -> Option<(&str, usize)> {
    let (inner, length) = name.strip_prefix('[')?.strip_suffix(']')?.rsplit_once("; ")?;
    Some((inner, length.parse().ok().filter(|&length| length > 0)?))
}

/// What `T` is made of.
#[inline]
pub(super) fn element<T>() -> Element {
    named(type_name::<T>(), size_of::<T>())
}

/// Any `Pod` type can be an element, so there is no trait to ask, and only its name shows what an
/// array holds. A type that is not known here is known by its size.
#[inline]
fn named(name: &str, size_bytes: usize) -> Element {
    macro_rules! known {
        ($class:ident: $($lanes:literal: $($type:ty)*;)*) => {$($(
            if size_bytes == size_of::<$type>() && name == type_name::<$type>() {
                return Element { class: Class::$class, lanes: $lanes, size_bytes };
            }
        )*)*};
    }
    known!(Float: 1: f32 f64; 2: Float2 Double2; 3: Float3 Double3; 4: Float4 Double4;);
    known!(Integer: 1: i32 u32 u8 i8 bool i16 u16 i64 u64 isize usize i128 u128;
        2: Char2 UChar2 Short2 UShort2 Int2 UInt2;
        3: Char3 UChar3 Short3 UShort3 Int3 UInt3;
        4: Char4 UChar4 Short4 UShort4 Int4 UInt4;);
    #[cfg(feature = "half")]
    known!(Float: 1: f16;);
    #[cfg(feature = "half")]
    known!(BrainFloat: 1: half::bf16;);
    vector(name, size_bytes).unwrap_or(Element::opaque(size_bytes))
}

/// An array of numbers is a vector, even of a length that no C++ vector has.
#[inline(never)]
fn vector(name: &str, size_bytes: usize) -> Option<Element> {
    let (inner, length) = array(name)?;
    let inner = Some(named(inner, size_bytes / length)).filter(|it| it.class != Class::Opaque)?;
    let lanes = u8::try_from(usize::from(inner.lanes) * length).unwrap_or(u8::MAX);
    Some(Element { class: inner.class, lanes, size_bytes })
}
