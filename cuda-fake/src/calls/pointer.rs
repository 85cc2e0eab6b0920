//! What the driver knows of an address.

use cuda_sys::*;

use crate::model::{Bytes, Kind, ordinal};
use crate::report::{Outcome, Refusal};
use crate::state::State;

/// The default is what the driver says of an address that it does not know.
#[derive(Default)]
pub struct PointerInfo {
    pub context: u64,
    pub memory_type: CUmemorytype,
    pub managed: bool,
    pub device: CUdevice,
    pub device_address: u64,
    pub host_address: u64,
    start: u64,
    size: usize,
    buffer: u64,
    pool: u64,
}

/// An attribute's value, in the size that its caller has room for.
pub enum Value {
    Flag(bool),
    Int(u32),
    Wide(u64),
}

impl State {
    /// `address` is a device's or the host's.
    pub fn pointer_info(&self, address: u64) -> Option<PointerInfo> {
        let device_address = self.pinned_address(address as usize).unwrap_or(address);
        let (record, offset) = self.resolve(device_address, 1).ok()?;
        let block = self.blocks.get(&record.id)?;
        let managed = record.kind == Kind::Managed;
        let on_host = record.kind.is_host() && !managed;
        Some(PointerInfo {
            context: if record.kind.is_pooled() { 0 } else { self.contexts[record.device].handle },
            memory_type: if on_host { CU_MEMORYTYPE_HOST } else { CU_MEMORYTYPE_DEVICE },
            managed,
            device: ordinal(record.device) as CUdevice,
            device_address,
            host_address: match &block.bytes {
                Bytes::Host(host) if record.kind.is_host() => (host.address() + offset) as u64,
                _ => 0,
            },
            start: address - offset as u64,
            size: record.size,
            buffer: record.made_by.1,
            pool: block.pool.unwrap_or(0),
        })
    }

    pub fn pointer_attribute(&self, address: u64, of: CUpointer_attribute) -> Outcome<Value> {
        let info = self.pointer_info(address);
        let info =
            info.filter(|it| of != CU_POINTER_ATTRIBUTE_HOST_POINTER || it.host_address != 0);
        info.ok_or_else(|| Refusal::invalid(format!("{address:#x} has no {of:?}")))?.attribute(of)
    }
}

impl PointerInfo {
    pub fn unknown() -> Self {
        Self { device: CU_DEVICE_INVALID, ..Self::default() }
    }

    pub fn attribute(&self, attribute: CUpointer_attribute) -> Outcome<Value> {
        Ok(match attribute {
            CU_POINTER_ATTRIBUTE_CONTEXT => Value::Wide(self.context),
            CU_POINTER_ATTRIBUTE_MEMORY_TYPE => Value::Int(self.memory_type.0),
            CU_POINTER_ATTRIBUTE_DEVICE_POINTER => Value::Wide(self.device_address),
            CU_POINTER_ATTRIBUTE_HOST_POINTER => Value::Wide(self.host_address),
            CU_POINTER_ATTRIBUTE_BUFFER_ID => Value::Wide(self.buffer),
            CU_POINTER_ATTRIBUTE_IS_MANAGED => Value::Flag(self.managed),
            CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL => Value::Int(self.device as u32),
            CU_POINTER_ATTRIBUTE_RANGE_START_ADDR => Value::Wide(self.start),
            CU_POINTER_ATTRIBUTE_RANGE_SIZE => Value::Wide(self.size as u64),
            CU_POINTER_ATTRIBUTE_MAPPED => Value::Flag(self.size > 0),
            CU_POINTER_ATTRIBUTE_MEMPOOL_HANDLE => Value::Wide(self.pool),
            _ => {
                let reason = format!("the fake GPU does not know {attribute:?}");
                return Err(Refusal::new(CUDA_ERROR_NOT_SUPPORTED, reason));
            }
        })
    }
}
