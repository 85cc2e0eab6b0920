//! Sources, destinations and addresses.

use cuda_ptx::ptx::{Definition, LocalSpace, Operand};
use cuda_ptx::source_name;

use super::{Decoded, Decoder, Type, malformed};
use crate::interpreter::WARP;
use crate::interpreter::memory::address::{self, MAX_SHARED_VARIABLES, MAX_VARIABLE_BYTES};
use crate::interpreter::op::{Address, Flow, Guard, Op, Slot, Source, Space, Special};
use crate::interpreter::program::{DYNAMIC_SHARED, SharedVariable};
use crate::interpreter::race::Strength;

impl<'d> Decoder<'d> {
    pub(super) fn operand(&self, index: usize) -> Decoded<&'d Operand<'d>> {
        self.operands.get(index).ok_or_else(malformed)
    }

    pub(super) fn constant(&mut self, value: u64) -> Source {
        let constants = &mut self.function.constants;
        Source::Constant(*self.constants.entry(value).or_insert_with(|| {
            constants.push([value; WARP]);
            constants.len() - 1
        }))
    }

    pub(super) fn special(&mut self, special: Special) -> Source {
        let dest = self.slots.temporary();
        self.emit(Op::Special { dest, special });
        Source::Register(dest, 64)
    }

    pub(super) fn read_guard(&mut self, operand: &Operand) -> Decoded<Guard> {
        let (operand, negated) = match operand {
            Operand::Negated(inner) => (&**inner, true),
            _ => (operand, false),
        };
        let mut predicate = self.source(operand, Type::PREDICATE)?;
        // The first of two results could overwrite the guard of the second.
        if let Some(Operand::Pair(_)) = self.operands.first() {
            predicate = self.derive(Flow::Bitwise, [predicate], |[value]| value & 1);
        }
        Ok(Guard { predicate, negated })
    }

    pub(super) fn source(&mut self, operand: &Operand, of: Type) -> Decoded<Source> {
        Ok(match operand {
            Operand::Register(register) => {
                Source::Register(self.slots.read(*register), of.total_bits())
            }
            Operand::Constant(constant) if of == Type::PREDICATE => {
                self.constant((constant.bits(8, false) != 0).into())
            }
            Operand::Constant(constant) => {
                self.constant(constant.bits(of.element().size, of.float.is_some()))
            }
            Operand::Special(name, axis) => self.special_register(name, axis)?,
            Operand::Local(_) | Operand::Symbol(_) => self.variable(operand)?.1,
            Operand::Negated(inner) if of == Type::PREDICATE => {
                let inner = self.source(inner, of)?;
                self.derive(Flow::Bitwise, [inner], |[value]| !value & 1)
            }
            &Operand::Offset(ref inner, addend) => {
                let inner = self.source(inner, of)?;
                self.derive(Flow::Arithmetic, [inner], move |[value]| value.wrapping_add(addend))
            }
            _ => return Err(malformed()),
        })
    }

    /// The operands after the destination, which must be one of each of `types`.
    pub(super) fn sources<const N: usize>(&mut self, types: [Type; N]) -> Decoded<[Source; N]> {
        if self.operands.len() != N + 1 {
            return Err(malformed());
        }
        let mut sources = [Source::Constant(0); N];
        for (index, source) in sources.iter_mut().enumerate() {
            *source = self.source(self.operand(index + 1)?, types[index])?;
        }
        Ok(sources)
    }

    pub(super) fn dest(&mut self, operand: &Operand) -> Decoded<Slot> {
        match operand {
            Operand::Register(register) => Ok(self.slots.write(*register)),
            Operand::Sink => Ok(self.slots.temporary()),
            _ => Err(malformed()),
        }
    }

    /// `d|p`, where `p` may be left out.
    pub(super) fn dest_pair(&mut self, operand: &Operand) -> Decoded<[Slot; 2]> {
        match operand {
            Operand::Pair(pair) => Ok([self.dest(&pair[0])?, self.dest(&pair[1])?]),
            _ => Ok([self.dest(operand)?, self.slots.temporary()]),
        }
    }

    pub(super) fn source_vector(&mut self, operand: &Operand, of: Type) -> Decoded<Vec<Source>> {
        elements(operand).iter().map(|element| self.source(element, of)).collect()
    }

    pub(super) fn dest_vector(&mut self, operand: &Operand) -> Decoded<Vec<Slot>> {
        elements(operand).iter().map(|element| self.dest(element)).collect()
    }

