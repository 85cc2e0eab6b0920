//! [`Object`]: each thing that is released after its last use, and how.

#![allow(unsafe_code, reason = "calls the driver's functions that destroy and free")]

use std::alloc;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use cuda_sys::{CUarray, CUgraphExec, CUmemoryPool, CUmipmappedArray, CUmodule};

use super::queue::Queue;
use super::{Api, Handle, HostPointer, PinnedBlock, call};
use crate::layout::Shape;
use crate::{Result, Sampler};

/// The unit in which the driver takes memory.
const PAGE_BYTES: usize = 2 << 20;

/// Whatever keeps an adopted handle alive.
pub(crate) type Owner = Box<dyn Send + Sync>;

/// Plain handles. Dropping one leaks it: [`Resource`](super::Resource) is what owns one.
pub(crate) enum Object {
    /// Linear memory from the context's pool.
    Pooled {
        address: u64,
        bytes: usize,
    },
    /// Linear memory of a context that has no pool.
    Linear {
        address: u64,
        bytes: usize,
    },
    Pinned(PinnedBlock),
    /// The first `bytes` of a vector's allocation, pinned where they lie.
    Registered {
        host: HostPointer,
        bytes: usize,
        vector: alloc::Layout,
    },
    /// Pages that were mapped to be pinned, and are.
    #[cfg(all(feature = "fast-copy", target_os = "linux", not(miri)))]
    Mapped {
        host: HostPointer,
        bytes: usize,
    },
    Array(ArrayStorage),
    /// A texture, or with no sampler a surface. One over an array has a key.
    View {
        handle: u64,
        sampler: Option<Sampler>,
        key: Option<ViewKey>,
    },
    Module {
        handle: Handle<CUmodule>,
        bytes: usize,
    },
    Graph(Handle<CUgraphExec>),
    Pool(Handle<CUmemoryPool>),
    /// A dropped stream, kept until its work has finished so that events can be recorded on it.
    Stream(Arc<Queue>),
    /// A stream whose recording has ended well. Making one takes as long as recording a small graph.
    RecordingStream(Arc<Queue>),
    Foreign(Owner),
    #[cfg(feature = "vulkan")]
    ExternalMemory {
        handle: Handle<cuda_sys::CUexternalMemory>,
        bytes: usize,
    },
    /// This and the next lie over imported memory, which counts their bytes. They are never reused.
    #[cfg(feature = "vulkan")]
    ExternalBuffer(u64),
    #[cfg(feature = "vulkan")]
    ExternalArray(Handle<CUmipmappedArray>),
    #[cfg(feature = "vulkan")]
    Semaphore(Handle<cuda_sys::CUexternalSemaphore>),
}

/// A mipmapped array and its levels; or if `mipmap` is null, one plain array.
#[derive(Clone)]
pub(crate) struct ArrayStorage {
    pub mipmap: Handle<CUmipmappedArray>,
    pub levels: Arc<[RawArray]>,
}

/// An array or a mipmap level, without ownership.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RawArray {
    pub handle: Handle<CUarray>,
    pub shape: Shape,
    /// Unlike a handle, never given to a later array.
    pub serial: u64,
    /// One of several levels with layers or faces. The driver gives a texture over such a level the
    /// wrong distance between layers. Copies, surfaces and textures over all levels are right.
    pub sampled_wrongly: bool,
}

impl RawArray {
    pub fn new(handle: CUarray, shape: Shape) -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        let serial = NEXT.fetch_add(1, Relaxed);
        Self { handle: Handle(handle), shape, serial, sampled_wrongly: false }
    }
}

/// The array under a texture or a surface: its serial number, and its levels if it is mipmapped.
pub(crate) type ViewKey = (u64, Option<usize>);

/// What destroying an object costs, which decides when it is done.
#[derive(Clone, Copy)]
pub(super) enum Disposal {
    /// It waits for nothing.
    Cheap,
    /// It waits for the whole device, or the object is dear to make. So the object is set aside,
    /// where it may be reused.
    Stalls { bytes: usize },
    /// Pool memory, whose free can be queued on a stream like any other work.
    Queued { bytes: usize },
}

impl Object {
    pub(super) fn disposal(&self) -> Disposal {
        let bytes = match self {
            &Self::Pooled { bytes, .. } => return Disposal::Queued { bytes },
            Self::View { .. } | Self::Graph(_) | Self::Pool(_) => return Disposal::Cheap,
            Self::Stream(_) | Self::Foreign(_) => return Disposal::Cheap,
            Self::Linear { bytes, .. } | Self::Module { bytes, .. } => *bytes,
            Self::Registered { bytes, .. } | Self::Pinned(PinnedBlock { bytes, .. }) => *bytes,
            #[cfg(all(feature = "fast-copy", target_os = "linux", not(miri)))]
            Self::Mapped { bytes, .. } => *bytes,
            Self::Array(storage) => {
                storage.levels.iter().map(|level| level.shape.padded_bytes()).sum()
            }
            Self::RecordingStream(_) => 0,
            #[cfg(feature = "vulkan")]
            Self::ExternalMemory { bytes, .. } => *bytes,
            #[cfg(feature = "vulkan")]
            Self::ExternalBuffer(_) | Self::ExternalArray(_) | Self::Semaphore(_) => 0,
        };
        // What does not fit in half of a page gets whole pages.
        let bytes = if bytes > PAGE_BYTES / 2 { bytes.next_multiple_of(PAGE_BYTES) } else { bytes };
        Disposal::Stalls { bytes }
    }

