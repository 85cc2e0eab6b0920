//! Textures and buffers whose memory CUDA can import.
//!
//! wgpu cannot export what it allocates. So these are made with Vulkan, and then given to wgpu.

use std::os::fd::{FromRawFd, OwnedFd};
use std::sync::Arc;

use ash::vk;
use cuda_tex::Context;
use cuda_tex::vulkan::{Allocation, Memory, Usage};
use wgpu::hal::{self, api::Vulkan};
use wgpu::{TextureDimension, TextureFormat, TextureUsages, TextureUses};

use crate::Result;
use crate::gpu::Gpu;

const OPAQUE_FD: vk::ExternalMemoryHandleTypeFlags = vk::ExternalMemoryHandleTypeFlags::OPAQUE_FD;

/// Where a texture or a buffer lies in its memory.
#[derive(Clone, Copy)]
pub enum Placement {
    Dedicated,
    /// At the first offset from this one that Vulkan allows.
    After(usize),
}

/// A wgpu texture or buffer, with its memory.
pub struct Exported<T> {
    /// Dropped first, while `object` keeps the device alive.
    memory: Arc<DeviceMemory>,
    pub object: T,
    pub offset_bytes: usize,
    pub size_bytes: usize,
    pub allocation: Allocation,
}

struct DeviceMemory(ash::Device, vk::DeviceMemory);

impl Drop for DeviceMemory {
    fn drop(&mut self) {
        // SAFETY: wgpu lets go of its share only once it has finished with the texture or buffer.
        unsafe { self.0.free_memory(self.1, None) };
    }
}

impl Exported<()> {
    fn allocate(
        gpu: &Gpu,
        needs: vk::MemoryRequirements,
        placement: Placement,
        mut owner: vk::MemoryDedicatedAllocateInfo,
    ) -> Result<Self> {
        let suits = |(index, it): (usize, &vk::MemoryType)| {
            needs.memory_type_bits >> index & 1 == 1
                && it.property_flags.contains(vk::MemoryPropertyFlags::DEVICE_LOCAL)
        };
        let index = gpu.memory_types.memory_types_as_slice().iter().enumerate().position(suits);
        let mut export = vk::ExportMemoryAllocateInfo::default().handle_types(OPAQUE_FD);
        let info = vk::MemoryAllocateInfo::default()
            .memory_type_index(index.ok_or("no memory type suits")? as u32)
            .push_next(&mut export);
        let (info, offset, allocation) = match placement {
            Placement::Dedicated => (info.push_next(&mut owner), 0, Allocation::Dedicated),
            Placement::After(bytes) => {
                (info, (bytes as u64).next_multiple_of(needs.alignment), Allocation::General)
            }
        };
        let info = info.allocation_size(offset + needs.size);
        // SAFETY: the request follows what the device has said.
        let memory = unsafe { gpu.raw.allocate_memory(&info, None) }?;
        Ok(Self {
            memory: Arc::new(DeviceMemory(gpu.raw.clone(), memory)),
            object: (),
            offset_bytes: offset as usize,
            size_bytes: info.allocation_size as usize,
            allocation,
        })
    }

    fn holding<T>(self, object: T) -> Exported<T> {
        let Self { memory, offset_bytes, size_bytes, allocation, .. } = self;
        Exported { memory, object, offset_bytes, size_bytes, allocation }
    }
}

impl<T> Exported<T> {
    /// A new file descriptor for its memory.
    pub fn handle(&self, gpu: &Gpu) -> Result<OwnedFd> {
        let info = vk::MemoryGetFdInfoKHR::default().memory(self.memory.1).handle_type(OPAQUE_FD);
        // SAFETY: the memory was made for this type of handle, and the descriptor is new.
        Ok(unsafe { OwnedFd::from_raw_fd(gpu.memory_fd.get_memory_fd(&info)?) })
    }

    /// # Safety
    /// As for [`Memory::import`], whose first rule this keeps if `context` is on `gpu`.
    pub unsafe fn import(&self, gpu: &Gpu, context: &Context) -> Result<Memory> {
        // SAFETY: passed on to the caller.
        Ok(unsafe { Memory::import(context, self.handle(gpu)?, self.size_bytes, self.allocation) }?)
    }
}

