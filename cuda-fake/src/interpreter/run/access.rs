//! Loads and stores.

use super::locate::Target;
use super::registers::Registers;
use super::turn::Turn;
use crate::interpreter::memory::{Cause, Cells, Offsets, Origin, Page, Value, address, new_term};
use crate::interpreter::op::{Address, Element, Slot, Source, Space};
use crate::interpreter::program::Place;
use crate::interpreter::race::{Kind, Scope, Strength, View};
use crate::interpreter::{Lanes, Row, WARP, each, first};
use crate::model::Mode;
use crate::report::Outcome;

/// The most elements in one access.
pub const ELEMENTS: usize = 8;

/// What an instruction asks of memory in each lane.
#[derive(Clone, Copy)]
pub struct Request {
    pub element: Element,
    pub len: usize,
    pub mode: Mode,
    pub strength: Strength,
    pub place: Place,
    /// For the two halves of an atomic update, whether anything looks at the old value.
    pub update: Option<bool>,
}

impl Request {
    /// Reads one element.
    #[inline(always)]
    fn read(&self, cells: &Cells, space: Space, offset: usize) -> Value {
        let element = self.element;
        let value = cells.read(offset, element.size);
        if value.undefined == 0 {
            return element.extend(value.bits).into();
        }
        let cause = Some(match space {
            _ if self.strength == Strength::Texture => Cause::Texture,
            Space::Local => Cause::Local,
            Space::Shared => Cause::Shared,
            _ => Cause::Global,
        });
        let here = Origin {
            cause,
            place: self.place,
            computed: false,
            float: element.float,
            term: new_term((self.place, offset)),
        };
        let origin = if value.origin.cause.is_some() { value.origin } else { here };
        Value {
            bits: element.extend(value.bits),
            undefined: element.extend(value.undefined),
            origin,
        }
    }
}

impl Turn<'_, '_> {
    pub fn request(
        &mut self,
        mode: Mode,
        strength: Strength,
        element: Element,
        count: usize,
    ) -> Request {
        Request {
            element,
            len: element.size * count,
            mode,
            strength,
            place: self.place(),
            update: None,
        }
    }

    /// The generic address in each lane.
    pub fn addresses(
        &mut self,
        active: Lanes,
        Address { space, base, offset, .. }: Address,
    ) -> Row {
        self.spend(active, 1);
        self.require_defined(base, active, "takes an address from");
        let row = self.row(base);
        std::array::from_fn(|lane| address::to_generic(space, row[lane].wrapping_add(offset)))
    }

    pub fn load(
        &mut self,
        mut active: Lanes,
        address: Address,
        element: Element,
        dests: &[Slot],
    ) -> Outcome {
        let (addresses, first_slot) = (self.addresses(active, address), self.slot(0));
        let request = self.request(Mode::Read, address.strength, element, dests.len());
        if address.strength != Strength::Plain {
            self.poll(addresses[first(active)]);
        } else if address::space_of(addresses[first(active)]) != Space::Local {
            self.note_load(request.place, &addresses);
        }
        let mut offsets = [0; WARP];
        while active != 0 {
            let (target, lanes) = self.locate_run(active, &addresses, &request, &mut offsets)?;
            self.touch(lanes, &offsets, target, &request, |cells, registers, lanes| {
                for (index, slot) in dests.iter().map(|dest| first_slot + dest).enumerate() {
                    let skip = index * element.size;
                    // Whole rows are worth it only for many lanes.
                    let many = lanes.count_ones() > 4;
                    match many.then(|| cells.gather(lanes, &offsets, skip, element.size)).flatten()
                    {
                        Some(row) => registers.set_row(
                            slot,
                            lanes,
                            &std::array::from_fn(|lane| element.extend(row[lane])),
                        ),
                        None => each(lanes).for_each(|lane| {
                            registers.set(
                                slot,
                                lane,
                                request.read(cells, target.space, offsets[lane] + skip),
                            );
                        }),
                    }
                }
                0
            });
            active &= !lanes;
        }
        Ok(())
    }

