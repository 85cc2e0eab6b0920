//! Gives registers their slots.
//!
//! A compiler names thousands of registers, and most live for a few instructions. One that is written
//! and read with no label in between gives its slot back, which keeps a warp's registers in the cache.

use cuda_ptx::ptx::{Body, Operand};

use crate::interpreter::op::Slot;

#[derive(Clone, Copy, Default)]
struct Register {
    slot: Option<Slot>,
    mentions: usize,
    /// The first and last instructions that mention it.
    span: [usize; 2],
    /// It may hold a value from before its first instruction.
    carried: bool,
}

pub struct Slots {
    registers: Vec<Register>,
    count: usize,
    free: Vec<Slot>,
    /// For each instruction, the slots that are free after it.
    expiring: Vec<Vec<Slot>>,
    temporaries: Vec<Slot>,
}

fn visit_registers(operand: &Operand, visit: &mut impl FnMut(usize)) {
    match operand {
        Operand::Register(register) | Operand::Part(register, _) => visit(*register),
        Operand::Negated(inner) | Operand::Offset(inner, _) => visit_registers(inner, visit),
        Operand::Pair(pair) => pair.iter().for_each(|inner| visit_registers(inner, visit)),
        Operand::Vector(list) | Operand::List(list) | Operand::Address(list) => {
            list.iter().for_each(|inner| visit_registers(inner, visit));
        }
        _ => {}
    }
}

impl Slots {
    pub fn new(body: &Body) -> Self {
        let mut labelled = vec![false; body.instructions.len() + 1];
        body.labels.iter().flatten().for_each(|&target| labelled[target] = true);
        let (mut registers, mut last_label) = (vec![Register::default(); body.registers.len()], 0);
        for (index, instruction) in body.instructions.iter().enumerate() {
            if labelled[index] {
                last_label = index;
            }
            for operand in instruction.operands.iter().chain(&instruction.guard) {
                visit_registers(operand, &mut |register| {
                    let Register { mentions, span, carried, .. } = &mut registers[register];
                    if *mentions == 0 {
                        (*span, *carried) = ([index; 2], instruction.guard.is_some());
                    } else {
                        *carried |= span[0] == index || span[0] < last_label;
                        span[1] = index;
                    }
                    *mentions += 1;
                });
            }
        }
        let expiring = vec![Vec::new(); body.instructions.len()];
        Self { registers, count: 0, free: Vec::new(), expiring, temporaries: Vec::new() }
    }

    pub fn count(&self) -> usize {
        self.count
    }

    pub fn permanent(&mut self) -> Slot {
        self.count += 1;
        self.count - 1
    }

    fn reused(&mut self) -> Slot {
        self.free.pop().unwrap_or_else(|| self.permanent())
    }

    /// A slot until the end of this instruction.
    pub fn temporary(&mut self) -> Slot {
        let slot = self.reused();
        self.temporaries.push(slot);
        slot
    }

    pub fn read(&mut self, register: usize) -> Slot {
        let slot = self.registers[register].slot.unwrap_or_else(|| self.permanent());
        *self.registers[register].slot.insert(slot)
    }

    pub fn write(&mut self, register: usize) -> Slot {
        if let Register { slot: None, carried: false, span: [_, last], .. } =
            self.registers[register]
        {
            let slot = self.reused();
            self.expiring[last].push(slot);
            self.registers[register].slot = Some(slot);
        }
        self.read(register)
    }

    pub fn is_mentioned_once(&self, register: usize) -> bool {
        self.registers[register].mentions == 1
    }

    pub fn finish_instruction(&mut self, index: usize) {
        self.free.append(&mut self.temporaries);
        self.free.append(&mut self.expiring[index]);
    }
}
