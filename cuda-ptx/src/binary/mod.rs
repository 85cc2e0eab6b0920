//! Checks that a cubin's or a fatbin's tables lie inside its bytes, and lists what it holds.
//!
//! The driver takes a binary with no length and believes the offsets in it, so each is checked
//! here.

mod bundle;
mod cubin;
mod fatbin;
mod host;
#[cfg(test)]
mod tests;

use std::borrow::Cow;

pub use bundle::{Bundle, architecture_of};
pub use host::HostFile;

use crate::notes::FORMAT;
use crate::reference::Reference;

/// What precedes the PTX that `Program` stores after a cubin's last table.
pub const PTX_TRAILER: &[u8] = b"\0cuda-tex ptx\0";

/// How NVIDIA's intermediate code starts, and how LLVM's does.
const LTO_MAGICS: [&[u8]; 2] = [b"\xed\x43\x4e\x7f", b"BC\xc0\xde"];

/// A binary that is cut short or damaged.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BinaryError {
    /// A table or a part lies outside the bytes that should hold it.
    #[error(
        "it is truncated or damaged: {part} ends at byte {end_bytes}, but there are {available_bytes}"
    )]
    Truncated {
        /// The part.
        part: &'static str,
        /// Where it ends.
        end_bytes: u64,
        /// How many bytes there are.
        available_bytes: usize,
    },
    /// A field has a value that no CUDA binary has.
    #[error("{0}")]
    Malformed(&'static str),
    /// A later version of this library wrote it.
    #[error(
        "it is in format {0}, and this version of cuda-tex reads up to {FORMAT}; update cuda-tex, or \
         compile it again"
    )]
    Format(u64),
    /// It is only the compiler's intermediate code.
    #[error(
        "it holds only code for link-time optimisation (LTO), which is not supported; build it with \
         -rdc=true, and without -dlto or an lto_ target"
    )]
    LinkTimeOptimization,
}

impl BinaryError {
    /// Refuses a format that is later than [`FORMAT`].
    ///
    /// # Errors
    /// [`Format`](Self::Format), for such a one.
    pub fn check_format(format: u64) -> Result<(), Self> {
        if format > FORMAT { Err(Self::Format(format)) } else { Ok(()) }
    }
}

/// A kernel or a variable in a cubin.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Symbol {
    /// Its mangled name.
    pub name: String,
    /// Whether it is a kernel, and not a variable.
    pub is_kernel: bool,
    /// The one block shape that a kernel accepts, if it has one.
    pub required_threads: Option<[u32; 3]>,
    /// How a variable was declared, if it is a legacy reference.
    pub reference: Option<Reference>,
}

/// The parts of a binary.
#[derive(Debug, Default)]
pub struct Binary<'a> {
    /// The symbols of each cubin. A compressed one is read only if it comes first.
    pub cubins: Vec<Vec<Symbol>>,
    /// Whether those cubins have yet to be linked.
    pub relocatable: bool,
    /// The text of each PTX module, decompressed.
    pub ptx: Vec<Cow<'a, [u8]>>,
    /// The architecture of each part of a fatbin, compressed or not, such as `sm_90`.
    pub targets: Vec<String>,
}

impl<'a> Binary<'a> {
    /// Reads a cubin or a fatbin. `None` if the bytes start as neither does.
    ///
    /// # Errors
    /// If it is truncated or damaged, is of a later format, or has only code for link-time
    /// optimisation.
    pub fn read(bytes: &'a [u8]) -> Result<Option<Self>, BinaryError> {
        let mut binary = Self::default();
        if bytes.starts_with(cubin::MAGIC) {
            cubin::read(Bytes(bytes), &mut binary)?;
        } else if bytes.starts_with(fatbin::MAGIC) {
            fatbin::read(Bytes(bytes), &mut binary)?;
        } else if LTO_MAGICS.iter().any(|magic| bytes.starts_with(magic)) {
            return Err(BinaryError::LinkTimeOptimization);
        } else {
            return Ok(None);
        }
        Ok(Some(binary))
    }
}

fn require(holds: bool, otherwise: &'static str) -> Result<(), BinaryError> {
    if holds { Ok(()) } else { Err(BinaryError::Malformed(otherwise)) }
}

/// Bytes that are only ever cut with a bounds check.
#[derive(Clone, Copy, Default)]
struct Bytes<'a>(&'a [u8]);

impl Bytes<'_> {
    fn len(self) -> u64 {
        self.0.len() as u64
    }

    fn part(self, part: &'static str, offset: u64, length: u64) -> Result<Self, BinaryError> {
        let end_bytes = offset.saturating_add(length);
        if end_bytes > self.len() {
            return Err(BinaryError::Truncated { part, end_bytes, available_bytes: self.0.len() });
        }
        Ok(Self(&self.0[offset as usize..end_bytes as usize]))
    }

    /// The little-endian field of `N` bytes at a fixed place in a record whose length is checked.
    fn field<const N: usize>(self, offset: usize) -> u64 {
        let mut bytes = [0; 8];
        bytes[..N].copy_from_slice(&self.0[offset..offset + N]);
        u64::from_le_bytes(bytes)
    }

    fn records(self, length: usize) -> impl Iterator<Item = Self> {
        self.0.chunks_exact(length).map(Self)
    }
}
