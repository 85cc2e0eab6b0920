//! Loads, stores and atomics.

use cuda_sys::{
    CU_DEVICE_ATTRIBUTE_RESERVED_SHARED_MEMORY_PER_BLOCK, CUDA_ERROR_MISALIGNED_ADDRESS,
};

use super::turn::Turn;
use crate::interpreter::memory::{Cause, Cells, Origin, PAGE_BYTES, Region, Value, address};
use crate::interpreter::op::{Address, Element, Slot, Source, Space, Update};
use crate::interpreter::program::{DYNAMIC_SHARED, Place, RESERVED_SHARED};
use crate::interpreter::race::{Kind, Scope, Strength, Verdict, View};
use crate::interpreter::{Lanes, each, first, low_bits};
use crate::model::Mode;
use crate::report::{Outcome, Refusal, ViolationKind};

/// The most elements in one access.
pub const ELEMENTS: usize = 8;

/// Bytes that are known to be in bounds.
#[derive(Clone, Copy)]
pub struct Target {
    pub space: Space,
    /// The index of the shared or global region.
    pub region: usize,
    /// In that region, or in the lane's local memory.
    pub offset: usize,
    /// The generic address.
    pub address: u64,
}

/// What an instruction asks of memory in each lane.
#[derive(Clone, Copy)]
pub struct Request {
    pub element: Element,
    pub len: usize,
    pub mode: Mode,
    pub strength: Strength,
    pub place: Place,
}

impl Turn<'_, '_> {
    pub fn request(
        &mut self,
        mode: Mode,
        strength: Strength,
        element: Element,
        count: usize,
    ) -> Request {
        Request { element, len: element.size * count, mode, strength, place: self.place() }
    }

    fn start_access(&mut self, active: Lanes, address: Address) {
        self.spend(active, 1);
        self.require_defined(address.base, active, "takes an address from");
    }

    #[inline(always)]
    fn target(&mut self, lane: usize, address: Address, request: &Request) -> Outcome<Target> {
        let address = address::to_generic(
            address.space,
            self.row(address.base)[lane].wrapping_add(address.offset),
        );
        self.locate(lane, address, request)
    }

    pub fn load(
        &mut self,
        active: Lanes,
        address: Address,
        element: Element,
        dests: &[Slot],
    ) -> Outcome {
        self.start_access(active, address);
        let request = self.request(Mode::Read, address.strength, element, dests.len());
        let values = &mut [Value::default(); ELEMENTS][..dests.len()];
        if address.strength != Strength::Plain {
            self.poll(self.row(address.base)[first(active)].wrapping_add(address.offset));
        }
        for lane in each(active) {
            let target = self.target(lane, address, &request)?;
            self.read(lane, target, &request, values);
            dests.iter().zip(&*values).for_each(|(&dest, &value)| self.set(dest, lane, value));
        }
        Ok(())
    }

    pub fn store(
        &mut self,
        active: Lanes,
        address: Address,
        size: usize,
        sources: &[Source],
    ) -> Outcome {
        self.start_access(active, address);
        let request =
            self.request(Mode::Write, address.strength, Element::unsigned(size), sources.len());
        let values = &mut [Value::default(); ELEMENTS][..sources.len()];
        for lane in each(active) {
            let target = self.target(lane, address, &request)?;
            values
                .iter_mut()
                .zip(sources)
                .for_each(|(value, &source)| *value = self.value(source, lane));
            self.write(lane, target, &request, values);
        }
        Ok(())
    }

    pub fn atomic(&mut self, active: Lanes, address: Address, update: &Update) -> Outcome {
        self.start_access(active, address);
        let request =
            self.request(Mode::Write, address.strength, Element::unsigned(update.size), 1);
        let (signals, mut last) = (self.grid.signals, 0);
        for lane in each(active) {
            let target = self.target(lane, address, &request)?;
            self.update(lane, target, &request, update);
            last = target.address;
        }
        if update.dest.is_some() && self.grid.signals == signals {
            self.poll(last);
        }
        Ok(())
    }

    pub fn update(&mut self, lane: usize, target: Target, request: &Request, update: &Update) {
        self.spend(1 << lane, 4);
        let mut old = [Value::default()];
        self.read(lane, target, &Request { mode: Mode::Read, ..*request }, &mut old);
        let ([old], [mut new, second]) =
            (old, update.operands.map(|source| self.value(source, lane)));
        if let Some(combine) = &update.combine {
            for value in [old, new, second] {
                self.require_defined_value(value, lane, "makes an atomic update with");
            }
            new = combine([old.bits, new.bits, second.bits], target.space == Space::Shared).into();
        }
        self.write(lane, target, request, &[new]);
        if let Some(dest) = update.dest {
            self.set(dest, lane, old);
        }
    }

