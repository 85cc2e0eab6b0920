//! The exports for Vulkan's memory and semaphores.

use std::ffi::c_uint;

use cuda_sys::*;

use super::args::*;
use super::exported::{memory_handle, semaphore_handle};
use crate::model::{Id, Kind};

exports! { gpu;
    cuImportExternalMemory(
        made: *mut CUexternalMemory as out,
        from: *const CUDA_EXTERNAL_MEMORY_HANDLE_DESC as memory_handle,
    ) => {
        let (handle, size, flags) = from;
        made.handle(gpu.import_memory(handle.take()?, size, flags)?);
    };
    cuExternalMemoryGetMappedBuffer(
        at: *mut CUdeviceptr as out, memory: CUexternalMemory as id,
        part: *const CUDA_EXTERNAL_MEMORY_BUFFER_DESC as read,
    ) => at.set(gpu.map_external_buffer(memory, &part)?);
    cuExternalMemoryGetMappedMipmappedArray(
        made: *mut CUmipmappedArray as out, memory: CUexternalMemory as id,
        image: *const CUDA_EXTERNAL_MEMORY_MIPMAPPED_ARRAY_DESC as read,
    ) => made.handle(gpu.map_external_mipmap(memory, &image)?);
    cuDestroyExternalMemory(memory: CUexternalMemory as id)
        => gpu.destroy(memory, Kind::ExternalMemory)?;

    cuImportExternalSemaphore(
        made: *mut CUexternalSemaphore as out,
        from: *const CUDA_EXTERNAL_SEMAPHORE_HANDLE_DESC as semaphore_handle,
    ) => {
        let (handle, binary) = from;
        made.handle(gpu.import_semaphore(handle.take()?, binary)?);
    };
    cuSignalExternalSemaphoresAsync(
        list: *const CUexternalSemaphore as items,
        how: *const CUDA_EXTERNAL_SEMAPHORE_SIGNAL_PARAMS as items,
        count: c_uint, stream: CUstream as id,
    ) => for (semaphore, how) in list.get(count as usize)?.iter().zip(how.get(count as usize)?) {
        gpu.signal_semaphore(semaphore.addr() as Id, how.params.fence.value, stream)?;
    };
    cuWaitExternalSemaphoresAsync(
        list: *const CUexternalSemaphore as items,
        how: *const CUDA_EXTERNAL_SEMAPHORE_WAIT_PARAMS as items,
        count: c_uint, stream: CUstream as id,
    ) => for (semaphore, how) in list.get(count as usize)?.iter().zip(how.get(count as usize)?) {
        gpu.wait_semaphore(semaphore.addr() as Id, how.params.fence.value, stream)?;
    };
    cuDestroyExternalSemaphore(semaphore: CUexternalSemaphore as id)
        => gpu.destroy(semaphore, Kind::Semaphore)?;
}
