//! The exports for streams, events, launches and graphs.

use std::ffi::{c_int, c_uint, c_void};

use cuda_sys::*;

use super::args::*;
use super::code_args::*;
use crate::calls::LaunchSize;
use crate::model::{Kind, ordinal};
use crate::report::require;

exports! { gpu;
    cuStreamCreate(stream: *mut CUstream as out, flags: c_uint)
        => stream.handle(gpu.create_stream(flags, 0)?);
    cuStreamCreateWithPriority(stream: *mut CUstream as out, flags: c_uint, priority: c_int)
        => stream.handle(gpu.create_stream(flags, priority)?);
    cuStreamDestroy_v2(stream: CUstream as id) => gpu.destroy(stream, Kind::Stream)?;
    cuStreamSynchronize(stream: CUstream as id) => gpu.await_stream(stream, true)?;
    cuStreamQuery(stream: CUstream as id) => gpu.await_stream(stream, false)?;
    cuStreamWaitEvent(stream: CUstream as id, event: CUevent as id, flags: c_uint)
        => gpu.stream_wait_event(stream, event, flags)?;
    cuStreamGetCtx(stream: CUstream as id, context: *mut CUcontext as out) => {
        let (_, device) = gpu.stream(stream)?;
        context.handle(gpu.contexts[device].handle);
    };
    cuStreamGetDevice(stream: CUstream as id, device: *mut CUdevice as out)
        since 12080 => device.set(ordinal(gpu.stream(stream)?.1) as CUdevice);
    cuStreamGetFlags(stream: CUstream as id, flags: *mut c_uint as out)
        => flags.set(gpu.stream_state(stream)?.flags);
    cuStreamGetPriority(stream: CUstream as id, priority: *mut c_int as out)
        => priority.set(gpu.stream_state(stream)?.priority);
    cuStreamGetId(stream: CUstream as id, number: *mut u64 as out)
        since 12000 => number.set(gpu.stream(stream)?.0);
    cuLaunchHostFunc(stream: CUstream as id, with: CUhostFn as host_function, data: *mut c_void)
        => gpu.launch_host_function(stream, with(data))?;
    cuStreamAddCallback(
        stream: CUstream as id, with: CUstreamCallback as stream_callback, data: *mut c_void,
        flags: c_uint,
    ) => {
        require!(flags == 0, "the flags must be 0");
        gpu.launch_host_function(stream, with(stream, CUresult, data))?;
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

    cuLaunchKernel(
        function: CUfunction as id, gx: c_uint, gy: c_uint, gz: c_uint,
        bx: c_uint, by: c_uint, bz: c_uint, shared_bytes: c_uint,
        stream: CUstream as id, args: *mut *mut c_void as params, buffer: *mut *mut c_void as extra,
    ) => {
        let size = LaunchSize { grid: [gx, gy, gz], block: [bx, by, bz], shared_bytes };
        gpu.launch(function, size, stream, args.or(buffer)?, false)?;
    };
    cuLaunchKernelEx(
        how: *const CUlaunchConfig as read, function: CUfunction as id,
        args: *mut *mut c_void as params, buffer: *mut *mut c_void as extra,
    ) since 11080 => {
        require!(how.numAttrs == 0, "the fake GPU takes no launch attributes");
        let size = LaunchSize {
            grid: [how.gridDimX, how.gridDimY, how.gridDimZ],
            block: [how.blockDimX, how.blockDimY, how.blockDimZ],
            shared_bytes: how.sharedMemBytes,
        };
        gpu.launch(function, size, how.hStream.addr() as _, args.or(buffer)?, false)?;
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
    cuGraphUpload(exec: CUgraphExec as id, stream: CUstream as id)
        => gpu.working_stream(stream).and(gpu.own(exec, Kind::GraphExec))?;
    cuGraphDestroy(graph: CUgraph as id) => gpu.destroy(graph, Kind::Graph)?;
    cuGraphExecDestroy(exec: CUgraphExec as id) => gpu.destroy(exec, Kind::GraphExec)?;
}
