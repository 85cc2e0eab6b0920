//! The type and shape of a variable or a parameter.

use super::tokens::Tokens;
use super::{Param, ParamKind, PtxError};

/// What stands between a state space and a name, such as `.align 8 .v2 .f32`.
pub(super) struct Type {
    pub kind: ParamKind,
    pub scalar_bytes: usize,
    pub lanes: usize,
    align_bytes: Option<usize>,
    pointer: bool,
}

fn scalar(directive: &str) -> Option<(ParamKind, usize)> {
    let (letters, bits) = directive.split_at_checked(2)?;
    let kind = match letters {
        ".u" | ".s" => ParamKind::Integer,
        ".f" => ParamKind::Float,
        ".b" => ParamKind::Bytes,
        _ => return None,
    };
    let bytes = match bits {
        "8" => 1,
        "16" | "f16" => 2,
        "32" | "16x2" | "f16x2" => 4,
        "64" => 8,
        "128" => 16,
        _ => return None,
    };
    Some((kind, bytes))
}

impl Type {
    /// Reads a type. An opaque one, such as `.texref`, has a `scalar_bytes` of 0.
    pub fn read(tokens: &mut Tokens) -> Result<Self, PtxError> {
        let mut read = Self {
            kind: ParamKind::Bytes,
            scalar_bytes: 0,
            lanes: 1,
            align_bytes: None,
            pointer: false,
        };
        while let Some(directive) = tokens.directive() {
            match directive {
                // After `.ptr`, an alignment is that of the memory pointed to.
                ".align" if read.pointer => _ = tokens.number::<usize>()?,
                ".align" => read.align_bytes = Some(tokens.number()?),
                ".attribute" => tokens.skip_group("(", ")")?,
                ".ptr" => read.pointer = true,
                ".v2" => read.lanes = 2,
                ".v4" => read.lanes = 4,
                other => {
                    (read.kind, read.scalar_bytes) =
                        scalar(other).unwrap_or((read.kind, read.scalar_bytes))
                }
            }
        }
        Ok(read)
    }

    pub fn align_bytes(&self) -> usize {
        self.align_bytes.unwrap_or(self.scalar_bytes * self.lanes).max(1)
    }

    /// Reads the `[2][3]` after a name, and gives the size in bytes of the whole variable, then of
    /// what each further level of braces in its initializer fills. An unsized `[]` gives 0.
    pub fn read_sizes(&self, tokens: &mut Tokens) -> Result<Vec<usize>, PtxError> {
        let mut sizes = Vec::new();
        while tokens.eat("[") {
            sizes.push(if tokens.peek() == "]" { 0 } else { tokens.number()? });
            tokens.expect("]")?;
        }
        sizes.extend((self.lanes > 1).then_some(self.lanes));
        sizes.push(1);
        let mut bytes = self.scalar_bytes;
        for size in sizes.iter_mut().rev() {
            bytes = bytes
                .checked_mul(*size)
                .ok_or_else(|| tokens.error("a size that fits in memory"))?;
            *size = bytes;
        }
        Ok(sizes)
    }
}

pub(super) fn read_param(tokens: &mut Tokens) -> Result<Param, PtxError> {
    tokens.expect(".param")?;
    let declared = Type::read(tokens)?;
    tokens.name()?;
    let sizes = declared.read_sizes(tokens)?;
    let kind = match sizes.len() {
        1 if declared.pointer => ParamKind::Pointer,
        1 => declared.kind,
        _ => ParamKind::Bytes,
    };
    Ok(Param { kind, size_bytes: sizes[0], align_bytes: declared.align_bytes() })
}
