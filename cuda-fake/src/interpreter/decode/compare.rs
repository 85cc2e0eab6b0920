//! Comparisons and selections.

use std::cmp::Ordering;

use cuda_ptx::ptx::Operand;

use super::{Decoded, Decoder, Type, malformed};
use crate::interpreter::float::Round;
use crate::interpreter::low_bits;
use crate::interpreter::op::{Flow, Source};

/// The outcomes for which a comparison holds: less, equal, greater and unordered, a bit each.
#[derive(Clone, Copy)]
pub struct Comparison(u8);

impl Comparison {
    pub fn parse(name: &str) -> Option<Self> {
        let [less, equal, greater, unordered] = [1, 2, 4, 8];
        let (name, also) = name.strip_suffix('u').map_or((name, 0), |name| (name, unordered));
        let outcomes = match name {
            "eq" => equal,
            "ne" => less | greater,
            "lt" | "lo" => less,
            "le" | "ls" => less | equal,
            "gt" | "hi" => greater,
            "ge" | "hs" => greater | equal,
            "num" => less | equal | greater,
            "nan" => unordered,
            _ => return None,
        };
        Some(Self(outcomes | also))
    }

    #[inline]
    pub fn holds(self, outcome: Option<Ordering>) -> u64 {
        u64::from(self.0 >> outcome.map_or(3, |ordering| ordering as i8 + 1) & 1)
    }
}

impl Decoder<'_> {
    pub(super) fn compare(&mut self, opcode: &str) -> Decoded {
        let first = self.modifiers.next_type()?;
        let flushes = self.modifiers.take("ftz");
        match opcode {
            "selp" => self.simple(Flow::Bitwise, [first, first, Type::PREDICATE], select),
            "slct" => {
                let of = self.modifiers.next_type()?;
                let ([a, b, c], zero) = (self.sources([first, first, of])?, self.constant(0));
                let at_least = Comparison::parse("ge").ok_or_else(malformed)?;
                let holds = self.test(at_least, of, flushes, [c, zero]);
                let dest = self.dest(self.operand(0)?)?;
                self.compute(Flow::Bitwise, dest, [a, b, holds], select);
                Ok(())
            }
            "setp" => {
                let outcomes = self.outcomes(first, flushes)?;
                let dests = self.dest_pair(self.operand(0)?)?;
                dests
                    .into_iter()
                    .zip(outcomes)
                    .for_each(|(dest, outcome)| self.copy(dest, outcome));
                Ok(())
            }
            _ => {
                let of = self.modifiers.next_type()?;
                let outcomes = self.outcomes(of, flushes)?;
                let bits = first.total_bits() / of.elements;
                let truth =
                    first.float.map_or(low_bits(bits), |it| it.round(1.0, Round::TowardZero));
                let dest = self.dest(self.operand(0)?)?;
                let [low, high] = [outcomes[0], outcomes[of.elements as usize - 1]];
                self.compute(Flow::Arithmetic, dest, [low, high], move |[low, high]| {
                    ((low & 1) * truth) | ((high & 1) * truth).unbounded_shl(bits)
                });
                Ok(())
            }
        }
    }

    /// The result of `set` or `setp`; then that for the upper element, or the opposite if it is wanted.
    fn outcomes(&mut self, of: Type, flushes: bool) -> Decoded<Vec<Source>> {
        let comparison = self.modifiers.find(Comparison::parse).ok_or_else(malformed)?;
        let operands = [self.source(self.operand(1)?, of)?, self.source(self.operand(2)?, of)?];
        let mut outcomes = vec![self.test(comparison, of, flushes, operands)];
        if of.elements == 2 {
            let upper = operands.map(|it| {
                self.derive(Flow::Bitwise, [it], move |[a]| a >> of.bits & low_bits(of.bits))
            });
            outcomes.push(self.test(comparison, of, flushes, upper));
        } else if let Operand::Pair(_) = self.operand(0)? {
            outcomes.push(self.derive(Flow::Bitwise, [outcomes[0]], |[holds]| !holds & 1));
        }
        if let Some(logic) = self.modifiers.one_of(&["and", "or", "xor"]) {
            let other = self.source(self.operand(3)?, Type::PREDICATE)?;
            let combine: fn([u64; 2]) -> u64 = match logic {
                "and" => |[a, b]| a & b & 1,
                "or" => |[a, b]| (a | b) & 1,
                _ => |[a, b]| (a ^ b) & 1,
            };
            for outcome in &mut outcomes {
                *outcome = self.derive(Flow::Bitwise, [*outcome, other], combine);
            }
        }
        Ok(outcomes)
    }

    fn test(&mut self, how: Comparison, of: Type, flushes: bool, operands: [Source; 2]) -> Source {
        let Some(format) = of.float else {
            // With the top bit flipped, signed integers are in the order of unsigned ones.
            let (flip, unused) = (u64::from(of.signed) << 63, 64 - of.bits);
            return self.derive(Flow::Arithmetic, operands, move |[a, b]| {
                how.holds(Some((a << unused ^ flip).cmp(&(b << unused ^ flip))))
            });
        };
        self.derive(Flow::Arithmetic, operands, move |operands| {
            let [a, b] =
                operands.map(|it| format.value(if flushes { format.flush(it) } else { it }));
            how.holds(a.partial_cmp(&b))
        })
    }
}

fn select([yes, no, predicate]: [u64; 3]) -> u64 {
    if predicate & 1 != 0 { yes } else { no }
}
