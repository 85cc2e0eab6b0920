//! The values after `=` in a variable's definition.

use super::tokens::{Tokens, is_name};
use super::variable::Type;
use super::{Constant, ParamKind, PtxError, Relocation};

/// A variable's first contents, and how far into it they reach.
#[derive(Default)]
pub(super) struct Initializer {
    pub runs: Vec<(usize, Vec<u8>)>,
    pub relocations: Vec<Relocation>,
    pub end: usize,
}

impl Initializer {
    /// Reads one initializer. `mention` gives the symbol of each name in it, and `sizes` is from
    /// `Type::read_sizes`.
    pub fn read<'a>(
        tokens: &mut Tokens<'a>,
        declared: &Type,
        sizes: &[usize],
        mut mention: impl FnMut(&'a str) -> Option<usize>,
    ) -> Result<Self, PtxError> {
        let mut read = Self::default();
        // For each open brace, the offset at which the part it fills ends.
        let mut ends = Vec::new();
        loop {
            while tokens.eat("{") {
                let size = sizes.get(ends.len()).copied().unwrap_or(0);
                ends.push(read.end.saturating_add(size));
            }
            if tokens.peek() != "}" {
                let bits = read.value(tokens, declared, &mut mention)?;
                read.push(&u128::from(bits).to_le_bytes()[..declared.scalar_bytes]);
            }
            while tokens.peek() == "}" {
                let end = ends.pop().ok_or_else(|| tokens.error(";"))?;
                read.end = read.end.max(end);
                tokens.next();
            }
            if read.end == usize::MAX || (sizes[0] > 0 && read.end > sizes[0]) {
                return Err(tokens.error("no more values than the variable holds"));
            }
            if ends.is_empty() {
                return Ok(read);
            }
            tokens.expect(",")?;
        }
    }

    fn push(&mut self, bytes: &[u8]) {
        match self.runs.last_mut() {
            Some((start, run)) if self.end - *start == run.len() => run.extend(bytes),
            _ => self.runs.push((self.end, bytes.to_vec())),
        }
        self.end = self.end.saturating_add(bytes.len());
    }

    /// The bits of one value. An address counts as zero, and becomes a relocation.
    fn value<'a>(
        &mut self,
        tokens: &mut Tokens<'a>,
        declared: &Type,
        mention: &mut impl FnMut(&'a str) -> Option<usize>,
    ) -> Result<u64, PtxError> {
        let size_bytes = declared.scalar_bytes;
        let (mut bytes, mut masked) = (0..size_bytes.min(8), false);
        if !is_name(tokens.peek()) {
            let bits = Constant::read(tokens)?.bits(size_bytes, declared.kind == ParamKind::Float);
            if !tokens.eat("(") {
                return Ok(bits);
            }
            // `0xff00(x)` is the second byte of `x`.
            let byte = (bits.trailing_zeros() as usize / 8).min(7);
            (bytes, masked) = (byte..byte + size_bytes.min(1), true);
            if !is_name(tokens.peek()) {
                let whole = Constant::read(tokens)?.bits(8, false);
                return tokens.expect(")").map(|()| (whole & bits) >> (8 * byte));
            }
        }
        let mut name = tokens.name()?;
        if name == "generic" && tokens.eat("(") {
            name = tokens.name()?;
            tokens.expect(")")?;
        }
        let addend = Constant::read_addend(tokens)?;
        if let Some(symbol) = mention(name) {
            self.relocations.push(Relocation { offset_bytes: self.end, bytes, symbol, addend });
        }
        if masked {
            tokens.expect(")")?;
        }
        Ok(0)
    }
}
