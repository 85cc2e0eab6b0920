//! Linear device memory, from a private stream-ordered pool where there can be one.

#![allow(unsafe_code, reason = "calls the driver's allocation functions")]

use std::ptr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use cuda_sys::{self as sys, CUmemoryPool};

use super::{Api, Handle, Object, Resource, Retired, Stream, call};
use crate::Result;

pub(super) struct Pool {
    api: Arc<Api>,
    /// INVARIANT: a pool of `api`'s device, until `into_object`.
    raw: Handle<CUmemoryPool>,
    /// Allocated, with no free queued.
    used_bytes: AtomicUsize,
    threshold_bytes: AtomicUsize,
    /// It may keep more than its budget.
    pub unchecked: AtomicBool,
}

impl Pool {
    /// `None` if the device has no pools, or the process has no room for one's addresses: the driver
    /// reserves several times the device's memory, which `ulimit -v` may forbid.
    pub fn create(api: &Arc<Api>) -> Result<Option<Self>> {
        if api.attribute(sys::CU_DEVICE_ATTRIBUTE_MEMORY_POOLS_SUPPORTED)? == 0 {
            return Ok(None);
        }
        let mut properties = sys::CUmemPoolProps {
            allocType: sys::CU_MEM_ALLOCATION_TYPE_PINNED,
            ..Default::default()
        };
        properties.location.type_ = sys::CU_MEM_LOCATION_TYPE_DEVICE;
        properties.location.__bindgen_anon_1.id = api.device();
        let (_entered, mut raw) = (api.enter()?, ptr::null_mut());
        // SAFETY: it reads one local and writes another.
        match unsafe { api.driver().cuMemPoolCreate(&mut raw, &properties) } {
            Ok(sys::CUDA_ERROR_OUT_OF_MEMORY | sys::CUDA_ERROR_NOT_SUPPORTED) => return Ok(None),
            outcome => api.check("cuMemPoolCreate", outcome)?,
        }
        Ok(Some(Self {
            api: api.clone(),
            raw: Handle(raw),
            used_bytes: 0.into(),
            threshold_bytes: 0.into(),
            unchecked: false.into(),
        }))
    }

    pub fn used_bytes(&self) -> usize {
        self.used_bytes.load(Relaxed)
    }

    fn count_allocation(&self, bytes: usize, cache_bytes: usize) {
        self.set_threshold(self.used_bytes.fetch_add(bytes, Relaxed) + bytes, cache_bytes);
    }

    pub fn count_free(&self, bytes: usize, cache_bytes: usize) {
        self.set_threshold(self.used_bytes.fetch_sub(bytes, Relaxed) - bytes, cache_bytes);
    }

    /// Lets the pool keep about `cache_bytes` beyond what is in use. At anyone's wait the driver
    /// gives back what is over the threshold, and it counts memory in use towards that.
    fn set_threshold(&self, used_bytes: usize, cache_bytes: usize) {
        self.unchecked.store(true, Relaxed);
        let wanted = used_bytes.saturating_add(cache_bytes);
        if wanted.abs_diff(self.threshold_bytes.load(Relaxed)) <= cache_bytes / 2 {
            return;
        }
        let (attribute, mut value) = (sys::CU_MEMPOOL_ATTR_RELEASE_THRESHOLD, wanted as u64);
        // SAFETY: this attribute is a 64-bit integer.
        let set = self.api.enter().and_then(|_entered| unsafe {
            call!(self.api, cuMemPoolSetAttribute(self.raw.0, attribute, (&raw mut value).cast()))
        });
        if set.is_ok() {
            self.threshold_bytes.store(wanted, Relaxed);
        }
    }

    /// The device memory that it holds, in use or not.
    pub fn reserved_bytes(&self) -> Result<usize> {
        let (_entered, mut value) = (self.api.enter()?, 0_u64);
        let attribute = sys::CU_MEMPOOL_ATTR_RESERVED_MEM_CURRENT;
        // SAFETY: this attribute is a 64-bit integer.
        unsafe {
            call!(self.api, cuMemPoolGetAttribute(self.raw.0, attribute, (&raw mut value).cast()))
        }?;
        Ok(value as usize)
    }

    /// Gives back free memory until it holds about `bytes`. It does not wait for the GPU.
    pub fn trim_to(&self, bytes: usize) -> Result<()> {
        let _entered = self.api.enter()?;
        // SAFETY: the pool is valid, and this releases only memory that is not allocated.
        unsafe { call!(self.api, cuMemPoolTrimTo(self.raw.0, bytes)) }
    }

    pub fn into_object(self) -> Object {
        Object::Pool(self.raw)
    }
}

impl Stream {
    /// Allocates `bytes` that are not initialised, and gives their owner and their address.
    pub(crate) fn allocate(&self, bytes: usize) -> Result<(Arc<Resource>, u64)> {
        self.refuse_capture("allocating")?;
        let (context, api, mut address) = (self.context(), self.api(), 0);
        if bytes == 0 {
            return context.create_on(Some(self), 0, || Ok((Resource::empty(context), 0)));
        }
        let object = if let Some(pool) = &context.state().pool {
            // SAFETY: it writes one local, and the pool and the stream are valid.
            context.create_on(Some(self), bytes, || unsafe {
                call!(api, cuMemAllocFromPoolAsync(&mut address, bytes, pool.raw.0, self.raw()))
            })?;
            pool.count_allocation(bytes, context.budget().cache_bytes);
            Object::Pooled { address, bytes }
        } else {
            let fits = |spare: &Object| matches!(spare, Object::Linear { bytes: has, .. } if *has == bytes);
            let spare = context.reuse(Some(self), fits)?.map(Retired::into_object);
            if let Some(Object::Linear { address: spare, .. }) = spare.filter(fits) {
                address = spare;
            } else {
                // SAFETY: it writes one local.
                let allocate = || unsafe { call!(api, cuMemAlloc_v2(&mut address, bytes)) };
                context.create(bytes, allocate)?;
            }
            Object::Linear { address, bytes }
        };
        // SAFETY: it is new, or was a spare, which nothing else owns.
        let resource = unsafe { Resource::new(context, object) };
        // The memory exists, or a spare's last work ends, only at this point of the stream.
        self.note_new(&resource);
        Ok((resource, address))
    }
}
