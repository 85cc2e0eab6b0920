//! The test's handle on a fake machine's Vulkan.

use std::fmt;
use std::sync::Arc;

use bytemuck::Pod;

use super::Gpu;
use super::ffi::{ExportedHandle, HostBytes, new_handle};
use super::model::vulkan::{Semaphore, Shared, SharedMemory};
use super::model::{Footprint, Mode};
use super::state::State;

/// Vulkan on one device of a fake machine. It holds memory and semaphores, and draws nothing.
///
/// The test plays its queue: each read, write, wait and signal is the next piece of work there. A
/// read or a write that nothing puts in order with CUDA's is a [`Race`](crate::ViolationKind::Race).
#[derive(Clone, Debug)]
pub struct Vulkan {
    gpu: Gpu,
    device: usize,
}

/// One of the fake Vulkan's allocations. An image lies in it packed, one level after another.
#[derive(Clone)]
pub struct VulkanMemory {
    vulkan: Vulkan,
    memory: Arc<SharedMemory>,
}

/// One of the fake Vulkan's semaphores.
#[derive(Clone, Debug)]
pub struct VulkanSemaphore {
    vulkan: Vulkan,
    index: usize,
}

impl Gpu {
    /// Vulkan on device 0.
    pub fn vulkan(&self) -> Vulkan {
        self.vulkan_on(0)
    }

    /// Vulkan on device `ordinal`.
    ///
    /// # Panics
    ///
    /// If there is no such device.
    #[track_caller]
    pub fn vulkan_on(&self, ordinal: usize) -> Vulkan {
        let count = self.inspect(|state| state.contexts.device_count());
        assert!(ordinal < count, "the fake machine has no device {ordinal}");
        Vulkan { gpu: self.clone(), device: ordinal }
    }
}

impl Vulkan {
    /// What `VkPhysicalDeviceIDProperties` would say.
    pub fn device_uuid(&self) -> [u8; 16] {
        let uuid = self.gpu.inspect(|state| state.device_uuid(self.device as _));
        bytemuck::cast(uuid.expect("the device exists").bytes)
    }

    /// Memory that is dedicated to nothing. It holds a pattern.
    ///
    /// # Panics
    ///
    /// Here and in [`allocate_dedicated`](Self::allocate_dedicated), if the host has too little.
    #[track_caller]
    pub fn allocate(&self, size_bytes: usize) -> VulkanMemory {
        self.memory(size_bytes, false)
    }

    /// Memory that is dedicated to one image or buffer.
    #[track_caller]
    pub fn allocate_dedicated(&self, size_bytes: usize) -> VulkanMemory {
        self.memory(size_bytes, true)
    }

    /// A binary semaphore that is not signalled.
    pub fn binary_semaphore(&self) -> VulkanSemaphore {
        self.semaphore(Semaphore::binary())
    }

    /// A timeline semaphore that starts at `value`.
    pub fn timeline_semaphore(&self, value: u64) -> VulkanSemaphore {
        self.semaphore(Semaphore::timeline(value))
    }

    /// Has the host wait for Vulkan's work so far, as a fence or `vkQueueWaitIdle` does.
    pub fn wait_idle(&self) {
        self.gpu.inspect(|state| {
            let (_, everything) = state.vulkan_work("a wait for Vulkan");
            state.queues.join_host(&everything);
        });
    }

    #[track_caller]
    fn memory(&self, size_bytes: usize, dedicated: bool) -> VulkanMemory {
        let bytes = HostBytes::allocate(size_bytes).expect("the host has too little memory");
        let memory = Arc::new(SharedMemory { bytes, dedicated, history: Default::default() });
        VulkanMemory { vulkan: self.clone(), memory }
    }

    fn semaphore(&self, semaphore: Semaphore) -> VulkanSemaphore {
        let index = self.gpu.inspect(|state| {
            state.vulkan.semaphores.push(semaphore);
            state.vulkan.semaphores.len() - 1
        });
        VulkanSemaphore { vulkan: self.clone(), index }
    }

