//! Modules, globals, launches and the run-time compiler.

#[path = "../support/mod.rs"]
mod support;

mod arguments;
mod binaries;
mod cache;
mod costs;
mod failures;
mod formats;
mod forms;
mod globals;
mod graphs;
mod grids;
mod headers;
mod legacy;
mod linking;
mod names;
mod old_programs;
mod program;
mod ptx;
mod refusals;
mod signatures;
mod tools;
mod whole;

use cuda_tex::{Args, Grid, Kernel, Module, Result};
use support::Rig;

const BASIC_PTX: &str = include_str!("cu/basic.ptx");

impl Rig {
    /// `cu/basic.cu`.
    fn basic(&self) -> Module {
        self.context.load_ptx(BASIC_PTX).unwrap()
    }

    /// Launches one thread.
    fn run(&self, kernel: &Kernel, args: impl Args) -> Result<()> {
        self.run_grid(kernel, Grid::new([1], [1]), args)
    }

    fn run_grid(&self, kernel: &Kernel, grid: Grid, args: impl Args) -> Result<()> {
        // SAFETY: each test gives its kernel all the memory that it touches.
        unsafe { kernel.launch(&self.stream, grid, args) }
    }
}
