//! The time on the host of each call, and of the driver calls that it stands for.

use std::os::fd::IntoRawFd;
use std::ptr::null_mut;

use ash::vk;
use cuda_tex::Stream;
use cuda_tex::sys::{self, CUexternalSemaphore};
use cuda_tex::vulkan::{Memory, TimelineSemaphore};

use super::{medians, timed};
use crate::export::{Exported, Placement};
use crate::filter::Image;
use crate::gpu::Gpu;
use crate::handover::Semaphore;
use crate::{Result, passes};

const CALLS: [&str; 6] =
    ["Import memory", "Map a buffer", "Map an array", "Import a semaphore", "Signal", "Wait"];
const ROUNDS: usize = 15;
/// Signals and waits are too short to time singly.
const BATCH: u64 = 50;

/// Times a driver call.
macro_rules! bare {
    ($($call:expr),+) => {
        timed(|| -> Result<()> { $($call?.result()?;)+ Ok(()) })?.0
    };
}

pub fn run(gpu: &Gpu, stream: &Stream) -> Result<()> {
    println!("\n| Call | Image | cuda-tex, us | Driver, us |\n|---|---|---|---|");
    for side in [64, 4096] {
        let how = passes::image([side, side], passes::SOURCE);
        let texture = Exported::texture(gpu, &how, Placement::Dedicated)?;
        let times: [f64; 12] = medians(ROUNDS, || {
            let both = [ours(gpu, stream, &texture)?, drivers(gpu, stream, &texture)?];
            Ok(std::array::from_fn(|at| both[at % 2][at / 2] * 1e6))
        })?;
        for (call, pair) in CALLS.iter().zip(times.chunks(2)) {
            println!("| {call} | {side} x {side} | {:.2} | {:.2} |", pair[0], pair[1]);
        }
    }
    Ok(())
}

fn ours(gpu: &Gpu, stream: &Stream, texture: &Exported<wgpu::Texture>) -> Result<[f64; 6]> {
    let (context, side) = (stream.context(), texture.object.width() as usize);
    let vulkan = Semaphore::new(gpu, vk::SemaphoreType::TIMELINE)?;
    let (memory, semaphore, size_bytes) =
        (texture.handle(gpu)?, vulkan.handle()?, texture.size_bytes);

    // SAFETY: it is imported as it was made, and nothing reads or writes it.
    let (import, memory) =
        timed(|| unsafe { Memory::import(context, memory, size_bytes, texture.allocation) })?;
    let buffer = timed(|| memory.buffer::<u8>(0, size_bytes))?.0;
    let array = timed(|| memory.array::<Image>(0, [side, side], texture.usage()))?.0;
    // SAFETY: it is a timeline, which Vulkan leaves alone.
    let (import_semaphore, semaphore) =
        timed(|| unsafe { TimelineSemaphore::import(context, semaphore) })?;
    let signal = timed(|| (1..=BATCH).try_for_each(|n| semaphore.signal(stream, n, &[&memory])))?.0;
    let wait = timed(|| (1..=BATCH).try_for_each(|n| semaphore.wait(stream, n, &[&memory])))?.0;
    drop((memory, semaphore));
    context.synchronize()?;
    Ok([import, buffer, array, import_semaphore, signal / BATCH as f64, wait / BATCH as f64])
}

fn drivers(gpu: &Gpu, stream: &Stream, texture: &Exported<wgpu::Texture>) -> Result<[f64; 6]> {
    let (context, side) = (stream.context(), texture.object.width() as usize);
    let (driver, size) = (context.driver(), texture.size_bytes as u64);
    let vulkan = Semaphore::new(gpu, vk::SemaphoreType::TIMELINE)?;
    let mut of_memory = sys::CUDA_EXTERNAL_MEMORY_HANDLE_DESC {
        type_: sys::CU_EXTERNAL_MEMORY_HANDLE_TYPE_OPAQUE_FD,
        size,
        flags: sys::CUDA_EXTERNAL_MEMORY_DEDICATED,
        ..Default::default()
    };
    of_memory.handle.fd = texture.handle(gpu)?.into_raw_fd();
    let mut of_semaphore = sys::CUDA_EXTERNAL_SEMAPHORE_HANDLE_DESC {
        type_: sys::CU_EXTERNAL_SEMAPHORE_HANDLE_TYPE_TIMELINE_SEMAPHORE_FD,
        ..Default::default()
    };
    of_semaphore.handle.fd = vulkan.handle()?.into_raw_fd();
    let of_buffer = sys::CUDA_EXTERNAL_MEMORY_BUFFER_DESC { size, ..Default::default() };
    let of_array = sys::CUDA_EXTERNAL_MEMORY_MIPMAPPED_ARRAY_DESC {
        arrayDesc: sys::CUDA_ARRAY3D_DESCRIPTOR {
            Width: side,
            Height: side,
            Depth: 0,
            Format: sys::CU_AD_FORMAT_UNSIGNED_INT8,
            NumChannels: 4,
            Flags: sys::CUDA_ARRAY3D_SURFACE_LDST,
        },
        numLevels: 1,
        ..Default::default()
    };
    let (mut memory, mut address, mut mipmap, mut level) = (null_mut(), 0, null_mut(), null_mut());
    let mut semaphore: CUexternalSemaphore = null_mut();
    let mut signal = sys::CUDA_EXTERNAL_SEMAPHORE_SIGNAL_PARAMS::default();
    let mut wait = sys::CUDA_EXTERNAL_SEMAPHORE_WAIT_PARAMS::default();

    // SAFETY: each call reads descriptors and writes locals, and gets only live handles. They are
    // destroyed after their stream has finished.
    stream.external((), |raw| unsafe {
        let mut times = [
            bare!(driver.cuImportExternalMemory(&mut memory, &of_memory)),
            bare!(driver.cuExternalMemoryGetMappedBuffer(&mut address, memory, &of_buffer)),
            bare!(
                driver.cuExternalMemoryGetMappedMipmappedArray(&mut mipmap, memory, &of_array),
                driver.cuMipmappedArrayGetLevel(&mut level, mipmap, 0)
            ),
            bare!(driver.cuImportExternalSemaphore(&mut semaphore, &of_semaphore)),
            0.0,
            0.0,
        ];
        let batch = |call: &mut dyn FnMut(u64) -> Result<()>| {
            timed(|| (1..=BATCH).try_for_each(call)).map(|(seconds, ())| seconds / BATCH as f64)
        };
        times[4] = batch(&mut |value| {
            signal.params.fence.value = value;
            Ok(driver.cuSignalExternalSemaphoresAsync(&semaphore, &signal, 1, raw)?.result()?)
        })?;
        times[5] = batch(&mut |value| {
            wait.params.fence.value = value;
            Ok(driver.cuWaitExternalSemaphoresAsync(&semaphore, &wait, 1, raw)?.result()?)
        })?;
        driver.cuStreamSynchronize(raw)?.result()?;
        driver.cuDestroyExternalSemaphore(semaphore)?.result()?;
        driver.cuMipmappedArrayDestroy(mipmap)?.result()?;
        driver.cuMemFree_v2(address)?.result()?;
        driver.cuDestroyExternalMemory(memory)?.result()?;
        Ok(times)
    })?
}
