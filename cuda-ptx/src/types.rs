//! C++ and Rust types, reduced to what a launch compares.

use std::ffi::c_long;

use super::declarator::{self, Step};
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
    /// A null pointer.
    Null,
    /// The struct of this name in CUDA's headers.
    Named(&'static str),
    /// Bytes that the user vouches for, which suit any parameter of their size.
    Any,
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
        /// If it points to arrays, the length of the innermost; otherwise 0.
        row_length: usize,
    },
    /// A pointer to a function, which no memory stands for.
    Function,
    /// PTX's 64-bit integer: any of those above but a float.
    NotFloat,
    /// A parameter that is known only by this size.
    Sized(usize),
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

/// The template in which `Program`'s probe wraps a struct or an enum:
/// `cuda_tex_struct<size, alignment, T>`. An enum's underlying type may follow.
const MEASURED: &str = "cuda_tex_struct";

fn scalar(name: &str) -> Option<Element> {
    let (class, size_bytes) =
        match name.trim_start_matches("unsigned ").trim_start_matches("signed ") {
            "bool" | "char" | "char8_t" => (Class::Integer, 1),
            "short" | "char16_t" => (Class::Integer, 2),
            "int" | "char32_t" => (Class::Integer, 4),
            "wchar_t" => (Class::Integer, if cfg!(windows) { 2 } else { 4 }),
            "long" => (Class::Integer, size_of::<c_long>()),
            "long long" => (Class::Integer, 8),
            "__int128" => (Class::Integer, 16),
            "__half" => (Class::Float, 2),
            "float" => (Class::Float, 4),
            "double" => (Class::Float, 8),
            "long double" => (Class::Float, 16),
            "__nv_bfloat16" => (Class::BrainFloat, 2),
            _ => return None,
        };
    Some(Element::scalar(class, size_bytes))
}

/// One of CUDA's vector types, with its alignment. A struct with a like name may be the user's own.
fn vector(name: &str) -> Option<(Element, usize)> {
    let name = if name == "dim3" { "uint3" } else { name };
    let (name, align_bytes) = match name.split_at_checked(name.len().saturating_sub(4)) {
        Some((name, "_16a")) => (name, Some(16)),
        Some((name, "_32a")) => (name, Some(32)),
        _ => (name, None),
    };
    let (name, lanes) = name.split_at_checked(name.len().checked_sub(1)?)?;
    let lanes = lanes.parse().ok().filter(|lanes| (1..=4).contains(lanes))?;
    let component = match (name, name.strip_prefix('u').unwrap_or(name)) {
        (_, "longlong") => "long long",
        (_, integer @ ("char" | "short" | "int" | "long")) => integer,
        ("float" | "double", _) => name,
        ("__half" | "__nv_bfloat16", _) if lanes == 2 => name,
        _ => return None,
    };
    let component = scalar(component)?;
    let natural = component.size_bytes * if lanes == 3 { 1 } else { usize::from(lanes) };
    Some((component.vector(lanes), align_bytes.unwrap_or(natural.min(16))))
}

/// A type with no qualifiers: what it is, its alignment, and its name for the user.
fn named(name: &str) -> (Element, usize, &str) {
    let known = |name| scalar(name).map(|it| (it, it.size_bytes)).or_else(|| vector(name));
    let measured = || {
        let (MEASURED, items) = split_list(name, '>')? else { return None };
        let [size, align, name, underlying @ ..] = &items[..] else { return None };
        let number = |text: &str| text.trim_matches(|c: char| !c.is_ascii_digit()).parse().ok();
        let element = underlying.first().and_then(|it| scalar(it)).or(known(name).map(|it| it.0));
        Some((element.unwrap_or(Element::opaque(number(size)?)), number(align)?.max(1), *name))
    };
    let (element, align_bytes) = known(name).unwrap_or((Element::UNKNOWN, 1));
    measured().unwrap_or((element, align_bytes, name))
}

/// Whether a demangled parameter type tells all that a launch checks. The size of a struct behind a
/// pointer does not show, and a name in a template's scope may stand for any type.
pub fn is_self_describing(text: &str) -> bool {
    let (steps, name) = declarator::parse(text);
    let is_direct = steps.iter().all(|&step| step == Step::Const);
    name == "void"
        || steps.contains(&Step::Member)
        || named(name).0 != Element::UNKNOWN
        || (is_direct && !name.contains("::") && !name.starts_with("decltype"))
}

impl Wanted {
    /// Reads a demangled parameter type, and spells it for the user.
    pub fn parse(text: &str) -> (Self, String) {
        let (steps, name) = declarator::parse(text);
        let (element, align_bytes, spelled) = named(name);
        // These are all the qualifiers that a parameter itself can have.
        let steps = &steps[steps.iter().take_while(|&&step| step == Step::Const).count()..];
        let wanted = match steps {
            // It is no function, but an expression whose type only the compiler knows.
            _ if name == "decltype" => Self::Value(Element::UNKNOWN),
            [] if name == "unsigned long long" => Self::Word,
            [] => Self::Value(element),
            [Step::Pointer, rest @ ..] => {
                // A pointer to an array is checked as one to the array's elements.
                let count =
                    rest.iter().take_while(|it| matches!(it, Step::Const | Step::Array(_))).count();
                let writes = !rest[..count].contains(&Step::Const);
                let length =
                    |step: &Step| if let Step::Array(length) = step { Some(*length) } else { None };
                let row_length = rest[..count].iter().rev().find_map(length).unwrap_or(0);
                match rest.get(count) {
                    None => Self::Pointer { to: element, align_bytes, writes, row_length },
                    Some(Step::Function) => Self::Function,
                    Some(_) => {
                        Self::Pointer { to: Element::WORD, align_bytes: 8, writes, row_length }
                    }
                }
            }
            _ => Self::Value(Element::UNKNOWN),
        };
        let rest = text.strip_prefix(name).unwrap_or_default();
        let rest = rest.strip_suffix(" restrict").unwrap_or(rest);
        (
            wanted,
            rest.strip_prefix(" const")
                .map_or(format!("{spelled}{rest}"), |rest| format!("const {spelled}{rest}")),
        )
    }

    /// The parameter's size, or 0 if its type does not tell.
    pub fn size_bytes(self) -> usize {
        match self {
            Self::Value(Element { size_bytes, .. }) | Self::Sized(size_bytes) => size_bytes,
            _ => 8,
        }
    }

    /// Whether an argument of the right size has the right type too.
    pub fn accepts(self, given: Given) -> bool {
        match (given, self) {
            (Given::Any, _) | (_, Self::Sized(_)) => true,
            (Given::Value(given), Self::Value(wanted)) => given.matches(wanted),
            (Given::Value(given), Self::Word | Self::NotFloat) => given.matches(Element::WORD),
            (Given::Word, Self::Value(wanted)) => wanted.matches(Element::WORD),
            (Given::Word, _) | (_, Self::NotFloat) => true,
            (Given::Handle | Given::Null, Self::Word) => true,
            (Given::Null, Self::Pointer { .. } | Self::Function) => true,
            (Given::Pointer { to: given, writable }, Self::Pointer { to, writes, .. }) => {
                given.matches(to) && (writable || !writes)
            }
            _ => false,
        }
    }
}
