//! The allocations that a launch has touched.

use std::collections::{BTreeMap, BTreeSet};

use cuda_sys::CUDA_ERROR_ILLEGAL_ADDRESS;

use super::Grid;
use crate::interpreter::memory::Region;
use crate::model::{Bytes, Clock, Id, Kind, Mode, Origin};
use crate::report::{Outcome, Refusal, ViolationKind};

/// What a cooperative launch is given to synchronise through.
const WORKSPACE_BYTES: usize = 64;

#[derive(Default)]
pub struct GlobalMemory {
    pub regions: Vec<Region>,
    /// The index in `regions` of each allocation.
    indices: BTreeMap<Id, usize>,
    /// The one that an address last led to, which the next most likely does too.
    latest: usize,
    /// The textures and surfaces that have been used.
    pub objects: BTreeSet<Id>,
}

impl Grid<'_> {
    /// Checks that the kernel may use the object `id`.
    pub fn reach(&self, id: Id, wanted: &str) -> Outcome {
        let record = self
            .state
            .registry
            .live
            .get(&id)
            .ok_or_else(|| self.state.registry.missing(id, wanted))?;
        record
            .on_device(self.device)
            .map(drop)
            .map_err(|refusal| refusal.with_status(CUDA_ERROR_ILLEGAL_ADDRESS))
    }

    /// The index of the region for the allocation or array `id`.
    pub fn region(&mut self, id: Id) -> Outcome<usize> {
        if let Some(&index) = self.memory.indices.get(&id) {
            return Ok(index);
        }
        self.reach(id, "memory")?;
        let block = &self.state.blocks[&id];
        let mut region = Region::new(id, block.bytes.len(), &self.meter);
        region.constant = block.constant;
        region.pinned = matches!(block.bytes, Bytes::Host(_)).then(|| block.bytes.clone());
        self.memory.regions.push(region);
        self.memory.indices.insert(id, self.memory.regions.len() - 1);
        Ok(self.memory.regions.len() - 1)
    }

    pub fn has_region(&self, id: Id) -> bool {
        self.memory.indices.contains_key(&id)
    }

    /// The region that holds all `len` bytes at `address`, and their offset in it.
    #[inline]
    pub fn locate(&mut self, address: u64, len: usize) -> Outcome<(usize, usize)> {
        if let Some(region) = self.memory.regions.get(self.memory.latest) {
            let offset = address.wrapping_sub(region.id) as usize;
            if offset < region.size_bytes && len <= region.size_bytes - offset {
                return Ok((self.memory.latest, offset));
            }
        }
        self.search(address, len)
    }

    fn search(&mut self, address: u64, len: usize) -> Outcome<(usize, usize)> {
        let registry = &self.state.registry;
        let Some(record) = registry.nearest_memory(address) else {
            let nowhere = || {
                ViolationKind::Overrun.because(format!("{address:#x}, which is in no allocation"))
            };
            let freed = |gone: Refusal| Refusal {
                reason: format!("{address:#x}, but {}", gone.reason),
                ..gone
            };
            return Err(registry.released(address).map_or_else(nowhere, freed));
        };
        let offset = address.wrapping_sub(record.id) as usize;
        if offset >= record.size || len > record.size - offset {
            return Err(
                ViolationKind::Overrun.because(format!("byte {} of {record}", offset as isize))
            );
        }
        let foreign =
            |why: Refusal| Refusal { reason: format!("{address:#x}, but {}", why.reason), ..why };
        self.memory.latest = self.region(record.id).map_err(foreign)?;
        Ok((self.memory.latest, offset))
    }

    /// Memory for the kernel itself, which the driver's caller does not own.
    pub fn allocate(&mut self, kind: Kind, label: &str, size_bytes: usize) -> Outcome<Id> {
        let id = self.state.allocate(kind, label.into(), self.device, size_bytes)?;
        let record = self.state.record(id);
        (record.borrowed, record.made_by.0) = (true, "a kernel");
        Ok(id)
    }

    pub fn free(&mut self, id: Id, by: &'static str) {
        self.state.erase(id, by);
        let GlobalMemory { regions, indices, latest, .. } = &mut self.memory;
        if let Some(index) = indices.remove(&id) {
            regions.swap_remove(index);
            indices.extend(regions.get(index).map(|moved| (moved.id, index)));
            *latest = usize::MAX;
        }
    }

    pub fn workspace(&mut self) -> Outcome<Id> {
        if self.run.cooperative && self.workspace.is_none() {
            let id = self.allocate(Kind::Global, "the grid's barrier", WORKSPACE_BYTES)?;
            self.state.bytes_mut(id)?.write(0, &[0; WORKSPACE_BYTES]);
            self.workspace = Some(id);
        }
        Ok(self.workspace.unwrap_or(0))
    }

    /// Makes the kernel's writes, and tells the machine what it has used.
    pub fn write_back(mut self, origin: &Origin, after: &Clock) {
        if let Some(workspace) = self.workspace {
            self.free(workspace, "the end of its launch");
        }
        let state = self.state;
        for mut region in self.memory.regions {
            if let Ok(bytes @ Bytes::Device { .. }) = state.bytes_mut(region.id) {
                region.write_back(bytes);
            }
            state.note_use(region.id, origin, after);
            for mode in [Mode::Read, Mode::Write] {
                state.note_access(region.id, mode, region.footprint(mode), origin, after);
            }
        }
        for id in self.memory.objects {
            state.note_use(id, origin, after);
            state.note_fetches(id, origin, after);
        }
    }
}
