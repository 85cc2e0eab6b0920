//! What a context keeps for the fast copy routes. Each part is made when a copy first needs it.

#![allow(unsafe_code, reason = "loads the built-in kernels, and gives up what is kept")]

mod backoff;
mod cores;
mod helpers;
mod pages;
mod ring;
mod rings;
mod workers;

use std::ffi::CStr;
use std::ptr;
use std::sync::{Mutex, OnceLock};

use cuda_sys::{CUfunction, CUmodule};
pub(crate) use helpers::Helpers;
pub(crate) use ring::{Ring, SLOTS, SMALL_COPY_BYTES};
pub(crate) use workers::Progress;

use super::state::State;
use super::{Api, Context, Handle, Object, call, lock};
use crate::Result;

#[derive(Default)]
pub(super) struct Staging {
    rings: Mutex<rings::Rings>,
    workers: Mutex<helpers::Availability>,
    /// INVARIANT: loaded until the context closes. `None` if the driver could not load it.
    kernels: OnceLock<Option<BuiltIn>>,
}

struct BuiltIn {
    module: Handle<CUmodule>,
    functions: [Handle<CUfunction>; 3],
}

impl BuiltIn {
    fn load(api: &Api, ptx: &CStr, names: [&CStr; 3]) -> Result<Self> {
        let (_entered, mut module) = (api.enter()?, ptr::null_mut());
        // SAFETY: it writes one local, and reads text that ends in a NUL.
        unsafe { call!(api, cuModuleLoadData(&mut module, ptx.as_ptr().cast())) }?;
        let function = |name: &CStr| {
            let mut function = ptr::null_mut();
            // SAFETY: it writes one local, and reads a C string.
            unsafe { call!(api, cuModuleGetFunction(&mut function, module, name.as_ptr())) }?;
            // SAFETY: the function was just found. If this fails, its first launch loads it, which
            // waits for the device.
            let _ = unsafe { call!(api, cuFuncLoad(function)) };
            Ok(Handle(function))
        };
        match names.map(function) {
            [Ok(a), Ok(b), Ok(c)] => Ok(Self { module: Handle(module), functions: [a, b, c] }),
            [Err(error), ..] | [_, Err(error), _] | [.., Err(error)] => {
                // SAFETY: nothing has used the module.
                unsafe { call!(api, cuModuleUnload(module)) }.and(Err(error))
            }
        }
    }
}

impl Context {
    /// The kernels `names` of `ptx`, which stay loaded while the context lives. `None` if the driver
    /// cannot load them.
    ///
    /// # Safety
    /// Every call must pass the same arguments, since all get the first one's kernels.
    pub(crate) unsafe fn built_in_kernels(
        &self,
        ptx: &CStr,
        names: [&CStr; 3],
    ) -> Option<[CUfunction; 3]> {
        let load = || BuiltIn::load(self.api(), ptx, names).ok();
        let loaded = self.state().staging.kernels.get_or_init(load).as_ref()?;
        Some(loaded.functions.map(|function| function.0))
    }
}

impl State {
    /// Gives up the rings and threads that no copy is using.
    pub(super) fn release_staging(&self) {
        self.retire_rings();
        let workers = lock(&self.staging.workers).take_idle();
        workers.into_iter().for_each(workers::WorkerPool::join);
    }

    /// The threads are left to end by themselves. This may run in a thread-local's destructor, where
    /// a join can deadlock: Windows runs those under a lock that an ending thread needs too.
    pub(super) fn close_staging(&mut self) {
        self.retire_rings();
        if let Some(Some(BuiltIn { module: handle, .. })) = self.staging.kernels.take() {
            // SAFETY: it is ours, and only work on our streams has used it.
            unsafe { self.retire(Object::Module { handle, bytes: 0 }, self.submitted()) };
        }
    }

    fn retire_rings(&self) {
        let idle = lock(&self.staging.rings).take_idle();
        for (object, uses) in idle.into_iter().map(Ring::into_parts) {
            // SAFETY: the ring owned the object, and knew its last uses.
            unsafe { self.retire(object, uses) };
        }
    }
}
