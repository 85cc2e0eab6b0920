//! What each thread is known to come after.
//!
//! Barriers of whole blocks and syncs of whole warps are the common case, and each is just a time.
//! Anything finer is kept in clocks.

use rustc_hash::FxHashMap;

use super::clock::Clock;
use super::{Access, Scope, Strength};
use crate::interpreter::program::Place;
use crate::interpreter::{Lanes, WARP, each};

/// In a clock, a block has a key for each warp and then this one, for all its threads.
const WHOLE_BLOCK: usize = 32;

fn key(block: u32, warp: usize) -> u64 {
    u64::from(block) * (WHOLE_BLOCK as u64 + 1) + warp as u64
}

/// A time in a clock stands for the accesses before it.
#[derive(Clone, Default)]
pub struct Knowledge {
    seen: Clock,
    /// For each scope, the part of that which a fence has made ready to hand on.
    fenced: [Clock; 2],
}

impl Knowledge {
    pub fn join(&mut self, other: &Self) {
        self.seen.join(&other.seen);
        (0..2).for_each(|scope| self.fenced[scope].join(&other.fenced[scope]));
    }

    fn add_fenced(&mut self, clock: &Clock, scope: Scope) {
        self.fenced[..=scope as usize].iter_mut().for_each(|fenced| fenced.join(clock));
    }
}

/// What has been handed on through each address, to the threads of one scope.
pub type Releases = FxHashMap<u64, Clock>;

pub struct BlockOrder {
    number: u32,
    now: u32,
    /// When its threads last all met.
    barrier: u32,
    /// What they all knew then.
    known: Knowledge,
    releases: Releases,
}

#[derive(Default)]
pub struct WarpOrder {
    number: usize,
    /// When its lanes last all met.
    sync: u32,
    /// What each knows beyond its block. It is empty while none knows anything.
    lanes: Vec<Knowledge>,
}

impl BlockOrder {
    pub fn new(number: u32) -> Self {
        Self {
            number,
            now: 1,
            barrier: 1,
            known: Knowledge::default(),
            releases: Releases::default(),
        }
    }

    fn tick(&mut self) -> u32 {
        self.now = self.now.saturating_add(1);
        self.now
    }

    /// Threads that have ended count as having met the others.
    pub fn meet<'w>(&mut self, warps: impl Iterator<Item = &'w mut WarpOrder>) {
        self.barrier = self.tick();
        warps.flat_map(|warp| warp.lanes.drain(..)).for_each(|lane| self.known.join(&lane));
    }
}

impl WarpOrder {
    pub fn new(number: usize) -> Self {
        Self { number, ..Self::default() }
    }

    fn lane(&mut self, lane: usize) -> &mut Knowledge {
        self.lanes.resize_with(WARP, Knowledge::default);
        &mut self.lanes[lane]
    }

    /// What `lanes` know between them, with all that they have done so far.
    pub fn offer(&self, lanes: Lanes, block: &mut BlockOrder) -> Knowledge {
        let now = block.tick();
        let times =
            std::array::from_fn(|lane| if lanes >> lane & 1 != 0 { now } else { self.sync });
        let mut all = Knowledge {
            seen: Clock::of(key(block.number, self.number), times),
            ..Knowledge::default()
        };
        each(lanes).filter_map(|lane| self.lanes.get(lane)).for_each(|lane| all.join(lane));
        all
    }

    pub fn learn(&mut self, lanes: Lanes, knowledge: &Knowledge) {
        each(lanes).for_each(|lane| self.lane(lane).join(knowledge));
    }

    /// `lanes` meet. If they are `all` that have not ended, the rest count as having met them.
    pub fn meet(&mut self, lanes: Lanes, all: bool, block: &mut BlockOrder) {
        if all {
            self.sync = block.tick();
        }
        if !all || !self.lanes.is_empty() {
            self.learn(lanes, &self.offer(lanes, block));
        }
    }

    pub fn fence(&mut self, lanes: Lanes, scope: Scope, block: &mut BlockOrder) {
        let mut common = block.known.seen.clone();
        common.join(&Clock::of(key(block.number, WHOLE_BLOCK), [block.barrier; WARP]));
        for lane in each(lanes) {
            let mut seen = self.offer(1 << lane, block).seen;
            seen.join(&common);
            self.lane(lane).add_fenced(&seen, scope);
        }
    }

    /// An atomic write hands on what has been fenced.
    #[inline]
    pub fn release(
        &self,
        lane: usize,
        address: u64,
        scope: Scope,
        block: &mut BlockOrder,
        device: &mut Releases,
    ) {
        let scopes = [&mut block.releases, device].into_iter().enumerate().take(scope as usize + 1);
        for (scope, releases) in scopes {
            for knowledge in self.lanes.get(lane).into_iter().chain([&block.known]) {
                if !knowledge.fenced[scope].is_empty() {
                    releases.entry(address).or_default().join(&knowledge.fenced[scope]);
                }
            }
        }
    }

    /// An atomic read takes what was handed on. PTX asks for a fence after it too, but NVIDIA's own
    /// way to end a reduction in the last block has none.
    #[inline]
    pub fn acquire(&mut self, lane: usize, address: u64, block: &BlockOrder, device: &Releases) {
        for (scope, releases) in [(Scope::Block, &block.releases), (Scope::Device, device)] {
            if let Some(clock) = releases.get(&address) {
                self.lane(lane).seen.join(clock);
                self.lane(lane).add_fenced(clock, scope);
            }
        }
    }
}

/// For each distance, the time before which all that such a thread did is in a warp's past.
#[derive(Clone, Copy)]
pub struct Horizons([u32; 4]);

impl Horizons {
    /// Whether `new`, which is that warp's, is after `old` by barriers and syncs of whole warps.
    #[inline(always)]
    pub fn follows(&self, new: Access, old: &Access) -> bool {
        old.time < self.0[new.distance(old) as usize]
    }
}

/// One warp's view of the past.
pub struct View<'a> {
    block: &'a BlockOrder,
    warp: &'a WarpOrder,
    pub horizons: Horizons,
    /// Whether it knows more than its horizons tell.
    pub has_clocks: bool,
}

impl<'a> View<'a> {
    #[inline]
    pub fn new(block: &'a BlockOrder, warp: &'a WarpOrder) -> Self {
        let has_clocks = !warp.lanes.is_empty() || !block.known.seen.is_empty();
        let horizons = Horizons([u32::MAX, warp.sync.max(block.barrier), block.barrier, 1]);
        Self { block, warp, horizons, has_clocks }
    }

    /// An access that the warp's first lane makes now.
    #[inline]
    pub fn stamp(&self, place: Place, strength: Strength) -> Access {
        Access::new(self.block.number, self.warp.number, strength, self.block.now, place)
    }

    /// Whether this whole block comes after all that `block` did up to `time`.
    #[inline]
    pub fn is_after_barrier(&self, block: u32, time: u32) -> bool {
        block == self.block.number && time < self.block.barrier
    }

    /// Whether `new`, which is this warp's, comes after `old`.
    #[inline(always)]
    pub fn follows(&self, new: Access, old: &Access) -> bool {
        self.horizons.follows(new, old) || self.has_clocks && self.has_seen(new.lane(), old)
    }

    #[cold]
    fn has_seen(&self, lane: usize, old: &Access) -> bool {
        self.warp.lanes.get(lane).into_iter().chain([&self.block.known]).any(|known| {
            let before = |warp| old.time < known.seen.time(key(old.block(), warp), old.lane());
            before(WHOLE_BLOCK) || before(old.thread() / WARP)
        })
    }
}
