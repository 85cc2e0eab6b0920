//! Finds the CUDA device that Vulkan is on.

#![allow(unsafe_code, reason = "calls the driver's query functions")]

use cuda_sys::{CUuuid, Driver};

use super::VulkanError;
use crate::context::{Api, call};
use crate::{Context, Result};

/// The primary context of the device whose `VkPhysicalDeviceIDProperties::deviceUUID` is `uuid`.
///
/// # Errors
/// [`VulkanError::NoDevice`] if CUDA sees no such device, and [`Load`](crate::Error::Load) if there
/// is no driver.
#[doc(alias = "cuDeviceGetUuid")]
pub fn context(uuid: [u8; 16]) -> Result<Context> {
    context_with_driver(Driver::load()?, uuid)
}

/// As [`context`], with a driver that you have loaded.
///
/// # Errors
/// [`VulkanError::NoDevice`] if that driver sees no such device.
pub fn context_with_driver(driver: Driver, uuid: [u8; 16]) -> Result<Context> {
    let api = Api::bare(driver.clone())?;
    let count = api.device_count()?;
    for ordinal in 0..count {
        let (mut device, mut found) = (0, CUuuid::default());
        // SAFETY: each call writes one local.
        unsafe {
            call!(api, cuDeviceGet(&mut device, ordinal as i32))?;
            call!(api, cuDeviceGetUuid_v2(&mut found, device))?;
        }
        if bytemuck::cast::<_, [u8; 16]>(found.bytes) == uuid {
            return Context::with_driver(driver, ordinal);
        }
    }
    Err(VulkanError::NoDevice { uuid, count }.into())
}
