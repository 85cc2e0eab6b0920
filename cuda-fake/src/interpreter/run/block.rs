//! A block, and the order in which its warps run.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::Grid;
use super::barrier::Barriers;
use super::turn::Turn;
use super::warp::Warp;
use crate::interpreter::WARP;
use crate::interpreter::memory::Region;
use crate::interpreter::race::{Access, BlockOrder};
use crate::report::Outcome;

/// All that the warps of a block share.
pub struct Block {
    /// Its place in the grid, x fastest.
    pub number: u64,
    /// For each of `Program::shared` up to the last that it has used.
    pub shared: Vec<Region>,
    pub order: BlockOrder,
    pub barriers: Barriers,
    /// By the address of a word, the threads that have stored what another had just stored there.
    pub duplicates: FxHashMap<u64, BTreeMap<usize, Access>>,
}

/// A block that has started.
pub struct Resident {
    pub block: Block,
    pub warps: Vec<Warp>,
}

impl Resident {
    pub fn new(grid: &mut Grid, number: u64, mut warps: Vec<Warp>) -> Self {
        let threads = grid.run.size.block.iter().product::<u32>() as usize;
        for index in warps.len()..threads.div_ceil(WARP) {
            warps.push(Warp::new(grid, index));
        }
        warps.iter_mut().for_each(|warp| warp.start(grid));
        let block = Block {
            number,
            shared: Vec::new(),
            order: BlockOrder::new(number as u32),
            barriers: Barriers::default(),
            duplicates: FxHashMap::default(),
        };
        Self { block, warps }
    }

    pub fn into_warps(self) -> Vec<Warp> {
        self.warps
    }

    /// True once it has ended, and false if it is polling for what another block will do.
    pub fn run(&mut self, grid: &mut Grid) -> Outcome<bool> {
        loop {
            let signals = grid.signals;
            for index in 0..self.warps.len() {
                self.warps[index].yielded = 0;
                while let Some(group) = self.warps[index].next_group() {
                    Turn::new(grid, &mut self.block, &mut self.warps[index], group).run()?;
                    self.release_barriers(grid);
                }
            }
            if self.warps.iter().all(|warp| warp.live == 0) {
                return Ok(true);
            }
            let polling = self.warps.iter().any(|warp| warp.yielded != 0);
            if polling && grid.signals == signals {
                return Ok(false);
            }
            if !polling && self.warps.iter().all(|warp| warp.runnable() == 0) {
                return Err(self.deadlock(grid));
            }
        }
    }
}
