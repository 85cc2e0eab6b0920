//! All that is known of one module, whichever form it came in.

use std::collections::HashMap;

use super::binary::Binary;
use super::names::{full_name, split_list};
use super::notes::{self, Note};
use super::ptx::{Entry, Ptx, PtxError};
use super::reference::Reference;
use super::{Names, Parameter, source_name};

/// A module's kernels and globals.
#[derive(Debug, Default)]
pub struct Declarations {
    pub kernels: Names,
    pub globals: Names,
    /// The globals that are legacy references, by symbol.
    pub references: HashMap<String, Reference>,
    pub ptx: Option<Ptx>,
    /// Each kernel's place in `ptx.entries`.
    entries: HashMap<String, usize>,
    /// Each kernel's `Note::Signature`.
    probes: HashMap<String, String>,
}

impl Declarations {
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
            let known = |name| declared.kernels.contains(name) || declared.globals.contains(name);
            for symbol in symbols.iter().filter(|symbol| !known(symbol.name)).collect::<Vec<_>>() {
                if symbol.is_kernel {
                    declared.kernels.push(symbol.name);
                } else {
                    declared.add_global(symbol.name, symbol.initial);
                }
            }
        }
        if let Some(text) = binary.ptx.last() {
            // PTX that cannot be read costs only the checks that it would have added.
            _ = declared.add_ptx(&String::from_utf8_lossy(text));
        }
        declared
    }

    fn add_global(&mut self, symbol: &str, initial: &[u8]) {
        self.globals.push(symbol);
        self.references
            .extend(Reference::read(initial).map(|reference| (symbol.to_owned(), reference)));
    }

    fn add_ptx(&mut self, text: &str) -> Result<(), PtxError> {
        let ptx = Ptx::parse(text)?;
        for (at, entry) in ptx.entries.iter().enumerate() {
            self.entries.insert(entry.name.clone(), at);
            if !self.kernels.contains(&entry.name) {
                self.kernels.push(&entry.name);
            }
        }
        for global in &ptx.globals {
            if !self.globals.contains(&global.name) {
                self.add_global(
                    &global.name,
                    global.initial.first().map_or(&[], |(_, bytes)| bytes),
                );
            }
        }
        for note in notes::read(text) {
            match note {
                Note::Signature { symbol, probe } => {
                    _ = self.probes.insert(symbol.to_owned(), probe.to_owned())
                }
                Note::Alias { symbol, name } => self.kernels.alias(name, symbol),
            }
        }
        self.ptx = Some(ptx);
        Ok(())
    }

    /// A kernel as the PTX declares it.
    pub fn entry(&self, symbol: &str) -> Option<&Entry> {
        self.ptx.as_ref()?.entries.get(*self.entries.get(symbol)?)
    }

    /// A kernel's demangled parameter types, unless it has C linkage and no probe has seen it.
    pub fn cpp_types(&self, symbol: &str) -> Option<Vec<String>> {
        let probed =
            |probe: &String| Some((*split_list(&source_name(probe), '>')?.1.first()?).to_owned());
        let function =
            self.probes.get(symbol).and_then(probed).unwrap_or_else(|| full_name(symbol));
        let (_, types) = split_list(&function, ')')?;
        Some(types.into_iter().filter(|&name| name != "void").map(str::to_owned).collect())
    }

    /// A kernel's parameters. `sizes` is asked for their sizes if there is no PTX. `None` if
    /// nothing tells them.
    pub fn parameters<E>(
        &self,
        symbol: &str,
        sizes: impl FnOnce() -> Result<Option<Vec<usize>>, E>,
    ) -> Result<Option<Vec<Parameter>>, E> {
        let declared: Option<Vec<_>> = match self.entry(symbol) {
            Some(entry) => Some(entry.params.iter().map(Parameter::from_ptx).collect()),
            None => sizes()?.map(|sizes| sizes.into_iter().map(Parameter::sized).collect()),
        };
        Ok(match (declared, self.cpp_types(symbol)) {
            (Some(declared), Some(types)) if declared.len() == types.len() => Some(
                declared
                    .into_iter()
                    .zip(types)
                    .map(|(declared, name)| declared.with_cpp(&name))
                    .collect(),
            ),
            (None, Some(types)) => types.iter().map(|name| Parameter::from_cpp(name)).collect(),
            (declared, _) => declared,
        })
    }

    /// The symbols of the legacy references that a kernel uses. With no PTX to tell, that is all.
    pub fn references_of(&self, symbol: &str) -> Vec<&str> {
        let mut used: Vec<_> = match (&self.ptx, self.entry(symbol)) {
            _ if self.references.is_empty() => Vec::new(),
            (Some(ptx), Some(entry)) => ptx
                .reachable_globals(entry)
                .into_iter()
                .map(|at| ptx.globals[at].name.as_str())
                .collect(),
            _ => self.references.keys().map(String::as_str).collect(),
        };
        used.retain(|&symbol| self.references.contains_key(symbol));
        used.sort_unstable();
        used
    }
}
