//! `cp.async`, but for the forms that take a tensor map.

use cuda_ptx::ptx::Operand;

use super::{Decoded, Decoder, Type, malformed, unsupported};
use crate::interpreter::op::{Address, Element, Flow, Guard, Op, Source};
use crate::interpreter::race::Strength;

impl Decoder<'_> {
    /// The copy is done at once, so there is never one to wait for.
    pub(super) fn copy_async(&mut self) -> Decoded {
        self.modifiers.require(&["async"])?;
        if self.modifiers.take("tensor") {
            return Err(unsupported());
        }
        let bulk = self.modifiers.take("bulk");
        self.modifiers.ignore(|name| matches!(name, "bulk_group" | "read"));
        if self.modifiers.take("mbarrier") {
            return self.arrive_after_copies();
        }
        if self.modifiers.one_of(&["commit_group", "wait_group", "wait_all"]).is_some() {
            return Ok(());
        }
        let (to, from) = (self.space(), self.space());
        let to = self.address(self.operand(0)?, to, Strength::Plain)?;
        let from = self.address(self.operand(1)?, from, Strength::Plain)?;
        if bulk {
            let size = self.source(self.operand(2)?, Type::U32)?;
            self.emit(Op::Copy { to, from, size });
            let signals = self.modifiers.take("mbarrier::complete_tx::bytes");
            return if signals { self.complete_bytes(3, size) } else { Ok(()) };
        }
        let size = match self.operand(2)? {
            Operand::Constant(size) if matches!(size.bits(8, false), 4 | 8 | 16) => {
                size.bits(8, false)
            }
            _ => return Err(malformed()),
        };
        match self.operands.get(3).filter(|taken| *taken != &self.operands[2]) {
            None => {
                let dests: Vec<_> = (0..size / 4).map(|_| self.slots.temporary()).collect();
                let values = dests.iter().map(|&slot| Source::Register(slot, 32)).collect();
                self.emit(Op::Load { address: from, element: Element::unsigned(4), dests });
                self.emit(Op::Store { address: to, size: 4, values });
            }
            Some(taken) => {
                let taken = self.source(taken, Type::U32)?;
                (0..size).for_each(|byte| self.copy_byte_or_zero([to, from], byte, taken));
            }
        }
        Ok(())
    }

    fn copy_byte_or_zero(&mut self, ends: [Address; 2], byte: u64, taken: Source) {
        let [to, from] = ends.map(|end| Address { offset: end.offset.wrapping_add(byte), ..end });
        let (value, wanted, zero) =
            (self.slots.temporary(), self.slots.temporary(), self.constant(0));
        // Lanes that the instruction's own guard leaves out must not load.
        let outer = self.guard.take();
        self.copy(wanted, zero);
        self.guard = outer;
        self.copy(value, zero);
        self.compute(Flow::Arithmetic, wanted, [taken], move |[taken]| {
            (byte < taken as u32 as u64).into()
        });
        self.guard = Some(Guard { predicate: Source::Register(wanted, 1), negated: false });
        self.emit(Op::Load { address: from, element: Element::unsigned(1), dests: vec![value] });
        self.guard = outer;
        self.emit(Op::Store { address: to, size: 1, values: vec![Source::Register(value, 8)] });
    }
}
