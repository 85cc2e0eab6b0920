//! The values after `=` in a variable's definition.

use super::tokens::{Tokens, integer, is_name};
use super::variable::Type;
use super::{ParamKind, PtxError};

/// A variable's first contents, and how far into it they reach.
#[derive(Default)]
pub(super) struct Initializer {
    pub runs: Vec<(usize, Vec<u8>)>,
    pub end: usize,
}

impl Initializer {
    /// Reads one initializer, showing `mention` each name in it. `sizes` is from
    /// `Type::read_sizes`.
    pub fn read<'a>(
        tokens: &mut Tokens<'a>,
        declared: &Type,
        sizes: &[usize],
        mut mention: impl FnMut(&'a str),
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
                let bits = value(tokens, declared, &mut mention)?;
                read.push(&bits.to_le_bytes()[..declared.scalar_bytes]);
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
}

/// The bits of one value. An address or any other expression counts as zero.
fn value<'a>(
    tokens: &mut Tokens<'a>,
    declared: &Type,
    mention: &mut impl FnMut(&'a str),
) -> Result<i128, PtxError> {
    let at_end = |tokens: &Tokens| matches!(tokens.peek(), "" | "," | ";" | "}");
    let negative = tokens.eat("-");
    if at_end(tokens) {
        return Err(tokens.error("a value"));
    }
    let mut bits = literal(tokens.peek(), negative, declared);
    loop {
        let token = tokens.next();
        if is_name(token) {
            mention(token);
        }
        if at_end(tokens) {
            return Ok(bits.unwrap_or(0));
        }
        bits = None;
    }
}

fn literal(token: &str, negative: bool, declared: &Type) -> Option<i128> {
    let hex = || u64::from_str_radix(&token[2..], 16).ok();
    let float = match token.as_bytes() {
        // Not by way of `f64`, which could change a NaN's payload.
        [b'0', b'f' | b'F', ..] if declared.scalar_bytes == 4 && !negative => {
            return hex().map(i128::from);
        }
        [b'0', b'f' | b'F', ..] => f32::from_bits(hex()?.try_into().ok()?).into(),
        [b'0', b'd' | b'D', ..] => f64::from_bits(hex()?),
        [b'0'..=b'9', ..] if declared.kind == ParamKind::Float => token.parse().ok()?,
        _ => return integer(token).map(|n| if negative { -i128::from(n) } else { n.into() }),
    };
    let float = if negative { -float } else { float };
    Some(match declared.scalar_bytes {
        4 => (float as f32).to_bits().into(),
        _ => float.to_bits().into(),
    })
}
