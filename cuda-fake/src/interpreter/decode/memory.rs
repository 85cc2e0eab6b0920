//! Loads, stores, atomics, fences and addresses.

use cuda_ptx::ptx::Operand;

use super::operands::{base_and_offset, elements};
use super::{Decoded, Decoder, Type, malformed};
use crate::interpreter::float::{Arithmetic, Format, Round};
use crate::interpreter::memory::address;
use crate::interpreter::op::{Combine, Flow, Op, Space, Special, Update};
use crate::interpreter::race::{Scope, Strength};

/// The widest access: `.v4.b64` or `.v8.b32`.
const MAX_ACCESS_BYTES: usize = 32;

impl<'d> Decoder<'d> {
    pub(super) fn memory(&mut self, opcode: &str) -> Decoded {
        if self.modifiers.take("L2::cache_hint") {
            self.operands = self.operands.split_last().ok_or_else(malformed)?.1;
        }
        self.modifiers.ignore(|name| {
            let cache = ["ca", "cg", "cs", "lu", "cv", "wb", "wt", "nc", "weak", "mmio", "noftz"];
            cache.contains(&name) || name.starts_with("L1::") || name.starts_with("L2::")
        });
        match opcode {
            "ld" | "ldu" => self.load(),
            "st" => self.store(),
            "atom" | "red" => self.atomic(opcode == "atom"),
            "cp" => self.copy_async(),
            "membar" | "fence" => {
                let scope = self.scope();
                self.modifiers.ignore(|name| matches!(name, "sc" | "acq_rel" | "release"));
                // Every strong read acquires, and there is one view of memory.
                if self.modifiers.one_of(&["acquire", "proxy", "mbarrier_init"]).is_some() {
                    self.modifiers.ignore(|_| true);
                } else {
                    self.emit(Op::Fence(scope));
                }
                Ok(())
            }
            "cvta" => {
                let (to_space, space) = (self.modifiers.take("to"), self.space());
                let of = self.modifiers.next_type()?;
                self.simple(Flow::Arithmetic, [of], move |[a]| match to_space {
                    true => address::from_generic(space, of.extend(a)),
                    false => address::to_generic(space, of.extend(a)),
                })
            }
            "isspacep" => {
                let space = self.space();
                self.simple(Flow::Arithmetic, [Type::U64], move |[a]| {
                    (address::space_of(a) == space).into()
                })
            }
            _ => self.dynamic_stack(opcode),
        }
    }

    /// Constant memory is global memory here, and a parameter with an address is in local memory.
    pub(super) fn space(&mut self) -> Space {
        let space = self.modifiers.find(|name| match name.split("::").next()? {
            "global" | "const" => Some(Space::Global),
            "shared" => Some(Space::Shared),
            "local" | "param" => Some(Space::Local),
            _ => None,
        });
        space.unwrap_or(Space::Generic)
    }

    pub(super) fn scope(&mut self) -> Scope {
        match self.modifiers.one_of(&["cta", "cluster", "gpu", "gl", "sys"]) {
            Some("cta" | "cluster") => Scope::Block,
            _ => Scope::Device,
        }
    }

    /// Reads an access's semantics and scope. A release is a fence and then a relaxed access.
    fn strength(&mut self, atomic: bool) -> Strength {
        let semantics =
            self.modifiers.one_of(&["volatile", "relaxed", "acquire", "release", "acq_rel"]);
        let scope = self.scope();
        if let Some("release" | "acq_rel") = semantics {
            self.emit(Op::Fence(scope));
        }
        match semantics {
            Some("volatile") => Strength::Volatile,
            None if !atomic => Strength::Plain,
            _ => Strength::Atomic(scope),
        }
    }

    /// The type of each element that is moved, and how many there are.
    pub(super) fn element_type(&mut self) -> Decoded<(Type, usize)> {
        let count = self.modifiers.vector();
        let (of, count) = match self.modifiers.take("b128") {
            true => (Type::U64, 2 * count),
            false => (self.modifiers.next_type()?, count),
        };
        if of.element().size * count > MAX_ACCESS_BYTES {
            Err(malformed())
        } else {
            Ok((of, count))
        }
    }

    /// The operand at `index`, which must have `count` elements.
    pub(super) fn vector(&self, index: usize, count: usize) -> Decoded<&'d Operand<'d>> {
        Some(self.operand(index)?).filter(|it| elements(it).len() == count).ok_or_else(malformed)
    }

