//! Libraries: code that belongs to no context, and becomes a module in each one that uses it.

use std::collections::BTreeMap;
use std::ffi::CString;

use cuda_sys::*;

use super::module::parse;
use crate::model::{Id, Kind};
use crate::report::{Outcome, Refusal};
use crate::state::State;

pub struct Library {
    text: String,
    /// By the key of their context.
    modules: BTreeMap<usize, Id>,
}

impl State {
    /// `text` is `None` for a binary that holds no PTX.
    pub fn load_library(&mut self, text: Option<String>) -> Outcome<Id> {
        let ptx = parse(text.as_deref())?;
        self.check_versions(&ptx)?;
        let library = self.create(Kind::Library, "library", 0);
        for entry in &ptx.entries {
            let kernel = self.create(Kind::Kernel, format!("kernel `{}`", entry.name), 0);
            self.attach(kernel, library);
            self.kernel_names.insert(kernel, CString::new(&*entry.name).unwrap_or_default());
        }
        let text = text.unwrap_or_default();
        self.libraries.insert(library, Library { text, modules: BTreeMap::new() });
        Ok(library)
    }

    pub fn unload_library(&mut self, library: Id) -> Outcome {
        self.releasable(library, Kind::Library)?;
        for module in self.libraries[&library].modules.clone().into_values() {
            if self.registry.live.contains_key(&module) {
                self.stall_for_release(self.registry[module].device);
                self.check_idle(module, &self.queues.host.clone());
                self.erase(module, self.calls.current);
            }
        }
        self.erase(library, self.calls.current);
        Ok(())
    }

    pub fn library_kernels(&self, library: Id) -> Outcome<&[Id]> {
        Ok(&self.registry.get(library, Kind::Library)?.parts)
    }

    pub fn find_kernel(&self, library: Id, symbol: &str) -> Outcome<Id> {
        let mut kernels = self.library_kernels(library)?.iter().copied();
        kernels.find(|id| self.kernel_names[id].as_bytes() == symbol.as_bytes()).ok_or_else(|| {
            Refusal::new(CUDA_ERROR_NOT_FOUND, format!("the library has no `{symbol}`"))
        })
    }

    pub fn kernel_library(&self, kernel: Id) -> Outcome<Id> {
        Ok(self.registry.get(kernel, Kind::Kernel)?.whole.unwrap_or_default())
    }

    /// The library's module in the current context, which is loaded when it is first needed.
    pub fn library_module(&mut self, id: Id) -> Outcome<Id> {
        self.registry.get(id, Kind::Library)?;
        let (key, library) = (self.context()?, &self.libraries[&id]);
        if let Some(&module) = library.modules.get(&key).filter(|&&it| self.module(it).is_ok()) {
            return Ok(module);
        }
        let module = self.load_module(Some(library.text.clone()))?;
        self.record(module).borrowed = true;
        self.libraries.entry(id).and_modify(|library| _ = library.modules.insert(key, module));
        Ok(module)
    }

    /// The kernel's function in the current context.
    pub fn kernel_function(&mut self, kernel: Id) -> Outcome<Id> {
        let module = self.library_module(self.kernel_library(kernel)?)?;
        self.find_function(module, &self.kernel_names[&kernel].to_string_lossy())
    }

    /// For the calls that take a library's kernel in place of a function.
    pub fn as_function(&mut self, id: Id) -> Outcome<Id> {
        if self.kernel_names.contains_key(&id) { self.kernel_function(id) } else { Ok(id) }
    }
}
