//! Pinned host memory.

use cuda_sys::*;

use crate::ffi::{HostBytes, HostPointer};
use crate::model::{Block, Bytes, Id, Kind, fresh_id};
use crate::report::{Outcome, Refusal, ViolationKind, require};
use crate::state::State;

impl State {
    pub fn host_alloc(&mut self, size: usize, flags: u32) -> Outcome<HostPointer> {
        let device = self.may_pin(size)?;
        require!(flags < 2 * CU_MEMHOSTALLOC_WRITECOMBINED, "unknown flags {flags:#x}");
        self.pin_new(size, Kind::Pinned, "pinned memory", device)
    }

    fn pin_new(
        &mut self,
        size: usize,
        kind: Kind,
        label: &str,
        key: usize,
    ) -> Outcome<HostPointer> {
        let bytes = HostBytes::allocate(size).ok_or_else(|| cannot_pin(size))?;
        let pointer = bytes.start();
        // Under unified addressing, this memory has one address for the host and the devices.
        self.pin(bytes.address() as Id, kind, label, key, bytes);
        Ok(pointer)
    }

    /// Managed memory never migrates here: it is host memory that every device reaches.
    pub fn alloc_managed(&mut self, size: usize, flags: u32) -> Outcome<HostPointer> {
        let device = self.may_pin(size)?;
        let known = [CU_MEM_ATTACH_GLOBAL.0, CU_MEM_ATTACH_HOST.0];
        require!(known.contains(&flags), "unknown flags {flags:#x}");
        self.pin_new(size, Kind::Managed, "managed memory", device)
    }

    /// Checks a hint about where managed memory should lie, which has no other effect.
    pub fn check_managed(&self, address: u64, len: usize) -> Outcome {
        self.context()?;
        let (record, _) = self.resolve(address, len)?;
        require!(record.kind == Kind::Managed, "{record} is not managed");
        Ok(())
    }

    pub fn host_register(&mut self, pointer: HostPointer, size: usize, flags: u32) -> Outcome {
        let device = self.may_pin(size)?;
        let known = CU_MEMHOSTREGISTER_PORTABLE | CU_MEMHOSTREGISTER_DEVICEMAP;
        require!(flags & !known == 0, "the fake GPU does not know the flags {flags:#x}");
        let bytes = pointer.bytes(size)?;
        let below_end = self.pinned.range(..bytes.address() + size).next_back();
        if let Some((_, &other)) =
            below_end.filter(|&(start, &id)| start + self.registry[id].size > bytes.address())
        {
            let reason = format!("the range overlaps {}", self.registry[other]);
            return Err(Refusal::new(CUDA_ERROR_HOST_MEMORY_ALREADY_REGISTERED, reason));
        }
        // A device need not see registered memory at its host address, so here it never does. The
        // two addresses are aligned alike.
        let skew = bytes.address() % 512;
        self.pin(
            fresh_id(size + skew) + skew as u64,
            Kind::Registered,
            "registered memory",
            device,
            bytes,
        );
        Ok(())
    }

    fn may_pin(&mut self, size: usize) -> Outcome<usize> {
        let device = self.context()?;
        require!(size > 0, "the size is 0");
        self.outside_strict_capture()?;
        let pinned: usize = self.pinned.values().map(|&id| self.registry[id].size).sum();
        if size > self.settings.pinned_bytes - pinned {
            return Err(cannot_pin(size));
        }
        Ok(device)
    }

    fn pin(&mut self, id: Id, kind: Kind, label: &str, device: usize, bytes: HostBytes) {
        self.create_at(id, kind, label.into(), device).size = bytes.len();
        self.pinned.insert(bytes.address(), id);
        self.blocks.insert(id, Block { bytes: Bytes::Host(bytes), ..Block::default() });
    }

    pub fn host_unregister(&mut self, address: usize) -> Outcome {
        let Some(id) = self.pinned_address(address) else {
            let refusal =
                ViolationKind::DoubleFree.because(format!("{address:#x} is not registered"));
            return Err(refusal.with_status(CUDA_ERROR_HOST_MEMORY_NOT_REGISTERED));
        };
        self.destroy(id, Kind::Registered)
    }

    pub fn host_device_address(&self, address: usize, flags: u32) -> Outcome<u64> {
        self.context()?;
        require!(flags == 0, "the flags must be 0");
        self.pinned_address(address)
            .ok_or_else(|| Refusal::invalid(format!("{address:#x} is not pinned")))
    }
}

fn cannot_pin(size: usize) -> Refusal {
    Refusal::new(CUDA_ERROR_OUT_OF_MEMORY, format!("{size} more bytes cannot be pinned"))
}
