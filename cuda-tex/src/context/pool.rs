//! Linear device memory, from a private stream-ordered pool where there can be one.

#![allow(unsafe_code, reason = "calls the driver's allocation functions")]

use std::ptr;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use cuda_sys::{self as sys, CUmemoryPool};

use super::{Api, Handle, Object, Resource, Retired, Stream, call};
use crate::Result;

/// The unit in which a pool takes and gives back memory. One live byte keeps a whole block.
const BLOCK_BYTES: usize = 32 << 20;
/// So a smaller buffer goes to a pool of its own, once many blocks are in use that it could keep.
const SMALL_BYTES: usize = 1 << 20;
const MANY_BLOCKS: usize = 8;

pub(super) struct Pool {
    api: Arc<Api>,
    /// INVARIANT: this and `small` are pools of `api`'s device, until `into_objects`.
    main: Handle<CUmemoryPool>,
    /// `None` if it could not be made.
    small: OnceLock<Option<Handle<CUmemoryPool>>>,
    /// Allocated, with no free queued.
    used_bytes: AtomicUsize,
    threshold_bytes: AtomicUsize,
    /// It may keep more than its budget.
    pub unchecked: AtomicBool,
}

/// `None` if the process has no room for a pool's addresses: the driver reserves several times the
/// device's memory, which `ulimit -v` may forbid.
fn create_raw(api: &Api) -> Result<Option<Handle<CUmemoryPool>>> {
    let mut properties =
        sys::CUmemPoolProps { allocType: sys::CU_MEM_ALLOCATION_TYPE_PINNED, ..Default::default() };
    properties.location.type_ = sys::CU_MEM_LOCATION_TYPE_DEVICE;
    properties.location.__bindgen_anon_1.id = api.device();
    let (_entered, mut raw) = (api.enter()?, ptr::null_mut());
    // SAFETY: it reads one local and writes another.
    match unsafe { api.driver().cuMemPoolCreate(&mut raw, &properties) } {
        Ok(sys::CUDA_ERROR_OUT_OF_MEMORY | sys::CUDA_ERROR_NOT_SUPPORTED) => Ok(None),
        outcome => api.check("cuMemPoolCreate", outcome).map(|()| Some(Handle(raw))),
    }
}

impl Pool {
    /// `None` if there can be no pool.
    pub fn create(api: &Arc<Api>) -> Result<Option<Self>> {
        if api.attribute(sys::CU_DEVICE_ATTRIBUTE_MEMORY_POOLS_SUPPORTED)? == 0 {
            return Ok(None);
        }
        Ok(create_raw(api)?.map(|main| Self {
            api: api.clone(),
            main,
            small: OnceLock::new(),
            used_bytes: 0.into(),
            threshold_bytes: 0.into(),
            unchecked: false.into(),
        }))
    }

    fn small(&self) -> Option<Handle<CUmemoryPool>> {
        self.small.get().copied().flatten()
    }

    /// The pool to allocate `bytes` from.
    fn choose(&self, bytes: usize) -> CUmemoryPool {
        let create = || {
            let small = create_raw(&self.api).ok()??;
            // SAFETY: it has just been made. If this fails, it only keeps less.
            let _ = unsafe { self.write_threshold(small, BLOCK_BYTES) };
            Some(small)
        };
        let apart = bytes < SMALL_BYTES && self.used_bytes() >= MANY_BLOCKS * BLOCK_BYTES;
        apart.then(|| *self.small.get_or_init(create)).flatten().unwrap_or(self.main).0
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
        // SAFETY: by the invariant.
        if unsafe { self.write_threshold(self.main, wanted) }.is_ok() {
            self.threshold_bytes.store(wanted, Relaxed);
        }
    }

    /// # Safety
    /// `pool` must be alive.
    unsafe fn write_threshold(&self, pool: Handle<CUmemoryPool>, bytes: usize) -> Result<()> {
        let (_entered, mut value) = (self.api.enter()?, bytes as u64);
        let attribute = sys::CU_MEMPOOL_ATTR_RELEASE_THRESHOLD;
        // SAFETY: this attribute is a 64-bit integer.
        unsafe {
            call!(self.api, cuMemPoolSetAttribute(pool.0, attribute, (&raw mut value).cast()))
        }
    }

    /// The device memory that it holds, in use or not.
    pub fn reserved_bytes(&self) -> Result<usize> {
        let _entered = self.api.enter()?;
        // SAFETY: by the invariant.
        self.all().map(|pool| unsafe { reserved_bytes(&self.api, pool) }).sum()
    }

    /// Gives back free memory until it holds about `bytes`. It does not wait for the GPU.
    pub fn trim_to(&self, mut bytes: usize) -> Result<()> {
        let successor = self.api.was_reset().then(|| self.api.successor()).transpose()?;
        let api = successor.as_ref().unwrap_or(&self.api);
        let _entered = api.enter()?;
        // SAFETY: by the invariant, and this releases only memory that is not allocated.
        unsafe {
            if let Some(small) = self.small() {
                call!(api, cuMemPoolTrimTo(small.0, 0))?;
                bytes = bytes.saturating_sub(reserved_bytes(api, small)?);
            }
            call!(api, cuMemPoolTrimTo(self.main.0, bytes))
        }
    }

    fn all(&self) -> impl Iterator<Item = Handle<CUmemoryPool>> + use<> {
        self.small().into_iter().chain([self.main])
    }

    pub fn into_objects(self) -> impl Iterator<Item = Object> {
        self.all().map(Object::Pool)
    }
}

/// # Safety
/// `pool` must be alive.
unsafe fn reserved_bytes(api: &Api, pool: Handle<CUmemoryPool>) -> Result<usize> {
    let (attribute, mut value) = (sys::CU_MEMPOOL_ATTR_RESERVED_MEM_CURRENT, 0_u64);
    // SAFETY: this attribute is a 64-bit integer.
    unsafe { call!(api, cuMemPoolGetAttribute(pool.0, attribute, (&raw mut value).cast())) }?;
    Ok(value as usize)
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
            let from = pool.choose(bytes);
            // SAFETY: it writes one local, and the pool and the stream are valid.
            context.create_on(Some(self), bytes, || unsafe {
                call!(api, cuMemAllocFromPoolAsync(&mut address, bytes, from, self.raw()))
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
