//! A kernel's decoded functions, and the places in the source that they came from.

use std::ops::Range;
use std::sync::Arc;

use cuda_ptx::ptx::{Body, Definition, Entry, Ptx, line_at};
use cuda_ptx::source_name;
use cuda_sys::{CUDA_ERROR_INVALID_PTX, CUDA_ERROR_NOT_SUPPORTED};
use rustc_hash::{FxHashMap, FxHashSet};

use super::decode::decode;
use super::memory::address;
use super::op::Function;
use crate::model::Id;
use crate::report::{Outcome, Refusal, ViolationKind};

/// How many paths of calls are told apart. Recursion can make any number of them.
const MAX_PATHS: usize = 1 << 20;
/// How many files a report follows a call through.
const MAX_FILES: usize = 8;

/// A loaded module.
pub struct Code {
    pub text: String,
    pub ptx: Arc<Ptx>,
    /// The memory of each of `ptx.globals`.
    pub globals: Vec<Id>,
}

impl Code {
    /// The address of a function, or of a variable in global or constant memory.
    pub fn address(&self, symbol: usize) -> u64 {
        match self.ptx.symbols[symbol].definition {
            Definition::Global(global) => self.globals[global],
            Definition::Alias(function) => address::of_function(function),
            _ => address::of_function(symbol),
        }
    }
}

/// An instruction, and the calls that led to it: a site, or with the top bit set a path.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Place(u32);

const PATH: u32 = 1 << 31;

/// One instruction of the text.
struct Site {
    offset: usize,
    location: Option<usize>,
    /// The compiler has made it of several lines, so its location is only that of the code before it.
    merged: bool,
}

struct Location {
    file: Arc<str>,
    line: u32,
    inlined_at: Option<usize>,
}

/// The entry of `Program::shared` that stands for the launch's dynamic shared memory.
pub(super) const DYNAMIC_SHARED: usize = 0;
/// The one for what the system keeps, zeroed. Cooperative groups of over 32 threads meet there.
pub(super) const RESERVED_SHARED: usize = 1;

#[derive(Default)]
pub(super) struct SharedVariable {
    pub name: String,
    pub size_bytes: usize,
}

pub struct Program {
    pub(super) code: Arc<Code>,
    pub(super) kernel: usize,
    functions: FxHashMap<usize, Arc<Function>>,
    pub(super) shared: Vec<SharedVariable>,
    /// The entry of `shared` for each of the module's symbols that has one.
    pub(super) shared_symbols: FxHashMap<usize, usize>,
    /// The lines that have been reported, so that launching it again adds nothing.
    pub(super) reported: FxHashSet<(ViolationKind, [String; 2])>,
    sites: Vec<Site>,
    locations: Vec<Location>,
    /// A site, and the call that it runs under.
    paths: Vec<(u32, Place)>,
    path_numbers: FxHashMap<(u32, Place), u32>,
}

impl Program {
    /// Decodes a kernel and all that it calls by name.
    pub fn new(code: Arc<Code>, entry: &Entry) -> Outcome<Self> {
        let kernel = entry.symbol;
        let mut program = Self {
            code,
            kernel,
            functions: FxHashMap::default(),
            shared: vec![SharedVariable::default(), SharedVariable::default()],
            shared_symbols: FxHashMap::default(),
            reported: FxHashSet::default(),
            sites: Vec::new(),
            locations: Vec::new(),
            paths: Vec::new(),
            path_numbers: FxHashMap::default(),
        };
        let function = program.function(kernel)?;
        let sizes = entry.params.iter().map(|param| param.size_bytes);
        if function.is_none_or(|function| !sizes.eq(function.param_bytes.iter().copied())) {
            let reason = format!("`{}` is defined twice", entry.name);
            return Err(Refusal::new(CUDA_ERROR_INVALID_PTX, reason));
        }
        if entry.required_cluster.is_some_and(|cluster| cluster != [1; 3]) {
            return Err(
                program.refuse(0, "the kernel has `__cluster_dims__`, and clusters are left out")
            );
        }
        Ok(program)
    }

    pub fn static_shared_bytes(&self) -> usize {
        self.shared.iter().map(|variable| variable.size_bytes).sum()
    }

    /// The parts of its arguments that the kernel can read, each with the argument's position.
    pub fn bytes_read(&self) -> Vec<(usize, Range<usize>)> {
        let kernel = &self.functions[&self.kernel];
        let mut parts = kernel.loaded_bytes.clone();
        for (index, (param, &size)) in kernel.params.iter().zip(&kernel.param_bytes).enumerate() {
            if param.is_some() {
                parts.push((index, 0..size));
            }
        }
        parts
    }

