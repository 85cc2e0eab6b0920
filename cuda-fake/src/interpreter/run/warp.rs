//! A warp, whose lanes may have gone different ways.

use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::Arc;

use super::Grid;
use super::async_copy::Copies;
use super::collective::Post;
use super::registers::Registers;
use crate::interpreter::memory::{Cells, Charge, Value};
use crate::interpreter::op::{Function, Passed};
use crate::interpreter::program::Place;
use crate::interpreter::race::WarpOrder;
use crate::interpreter::{Lanes, Row, WARP, each, low_bits};

/// One call of a function, by lanes that made it together.
pub struct Frame {
    pub function: Arc<Function>,
    pub caller: Option<Caller>,
    pub depth: usize,
    /// Its first slot, variable and byte of local memory. They follow those of its caller.
    pub first_slot: usize,
    pub first_variable: usize,
    pub first_byte: usize,
}

pub struct Caller {
    pub frame: Rc<Frame>,
    /// The call's index in the code.
    pub index: usize,
    pub place: Place,
}

/// Lanes that are at the same instruction of the same call.
#[derive(Clone)]
pub struct Group {
    pub frame: Rc<Frame>,
    pub next: usize,
    pub lanes: Lanes,
}

pub struct Warp {
    /// Its place in its block.
    pub number: usize,
    /// `threadIdx`, by axis.
    pub threads: [Row; 3],
    pub registers: Registers,
    /// Each lane's local memory.
    pub stacks: [Cells; WARP],
    pub order: WarpOrder,
    groups: Vec<Group>,

    /// The lanes that have not ended.
    pub live: Lanes,
    pub at_barrier: Lanes,
    pub at_collective: Lanes,
    /// They are polling, and let all others run first.
    pub yielded: Lanes,
    /// What each waiting lane has brought.
    pub posts: [Post; WARP],
    /// Each lane's latest store since the last barrier.
    pub last_store: [Option<Place>; WARP],
    /// The addresses of its latest loads from shared or global memory, oldest first.
    pub last_loads: VecDeque<(Place, Row)>,
    pub copies: [Copies; WARP],
    /// How much it has polled since it last gave way, and the latest address.
    pub polls: (u32, u64),
    charge: Charge,
}

/// The coordinates of item `number` in a box of `sides`, x fastest.
pub fn coordinates(number: u64, sides: [u32; 3]) -> [u64; 3] {
    let [width, height, _] = sides.map(u64::from);
    [number % width, number / width % height, number / width / height]
}

impl Warp {
    pub fn new(grid: &Grid, number: usize) -> Self {
        let thread = |lane| coordinates((number * WARP + lane) as u64, grid.run.size.block);
        Self {
            number,
            threads: [0, 1, 2].map(|axis| std::array::from_fn(|lane| thread(lane)[axis])),
            registers: Registers::default(),
            stacks: Default::default(),
            order: WarpOrder::default(),
            groups: Vec::new(),
            live: 0,
            at_barrier: 0,
            at_collective: 0,
            yielded: 0,
            posts: [Post::default(); WARP],
            last_store: [None; WARP],
            last_loads: VecDeque::new(),
            copies: Default::default(),
            polls: (0, 0),
            charge: grid.meter.charge(size_of::<Self>()),
        }
    }

    /// Puts it at the kernel's first instruction.
    pub fn start(&mut self, grid: &Grid) {
        let threads = grid.run.size.block.iter().product::<u32>();
        self.live = low_bits(threads - (self.number * WARP) as u32) as Lanes;
        (self.order, self.last_store, self.polls) =
            (WarpOrder::new(self.number), [None; WARP], (0, 0));
        self.last_loads.clear();
        self.copies = Default::default();
        let function = grid.kernel.clone();
        let frame = Frame {
            function,
            caller: None,
            depth: 0,
            first_slot: 0,
            first_variable: 0,
            first_byte: 0,
        };
        self.enter(&frame, self.live);
        for (param, bytes) in frame.function.params.iter().zip(&grid.run.args) {
            let Some(Passed::Variable(variable)) = *param else { continue };
            let start = frame.function.variables[variable].start;
            for lane in each(self.live) {
                let [cells, undefined] = self.stacks[lane].parts(start..start + bytes.len());
                cells.copy_from_slice(bytes);
                undefined.fill(0);
            }
        }
        self.add(Group { frame: Rc::new(frame), next: 0, lanes: self.live });
    }

    /// Gives `lanes` the registers and local memory of a new frame, uninitialised.
    pub fn enter(&mut self, frame: &Frame, lanes: Lanes) {
        let Function { slots, frame_bytes, .. } = *frame.function;
        self.charge.add(self.registers.clear(frame.first_slot..frame.first_slot + slots, lanes));
        for lane in each(if frame.function.variables.is_empty() { 0 } else { lanes }) {
            self.charge
                .add(self.stacks[lane].clear(frame.first_byte..frame.first_byte + frame_bytes));
        }
    }

    /// The size of an argument or a result.
    pub fn passed_bytes(frame: &Frame, passed: Passed) -> usize {
        match passed {
            Passed::Register(_) => 8,
            Passed::Variable(variable) => frame.function.variables[variable].len(),
        }
    }

    /// Up to 8 of its bytes, from `offset`.
    pub fn read_passed(&self, frame: &Frame, passed: Passed, lane: usize, offset: usize) -> Value {
        match passed {
            Passed::Register(slot) => self.registers.get(frame.first_slot + slot, lane),
            Passed::Variable(variable) => {
                let range = &frame.function.variables[variable];
                self.stacks[lane]
                    .read(frame.first_byte + range.start + offset, 8.min(range.len() - offset))
            }
        }
    }

    pub fn write_passed(
        &mut self,
        frame: &Frame,
        passed: Passed,
        lane: usize,
        offset: usize,
        value: Value,
    ) {
        match passed {
            Passed::Register(slot) => self.registers.set(frame.first_slot + slot, lane, value),
            Passed::Variable(variable) => {
                let range = &frame.function.variables[variable];
                self.stacks[lane].write(
                    frame.first_byte + range.start + offset,
                    8.min(range.len() - offset),
                    value,
                );
            }
        }
    }

    pub fn runnable(&self) -> Lanes {
        self.live & !(self.at_barrier | self.at_collective | self.yielded)
    }

    pub fn add(&mut self, group: Group) {
        let same =
            |other: &&mut Group| other.next == group.next && Rc::ptr_eq(&other.frame, &group.frame);
        match self.groups.iter_mut().find(same) {
            _ if group.lanes == 0 => {}
            Some(other) => other.lanes |= group.lanes,
            None => self.groups.push(group),
        }
    }

    /// Takes the runnable lanes that are furthest behind, so that they catch up with the others: those
    /// in the deepest call, at its earliest instruction.
    pub fn next_group(&mut self) -> Option<Group> {
        let runnable = self.runnable();
        let ready = self.groups.iter_mut().filter(|group| group.lanes & runnable != 0);
        let group = ready.min_by_key(|group| (usize::MAX - group.frame.depth, group.next))?;
        let taken = Group { lanes: group.lanes & runnable, ..group.clone() };
        group.lanes &= !runnable;
        self.groups.retain(|group| group.lanes != 0);
        Some(taken)
    }

    /// The earliest instruction of `frame` at which other lanes are ready to go on.
    pub fn first_waiting(&self, frame: &Rc<Frame>) -> usize {
        let ready =
            |group: &&Group| group.lanes & self.runnable() != 0 && Rc::ptr_eq(&group.frame, frame);
        self.groups.iter().filter(ready).map(|group| group.next).min().unwrap_or(usize::MAX)
    }
}
