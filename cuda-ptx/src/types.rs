//! C++ and Rust types, reduced to what a launch compares.

use std::ffi::c_long;

use super::names::split_list;

/// What kind of number a type is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    /// An integer of either sign, or `bool`.
    Integer,
    /// A half, a `float` or a `double`.
    Float,
    /// `bfloat16`, which has a half's size and another format.
    BrainFloat,
    /// A struct, an enum or anything else, known at most by its size.
    Opaque,
}

/// A value, or what a pointer points to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Element {
    /// What each component is.
    pub class: Class,
    /// The components of a vector; otherwise 1.
    pub lanes: u8,
    /// The whole size, or 0 where it is not known.
    pub size_bytes: usize,
}

/// What a Rust argument is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Given {
    /// A number, a vector or a struct.
    Value(Element),
    /// A `u64`, which is also how the driver writes addresses and handles.
    Word,
    /// The address of device memory.
    Pointer {
        /// Its elements.
        to: Element,
        /// Whether it is borrowed mutably.
        writable: bool,
    },
    /// A texture or surface object.
    Handle,
}

/// What a kernel's parameter is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Wanted {
    Value(Element),
    /// `unsigned long long`, which is also what texture and surface objects are.
    Word,
    Pointer {
        to: Element,
        align_bytes: usize,
        writes: bool,
    },
    /// PTX's 64-bit integer: any of the three above but a float.
    NotFloat,
}

impl Element {
    /// A type of which nothing is known.
    pub const UNKNOWN: Self = Self::opaque(0);
    /// A 64-bit integer.
    pub const WORD: Self = Self::scalar(Class::Integer, 8);

    /// One number.
    pub const fn scalar(class: Class, size_bytes: usize) -> Self {
        Self { class, lanes: 1, size_bytes }
    }

    /// A type that is known only by its size.
    pub const fn opaque(size_bytes: usize) -> Self {
        Self::scalar(Class::Opaque, size_bytes)
    }

    /// A vector of `lanes` of this scalar.
    pub const fn vector(self, lanes: u8) -> Self {
        Self { lanes, size_bytes: self.size_bytes * lanes as usize, ..self }
    }

    /// Whether the two agree in all that is known of both.
    pub fn matches(self, other: Self) -> bool {
        let opaque = self.class == Class::Opaque || other.class == Class::Opaque;
        self == other
            || (opaque
                && (self.size_bytes == other.size_bytes
                    || self.size_bytes == 0
                    || other.size_bytes == 0))
    }
}

/// The template in which `Program`'s probe wraps a struct: `cuda_tex_struct<size, alignment, T>`.
const MEASURED: &str = "cuda_tex_struct";

/// Strips the qualifiers, which a demangler puts last, and says whether `const` was one.
fn unqualified(mut text: &str) -> (&str, bool) {
    let mut constant = false;
    while let Some((rest, word @ ("const" | "volatile" | "restrict"))) = text.rsplit_once(' ') {
        constant |= word == "const";
        text = rest;
    }
    (text, constant)
}

fn scalar(name: &str) -> Option<Element> {
    let (class, size_bytes) =
        match name.trim_start_matches("unsigned ").trim_start_matches("signed ") {
            "bool" | "char" => (Class::Integer, 1),
            "short" => (Class::Integer, 2),
            "int" => (Class::Integer, 4),
            "long" => (Class::Integer, size_of::<c_long>()),
            "long long" | "longlong" => (Class::Integer, 8),
            "__int128" => (Class::Integer, 16),
            "__half" => (Class::Float, 2),
            "float" => (Class::Float, 4),
            "double" => (Class::Float, 8),
            "__nv_bfloat16" => (Class::BrainFloat, 2),
            _ => return None,
        };
    Some(Element::scalar(class, size_bytes))
}

fn vector(name: &str) -> Option<Element> {
    let name = if name == "dim3" {
        "uint3"
    } else {
        name.trim_end_matches("_16a").trim_end_matches("_32a")
    };
    let (name, lanes) = name.split_at_checked(name.len().checked_sub(1)?)?;
    let lanes = lanes.parse().ok().filter(|lanes| (1..=4).contains(lanes))?;
    Some(scalar(name.strip_prefix('u').unwrap_or(name))?.vector(lanes))
}

/// The size, the alignment and the name of a struct that the probe has measured.
fn measured(name: &str) -> Option<(usize, usize, &str)> {
    let (MEASURED, items) = split_list(name, '>')? else {
        return None;
    };
    let number = |text: &str| text.trim_matches(|c: char| !c.is_ascii_digit()).parse().ok();
    let [size, align, name] = items[..] else {
        return None;
    };
    Some((number(size)?, number(align)?, name))
}

/// A type with no qualifiers: what it is, its alignment, and its name for the user.
fn element(name: &str) -> (Element, usize, &str) {
    if let Some((size_bytes, align_bytes, name)) = measured(name) {
        let known = scalar(name).or_else(|| vector(name));
        return (known.unwrap_or(Element::opaque(size_bytes)), align_bytes.max(1), name);
    }
    let element = if name.ends_with('*') {
        Some(Element::WORD)
    } else {
        scalar(name).or_else(|| vector(name))
    };
    let element = element.unwrap_or(Element::UNKNOWN);
    let align_bytes =
        if element.lanes == 3 { element.size_bytes / 3 } else { element.size_bytes.clamp(1, 16) };
    (element, align_bytes, name)
}

impl Wanted {
    /// Reads a demangled parameter type, and spells it for the user.
    pub fn parse(text: &str) -> (Self, String) {
        let (text, _) = unqualified(text);
        if let Some(pointee) = text.strip_suffix('*') {
            let (pointee, constant) = unqualified(pointee);
            let (to, align_bytes, name) = element(pointee);
            let spelled = if constant && !name.ends_with('*') {
                format!("const {name}*")
            } else if constant {
                text.to_owned()
            } else {
                format!("{name}*")
            };
            return (Self::Pointer { to, align_bytes, writes: !constant }, spelled);
        }
        let wanted = match text {
            "unsigned long long" => Self::Word,
            // A reference, or a pointer to an array or a function.
            _ if text.ends_with(['&', ']', ')']) => {
                Self::Pointer { to: Element::UNKNOWN, align_bytes: 1, writes: false }
            }
            _ => Self::Value(element(text).0),
        };
        (wanted, text.to_owned())
    }

    /// The parameter's size, or 0 if its type does not tell.
    pub fn size_bytes(self) -> usize {
        if let Self::Value(element) = self { element.size_bytes } else { 8 }
    }

    /// Whether an argument of the right size has the right type too.
    pub fn accepts(self, given: Given) -> bool {
        match (given, self) {
            (Given::Value(given), Self::Value(wanted)) => given.matches(wanted),
            (Given::Value(given), Self::Word | Self::NotFloat) => given.matches(Element::WORD),
            (Given::Value(given), Self::Pointer { .. }) => given.class == Class::Opaque,
            (Given::Word, Self::Value(wanted)) => wanted.matches(Element::WORD),
            (Given::Word, _) | (Given::Handle, Self::Word) | (_, Self::NotFloat) => true,
            (Given::Pointer { to: given, writable }, Self::Pointer { to, writes, .. }) => {
                given.matches(to) && (writable || !writes)
            }
            // A struct that holds just a pointer or a handle, or a parameter known only by its
            // size.
            (_, Self::Value(wanted)) => wanted.class == Class::Opaque,
            _ => false,
        }
    }
}
