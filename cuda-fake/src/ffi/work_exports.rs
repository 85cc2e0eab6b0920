//! The exports for devices, contexts, streams, events, modules, launches and graphs.

use std::ffi::{c_char, c_int, c_uint, c_void};

use cuda_sys::*;

use super::args::*;
use crate::calls::LaunchSize;
use crate::model::{Format, Kind};
use crate::report::require;

exports! { gpu;
    cuInit(flags: c_uint) => gpu.init(flags)?;
    cuDriverGetVersion(version: *mut c_int as out) => version.set(gpu.settings.driver_version);
    cuGetErrorString(status: CUresult, text: *mut *const c_char as out)
        => text.set(gpu.reasons.explain(status).as_ptr());
    cuDeviceGetCount(count: *mut c_int as out) => count.set(gpu.devices.len() as c_int);
    cuDeviceGet(device: *mut CUdevice as out, ordinal: c_int)
        => device.set(gpu.device(ordinal)? as CUdevice);
    cuDeviceGetName(name: *mut c_char as list, len: c_int, device: CUdevice) => {
        gpu.device(device)?;
        require!(len > 0, "there is no room for the name");
        name.text(len as usize, "cuda-tex fake GPU");
    };
    cuDeviceGetAttribute(value: *mut c_int as out, of: CUdevice_attribute, device: CUdevice)
        => value.set(gpu.device(device).map(|_| gpu.settings.value(of))?);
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
        active.set(gpu.is_active(device)?.into());
        flags.set(0);
    };
    cuCtxGetId(context: CUcontext as id, number: *mut u64 as out)
        since 12000 => number.set(gpu.context_id(context)?);
    cuCtxGetCurrent(context: *mut CUcontext as out) => context.handle(gpu.current_context());
    cuCtxSetCurrent(context: CUcontext as id) => gpu.set_context(context)?;
    cuCtxPushCurrent_v2(context: CUcontext as id) => gpu.push_context(context)?;
    cuCtxPopCurrent_v2(context: *mut CUcontext as maybe) => context.handle(gpu.pop_context()?);
    cuCtxGetDevice(device: *mut CUdevice as out) => device.set(gpu.ask_device()?);
    cuCtxSynchronize() => gpu.synchronize_context()?;

    cuStreamCreate(stream: *mut CUstream as out, flags: c_uint)
        => stream.handle(gpu.create_stream(flags)?);
    cuStreamDestroy_v2(stream: CUstream as id) => gpu.destroy(stream, Kind::Stream)?;
    cuStreamSynchronize(stream: CUstream as id) => gpu.await_stream(stream, true)?;
    cuStreamQuery(stream: CUstream as id) => gpu.await_stream(stream, false)?;
    cuStreamWaitEvent(stream: CUstream as id, event: CUevent as id, flags: c_uint)
        => gpu.stream_wait_event(stream, event, flags)?;
    cuStreamGetCtx(stream: CUstream as id, context: *mut CUcontext as out) => {
        let (_, device) = gpu.stream(stream)?;
        context.handle(gpu.devices[device].context);
    };
    cuStreamGetFlags(stream: CUstream as id, flags: *mut c_uint as out) => {
        let (stream, _) = gpu.stream(stream)?;
        flags.set(gpu.streams[&stream].flags);
    };

    cuEventCreate(event: *mut CUevent as out, flags: c_uint) => event.handle(gpu.create_event(flags)?);
    cuEventDestroy_v2(event: CUevent as id) => gpu.destroy(event, Kind::Event)?;
    cuEventRecord(event: CUevent as id, stream: CUstream as id) => gpu.record_event(event, stream)?;
    cuEventSynchronize(event: CUevent as id) => gpu.await_event(event, true)?;
    cuEventQuery(event: CUevent as id) => gpu.await_event(event, false)?;
    cuEventElapsedTime(time: *mut f32 as out, start: CUevent as id, end: CUevent as id)
        => time.set(gpu.elapsed_time(start, end)?);
    cuEventElapsedTime_v2(time: *mut f32 as out, start: CUevent as id, end: CUevent as id)
        since 12080 => time.set(gpu.elapsed_time(start, end)?);

    cuModuleLoadData(module: *mut CUmodule as out, ptx: *const c_void as image)
        => module.handle(gpu.load_module(gpu.best_ptx(ptx))?);
    cuModuleLoadDataEx(
        module: *mut CUmodule as out, ptx: *const c_void as image,
        count: c_uint, options: *mut CUjit_option as jit, values: *mut *mut c_void as jit,
    ) => {
        let loaded = gpu.load_module(gpu.best_ptx(ptx));
        options.write_logs(&values, count, loaded.as_ref().err().map_or("", |why| &why.reason));
        module.handle(loaded?);
    };
    cuModuleUnload(module: CUmodule as id) => gpu.destroy(module, Kind::Module)?;
    cuModuleGetFunction(
        function: *mut CUfunction as out, module: CUmodule as id, name: *const c_char as text,
    ) => function.handle(gpu.find_function(module, &name)?);
    cuModuleGetGlobal_v2(
        at: *mut CUdeviceptr as maybe, size: *mut usize as maybe,
        module: CUmodule as id, name: *const c_char as text,
    ) => {
        let global = gpu.find_global(module, &name)?;
        at.set(global.0);
        size.set(global.1);
    };
    cuModuleGetFunctionCount(count: *mut c_uint as out, module: CUmodule as id)
        since 12040 => count.set(gpu.module(module)?.functions.len() as c_uint);
    cuModuleEnumerateFunctions(found: *mut CUfunction as list, count: c_uint, module: CUmodule as id)
        since 12040 => found.fill(count as usize, gpu.module(module)?.functions.iter().copied().map(handle));

    cuLinkCreate_v2(
        _count: c_uint, _options: *mut CUjit_option, _values: *mut *mut c_void,
        linker: *mut CUlinkState as out,
    ) => linker.handle(gpu.create_linker()?);
    cuLinkAddData_v2(
        linker: CUlinkState as id, kind: CUjitInputType, ptx: *mut c_void as image, _size: usize,
        _name: *const c_char, _count: c_uint, _options: *mut CUjit_option, _values: *mut *mut c_void,
    ) => {
        // An archive holds only compiled code, so a kernel that calls into it cannot be run.
        if kind != CU_JIT_INPUT_LIBRARY {
            gpu.add_to_link(linker, gpu.best_ptx(ptx))?;
        }
    };
    cuLinkComplete(
        linker: CUlinkState as id, cubin: *mut *mut c_void as out, size: *mut usize as maybe,
    ) => {
        let linked = gpu.complete_link(linker)?;
        size.set(linked.len());
        cubin.set(linked.as_mut_ptr().cast());
    };
    cuLinkDestroy(linker: CUlinkState as id) => gpu.destroy(linker, Kind::Linker)?;

    cuFuncGetName(name: *mut *const c_char as out, function: CUfunction as id)
        since 12030 => name.set(gpu.function(function)?.symbol.as_ptr());
    cuFuncGetParamInfo(
        function: CUfunction as id, index: usize, offset: *mut usize as out, size: *mut usize as maybe,
    ) since 12040 => {
        let parameter = gpu.parameter(function, index)?;
        offset.set(parameter.0);
        size.set(parameter.1);
    };
    cuFuncLoad(function: CUfunction as id) since 12040 => gpu.function(function)?;
    cuFuncGetAttribute(value: *mut c_int as out, of: CUfunction_attribute, function: CUfunction as id)
        => value.set(gpu.function_attribute(function, of)?);
    cuFuncSetAttribute(function: CUfunction as id, of: CUfunction_attribute, value: c_int)
        => gpu.set_function_attribute(function, of, value)?;
    cuOccupancyMaxActiveBlocksPerMultiprocessor(
        blocks: *mut c_int as out, function: CUfunction as id, threads: c_int, shared_bytes: usize,
    ) => blocks.set(gpu.resident_blocks(function, threads.max(0) as usize, shared_bytes)? as c_int);
    cuOccupancyMaxPotentialBlockSize(
        blocks: *mut c_int as out, threads: *mut c_int as out, function: CUfunction as id,
        varying: CUoccupancyB2DSize as callback, fixed: usize, limit: c_int,
    ) => {
        let shared_bytes = |threads| varying.as_ref().map_or(fixed, |bytes| bytes(threads));
        let best = gpu.best_block(function, shared_bytes, limit)?;
        blocks.set(best.0);
        threads.set(best.1);
    };
    cuLaunchKernel(
        function: CUfunction as id, gx: c_uint, gy: c_uint, gz: c_uint,
        bx: c_uint, by: c_uint, bz: c_uint, shared_bytes: c_uint,
        stream: CUstream as id, args: *mut *mut c_void as params, extra: *mut *mut c_void,
    ) => {
        require!(extra.is_null(), "the fake GPU takes arguments only through `kernelParams`");
        let size = LaunchSize { grid: [gx, gy, gz], block: [bx, by, bz], shared_bytes };
        gpu.launch(function, size, stream, args, false)?;
    };
    cuLaunchKernelEx(
        how: *const CUlaunchConfig as read, function: CUfunction as id,
        args: *mut *mut c_void as params, extra: *mut *mut c_void,
    ) since 11080 => {
        require!(extra.is_null() && how.numAttrs == 0, "the fake GPU takes no `extra` or attributes");
        let size = LaunchSize {
            grid: [how.gridDimX, how.gridDimY, how.gridDimZ],
            block: [how.blockDimX, how.blockDimY, how.blockDimZ],
            shared_bytes: how.sharedMemBytes,
        };
        gpu.launch(function, size, how.hStream.addr() as _, args, false)?;
    };
    cuLaunchCooperativeKernel(
        function: CUfunction as id, gx: c_uint, gy: c_uint, gz: c_uint,
        bx: c_uint, by: c_uint, bz: c_uint, shared_bytes: c_uint,
        stream: CUstream as id, args: *mut *mut c_void as params,
    ) => {
        let size = LaunchSize { grid: [gx, gy, gz], block: [bx, by, bz], shared_bytes };
        gpu.launch(function, size, stream, args, true)?;
    };

    cuStreamBeginCapture_v2(stream: CUstream as id, mode: CUstreamCaptureMode)
        => gpu.begin_capture(stream, mode)?;
    cuStreamEndCapture(stream: CUstream as id, graph: *mut CUgraph as out) => {
        graph.handle(0);
        graph.handle(gpu.end_capture(stream)?);
    };
    cuStreamIsCapturing(stream: CUstream as id, status: *mut CUstreamCaptureStatus as out)
        => status.set(gpu.capture_status(stream)?);
    cuThreadExchangeStreamCaptureMode(mode: *mut CUstreamCaptureMode as swap)
        => mode.1.set(gpu.exchange_capture_mode(mode.0));
    cuGraphInstantiateWithFlags(exec: *mut CUgraphExec as out, graph: CUgraph as id, flags: u64)
        since 11040 => exec.handle(gpu.instantiate_graph(graph, flags)?);
    cuGraphLaunch(exec: CUgraphExec as id, stream: CUstream as id) => gpu.launch_graph(exec, stream)?;
    cuGraphDestroy(graph: CUgraph as id) => gpu.destroy(graph, Kind::Graph)?;
    cuGraphExecDestroy(exec: CUgraphExec as id) => gpu.destroy(exec, Kind::GraphExec)?;
}
