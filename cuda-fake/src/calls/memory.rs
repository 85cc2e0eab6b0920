//! Linear device memory, plain and from pools.

use cuda_sys::*;

use crate::model::{Id, Kind, Work, ordinal};
use crate::report::{Outcome, Refusal, require};
use crate::state::State;

#[derive(Default)]
pub struct Pool {
    pub used_bytes: usize,
    /// Freed, but not given back: only this pool can have it.
    pub spare_bytes: usize,
    release_threshold: u64,
}

impl State {
    pub fn alloc(&mut self, size: usize) -> Outcome<Id> {
        let device = self.context()?;
        require!(size > 0, "the size is 0");
        self.outside_strict_capture()?;
        self.allocate(Kind::Memory, "device memory".into(), device, size)
    }

    /// Gives the address and the pitch.
    pub fn alloc_pitch(
        &mut self,
        row_bytes: usize,
        rows: usize,
        element_bytes: u32,
    ) -> Outcome<(Id, usize)> {
        require!(matches!(element_bytes, 4 | 8 | 16), "the element size must be 4, 8 or 16");
        let pitch = row_bytes.checked_next_multiple_of(512).unwrap_or(usize::MAX);
        Ok((self.alloc(pitch.saturating_mul(rows))?, pitch))
    }

    /// Which of the kinds that either free accepts `address` is.
    fn freeable_kind(&self, address: u64) -> Kind {
        let kind = self.registry.live.get(&address).map(|record| record.kind);
        kind.filter(|kind| matches!(kind, Kind::PoolMemory | Kind::Managed)).unwrap_or(Kind::Memory)
    }

    pub fn free(&mut self, address: u64) -> Outcome {
        if address == 0 { Ok(()) } else { self.destroy(address, self.freeable_kind(address)) }
    }

    /// The start and size of the allocation around `address`.
    pub fn address_range(&self, address: u64) -> Outcome<(u64, usize)> {
        self.context()?;
        let (record, _) =
            self.resolve(address, 0).map_err(|e| Refusal::new(CUDA_ERROR_NOT_FOUND, e.reason))?;
        Ok((record.id, record.size))
    }

    fn check_pools(&self) -> Outcome {
        if self.settings.value(CU_DEVICE_ATTRIBUTE_MEMORY_POOLS_SUPPORTED) == 0 {
            return Err(Refusal::new(CUDA_ERROR_NOT_SUPPORTED, "this device has no memory pools"));
        }
        Ok(())
    }

    pub fn create_pool(&mut self, device: CUdevice) -> Outcome<Id> {
        self.check_pools()?;
        let device = self.device(device)?;
        self.healthy(device)?;
        self.outside_strict_capture()?;
        let id = self.create(Kind::Pool, "memory pool", device);
        self.pools.insert(id, Pool::default());
        Ok(id)
    }

    fn pool_mut(&mut self, id: Id) -> Outcome<&mut Pool> {
        self.outside_strict_capture()?;
        self.healthy(self.registry.get(id, Kind::Pool)?.device)?;
        Ok(self.pools.entry(id).or_default())
    }

    pub fn set_release_threshold(&mut self, pool: Id, bytes: u64) -> Outcome {
        self.pool_mut(pool)?.release_threshold = bytes;
        Ok(())
    }

    pub fn pool_attribute(&mut self, pool: Id, attribute: CUmemPool_attribute) -> Outcome<u64> {
        let pool = self.pool_mut(pool)?;
        match attribute {
            CU_MEMPOOL_ATTR_RELEASE_THRESHOLD => Ok(pool.release_threshold),
            CU_MEMPOOL_ATTR_USED_MEM_CURRENT => Ok(pool.used_bytes as u64),
            CU_MEMPOOL_ATTR_RESERVED_MEM_CURRENT => Ok((pool.used_bytes + pool.spare_bytes) as u64),
            _ => Err(Refusal::new(
                CUDA_ERROR_NOT_SUPPORTED,
                format!("the fake GPU does not know {attribute:?}"),
            )),
        }
    }

    pub fn trim_pool(&mut self, id: Id, keep_bytes: usize) -> Outcome {
        let released = self.pool_mut(id)?.trim(keep_bytes);
        self.contexts[self.registry[id].device].used_bytes -= released;
        Ok(())
    }

    /// At each wait, pools give back what they hold above their thresholds.
    pub fn shrink_pools(&mut self) {
        for (&id, pool) in &mut self.pools {
            let released = pool.trim(pool.release_threshold.try_into().unwrap_or(usize::MAX));
            self.contexts[self.registry[id].device].used_bytes -= released;
        }
    }

    /// With no `pool`, the memory comes straight from the device.
    pub fn alloc_async(&mut self, size: usize, pool: Option<Id>, stream: Id) -> Outcome<Id> {
        self.check_pools()?;
        let (stream, device) = self.working_stream(stream)?;
        self.invalidate_captures(vec![stream])?;
        self.outside_strict_capture()?;
        if let Some(pool) = pool {
            self.own(pool, Kind::Pool)?;
        }
        if size == 0 {
            return Ok(0);
        }
        if let Some(pool) = pool {
            let reused = self.pools[&pool].spare_bytes.min(size);
            self.check_room(device, size - reused)?;
            self.contexts[ordinal(device)].used_bytes -= reused;
            let pool = self.pool_mut(pool)?;
            pool.spare_bytes -= reused;
            pool.used_bytes += size;
        }
        let id = self.allocate(Kind::PoolMemory, "pool memory".into(), device, size)?;
        self.blocks.entry(id).and_modify(|block| block.pool = pool);
        self.record(id).allocated = Some(self.queues.next_position(self.streams[&stream].queue));
        self.enqueue(stream, Work::Allocate)?;
        Ok(id)
    }

    pub fn free_async(&mut self, address: u64, stream: Id) -> Outcome {
        self.check_pools()?;
        let (stream, key) = self.stream(stream)?;
        self.invalidate_captures(vec![stream])?;
        self.outside_strict_capture()?;
        if address == 0 {
            return Ok(());
        }
        let device = self.releasable(address, self.freeable_kind(address))?;
        self.registry[address].on_device(key)?;
        if self.healthy(device).is_err() {
            return self.free(address);
        }
        let before = self.stream_clock(stream);
        self.check_idle(address, &before);
        self.record(address).freed = Some(before);
        self.enqueue(stream, Work::Free(address))
    }
}

impl Pool {
    /// Gives how many bytes went back to the device.
    fn trim(&mut self, keep_bytes: usize) -> usize {
        let released = self.spare_bytes.saturating_sub(keep_bytes.saturating_sub(self.used_bytes));
        self.spare_bytes -= released;
        released
    }
}
