//! Barriers between the warps of a block.

use cuda_sys::{CUDA_ERROR_ILLEGAL_INSTRUCTION, CUDA_ERROR_LAUNCH_TIMEOUT};

use super::Grid;
use super::block::Resident;
use super::collective::{Post, reduce};
use super::findings::Culprit;
use super::turn::{Then, Turn};
use super::warp::Warp;
use crate::interpreter::op::{Barrier, Reduction};
use crate::interpreter::program::Place;
use crate::interpreter::race::Knowledge;
use crate::interpreter::{Lanes, WARP, each, first};
use crate::report::{Outcome, Refusal, ViolationKind};

const BARRIERS: u32 = 16;
const MAX_WARPS: usize = 32;

/// A barrier that some threads have reached.
struct Open {
    number: u32,
    threads: Option<u32>,
    first: Culprit,
    /// It is `__syncthreads()`, which all must reach by the same instruction.
    uniform: bool,
    reduction: Option<Reduction>,
    /// For each warp.
    arrived: [Lanes; MAX_WARPS],
    waiting: [Lanes; MAX_WARPS],
    /// What the threads of a barrier with a count have brought.
    known: Knowledge,
}

#[derive(Default)]
pub struct Barriers {
    open: Vec<Open>,
    /// Threads that ended without the barrier at a place, each at its last store. To end early is
    /// allowed, but if the others get to that store after the barrier, these have gone around it.
    ended_early: Vec<(Culprit, Place)>,
}

impl Turn<'_, '_> {
    pub fn barrier(&mut self, active: Lanes, barrier: &Barrier) -> Outcome<Then> {
        let (lane, warp) = (first(active), self.warp.number);
        let [number, threads] = [Some(barrier.number), barrier.threads].map(|source| {
            self.require_defined(source?, active, "chooses a barrier by");
            Some(self.row(source?)[lane] as u32)
        });
        let (number, culprit) = (number.unwrap_or(0), self.culprit(lane));
        if number >= BARRIERS || threads.is_some_and(|threads| !threads.is_multiple_of(WARP as u32))
        {
            let reason =
                format!("uses barrier {number}, but a block has {BARRIERS}, each for whole warps");
            return Err(self.fault(
                lane,
                ViolationKind::Misuse.because(reason).with_status(CUDA_ERROR_ILLEGAL_INSTRUCTION),
            ));
        }
        let (open, uniform) = (&mut self.block.barriers.open, barrier.aligned && threads.is_none());
        let index = open.iter().position(|open| open.number == number).unwrap_or(open.len());
        if index == open.len() {
            let (arrived, waiting, known) = ([0; MAX_WARPS], [0; MAX_WARPS], Knowledge::default());
            open.push(Open {
                number,
                threads,
                first: culprit,
                uniform,
                reduction: None,
                arrived,
                waiting,
                known,
            });
        }
        let open = &mut open[index];
        open.arrived[warp] |= active;
        open.reduction = open.reduction.or(barrier.reduction.map(|(reduction, ..)| reduction));
        if open.threads.is_some() {
            open.known.join(&self.warp.order.offer(active, &mut self.block.order));
        }
        if barrier.waits {
            open.waiting[warp] |= active;
            self.warp.at_barrier |= active;
        }
        if let Open { threads: None, first, .. } = *open
            && (uniform || open.uniform)
            && first.place != culprit.place
        {
            self.grid.find(ViolationKind::Deadlock, culprit, first.place, |grid| {
                format!(
                    "waits at a barrier, but {} waits at another: all must reach the same one",
                    grid.describe(first)
                )
            });
        }
        for lane in each(active) {
            self.warp.posts[lane] = match barrier.reduction {
                None => Post { place: culprit.place, ..Post::default() },
                Some((_, source, dest)) => {
                    let (value, dests) = (self.value(source, lane), Some([self.slot(dest); 2]));
                    Post { place: culprit.place, value, dests, ..Post::default() }
                }
            };
        }
        self.spend(active, 1);
        Ok(Then::Reschedule)
    }

    #[inline]
    pub fn note_store(&mut self, lanes: Lanes, place: Place) {
        each(lanes).for_each(|lane| self.warp.last_store[lane] = Some(place));
        let ended_early = &self.block.barriers.ended_early;
        if let Some(&(skipper, barrier)) =
            ended_early.iter().find(|(skipper, _)| skipper.place == place)
        {
            self.grid.find(ViolationKind::Deadlock, skipper, barrier, |grid| {
                format!(
                    "has gone around the barrier at {}, which all threads of the block must reach",
                    grid.program.describe(barrier)
                )
            });
        }
    }
}

