//! Modules: real PTX, read for its kernels and globals.

use std::ffi::CString;
use std::sync::{Arc, Mutex, OnceLock};

use cuda_sys::*;

use crate::interpreter::{Code, Program};
use crate::model::{Block, Bytes, Id, Kind};
use crate::report::{Outcome, Refusal};
use crate::state::State;
use cuda_ptx::ptx::{Entry, Ptx, Space, Variable};
use cuda_ptx::source_name;

pub struct Module {
    pub code: Arc<Code>,
    pub functions: Vec<Id>,
    pub globals: Vec<Global>,
    pub constant_bytes: usize,
    /// The architecture that the PTX targets: 52 for `sm_52`.
    pub target: i32,
}

pub struct Global {
    pub symbol: String,
    source_name: OnceLock<String>,
    pub block: Id,
}

impl Global {
    pub fn source_name(&self) -> &str {
        self.source_name.get_or_init(|| source_name(&self.symbol))
    }
}

pub struct Function {
    pub module: Id,
    pub entry: Entry,
    pub symbol: CString,
    source_name: OnceLock<Arc<str>>,
    /// It is decoded when it is first needed.
    pub program: OnceLock<Outcome<Arc<Mutex<Program>>>>,
    /// `None` until it is set.
    pub max_dynamic_shared_bytes: Option<i32>,
    pub carveout: i32,
}

impl Function {
    pub fn source_name(&self) -> &Arc<str> {
        self.source_name.get_or_init(|| source_name(&self.entry.name).into())
    }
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
pub fn parse(text: Option<&str>) -> Outcome<Arc<Ptx>> {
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
        let (target, constant_bytes) =
            (self.check_versions(&ptx)?, self.check_sizes(&ptx, device)?);
        self.stall(device);

        let (id, mut globals) = (self.create(Kind::Module, "module", device), Vec::new());
        for variable in &ptx.globals {
            let symbol = variable.name.clone();
            let block = self.allocate(Kind::Global, symbol.clone(), device, variable.size_bytes)?;
            self.attach(block, id);
            globals.push(Global { symbol, source_name: OnceLock::new(), block });
        }
        let blocks = globals.iter().map(|global| global.block).collect();
        let code = Arc::new(Code { text: text.unwrap_or_default(), ptx, globals: blocks });
        for (variable, &block) in code.ptx.globals.iter().zip(&code.globals) {
            let (bytes, constant) =
                (first_contents(variable, &code), variable.space == Space::Constant);
            self.blocks.insert(block, Block { bytes, constant, ..Block::default() });
        }
        let functions =
            code.ptx.entries.iter().map(|entry| self.add_kernel(entry, id, device)).collect();
        self.modules.insert(id, Module { code, functions, globals, constant_bytes, target });
        Ok(id)
    }

    fn add_kernel(&mut self, entry: &Entry, module: Id, device: usize) -> Id {
        let id = self.create(Kind::Function, entry.name.clone(), device);
        self.attach(id, module);
        let function = Function {
            module,
            symbol: CString::new(entry.name.as_str()).unwrap_or_default(),
            source_name: OnceLock::new(),
            entry: entry.clone(),
            program: OnceLock::new(),
            max_dynamic_shared_bytes: None,
            carveout: -1,
        };
        self.functions.insert(id, function);
        id
    }

    /// Gives the architecture that `ptx` targets.
    pub(super) fn check_versions(&self, ptx: &Ptx) -> Outcome<i32> {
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

    /// Gives the size of its constants.
    fn check_sizes(&self, ptx: &Ptx, device: usize) -> Outcome<usize> {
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
        Ok(constant_bytes)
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

fn first_contents(variable: &Variable, code: &Code) -> Bytes {
    let mut bytes = Bytes::device(variable.size_bytes, 0);
    variable.initial.iter().for_each(|(offset, run)| bytes.write(*offset, run));
    for relocation in &variable.relocations {
        let address = code.address(relocation.symbol).wrapping_add(relocation.addend);
        bytes.write(relocation.offset_bytes, &address.to_le_bytes()[relocation.bytes.clone()]);
    }
    bytes
}

fn not_found(symbol: &str) -> Refusal {
    Refusal::new(CUDA_ERROR_NOT_FOUND, format!("the module has no `{symbol}`"))
}
