//! `cp.async`, but for the forms that take a tensor map.

use cuda_ptx::ptx::Operand;

use super::{Decoded, Decoder, Type, malformed, unsupported};
use crate::interpreter::op::{Address, Flow, Op, Space};
use crate::interpreter::race::Strength;

impl Decoder<'_> {
    pub(super) fn copy_async(&mut self) -> Decoded {
        self.modifiers.require(&["async"])?;
        if self.modifiers.take("tensor") {
            return Err(unsupported());
        }
        if self.modifiers.take("bulk") {
            return self.copy_bulk();
        }
        if self.modifiers.take("mbarrier") {
            self.emit(Op::AwaitCopies { groups_left: None });
            return self.arrive_after_copies();
        }
        let op = match self.modifiers.one_of(&["commit_group", "wait_group", "wait_all"]) {
            Some("commit_group") => Op::CommitCopies,
            Some("wait_group") => Op::AwaitCopies { groups_left: Some(self.number(0)?) },
            Some(_) => Op::AwaitCopies { groups_left: None },
            None => {
                let (ends, size @ (4 | 8 | 16)) = (self.ends()?, self.number(2)?) else {
                    return Err(malformed());
                };
                if ends[0].space != Space::Shared {
                    return Err(malformed());
                }
                let taken = match self.operands.get(3) {
                    None => self.constant(size),
                    Some(skips @ &Operand::Register(register)) if self.body.registers[register] => {
                        let skips = self.source(skips, Type::PREDICATE)?;
                        self.derive(Flow::Arithmetic, [skips], move |[skips]| (!skips & 1) * size)
                    }
                    Some(taken) => self.source(taken, Type::U32)?,
                };
                Op::StartCopy { ends, size: size as usize, taken }
            }
        };
        self.emit(op);
        Ok(())
    }

    /// It is done at once, so there is never one to wait for.
    fn copy_bulk(&mut self) -> Decoded {
        self.modifiers.ignore(|name| matches!(name, "bulk_group" | "read"));
        if self.modifiers.one_of(&["commit_group", "wait_group"]).is_some() {
            return Ok(());
        }
        let (ends, size) = (self.ends()?, self.source(self.operand(2)?, Type::U32)?);
        self.emit(Op::BulkCopy { ends, size });
        let signals = self.modifiers.take("mbarrier::complete_tx::bytes");
        if signals { self.complete_bytes(3, size) } else { Ok(()) }
    }

    fn ends(&mut self) -> Decoded<[Address; 2]> {
        let (to, from) = (self.space(), self.space());
        Ok([
            self.address(self.operand(0)?, to, Strength::Plain)?,
            self.address(self.operand(1)?, from, Strength::Plain)?,
        ])
    }

    fn number(&self, index: usize) -> Decoded<u64> {
        let Operand::Constant(number) = self.operand(index)? else { return Err(malformed()) };
        Ok(number.bits(8, false))
    }
}
