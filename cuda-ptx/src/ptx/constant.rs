//! Literals, and expressions of integers.

use super::PtxError;
use super::tokens::{Tokens, integer};

/// How deep parentheses and signs may nest.
const MAX_DEPTH: u32 = 64;

/// A number as it is written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Constant {
    /// In two's complement.
    Integer(u64),
    /// The bits after `0f`.
    Single(u32),
    /// The bits after `0d`, or those of a decimal fraction.
    Double(u64),
}

impl Constant {
    /// Its bits as a value of `size_bytes`, which is a float or not.
    pub fn bits(self, size_bytes: usize, float: bool) -> u64 {
        match (self, size_bytes) {
            (Self::Integer(value), 4) if float => (value as i64 as f32).to_bits().into(),
            (Self::Integer(value), 8) if float => (value as i64 as f64).to_bits(),
            (Self::Single(bits), 8) => f64::from(f32::from_bits(bits)).to_bits(),
            (Self::Double(bits), 4) => (f64::from_bits(bits) as f32).to_bits().into(),
            (Self::Single(bits), _) => bits.into(),
            (Self::Integer(bits) | Self::Double(bits), _) => bits,
        }
    }

    pub(super) fn read(tokens: &mut Tokens) -> Result<Self, PtxError> {
        binary(tokens, 0, MAX_DEPTH)
    }

    /// Reads the `+ 4` or `- 4` after a name, if there is one.
    pub(super) fn read_addend(tokens: &mut Tokens) -> Result<u64, PtxError> {
        if !matches!(tokens.peek(), "+" | "-") {
            return Ok(0);
        }
        Ok(Self::read(tokens)?.bits(8, false))
    }
}

fn literal(token: &str) -> Option<Constant> {
    match token.as_bytes() {
        [b'0', b'f' | b'F', ..] => u32::from_str_radix(&token[2..], 16).ok().map(Constant::Single),
        [b'0', b'd' | b'D', ..] => u64::from_str_radix(&token[2..], 16).ok().map(Constant::Double),
        b"WARP_SZ" => Some(Constant::Integer(32)),
        [b'0'..=b'9', ..] => integer(token)
            .map(Constant::Integer)
            .or_else(|| Some(Constant::Double(token.parse::<f64>().ok()?.to_bits()))),
        _ => None,
    }
}

fn unary(tokens: &mut Tokens, depth: u32) -> Result<Constant, PtxError> {
    if depth == 0 || !matches!(tokens.peek(), "(" | "+" | "-" | "~") {
        return tokens.parse("a value", literal);
    }
    let sign = tokens.next();
    if sign == "(" {
        let inner = binary(tokens, 0, depth - 1)?;
        return tokens.expect(")").map(|()| inner);
    }
    Ok(match (sign, unary(tokens, depth - 1)?) {
        ("+", value) => value,
        ("~", Constant::Integer(value)) => Constant::Integer(!value),
        (_, Constant::Integer(value)) => Constant::Integer(value.wrapping_neg()),
        (_, Constant::Single(bits)) => Constant::Single(bits ^ 1 << 31),
        (_, Constant::Double(bits)) => Constant::Double(bits ^ 1 << 63),
    })
}

/// Reads operators that bind at least as tightly as `least`, by C's precedence.
fn binary(tokens: &mut Tokens, least: u8, depth: u32) -> Result<Constant, PtxError> {
    let mut value = unary(tokens, depth)?;
    while let Constant::Integer(left) = value {
        let (precedence, apply): (u8, fn(i64, i64) -> i64) = match tokens.peek() {
            "|" => (0, |a, b| a | b),
            "^" => (1, |a, b| a ^ b),
            "&" => (2, |a, b| a & b),
            "<" => (3, |a, b| a.wrapping_shl(b as u32)),
            ">" => (3, |a, b| a.wrapping_shr(b as u32)),
            "+" => (4, i64::wrapping_add),
            "-" => (4, i64::wrapping_sub),
            "*" => (5, i64::wrapping_mul),
            "/" => (5, |a, b| a.checked_div(b).unwrap_or(0)),
            _ => break,
        };
        if precedence < least {
            break;
        }
        match tokens.next() {
            "<" => tokens.expect("<")?,
            ">" => tokens.expect(">")?,
            _ => {}
        }
        let Constant::Integer(right) = binary(tokens, precedence + 1, depth)? else {
            return Err(tokens.error("an expression of integers"));
        };
        value = Constant::Integer(apply(left as i64, right as i64) as u64);
    }
    Ok(value)
}
