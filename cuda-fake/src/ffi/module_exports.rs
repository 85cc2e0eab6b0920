//! The exports for modules, libraries, the linker and kernels.

use std::ffi::{c_char, c_int, c_uint, c_void};

use cuda_sys::*;

use super::args::*;
use super::code_args::*;
use crate::model::Kind;

exports! { gpu;
    cuModuleLoadData(module: *mut CUmodule as out, ptx: *const c_void as image)
        => module.handle(gpu.load_module(gpu.best_ptx(ptx))?);
    cuModuleLoadDataEx(
        module: *mut CUmodule as out, ptx: *const c_void as image,
        count: c_uint, options: *mut CUjit_option as jit, values: *mut *mut c_void as jit,
    ) => module.handle(options.logged(&values, count, gpu.load_module(gpu.best_ptx(ptx)))?);
    cuModuleLoadFatBinary(module: *mut CUmodule as out, ptx: *const c_void as image)
        => module.handle(gpu.load_module(gpu.best_ptx(ptx))?);
    cuModuleLoad(module: *mut CUmodule as out, ptx: *const c_char as image_file)
        => module.handle(gpu.load_module(gpu.best_ptx(ptx))?);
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

    cuLibraryLoadData(
        library: *mut CUlibrary as out, ptx: *const c_void as image,
        options: *mut CUjit_option as jit, values: *mut *mut c_void as jit, count: c_uint,
        _hints: *mut CUlibraryOption, _hint_values: *mut *mut c_void, _hint_count: c_uint,
    ) since 12000 => library.handle(options.logged(&values, count, gpu.load_library(gpu.best_ptx(ptx)))?);
    cuLibraryLoadFromFile(
        library: *mut CUlibrary as out, ptx: *const c_char as image_file,
        options: *mut CUjit_option as jit, values: *mut *mut c_void as jit, count: c_uint,
        _hints: *mut CUlibraryOption, _hint_values: *mut *mut c_void, _hint_count: c_uint,
    ) since 12000 => library.handle(options.logged(&values, count, gpu.load_library(gpu.best_ptx(ptx)))?);
    cuLibraryUnload(library: CUlibrary as id) since 12000 => gpu.unload_library(library)?;
    cuLibraryGetKernel(kernel: *mut CUkernel as out, of: CUlibrary as id, name: *const c_char as text)
        since 12000 => kernel.handle(gpu.find_kernel(of, &name)?);
    cuLibraryGetModule(module: *mut CUmodule as out, of: CUlibrary as id)
        since 12000 => module.handle(gpu.library_module(of)?);
    cuLibraryGetGlobal(
        at: *mut CUdeviceptr as maybe, size: *mut usize as maybe,
        library: CUlibrary as id, name: *const c_char as text,
    ) since 12000 => {
        let global = gpu.library_module(library).and_then(|it| gpu.find_global(it, &name))?;
        at.set(global.0);
        size.set(global.1);
    };
    cuLibraryGetKernelCount(count: *mut c_uint as out, of: CUlibrary as id)
        since 12040 => count.set(gpu.library_kernels(of)?.len() as c_uint);
    cuLibraryEnumerateKernels(found: *mut CUkernel as list, count: c_uint, of: CUlibrary as id)
        since 12040 => found.fill(count as usize, gpu.library_kernels(of)?.iter().copied().map(handle));
    cuKernelGetFunction(function: *mut CUfunction as out, kernel: CUkernel as id)
        since 12000 => function.handle(gpu.kernel_function(kernel)?);
    cuKernelGetLibrary(library: *mut CUlibrary as out, kernel: CUkernel as id)
        since 12050 => library.handle(gpu.kernel_library(kernel)?);
    cuKernelGetName(name: *mut *const c_char as out, kernel: CUkernel as id)
        since 12030 => name.set(gpu.kernel_library(kernel).map(|_| gpu.kernel_names[&kernel].as_ptr())?);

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
    cuLinkAddFile_v2(
        linker: CUlinkState as id, kind: CUjitInputType, ptx: *const c_char as image_file,
        _count: c_uint, _options: *mut CUjit_option, _values: *mut *mut c_void,
    ) => if kind != CU_JIT_INPUT_LIBRARY { gpu.add_to_link(linker, gpu.best_ptx(ptx))? };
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
    cuFuncSetCacheConfig(function: CUfunction as id, _hint: CUfunc_cache) => gpu.function(function)?;
    cuFuncGetModule(module: *mut CUmodule as out, function: CUfunction as id)
        => module.handle(gpu.function(function)?.module);
    cuOccupancyAvailableDynamicSMemPerBlock(
        bytes: *mut usize as out, function: CUfunction as id, blocks: c_int, threads: c_int,
    ) => bytes.set(gpu.spare_shared_bytes(function, blocks, threads)?);
    cuOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
        blocks: *mut c_int as out, function: CUfunction as id, threads: c_int, shared_bytes: usize,
        _caching: c_uint,
    ) => blocks.set(gpu.resident_blocks(function, threads.max(0) as usize, shared_bytes)? as c_int);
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
}
