//! The two compilers, behind one interface.

pub(crate) mod nvcc;
mod nvrtc;

use std::path::PathBuf;

use crate::Result;
use crate::cache::Inputs;
use crate::compiler::Compiler;
use crate::unit::Unit;

pub(crate) const RELOCATABLE: &str = "-rdc=true";

/// One run of a compiler over a unit.
#[derive(Clone, Copy)]
pub(crate) struct Job<'a> {
    /// Lines that follow the source.
    pub appended: &'a str,
    /// Kernels to instantiate, whose symbols are wanted.
    pub expressions: &'a [String],
    /// Only those symbols are wanted, and no code.
    pub names_only: bool,
}

/// What a run gave. All but the log is empty if it failed.
#[derive(Default)]
pub(crate) struct Output {
    pub succeeded: bool,
    pub log: String,
    pub ptx: String,
    pub cubin: Vec<u8>,
    /// The symbol of each expression.
    pub lowered: Vec<String>,
}

/// A compiler that is set up for one unit.
pub(crate) trait Backend {
    fn run(&mut self, job: Job<'_>) -> Result<Output>;

    /// Changes what would get past the failure that `log` reports. False if nothing would.
    fn adapt(&mut self, log: &str) -> Result<bool>;

    /// Adds an option that both compilers have. False if it is there already.
    fn add_option(&mut self, option: &str) -> bool;

    /// The folders in which it looks for headers.
    fn searched(&self) -> Vec<PathBuf>;

    /// Adds the files that the runs so far depend on.
    fn add_inputs(&mut self, inputs: &mut Inputs);
}

pub(crate) fn start<'a>(
    compiler: &'a Compiler,
    unit: &'a Unit<'a>,
    target: &'a str,
) -> Result<Box<dyn Backend + 'a>> {
    Ok(match &compiler.path {
        Some(path) if compiler.is_nvcc => Box::new(nvcc::Session::new(path, unit, target)?),
        _ => Box::new(nvrtc::Session::new(compiler, unit, target)?),
    })
}

/// The target whose PTX a target's cubin is made from.
fn virtual_target(target: &str) -> String {
    target.replace("sm_", "compute_")
}

/// Adds an option unless it is there, and says whether it was not.
fn add_new(options: &mut Vec<String>, option: &str) -> bool {
    let is_new = options.iter().all(|known| known != option);
    options.extend(is_new.then(|| option.to_owned()));
    is_new
}
