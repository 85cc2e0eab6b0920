//! The driver's module, linker and function calls.

#![allow(unsafe_code, reason = "calls the driver's module functions")]

use std::ffi::{CStr, CString, c_void};
use std::ptr;
use std::sync::Arc;

use cuda_sys::{self as sys, CUfunction, CUfunction_attribute, CUjit_option, CUmodule};

use super::ModuleError;
use super::image::{Form, Image};
use crate::context::{Api, Handle, Object, Resource, call};
use crate::copy::Allocation;
use crate::layout::{Layout, Space};
use crate::{Context, Error, Result};

/// INVARIANT: `resource` keeps `handle` loaded.
pub(super) struct RawModule {
    /// Stands for all its globals: a launch reads it, and a copy to a global writes it.
    resource: Arc<Resource>,
    handle: Handle<CUmodule>,
}

/// INVARIANT: `handle` is a kernel of the module that `module` keeps loaded.
pub(super) struct RawFunction {
    module: Arc<Resource>,
    handle: Handle<CUfunction>,
}

/// Turns the failure that `status` stands for into `None`.
fn unless<T>(status: sys::CUresult, outcome: Result<T>) -> Result<Option<T>> {
    match outcome {
        Err(error) if error.status() == Some(status) => Ok(None),
        other => other.map(Some),
    }
}

/// Runs `compile` with two JIT options and their values, which stay valid until it returns, and
/// adds the log that they collect to an error about the code.
fn with_log<T>(
    compile: impl FnOnce(*mut CUjit_option, *mut *mut c_void) -> Result<T>,
) -> Result<T> {
    let mut log = vec![0_u8; 16 << 10];
    let mut options = [sys::CU_JIT_ERROR_LOG_BUFFER, sys::CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES];
    let mut values = [log.as_mut_ptr().cast(), ptr::without_provenance_mut(log.len() - 1)];
    compile(options.as_mut_ptr(), values.as_mut_ptr()).map_err(|error| {
        let log =
            CStr::from_bytes_until_nul(&log).unwrap_or_default().to_string_lossy().into_owned();
        let about_code = |status| {
            use sys::*;
            !log.is_empty()
                || [
                    CUDA_ERROR_INVALID_PTX,
                    CUDA_ERROR_INVALID_IMAGE,
                    CUDA_ERROR_NO_BINARY_FOR_GPU,
                    CUDA_ERROR_UNSUPPORTED_PTX_VERSION,
                ]
                .contains(&status)
        };
        match error {
            Error::Driver { call, status, fault: None, .. }
                if status != sys::CUDA_ERROR_OUT_OF_MEMORY && about_code(status) =>
            {
                ModuleError::Rejected { call, status, log }.into()
            }
            other => other,
        }
    })
}

/// Links relocatable code into a cubin.
pub(super) fn link(api: &Api, images: &[Image]) -> Result<Vec<u8>> {
    let _entered = api.enter()?;
    with_log(|options, values| {
        let mut state = ptr::null_mut();
        // SAFETY: it writes one local, and keeps the options, which outlive the state.
        unsafe { call!(api, cuLinkCreate_v2(2, options, values, &mut state)) }?;
        let add = |(index, image): (usize, &Image)| {
            let kind = match image.form {
                Form::Ptx => sys::CU_JIT_INPUT_PTX,
                Form::Cubin => sys::CU_JIT_INPUT_CUBIN,
                Form::Fatbin => sys::CU_JIT_INPUT_FATBINARY,
                Form::DeviceRuntime => sys::CU_JIT_INPUT_LIBRARY,
            };
            let name = CString::new(format!("part {}", index + 1)).unwrap_or_default();
            let (data, none) = (image.terminated(), ptr::null_mut::<c_void>());
            // Only text has its terminator counted.
            let size_bytes = data.len() - usize::from(image.form != Form::Ptx);
            // SAFETY: it only reads `name` and `data`, which `Image` has checked.
            unsafe {
                call!(
                    api,
                    cuLinkAddData_v2(
                        state,
                        kind,
                        data.as_ptr().cast_mut().cast(),
                        size_bytes,
                        name.as_ptr(),
                        0,
                        none.cast(),
                        none.cast()
                    )
                )
            }
        };
        let linked = images.iter().enumerate().try_for_each(add).and_then(|()| {
            let (mut cubin, mut size) = (ptr::null_mut(), 0);
            // SAFETY: it writes two locals.
            unsafe { call!(api, cuLinkComplete(state, &mut cubin, &mut size)) }?;
            // SAFETY: the state owns those bytes until it is destroyed.
            Ok(unsafe { std::slice::from_raw_parts(cubin.cast::<u8>(), size) }.to_vec())
        });
        // SAFETY: the state was made above and is not used again.
        unsafe { call!(api, cuLinkDestroy(state)) }.and(linked)
    })
}

