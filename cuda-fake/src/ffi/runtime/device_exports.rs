//! The runtime's exports for devices.

use std::ffi::{c_int, c_uint};

use cuda_sys::*;

use super::properties::properties;
use crate::calls::{PRIORITIES, no_peer_access};
use crate::ffi::args::*;

// The runtime's attributes, limits and flags have the driver's values.
exports! { runtime gpu;
    cudaDriverGetVersion(version: *mut c_int as out) => version.set(gpu.settings.driver_version);
    cudaRuntimeGetVersion(version: *mut c_int as out) => version.set(gpu.settings.driver_version);
    cudaGetDeviceCount(count: *mut c_int as out) => count.set(gpu.contexts.device_count() as c_int);
    cudaGetDevice(device: *mut c_int as out) => device.set(gpu.runtime_device());
    cudaSetDevice(device: c_int) => gpu.runtime_context(device).and_then(|it| gpu.set_context(it))?;
    cudaGetDeviceProperties(all: *mut cudaDeviceProp as out, device: c_int)
        => all.set(properties(gpu, device)?);
    cudaDeviceGetAttribute(value: *mut c_int as out, of: cudaDeviceAttr, device: c_int)
        => value.set(gpu.device_attribute(device, CUdevice_attribute(of.0))?);
    cudaGetDeviceFlags(flags: *mut c_uint as out)
        => flags.set(gpu.contexts[gpu.context()?].flags | cudaDeviceMapHost);
    cudaSetDeviceFlags(flags: c_uint) => gpu.set_context_flags(gpu.context()?, flags)?;
    cudaDeviceGetLimit(value: *mut usize as out, limit: cudaLimit)
        => value.set(gpu.limit(CUlimit(limit.0))?);
    cudaDeviceSetLimit(limit: cudaLimit, value: usize) => gpu.set_limit(CUlimit(limit.0), value)?;
    cudaDeviceGetStreamPriorityRange(least: *mut c_int as maybe, greatest: *mut c_int as maybe) => {
        gpu.context()?;
        least.set(PRIORITIES.0);
        greatest.set(PRIORITIES.1);
    };
    cudaDeviceCanAccessPeer(can: *mut c_int as out, device: c_int, peer: c_int)
        => can.set(gpu.device(device).and(gpu.device(peer)).map(|_| 0)?);
    cudaDeviceEnablePeerAccess(peer: c_int, _flags: c_uint)
        => gpu.device(peer).and(no_peer_access(CUDA_ERROR_PEER_ACCESS_UNSUPPORTED))?;
    cudaDeviceSynchronize() => gpu.synchronize_context(0)?;
    cudaDeviceReset() => gpu.reset_context(gpu.runtime_device())?;
}
