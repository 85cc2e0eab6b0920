//! wgpu's side of taking turns with CUDA.
//!
//! Vulkan asks for two things: a semaphore, and a barrier that releases each image or buffer to the
//! "external" queue family, or acquires it back. Images cross in the general layout.

use std::os::fd::{FromRawFd, OwnedFd};

use ash::vk;
use wgpu::hal::api::Vulkan;
use wgpu::{Buffer, CommandBuffer, SubmissionIndex, Texture};

use crate::Result;
use crate::gpu::Gpu;

const OPAQUE_FD: vk::ExternalSemaphoreHandleTypeFlags =
    vk::ExternalSemaphoreHandleTypeFlags::OPAQUE_FD;

/// A semaphore that CUDA can import.
pub struct Semaphore<'a> {
    gpu: &'a Gpu,
    raw: vk::Semaphore,
}

/// What changes hands.
#[derive(Clone, Copy)]
pub enum Shared<'a> {
    Textures(&'a [&'a Texture]),
    Buffer(&'a Buffer),
}

impl<'a> Semaphore<'a> {
    /// A timeline starts at 0.
    pub fn new(gpu: &'a Gpu, kind: vk::SemaphoreType) -> Result<Self> {
        let mut kind = vk::SemaphoreTypeCreateInfo::default().semaphore_type(kind);
        let mut export = vk::ExportSemaphoreCreateInfo::default().handle_types(OPAQUE_FD);
        let info = vk::SemaphoreCreateInfo::default().push_next(&mut kind).push_next(&mut export);
        // SAFETY: the device has the extension.
        Ok(Self { gpu, raw: unsafe { gpu.raw.create_semaphore(&info, None) }? })
    }

    /// A new file descriptor for it.
    pub fn handle(&self) -> Result<OwnedFd> {
        let info = vk::SemaphoreGetFdInfoKHR::default().semaphore(self.raw).handle_type(OPAQUE_FD);
        // SAFETY: it was made for this type of handle, and the descriptor is new.
        Ok(unsafe { OwnedFd::from_raw_fd(self.gpu.semaphore_fd.get_semaphore_fd(&info)?) })
    }

    /// Submits `work`, gives up `shared`, and signals: a timeline with `value`, a binary with none.
    pub fn release(&self, work: Option<CommandBuffer>, shared: Shared, value: Option<u64>) {
        // wgpu keeps track of layouts, so it must make this change itself. It uses the general one
        // for storage.
        let mut general = self.gpu.encoder();
        let state = wgpu::TextureUses::STORAGE_READ_WRITE;
        let textures = shared.textures().iter();
        general.transition_resources(
            std::iter::empty(),
            textures.map(|&texture| wgpu::TextureTransition { texture, selector: None, state }),
        );
        let barrier = self.barrier(shared, self.gpu.family, vk::QUEUE_FAMILY_EXTERNAL);
        self.queue().add_signal_semaphore(self.raw, value);
        self.gpu.queue.submit(work.into_iter().chain([general.finish(), barrier]));
    }

    /// Waits, on the GPU, takes back `shared`, and submits `work`.
    pub fn acquire(
        &self,
        value: Option<u64>,
        shared: Shared,
        work: Option<CommandBuffer>,
    ) -> Option<SubmissionIndex> {
        let barrier = self.barrier(shared, vk::QUEUE_FAMILY_EXTERNAL, self.gpu.family);
        self.queue().add_wait_semaphore(self.raw, value, vk::PipelineStageFlags::ALL_COMMANDS);
        self.gpu.queue.submit([barrier].into_iter().chain(work))
    }

    fn queue(&self) -> impl std::ops::Deref<Target = wgpu::hal::vulkan::Queue> {
        // SAFETY: nothing that wgpu owns is destroyed.
        unsafe { self.gpu.queue.as_hal::<Vulkan>() }.expect("the queue is Vulkan's")
    }

    /// Moves `shared` from one queue family to another. wgpu lets an encoder take its commands or
    /// raw ones, and not both.
    fn barrier(&self, shared: Shared, from: u32, to: u32) -> CommandBuffer {
        let access = vk::AccessFlags::MEMORY_READ | vk::AccessFlags::MEMORY_WRITE;
        let everything = vk::ImageSubresourceRange::default()
            .aspect_mask(vk::ImageAspectFlags::COLOR)
            .level_count(vk::REMAINING_MIP_LEVELS)
            .layer_count(vk::REMAINING_ARRAY_LAYERS);
        let image = |texture: &&Texture| {
            // SAFETY: the handle is only named in a barrier.
            let raw = unsafe { texture.as_hal::<Vulkan>().expect("it is Vulkan's").raw_handle() };
            (vk::ImageMemoryBarrier::default().image(raw).subresource_range(everything))
                .old_layout(vk::ImageLayout::GENERAL)
                .new_layout(vk::ImageLayout::GENERAL)
                .src_access_mask(access)
                .dst_access_mask(access)
                .src_queue_family_index(from)
                .dst_queue_family_index(to)
        };
        let buffer = |buffer: &Buffer| {
            // SAFETY: the same.
            let raw = unsafe { buffer.as_hal::<Vulkan>().expect("it is Vulkan's").raw_handle() };
            (vk::BufferMemoryBarrier::default().buffer(raw).size(vk::WHOLE_SIZE))
                .src_access_mask(access)
                .dst_access_mask(access)
                .src_queue_family_index(from)
                .dst_queue_family_index(to)
        };
        let (images, buffers) = match shared {
            Shared::Textures(all) => (all.iter().map(image).collect(), vec![]),
            Shared::Buffer(one) => (vec![], vec![buffer(one)]),
        };
        let (mut encoder, all) = (self.gpu.encoder(), vk::PipelineStageFlags::ALL_COMMANDS);
        // SAFETY: the barrier changes no layout, so what wgpu knows stays true. wgpu does not see
        // these uses, so owners drop this semaphore, which waits for them, before what it hands over.
        unsafe {
            encoder.as_hal_mut::<Vulkan, _, _>(|hal| {
                let (commands, none) =
                    (hal.expect("it is Vulkan's").raw_handle(), Default::default());
                self.gpu.raw.cmd_pipeline_barrier(commands, all, all, none, &[], &buffers, &images);
            });
        }
        encoder.finish()
    }
}

impl Shared<'_> {
    fn textures(&self) -> &[&Texture] {
        if let Self::Textures(all) = self { all } else { &[] }
    }
}

impl Drop for Semaphore<'_> {
    fn drop(&mut self) {
        if self.gpu.wait(None).is_ok() {
            // SAFETY: Vulkan has finished with it, and CUDA's imports stand on their own.
            unsafe { self.gpu.raw.destroy_semaphore(self.raw, None) };
        }
    }
}