    fn load(&mut self) -> Decoded {
        let (space, strength, (of, count)) =
            (self.space(), self.strength(false), self.element_type()?);
        let (to, from, element) = (self.vector(0, count)?, self.operand(1)?, of.element());
        if let (&Operand::Local(local), offset) = base_and_offset(from)?
            && let Some(&index) = self.arguments.get(&local)
            && let Some(end) = (offset as usize).checked_add(count * element.size)
            && end <= self.body.locals[local].size_bytes
        {
            for (at, dest) in self.dest_vector(to)?.into_iter().enumerate() {
                let offset = offset as usize + at * element.size;
                // A compiler rounds a vector up, over padding that it then does not use.
                if matches!(elements(to)[at], Operand::Register(it) if !self.slots.is_mentioned_once(it))
                {
                    self.function.loaded_bytes.push((index, offset..offset + element.size));
                }
                self.emit(Op::Special {
                    dest,
                    special: Special::Argument { index, offset, element },
                });
            }
            return Ok(());
        }
        let (address, dests) = (self.address(from, space, strength)?, self.dest_vector(to)?);
        self.emit(Op::Load { address, element, dests });
        Ok(())
    }

    fn store(&mut self) -> Decoded {
        let (space, strength, (of, count)) =
            (self.space(), self.strength(false), self.element_type()?);
        let address = self.address(self.operand(0)?, space, strength)?;
        let values = self.source_vector(self.vector(1, count)?, of)?;
        self.emit(Op::Store { address, size: of.element().size, values });
        Ok(())
    }

    fn atomic(&mut self, returns: bool) -> Decoded {
        let (space, strength, count) = (self.space(), self.strength(true), self.modifiers.vector());
        let (name, of) = (self.atomic_name()?, self.modifiers.next_type()?);
        let (first, size) = (usize::from(returns), of.element().size);
        let mut address = self.address(self.operand(first)?, space, strength)?;
        let values = self.source_vector(self.vector(first + 1, count)?, of)?;
        let second = match name {
            "cas" => self.source(self.operand(first + 2)?, of)?,
            _ => self.constant(0),
        };
        // Each element of a vector is an atomic of its own.
        for (index, value) in values.into_iter().enumerate() {
            let dest = match returns.then(|| self.vector(0, count)).transpose()?.map(elements) {
                Some([Operand::Register(only)]) if self.slots.is_mentioned_once(*only) => None,
                Some(dests) => Some(self.dest(&dests[index])?),
                None => None,
            };
            let update = Update {
                size,
                dest,
                operands: [value, second],
                combine: combine(name, of),
                compares: matches!(name, "cas" | "min" | "max"),
            };
            self.emit(Op::Atomic { address, update });
            address.offset = address.offset.wrapping_add(size as u64);
        }
        Ok(())
    }

    pub(super) fn atomic_name(&mut self) -> Decoded<&'d str> {
        self.modifiers
            .require(&["add", "min", "max", "inc", "dec", "and", "or", "xor", "exch", "cas"])
    }
}

pub fn combine(name: &str, of: Type) -> Option<Combine> {
    if let Some(format) = of.float.filter(|_| name != "exch") {
        let (adds, least) = (name == "add", name == "min");
        return Some(Box::new(move |[old, value, _], shared| {
            // Global memory's adder has no subnormal `f32`.
            let flush =
                |bits| if format == Format::Single && !shared { format.flush(bits) } else { bits };
            of.map([old, value], |[a, b]| match [a, b].map(|it| format.value(it)) {
                // Nor does it make a NaN quiet.
                [x, y] if format == Format::Double && !shared && (x.is_nan() || y.is_nan()) => {
                    if y.is_nan() { b } else { a }
                }
                _ if adds => flush(format.calculate(
                    Arithmetic::Add,
                    Round::NearestTiesToEven,
                    [flush(b), flush(a), 0],
                )),
                [x, y] if y.is_nan() || !x.is_nan() && x.total_cmp(&y).is_lt() == least => a,
                _ => b,
            })
        }));
    }
    let function: fn([i128; 3]) -> i128 = match name {
        "add" => |[old, value, _]| old + value,
        "min" => |[old, value, _]| old.min(value),
        "max" => |[old, value, _]| old.max(value),
        "inc" => |[old, most, _]| if old >= most { 0 } else { old + 1 },
        "dec" => |[old, most, _]| if old == 0 || old > most { most } else { old - 1 },
        "and" => |[old, value, _]| old & value,
        "or" => |[old, value, _]| old | value,
        "xor" => |[old, value, _]| old ^ value,
        "cas" => |[old, expected, new]| if old == expected { new } else { old },
        _ => return None,
    };
    Some(Box::new(move |operands, _| function(operands.map(|word| of.value(word))) as u64))
}
