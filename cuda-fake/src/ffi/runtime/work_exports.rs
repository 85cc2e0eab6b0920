//! The runtime's exports for streams, events, libraries and launches.

use std::ffi::{c_char, c_int, c_uint, c_void};

use cuda_sys::*;

use crate::calls::LaunchSize;
use crate::ffi::args::*;
use crate::ffi::code_args::*;
use crate::model::Kind;
use crate::report::require;

fn launch_size(grid: dim3, block: dim3, shared_bytes: usize) -> LaunchSize {
    let [grid, block] = [grid, block].map(|sides| [sides.x, sides.y, sides.z]);
    LaunchSize { grid, block, shared_bytes: shared_bytes.try_into().unwrap_or(u32::MAX) }
}

exports! { runtime gpu;
    cudaStreamCreate(stream: *mut CUstream as out) => stream.handle(gpu.create_stream(0, 0)?);
    cudaStreamCreateWithFlags(stream: *mut CUstream as out, flags: c_uint)
        => stream.handle(gpu.create_stream(flags, 0)?);
    cudaStreamCreateWithPriority(stream: *mut CUstream as out, flags: c_uint, priority: c_int)
        => stream.handle(gpu.create_stream(flags, priority)?);
    cudaStreamDestroy(stream: CUstream as id) => gpu.destroy(stream, Kind::Stream)?;
    cudaStreamSynchronize(stream: CUstream as id) => gpu.await_stream(stream, true)?;
    cudaStreamQuery(stream: CUstream as id) => gpu.await_stream(stream, false)?;
    cudaStreamWaitEvent(stream: CUstream as id, event: CUevent as id, flags: c_uint)
        => gpu.stream_wait_event(stream, event, flags)?;
    cudaStreamGetFlags(stream: CUstream as id, flags: *mut c_uint as out)
        => flags.set(gpu.stream_state(stream)?.flags);
    cudaStreamGetPriority(stream: CUstream as id, priority: *mut c_int as out)
        => priority.set(gpu.stream_state(stream)?.priority);
    cudaLaunchHostFunc(stream: CUstream as id, with: cudaHostFn_t as host_function, data: *mut c_void)
        => gpu.launch_host_function(stream, with(data))?;
    cudaStreamAddCallback(
        stream: CUstream as id, with: cudaStreamCallback_t as stream_callback, data: *mut c_void,
        flags: c_uint,
    ) => {
        require!(flags == 0, "the flags must be 0");
        gpu.launch_host_function(stream, with(stream, cudaError_t, data))?;
    };

    cudaEventCreate(event: *mut CUevent as out) => event.handle(gpu.create_event(0)?);
    cudaEventCreateWithFlags(event: *mut CUevent as out, flags: c_uint)
        => event.handle(gpu.create_event(flags)?);
    cudaEventDestroy(event: CUevent as id) => gpu.destroy(event, Kind::Event)?;
    cudaEventRecord(event: CUevent as id, stream: CUstream as id) => gpu.record_event(event, stream)?;
    cudaEventSynchronize(event: CUevent as id) => gpu.await_event(event, true)?;
    cudaEventQuery(event: CUevent as id) => gpu.await_event(event, false)?;
    cudaEventElapsedTime(time: *mut f32 as out, start: CUevent as id, end: CUevent as id)
        => time.set(gpu.elapsed_time(start, end)?);

    cudaLibraryLoadData(
        library: *mut cudaLibrary_t as out, ptx: *const c_void as image,
        options: *mut cudaJitOption as runtime_jit, values: *mut *mut c_void as jit, count: c_uint,
        _hints: *mut cudaLibraryOption, _hint_values: *mut *mut c_void, _hint_count: c_uint,
    ) since 12080 => library.handle(options.logged(&values, count, gpu.load_library(gpu.best_ptx(ptx)))?);
    cudaLibraryLoadFromFile(
        library: *mut cudaLibrary_t as out, ptx: *const c_char as image_file,
        options: *mut cudaJitOption as runtime_jit, values: *mut *mut c_void as jit, count: c_uint,
        _hints: *mut cudaLibraryOption, _hint_values: *mut *mut c_void, _hint_count: c_uint,
    ) since 12080 => library.handle(options.logged(&values, count, gpu.load_library(gpu.best_ptx(ptx)))?);
    cudaLibraryUnload(library: cudaLibrary_t as id) since 12080 => gpu.unload_library(library)?;
    cudaLibraryGetKernel(
        kernel: *mut cudaKernel_t as out, of: cudaLibrary_t as id, name: *const c_char as text,
    ) since 12080 => kernel.handle(gpu.find_kernel(of, &name)?);
    cudaLibraryGetGlobal(
        at: *mut *mut c_void as maybe, size: *mut usize as maybe,
        library: cudaLibrary_t as id, name: *const c_char as text,
    ) since 12080 => {
        let global = gpu.library_module(library).and_then(|it| gpu.find_global(it, &name))?;
        at.handle(global.0);
        size.set(global.1);
    };
    cudaLaunchKernel(
        kernel: *const c_void as id, grid: dim3, block: dim3, args: *mut *mut c_void as params,
        shared_bytes: usize, on: CUstream as id,
    ) => gpu.launch(kernel, launch_size(grid, block, shared_bytes), on, args, false)?;
    cudaLaunchCooperativeKernel(
        kernel: *const c_void as id, grid: dim3, block: dim3, args: *mut *mut c_void as params,
        shared_bytes: usize, on: CUstream as id,
    ) => gpu.launch(kernel, launch_size(grid, block, shared_bytes), on, args, true)?;
}