    pub(super) fn address(
        &mut self,
        operand: &Operand,
        space: Space,
        strength: Strength,
    ) -> Decoded<Address> {
        let (base, offset) = base_and_offset(operand)?;
        let (space, base) = match base {
            Operand::Local(_) | Operand::Symbol(_) => self.variable(base)?,
            _ => (
                space,
                self.source(base, if space == Space::Shared { Type::U32 } else { Type::U64 })?,
            ),
        };
        Ok(Address { space, base, offset, strength })
    }

    /// The space that a named thing is in, and its address there.
    fn variable(&mut self, operand: &Operand) -> Decoded<(Space, Source)> {
        let code = self.program.code.clone();
        let shared = match *operand {
            Operand::Local(local) if self.body.locals[local].space == LocalSpace::Shared => {
                if !self.locals.contains_key(&local) {
                    let declared = self.body.locals[local];
                    let shared = self.add_shared(declared.name, declared.size_bytes)?;
                    self.locals.insert(local, shared);
                }
                self.locals[&local]
            }
            Operand::Local(local) => {
                let variable = self.frame_variable(local)?;
                return Ok((Space::Local, self.special(Special::Variable(variable))));
            }
            Operand::Symbol(symbol) => match code.ptx.symbols[symbol].definition {
                Definition::Shared { size_bytes } => {
                    if !self.program.shared_symbols.contains_key(&symbol) {
                        let shared = self.add_shared(&code.ptx.symbols[symbol].name, size_bytes)?;
                        self.program.shared_symbols.insert(symbol, shared);
                    }
                    self.program.shared_symbols[&symbol]
                }
                Definition::External => return Err(undefined(&code.ptx.symbols[symbol].name)),
                _ => return Ok((Space::Global, self.constant(code.address(symbol)))),
            },
            _ => return Err(malformed()),
        };
        Ok((Space::Shared, self.constant(address::of_variable(shared))))
    }

    fn add_shared(&mut self, name: &str, size_bytes: usize) -> Decoded<usize> {
        let shared = &mut self.program.shared;
        if size_bytes == 0 {
            return Ok(DYNAMIC_SHARED);
        }
        if size_bytes > MAX_VARIABLE_BYTES || shared.len() == MAX_SHARED_VARIABLES {
            return Err("the kernel has more shared memory than any GPU".into());
        }
        let name = source_name(name).rsplit("::").next().unwrap_or_default().to_owned();
        shared.push(SharedVariable { name, size_bytes });
        Ok(shared.len() - 1)
    }

    /// Gives one of `body.locals` a place in the frame, unless it has one.
    pub(super) fn frame_variable(&mut self, local: usize) -> Decoded<usize> {
        if self.body.locals[local].space == LocalSpace::Shared {
            return Err(malformed());
        }
        if !self.locals.contains_key(&local) {
            let variable = self.add_to_frame(self.body.locals[local].size_bytes)?;
            self.locals.insert(local, variable);
        }
        Ok(self.locals[&local])
    }

    pub(super) fn add_to_frame(&mut self, size_bytes: usize) -> Decoded<usize> {
        let start = self.function.frame_bytes;
        if size_bytes > MAX_VARIABLE_BYTES - start {
            return Err(format!("a thread has at most {MAX_VARIABLE_BYTES} bytes of local memory"));
        }
        self.function.frame_bytes = (start + size_bytes).next_multiple_of(8);
        self.function.variables.push(start..start + size_bytes);
        Ok(self.function.variables.len() - 1)
    }
}

/// A scalar is a vector of one.
pub fn elements<'o, 'd>(operand: &'o Operand<'d>) -> &'o [Operand<'d>] {
    match operand {
        Operand::Vector(elements) => elements,
        _ => std::slice::from_ref(operand),
    }
}

/// The parts of `[base+offset]`.
pub fn base_and_offset<'o, 'd>(operand: &'o Operand<'d>) -> Decoded<(&'o Operand<'d>, u64)> {
    match operand {
        Operand::Address(parts) => match &parts[..] {
            [Operand::Offset(base, offset)] => Ok((base, *offset)),
            [base] => Ok((base, 0)),
            _ => Err(malformed()),
        },
        _ => Err(malformed()),
    }
}

pub fn undefined(symbol: &str) -> String {
    match source_name(symbol) {
        name if name.contains("cuda") => {
            format!("it lacks `{name}`: the device runtime and launches from a kernel are left out")
        }
        name => format!("the module does not define `{name}`"),
    }
}
