//! The operations that instructions are decoded to.

use std::ops::Range;

use super::race::{Scope, Strength};
use super::{Row, low_bits};
use crate::model::Geometry;

/// A register's place in its function's frame.
pub type Slot = usize;

#[derive(Clone, Copy)]
pub enum Source {
    /// A slot, and how many of its bits are read.
    Register(Slot, u32),
    /// An entry of `Function::constants`.
    Constant(usize),
}

#[derive(Default)]
pub struct Function {
    /// It ends in a return, and every branch stays inside it.
    pub code: Vec<Instruction>,
    pub constants: Vec<Row>,
    pub slots: usize,
    /// Where its local variables and parameters are, in a frame of `frame_bytes`.
    pub variables: Vec<Range<usize>>,
    pub frame_bytes: usize,
    /// A kernel has a parameter in its frame only if it takes the address.
    pub params: Vec<Option<Passed>>,
    pub param_bytes: Vec<usize>,
    /// The parts of a kernel's parameters that it loads by name, each with the parameter's position.
    pub loaded_bytes: Vec<(usize, Range<usize>)>,
    pub results: Vec<Passed>,
}

/// Where an argument or a result is.
#[derive(Clone, Copy)]
pub enum Passed {
    Register(Slot),
    /// An entry of `Function::variables`.
    Variable(usize),
}

pub struct Instruction {
    pub guard: Option<Guard>,
    pub op: Op,
    /// Its entry of `Program::sites`.
    pub site: u32,
    /// What it counts beyond one step, as for `Turn::spend`.
    pub quarters: usize,
}

#[derive(Clone, Copy)]
pub struct Guard {
    pub predicate: Source,
    pub negated: bool,
}

/// Computes the given lanes of a result from the rows of its sources.
pub type Evaluate = Box<dyn Fn(&[&Row], super::Lanes, &mut Row) + Send + Sync>;

/// Gives an atomic's new value from the old one, its two operands, and whether it is in shared memory.
pub type Combine = Box<dyn Fn([u64; 3], bool) -> u64 + Send + Sync>;

pub enum Op {
    Compute {
        dest: Slot,
        sources: Vec<Source>,
        flow: Flow,
        evaluate: Evaluate,
    },
    Special {
        dest: Slot,
        special: Special,
    },
    Load {
        address: Address,
        element: Element,
        dests: Vec<Slot>,
    },
    Store {
        address: Address,
        size: usize,
        values: Vec<Source>,
    },
    Atomic {
        address: Address,
        update: Update,
    },
    /// Copies a multiple of 16 bytes, to the first end from the second.
    BulkCopy {
        ends: [Address; 2],
        size: Source,
    },
    /// Begins to copy `taken` bytes, with zeros after them up to `size`.
    StartCopy {
        ends: [Address; 2],
        size: usize,
        taken: Source,
    },
    CommitCopies,
    /// Waits for all copies but those of the latest groups.
    AwaitCopies {
        groups_left: Option<u64>,
    },
    Fence(Scope),
    Texture(Box<Texture>),
    Surface(Box<Surface>),
    /// One side of a texture or a surface, in texels.
    Extent {
        dest: Slot,
        handle: Source,
        axis: usize,
    },
    Collective(Collective),
    Barrier(Barrier),
    Sleep(Source),
    Branch(usize),
    Switch {
        index: Source,
        targets: Vec<usize>,
    },
    Call {
        callee: Source,
        args: Vec<Passed>,
        results: Vec<Passed>,
    },
    Return,
    Exit,
    Trap,
}

/// How a result depends on bits that are not initialised.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flow {
    /// It moves or masks bits, as in packing a struct. Only those that can change are uninitialised.
    Bitwise,
    /// It is wholly uninitialised, unless it cannot change: zero times anything is zero.
    Product,
    /// It is wholly uninitialised, unless the two cancel. CUB's exclusive sums subtract what they added.
    Sum { subtracts: bool },
    /// It is wholly uninitialised.
    Arithmetic,
}

