//! Branches, calls and frames.

use cuda_ptx::ptx::{Definition, Operand};

use super::operands::undefined;
use super::{Decoded, Decoder, Type, malformed};
use crate::interpreter::op::{Flow, Op, Passed, Source, Special};
use crate::interpreter::run::is_built_in;

/// What `alloca` can hand out in one call. A GPU's whole stack is 1 KiB unless its limit is raised.
const DYNAMIC_STACK_BYTES: usize = 16 << 10;

impl Decoder<'_> {
    /// What comes before the first instruction.
    pub(super) fn enter(&mut self) -> Decoded {
        let body = self.body;
        self.function.results =
            body.results.iter().map(|it| self.passed(it)).collect::<Decoded<_>>()?;
        for (index, param) in body.params.iter().enumerate() {
            match *param {
                Operand::Local(local) if self.is_kernel => _ = self.arguments.insert(local, index),
                _ => _ = self.passed(param)?,
            }
        }
        if body
            .instructions
            .iter()
            .any(|it| matches!(it.opcode, "alloca" | "stacksave" | "stackrestore"))
        {
            let (taken, zero) = (self.slots.permanent(), self.constant(0));
            self.dynamic_stack = Some((self.add_to_frame(DYNAMIC_STACK_BYTES)?, taken));
            self.copy(taken, zero);
        }
        Ok(())
    }

    /// After the last instruction, it is known which parameters of a kernel need an address.
    pub(super) fn place_params(&mut self) -> Decoded {
        for param in &self.body.params {
            let placed =
                !matches!(param, Operand::Local(local) if !self.locals.contains_key(local));
            let passed = placed.then(|| self.passed(param)).transpose()?;
            self.function.params.push(passed);
            if let Operand::Local(local) = *param {
                self.function.param_bytes.push(self.body.locals[local].size_bytes);
            }
        }
        Ok(())
    }

    fn passed(&mut self, operand: &Operand) -> Decoded<Passed> {
        Ok(match *operand {
            Operand::Local(local) => Passed::Variable(self.frame_variable(local)?),
            Operand::Register(register) => Passed::Register(self.slots.read(register)),
            _ => {
                let (value, slot) = (self.source(operand, Type::U64)?, self.slots.temporary());
                self.copy(slot, value);
                Passed::Register(slot)
            }
        })
    }

    fn targets(&self, index: usize) -> Decoded<&[usize]> {
        match *self.operand(index)? {
            Operand::Label(label) => Ok(&self.body.labels[label]),
            _ => Err(malformed()),
        }
    }

    pub(super) fn control(&mut self, opcode: &str) -> Decoded {
        self.modifiers.ignore(|name| matches!(name, "uni" | "idx"));
        let op = match opcode {
            "bra" => Op::Branch(*self.targets(0)?.first().ok_or_else(malformed)?),
            "brx" => {
                let index = self.source(self.operand(0)?, Type::U32)?;
                Op::Switch { index, targets: self.targets(1)?.to_vec() }
            }
            "call" => self.call()?,
            "ret" => Op::Return,
            "exit" => Op::Exit,
            _ => Op::Trap,
        };
        self.emit(op);
        Ok(())
    }

    fn call(&mut self) -> Decoded<Op> {
        let (results, rest) = match self.operands {
            [Operand::List(results), rest @ ..] => (&results[..], rest),
            rest => (&[][..], rest),
        };
        let (callee, args) = match rest {
            [callee, Operand::List(args), ..] => (callee, &args[..]),
            [callee, ..] => (callee, &[][..]),
            [] => return Err(malformed()),
        };
        let callee = match *callee {
            Operand::Symbol(index) => {
                let symbol = &self.program.code.ptx.symbols[index];
                match symbol.definition {
                    Definition::External if !is_built_in(&symbol.name) => {
                        return Err(undefined(&symbol.name));
                    }
                    Definition::Alias(function) => self.callees.push(function),
                    _ => self.callees.push(index),
                }
                self.constant(self.program.code.address(index))
            }
            _ => self.source(callee, Type::U64)?,
        };
        let mut all_passed =
            |list: &[Operand]| list.iter().map(|it| self.passed(it)).collect::<Decoded<_>>();
        Ok(Op::Call { callee, args: all_passed(args)?, results: all_passed(results)? })
    }

    pub(super) fn dynamic_stack(&mut self, opcode: &str) -> Decoded {
        let (of, (variable, slot)) =
            (self.modifiers.next_type()?, self.dynamic_stack.ok_or_else(malformed)?);
        let taken = Source::Register(slot, 64);
        if opcode == "stackrestore" {
            let saved = self.source(self.operand(0)?, of)?;
            self.copy(slot, saved);
            return Ok(());
        }
        let mut result = taken;
        if opcode == "alloca" {
            let size = self.source(self.operand(1)?, of)?;
            let align = match self.operands.get(2) {
                Some(Operand::Constant(align)) => align.bits(8, false).max(16),
                _ => 16,
            };
            let aligned =
                move |[taken]: [u64; 1]| taken.checked_next_multiple_of(align).unwrap_or(taken);
            let (offset, start) = (
                self.derive(Flow::Arithmetic, [taken], aligned),
                self.special(Special::Variable(variable)),
            );
            result = self.derive(Flow::Arithmetic, [start, offset], |[a, b]| a.wrapping_add(b));
            self.compute(Flow::Arithmetic, slot, [offset, size], move |[a, b]| {
                a.wrapping_add(of.extend(b))
            });
        }
        let dest = self.dest(self.operand(0)?)?;
        self.copy(dest, result);
        Ok(())
    }
}
