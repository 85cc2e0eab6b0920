//! The video instructions, which work on bytes and halves of registers.

use cuda_ptx::ptx::Operand;

use super::bits::pair;
use super::compare::Comparison;
use super::{Decoded, Decoder, Type, malformed, unsupported};
use crate::interpreter::low_bits;
use crate::interpreter::op::{Flow, Source};

type Operation = Box<dyn Fn(i128, i128) -> i128 + Send + Sync>;

/// The bytes or halves that a suffix such as `.b3210` names, as their width and places, lowest first.
type Parts = (u32, Vec<u32>);

impl Decoder<'_> {
    pub(super) fn video(&mut self, opcode: &str) -> Decoded {
        let name = opcode.trim_end_matches(['2', '4']);
        let operation = self.video_operation(name)?;
        let to = if name == "vset" { Type::U32 } else { self.modifiers.next_type()? };
        let from = [self.modifiers.next_type()?, self.modifiers.next_type()?];
        let saturates = self.modifiers.take("sat");
        let then: Option<fn(i128, i128) -> i128> = self.modifiers.find(|name| match name {
            "add" => Some(i128::wrapping_add as _),
            "min" => Some(i128::min as _),
            "max" => Some(i128::max as _),
            _ => None,
        });
        let ((a, a_parts), (b, b_parts)) = (self.video_source(1)?, self.video_source(2)?);
        let c = if self.operands.len() > 3 { self.video_source(3)?.0 } else { self.constant(0) };
        let (dest, dest_parts) = split(self.operand(0)?)?;
        let dest = self.dest(&dest)?;

        // For each result, its place and those of its operands, in bits. Both operands of the forms
        // with several results pick from `a` and `b` together.
        let count = opcode[name.len()..].parse().unwrap_or(1);
        let or_all = |parts: Option<Parts>, first: u32| {
            parts.unwrap_or_else(|| (32 / count, (first..first + count).collect()))
        };
        let (to_bits, written) = or_all(dest_parts, 0);
        let (a_bits, a_places) = or_all(a_parts, 0);
        let (b_bits, b_places) = or_all(b_parts, if count > 1 { count } else { 0 });
        let b_start = if count > 1 { 0 } else { 32 };
        let places = written.into_iter().map(|place| {
            let index = if count > 1 { place as usize } else { 0 };
            Some([
                place * to_bits,
                a_places.get(index)? * a_bits,
                b_start + b_places.get(index)? * b_bits,
            ])
        });
        let places = places.map(|places| places.filter(|all| all.iter().all(|&bit| bit < 64)));
        let places = places.collect::<Option<Vec<_>>>().ok_or_else(malformed)?;

        self.compute(Flow::Arithmetic, dest, [a, b, c], move |[a, b, c]| {
            let (both, narrow) = (pair(a, b), Type { bits: to_bits, ..to });
            places.iter().fold(c, |c, &[place, a, b]| {
                let a = Type { bits: a_bits, ..from[0] }.value(both >> a);
                let exact = operation(a, Type { bits: b_bits, ..from[1] }.value(both >> b));
                let result = if saturates { narrow.value(narrow.clamp(exact)) } else { exact };
                let mask = low_bits(to_bits) << place;
                match then {
                    Some(then) => then(result, to.value(c)) as u64,
                    None => c & !mask | (result as u64) << place & mask,
                }
            })
        });
        Ok(())
    }

    fn video_operation(&mut self, name: &str) -> Decoded<Operation> {
        Ok(match name {
            "vadd" => Box::new(|a, b| a + b),
            "vsub" => Box::new(|a, b| a - b),
            "vabsdiff" => Box::new(|a, b| (a - b).abs()),
            "vmin" => Box::new(i128::min),
            "vmax" => Box::new(i128::max),
            "vavrg" => Box::new(|a, b| (a + b + i128::from(a + b >= 0)) >> 1),
            "vshl" | "vshr" => {
                let (left, limit) = (name == "vshl", self.limit()?);
                Box::new(move |a, b| if left { a << limit(b as u64) } else { a >> limit(b as u64) })
            }
            "vset" => {
                let comparison = self.modifiers.find(Comparison::parse).ok_or_else(malformed)?;
                Box::new(move |a, b| comparison.holds(Some(a.cmp(&b))).into())
            }
            _ => return Err(unsupported()),
        })
    }

    fn video_source(&mut self, index: usize) -> Decoded<(Source, Option<Parts>)> {
        let (whole, parts) = split(self.operand(index)?)?;
        Ok((self.source(&whole, Type::U32)?, parts))
    }
}

fn split<'d>(operand: &Operand<'d>) -> Decoded<(Operand<'d>, Option<Parts>)> {
    let Operand::Part(register, suffix) = *operand else { return Ok((operand.clone(), None)) };
    let (bits, digits) = match suffix.split_at_checked(1) {
        Some(("b", digits)) if digits.len() <= 4 => (8, digits),
        Some(("h", digits)) if digits.len() <= 2 => (16, digits),
        _ => return Err(malformed()),
    };
    let places = digits.chars().rev().map(|digit| digit.to_digit(8)).collect::<Option<_>>();
    Ok((Operand::Register(register), Some((bits, places.ok_or_else(malformed)?))))
}
