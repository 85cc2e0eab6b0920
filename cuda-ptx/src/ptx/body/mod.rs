//! A function's parameters, variables and instructions, with every name resolved.

mod operand;
mod scope;
mod statement;

use super::Constant;
pub(super) use statement::read;

/// One function. An opcode's meaning is left to whoever runs it.
#[derive(Debug, Default)]
pub struct Body<'a> {
    /// What it returns: registers or locals.
    pub results: Vec<Operand<'a>>,
    /// What it takes: registers or locals.
    pub params: Vec<Operand<'a>>,
    /// For each register that its instructions name, whether it is a predicate.
    pub registers: Vec<bool>,
    /// The variables that it declares, parameters included.
    pub locals: Vec<Local<'a>>,
    /// Its instructions, in order.
    pub instructions: Vec<Instruction<'a>>,
    /// For each label that is used, the instructions that it leads to. Only `.branchtargets` has
    /// more than one, and a call's prototype has none.
    pub labels: Vec<Vec<usize>>,
    /// The places in the source that its instructions came from.
    pub locations: Vec<Location<'a>>,
}

/// A variable that a function declares.
#[derive(Clone, Copy, Debug)]
pub struct Local<'a> {
    /// Its mangled name.
    pub name: &'a str,
    /// Where it lives.
    pub space: LocalSpace,
    /// Its size, which the text may state freely.
    pub size_bytes: usize,
}

/// The memory in which a function's variable lives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LocalSpace {
    /// `.local`: each call has its own.
    Local,
    /// `.param`: a parameter or a result, of this function or of one that it calls.
    Param,
    /// `.shared`: each block has its own.
    Shared,
}

/// A line of the source, from `.loc`.
#[derive(Clone, Copy, Debug)]
pub struct Location<'a> {
    /// The file's path, as the compiler was given it.
    pub file: &'a str,
    /// Counted from 1. It is 0 where the compiler has merged several lines.
    pub line: u32,
    /// If this is in an inlined function, the earlier entry of [`Body::locations`] that calls it.
    pub inlined_at: Option<usize>,
}

/// One statement such as `@%p1 add.s32 %r1, %r2, 4;`.
#[derive(Debug)]
pub struct Instruction<'a> {
    /// The predicate after `@`.
    pub guard: Option<Operand<'a>>,
    /// `add`.
    pub opcode: &'a str,
    /// What follows the opcode, without the dots: `s32`.
    pub modifiers: Vec<&'a str>,
    /// Destinations come first.
    pub operands: Vec<Operand<'a>>,
    /// Where it is in the module's text.
    pub offset: usize,
    /// Its index in [`Body::locations`].
    pub location: Option<usize>,
}

/// What an instruction works on.
#[derive(Clone, Debug, PartialEq)]
pub enum Operand<'a> {
    /// A register by its number in the function. A vector register has one for each element, and a
    /// `.b128` one for each half.
    Register(usize),
    /// Some bytes or halves of a register, as in `%r1.b3210`.
    Part(usize, &'a str),
    /// A register such as `%tid.x`, as `tid` and `x`.
    Special(&'a str, &'a str),
    /// A number.
    Constant(Constant),
    /// The address of an entry of [`Body::locals`].
    Local(usize),
    /// The address of an entry of [`Ptx::symbols`](super::Ptx::symbols).
    Symbol(usize),
    /// An entry of [`Body::labels`].
    Label(usize),
    /// `_`: a result that is not wanted.
    Sink,
    /// `!%p`, or `-%r`.
    Negated(Box<Self>),
    /// `a+4`.
    Offset(Box<Self>, u64),
    /// `a|b`.
    Pair(Box<[Self; 2]>),
    /// `{a, b}`.
    Vector(Vec<Self>),
    /// `(a, b)`, in a call.
    List(Vec<Self>),
    /// `[a]`, or `[texture, {x, y}]`.
    Address(Vec<Self>),
}
