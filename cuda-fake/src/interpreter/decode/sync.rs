//! Barriers, and what the lanes of a warp do together.

use super::{Decoded, Decoder, Type, malformed};
use crate::interpreter::low_bits;
use crate::interpreter::op::{
    Barrier, Collective, CollectiveKind, Flow, Op, Reduction, Shuffle, Slot, Source, Special,
};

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
        // Each block is a cluster of its own. Debug builds have this in every generic `sync()`.
        if self.modifiers.take("cluster") {
            self.modifiers
                .ignore(|name| matches!(name, "release" | "relaxed" | "acquire" | "aligned"));
            if self.modifiers.require(&["arrive", "wait"])? == "wait" {
                let number = self.constant(0);
                self.emit(Op::Barrier(Barrier {
                    number,
                    threads: None,
                    aligned: false,
                    waits: true,
                    reduction: None,
                }));
            }
            return Ok(());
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
