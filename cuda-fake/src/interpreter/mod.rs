//! Runs a kernel's own PTX, a warp at a time, and checks all that it does.
//!
//! | Part | Job |
//! |---|---|
//! | `op`, `program` | the form in which code is run, and where each piece of it came from |
//! | `decode` | gives each PTX instruction its meaning, once |
//! | `float` | IEEE arithmetic as the GPU has it |
//! | `memory` | the kernel's copy of what it touches, and which bits of that are initialised |
//! | `race` | which accesses are in order, and which conflict |
//! | `run` | schedules blocks and warps, and carries out each operation |

#![forbid(unsafe_code)]

mod decode;
mod float;
mod memory;
mod op;
mod program;
mod race;
mod run;

pub(super) use program::{Code, Program};

const WARP: usize = 32;

/// A register's value in each lane of a warp. Bits above the type that reads it mean nothing.
type Row = [u64; WARP];

/// A set of a warp's lanes, one bit each.
type Lanes = u32;

#[inline]
fn each(mut lanes: Lanes) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let lane = (lanes != 0).then(|| first(lanes));
        lanes &= lanes.wrapping_sub(1);
        lane
    })
}

#[inline]
fn first(lanes: Lanes) -> usize {
    lanes.trailing_zeros() as usize % WARP
}

/// Visits each of `lanes`. For a whole warp, it is a loop that a compiler can unroll or vectorise.
#[inline(always)]
fn for_each(lanes: Lanes, visit: impl FnMut(usize)) {
    if lanes == Lanes::MAX { (0..WARP).for_each(visit) } else { each(lanes).for_each(visit) }
}

/// Those of `lanes` that pass `test`.
#[inline]
fn those(lanes: Lanes, test: impl Fn(usize) -> bool) -> Lanes {
    each(lanes).fold(0, |passed, lane| passed | Lanes::from(test(lane)) << lane)
}

/// A word whose low `bits`, from 0 to 64, are set.
#[inline]
fn low_bits(bits: u32) -> u64 {
    !u64::MAX.unbounded_shl(bits)
}
