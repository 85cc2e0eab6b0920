//! Opens a wgpu device that can export memory and semaphores.

use ash::{khr, vk};
use wgpu::hal::api::Vulkan;

use crate::Result;

/// A wgpu device, and the Vulkan under it.
pub struct Gpu {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub name: String,
    pub uuid: [u8; 16],
    pub raw: ash::Device,
    pub family: u32,
    pub memory_types: vk::PhysicalDeviceMemoryProperties,
    pub memory_fd: khr::external_memory_fd::Device,
    pub semaphore_fd: khr::external_semaphore_fd::Device,
}

impl Gpu {
    pub fn open() -> Result<Self> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
        let power_preference = wgpu::PowerPreference::HighPerformance;
        let wanted = wgpu::RequestAdapterOptions { power_preference, ..Default::default() };
        let adapter = pollster::block_on(instance.request_adapter(&wanted))?;
        let name = adapter.get_info().name;
        let required_features = adapter.features() & wgpu::Features::TEXTURE_COMPRESSION_BC;
        let how = wgpu::DeviceDescriptor { required_features, ..Default::default() };

        // SAFETY: nothing that wgpu owns is destroyed.
        let hal = unsafe { adapter.as_hal::<Vulkan>() }.ok_or("the adapter is not Vulkan's")?;
        for extension in [khr::external_memory_fd::NAME, khr::external_semaphore_fd::NAME] {
            if !hal.physical_device_capabilities().supports_extension(extension) {
                return Err(format!("{name} lacks {extension:?}").into());
            }
        }
        // SAFETY: the callback only adds an extension that the adapter has; wgpu enables the other
        // itself. The device is then of this adapter, with what `how` says.
        let (device, queue) = unsafe {
            let opened = hal.open_with_callback(
                how.required_features,
                &how.required_limits,
                &how.memory_hints,
                Some(Box::new(|asked| asked.extensions.push(khr::external_semaphore_fd::NAME))),
            )?;
            adapter.create_device_from_hal(opened, &how)?
        };

        let (instance, physical) =
            (hal.shared_instance().raw_instance(), hal.raw_physical_device());
        let mut ids = vk::PhysicalDeviceIDProperties::default();
        // SAFETY: these only ask, and `device` keeps the raw one alive.
        let (memory_types, raw, family) = unsafe {
            let mut properties = vk::PhysicalDeviceProperties2::default().push_next(&mut ids);
            instance.get_physical_device_properties2(physical, &mut properties);
            let hal = device.as_hal::<Vulkan>().ok_or("the device is not Vulkan's")?;
            let memory_types = instance.get_physical_device_memory_properties(physical);
            (memory_types, hal.raw_device().clone(), hal.queue_family_index())
        };
        Ok(Self {
            memory_fd: khr::external_memory_fd::Device::new(instance, &raw),
            semaphore_fd: khr::external_semaphore_fd::Device::new(instance, &raw),
            uuid: ids.device_uuid,
            device,
            queue,
            name,
            raw,
            family,
            memory_types,
        })
    }

    pub fn encoder(&self) -> wgpu::CommandEncoder {
        self.device.create_command_encoder(&Default::default())
    }

    /// Blocks until `submission` has run, or with none, all that has been submitted.
    pub fn wait(&self, submission: Option<wgpu::SubmissionIndex>) -> Result<()> {
        self.device.poll(wgpu::PollType::Wait { submission_index: submission, timeout: None })?;
        Ok(())
    }
}