    pub fn store(
        &mut self,
        mut active: Lanes,
        address: Address,
        size: usize,
        sources: &[Source],
    ) -> Outcome {
        let (addresses, frame) = (self.addresses(active, address), self.frame.clone());
        let request =
            self.request(Mode::Write, address.strength, Element::unsigned(size), sources.len());
        let mut offsets = [0; WARP];
        while active != 0 {
            let (target, lanes) = self.locate_run(active, &addresses, &request, &mut offsets)?;
            self.touch(lanes, &offsets, target, &request, |cells, registers, lanes| {
                let mut silent = lanes;
                for (index, &source) in sources.iter().enumerate() {
                    for lane in each(lanes) {
                        let value = registers.value(&frame, source, lane, || request.place);
                        silent &=
                            !(Lanes::from(!cells.write(offsets[lane] + index * size, size, value))
                                << lane);
                    }
                }
                silent
            });
            active &= !lanes;
        }
        Ok(())
    }

    pub fn read(&mut self, lane: usize, target: Target, request: &Request, values: &mut [Value]) {
        let offset = target.offset_in_cells();
        self.touch(1 << lane, &[offset; WARP], target, request, |cells, _, _| {
            for (index, value) in values.iter_mut().enumerate() {
                *value = request.read(cells, target.space, offset + index * request.element.size);
            }
            0
        });
    }

    pub fn write(&mut self, lane: usize, target: Target, request: &Request, values: &[Value]) {
        let (offset, size) = (target.offset_in_cells(), request.element.size);
        self.touch(1 << lane, &[offset; WARP], target, request, |cells, _, lanes| {
            let values = values.iter().enumerate();
            let changed =
                values.filter(|&(index, &value)| !cells.write(offset + index * size, size, value));
            if changed.count() == 0 { lanes } else { 0 }
        });
    }

    /// Makes the accesses of `lanes`, at `offsets` in the cells around `target`, and checks them for
    /// races. `access` does it for the lanes that it is given, and says which were silent: stores of
    /// what was there already.
    #[inline(always)]
    fn touch(
        &mut self,
        lanes: Lanes,
        offsets: &Offsets,
        target: Target,
        request: &Request,
        mut access: impl FnMut(&mut Cells, &mut Registers, Lanes) -> Lanes,
    ) {
        let Request { len, mode, place, .. } = *request;
        let (region, strength) = match (target.space, request.strength) {
            (Space::Local, _) => {
                for lane in each(lanes) {
                    access(&mut self.warp.stacks[lane], &mut self.warp.registers, 1 << lane);
                }
                return;
            }
            (Space::Shared, strength) => (&mut self.block.shared[target.region], strength),
            (_, Strength::Volatile) => {
                (&mut self.grid.memory.regions[target.region], Strength::Atomic(Scope::Device))
            }
            (_, strength) => (&mut self.grid.memory.regions[target.region], strength),
        };
        let source = |id| Some(&self.grid.state.blocks.get(&id)?.bytes);
        let (Page { cells, shadow, range }, pinned) =
            region.page(target.offset, &self.grid.meter, source);
        let ranges = each(lanes).map(|lane| offsets[lane]..offsets[lane] + len);
        if let Some(pinned) = &pinned {
            ranges.clone().for_each(|at| pinned.read(range.start + at.start, cells.parts(at)[0]));
        }
        let silent = access(cells, &mut self.warp.registers, lanes);
        if let Some(pinned) = pinned.filter(|_| mode == Mode::Write) {
            ranges.for_each(|at| pinned.write(range.start + at.start, cells.parts(at)[0]));
        }

        let address =
            |lane: usize| target.address - target.offset_in_cells() as u64 + offsets[lane] as u64;
        let (view, kind) =
            (View::new(&self.block.order, &self.warp.order), Kind::of(mode, strength));
        // An update is entered once, as a write.
        let (stamp, observes) = (view.stamp(place, strength), request.update == Some(true));
        let verdicts = match (mode, request.update) {
            (Mode::Read, Some(_)) => Vec::new(),
            _ => shadow.enter((lanes, offsets, len), (kind, stamp), observes, silent, &view),
        };
        for (new, verdict) in verdicts {
            self.judge(target.at(address(new.lane())), len, (new, kind), verdict);
        }
        if mode == Mode::Write {
            self.note_store(lanes, place);
        }
        if let Some(scope) = strength.scope() {
            let scope = if target.space == Space::Shared { Scope::Block } else { scope };
            let (block, device) = (&mut self.block.order, &mut self.grid.releases);
            for lane in each(lanes) {
                match mode {
                    Mode::Read => self.warp.order.acquire(lane, address(lane), block, device),
                    Mode::Write => {
                        self.warp.order.release(lane, address(lane), scope, block, device)
                    }
                }
            }
            self.grid.signals += u64::from(mode == Mode::Write && silent != lanes);
        }
    }
}
