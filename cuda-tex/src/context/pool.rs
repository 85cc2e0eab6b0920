//! Linear device memory, from a private stream-ordered pool where the device has pools.

#![allow(unsafe_code, reason = "calls the driver's allocation functions")]

use std::ptr;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use cuda_sys::{self as sys, CUmemoryPool, CUstream};

use super::{Api, Disposal, Handle, Object, Resource, Stream, Use, call};
use crate::Result;

pub(super) struct Pool {
    /// INVARIANT: valid until `destroy`, which the context calls last.
    raw: Handle<CUmemoryPool>,
    used_bytes: AtomicUsize,
    threshold_bytes: AtomicUsize,
}

impl Pool {
    pub fn create(api: &Api) -> Result<Self> {
        let mut properties = sys::CUmemPoolProps {
            allocType: sys::CU_MEM_ALLOCATION_TYPE_PINNED,
            ..Default::default()
        };
        properties.location.type_ = sys::CU_MEM_LOCATION_TYPE_DEVICE;
        properties.location.__bindgen_anon_1.id = api.device;
        let mut raw = ptr::null_mut();
        // SAFETY: it reads one local and writes another.
        unsafe { call!(api, cuMemPoolCreate(&mut raw, &properties)) }?;
        Ok(Self { raw: Handle(raw), used_bytes: 0.into(), threshold_bytes: 0.into() })
    }

    /// Lets the pool keep about `cache_bytes` beyond what is in use. At each wait the driver gives
    /// back what is over the threshold, and it counts memory in use towards that.
    fn retain(&self, api: &Api, used_bytes: usize, cache_bytes: usize) -> Result<()> {
        let wanted = used_bytes.saturating_add(cache_bytes);
        if wanted.abs_diff(self.threshold_bytes.load(Relaxed)) > cache_bytes / 2 {
            let (attribute, mut value) = (sys::CU_MEMPOOL_ATTR_RELEASE_THRESHOLD, wanted as u64);
            // SAFETY: this attribute is a 64-bit integer.
            unsafe {
                call!(api, cuMemPoolSetAttribute(self.raw.0, attribute, (&raw mut value).cast()))
            }?;
            self.threshold_bytes.store(wanted, Relaxed);
        }
        Ok(())
    }

    /// Queues the free of `block`. Its last uses must come earlier on `stream`, or have finished.
    pub fn free(
        &self,
        api: &Api,
        stream: CUstream,
        block: Box<dyn Object>,
        cache_bytes: usize,
    ) -> Result<()> {
        let Disposal::Queued { address, bytes } = block.disposal() else {
            return block.destroy(api);
        };
        // SAFETY: `block` owned this allocation and is consumed, and the caller orders the free.
        unsafe { call!(api, cuMemFreeAsync(address, stream)) }?;
        self.retain(api, self.used_bytes.fetch_sub(bytes, Relaxed) - bytes, cache_bytes)
    }

    pub fn trim(&self, api: &Api) -> Result<()> {
        // SAFETY: the pool is valid, and this releases only memory that is not allocated.
        unsafe { call!(api, cuMemPoolTrimTo(self.raw.0, 0)) }
    }

    pub fn destroy(self, api: &Api) -> Result<()> {
        // SAFETY: the pool is valid, and is consumed.
        unsafe { call!(api, cuMemPoolDestroy(self.raw.0)) }
    }
}

/// One allocation. Its address is 0 if it is empty.
struct Block {
    address: u64,
    bytes: usize,
    pooled: bool,
}

impl Object for Block {
    fn disposal(&self) -> Disposal {
        match *self {
            Self { address: 0, .. } => Disposal::Cheap,
            Self { address, bytes, pooled: true } => Disposal::Queued { address, bytes },
            Self { bytes, .. } => Disposal::Stalls { bytes },
        }
    }

    fn destroy(self: Box<Self>, api: &Api) -> Result<()> {
        if self.address == 0 {
            Ok(())
        } else {
            // SAFETY: this block owns the allocation, and its uses have finished.
            unsafe { call!(api, cuMemFree_v2(self.address)) }
        }
    }
}

impl Stream {
    /// Allocates `bytes` that are not initialised, and gives their address.
    pub(crate) fn allocate(&self, bytes: usize) -> Result<(Arc<Resource>, u64)> {
        self.refuse_capture("allocating")?;
        let (context, state) = (self.context(), self.context().state());
        let (api, mut address) = (context.api(), 0);
        context.create_on(Some(self), bytes, &mut || match &state.pool {
            _ if bytes == 0 => Ok(()),
            // SAFETY: it writes one local, and the pool and the stream are valid.
            Some(pool) => unsafe {
                call!(
                    api,
                    cuMemAllocFromPoolAsync(&mut address, bytes, pool.raw.0, self.lane.raw.0)
                )
            },
            // SAFETY: it writes one local.
            None => unsafe { call!(api, cuMemAlloc_v2(&mut address, bytes)) },
        })?;
        let resource = Resource::new(
            context,
            Box::new(Block { address, bytes, pooled: state.pool.is_some() }),
        );
        if let Some(pool) = &state.pool {
            let used_bytes = pool.used_bytes.fetch_add(bytes, Relaxed) + bytes;
            // The memory exists only from this point of the stream, so that is its first write.
            self.note(Use::write(&resource))?;
            let _entered = api.enter()?;
            pool.retain(api, used_bytes, context.budget().cache_bytes)?;
        }
        Ok((resource, address))
    }
}
