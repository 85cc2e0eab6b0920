//! Finds races between a kernel's threads.
//!
//! Each access is stamped with its thread and with its block's time, which moves on at every barrier,
//! warp sync and fence. `order` works out which stamps a thread is known to come after, and `shadow`
//! keeps the stamps for each byte. Two accesses race if they conflict and neither is after the other,
//! whichever happened to run first.

mod clock;
mod order;
mod shadow;

pub use order::{BlockOrder, Knowledge, Releases, View, WarpOrder};
pub use shadow::{Kind, Shadow, Verdict};

use super::WARP;
use super::program::Place;

/// Which threads an atomic or a fence is meant for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    Block,
    Device,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Strength {
    #[default]
    Plain,
    /// Through a texture, whose cache does not see the kernel's own writes.
    Texture,
    /// In global memory, the same as an atomic. In shared memory it can signal to another warp, but
    /// not stand in for `__syncwarp`.
    Volatile,
    Atomic(Scope),
}

impl Strength {
    const ALL: [Self; 5] = [
        Self::Plain,
        Self::Texture,
        Self::Volatile,
        Self::Atomic(Scope::Block),
        Self::Atomic(Scope::Device),
    ];

    /// `None` if other threads may not use the same bytes meanwhile.
    #[inline]
    pub fn scope(self) -> Option<Scope> {
        match self {
            Self::Plain | Self::Texture => None,
            Self::Volatile => Some(Scope::Block),
            Self::Atomic(scope) => Some(scope),
        }
    }
}

/// How far apart two threads are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Distance {
    SameThread,
    SameWarp,
    SameBlock,
    OtherBlock,
}

/// Where the parts of `Access::who` begin. Below the thread is the strength.
const THREAD_SHIFT: u32 = 8;
const WARP_SHIFT: u32 = THREAD_SHIFT + WARP.ilog2();
const BLOCK_SHIFT: u32 = 32;

#[derive(Clone, Copy, Default)]
pub struct Access {
    /// The block's number in the grid and the thread's in the block, in one word. The further apart two
    /// threads are, the higher the first bit in which their words differ.
    who: u64,
    /// From 1. An access at time 0 is none at all.
    pub time: u32,
    pub place: Place,
}

impl Access {
    /// An access by the first lane of a warp.
    fn new(block: u32, warp: usize, strength: Strength, time: u32, place: Place) -> Self {
        let strength = Strength::ALL.iter().position(|it| *it == strength).unwrap_or(0) as u64;
        Self {
            who: u64::from(block) << BLOCK_SHIFT | (warp as u64) << WARP_SHIFT | strength,
            time,
            place,
        }
    }

    /// The same, by another lane.
    #[inline]
    fn in_lane(self, lane: usize) -> Self {
        Self { who: self.who | (lane as u64) << THREAD_SHIFT, ..self }
    }

    #[inline]
    pub fn exists(&self) -> bool {
        self.time != 0
    }

    pub fn block(&self) -> u32 {
        (self.who >> BLOCK_SHIFT) as u32
    }

    pub fn thread(&self) -> usize {
        (self.who as u32 >> THREAD_SHIFT) as usize
    }

    pub fn lane(&self) -> usize {
        self.thread() % WARP
    }

    pub fn strength(&self) -> Strength {
        Strength::ALL[usize::from(self.who as u8)]
    }

    #[inline]
    pub fn distance(&self, other: &Self) -> Distance {
        match self.who ^ other.who {
            apart if apart >> BLOCK_SHIFT != 0 => Distance::OtherBlock,
            apart if apart >> WARP_SHIFT != 0 => Distance::SameBlock,
            apart if apart >> THREAD_SHIFT != 0 => Distance::SameWarp,
            _ => Distance::SameThread,
        }
    }

    /// Whether the two may happen at once.
    fn tolerates(&self, other: &Self) -> bool {
        let strengths = [self.strength(), other.strength()];
        let [Some(ours), Some(theirs)] = strengths.map(Strength::scope) else { return false };
        match self.distance(other) {
            Distance::OtherBlock => [ours, theirs] == [Scope::Device; 2],
            Distance::SameBlock => true,
            _ => strengths != [Strength::Volatile; 2],
        }
    }
}
