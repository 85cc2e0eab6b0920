//! Checks that a cubin's or a fatbin's tables lie inside its bytes, and lists what it holds.
//!
//! The driver takes a binary with no length and believes the offsets in it, so each is checked
//! here.

mod cubin;
mod fatbin;
#[cfg(test)]
mod tests;

use std::borrow::Cow;

/// What precedes the PTX that `Program` stores after a cubin's last table.
pub const PTX_TRAILER: &[u8] = b"\0cuda-tex ptx\0";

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
}

/// A kernel or a variable in a cubin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symbol<'a> {
    /// Its mangled name.
    pub name: &'a str,
    /// Whether it is a kernel, and not a variable.
    pub is_kernel: bool,
    /// A variable's first contents, where the file stores them.
    pub initial: &'a [u8],
}

/// The parts of a binary.
#[derive(Debug, Default)]
pub struct Binary<'a> {
    /// The symbols of each cubin that is not compressed.
    pub cubins: Vec<Vec<Symbol<'a>>>,
    /// The text of each PTX module, decompressed.
    pub ptx: Vec<Cow<'a, [u8]>>,
    /// The architecture of each part of a fatbin, compressed or not, such as `sm_90`.
    pub targets: Vec<String>,
}

impl<'a> Binary<'a> {
    /// Reads a cubin or a fatbin. `None` if the bytes start as neither does.
    pub fn read(bytes: &'a [u8]) -> Result<Option<Self>, BinaryError> {
        let mut binary = Self::default();
        if bytes.starts_with(cubin::MAGIC) {
            cubin::read(Bytes(bytes), &mut binary)?;
        } else if bytes.starts_with(fatbin::MAGIC) {
            fatbin::read(Bytes(bytes), &mut binary)?;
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