/// A value that the machine knows.
#[derive(Clone, Copy)]
pub enum Special {
    Thread(usize),
    BlockSize(usize),
    Block(usize),
    GridSize(usize),
    Lane,
    Warp,
    Active,
    Multiprocessor,
    Multiprocessors,
    DynamicSharedBytes,
    StaticSharedBytes,
    Nanoseconds,
    /// The address of the memory that a cooperative launch synchronises through, or else 0.
    Workspace,
    /// The local address of an entry of `Function::variables`.
    Variable(usize),
    /// Part of a kernel's argument.
    Argument {
        index: usize,
        offset: usize,
        element: Element,
    },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Space {
    Generic,
    Global,
    Shared,
    Local,
}

#[derive(Clone, Copy)]
pub struct Address {
    pub space: Space,
    pub base: Source,
    pub offset: u64,
    pub strength: Strength,
}

/// What a load takes from memory for each of its destinations.
#[derive(Clone, Copy)]
pub struct Element {
    pub size: usize,
    pub signed: bool,
    pub float: bool,
}

impl Element {
    pub const fn unsigned(size: usize) -> Self {
        Self { size, signed: false, float: false }
    }

    /// Fills the rest of a register.
    #[inline]
    pub fn extend(self, bits: u64) -> u64 {
        extend(bits, 8 * self.size as u32, self.signed)
    }
}

/// The low `bits` of `word`, from 1 to 64, as a whole word.
#[inline]
pub fn extend(word: u64, bits: u32, signed: bool) -> u64 {
    // Flipping the sign bit and taking it away again has no branch, so whole rows can be vectorised.
    let sign = u64::from(signed) << (bits - 1);
    (word & low_bits(bits) ^ sign).wrapping_sub(sign)
}

/// What an atomic does.
pub struct Update {
    pub size: usize,
    /// `None` if nothing reads the old value.
    pub dest: Option<Slot>,
    pub operands: [Source; 2],
    /// `None` for an exchange, which makes no use of the old value.
    pub combine: Option<Combine>,
    /// It compares before it writes, so a plain read before it may be stale with no harm.
    pub compares: bool,
}

/// A texel of a texture or a surface, as an instruction names it.
pub struct Texel {
    pub handle: Source,
    pub geometry: Geometry,
    pub layer: Option<Source>,
    pub coordinates: Vec<Source>,
}

pub struct Texture {
    pub texel: Texel,
    pub integer_coordinates: bool,
    pub lod: Option<Source>,
    /// Along x, then along y; or nothing.
    pub gradients: [Vec<Source>; 2],
    pub offset: Vec<Source>,
    pub gather: Option<usize>,
    pub floats: bool,
    pub dests: [Slot; 4],
}

pub struct Surface {
    pub texel: Texel,
    pub boundary: Boundary,
    pub size: usize,
    pub action: SurfaceAction,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Boundary {
    Trap,
    Clamp,
    Zero,
}

pub enum SurfaceAction {
    Load(Vec<Slot>),
    Store(Vec<Source>),
    Reduce(Update),
}

/// An operation that lanes of one warp do together.
#[derive(Clone, Copy)]
pub struct Collective {
    pub kind: CollectiveKind,
    /// Without it, whichever lanes are active take part.
    pub members: Option<Source>,
    pub value: Source,
    /// A shuffle's lane and bounds.
    pub controls: [Source; 2],
    pub dest: Slot,
    pub predicate: Slot,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CollectiveKind {
    Sync,
    Shuffle(Shuffle),
    Reduce(Reduction),
    MatchAny,
    MatchAll,
    Elect,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shuffle {
    Up,
    Down,
    Butterfly,
    Index,
}

/// How the values of several threads become one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reduction {
    Add,
    Min { signed: bool },
    Max { signed: bool },
    And,
    Or,
    Xor,
    Uniform,
    Ballot,
}

#[derive(Clone, Copy)]
pub struct Barrier {
    pub number: Source,
    /// Without it, the whole block takes part.
    pub threads: Option<Source>,
    /// Whether all must arrive by the same instruction.
    pub aligned: bool,
    pub waits: bool,
    pub reduction: Option<(Reduction, Source, Slot)>,
}
