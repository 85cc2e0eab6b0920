//! Shuffles, votes, matches, reductions and syncs between the lanes of a warp.

use super::turn::{Then, Turn};
use super::warp::Warp;
use crate::interpreter::memory::{Cause, Origin, Value};
use crate::interpreter::op::{Collective, CollectiveKind, Reduction, Shuffle, extend};
use crate::interpreter::program::Place;
use crate::interpreter::{Lanes, WARP, each, first, those};
use crate::report::Outcome;

/// What a lane brings to a barrier or a collective. The others may come by other instructions.
#[derive(Clone, Copy, Default)]
pub struct Post {
    pub place: Place,
    pub kind: Option<CollectiveKind>,
    pub members: Lanes,
    pub value: Value,
    pub controls: [u32; 2],
    /// The warp's slots for the result and the predicate.
    pub dests: Option<[usize; 2]>,
}

impl Warp {
    pub fn deliver(&mut self, lane: usize, results: [Value; 2]) {
        for (slot, result) in self.posts[lane].dests.into_iter().flatten().zip(results) {
            self.registers.set(slot, lane, result);
        }
    }
}

impl Turn<'_, '_> {
    pub fn collective(&mut self, active: Lanes, collective: &Collective) -> Outcome<Then> {
        let Collective { kind, members, value, controls, dest, predicate } = *collective;
        for source in members.into_iter().chain(controls) {
            self.require_defined(source, active, "chooses lanes by");
        }
        let (place, dests) = (self.place(), Some([dest, predicate].map(|slot| self.slot(slot))));
        for lane in each(active) {
            let mut members = members.map_or(active, |members| self.row(members)[lane] as Lanes);
            if members >> lane & 1 == 0 {
                self.misuse(lane, |_| {
                    format!("gives the mask {members:#010x}, which leaves out its own lane")
                });
                members |= 1 << lane;
            }
            let (value, controls) =
                (self.value(value, lane), controls.map(|it| self.row(it)[lane] as u32));
            self.warp.posts[lane] =
                Post { place, kind: Some(kind), members, value, controls, dests };
        }
        self.spend(active, 2);
        let others_waited = self.warp.at_collective != 0;
        self.warp.at_collective |= active;
        self.release_collectives();
        Ok(if others_waited || self.warp.at_collective != 0 {
            Then::Reschedule
        } else {
            Then::Continue
        })
    }

    /// Completes each collective whose members have all arrived or ended.
    pub fn release_collectives(&mut self) {
        let mut unseen = self.warp.at_collective;
        while unseen != 0 {
            let (Warp { posts, live, .. }, lane) = (&*self.warp, first(unseen));
            let Post { kind, members, .. } = posts[lane];
            let arrived = those(unseen, |other| {
                posts[other].kind == kind && (posts[other].members ^ members) & live == 0
            });
            unseen &= !arrived;
            if let Some(kind) = kind.filter(|_| arrived == members & live) {
                self.complete(kind, arrived);
            }
        }
    }

    fn complete(&mut self, kind: CollectiveKind, lanes: Lanes) {
        let warp = &mut *self.warp;
        warp.at_collective &= !lanes;
        // PTX promises this only of `__syncwarp`, but the others make the lanes meet just the same.
        warp.order.meet(lanes, lanes == warp.live, &mut self.block.order);
        let values = warp.posts.map(|post| post.value);
        let undefined = each(lanes).map(|lane| values[lane]).find(|value| value.undefined != 0);
        let matched = |bits: u64| {
            undefined.map_or(bits.into(), |it| Value {
                bits,
                undefined: u64::MAX,
                origin: Origin { computed: true, ..it.origin },
            })
        };
        let equal_to = |lane: usize| those(lanes, |other| values[other].bits == values[lane].bits);
        let shared: [Value; 2] = match kind {
            CollectiveKind::Sync => return,
            CollectiveKind::Reduce(how) => {
                [reduce(how, each(lanes).map(|lane| (lane, values[lane]))); 2]
            }
            CollectiveKind::MatchAll if equal_to(first(lanes)) == lanes => {
                [lanes.into(), 1].map(matched)
            }
            _ => [matched(0); 2],
        };
        for lane in each(lanes) {
            let results = match kind {
                CollectiveKind::Shuffle(mode) => {
                    let source = shuffle_source(mode, lane, warp.posts[lane].controls);
                    let origin = Origin {
                        term: lane as u32 + 1,
                        cause: Some(Cause::Shuffle),
                        place: warp.posts[lane].place,
                        ..Origin::default()
                    };
                    let value = match source.unwrap_or(lane) {
                        source if lanes >> source & 1 != 0 => values[source],
                        _ => Value { bits: 0, undefined: u64::MAX, origin },
                    };
                    [value, u64::from(source.is_some()).into()]
                }
                CollectiveKind::MatchAny => [matched(equal_to(lane).into()); 2],
                CollectiveKind::Elect => {
                    [first(lanes) as u64, (lane == first(lanes)).into()].map(Value::from)
                }
                _ => shared,
            };
            warp.deliver(lane, results);
        }
    }
}

/// `None` if that is outside the lane's segment of the warp.
fn shuffle_source(mode: Shuffle, lane: usize, [operand, bounds]: [u32; 2]) -> Option<usize> {
    let [operand, limit, segment] =
        [operand, bounds, bounds >> 8].map(|field| field as usize % WARP);
    let start = lane & segment;
    let limit = start | limit & !segment;
    match mode {
        Shuffle::Up => lane.checked_sub(operand).filter(|&source| source >= limit),
        Shuffle::Down => Some(lane + operand).filter(|&source| source <= limit),
        Shuffle::Butterfly => Some(lane ^ operand).filter(|&source| source <= limit),
        Shuffle::Index => Some(start | operand & !segment).filter(|&source| source <= limit),
    }
}

/// Reduces the values of some lanes. It is done twice, with their uninitialised bits all 0 and all 1.
pub fn reduce(how: Reduction, values: impl Iterator<Item = (usize, Value)> + Clone) -> Value {
    let trial = |bits: fn(Value) -> u64| {
        let mut terms = values
            .clone()
            .map(|(lane, value)| bits(value) << if how == Reduction::Ballot { lane } else { 0 });
        let rank = |signed| move |term: &u64| extend(*term, 32, signed) as i64;
        let result = match how {
            Reduction::Add => terms.reduce(u64::wrapping_add),
            Reduction::Min { signed } => terms.min_by_key(rank(signed)),
            Reduction::Max { signed } => terms.max_by_key(rank(signed)),
            Reduction::And => terms.reduce(|a, b| a & b),
            Reduction::Or | Reduction::Ballot => terms.reduce(|a, b| a | b),
            Reduction::Xor => terms.reduce(|a, b| a ^ b),
            Reduction::Uniform => terms.next().map(|first| terms.all(|term| term == first).into()),
        };
        result.unwrap_or(0)
    };
    let bits = trial(|value| value.bits);
    let Some((_, suspect)) = values.clone().find(|(_, value)| value.undefined != 0) else {
        return bits.into();
    };
    let undefined =
        trial(|value| value.bits & !value.undefined) ^ trial(|value| value.bits | value.undefined);
    Value { bits, undefined, origin: Origin { computed: true, ..suspect.origin } }
}
