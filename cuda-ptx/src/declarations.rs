//! All that is known of one module, whichever form it came in.

use std::sync::Arc;

use super::binary::Binary;
use super::names::{parameter_types, probed_types};
use super::notes::{self, Note};
use super::ptx::{Entry, Ptx, PtxError};
use super::reference::Reference;
use super::{Names, Parameter, source_name};

/// A module's kernels and globals.
#[derive(Debug, Default)]
pub struct Declarations {
    kernels: Names,
    globals: Names,
    /// The module's PTX, if it has some that could be read.
    pub ptx: Option<Arc<Ptx>>,
    /// The format that `Program` wrote it in, if it states one.
    pub format: Option<u64>,
    /// For each of `globals`, how it was declared if it is a legacy reference.
    references: Vec<Option<Reference>>,
    has_references: bool,
    /// The PTX text, which is kept if there are references, to tell who uses them.
    text: String,
    /// For each of `kernels`.
    details: Vec<Details>,
}

#[derive(Debug, Default)]
struct Details {
    /// Its position in `Ptx::entries`.
    entry: Option<usize>,
    /// From its `Note::Signature`.
    probe: Option<String>,
    required_threads: Option<[u32; 3]>,
}

impl Declarations {
    /// Reads PTX text.
    ///
    /// # Errors
    /// If the text is not PTX.
    pub fn from_ptx(text: &str) -> Result<Self, PtxError> {
        let mut declared = Self::default();
        declared.add_ptx(text)?;
        Ok(declared)
    }

    /// A fatbin repeats its symbols for each architecture, so each is taken from the first part
    /// that has it.
    pub fn from_binary(binary: &Binary) -> Self {
        let mut declared = Self::default();
        for symbols in &binary.cubins {
            for symbol in symbols.iter().filter(|it| !declared.has(&it.name)).collect::<Vec<_>>() {
                if symbol.is_kernel {
                    let kernel = declared.push_kernel(&symbol.name);
                    declared.details[kernel].required_threads = symbol.required_threads;
                } else {
                    declared.add_global(&symbol.name, symbol.reference);
                }
            }
        }
        if let Some(text) = binary.ptx.last() {
            // PTX that cannot be read costs only the checks that it would have added.
            _ = declared.add_ptx(&String::from_utf8_lossy(text));
        }
        declared
    }

    /// The symbols of its kernels.
    pub fn kernels(&self) -> &Names {
        &self.kernels
    }

    /// The symbols of its variables.
    pub fn globals(&self) -> &Names {
        &self.globals
    }

    /// Whether a symbol is that of one of its kernels or variables.
    pub fn has(&self, symbol: &str) -> bool {
        self.kernels.position(symbol).or(self.globals.position(symbol)).is_some()
    }

    fn push_kernel(&mut self, symbol: &str) -> usize {
        self.details.push(Details::default());
        self.kernels.push(symbol)
    }

    /// Adds a kernel unless it is known, and gives its position.
    pub fn add_kernel(&mut self, symbol: &str) -> usize {
        self.kernels.position(symbol).unwrap_or_else(|| self.push_kernel(symbol))
    }

    fn add_global(&mut self, symbol: &str, reference: Option<Reference>) {
        self.globals.push(symbol);
        self.references.push(reference);
        self.has_references |= reference.is_some();
    }

    fn add_ptx(&mut self, text: &str) -> Result<(), PtxError> {
        let ptx = Ptx::parse(text)?;
        for (at, entry) in ptx.entries.iter().enumerate() {
            let kernel = self.add_kernel(&entry.name);
            self.details[kernel].entry = Some(at);
            self.details[kernel].required_threads = entry.required_threads;
        }
        for global in &ptx.globals {
            if self.globals.position(&global.name).is_none() {
                let initial = global.initial.first().and_then(|(_, bytes)| Reference::read(bytes));
                self.add_global(&global.name, initial);
            }
        }
        for note in notes::read(text) {
            match note {
                Note::Format(format) => self.format = self.format.max(Some(format)),
                Note::Signature { symbol, probe } => {
                    if let Some(kernel) = self.kernels.position(symbol) {
                        self.details[kernel].probe = Some(probe.to_owned());
                    }
                }
                Note::Alias { symbol, name } => self.kernels.alias(name, symbol),
            }
        }
        if self.has_references {
            text.clone_into(&mut self.text);
        }
        self.ptx = Some(ptx);
        Ok(())
    }

    fn details(&self, symbol: &str) -> Option<&Details> {
        self.details.get(self.kernels.position(symbol)?)
    }

    /// A kernel as the PTX declares it.
    pub fn entry(&self, symbol: &str) -> Option<&Entry> {
        self.ptx.as_ref()?.entries.get(self.details(symbol)?.entry?)
    }

    /// The one block shape that a kernel accepts, if it has one.
    pub fn required_threads(&self, symbol: &str) -> Option<[u32; 3]> {
        self.details(symbol)?.required_threads
    }

    /// How a global was declared, if it is a legacy reference.
    pub fn reference(&self, symbol: &str) -> Option<Reference> {
        self.references[self.globals.position(symbol)?]
    }

    /// A kernel's demangled parameter types, unless it has C linkage and no probe has seen it.
    pub fn cpp_types(&self, symbol: &str) -> Option<Vec<String>> {
        let probe = self.details(symbol).and_then(|details| details.probe.as_deref());
        probe.and_then(probed_types).or_else(|| parameter_types(symbol))
    }

    /// A kernel's parameters. `sizes` is asked for their sizes if there is no PTX. `None` if
    /// nothing tells them.
    ///
    /// # Errors
    /// Only what `sizes` gives.
    pub fn parameters<E>(
        &self,
        symbol: &str,
        sizes: impl FnOnce() -> Result<Option<Vec<usize>>, E>,
    ) -> Result<Option<Vec<Parameter>>, E> {
        let declared: Option<Vec<_>> = match self.entry(symbol) {
            Some(entry) => Some(entry.params.iter().map(Parameter::from_ptx).collect()),
            None => sizes()?.map(|sizes| sizes.into_iter().map(Parameter::sized).collect()),
        };
        // `I` starts a symbol's template arguments.
        let in_template = self.details(symbol).is_none_or(|details| details.probe.is_none())
            && symbol.contains('I')
            && source_name(symbol).ends_with('>');
        Ok(match (declared, self.cpp_types(symbol)) {
            (Some(declared), Some(types)) if declared.len() == types.len() => Some(
                declared
                    .into_iter()
                    .zip(types)
                    .map(|(declared, name)| declared.with_cpp(&name, in_template))
                    .collect(),
            ),
            (None, Some(types)) => types.iter().map(|name| Parameter::from_cpp(name)).collect(),
            (declared, _) => declared,
        })
    }

    /// The symbols of the legacy references that a kernel uses. With no PTX to tell, that is all.
    pub fn references_of(&self, symbol: &str) -> Vec<&str> {
        let mut used: Vec<&str> = match (&self.ptx, self.entry(symbol)) {
            _ if !self.has_references => Vec::new(),
            (Some(ptx), Some(entry)) => ptx
                .reachable_globals(&self.text, entry)
                .into_iter()
                .map(|at| &*ptx.globals[at].name)
                .collect(),
            _ => self.globals.symbols().iter().map(String::as_str).collect(),
        };
        used.retain(|symbol| self.reference(symbol).is_some());
        used.sort_unstable();
        used
    }
}
