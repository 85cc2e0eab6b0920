//! Integer arithmetic.

use super::{Decoded, Decoder, Type, malformed};
use crate::interpreter::low_bits;
use crate::interpreter::op::{Flow, Source, extend};

impl Decoder<'_> {
    pub(super) fn integer(&mut self, opcode: &str) -> Decoded {
        use Flow::Arithmetic;
        let of = self.modifiers.next_type()?;
        match opcode {
            "add" | "addc" | "sub" | "subc" => self.sum(opcode, of),
            "mul" | "mad" | "madc" | "mul24" | "mad24" => self.product(opcode, of),
            "dp4a" | "dp2a" => self.dot_product(opcode, of),
            "sad" => self.simple(Arithmetic, [of; 3], move |[a, b, c]| {
                c.wrapping_add(of.value(a).abs_diff(of.value(b)) as u64)
            }),
            "div" | "rem" => {
                let remainder = opcode == "rem";
                self.simple(Arithmetic, [of; 2], move |operands| {
                    match (operands.map(|word| of.extend(word)), of.signed, remainder) {
                        // PTX leaves this to the machine.
                        ([_, 0], ..) => u64::MAX,
                        ([a, b], true, false) => (a as i64).wrapping_div(b as i64) as u64,
                        ([a, b], true, true) => (a as i64).wrapping_rem(b as i64) as u64,
                        ([a, b], false, false) => a / b,
                        ([a, b], false, true) => a % b,
                    }
                })
            }
            "abs" => self.simple(Arithmetic, [of], move |[a]| of.value(a).unsigned_abs() as u64),
            "neg" => self.simple(Arithmetic, [of], |[a]| a.wrapping_neg()),
            _ => {
                let (least, rectify) = (opcode == "min", self.modifiers.take("relu"));
                self.simple(Arithmetic, [of; 2], move |operands| {
                    of.map(operands, |operands| {
                        let [a, b] = operands.map(|word| of.value(word));
                        let chosen = if least { a.min(b) } else { a.max(b) };
                        (if rectify { chosen.max(0) } else { chosen }) as u64
                    })
                })
            }
        }
    }

    fn sum(&mut self, opcode: &str, of: Type) -> Decoded {
        use Flow::Arithmetic;
        let (subtracts, carry_in) = (opcode.starts_with("sub"), opcode.ends_with('c'));
        let carry_out = self.modifiers.take("cc");
        if carry_in || carry_out {
            let operands = self.sources([of; 2])?;
            return self.sum_with_carry(of, operands, subtracts, [carry_in, carry_out]);
        }
        let saturates = self.modifiers.take("sat");
        match (subtracts, saturates, of.elements) {
            (false, false, 1) => {
                self.simple(Flow::Sum { subtracts }, [of; 2], |[a, b]| a.wrapping_add(b))
            }
            (true, false, 1) => {
                self.simple(Flow::Sum { subtracts }, [of; 2], |[a, b]| a.wrapping_sub(b))
            }
            _ => self.simple(Arithmetic, [of; 2], move |operands| {
                of.map(operands, |[a, b]| {
                    let exact = of.value(a) + if subtracts { -of.value(b) } else { of.value(b) };
                    if saturates { of.clamp(exact) } else { exact as u64 }
                })
            }),
        }
    }

    /// The flag is a true carry: a subtraction adds the complement, and sets it unless it borrows.
    fn sum_with_carry(
        &mut self,
        of: Type,
        [a, b]: [Source; 2],
        subtracts: bool,
        [carry_in, carry_out]: [bool; 2],
    ) -> Decoded {
        let carry = if carry_in {
            Source::Register(self.carry, 1)
        } else {
            self.constant(subtracts.into())
        };
        let exact = move |[a, b, carry]: [u64; 3]| {
            let terms = [a, if subtracts { !b } else { b }].map(|term| term & low_bits(of.bits));
            u128::from(terms[0]) + u128::from(terms[1]) + u128::from(carry & 1)
        };
        let sum = self.derive(Flow::Arithmetic, [a, b, carry], move |terms| exact(terms) as u64);
        if carry_out {
            let flag = move |terms| (exact(terms) >> of.bits) as u64;
            self.compute(Flow::Arithmetic, self.carry, [a, b, carry], flag);
        }
        let dest = self.dest(self.operand(0)?)?;
        self.copy(dest, sum);
        Ok(())
    }

    fn product(&mut self, opcode: &str, of: Type) -> Decoded {
        let part = self.modifiers.one_of(&["lo", "hi", "wide"]).unwrap_or("lo");
        if part == "wide" && of.bits > 32 {
            return Err(malformed());
        }
        let result = if part == "wide" { Type { bits: 2 * of.bits, ..of } } else { of };
        let [a, b, c] = if opcode.starts_with("mad") {
            self.sources([of, of, result])?
        } else {
            let [a, b] = self.sources([of; 2])?;
            [a, b, self.constant(0)]
        };
        let (factor, shift) = match (opcode.ends_with("24"), part) {
            (true, "hi") => (Type { bits: 24, ..of }, 16),
            (true, _) => (Type { bits: 24, ..of }, 0),
            (false, "hi") => (of, of.bits),
            (false, _) => (of, 0),
        };
        let multiply = move |a, b| (factor.value(a).wrapping_mul(factor.value(b)) >> shift) as u64;
        let carries = [opcode == "madc", self.modifiers.take("cc")];
        if carries != [false; 2] {
            let product = self.derive(Flow::Product, [a, b], move |[a, b]| multiply(a, b));
            return self.sum_with_carry(of, [product, c], false, carries);
        }
        let (dest, sources) = (self.dest(self.operand(0)?)?, [a, b, c]);
        let mask = low_bits(result.bits);
        if self.modifiers.take("sat") {
            let sum = move |[a, b, c]: [u64; 3]| of.clamp(of.value(multiply(a, b)) + of.value(c));
            self.compute(Flow::Arithmetic, dest, sources, sum);
        } else if shift == 0 {
            self.compute(Flow::Product, dest, sources, move |[a, b, c]| {
                factor.extend(a).wrapping_mul(factor.extend(b)).wrapping_add(c) & mask
            });
        } else {
            let sum = move |[a, b, c]: [u64; 3]| multiply(a, b).wrapping_add(c);
            self.compute(Flow::Arithmetic, dest, sources, sum);
        }
        Ok(())
    }

    fn dot_product(&mut self, opcode: &str, left: Type) -> Decoded {
        let right = self.modifiers.next_type()?;
        let (terms, skipped) = match opcode {
            "dp4a" => (4, 0),
            _ => (2, if self.modifiers.require(&["lo", "hi"])? == "hi" { 2 } else { 0 }),
        };
        let bits = 32 / terms;
        self.simple(Flow::Product, [Type::U32; 3], move |[a, b, c]| {
            let term = |index: u32| {
                let a = extend(a >> (bits * index), bits, left.signed);
                a.wrapping_mul(extend(b >> (8 * (index + skipped)), 8, right.signed))
            };
            (0..terms).map(term).fold(c, u64::wrapping_add) & low_bits(32)
        })
    }
}
