//! Questions about the device, which change nothing.

#![allow(unsafe_code, reason = "calls the driver's query functions")]

use std::ffi::CStr;

use cuda_sys::CUdevice_attribute;

use super::{Api, call};
use crate::{Format, Limits, Result, Texel};

impl Api {
    pub fn device_count(&self) -> Result<usize> {
        let mut count = 0;
        // SAFETY: it writes one local.
        unsafe { call!(self, cuDeviceGetCount(&mut count)) }?;
        Ok(count as usize)
    }

    pub fn attribute(&self, attribute: CUdevice_attribute) -> Result<i32> {
        let mut value = 0;
        // SAFETY: it writes one local, and refuses an attribute that it does not know.
        unsafe { call!(self, cuDeviceGetAttribute(&mut value, attribute, self.device())) }?;
        Ok(value)
    }

    pub fn name(&self) -> Result<String> {
        let mut name = [0u8; 256];
        // SAFETY: it writes at most 255 bytes, so a NUL remains.
        unsafe { call!(self, cuDeviceGetName(name.as_mut_ptr().cast(), 255, self.device())) }?;
        Ok(CStr::from_bytes_until_nul(&name).unwrap_or_default().to_string_lossy().into_owned())
    }

    pub fn total_bytes(&self) -> Result<usize> {
        let mut bytes = 0;
        // SAFETY: it writes one local.
        unsafe { call!(self, cuDeviceTotalMem_v2(&mut bytes, self.device())) }?;
        Ok(bytes)
    }

    pub fn free_bytes(&self) -> Result<usize> {
        let _entered = self.enter()?;
        let (mut free, mut total) = (0, 0);
        // SAFETY: it writes two locals.
        unsafe { call!(self, cuMemGetInfo_v2(&mut free, &mut total)) }?;
        Ok(free)
    }

    /// The most texels of `format` in a texture over linear memory.
    pub fn linear_texels(&self, format: Format) -> Result<usize> {
        let (mut most, (raw, channels)) = (0, format.raw_in_linear_memory());
        // SAFETY: it writes one local.
        unsafe {
            call!(self, cuDeviceGetTexture1DLinearMaxWidth(&mut most, raw, channels, self.device()))
        }?;
        Ok(most)
    }

    pub fn limits(&self) -> Result<Limits> {
        let get = |attribute| Ok(self.attribute(attribute)?.max(0) as usize);
        Limits::read(get, self.linear_texels(f32::FORMAT)?)
    }
}
