//! Reads the declarations in PTX text. Instructions are searched only for the names they mention.

mod initializer;
mod reader;
#[cfg(test)]
mod tests;
mod tokens;
mod variable;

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
    /// Every function and variable, with those that its body or initializer mentions.
    nodes: Vec<Node>,
}

#[derive(Clone, Debug, Default, PartialEq)]
struct Node {
    /// Its index in `Ptx::globals`, if it has one.
    global: Option<usize>,
    mentions: Vec<usize>,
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
    node: usize,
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
    /// Its first contents, as runs of (offset, bytes) inside `size_bytes`. All else is zero, and so
    /// is a value that only a loader can work out, such as an address.
    pub initial: Vec<(usize, Vec<u8>)>,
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
    pub fn parse(text: &str) -> Result<Self, PtxError> {
        reader::read(text)
    }

    /// The indices in `self.globals` of the variables that `entry` can reach by name: in its own
    /// body, in the functions it calls, and in the initializers of what those mention.
    pub fn reachable_globals(&self, entry: &Entry) -> Vec<usize> {
        let mut seen = std::collections::HashSet::from([entry.node]);
        let mut pending = vec![entry.node];
        let mut globals = Vec::new();
        while let Some(node) = pending.pop().and_then(|node| self.nodes.get(node)) {
            globals.extend(node.global);
            pending.extend(node.mentions.iter().filter(|&&other| seen.insert(other)));
        }
        globals.sort_unstable();
        globals
    }
}
