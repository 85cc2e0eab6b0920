//! The exports for errors, devices and contexts.

use std::ffi::{c_char, c_int, c_uint};

use cuda_sys::*;

use super::args::*;
use crate::calls::{PRIORITIES, no_peer_access};
use crate::model::{Format, ordinal};
use crate::report::{Refusal, require};
use crate::settings::DEVICE_NAME;

exports! { gpu;
    cuInit(flags: c_uint) => gpu.init(flags)?;
    cuDriverGetVersion(version: *mut c_int as out) => version.set(gpu.settings.driver_version);
    cuGetErrorString(status: CUresult, text: *mut *const c_char as out)
        => text.set(gpu.reasons.explain(status, status).as_ptr());
    cuGetErrorName(status: CUresult, text: *mut *const c_char as out) => {
        text.set(std::ptr::null());
        let name = status.name().ok_or_else(|| Refusal::invalid(status.to_string()))?;
        text.set(gpu.reasons.keep(name).as_ptr());
    };
    cuProfilerStart() => gpu.context()?;
    cuProfilerStop() => gpu.context()?;

    cuDeviceGetCount(count: *mut c_int as out) => count.set(gpu.contexts.device_count() as c_int);
    cuDeviceGet(device: *mut CUdevice as out, ordinal: c_int)
        => device.set(gpu.device(ordinal)? as CUdevice);
    cuDeviceGetName(name: *mut c_char as list, len: c_int, device: CUdevice) => {
        gpu.device(device)?;
        require!(len > 0, "there is no room for the name");
        name.text(len as usize, DEVICE_NAME);
    };
    cuDeviceGetAttribute(value: *mut c_int as out, of: CUdevice_attribute, device: CUdevice)
        => value.set(gpu.device_attribute(device, of)?);
    cuDeviceComputeCapability(major: *mut c_int as out, minor: *mut c_int as out, device: CUdevice) => {
        major.set(gpu.device_attribute(device, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR)?);
        minor.set(gpu.device_attribute(device, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR)?);
    };
    cuDeviceGetUuid(uuid: *mut CUuuid as out, device: CUdevice) => uuid.set(gpu.device_uuid(device)?);
    cuDeviceGetUuid_v2(uuid: *mut CUuuid as out, device: CUdevice) => uuid.set(gpu.device_uuid(device)?);
    cuDeviceGetPCIBusId(name: *mut c_char as list, len: c_int, device: CUdevice) => {
        let bus = gpu.device_attribute(device, CU_DEVICE_ATTRIBUTE_PCI_BUS_ID)?;
        require!(len > 0, "there is no room for the name");
        name.text(len as usize, &format!("0000:{bus:02X}:00.0"));
    };
    cuDeviceCanAccessPeer(can: *mut c_int as out, device: CUdevice, peer: CUdevice)
        => can.set(gpu.device(device).and(gpu.device(peer)).map(|_| 0)?);
    cuDeviceTotalMem_v2(bytes: *mut usize as out, device: CUdevice)
        => bytes.set(gpu.device(device).map(|_| gpu.settings.memory_bytes)?);
    cuDeviceGetTexture1DLinearMaxWidth(
        texels: *mut usize as out, format: CUarray_format, channels: c_uint, device: CUdevice,
    ) since 11010 => {
        gpu.device(device)?;
        texels.set(gpu.settings.linear_texture_limit(Format::new(format, channels)?.element_bytes));
    };

    cuDevicePrimaryCtxRetain(context: *mut CUcontext as out, device: CUdevice)
        => context.handle(gpu.retain_context(device)?);
    cuDevicePrimaryCtxRelease_v2(device: CUdevice) => gpu.release_context(device)?;
    cuDevicePrimaryCtxReset_v2(device: CUdevice) => gpu.reset_context(device)?;
    cuDevicePrimaryCtxGetState(device: CUdevice, flags: *mut c_uint as out, active: *mut c_int as out) => {
        let context = &gpu.contexts[gpu.device(device)?];
        active.set(context.incarnation.is_some().into());
        flags.set(context.flags);
    };
    cuDevicePrimaryCtxSetFlags_v2(device: CUdevice, flags: c_uint)
        => gpu.set_context_flags(gpu.device(device)?, flags)?;
    cuCtxCreate_v2(context: *mut CUcontext as out, flags: c_uint, device: CUdevice)
        => context.handle(gpu.create_context(flags, device)?);
    cuCtxCreate_v3(
        context: *mut CUcontext as out, _affinities: *mut CUexecAffinityParam, count: c_int,
        flags: c_uint, device: CUdevice,
    ) since 11040 => {
        require!(count == 0, "the fake GPU has no execution affinity");
        context.handle(gpu.create_context(flags, device)?);
    };
    cuCtxCreate_v4(
        context: *mut CUcontext as out, params: *mut CUctxCreateParams as items,
        flags: c_uint, device: CUdevice,
    ) since 12050 => {
        let plain = |it: &CUctxCreateParams| it.numExecAffinityParams == 0 && it.cigParams.is_null();
        let plain = params.get(1).iter().flatten().all(plain);
        require!(plain, "the fake GPU has no execution affinity, and shares no context with graphics");
        context.handle(gpu.create_context(flags, device)?);
    };
    cuCtxDestroy_v2(context: CUcontext as id) => gpu.destroy_context(context)?;
    cuCtxGetId(context: CUcontext as id, number: *mut u64 as out) since 12000
        => number.set(gpu.contexts[gpu.running_context(context)?].incarnation.unwrap_or(0));
    cuCtxGetCurrent(context: *mut CUcontext as out) => context.handle(gpu.current_context());
    cuCtxSetCurrent(context: CUcontext as id) => gpu.set_context(context)?;
    cuCtxPushCurrent_v2(context: CUcontext as id) => gpu.push_context(context)?;
    cuCtxPopCurrent_v2(context: *mut CUcontext as maybe) => context.handle(gpu.pop_context()?);
    cuCtxGetDevice(device: *mut CUdevice as out) => device.set(ordinal(gpu.running_context(0)?) as CUdevice);
    cuCtxSynchronize() => gpu.synchronize_context(0)?;
    cuCtxGetDevice_v2(device: *mut CUdevice as out, context: CUcontext as id)
        since 13000 => device.set(ordinal(gpu.running_context(context)?) as CUdevice);
    cuCtxSynchronize_v2(context: CUcontext as id) since 13000 => gpu.synchronize_context(context)?;
    cuCtxGetApiVersion(context: CUcontext as id, version: *mut c_uint as out)
        => version.set(gpu.running_context(context).map(|_| 3020)?);
    cuCtxGetFlags(flags: *mut c_uint as out) => flags.set(gpu.contexts[gpu.context()?].flags);
    cuCtxSetFlags(flags: c_uint) since 12010 => gpu.set_context_flags(gpu.context()?, flags)?;
    cuCtxGetLimit(value: *mut usize as out, limit: CUlimit) => value.set(gpu.limit(limit)?);
    cuCtxSetLimit(limit: CUlimit, value: usize) => gpu.set_limit(limit, value)?;
    cuCtxGetCacheConfig(config: *mut CUfunc_cache as out)
        => config.set(gpu.contexts[gpu.context()?].cache_config);
    cuCtxSetCacheConfig(config: CUfunc_cache) => {
        let key = gpu.context()?;
        require!(config.0 <= CU_FUNC_CACHE_PREFER_EQUAL.0, "unknown {config:?}");
        gpu.contexts[key].cache_config = config;
    };
    cuCtxGetStreamPriorityRange(least: *mut c_int as maybe, greatest: *mut c_int as maybe) => {
        gpu.context()?;
        least.set(PRIORITIES.0);
        greatest.set(PRIORITIES.1);
    };
    cuCtxEnablePeerAccess(peer: CUcontext as id, _flags: c_uint)
        => gpu.context_key(peer).and(no_peer_access(CUDA_ERROR_PEER_ACCESS_UNSUPPORTED))?;
    cuCtxDisablePeerAccess(peer: CUcontext as id)
        => gpu.context_key(peer).and(no_peer_access(CUDA_ERROR_PEER_ACCESS_NOT_ENABLED))?;
}
