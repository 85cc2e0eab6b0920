//! The contexts of every device. Objects and queues name theirs by a key, from which the device's
//! ordinal can be read. A primary context's key is that ordinal.

use std::collections::BTreeMap;
use std::ops::{Index, IndexMut};

use cuda_sys::*;

use super::{Id, fresh_id};
use crate::report::Refusal;

/// More than any machine has.
const MAX_DEVICES: usize = 1 << 10;

/// The device of the context with this key.
pub fn ordinal(key: usize) -> usize {
    key % MAX_DEVICES
}

#[derive(Default)]
pub struct Context {
    /// A primary context's stays the same from one retain to the next.
    pub handle: Id,
    /// What `cuCtxGetId` gives. `None` until the context is retained, and again after it has ended.
    pub incarnation: Option<u64>,
    pub retains: usize,
    /// The runtime keeps a primary context for good, which is no leak.
    pub kept_by_runtime: bool,
    pub flags: u32,
    pub cache_config: CUfunc_cache,
    /// The limits that have been set.
    pub limits: BTreeMap<u32, usize>,
    /// The primary context counts for the whole device.
    pub used_bytes: usize,
    /// How much of the heap kernels have taken with `malloc`. `None` until one has tried.
    pub heap_bytes: Option<usize>,
    /// The first kernel fault. It lasts as long as the machine, as it lasts for a real process.
    pub fault: Option<Refusal>,
    /// The legacy default stream under 0, and the per-thread ones under their threads' numbers.
    pub default_streams: BTreeMap<u64, Id>,
}

/// One that has ended keeps its entry, so a key is good for ever.
#[derive(Default)]
pub struct Contexts(Vec<(usize, Context)>);

/// Where the context with `key` is. The primary ones come first.
fn position(key: usize) -> usize {
    if key < MAX_DEVICES { key } else { key / MAX_DEVICES }
}

impl Contexts {
    pub fn new(devices: usize) -> Self {
        Self((0..devices.min(MAX_DEVICES)).map(|ordinal| (ordinal, Context::new())).collect())
    }

    pub fn device_count(&self) -> usize {
        self.0.partition_point(|(key, _)| *key < MAX_DEVICES)
    }

    /// Adds a context that is not primary, and gives its key.
    pub fn add(&mut self, ordinal: usize) -> usize {
        let key = self.0.len() * MAX_DEVICES + ordinal;
        self.0.push((key, Context::new()));
        key
    }

    pub fn iter(&self) -> impl Iterator<Item = (usize, &Context)> {
        self.0.iter().map(|(key, context)| (*key, context))
    }
}

impl Context {
    fn new() -> Self {
        Self { handle: fresh_id(0), ..Self::default() }
    }

    /// Starts it, unless it is running, and gives its handle.
    pub fn activate(&mut self) -> Id {
        self.incarnation.get_or_insert_with(|| fresh_id(0));
        self.handle
    }

    /// `None` for a limit that the fake does not keep.
    pub fn limit(&self, limit: CUlimit) -> Option<usize> {
        let default = match limit {
            CU_LIMIT_STACK_SIZE => 1 << 10,
            CU_LIMIT_PRINTF_FIFO_SIZE => 1 << 20,
            CU_LIMIT_MALLOC_HEAP_SIZE => 8 << 20,
            CU_LIMIT_DEV_RUNTIME_PENDING_LAUNCH_COUNT => 2048,
            CU_LIMIT_MAX_L2_FETCH_GRANULARITY => 64,
            CU_LIMIT_PERSISTING_L2_CACHE_SIZE => 0,
            _ => return None,
        };
        Some(self.limits.get(&limit.0).copied().unwrap_or(default))
    }
}

impl Index<usize> for Contexts {
    type Output = Context;

    fn index(&self, key: usize) -> &Context {
        &self.0[position(key)].1
    }
}

impl IndexMut<usize> for Contexts {
    fn index_mut(&mut self, key: usize) -> &mut Context {
        &mut self.0[position(key)].1
    }
}
