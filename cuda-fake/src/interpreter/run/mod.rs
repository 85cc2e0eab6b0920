//! Runs a launch.
//!
//! A block runs to its end before the next starts, and within it each warp runs until it must wait. A
//! warp that only polls gives way, first to other warps and then to other blocks. The schedule is the
//! same on every run.

mod access;
mod async_copy;
mod atomic;
mod barrier;
mod block;
mod built_in;
mod call;
mod collective;
mod compute;
mod decimal;
mod findings;
mod global;
mod leftovers;
mod locate;
mod printf;
mod races;
mod registers;
mod surface;
mod texture;
mod turn;
mod warp;

use std::collections::VecDeque;
use std::sync::Arc;

pub use built_in::is_built_in;

use super::Program;
use super::memory::Meter;
use super::op::Function;
use super::race::Releases;
use crate::launch::Run;
use crate::model::{Clock, Id, Origin};
use crate::report::Outcome;
use crate::state::State;
use block::Resident;
use findings::Findings;
use global::GlobalMemory;

/// All that the blocks of a launch share.
struct Grid<'a> {
    state: &'a mut State,
    program: &'a mut Program,
    run: &'a Run,
    device: usize,
    kernel: Arc<Function>,
    memory: GlobalMemory,
    releases: Releases,
    findings: Findings,
    meter: Meter,
    /// The work done since a block last ended.
    steps: u64,
    /// What the clock registers read.
    nanoseconds: u64,
    /// How many atomics have changed memory, which may be what another warp is polling for.
    signals: u64,
    workspace: Option<Id>,
}

impl State {
    /// Runs the kernel's own PTX. What it does wrong is reported, and a fault ends it.
    pub fn interpret(
        &mut self,
        run: &Run,
        program: &mut Program,
        origin: &Origin,
        after: &Clock,
    ) -> Outcome {
        let kernel = program.function(program.kernel)?.expect("a program has its kernel");
        let mut grid = Grid {
            state: self,
            program,
            run,
            device: origin.device,
            kernel,
            memory: GlobalMemory::default(),
            releases: Releases::default(),
            findings: Findings::default(),
            meter: Meter::default(),
            steps: 0,
            nanoseconds: 0,
            signals: 0,
            workspace: None,
        };
        let outcome = grid.run_blocks();
        if outcome.is_ok() {
            grid.check_leftovers();
        }
        for finding in grid.findings.take() {
            grid.state.report(origin, &finding);
        }
        grid.write_back(origin, after);
        outcome
    }
}

impl Grid<'_> {
    fn run_blocks(&mut self) -> Outcome {
        let blocks = self.run.size.grid.iter().map(|&side| u64::from(side)).product::<u64>();
        let most_resident = self.run.resident_blocks.max(1);
        let (mut unstarted, mut resident) = (0..blocks, VecDeque::<Resident>::new());
        // The registers of a block that has ended serve the next.
        let mut spare = Vec::new();
        let mut wanted = 1;
        loop {
            for number in unstarted.by_ref().take(wanted - resident.len()) {
                resident.push_back(Resident::new(self, number, std::mem::take(&mut spare)));
            }
            let before = resident.len();
            if before == 0 {
                return Ok(());
            }
            for _ in 0..before {
                let mut block = resident.pop_front().expect("it was counted");
                if block.run(self)? {
                    (spare, self.steps) = (block.into_warps(), 0);
                } else {
                    resident.push_back(block);
                }
            }
            // All are polling, so they wait for a block that has not started. Doubling their number
            // finds it in linear time.
            wanted = if resident.len() == before {
                most_resident.min(2 * before)
            } else {
                resident.len().max(1)
            };
        }
    }
}
