//! A kernel's parameters, with all that its module tells of their types.

use super::ptx::{Param, ParamKind};
use super::types::{Class, Element, Given, Wanted};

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
        let wanted = Wanted::Value(Element::opaque(size_bytes));
        Self { wanted, size_bytes, spelled: format!("a value of {size_bytes} bytes") }
    }

    pub(super) fn from_ptx(&Param { kind, size_bytes, .. }: &Param) -> Self {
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
            _ => return Self::sized(size_bytes),
        };
        Self { wanted, size_bytes, spelled: spelled.to_owned() }
    }

    /// A parameter of a demangled C++ type. `None` if only the compiler knows its size.
    pub fn from_cpp(text: &str) -> Option<Self> {
        let size_bytes = Wanted::parse(text).0.size_bytes();
        (size_bytes > 0).then(|| Self::sized(size_bytes).with_cpp(text))
    }

    /// Adds what a demangled C++ type tells, unless its size shows that it was misread.
    pub fn with_cpp(self, text: &str) -> Self {
        let (wanted, spelled) = Wanted::parse(text);
        match wanted.size_bytes() {
            // An enum or a struct, of which PTX may know more.
            0 => Self { spelled, ..self },
            size_bytes if size_bytes == self.size_bytes => Self { wanted, size_bytes, spelled },
            _ => self,
        }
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
        size_bytes == self.size_bytes && self.wanted.accepts(given)
    }

    /// What an address that is passed for it must be a multiple of.
    pub fn pointee_alignment_bytes(&self) -> usize {
        match self.wanted {
            Wanted::Pointer { align_bytes, .. } => align_bytes,
            _ => 1,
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