    /// Checks the bounds and alignment of an access at a generic address.
    #[inline(always)]
    pub fn locate(&mut self, lane: usize, address: u64, request: &Request) -> Outcome<Target> {
        let (space, len) = (address::space_of(address), request.len);
        let found = match space {
            Space::Shared => self.locate_shared(address::from_generic(space, address), len),
            Space::Local => self.locate_local(address::from_generic(space, address), len),
            _ => self.grid.locate(address, len),
        };
        let is_constant =
            |region: usize| space == Space::Global && self.grid.memory.regions[region].constant;
        match found {
            Ok((region, offset))
                if address & (len as u64 - 1) == 0
                    && !(request.mode == Mode::Write && is_constant(region)) =>
            {
                Ok(Target { space, region, offset, address })
            }
            found => Err(self.bad_access(lane, address, request, found)),
        }
    }

    #[cold]
    fn bad_access(
        &mut self,
        lane: usize,
        address: u64,
        request: &Request,
        found: Outcome<(usize, usize)>,
    ) -> Refusal {
        let refusal = match found {
            Err(refusal) => refusal,
            Ok((region, offset)) => {
                let what = self.describe_target(Target {
                    space: address::space_of(address),
                    region,
                    offset,
                    address,
                });
                if address.is_multiple_of(request.len as u64) {
                    ViolationKind::Misuse.because(format!("{what}, which is constant"))
                } else {
                    let reason = format!("{what}, which is not aligned to {} bytes", request.len);
                    ViolationKind::Misuse.because(reason).with_status(CUDA_ERROR_MISALIGNED_ADDRESS)
                }
            }
        };
        let outside =
            if refusal.violation == Some(ViolationKind::Overrun) { " out of bounds," } else { "" };
        let reason =
            format!("{} {} bytes{outside} at {}", request.mode.verb(), request.len, refusal.reason);
        self.fault(lane, Refusal { reason, ..refusal })
    }

    pub fn describe_target(&self, target: Target) -> String {
        let offset = target.offset as isize;
        match target.space {
            Space::Shared => {
                let size = self.block.shared[target.region].size_bytes;
                match &self.grid.program.shared[target.region].name {
                    _ if target.region == DYNAMIC_SHARED => {
                        format!(
                            "byte {offset} of the launch's dynamic shared memory ({size} bytes)"
                        )
                    }
                    name => format!("byte {offset} of `__shared__ {name}` ({size} bytes)"),
                }
            }
            Space::Local => format!("byte {offset} of its local memory"),
            _ => format!(
                "byte {offset} of {}",
                self.grid.state.registry[self.grid.memory.regions[target.region].id]
            ),
        }
    }

    #[inline(always)]
    fn locate_shared(&mut self, address: u64, len: usize) -> Outcome<(usize, usize)> {
        let (region, offset) = address::to_variable(address);
        if region >= self.block.shared.len() {
            self.add_shared(region, address)?;
        }
        let size = self.block.shared[region].size_bytes;
        if offset < size && len <= size - offset {
            return Ok((region, offset));
        }
        Err(ViolationKind::Overrun.because(self.describe_target(Target {
            space: Space::Shared,
            region,
            offset,
            address,
        })))
    }

    /// Gives the block its shared variables up to `last`.
    #[cold]
    fn add_shared(&mut self, last: usize, address: u64) -> Outcome {
        if last >= self.grid.program.shared.len() {
            return Err(ViolationKind::Overrun
                .because(format!("{address:#x} of shared memory, where there is no variable")));
        }
        for index in self.block.shared.len()..=last {
            let size_bytes = match index {
                DYNAMIC_SHARED => self.grid.run.size.shared_bytes as usize,
                RESERVED_SHARED => self
                    .grid
                    .state
                    .settings
                    .limit(CU_DEVICE_ATTRIBUTE_RESERVED_SHARED_MEMORY_PER_BLOCK),
                _ => self.grid.program.shared[index].size_bytes,
            };
            let mut region = Region::new(0, size_bytes, &self.grid.meter);
            region.zeroed = index == RESERVED_SHARED;
            self.block.shared.push(region);
        }
        Ok(())
    }

