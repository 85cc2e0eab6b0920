//! Atomics.

use super::access::Request;
use super::locate::Target;
use super::turn::Turn;
use crate::interpreter::memory::Value;
use crate::interpreter::op::{Address, Element, Space, Update};
use crate::interpreter::{Lanes, each, first};
use crate::model::Mode;
use crate::report::Outcome;

impl Turn<'_, '_> {
    pub fn atomic(&mut self, active: Lanes, address: Address, update: &Update) -> Outcome {
        let (addresses, signals) = (self.addresses(active, address), self.grid.signals);
        let request =
            self.request(Mode::Write, address.strength, Element::unsigned(update.size), 1);
        for lane in each(active) {
            let target = self.locate(lane, addresses[lane], &request)?;
            self.update(lane, target, &request, update);
        }
        if update.compares {
            self.note_guesses(active, &addresses);
        }
        if update.dest.is_some() && self.grid.signals == signals {
            self.poll(addresses[first(active)]);
        }
        Ok(())
    }

    pub fn update(&mut self, lane: usize, target: Target, request: &Request, update: &Update) {
        self.spend(1 << lane, 4);
        let (mut old, request) =
            ([Value::default()], &Request { update: Some(update.dest.is_some()), ..*request });
        self.read(lane, target, &Request { mode: Mode::Read, ..*request }, &mut old);
        let ([old], [mut new, second]) =
            (old, update.operands.map(|source| self.value(source, lane)));
        if let Some(combine) = &update.combine {
            for value in [old, new, second] {
                self.require_defined_value(value, lane, "makes an atomic update with");
            }
            new = combine([old.bits, new.bits, second.bits], target.space == Space::Shared).into();
        }
        self.write(lane, target, request, &[new]);
        if let Some(dest) = update.dest {
            self.set(dest, lane, old);
        }
    }
}