impl RawModule {
    pub fn load(context: &Context, image: &Image) -> Result<Self> {
        let (api, mut raw, data) = (context.api(), ptr::null_mut(), image.terminated());
        // SAFETY: it writes one local and the log. By `Image`'s invariant it reads only `data`.
        let mut load = |options, values| unsafe {
            call!(api, cuModuleLoadDataEx(&mut raw, data.as_ptr().cast(), 2, options, values))
        };
        context.create(data.len(), || with_log(&mut load))?;
        let globals = image.declared.ptx.iter().flat_map(|ptx| &ptx.globals);
        let bytes = globals.fold(data.len(), |sum, global| sum.saturating_add(global.size_bytes));
        let handle = Handle(raw);
        // SAFETY: it has just been loaded in this context.
        let resource = unsafe { Resource::new(context, Object::Module { handle, bytes }) };
        Ok(Self { resource, handle })
    }

    #[inline]
    pub fn resource(&self) -> &Arc<Resource> {
        &self.resource
    }

    pub fn handle(&self) -> CUmodule {
        self.handle.0
    }

    fn api(&self) -> &Api {
        self.resource.context().api()
    }

    /// Finds a kernel and loads its code, so that its first launch does not stall the device.
    pub fn function(&self, symbol: &str) -> Result<Option<RawFunction>> {
        let (api, _current) = (self.api(), self.api().make_current()?);
        let (mut raw, Ok(name)) = (ptr::null_mut(), CString::new(symbol)) else {
            return Ok(None);
        };
        // SAFETY: it reads a C string and writes one local.
        let found =
            unsafe { call!(api, cuModuleGetFunction(&mut raw, self.handle.0, name.as_ptr())) };
        if unless(sys::CUDA_ERROR_NOT_FOUND, found)?.is_none() {
            return Ok(None);
        }
        // SAFETY: `raw` was just found.
        match unsafe { call!(api, cuFuncLoad(raw)) } {
            Ok(()) | Err(Error::Missing(_)) => {
                Ok(Some(RawFunction { module: self.resource.clone(), handle: Handle(raw) }))
            }
            Err(error) => Err(error),
        }
    }

    /// The bytes of a global.
    pub fn global(&self, symbol: &str) -> Result<Option<Allocation>> {
        let (api, _current) = (self.api(), self.api().make_current()?);
        let (mut address, mut size, Ok(name)) = (0, 0, CString::new(symbol)) else {
            return Ok(None);
        };
        // SAFETY: it reads a C string and writes two locals.
        let found = unsafe {
            call!(api, cuModuleGetGlobal_v2(&mut address, &mut size, self.handle.0, name.as_ptr()))
        };
        let layout = Layout::of_bytes(Space::Device, address, size);
        // SAFETY: the driver has said that those are the global's bytes, which last as the module does.
        let global = found.map(|()| unsafe { Allocation::from_raw(self.resource.clone(), layout) });
        unless(sys::CUDA_ERROR_NOT_FOUND, global)
    }

