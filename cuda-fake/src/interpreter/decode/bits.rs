//! Logic, shifts and bit fields.

use cuda_ptx::ptx::Operand;

use super::{Decoded, Decoder, Type, malformed};
use crate::interpreter::low_bits;
use crate::interpreter::op::Flow::{Arithmetic, Bitwise};
use crate::interpreter::op::extend;

const U32: Type = Type::U32;
const NOT_FOUND: u64 = u32::MAX as u64;

impl Decoder<'_> {
    pub(super) fn bits(&mut self, opcode: &str) -> Decoded {
        let of = self.modifiers.next_type()?;
        let (width, mask) = (of.bits, low_bits(of.bits));
        match opcode {
            "and" => self.simple(Bitwise, [of; 2], |[a, b]| a & b),
            "or" => self.simple(Bitwise, [of; 2], |[a, b]| a | b),
            "xor" => self.simple(Bitwise, [of; 2], |[a, b]| a ^ b),
            "not" => self.simple(Bitwise, [of], |[a]| !a),
            "cnot" => self.simple(Arithmetic, [of], move |[a]| (a & mask == 0).into()),
            "lop3" => {
                let Operand::Constant(_) = self.operand(4)? else { return Err(malformed()) };
                self.simple(Bitwise, [of; 4], |[a, b, c, table]| {
                    let term = |row: u64| {
                        let pick = |word: u64, bit| if row & bit != 0 { word } else { !word };
                        pick(a, 4) & pick(b, 2) & pick(c, 1)
                    };
                    (0..8).filter(|row| table >> row & 1 != 0).fold(0, |all, row| all | term(row))
                })
            }
            "shl" => self.simple(Bitwise, [of, U32], |[a, by]| a.unbounded_shl(by as u32)),
            "shr" if of.signed => self.simple(Bitwise, [of, U32], move |[a, by]| {
                (of.extend(a) as i64).unbounded_shr(by as u32) as u64
            }),
            "shr" => {
                self.simple(Bitwise, [of, U32], move |[a, by]| (a & mask).unbounded_shr(by as u32))
            }
            "shf" => {
                let (left, limit) = (self.modifiers.require(&["l", "r"])? == "l", self.limit()?);
                self.simple(Bitwise, [U32; 3], move |[low, high, by]| {
                    let both = pair(low, high);
                    if left { both << limit(by) >> 32 } else { both >> limit(by) }
                })
            }
            "popc" => self.simple(Arithmetic, [of], move |[a]| (a & mask).count_ones().into()),
            "clz" => self.simple(Arithmetic, [of], move |[a]| {
                ((a & mask).leading_zeros() - (64 - width)).into()
            }),
            "bfind" => {
                let as_shift = self.modifiers.take("shiftamt");
                self.simple(Arithmetic, [of], move |[a]| {
                    let magnitude = if of.value(a) < 0 { !a } else { a } & mask;
                    let place = |bit| u64::from(if as_shift { width - 1 - bit } else { bit });
                    magnitude.checked_ilog2().map_or(NOT_FOUND, place)
                })
            }
            "fns" => self.simple(Arithmetic, [U32; 3], find_nth_set),
            "brev" => self.simple(Bitwise, [of], move |[a]| a.reverse_bits() >> (64 - width)),
            "bfe" => self.simple(Bitwise, [of, U32, U32], move |[a, start, length]| {
                let [start, length] = [start, length].map(|it| u32::from(it as u8));
                let shifted = of.value(a).unbounded_shr(start) as u64;
                if length == 0 { 0 } else { extend(shifted, length.min(64), of.signed) }
            }),
            "bfi" => self.simple(Bitwise, [of, of, U32, U32], |[field, into, start, length]| {
                let [start, length] = [start, length].map(|it| u32::from(it as u8));
                let place = low_bits(length).unbounded_shl(start);
                into & !place | field.unbounded_shl(start) & place
            }),
            "bmsk" => {
                let limit = self.limit()?;
                self.simple(Bitwise, [U32; 2], move |[start, length]| {
                    low_bits(limit(length)) << limit(start)
                })
            }
            "szext" => {
                let limit = self.limit()?;
                self.simple(Bitwise, [U32; 2], move |[a, length]| match limit(length) {
                    0 => 0,
                    length => extend(a, length, of.signed),
                })
            }
            _ => self.permute(),
        }
    }

    /// How `.clamp` or `.wrap` brings a count of bits to at most 32.
    pub(super) fn limit(&mut self) -> Decoded<impl Fn(u64) -> u32 + Copy + use<>> {
        let clamps = self.modifiers.require(&["clamp", "wrap"])? == "clamp";
        Ok(move |count: u64| if clamps { (count as u32).min(32) } else { count as u32 % 32 })
    }

    fn permute(&mut self) -> Decoded {
        // Each mode is four selectors of the plain form, among which two bits choose.
        let selectors = self.modifiers.find(|name| match name {
            "f4e" => Some([0x3210, 0x4321, 0x5432, 0x6543]),
            "b4e" => Some([0x5670, 0x6701, 0x7012, 0x0123]),
            "rc8" => Some([0x0000, 0x1111, 0x2222, 0x3333]),
            "ecl" => Some([0x3210, 0x3211, 0x3222, 0x3333]),
            "ecr" => Some([0x0000, 0x1110, 0x2210, 0x3210]),
            "rc16" => Some([0x1010, 0x3232, 0x1010, 0x3232]),
            _ => None,
        });
        self.simple(Bitwise, [U32; 3], move |[low, high, selector]| {
            let selector = selectors.map_or(selector, |modes| modes[selector as usize % 4]);
            let bytes = pair(low, high).to_le_bytes();
            let pick = |index: u32| {
                let nibble = selector >> (4 * index);
                let byte = bytes[nibble as usize % 8];
                if nibble & 8 == 0 { byte } else { (byte as i8 >> 7) as u8 }
            };
            u32::from_le_bytes([0, 1, 2, 3].map(pick)).into()
        })
    }
}

pub fn pair(low: u64, high: u64) -> u64 {
    high << 32 | low & low_bits(32)
}

/// The place of the `count`th set bit from `start` on, going down if `count` is negative.
fn find_nth_set([mask, start, count]: [u64; 3]) -> u64 {
    let (start, count) = (u64::from(start as u32), count as i32);
    let is_set = |bit: &u64| *bit < 32 && mask >> bit & 1 != 0;
    let found = match count {
        0 => Some(start).filter(is_set),
        1.. => (start..32).filter(is_set).nth(count as usize - 1),
        _ => (0..=start.min(32)).rev().filter(is_set).nth(count.unsigned_abs() as usize - 1),
    };
    found.unwrap_or(NOT_FOUND)
}