    /// `None` if the module defines no such function.
    pub(super) fn function(&mut self, symbol: usize) -> Outcome<Option<Arc<Function>>> {
        if let Some(function) = self.functions.get(&symbol) {
            return Ok(Some(function.clone()));
        }
        let (code, mut pending) = (self.code.clone(), vec![symbol]);
        while let Some(next) = pending.pop() {
            if self.functions.contains_key(&next) {
                continue;
            }
            let Some(body) = code.ptx.body(&code.text, next) else { continue };
            let body =
                body.map_err(|error| Refusal::new(CUDA_ERROR_INVALID_PTX, format!("PTX {error}")))?;
            let first_site = self.add_sites(&body);
            let function = decode(self, &body, next == self.kernel, first_site, &mut pending);
            let function = function.map_err(|(site, why)| self.refuse(site, &why))?;
            self.functions.insert(next, Arc::new(function));
        }
        Ok(self.functions.get(&symbol).cloned())
    }

    /// Gives each instruction a site, and one more to the function's end.
    fn add_sites(&mut self, body: &Body) -> u32 {
        let (first_site, first_location) = (self.sites.len() as u32, self.locations.len());
        let mut files = FxHashMap::default();
        // A debug build does not say where code is inlined, but it follows the line that calls it.
        let mut own_line = None;
        for (index, location) in body.locations.iter().enumerate() {
            let is_own = location.file == body.locations[0].file;
            let inlined_at = location.inlined_at.or(own_line.filter(|_| !is_own));
            if is_own && location.line > 0 {
                own_line = Some(index);
            }
            let name = || location.file.rsplit(['/', '\\']).next().unwrap_or_default().into();
            self.locations.push(Location {
                file: Arc::clone(files.entry(location.file).or_insert_with(name)),
                line: location.line,
                inlined_at: inlined_at.map(|at| first_location + at),
            });
        }
        let (mut offset, mut location) = (0, None);
        for instruction in &body.instructions {
            let exact = instruction.location.filter(|&at| body.locations[at].line > 0);
            (offset, location) =
                (instruction.offset, exact.map(|at| first_location + at).or(location));
            self.sites.push(Site { offset, location, merged: exact.is_none() });
        }
        self.sites.push(Site { offset, location, merged: true });
        first_site
    }

    fn refuse(&self, site: u32, why: &str) -> Refusal {
        let Site { offset, location, .. } = self.sites[site as usize];
        let statement = self.code.text[offset..].split(';').next().unwrap_or_default();
        let words = statement.split_whitespace().flat_map(|word| word.chars().chain([' ']));
        let statement = words.take(100).collect::<String>();
        let mut place = self.describe(Place(site));
        if location.is_some() {
            place += &format!(" (PTX line {})", line_at(&self.code.text, offset));
        }
        let reason = format!(
            "the fake GPU cannot run `{}` at {place} in kernel `{}`: {why}; give the kernel a \
             stand-in with `Gpu::stand_in`, or test it on a GPU",
            statement.trim_end(),
            source_name(&self.code.ptx.symbols[self.kernel].name),
        );
        Refusal::new(CUDA_ERROR_NOT_SUPPORTED, reason)
    }

    #[inline]
    pub(super) fn place(&mut self, site: u32, call: Option<Place>) -> Place {
        let Some(call) = call else { return Place(site) };
        if let Some(&number) = self.path_numbers.get(&(site, call)) {
            return Place(PATH | number);
        }
        if self.paths.len() == MAX_PATHS {
            return Place(site);
        }
        self.path_numbers.insert((site, call), self.paths.len() as u32);
        self.paths.push((site, call));
        Place(PATH | (self.paths.len() as u32 - 1))
    }

    fn split(&self, Place(place): Place) -> (&Site, Option<Place>) {
        if place & PATH == 0 {
            return (&self.sites[place as usize], None);
        }
        let (site, call) = self.paths[(place & !PATH) as usize];
        (&self.sites[site as usize], Some(call))
    }

    /// Whether `place` is known to come from just one line of the source.
    pub(super) fn is_one_line(&self, place: Place) -> bool {
        !self.split(place).0.merged
    }

    /// `file.cu:12`, and then the innermost line of each other file that the calls go on into.
    pub(super) fn describe(&self, place: Place) -> String {
        let calls = std::iter::successors(Some(place), |&place| self.split(place).1);
        let inlined = |place| {
            std::iter::successors(self.split(place).0.location, |&at| self.locations[at].inlined_at)
        };
        let mut lines: Vec<_> = calls.flat_map(inlined).map(|at| &self.locations[at]).collect();
        lines.retain(|location| location.line > 0);
        lines.dedup_by_key(|location| location.file.clone());
        if lines.is_empty() {
            return format!("PTX line {}", line_at(&self.code.text, self.split(place).0.offset));
        }
        if lines.len() > MAX_FILES {
            lines.drain(1..=lines.len() - MAX_FILES);
        }
        let lines: Vec<_> =
            lines.iter().rev().map(|at| format!("{}:{}", at.file, at.line)).collect();
        lines.join(" -> ")
    }
}