    #[track_caller]
    fn export(&self, shared: Shared) -> ExportedHandle {
        let (handle, key) = new_handle().expect("the process may open another pipe");
        self.gpu.inspect(|state| state.vulkan.exported.insert(key, (shared, self.device)));
        handle
    }
}

impl VulkanMemory {
    /// A new handle, good for one import.
    ///
    /// # Panics
    ///
    /// If the process may open no more files.
    #[track_caller]
    pub fn export(&self) -> ExportedHandle {
        self.vulkan.export(Shared::Memory(self.memory.clone()))
    }

    /// Has Vulkan write `data` at `offset_bytes`.
    ///
    /// # Panics
    ///
    /// Here and in [`read`](Self::read), if that passes the end of the memory.
    #[track_caller]
    pub fn write<T: Pod>(&self, offset_bytes: usize, data: &[T]) {
        let data: &[u8] = bytemuck::cast_slice(data);
        self.access(Mode::Write, offset_bytes, data.len(), |mut bytes| bytes.write(0, data));
    }

    /// Has Vulkan read `len` elements at `offset_bytes`.
    #[track_caller]
    pub fn read<T: Pod>(&self, offset_bytes: usize, len: usize) -> Vec<T> {
        self.access(Mode::Read, offset_bytes, len.saturating_mul(size_of::<T>()), |bytes| {
            let mut data = vec![T::zeroed(); len];
            bytes.read(0, bytemuck::cast_slice_mut(&mut data));
            data
        })
    }

    #[track_caller]
    fn access<R>(&self, mode: Mode, at: usize, len: usize, body: impl FnOnce(HostBytes) -> R) -> R {
        let size = self.memory.bytes.len();
        assert!(at <= size && len <= size - at, "{len} bytes from byte {at} are not among {size}");
        self.vulkan.gpu.inspect(|state| {
            let ((origin, after), mut bytes) = (state.vulkan_work("Vulkan"), Footprint::default());
            bytes.add(at..at + len);
            state.note_shared_access(&self.memory, mode, bytes, &origin, &after);
            body(self.memory.bytes.part(at, len))
        })
    }
}

impl fmt::Debug for VulkanMemory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "VulkanMemory({} bytes)", self.memory.bytes.len())
    }
}

impl VulkanSemaphore {
    /// A new handle, good for one import.
    ///
    /// # Panics
    ///
    /// If the process may open no more files.
    #[track_caller]
    pub fn export(&self) -> ExportedHandle {
        self.vulkan.export(Shared::Semaphore(self.index))
    }

    /// Has Vulkan signal it. A binary semaphore ignores `value`, as in a `vkQueueSubmit`.
    pub fn signal(&self, value: u64) {
        self.turn(|state, queue| {
            let stage = state.stage_to_signal(self.index, value)?;
            state.vulkan_work("Vulkan");
            state.submit_signal(stage, queue);
            state.run_signal(stage)
        });
    }

    /// Has Vulkan wait for it, which runs CUDA's work up to the signal. That must have been queued,
    /// or this is a [`Deadlock`](crate::ViolationKind::Deadlock). A binary semaphore ignores `value`.
    pub fn wait(&self, value: u64) {
        self.turn(|state, queue| {
            let stage = state.stage_to_await(self.index, value)?;
            state.follow_signal(stage, queue)?;
            state.vulkan_work("Vulkan");
            Ok(())
        });
    }

    /// The value that it has reached; or if it is binary, how many signals have run. It runs nothing.
    pub fn value(&self) -> u64 {
        self.vulkan.gpu.inspect(|state| state.vulkan.semaphores[self.index].value())
    }

    fn turn(&self, body: impl FnOnce(&mut State, usize) -> crate::report::Outcome) {
        self.vulkan.gpu.inspect(|state| {
            let queue = state.vulkan_queue();
            if let Err(refusal) = body(state, queue) {
                state.report("Vulkan", &refusal);
            }
        });
    }
}
