//! [`Module`], and finding things in it by name.

use std::collections::HashMap;
use std::fmt;
use std::sync::{Arc, Mutex};

use cuda_sys::CUmodule;

use super::bind::Bindings;
use super::function::Function;
use super::raw::RawModule;
use super::{Kernel, ModuleError, NameList};
use crate::context::lock;
use crate::copy::Allocation;
use crate::{Context, Error, Result};
use cuda_ptx::reference::Reference;
use cuda_ptx::{Declarations, Miss, Names, nested_symbol};

/// Loaded device code: kernels and globals, found by the names they have in the source.
///
/// Clones share the code and its globals. A [`Kernel`] or a [`Global`](crate::Global) keeps its
/// module loaded.
#[doc(alias = "CUmodule")]
#[derive(Clone)]
pub struct Module(pub(super) Arc<Loaded>);

pub(super) struct Loaded {
    pub raw: RawModule,
    pub declared: Declarations,
    pub bindings: Arc<Bindings>,
    /// The kernels that have been asked for, by symbol.
    functions: Mutex<HashMap<String, Arc<Function>>>,
}

impl Module {
    /// Takes over `raw`. `partly_known` says that it may have kernels which `declared` lacks.
    pub(super) fn new(
        raw: RawModule,
        mut declared: Declarations,
        partly_known: bool,
    ) -> Result<Self> {
        if partly_known || declared.kernels().symbols().is_empty() {
            for symbol in raw.kernel_symbols()? {
                declared.add_kernel(&symbol);
            }
        }
        for symbol in declared.kernels().symbols() {
            raw.function(symbol)?;
        }
        Ok(Self(Arc::new(Loaded {
            raw,
            declared,
            bindings: Arc::default(),
            functions: Mutex::default(),
        })))
    }

    /// The context that it is loaded in.
    #[inline]
    pub fn context(&self) -> &Context {
        self.0.raw.resource().context()
    }

    /// The raw handle, valid while the module has an owner.
    pub fn raw(&self) -> CUmodule {
        self.0.raw.handle()
    }

    /// Finds a kernel: `blur`, `ns::scale<float>`, an overload as `blur(const float*, int)`, or a
    /// mangled symbol.
    ///
    /// # Errors
    /// [`NotFound`](crate::ModuleError::NotFound) or [`Ambiguous`](crate::ModuleError::Ambiguous)
    /// unless `name` means one kernel. Each lists the names to try.
    #[doc(alias = "cuModuleGetFunction")]
    pub fn kernel(&self, name: &str) -> Result<Kernel> {
        let _current = self.context().api().make_current()?;
        let function = find("kernel", self.0.declared.kernels(), name, name, |symbol| {
            if let Some(function) = lock(&self.0.functions).get(symbol) {
                return Ok(Some(function.clone()));
            }
            let Some(raw) = self.0.raw.function(symbol)? else {
                return Ok(None);
            };
            let function = Arc::new(Function::new(&self.0, raw, symbol)?);
            Ok(Some(lock(&self.0.functions).entry(symbol.to_owned()).or_insert(function).clone()))
        })?;
        Ok(Kernel { module: self.clone(), function })
    }

    /// A global's declaration if it is a legacy reference, and its bytes.
    pub(super) fn locate(&self, name: &str) -> Result<(Option<Reference>, Allocation)> {
        let Loaded { raw, declared, .. } = &*self.0;
        find("global", declared.globals(), name, &nested_symbol(name), |symbol| {
            Ok(raw.global(symbol)?.map(|global| (declared.reference(symbol), global)))
        })
    }

    /// The names of its kernels, in order, as [`kernel`](Self::kernel) takes them.
    pub fn kernel_names(&self) -> Vec<String> {
        self.0.declared.kernels().list()
    }

    /// The names of its globals, in order.
    pub fn global_names(&self) -> Vec<String> {
        self.0.declared.globals().list()
    }
}

/// Gives `get` the symbol that `name` means, or `guess` if the module lists no symbols.
fn find<T>(
    what: &'static str,
    names: &Names,
    name: &str,
    guess: &str,
    get: impl FnOnce(&str) -> Result<Option<T>>,
) -> Result<T> {
    let symbol = match names.find(name) {
        Ok(symbol) => symbol,
        Err(Miss::Unknown(_)) if names.symbols().is_empty() => guess,
        Err(miss) => return Err(missed(what, name, miss)),
    };
    get(symbol)?.ok_or_else(|| missed(what, name, Miss::Unknown(names.list())))
}

fn missed(what: &'static str, name: &str, miss: Miss) -> Error {
    let name = name.to_owned();
    Error::Module(match miss {
        Miss::Unknown(mut known) => {
            known.retain(|other| *other != name);
            ModuleError::NotFound { what, name, known: NameList(known) }
        }
        Miss::Ambiguous(all) => ModuleError::Ambiguous { what, name, candidates: NameList(all) },
    })
}

impl fmt::Debug for Module {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Module")
            .field("context", self.context())
            .field("kernels", &self.kernel_names())
            .finish_non_exhaustive()
    }
}