impl Exported<wgpu::Texture> {
    /// A texture that can be sampled, copied and, if `how` says so, rendered to. wgpu will not clear
    /// it, which would erase what CUDA wrote, so one side must write it before the other reads it.
    pub fn texture(gpu: &Gpu, how: &wgpu::TextureDescriptor, placement: Placement) -> Result<Self> {
        let hal_how = hal::TextureDescriptor {
            label: None,
            size: how.size,
            mip_level_count: how.mip_level_count,
            sample_count: 1,
            dimension: how.dimension,
            format: how.format,
            usage: TextureUses::RESOURCE | TextureUses::COPY_SRC | TextureUses::COPY_DST,
            memory_flags: hal::MemoryFlags::empty(),
            texture_binding_view_dimension: None,
            view_formats: Vec::new(),
        };
        let mut external = vk::ExternalMemoryImageCreateInfo::default().handle_types(OPAQUE_FD);
        let info = image_info(&hal_how, how.usage)?.push_next(&mut external);
        // SAFETY: the image is made as both descriptors say, and is bound where its memory has room.
        // wgpu calls `destroy` once it has finished with it.
        unsafe {
            let image = gpu.raw.create_image(&info, None)?;
            let needs = gpu.raw.get_image_memory_requirements(image);
            let owner = vk::MemoryDedicatedAllocateInfo::default().image(image);
            let place = Exported::allocate(gpu, needs, placement, owner)?;
            gpu.raw.bind_image_memory(image, place.memory.1, place.offset_bytes as u64)?;
            let memory = place.memory.clone();
            let destroy = Box::new(move || memory.0.destroy_image(image, None));
            let device = gpu.device.as_hal::<Vulkan>().ok_or("the device is not Vulkan's")?;
            let not_wgpus = hal::vulkan::TextureMemory::External;
            let raw = device.texture_from_raw(image, &hal_how, Some(destroy), not_wgpus);
            let layout = TextureUses::UNINITIALIZED;
            Ok(place.holding(gpu.device.create_texture_from_hal::<Vulkan>(raw, how, layout, true)))
        }
    }

    /// What CUDA must be told of it.
    pub fn usage(&self) -> Usage {
        match self.object.usage().contains(TextureUsages::RENDER_ATTACHMENT) {
            true => Usage::ColorAttachment,
            false => Usage::NoAttachment,
        }
    }
}

fn image_info(
    how: &hal::TextureDescriptor,
    usage: TextureUsages,
) -> Result<vk::ImageCreateInfo<'static>> {
    use vk::ImageUsageFlags as Can;
    let hal::CopyExtent { width, height, depth } = how.copy_extent();
    let attachment = match usage.contains(TextureUsages::RENDER_ATTACHMENT) {
        true => Can::COLOR_ATTACHMENT,
        false => Can::empty(),
    };
    Ok(vk::ImageCreateInfo::default()
        .flags(match how.is_cube_compatible() {
            true => vk::ImageCreateFlags::CUBE_COMPATIBLE,
            false => vk::ImageCreateFlags::empty(),
        })
        .image_type(match how.dimension {
            TextureDimension::D1 => vk::ImageType::TYPE_1D,
            TextureDimension::D2 => vk::ImageType::TYPE_2D,
            TextureDimension::D3 => vk::ImageType::TYPE_3D,
        })
        .format(match how.format {
            TextureFormat::R8Unorm => vk::Format::R8_UNORM,
            TextureFormat::Rgba8Unorm => vk::Format::R8G8B8A8_UNORM,
            TextureFormat::Rgba32Uint => vk::Format::R32G32B32A32_UINT,
            TextureFormat::Bc7RgbaUnorm => vk::Format::BC7_UNORM_BLOCK,
            other => return Err(format!("this example does not share {other:?}").into()),
        })
        .extent(vk::Extent3D { width, height, depth })
        .mip_levels(how.mip_level_count)
        .array_layers(how.array_layer_count())
        .samples(vk::SampleCountFlags::TYPE_1)
        .tiling(vk::ImageTiling::OPTIMAL)
        .usage(Can::SAMPLED | Can::TRANSFER_SRC | Can::TRANSFER_DST | attachment))
}

impl Exported<wgpu::Buffer> {
    /// A buffer that can be copied to and from.
    pub fn buffer(gpu: &Gpu, size_bytes: usize, placement: Placement) -> Result<Self> {
        let how = wgpu::BufferDescriptor {
            label: None,
            size: size_bytes as u64,
            usage: wgpu::BufferUsages::COPY_SRC | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        };
        let mut external = vk::ExternalMemoryBufferCreateInfo::default().handle_types(OPAQUE_FD);
        let info = vk::BufferCreateInfo::default()
            .size(how.size)
            .usage(vk::BufferUsageFlags::TRANSFER_SRC | vk::BufferUsageFlags::TRANSFER_DST)
            .push_next(&mut external);
        // SAFETY: as for a texture.
        unsafe {
            let buffer = gpu.raw.create_buffer(&info, None)?;
            let needs = gpu.raw.get_buffer_memory_requirements(buffer);
            let owner = vk::MemoryDedicatedAllocateInfo::default().buffer(buffer);
            let place = Exported::allocate(gpu, needs, placement, owner)?;
            gpu.raw.bind_buffer_memory(buffer, place.memory.1, place.offset_bytes as u64)?;
            let memory = place.memory.clone();
            let destroy = Box::new(move || memory.0.destroy_buffer(buffer, None));
            let raw = hal::vulkan::Buffer::from_raw_externally_owned(buffer, destroy);
            Ok(place.holding(gpu.device.create_buffer_from_hal::<Vulkan>(raw, &how)))
        }
    }
}
