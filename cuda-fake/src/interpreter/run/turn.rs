//! Runs one group of lanes until it splits, waits, or reaches other lanes.

use std::rc::Rc;

use cuda_sys::{
    CUDA_ERROR_LAUNCH_FAILED, CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES, CUDA_ERROR_LAUNCH_TIMEOUT,
};

use super::Grid;
use super::block::Block;
use super::warp::{Frame, Group, Warp};
use crate::interpreter::memory::Value;
use crate::interpreter::op::{Guard, Instruction, Op, Slot, Source};
use crate::interpreter::program::Place;
use crate::interpreter::{Lanes, Row, each, first, low_bits, those};
use crate::report::{Outcome, Refusal, ViolationKind};

/// How much polling makes a loop give way. A poll counts 1, in case it is only reading an array.
const PATIENCE: u32 = 1 << 12;
/// What it counts if it is at the same address as the one before.
const REPEATED_POLL: u32 = PATIENCE / 2;

pub struct Turn<'t, 'a> {
    pub grid: &'t mut Grid<'a>,
    pub block: &'t mut Block,
    pub warp: &'t mut Warp,
    pub frame: Rc<Frame>,
    /// The group's lanes, and its next instruction.
    pub lanes: Lanes,
    pub next: usize,
    /// The instruction being run.
    site: u32,
}

/// Whether the turn goes on after an instruction.
#[derive(PartialEq)]
pub enum Then {
    Continue,
    Reschedule,
}

impl<'t, 'a> Turn<'t, 'a> {
    pub fn new(
        grid: &'t mut Grid<'a>,
        block: &'t mut Block,
        warp: &'t mut Warp,
        group: Group,
    ) -> Self {
        let Group { frame, next, lanes } = group;
        Self { grid, block, warp, frame, lanes, next, site: 0 }
    }

    pub fn run(mut self) -> Outcome {
        let (function, others) =
            (self.frame.function.clone(), self.warp.first_waiting(&self.frame));
        let settings = &self.grid.state.settings;
        let (most_steps, most_bytes) = (settings.kernel_steps, settings.kernel_memory_bytes);
        loop {
            let instruction = &function.code[self.next];
            (self.site, self.next) = (instruction.site, self.next + 1);
            self.grid.steps += 1;
            if instruction.quarters > 0 {
                self.spend(self.lanes, instruction.quarters);
            }
            if self.grid.steps > most_steps || self.grid.meter.bytes() > most_bytes {
                return Err(self.over_limit());
            }
            if self.step(instruction)? == Then::Reschedule || self.next >= others {
                break;
            }
        }
        self.warp.add(Group { frame: self.frame, next: self.next, lanes: self.lanes });
        Ok(())
    }

    #[inline(always)]
    fn step(&mut self, Instruction { guard, op, .. }: &Instruction) -> Outcome<Then> {
        let (mut active, mut unsure) = (self.lanes, 0);
        if let Some(Guard { predicate, negated }) = *guard {
            let row = self.row(predicate);
            let set = row.iter().rev().fold(0, |set, value| set << 1 | *value as Lanes & 1);
            active &= if negated { !set } else { set };
            unsure = self.undefined(predicate) & self.lanes;
            if unsure != 0 && !matches!(op, Op::Compute { .. }) {
                self.require_defined(predicate, unsure, "branches on");
            }
        }
        match *op {
            Op::Compute { dest, ref sources, flow, ref evaluate } => {
                if let Some(guard) = guard.filter(|_| unsure != 0) {
                    self.compute_unsure(guard.predicate, unsure, dest);
                    active &= !those(unsure, |lane| {
                        self.warp.registers.get(self.slot(dest), lane).undefined != 0
                    });
                }
                self.compute(active, dest, sources, flow, evaluate);
            }
            _ if active == 0 => {}
            Op::Special { dest, special } => self.special(active, dest, special)?,
            Op::Load { address, element, ref dests } => {
                self.load(active, address, element, dests)?
            }
            Op::Store { address, size, ref values } => self.store(active, address, size, values)?,
            Op::Atomic { address, ref update } => self.atomic(active, address, update)?,
            Op::BulkCopy { ends, size } => self.bulk_copy(active, ends, size)?,
            Op::StartCopy { ends, size, taken } => self.start_copy(active, ends, size, taken)?,
            Op::CommitCopies => each(active).for_each(|lane| self.warp.copies[lane].group += 1),
            Op::AwaitCopies { groups_left } => {
                each(active).for_each(|lane| self.await_copies(lane, groups_left))
            }
            Op::Fence(scope) => {
                self.spend(active, 24);
                self.warp.order.fence(active, scope, &mut self.block.order);
            }
            Op::Texture(ref texture) => self.texture(active, texture)?,
            Op::Surface(ref surface) => self.surface(active, surface)?,
            Op::Extent { dest, handle, axis } => self.extent(active, dest, handle, axis)?,
            Op::Sleep(nanoseconds) => {
                self.grid.nanoseconds += self.row(nanoseconds)[first(active)] & low_bits(32);
                self.warp.polls.0 = PATIENCE;
            }
            Op::Collective(ref collective) => return self.collective(active, collective),
            Op::Barrier(ref barrier) => return self.barrier(active, barrier),
            Op::Branch(target) => return Ok(self.branch(active, target)),
            Op::Switch { index, ref targets } => return self.switch(active, index, targets),
            Op::Call { callee, ref args, ref results } => {
                return self.call(active, callee, args, results);
            }
            Op::Return if self.frame.caller.is_some() => return Ok(self.leave(active)),
            Op::Return | Op::Exit => {
                (self.lanes, self.warp.live) = (self.lanes & !active, self.warp.live & !active);
                self.release_collectives();
                return Ok(Then::Reschedule);
            }
            Op::Trap => {
                return Err(
                    self.fault(first(active), Refusal::new(CUDA_ERROR_LAUNCH_FAILED, "traps"))
                );
            }
        }
        Ok(Then::Continue)
    }

