//! A kernel's parameters, with all that its module tells of their types.

use super::ptx::{Param, ParamKind};
use super::types::{Class, Element, Given, Wanted, is_self_describing};

/// One parameter of a kernel.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parameter {
    wanted: Wanted,
    size_bytes: usize,
    spelled: String,
}

impl Parameter {
    /// A parameter that is known only by its size.
    pub(super) fn sized(size_bytes: usize) -> Self {
        let wanted = Wanted::Sized(size_bytes);
        Self { wanted, size_bytes, spelled: format!("a value of {size_bytes} bytes") }
    }

    pub(super) fn from_ptx(&Param { kind, size_bytes, align_bytes }: &Param) -> Self {
        let scalar = |class| Wanted::Value(Element::scalar(class, size_bytes));
        let (wanted, spelled) = match (kind, size_bytes) {
            (ParamKind::Float, 4) => (scalar(Class::Float), "float"),
            (ParamKind::Float, 8) => (scalar(Class::Float), "double"),
            (ParamKind::Integer, 1) => (scalar(Class::Integer), "char or bool"),
            (ParamKind::Integer, 2) => (scalar(Class::Integer), "short"),
            (ParamKind::Integer, 4) => (scalar(Class::Integer), "int"),
            // The compiler marks only some pointers, and those marks may include handles.
            (ParamKind::Integer | ParamKind::Pointer, 8) => {
                (Wanted::NotFloat, "a pointer, a handle or a 64-bit integer")
            }
            // An array of bytes, which is aligned to less than a word if it holds no pointer.
            (ParamKind::Bytes, _) if align_bytes < 8 => {
                return Self { wanted: scalar(Class::Opaque), ..Self::sized(size_bytes) };
            }
            _ => return Self::sized(size_bytes),
        };
        Self { wanted, size_bytes, spelled: spelled.to_owned() }
    }

    /// A parameter of a demangled C++ type. `None` if only the compiler knows its size.
    pub fn from_cpp(text: &str) -> Option<Self> {
        let size_bytes = Wanted::parse(text).0.size_bytes();
        (size_bytes > 0).then(|| Self::sized(size_bytes).with_cpp(text, false))
    }

    /// Adds what a demangled C++ type tells, unless what is known shows that it was misread.
    ///
    /// `in_template` says that a name with a scope may stand for any type, a pointer too.
    pub fn with_cpp(self, text: &str, in_template: bool) -> Self {
        let is_struct_or_enum = !in_template || is_self_describing(text);
        let (wanted, spelled) = Wanted::parse(text);
        let wanted = match (self.wanted, wanted) {
            (Wanted::NotFloat, Wanted::Value(Element::UNKNOWN)) if is_struct_or_enum => {
                Wanted::Value(Element::WORD)
            }
            (Wanted::Sized(size_bytes), Wanted::Value(Element::UNKNOWN)) if is_struct_or_enum => {
                Wanted::Value(Element::opaque(size_bytes))
            }
            (known, Wanted::Value(Element::UNKNOWN)) => known,
            (_, wanted) if wanted.size_bytes() != self.size_bytes => return self,
            (Wanted::Value(known), Wanted::Value(read)) if !known.matches(read) => return self,
            (Wanted::NotFloat, Wanted::Value(read)) if read.class == Class::Float => return self,
            (Wanted::Value(_), Wanted::Value(_)) => wanted,
            (Wanted::Value(_), _) => return self,
            _ => wanted,
        };
        Self { wanted, spelled, ..self }
    }

    /// Its size.
    pub fn size_bytes(&self) -> usize {
        self.size_bytes
    }

    /// Its C++ type where the module gives one, and otherwise a description.
    pub fn type_name(&self) -> &str {
        &self.spelled
    }

    /// Whether an argument that is `given`, in `size_bytes`, may be passed for it.
    pub fn accepts(&self, given: Given, size_bytes: usize) -> bool {
        let is_named = matches!(given, Given::Named(name) if name == self.spelled);
        size_bytes == self.size_bytes && (is_named || self.wanted.accepts(given))
    }

    /// Whether it is known to be a pointer or a reference.
    pub fn is_pointer(&self) -> bool {
        matches!(self.wanted, Wanted::Pointer { .. } | Wanted::Function)
    }

    /// What an address that is passed for it must be a multiple of.
    pub fn pointee_alignment_bytes(&self) -> usize {
        match self.wanted {
            Wanted::Pointer { align_bytes, .. } => align_bytes,
            _ => 1,
        }
    }

    /// The length of the innermost arrays that it points to: 3 for `float (*)[3]`.
    pub fn row_length(&self) -> Option<usize> {
        match self.wanted {
            Wanted::Pointer { row_length, .. } if row_length > 0 => Some(row_length),
            _ => None,
        }
    }

    /// The size of what it points to, where that is known.
    pub fn pointee_bytes(&self) -> Option<usize> {
        match self.wanted {
            Wanted::Pointer { to, .. } if to.size_bytes > 0 => Some(to.size_bytes),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const F32: Element = Element::scalar(Class::Float, 4);
    const I32: Element = Element::scalar(Class::Integer, 4);

    fn takes(text: &str, given: Given) -> bool {
        let size_bytes = if let Given::Value(element) = given { element.size_bytes } else { 8 };
        Parameter::from_cpp(text).unwrap().accepts(given, size_bytes)
    }

    #[test]
    fn values_match_by_class_and_lanes_but_not_by_sign() {
        assert!(takes("unsigned int", Given::Value(I32)));
        assert!(!takes("float", Given::Value(I32)));
        assert!(takes("dim3", Given::Value(I32.vector(3))));
        assert!(!takes("double", Given::Value(F32.vector(2))));
        assert!(takes("float2", Given::Value(Element::opaque(8))));
    }

    #[test]
    fn pointers_match_by_element_and_constness() {
        let shared = |to| Given::Pointer { to, writable: false };
        assert!(takes("float const* restrict", shared(F32)));
        assert!(!takes("float*", shared(F32)));
        assert!(!takes("float4 const*", shared(F32)));
        assert!(takes("void const*", shared(F32)));
        assert!(takes("Dual const*", shared(F32)));
        assert!(!takes(
            "cuda_tex_struct<(unsigned int)8, (unsigned int)4, Dual<float, 1> > const*",
            shared(F32)
        ));
        assert!(!takes("unsigned long long", shared(F32)));
    }

    #[test]
    fn a_handle_is_neither_a_pointer_nor_a_size() {
        assert!(takes("unsigned long long", Given::Handle));
        assert!(!takes("float*", Given::Handle));
        assert!(!takes("long long", Given::Handle));
    }
}
