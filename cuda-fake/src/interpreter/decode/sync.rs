//! Barriers, and what the lanes of a warp do together.

use super::{Decoded, Decoder, Type, malformed};
use crate::interpreter::low_bits;
use crate::interpreter::op::{
    Address, Barrier, Collective, CollectiveKind, Element, Flow, Op, Reduction, Shuffle, Slot,
    Source, Special, Update,
};
use crate::interpreter::race::{Scope, Strength};

/// An `mbarrier` holds the arrivals that are pending, those that each phase expects, and its phase.
const COUNT_BITS: u32 = 20;
const PHASE: u32 = 2 * COUNT_BITS;

impl Decoder<'_> {
    pub(super) fn sync(&mut self, opcode: &str) -> Decoded {
        match opcode {
            "bar" if self.modifiers.take("warp") => {
                self.modifiers.require(&["sync"])?;
                let (members, zero) = (self.source(self.operand(0)?, Type::U32)?, self.constant(0));
                let dests = [self.slots.temporary(); 2];
                self.collective(CollectiveKind::Sync, Some(members), [zero; 3], dests);
                Ok(())
            }
            "bar" | "barrier" => self.barrier(opcode == "bar"),
            "mbarrier" => self.barrier_in_memory(),
            "activemask" => {
                self.modifiers.next_type()?;
                let dest = self.dest(self.operand(0)?)?;
                self.emit(Op::Special { dest, special: Special::Active });
                Ok(())
            }
            "nanosleep" => {
                let of = self.modifiers.next_type()?;
                let nanoseconds = self.source(self.operand(0)?, of)?;
                self.emit(Op::Sleep(nanoseconds));
                Ok(())
            }
            _ => self.exchange(opcode),
        }
    }

    fn collective(
        &mut self,
        kind: CollectiveKind,
        members: Option<Source>,
        [value, controls @ ..]: [Source; 3],
        [dest, predicate]: [Slot; 2],
    ) {
        self.emit(Op::Collective(Collective { kind, members, value, controls, dest, predicate }));
    }

    fn exchange(&mut self, opcode: &str) -> Decoded {
        use CollectiveKind::*;
        let mut of = if opcode == "elect" { Type::U32 } else { self.modifiers.next_type()? };
        let kind = self.modifiers.find(|mode| {
            Some(match (opcode, mode) {
                ("shfl", "up") => Shuffle(self::Shuffle::Up),
                ("shfl", "down") => Shuffle(self::Shuffle::Down),
                ("shfl", "bfly") => Shuffle(self::Shuffle::Butterfly),
                ("shfl", "idx") => Shuffle(self::Shuffle::Index),
                ("match", "any") => MatchAny,
                ("match", "all") => MatchAll,
                _ => Reduce(reduction(mode, of.signed)?),
            })
        });
        let (kind, count) = match opcode {
            "elect" => (Elect, 0),
            _ => (kind.ok_or_else(malformed)?, if opcode == "shfl" { 3 } else { 1 }),
        };
        if opcode == "vote" {
            of = Type::PREDICATE;
        } else if of.float.is_some() {
            return Err(super::unsupported());
        }
        let mut sources = [self.constant(0); 3];
        for (index, source) in sources[..count].iter_mut().enumerate() {
            *source = self.source(self.operand(index + 1)?, of)?;
        }
        let mask = low_bits(of.bits);
        sources[0] = self.derive(Flow::Bitwise, [sources[0]], move |[value]| value & mask);
        let members = match self.modifiers.take("sync") {
            true => Some(self.source(self.operand(count + 1)?, Type::U32)?),
            false => None,
        };
        let dests = self.dest_pair(self.operand(0)?)?;
        self.collective(kind, members, sources, dests);
        Ok(())
    }

    fn barrier(&mut self, old_form: bool) -> Decoded {
        if self.modifiers.take("cluster") {
            return Err(super::unsupported());
        }
        self.modifiers.take("cta");
        let action = self.modifiers.require(&["sync", "arrive", "red"])?;
        let aligned = self.modifiers.take("aligned") || old_form;
        let (mut operands, mut reduces) = (self.operands, None);
        if action == "red" {
            let [dest, rest @ .., predicate] = operands else { return Err(malformed()) };
            self.modifiers.next_type()?;
            let how = self.modifiers.find(|name| reduction(name, false)).ok_or_else(malformed)?;
            let predicate = self.source(predicate, Type::PREDICATE)?;
            let predicate = self.derive(Flow::Bitwise, [predicate], |[value]| value & 1);
            (operands, reduces) = (rest, Some((how, predicate, self.dest(dest)?)));
        }
        let number = self.source(operands.first().ok_or_else(malformed)?, Type::U32)?;
        let threads = operands.get(1).map(|count| self.source(count, Type::U32)).transpose()?;
        let waits = action != "arrive";
        self.emit(Op::Barrier(Barrier { number, threads, aligned, waits, reduction: reduces }));
        Ok(())
    }

    fn barrier_address(&mut self, index: usize) -> Decoded<Address> {
        let space = self.space();
        self.address(self.operand(index)?, space, Strength::Atomic(Scope::Block))
    }

    /// An `mbarrier` is a word that atomics update and threads poll.
    fn barrier_in_memory(&mut self) -> Decoded {
        self.scope();
        self.modifiers.ignore(|name| {
            matches!(name, "b64" | "acquire" | "release" | "relaxed" | "noComplete")
        });
        let actions =
            ["init", "inval", "arrive", "arrive_drop", "test_wait", "try_wait", "pending_count"];
        match self.modifiers.require(&actions)? {
            "init" => {
                let (address, count) =
                    (self.barrier_address(0)?, self.source(self.operand(1)?, Type::U32)?);
                let both =
                    |[count]: [u64; 1]| (count & low_bits(COUNT_BITS)) * (1 << COUNT_BITS | 1);
                let values = vec![self.derive(Flow::Arithmetic, [count], both)];
                self.emit(Op::Store { address, size: 8, values });
            }
            "inval" => _ = self.space(),
            "pending_count" => {
                return self
                    .simple(Flow::Bitwise, [Type::U64], |[state]| state & low_bits(COUNT_BITS));
            }
            action @ ("arrive" | "arrive_drop") => {
                let address = self.barrier_address(1)?;
                let count = match self.operands.get(2) {
                    Some(count) => self.source(count, Type::U32)?,
                    None => self.constant(1),
                };
                let dropped = if action == "arrive" { self.constant(0) } else { count };
                let dest = self.dest(self.operand(0)?)?;
                self.arrive(address, [count, dropped], Some(dest));
            }
            _ => {
                let shift = if self.modifiers.take("parity") { 0 } else { PHASE };
                let (address, now) = (self.barrier_address(1)?, self.slots.temporary());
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
        let counts = [self.modifiers.take("noinc").into(), 0].map(|count| self.constant(count));
        let address = self.barrier_address(0)?;
        self.arrive(address, counts, None);
        Ok(())
    }

    fn arrive(&mut self, address: Address, operands: [Source; 2], dest: Option<Slot>) {
        let combine = Box::new(|[state, arrived, dropped]: [u64; 3], _| {
            let less = |count: u64, by: u64| count.wrapping_sub(by) & low_bits(COUNT_BITS);
            let (pending, expected) = (less(state, arrived), less(state >> COUNT_BITS, dropped));
            let phase = (state >> PHASE ^ u64::from(pending == 0)) & 1;
            phase << PHASE | expected << COUNT_BITS | if pending == 0 { expected } else { pending }
        });
        self.emit(Op::Fence(Scope::Block));
        self.emit(Op::Atomic {
            address,
            update: Update { size: 8, dest, operands, combine: Some(combine) },
        });
    }
}

fn reduction(name: &str, signed: bool) -> Option<Reduction> {
    Some(match name {
        "add" | "popc" => Reduction::Add,
        "min" => Reduction::Min { signed },
        "max" => Reduction::Max { signed },
        "and" | "all" => Reduction::And,
        "or" | "any" => Reduction::Or,
        "xor" => Reduction::Xor,
        "uni" => Reduction::Uniform,
        "ballot" => Reduction::Ballot,
        _ => return None,
    })
}
