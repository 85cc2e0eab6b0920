//! Modules: real PTX, read for its kernels and globals.

use std::ffi::CString;
use std::sync::Arc;

use cuda_sys::*;

use crate::model::{Block, Bytes, Id, Kind};
use crate::report::{Outcome, Refusal};
use crate::state::State;
use cuda_ptx::ptx::{Entry, Ptx, Space};
use cuda_ptx::source_name;

pub struct Module {
    pub functions: Vec<Id>,
    pub globals: Vec<Global>,
    pub constant_bytes: usize,
    /// The architecture that the PTX targets: 52 for `sm_52`.
    pub target: i32,
}

pub struct Global {
    pub symbol: String,
    pub source_name: String,
    pub block: Id,
}

pub struct Function {
    pub module: Id,
    pub entry: Entry,
    pub symbol: CString,
    pub source_name: Arc<str>,
    pub max_dynamic_shared_bytes: i32,
    pub carveout: i32,
}

/// The newest PTX that a driver takes. PTX 8.n came with CUDA 12.n, but 12.6 and 12.7 kept to 8.5,
/// and 12.8 and 12.9 brought 8.7 and 8.8.
fn newest_isa(driver_version: i32) -> (u32, u32) {
    let version = driver_version.max(0) as u32;
    match (version / 1000, version % 1000 / 10) {
        (12, 6 | 7) => (8, 5),
        (12, minor @ 8..) => (8, minor - 1),
        (major, minor) => (major.saturating_sub(4), minor),
    }
}

/// `text` is `None` for a binary that holds no PTX.
pub fn parse(text: Option<&str>) -> Outcome<Ptx> {
    let reason = "the fake GPU runs only PTX, and this binary holds none";
    let text = text.ok_or_else(|| Refusal::new(CUDA_ERROR_NO_BINARY_FOR_GPU, reason))?;
    Ptx::parse(text).map_err(|error| Refusal::new(CUDA_ERROR_INVALID_PTX, error.to_string()))
}

impl State {
    /// Of a fatbin's PTX modules, the one for the newest architecture that this device can run.
    pub fn best_ptx(&self, mut texts: Vec<String>) -> Option<String> {
        if texts.len() > 1 {
            texts.sort_by_cached_key(|text| {
                Ptx::parse(text).ok().and_then(|ptx| self.check_versions(&ptx).ok())
            });
        }
        texts.pop()
    }

    pub fn load_module(&mut self, text: Option<String>) -> Outcome<Id> {
        let device = self.context()?;
        let ptx = parse(text.as_deref())?;
        let mut module = self.check_ptx(&ptx, device)?;
        self.stall(device);

        let id = self.create(Kind::Module, "module", device);
        for variable in ptx.globals {
            let name = source_name(&variable.name);
            let block = self.allocate(
                Kind::Global,
                format!("global `{name}`"),
                device,
                variable.size_bytes,
            )?;
            let mut bytes = Bytes::device(variable.size_bytes, 0);
            variable.initial.iter().for_each(|(offset, run)| bytes.write(*offset, run));
            self.blocks.insert(
                block,
                Block { bytes, constant: variable.space == Space::Constant, ..Block::default() },
            );
            self.attach(block, id);
            module.globals.push(Global { symbol: variable.name, source_name: name, block });
        }
        for entry in ptx.entries {
            let name = source_name(&entry.name);
            let function = self.create(Kind::Function, format!("kernel `{name}`"), device);
            self.attach(function, id);
            module.functions.push(function);
            self.functions.insert(
                function,
                Function {
                    module: id,
                    symbol: CString::new(entry.name.as_str()).unwrap_or_default(),
                    source_name: name.into(),
                    entry,
                    max_dynamic_shared_bytes: self
                        .settings
                        .value(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK),
                    carveout: -1,
                },
            );
        }
        self.modules.insert(id, module);
        Ok(id)
    }

    /// Gives the architecture that `ptx` targets.
    fn check_versions(&self, ptx: &Ptx) -> Outcome<i32> {
        let (ours, (major, minor)) = (newest_isa(self.settings.driver_version), ptx.version);
        if ptx.version > ours {
            let reason =
                format!("PTX {major}.{minor} is newer than this driver's {}.{}", ours.0, ours.1);
            return Err(Refusal::new(CUDA_ERROR_UNSUPPORTED_PTX_VERSION, reason));
        }
        let target =
            ptx.target.trim_matches(|c: char| !c.is_ascii_digit()).parse().unwrap_or(i32::MAX);
        if target > self.architecture() {
            let reason =
                format!("{} is newer than this device's sm_{}", ptx.target, self.architecture());
            return Err(Refusal::new(CUDA_ERROR_INVALID_PTX, reason));
        }
        Ok(target)
    }

    /// Gives the module with its lists still empty.
    fn check_ptx(&self, ptx: &Ptx, device: usize) -> Outcome<Module> {
        let target = self.check_versions(ptx)?;
        let bytes_in = |space| {
            let variables = ptx.globals.iter().filter(|variable| variable.space == space);
            variables.map(|variable| variable.size_bytes).fold(0, usize::saturating_add)
        };
        let constant_bytes = bytes_in(Space::Constant);
        if constant_bytes > self.settings.limit(CU_DEVICE_ATTRIBUTE_TOTAL_CONSTANT_MEMORY) {
            return Err(Refusal::new(
                CUDA_ERROR_INVALID_PTX,
                format!("{constant_bytes} bytes of constants are too many"),
            ));
        }
        self.check_room(device, bytes_in(Space::Global).saturating_add(constant_bytes))?;
        Ok(Module { functions: Vec::new(), globals: Vec::new(), constant_bytes, target })
    }

    /// 90 for compute capability 9.0.
    pub fn architecture(&self) -> i32 {
        10 * self.settings.value(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR)
            + self.settings.value(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR)
    }

    pub fn module(&self, id: Id) -> Outcome<&Module> {
        self.own(id, Kind::Module)?;
        Ok(&self.modules[&id])
    }

    pub fn function(&self, id: Id) -> Outcome<&Function> {
        self.own(id, Kind::Function)?;
        Ok(&self.functions[&id])
    }

    pub fn find_function(&self, module: Id, symbol: &str) -> Outcome<Id> {
        let mut functions = self.module(module)?.functions.iter().copied();
        functions
            .find(|id| self.functions[id].entry.name == symbol)
            .ok_or_else(|| not_found(symbol))
    }

    /// Gives the global's address and size.
    pub fn find_global(&self, module: Id, symbol: &str) -> Outcome<(u64, usize)> {
        let global = self.module(module)?.globals.iter().find(|global| global.symbol == symbol);
        let block = global.ok_or_else(|| not_found(symbol))?.block;
        Ok((block, self.registry[block].size))
    }
}

fn not_found(symbol: &str) -> Refusal {
    Refusal::new(CUDA_ERROR_NOT_FOUND, format!("the module has no `{symbol}`"))
}