    fn locate_local(&self, address: u64, len: usize) -> Outcome<(usize, usize)> {
        let (number, offset) = address::to_variable(address);
        let mut frames =
            std::iter::successors(Some(&self.frame), |frame| Some(&frame.caller.as_ref()?.frame));
        let frame = frames.find(|frame| frame.first_variable <= number).unwrap_or(&self.frame);
        let reason = match frame.function.variables.get(number - frame.first_variable) {
            Some(range) if offset < range.len() && len <= range.len() - offset => {
                return Ok((0, frame.first_byte + range.start + offset));
            }
            Some(range) => format!(
                "byte {} of a function's local memory ({} bytes)",
                offset as isize,
                range.len()
            ),
            None => {
                format!("{address:#x} of local memory, where no running function has a variable")
            }
        };
        Err(ViolationKind::Overrun.because(reason))
    }

    /// Gives `access` the cells at `target`, and checks for a race. It says whether it was silent: a
    /// store of what was there already.
    #[inline(always)]
    fn touch(
        &mut self,
        lane: usize,
        target: Target,
        request: &Request,
        access: impl FnOnce(&mut Cells, usize) -> bool,
    ) {
        let (region, strength) = match (target.space, request.strength) {
            (Space::Local, _) => {
                access(&mut self.warp.stacks[lane], target.offset);
                return;
            }
            (Space::Shared, strength) => (&mut self.block.shared[target.region], strength),
            (_, Strength::Volatile) => {
                (&mut self.grid.memory.regions[target.region], Strength::Atomic(Scope::Device))
            }
            (_, strength) => (&mut self.grid.memory.regions[target.region], strength),
        };
        let (state, view) =
            (&*self.grid.state, View { block: &self.block.order, warp: &self.warp.order });
        let (kind, new) =
            (Kind::of(request.mode, strength), view.stamp(lane, request.place, strength));
        let range = target.offset..target.offset + request.len;
        let source = |id| Some(&state.blocks.get(&id)?.bytes);
        let (silent, shadow) = region.access(range, request.mode, &self.grid.meter, source, access);
        match shadow.access(target.offset % PAGE_BYTES, request.len, kind, new, silent, view) {
            Verdict::Clear => {}
            Verdict::Duplicate => self.note_duplicate(target, request.len, new),
            Verdict::Race(old, old_kind) => self.race(target, (new, kind), (old, old_kind)),
        }
        if request.mode == Mode::Write {
            self.note_store(lane, request.place);
        }
        if let Some(scope) = strength.scope() {
            let scope = if target.space == Space::Shared { Scope::Block } else { scope };
            let (block, device) = (&mut self.block.order, &mut self.grid.releases);
            match request.mode {
                Mode::Read => self.warp.order.acquire(lane, target.address, block, device),
                Mode::Write => self.warp.order.release(lane, target.address, scope, block, device),
            }
            self.grid.signals += u64::from(request.mode == Mode::Write && !silent);
        }
    }

    #[inline(always)]
    pub fn read(&mut self, lane: usize, target: Target, request: &Request, values: &mut [Value]) {
        let Request { element, place, .. } = *request;
        self.touch(lane, target, request, |cells, offset| {
            for (index, value) in values.iter_mut().enumerate() {
                *value = cells.read(offset + index * element.size, element.size);
                value.bits = element.extend(value.bits);
                if value.undefined != 0 {
                    value.undefined = element.extend(value.undefined);
                    if value.origin.cause.is_none() {
                        let cause = Some(cause(target.space, request.strength));
                        value.origin =
                            Origin { cause, place, computed: false, float: element.float };
                    }
                }
            }
            false
        });
    }

    #[inline(always)]
    pub fn write(&mut self, lane: usize, target: Target, request: &Request, values: &[Value]) {
        let size = request.element.size;
        self.touch(lane, target, request, |cells, offset| {
            values.iter().enumerate().fold(true, |silent, (index, &value)| {
                let old = cells.read(offset + index * size, size);
                cells.write(offset + index * size, size, value);
                // Padding is the same value as any other padding.
                let differing =
                    (old.bits ^ value.bits) & !value.undefined | old.undefined ^ value.undefined;
                silent && differing & low_bits(8 * size as u32) == 0
            })
        });
    }
}

fn cause(space: Space, strength: Strength) -> Cause {
    match space {
        _ if strength == Strength::Texture => Cause::Texture,
        Space::Local => Cause::Local,
        Space::Shared => Cause::Shared,
        _ => Cause::Global,
    }
}
