//! Decides whether some order of whole calls gives what several threads saw.

use std::collections::HashSet;
use std::ops::Range;

/// What a call does to memory, which is a row of cells.
#[derive(Clone, Debug)]
pub enum Effect {
    Set(Range<usize>, u32),
    /// From these cells, to those that start there.
    Copy(Range<usize>, usize),
    /// The cells that start there were seen to hold these values.
    Saw(usize, Vec<u32>),
}

#[derive(Clone, Debug)]
pub struct Call {
    pub effect: Effect,
    /// When it began and ended, on a clock that all threads share.
    pub time: Range<u64>,
}

/// Whether the calls of `threads`, each taken whole, can lead from `cells` to `last`. A call that
/// ended before another began must come first.
pub fn has_order(cells: &[u32], threads: &[Vec<Call>], last: &[u32]) -> bool {
    let mut pending = vec![(vec![0; threads.len()], cells.to_vec())];
    let mut tried = HashSet::new();
    while let Some((done, cells)) = pending.pop() {
        let next = || {
            threads.iter().enumerate().filter_map(|(at, calls)| Some((at, calls.get(done[at])?)))
        };
        let Some(first_end) = next().map(|(_, call)| call.time.end).min() else {
            if cells == last {
                return true;
            }
            continue;
        };
        for (thread, call) in next().filter(|(_, call)| call.time.start < first_end) {
            let (mut done, mut cells) = (done.clone(), cells.clone());
            match &call.effect {
                Effect::Set(part, value) => cells[part.clone()].fill(*value),
                Effect::Copy(from, to) => cells.copy_within(from.clone(), *to),
                Effect::Saw(start, values) if cells[*start..].starts_with(values) => {}
                Effect::Saw(..) => continue,
            }
            done[thread] += 1;
            if tried.insert((done.clone(), cells.clone())) {
                pending.push((done, cells));
            }
        }
    }
    false
}

#[test]
fn half_a_call_and_a_stale_read_have_no_order() {
    let write = vec![Call { effect: Effect::Set(0..2, 1), time: 1..4 }];
    let allowed = |seen: [u32; 2], time| {
        let read = vec![Call { effect: Effect::Saw(0, seen.into()), time }];
        has_order(&[0, 0], &[write.clone(), read], &[1, 1])
    };
    assert!(allowed([0, 0], 2..3) && allowed([1, 1], 2..3));
    assert!(!allowed([1, 0], 2..3) && !allowed([0, 0], 5..6));
    assert!(!has_order(&[0, 0], &[write], &[1, 0]));
}
