//! Reads PTX text: a module's declarations at once, and each function's [`Body`] when it is wanted.

mod body;
mod constant;
mod initializer;
mod reader;
#[cfg(test)]
mod tests;
mod tokens;
mod variable;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

pub use body::{Body, Instruction, Local, LocalSpace, Location, Operand};
pub use constant::Constant;
use rustc_hash::{FxHashMap, FxHashSet};
use tokens::Tokens;

/// The declarations of one PTX module.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Ptx {
    /// The ISA version, major then minor.
    pub version: (u32, u32),
    /// The architecture, such as `sm_52`.
    pub target: String,
    /// The kernels that the module defines.
    pub entries: Vec<Entry>,
    /// The variables that it defines in global and constant memory.
    pub globals: Vec<Variable>,
    /// Every function and variable, defined here or not.
    pub symbols: Vec<Symbol>,
    /// The source files that `.loc` refers to, by the part of a linked module and their number in it.
    files: FxHashMap<(usize, u32), String>,
    /// The names that each part declares.
    parts: Vec<Scope>,
}

/// For each name, how many were declared before it, and its index in [`Ptx::symbols`].
type Scope = BTreeMap<String, (usize, usize)>;

/// A function or a variable.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Symbol {
    /// Its mangled name.
    pub name: String,
    /// What it stands for.
    pub definition: Definition,
    /// The symbols that its initializer mentions, or that it is an alias of.
    mentions: Vec<usize>,
}

/// What a [`Symbol`] stands for.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Definition {
    /// The module leaves it to the driver or to another module.
    #[default]
    External,
    /// The variable at this index of [`Ptx::globals`].
    Global(usize),
    /// A variable in shared memory. One with no size is the launch's dynamic shared memory.
    Shared {
        /// Its size.
        size_bytes: usize,
    },
    /// A kernel or a device function, which [`Ptx::body`] reads.
    Function(Source),
    /// Another name for the function at this index of [`Ptx::symbols`].
    Alias(usize),
}

/// Where a function is in its module's text.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Source {
    offset: usize,
    /// Where its body starts and ends.
    braces: (usize, usize),
    /// Which part of a linked module it is in.
    part: usize,
    /// How many of that part's names it can see.
    declared: usize,
}

/// A kernel.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Entry {
    /// The symbol, mangled unless the kernel has C linkage.
    pub name: String,
    /// Its parameters, in order.
    pub params: Vec<Param>,
    /// `.maxntid`, from `__launch_bounds__`. Only the product of the three binds a launch.
    pub max_threads: Option<[u32; 3]>,
    /// `.reqntid`: the one block shape that the kernel accepts.
    pub required_threads: Option<[u32; 3]>,
    /// `.reqnctapercluster`, from `__cluster_dims__`.
    pub required_cluster: Option<[u32; 3]>,
    /// Its index in [`Ptx::symbols`].
    pub symbol: usize,
}

/// A kernel parameter as PTX declares it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Param {
    /// What the declaration tells of its type.
    pub kind: ParamKind,
    /// Its size.
    pub size_bytes: usize,
    /// Its alignment.
    pub align_bytes: usize,
}

/// What PTX tells of a parameter's type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ParamKind {
    /// `.u` or `.s`: an integer, or at 8 bytes also a pointer or a texture handle.
    Integer,
    /// `.f`.
    Float,
    /// Marked `.ptr`.
    Pointer,
    /// `.b`, an array or a vector: a struct, or anything else of that size.
    Bytes,
}

/// The memory in which a module's variable lives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Space {
    /// `__device__`.
    Global,
    /// `__constant__`.
    Constant,
}

/// A variable that the host can look up.
#[derive(Clone, Debug, PartialEq)]
pub struct Variable {
    /// The symbol.
    pub name: String,
    /// Where it lives.
    pub space: Space,
    /// Its size, which the text may state freely: check it before allocating that much.
    pub size_bytes: usize,
    /// Its alignment.
    pub align_bytes: usize,
    /// Its first contents, as runs of (offset, bytes) inside `size_bytes`. All else is zero.
    pub initial: Vec<(usize, Vec<u8>)>,
    /// The addresses that a loader must write over those contents.
    pub relocations: Vec<Relocation>,
}

/// An address, or one byte of it, among a variable's first contents.
#[derive(Clone, Debug, PartialEq)]
pub struct Relocation {
    /// Where it goes in the variable.
    pub offset_bytes: usize,
    /// Which bytes of the address go there.
    pub bytes: std::ops::Range<usize>,
    /// The index in [`Ptx::symbols`] of what it points to.
    pub symbol: usize,
    /// What is added to that symbol's address.
    pub addend: u64,
}

/// Text that is not well-formed PTX.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: expected {expected} but found {found}")]
pub struct PtxError {
    /// The line, counted from 1.
    pub line: usize,
    /// What PTX has in that place.
    pub expected: &'static str,
    /// What the text has.
    pub found: String,
}

impl Ptx {
    /// Reads a module's declarations in one pass.
    ///
    /// # Errors
    /// If the text is not PTX.
    pub fn parse(text: &str) -> Result<Arc<Self>, PtxError> {
        /// Under Miri a reading takes seconds, and each test loads the same few modules.
        static SEEN: Mutex<Vec<(String, Arc<Ptx>)>> = Mutex::new(Vec::new());
        if !cfg!(miri) {
            return reader::read(text).map(Arc::new);
        }
        let seen = || SEEN.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, ptx)) = seen().iter().find(|(other, _)| other == text) {
            return Ok(ptx.clone());
        }
        let ptx = Arc::new(reader::read(text)?);
        seen().push((text.to_owned(), ptx.clone()));
        Ok(ptx)
    }

    /// Reads a function of the `text` that this was parsed from. `None` if `symbol` is no function.
    pub fn body<'a>(&'a self, text: &'a str, symbol: usize) -> Option<Result<Body<'a>, PtxError>> {
        let Definition::Function(source) = self.symbols.get(symbol)?.definition else {
            return None;
        };
        Some(body::read(self, text, source))
    }

    /// The symbol that `name` means to the function at `source`.
    fn find(&self, source: Source, name: &str) -> Option<usize> {
        let &(position, symbol) = self.parts.get(source.part)?.get(name)?;
        (position < source.declared).then_some(symbol)
    }

    /// The indices in `self.globals` of the variables that `entry` can reach by name: in its own
    /// body, in the functions it calls, and in the initializers of what those mention. It reads those
    /// functions from the `text` that this was parsed from.
    pub fn reachable_globals(&self, text: &str, entry: &Entry) -> Vec<usize> {
        let mut seen = FxHashSet::from_iter([entry.symbol]);
        let mut pending = vec![entry.symbol];
        let mut globals = Vec::new();
        while let Some(symbol) = pending.pop().and_then(|symbol| self.symbols.get(symbol)) {
            match symbol.definition {
                Definition::Global(global) => globals.push(global),
                Definition::Function(source @ Source { braces: (start, end), .. }) => {
                    let names = Tokens::new(text, start).names_before(end);
                    let mentions = names.filter_map(|name| self.find(source, name));
                    pending.extend(mentions.filter(|&other| seen.insert(other)));
                }
                _ => {}
            }
            pending.extend(symbol.mentions.iter().filter(|&&other| seen.insert(other)));
        }
        globals.sort_unstable();
        globals
    }
}

/// The line of `text`, counted from 1, that holds the byte at `offset`.
pub fn line_at(text: &str, offset: usize) -> usize {
    1 + memchr::memchr_iter(b'\n', &text.as_bytes()[..offset.min(text.len())]).count()
}
