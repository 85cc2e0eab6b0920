//! What follows an opcode: types, modes and flags.

use super::Decoded;
use crate::interpreter::float::{Format, Round};
use crate::interpreter::low_bits;
use crate::interpreter::op::{Element, extend};

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Type {
    /// The width of one element.
    pub bits: u32,
    /// 2 for a packed type such as `f16x2`.
    pub elements: u32,
    pub signed: bool,
    pub float: Option<Format>,
}

impl Type {
    pub const PREDICATE: Self = Self::unsigned(1);
    pub const U32: Self = Self::unsigned(32);
    pub const U64: Self = Self::unsigned(64);
    pub const F32: Self = Self { float: Some(Format::Single), ..Self::U32 };

    pub const fn unsigned(bits: u32) -> Self {
        Self { bits, elements: 1, signed: false, float: None }
    }

    fn parse(name: &str) -> Option<Self> {
        let (name, elements) = name.strip_suffix("x2").map_or((name, 1), |name| (name, 2));
        let float = |format: Format| Self { float: Some(format), ..Self::unsigned(format.bits()) };
        let element = match name {
            "pred" => Self::PREDICATE,
            "e4m3" => float(Format::E4M3),
            "e5m2" => float(Format::E5M2),
            "f16" => float(Format::Half),
            "bf16" => float(Format::BFloat),
            "f32" => Self::F32,
            "f64" => float(Format::Double),
            _ => match name.split_at_checked(1)? {
                (letter @ ("b" | "u" | "s"), bits @ ("8" | "16" | "32" | "64")) => {
                    Self { signed: letter == "s", ..Self::unsigned(bits.parse().ok()?) }
                }
                _ => return None,
            },
        };
        (element.bits * elements <= 64).then_some(Self { elements, ..element })
    }

    pub fn total_bits(self) -> u32 {
        self.bits * self.elements
    }

    pub fn element(self) -> Element {
        let size = self.total_bits().div_ceil(8) as usize;
        Element { size, signed: self.signed, float: self.float.is_some() }
    }

    /// Fills a register from an integer of this type.
    #[inline]
    pub fn extend(self, word: u64) -> u64 {
        extend(word, self.bits, self.signed)
    }

    /// The integer that `word` is in this type.
    #[inline]
    pub fn value(self, word: u64) -> i128 {
        let word = self.extend(word);
        if self.signed { (word as i64).into() } else { word.into() }
    }

    /// The integer of this type that is nearest to `value`.
    #[inline]
    pub fn clamp(self, value: i128) -> u64 {
        let most = i128::from(low_bits(self.bits - u32::from(self.signed)));
        value.clamp(if self.signed { -most - 1 } else { 0 }, most) as u64
    }

    /// Applies `function` to each element of packed `operands`.
    #[inline]
    pub fn map<const N: usize>(
        self,
        operands: [u64; N],
        function: impl Fn([u64; N]) -> u64,
    ) -> u64 {
        let mask = low_bits(self.bits);
        (0..self.elements).map(|element| element * self.bits).fold(0, |packed, shift| {
            packed | (function(operands.map(|word| word >> shift & mask)) & mask) << shift
        })
    }
}

/// The modifiers that have not been understood yet.
#[derive(Default)]
pub struct Modifiers<'d>(Vec<&'d str>);

impl<'d> Modifiers<'d> {
    pub fn new(all: &[&'d str]) -> Self {
        Self(all.to_vec())
    }

    pub fn has_float(&self) -> bool {
        self.0.iter().any(|name| Type::parse(name).is_some_and(|it| it.float.is_some()))
    }

    /// Whether the host has no instruction for it, so that it takes many times as long.
    pub fn needs_software_floats(&self, opcode: &str) -> bool {
        let narrow =
            |name: &str| Type::parse(name).is_some_and(|it| it.float.is_some() && it.bits < 32);
        let unusual = |name: &&str| narrow(name) || matches!(*name, "rz" | "rm" | "rp");
        opcode != "mov" && self.0.iter().any(unusual)
    }

    /// Takes the first that `read` understands.
    pub fn find<T>(&mut self, read: impl Fn(&'d str) -> Option<T>) -> Option<T> {
        let (index, found) =
            self.0.iter().enumerate().find_map(|(index, name)| Some((index, read(name)?)))?;
        self.0.remove(index);
        Some(found)
    }

    pub fn take(&mut self, name: &str) -> bool {
        self.one_of(&[name]).is_some()
    }

    pub fn one_of(&mut self, names: &[&str]) -> Option<&'d str> {
        self.find(|name| names.contains(&name).then_some(name))
    }

    /// [`one_of`](Self::one_of), where there must be one.
    pub fn require(&mut self, names: &[&str]) -> Decoded<&'d str> {
        self.one_of(names).ok_or_else(|| format!("it runs this only with one of {names:?}"))
    }

    /// Takes all that pass `test`, since they make no difference here.
    pub fn ignore(&mut self, test: impl Fn(&str) -> bool) {
        self.0.retain(|name| !test(name));
    }

    pub fn next_type(&mut self) -> Decoded<Type> {
        self.find(Type::parse).ok_or_else(|| "it does not know this type".into())
    }

    /// How many elements `.v2`, `.v4` or `.v8` asks for.
    pub fn vector(&mut self) -> usize {
        self.one_of(&["v2", "v4", "v8"]).and_then(|name| name[1..].parse().ok()).unwrap_or(1)
    }

    /// A rounding mode such as `.rz`, or with the `suffix` "i", one such as `.rzi`.
    pub fn rounding(&mut self, suffix: &str) -> Option<Round> {
        self.find(|name| match name.strip_suffix(suffix)? {
            "rn" => Some(Round::NearestTiesToEven),
            "rna" => Some(Round::NearestTiesToAway),
            "rz" => Some(Round::TowardZero),
            "rm" => Some(Round::TowardNegative),
            "rp" => Some(Round::TowardPositive),
            _ => None,
        })
    }

    /// A modifier that is left over could change the result, so it is never passed over.
    pub fn finish(&self) -> Decoded {
        self.0.first().map_or(Ok(()), |name| Err(format!("it does not know `.{name}` here")))
    }
}
