//! Allocations, and the addresses that lead to them.

use cuda_sys::CUDA_ERROR_OUT_OF_MEMORY;

use super::access::History;
use super::registry::{Record, usable};
use super::vulkan::Mapping;
use super::{Bytes, Id, Kind, fresh_id, ordinal};
use crate::report::{Outcome, Refusal, ViolationKind};
use crate::state::State;

/// Anything with bytes: linear memory, pinned memory, a global or an array.
#[derive(Default)]
pub struct Block {
    pub bytes: Bytes,
    pub history: History,
    pub pool: Option<Id>,
    /// Kernels may not write it: a `__constant__` global.
    pub constant: bool,
    /// Its bytes are Vulkan's, and their history is kept there.
    pub mapping: Option<Mapping>,
}

impl State {
    pub fn free_bytes(&self, device: usize) -> usize {
        self.settings.memory_bytes - self.contexts[ordinal(device)].used_bytes
    }

    pub fn check_room(&self, device: usize, size: usize) -> Outcome {
        let free = self.free_bytes(device);
        if size <= free {
            return Ok(());
        }
        Err(Refusal::new(CUDA_ERROR_OUT_OF_MEMORY, format!("{size} bytes wanted, {free} free")))
    }

    pub fn allocate(
        &mut self,
        kind: Kind,
        label: String,
        device: usize,
        size: usize,
    ) -> Outcome<Id> {
        self.check_room(device, size)?;
        self.contexts[ordinal(device)].used_bytes += size;
        let id = fresh_id(size);
        self.create_at(id, kind, label, device).size = size;
        self.blocks.insert(id, Block { bytes: Bytes::uninitialized(size), ..Block::default() });
        Ok(id)
    }

    pub(super) fn release_block(&mut self, record: &Record) {
        let Some(block) = self.blocks.remove(&record.id).filter(|it| it.mapping.is_none()) else {
            return;
        };
        if let Bytes::Host(host) = &block.bytes {
            self.pinned.remove(&host.address());
        } else if let Some(pool) = block.pool.and_then(|pool| self.pools.get_mut(&pool)) {
            pool.used_bytes -= record.size;
            pool.spare_bytes += record.size;
        } else {
            self.contexts[ordinal(record.device)].used_bytes -= record.size;
        }
    }

    /// The allocation that holds all `len` bytes at `address`, and their offset in it. A queued
    /// free is no obstacle: earlier work may still get there.
    pub fn locate(&self, address: u64, len: usize) -> Outcome<(&Record, usize)> {
        let found = self.registry.containing(address).filter(|record| record.kind.is_linear());
        let record = found.ok_or_else(|| self.registry.missing(address, "address"))?;
        let offset = (address - record.id) as usize;
        if len > record.size - offset {
            let reason = format!("{len} bytes from byte {offset} run past the end of {record}");
            return Err(ViolationKind::Overrun.because(reason));
        }
        Ok((record, offset))
    }

    /// [`locate`](Self::locate) for a new call, which comes too late for memory that is being
    /// freed.
    pub fn resolve(&self, address: u64, len: usize) -> Outcome<(&Record, usize)> {
        let (record, offset) = self.locate(address, len)?;
        Ok((usable(record)?, offset))
    }

    /// The device address of a host address, if that is pinned.
    pub fn pinned_address(&self, host: usize) -> Option<u64> {
        let (&start, &block) = self.pinned.range(..=host).next_back()?;
        (host - start < self.registry[block].size).then(|| block + (host - start) as u64)
    }
}
