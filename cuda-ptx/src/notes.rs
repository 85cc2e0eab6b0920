//! What `Program` learns from the compiler and PTX does not say. It is kept as comments at the end
//! of the PTX, so that a module compiled by a build script is checked like one compiled on the
//! spot.

use std::fmt;

use crate::text::lines_after;

const PREFIX: &str = "// cuda-tex ";

/// The version of what `Program` writes: a cubin's trailer, these notes, the layout of a legacy
/// reference, and bundles. A file that states none is of version 1. A reader takes every version up to
/// its own, and passes over notes that it does not know.
pub const FORMAT: u64 = 2;

/// One fact about the module, or about its kernel `symbol`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each variant says what its fields mean")]
pub enum Note<'a> {
    /// The [`FORMAT`] that it was written in.
    Format(u64),
    /// `probe` is a mangled name whose template argument is the kernel's function type.
    Signature { symbol: &'a str, probe: &'a str },
    /// The user named it `name`, which may use typedefs and default template arguments.
    Alias { symbol: &'a str, name: &'a str },
}

impl fmt::Display for Note<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Format(version) => writeln!(f, "{PREFIX}format {version}"),
            Self::Signature { symbol, probe } => writeln!(f, "{PREFIX}signature {symbol} {probe}"),
            Self::Alias { symbol, name } => {
                writeln!(f, "{PREFIX}alias {symbol} {}", name.replace(['\r', '\n'], " "))
            }
        }
    }
}

/// The notes in PTX text.
pub fn read(ptx: &str) -> impl Iterator<Item = Note<'_>> {
    lines_after(ptx, PREFIX).filter_map(|line| {
        let (kind, rest) = line.split_once(' ')?;
        if kind == "format" {
            return rest.trim().parse().ok().map(Note::Format);
        }
        let (symbol, rest) = rest.trim_end().split_once(' ')?;
        match kind {
            "signature" => Some(Note::Signature { symbol, probe: rest }),
            "alias" => Some(Note::Alias { symbol, name: rest }),
            _ => None,
        }
    })
}