    /// Sends `lanes` their own way.
    pub fn split_off(&mut self, lanes: Lanes, frame: Rc<Frame>, next: usize) {
        self.lanes &= !lanes;
        self.warp.add(Group { frame, next, lanes });
    }

    #[inline]
    fn branch(&mut self, taken: Lanes, target: usize) -> Then {
        if target < self.next && self.warp.polls.0 >= PATIENCE {
            self.warp.polls.0 = 0;
            self.warp.yielded |= taken;
        } else if taken == self.lanes {
            self.next = target;
            return Then::Continue;
        }
        self.split_off(taken, self.frame.clone(), target);
        Then::Reschedule
    }

    fn switch(&mut self, active: Lanes, index: Source, targets: &[usize]) -> Outcome<Then> {
        self.require_defined(index, active, "branches on");
        for lane in each(active) {
            let index = self.row(index)[lane] as u32;
            let Some(&target) = targets.get(index as usize) else {
                let reason = format!("takes case {index} of a jump table of {}", targets.len());
                return Err(self.fault(lane, ViolationKind::Overrun.because(reason)));
            };
            self.split_off(1 << lane, self.frame.clone(), target);
        }
        Ok(Then::Reschedule)
    }

    /// Notes an atomic or volatile read that changed nothing.
    #[inline]
    pub fn poll(&mut self, address: u64) {
        let (count, last) = self.warp.polls;
        self.warp.polls =
            (count.saturating_add(if address == last { REPEATED_POLL } else { 1 }), address);
    }

    /// Counts work that takes each of `lanes` as long as `quarters` of a plain instruction take a warp.
    #[inline]
    pub fn spend(&mut self, lanes: Lanes, quarters: usize) {
        self.grid.steps += (lanes.count_ones() as usize * quarters / 4) as u64;
    }

    #[cold]
    fn over_limit(&mut self) -> Refusal {
        let settings = &self.grid.state.settings;
        let refusal = if self.grid.steps > settings.kernel_steps {
            let hint = if self.warp.polls.1 == 0 {
                ""
            } else {
                ", and may be polling for what no thread does"
            };
            let reason = format!(
                "is still running after {} steps in which no block has ended{hint}; if the kernel is \
                 only slow, raise `Settings::kernel_steps`",
                settings.kernel_steps
            );
            ViolationKind::Timeout.because(reason).with_status(CUDA_ERROR_LAUNCH_TIMEOUT)
        } else {
            let reason = format!(
                "needs more than {} bytes of host memory to be checked; launch it on less data, or \
                 raise `Settings::kernel_memory_bytes`",
                settings.kernel_memory_bytes
            );
            Refusal::new(CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES, reason)
        };
        self.fault(first(self.lanes), refusal)
    }

    #[inline]
    pub fn place(&mut self) -> Place {
        self.grid.program.place(self.site, self.frame.caller.as_ref().map(|caller| caller.place))
    }

    #[inline]
    pub fn slot(&self, slot: Slot) -> usize {
        self.frame.first_slot + slot
    }

    #[inline]
    pub fn row(&self, source: Source) -> &Row {
        match source {
            Source::Register(slot, _) => self.warp.registers.row(self.slot(slot)),
            Source::Constant(constant) => &self.frame.function.constants[constant],
        }
    }

    /// The lanes in which `source` may not be initialised.
    #[inline]
    pub fn undefined(&self, source: Source) -> Lanes {
        match source {
            Source::Register(slot, _) => self.warp.registers.undefined(self.slot(slot)),
            Source::Constant(_) => 0,
        }
    }

    #[inline]
    pub fn value(&mut self, source: Source, lane: usize) -> Value {
        let call = self.frame.caller.as_ref().map(|caller| caller.place);
        self.warp
            .registers
            .value(&self.frame, source, lane, || self.grid.program.place(self.site, call))
    }

    #[inline]
    pub fn set(&mut self, dest: Slot, lane: usize, value: Value) {
        self.warp.registers.set(self.slot(dest), lane, value);
    }
}