impl Resident {
    /// Whether all that `open` waits for have arrived or ended. A warp counts as 32 threads.
    fn is_complete(&self, open: &Open) -> bool {
        let whole = |(warp, arrived): (&Warp, &Lanes)| warp.live & !arrived == 0;
        let warps = || self.warps.iter().zip(&open.arrived);
        match open.threads {
            None => warps().all(whole),
            Some(threads) => {
                let counted = warps()
                    .filter(|&(warp, arrived)| *arrived != 0 && whole((warp, arrived)))
                    .count();
                counted * WARP >= threads as usize
                    || self.warps.len() * WARP >= threads as usize && warps().all(whole)
            }
        }
    }

    #[inline]
    pub fn release_barriers(&mut self, grid: &mut Grid) {
        while let Some(index) =
            self.block.barriers.open.iter().position(|open| self.is_complete(open))
        {
            let open = self.block.barriers.open.swap_remove(index);
            if let Some(reduction) = open.reduction {
                let posts = self
                    .warps
                    .iter()
                    .zip(open.waiting)
                    .flat_map(|(warp, lanes)| each(lanes).map(|lane| warp.posts[lane].value));
                let result = reduce(reduction, posts.map(|value| (0, value)));
                for (warp, lanes) in self.warps.iter_mut().zip(open.waiting) {
                    each(lanes).for_each(|lane| warp.deliver(lane, [result; 2]));
                }
            }
            if open.threads.is_none() {
                self.note_ended_early(&open, grid);
                self.block.order.meet(self.warps.iter_mut().map(|warp| &mut warp.order));
            }
            for (warp, lanes) in self.warps.iter_mut().zip(open.waiting) {
                warp.at_barrier &= !lanes;
                if open.threads.is_some() {
                    warp.order.learn(lanes, &open.known);
                }
            }
        }
    }

    fn note_ended_early(&mut self, open: &Open, grid: &Grid) {
        let stores = |live: bool| {
            self.warps.iter().flat_map(move |warp| {
                let lanes = each(if live { warp.live } else { !warp.live });
                lanes.filter_map(|lane| Some((warp.number * WARP + lane, warp.last_store[lane]?)))
            })
        };
        let ended_early = &mut self.block.barriers.ended_early;
        for (thread, place) in stores(false).filter(|_| open.uniform) {
            // The compiler may merge an early store with a later one, and a loop makes both.
            if grid.program.is_one_line(place)
                && ended_early.iter().all(|(known, _)| known.place != place)
                && stores(true).all(|(_, other)| other != place)
            {
                ended_early
                    .push((Culprit { block: self.block.number, thread, place }, open.first.place));
            }
        }
        self.warps.iter_mut().for_each(|warp| warp.last_store = [None; WARP]);
    }

    /// Says where its threads wait, when none can go on.
    #[cold]
    pub fn deadlock(&self, grid: &Grid) -> Refusal {
        let mut waits: Vec<(Culprit, String, usize)> = Vec::new();
        for (warp, lane) in
            self.warps.iter().flat_map(|warp| each(warp.live).map(move |lane| (warp, lane)))
        {
            let Post { place, members, .. } = warp.posts[lane];
            let barrier = self
                .block
                .barriers
                .open
                .iter()
                .find(|open| open.waiting[warp.number] >> lane & 1 != 0);
            let what = match barrier {
                Some(Open { number, threads: Some(threads), .. }) => {
                    format!("for {threads} threads at barrier {number}")
                }
                Some(_) => "at a barrier".into(),
                None => format!("for the lanes {members:#010x} of its warp"),
            };
            match waits.iter_mut().find(|(known, why, _)| known.place == place && *why == what) {
                Some((.., others)) => *others += 1,
                None => waits.push((
                    Culprit { block: self.block.number, thread: warp.number * WARP + lane, place },
                    what,
                    0,
                )),
            }
        }
        let describe = |(culprit, what, others): &(Culprit, String, usize)| {
            format!("{} waits {what}, with {others} others", grid.describe(*culprit))
        };
        let waits: Vec<_> = waits.iter().take(4).map(describe).collect();
        let reason = format!("no thread of a block can go on: {}", waits.join("; "));
        ViolationKind::Deadlock.because(reason).with_status(CUDA_ERROR_LAUNCH_TIMEOUT)
    }
}
