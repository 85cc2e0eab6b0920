//! Checks where an access goes.

use cuda_sys::{
    CU_DEVICE_ATTRIBUTE_RESERVED_SHARED_MEMORY_PER_BLOCK, CUDA_ERROR_MISALIGNED_ADDRESS,
};

use super::access::Request;
use super::turn::Turn;
use crate::interpreter::memory::{Offsets, PAGE_BYTES, Region, address};
use crate::interpreter::op::Space;
use crate::interpreter::program::{DYNAMIC_SHARED, RESERVED_SHARED};
use crate::interpreter::{Lanes, Row, each, first, for_each};
use crate::model::Mode;
use crate::report::{Outcome, Refusal, ViolationKind};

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

impl Target {
    /// Its offset in its page, or in the lane's local memory.
    #[inline]
    pub fn offset_in_cells(self) -> usize {
        if self.space == Space::Local { self.offset } else { self.offset % PAGE_BYTES }
    }

    /// Another `address` in the same variable or allocation.
    #[inline]
    pub fn at(self, address: u64) -> Self {
        Self {
            offset: self.offset.wrapping_add(address.wrapping_sub(self.address) as usize),
            address,
            ..self
        }
    }
}

impl Turn<'_, '_> {
    /// Checks the access of the first of `lanes`. Gives its target, and the lanes from it on whose
    /// accesses are as sound and in the same cells, with their `offsets` in those.
    #[inline]
    pub fn locate_run(
        &mut self,
        lanes: Lanes,
        addresses: &Row,
        request: &Request,
        offsets: &mut Offsets,
    ) -> Outcome<(Target, Lanes)> {
        let target = self.locate(first(lanes), addresses[first(lanes)], request)?;
        let here = target.offset_in_cells();
        let page = |size_bytes: usize| {
            0..=PAGE_BYTES.min(size_bytes - (target.offset - here)) - request.len
        };
        let sound = match target.space {
            Space::Local => here..=here,
            Space::Shared => page(self.block.shared[target.region].size_bytes),
            _ => page(self.grid.memory.regions[target.region].size_bytes),
        };
        let start = target.address - here as u64;
        *offsets = std::array::from_fn(|lane| addresses[lane].wrapping_sub(start) as usize);
        // It has the top bit set if the access is before those cells, after them or misaligned.
        let strays = |lane: usize| {
            let (offset, misaligned) =
                (offsets[lane], addresses[lane] as usize & (request.len - 1));
            offset.wrapping_sub(*sound.start())
                | sound.end().wrapping_sub(offset)
                | misaligned.wrapping_neg()
        };
        let mut any = 0;
        for_each(lanes, |lane| any |= strays(lane));
        let first_stray = each(if any.cast_signed() < 0 { lanes } else { 0 })
            .find(|&lane| strays(lane).cast_signed() < 0);
        Ok((target, first_stray.map_or(lanes, |stray| lanes & ((1 << stray) - 1))))
    }

    /// Checks the bounds and alignment of an access at a generic address.
    #[inline]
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

    #[inline]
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
}
