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

#[derive(Clone, Copy, Default)]
pub struct Access {
    /// The block's number in the grid, x fastest.
    pub block: u32,
    /// From 1. An access at time 0 is none at all.
    pub time: u32,
    pub place: Place,
    /// The thread's number in its block.
    pub thread: u16,
    pub strength: Strength,
}

impl Access {
    #[inline]
    pub fn exists(&self) -> bool {
        self.time != 0
    }

    #[inline]
    pub fn warp(&self) -> usize {
        usize::from(self.thread) / super::WARP
    }

    #[inline]
    pub fn lane(&self) -> usize {
        usize::from(self.thread) % super::WARP
    }

    /// 0 for the same thread, then the same warp, the same block, and another block.
    #[inline]
    pub fn distance(&self, other: &Self) -> u8 {
        match () {
            () if self.block != other.block => 3,
            () if self.warp() != other.warp() => 2,
            () => (self.thread != other.thread).into(),
        }
    }

    /// Whether the two may happen at once.
    #[inline]
    fn tolerates(&self, other: &Self) -> bool {
        let (Some(ours), Some(theirs)) = (self.strength.scope(), other.strength.scope()) else {
            return false;
        };
        match self.distance(other) {
            3 => [ours, theirs] == [Scope::Device; 2],
            2 => true,
            _ => [self.strength, other.strength] != [Strength::Volatile; 2],
        }
    }
}