    /// The symbols of its kernels. A driver before CUDA 12.4 gives none.
    pub fn kernel_symbols(&self) -> Result<Vec<String>> {
        let (api, _current) = (self.api(), self.api().make_current()?);
        let mut count = 0;
        // SAFETY: it writes one local.
        match unsafe { call!(api, cuModuleGetFunctionCount(&mut count, self.handle.0)) } {
            Ok(()) if count > 0 => {}
            Ok(()) | Err(Error::Missing(_)) => return Ok(Vec::new()),
            Err(error) => return Err(error),
        }
        let mut functions = vec![ptr::null_mut(); count as usize];
        // SAFETY: it writes at most `count` handles.
        unsafe {
            call!(api, cuModuleEnumerateFunctions(functions.as_mut_ptr(), count, self.handle.0))
        }?;
        let symbol = |function| {
            let mut name = ptr::null();
            // SAFETY: it writes one local.
            unsafe { call!(api, cuFuncGetName(&mut name, function)) }?;
            // SAFETY: that is a C string which lives as long as the module.
            Ok(unsafe { CStr::from_ptr(name) }.to_string_lossy().into_owned())
        };
        functions.into_iter().map(symbol).collect()
    }
}

impl RawFunction {
    #[inline]
    pub fn handle(&self) -> CUfunction {
        self.handle.0
    }

    /// The resource of its module.
    #[inline]
    pub fn module(&self) -> &Arc<Resource> {
        &self.module
    }

    fn api(&self) -> &Api {
        self.module.context().api()
    }

    pub fn attribute(&self, attribute: CUfunction_attribute) -> Result<usize> {
        let (api, _current) = (self.api(), self.api().make_current()?);
        let mut value = 0;
        // SAFETY: it writes one local.
        unsafe { call!(api, cuFuncGetAttribute(&mut value, attribute, self.handle.0)) }?;
        Ok(value.max(0) as usize)
    }

    pub fn set_attribute(&self, attribute: CUfunction_attribute, value: i32) -> Result<()> {
        let (api, _current) = (self.api(), self.api().make_current()?);
        // SAFETY: it takes no pointer, and refuses a value that it does not know.
        unsafe { call!(api, cuFuncSetAttribute(self.handle.0, attribute, value)) }
    }

    /// The size of each parameter. `None` from a driver before CUDA 12.4.
    pub fn parameter_sizes(&self) -> Result<Option<Vec<usize>>> {
        let (api, _current) = (self.api(), self.api().make_current()?);
        let mut sizes = Vec::new();
        loop {
            let (mut offset, mut size) = (0, 0);
            // SAFETY: it writes two locals.
            let found = unsafe {
                call!(api, cuFuncGetParamInfo(self.handle.0, sizes.len(), &mut offset, &mut size))
            };
            match unless(sys::CUDA_ERROR_INVALID_VALUE, found) {
                Ok(Some(())) => sizes.push(size),
                Ok(None) => return Ok(Some(sizes)),
                Err(Error::Missing(_)) => return Ok(None),
                Err(error) => return Err(error),
            }
        }
    }

    pub fn active_blocks(&self, threads: i32, shared_bytes: usize) -> Result<usize> {
        let (api, _current) = (self.api(), self.api().make_current()?);
        let mut blocks = 0;
        // SAFETY: it writes one local.
        unsafe {
            call!(
                api,
                cuOccupancyMaxActiveBlocksPerMultiprocessor(
                    &mut blocks,
                    self.handle.0,
                    threads,
                    shared_bytes
                )
            )
        }?;
        Ok(blocks as usize)
    }

    pub fn best_block_threads(&self, shared_bytes: usize) -> Result<usize> {
        let (api, _current) = (self.api(), self.api().make_current()?);
        let (mut blocks, mut threads) = (0, 0);
        // SAFETY: it writes two locals.
        unsafe {
            call!(
                api,
                cuOccupancyMaxPotentialBlockSize(
                    &mut blocks,
                    &mut threads,
                    self.handle.0,
                    None,
                    shared_bytes,
                    0
                )
            )
        }?;
        Ok(threads as usize)
    }
}
