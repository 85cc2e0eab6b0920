//! Barriers in shared memory, as `cuda::barrier` has them: a word that atomics update and threads poll.

use super::{Decoded, Decoder, Type};
use crate::interpreter::low_bits;
use crate::interpreter::op::{Address, Element, Flow, Op, Slot, Source, Space, Update};
use crate::interpreter::race::{Scope, Strength};

/// The word has three counts, and then the phase. An update gives what to take from each count.
const COUNT_BITS: u32 = 21;
const PENDING_ARRIVALS: u32 = 0;
const EXPECTED_ARRIVALS: u32 = COUNT_BITS;
const PENDING_BYTES: u32 = 2 * COUNT_BITS;
const PHASE: u32 = 3 * COUNT_BITS;

fn field(count: u64, place: u32) -> u64 {
    (count & low_bits(COUNT_BITS)) << place
}

/// When nothing is pending, the next phase begins.
fn update([state, taken, _]: [u64; 3], _shared: bool) -> u64 {
    let [arrivals, expected, bytes] = [PENDING_ARRIVALS, EXPECTED_ARRIVALS, PENDING_BYTES]
        .map(|place| field((state >> place).wrapping_sub(taken >> place), place));
    let ends = arrivals | bytes == 0;
    let arrivals =
        if ends { field(expected >> EXPECTED_ARRIVALS, PENDING_ARRIVALS) } else { arrivals };
    (state >> PHASE ^ u64::from(ends)) << PHASE | bytes | expected | arrivals
}

impl Decoder<'_> {
    fn barrier_address(&mut self, index: usize, space: Space) -> Decoded<Address> {
        self.address(self.operand(index)?, space, Strength::Atomic(Scope::Block))
    }

    pub(super) fn barrier_in_memory(&mut self) -> Decoded {
        let (space, _) = (self.space(), self.scope());
        self.modifiers.ignore(|name| {
            matches!(name, "b64" | "acquire" | "release" | "relaxed" | "noComplete")
        });
        let actions = [
            "init",
            "inval",
            "arrive",
            "arrive_drop",
            "expect_tx",
            "complete_tx",
            "test_wait",
            "try_wait",
            "pending_count",
        ];
        match self.modifiers.require(&actions)? {
            "init" => {
                let (address, count) =
                    (self.barrier_address(0, space)?, self.source(self.operand(1)?, Type::U32)?);
                let both = |[count]: [u64; 1]| {
                    field(count, PENDING_ARRIVALS) | field(count, EXPECTED_ARRIVALS)
                };
                let values = vec![self.derive(Flow::Arithmetic, [count], both)];
                self.emit(Op::Store { address, size: 8, values });
            }
            "inval" => {}
            "pending_count" => {
                return self.simple(Flow::Bitwise, [Type::U64], |[state]| field(state, 0));
            }
            action @ ("expect_tx" | "complete_tx") => {
                let (address, bytes) =
                    (self.barrier_address(0, space)?, self.source(self.operand(1)?, Type::U32)?);
                let adds = action == "expect_tx";
                self.take_from(address, bytes, None, move |bytes| {
                    field(if adds { bytes.wrapping_neg() } else { bytes }, PENDING_BYTES)
                });
            }
            action @ ("arrive" | "arrive_drop") => {
                let (address, expects) =
                    (self.barrier_address(1, space)?, self.modifiers.take("expect_tx"));
                let count = match self.operands.get(2) {
                    Some(count) => self.source(count, Type::U32)?,
                    None => self.constant(1),
                };
                let (dest, drops) = (self.dest(self.operand(0)?)?, action == "arrive_drop");
                self.take_from(address, count, Some(dest), move |count| {
                    let (arrivals, bytes) =
                        if expects { (1, count.wrapping_neg()) } else { (count, 0) };
                    let dropped = if drops { arrivals } else { 0 };
                    field(arrivals, PENDING_ARRIVALS)
                        | field(dropped, EXPECTED_ARRIVALS)
                        | field(bytes, PENDING_BYTES)
                });
            }
            _ => {
                let shift = if self.modifiers.take("parity") { 0 } else { PHASE };
                let (address, now) = (self.barrier_address(1, space)?, self.slots.temporary());
                let awaited = self.source(self.operand(2)?, Type::unsigned(shift + 1))?;
                self.emit(Op::Load { address, element: Element::unsigned(8), dests: vec![now] });
                let dest = self.dest(self.operand(0)?)?;
                let is_over = move |[now, awaited]: [u64; 2]| (now >> PHASE ^ awaited >> shift) & 1;
                self.compute(Flow::Arithmetic, dest, [Source::Register(now, 64), awaited], is_over);
            }
        }
        Ok(())
    }

    /// `cp.async.mbarrier.arrive`. Without `.noinc`, the arrival that it adds and makes cancel out.
    pub(super) fn arrive_after_copies(&mut self) -> Decoded {
        self.modifiers.ignore(|name| matches!(name, "arrive" | "b64"));
        let (space, arrivals) = (self.space(), self.modifiers.take("noinc"));
        let (address, count) = (self.barrier_address(0, space)?, self.constant(arrivals.into()));
        self.take_from(address, count, None, |count| field(count, PENDING_ARRIVALS));
        Ok(())
    }

    /// Tells the barrier at operand `index` that a copy has brought `bytes`.
    pub(super) fn complete_bytes(&mut self, index: usize, bytes: Source) -> Decoded {
        let address = self.barrier_address(index, Space::Shared)?;
        self.take_from(address, bytes, None, |bytes| field(bytes, PENDING_BYTES));
        Ok(())
    }

    fn take_from(
        &mut self,
        address: Address,
        count: Source,
        dest: Option<Slot>,
        taken: impl Fn(u64) -> u64 + Send + Sync + 'static,
    ) {
        let operands = [self.derive(Flow::Arithmetic, [count], move |[count]| taken(count)); 2];
        self.emit(Op::Fence(Scope::Block));
        let update =
            Update { size: 8, dest, operands, combine: Some(Box::new(update)), compares: false };
        self.emit(Op::Atomic { address, update });
    }
}