    /// Has the driver let go of it. After an error it is as it was.
    ///
    /// # Safety
    /// It must be alive and of `api`'s context, all work that uses it must be over, and after success
    /// its handles must not be used again.
    pub unsafe fn destroy(&self, api: &Api) -> Result<()> {
        if let Self::Stream(_) | Self::RecordingStream(_) | Self::Foreign(_) = self {
            return Ok(());
        }
        let entered = api.enter();
        if api.was_reset() {
            // SAFETY: the contract is the same.
            return unsafe { self.destroy_after_reset(api) };
        }
        let _entered = entered?;
        let destroy_mipmap = |mipmap: Handle<CUmipmappedArray>| {
            // SAFETY: the caller vouches for the handle.
            unsafe { call!(api, cuMipmappedArrayDestroy(mipmap.0)) }
                .map(|()| api.note_destroyed_mipmap())
        };
        // SAFETY: the caller vouches for the handle.
        unsafe {
            match *self {
                Self::Pooled { address, .. } | Self::Linear { address, .. } => {
                    call!(api, cuMemFree_v2(address))
                }
                Self::Pinned(ref block) => call!(api, cuMemFreeHost(block.host.at(0).cast())),
                Self::Registered { host, .. } => call!(api, cuMemHostUnregister(host.at(0).cast())),
                #[cfg(all(feature = "fast-copy", target_os = "linux", not(miri)))]
                Self::Mapped { host, .. } => call!(api, cuMemHostUnregister(host.at(0).cast())),
                Self::Array(ArrayStorage { mipmap, ref levels }) if mipmap.0.is_null() => {
                    call!(api, cuArrayDestroy(levels[0].handle.0))
                }
                Self::Array(ref storage) => destroy_mipmap(storage.mipmap),
                Self::View { handle, sampler: Some(_), .. } => {
                    call!(api, cuTexObjectDestroy(handle))
                }
                Self::View { handle, .. } => call!(api, cuSurfObjectDestroy(handle)),
                Self::Module { handle, .. } => call!(api, cuModuleUnload(handle.0)),
                Self::Graph(graph) => call!(api, cuGraphExecDestroy(graph.0)),
                Self::Pool(pool) => call!(api, cuMemPoolDestroy(pool.0)),
                Self::Stream(_) | Self::RecordingStream(_) | Self::Foreign(_) => Ok(()),
                #[cfg(feature = "vulkan")]
                Self::ExternalMemory { handle, .. } => {
                    call!(api, cuDestroyExternalMemory(handle.0))
                }
                #[cfg(feature = "vulkan")]
                Self::ExternalBuffer(address) => call!(api, cuMemFree_v2(address)),
                #[cfg(feature = "vulkan")]
                Self::ExternalArray(mipmap) => destroy_mipmap(mipmap),
                #[cfg(feature = "vulkan")]
                Self::Semaphore(handle) => call!(api, cuDestroyExternalSemaphore(handle.0)),
            }
        }
    }

    /// A reset destroys everything but pools and their memory, which belong to the device.
    ///
    /// # Safety
    /// As for [`destroy`](Self::destroy).
    unsafe fn destroy_after_reset(&self, api: &Api) -> Result<()> {
        if let Self::Pooled { .. } | Self::Pool(_) = self {
            let present = api.successor()?;
            // SAFETY: the caller vouches for it, and any context of the device may release it.
            return unsafe { self.destroy(&present) };
        }
        Ok(())
    }

    /// Releases what it holds on the host.
    ///
    /// # Safety
    /// It must have been destroyed, or its context must have stopped.
    pub(super) unsafe fn free_on_host(self) {
        match self {
            // SAFETY: this was the vector's allocation, and the driver no longer uses it.
            Self::Registered { host, vector, .. } => unsafe { alloc::dealloc(host.at(0), vector) },
            #[cfg(all(feature = "fast-copy", target_os = "linux", not(miri)))]
            // SAFETY: this is the whole mapping, and the driver no longer uses it.
            Self::Mapped { host, bytes } => _ = unsafe { libc::munmap(host.at(0).cast(), bytes) },
            // Unwinding from here would lose the objects that are being released with this one.
            // The panic hook has already told of it.
            Self::Foreign(owner) => _ = catch_unwind(AssertUnwindSafe(|| drop(owner))),
            Self::Stream(queue) => drop(queue),
            _ => {}
        }
    }
}
