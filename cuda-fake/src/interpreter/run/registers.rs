//! A warp's registers.

use std::ops::Range;

use super::warp::Frame;
use crate::interpreter::memory::{Cause, Origin, Value, new_term};
use crate::interpreter::op::Source;
use crate::interpreter::program::Place;
use crate::interpreter::{Lanes, Row, WARP, each, low_bits};
use crate::model::PATTERN;

type Details = [(u64, Origin); WARP];

#[derive(Default)]
pub struct Registers {
    rows: Vec<Row>,
    /// For each slot, the lanes in which some bit is not initialised.
    undefined: Vec<Lanes>,
    /// Those of them that have been written. Each has its bits and their origin in `details`.
    detailed: Vec<Lanes>,
    details: Vec<Option<Box<Details>>>,
}

impl Registers {
    /// Makes `slots` exist, uninitialised in `lanes`. Gives about how many bytes that took.
    pub fn clear(&mut self, slots: Range<usize>, lanes: Lanes) -> usize {
        let added = slots.end.saturating_sub(self.rows.len());
        if added > 0 {
            self.rows.resize(slots.end, [u64::from_ne_bytes([PATTERN; 8]); WARP]);
            self.undefined.resize(slots.end, 0);
            self.detailed.resize(slots.end, 0);
            self.details.resize(slots.end, None);
        }
        self.undefined[slots.clone()].iter_mut().for_each(|undefined| *undefined |= lanes);
        self.detailed[slots].iter_mut().for_each(|detailed| *detailed &= !lanes);
        added * (size_of::<Row>() + size_of::<Details>())
    }

    #[inline]
    pub fn row(&self, slot: usize) -> &Row {
        &self.rows[slot]
    }

    #[inline]
    pub fn undefined(&self, slot: usize) -> Lanes {
        self.undefined[slot]
    }

    #[inline(always)]
    pub fn get(&self, slot: usize, lane: usize) -> Value {
        let bits = self.rows[slot][lane];
        if self.undefined[slot] >> lane & 1 == 0 {
            return bits.into();
        }
        match &self.details[slot] {
            Some(details) if self.detailed[slot] >> lane & 1 != 0 => {
                Value { bits, undefined: details[lane].0, origin: details[lane].1 }
            }
            _ => Value {
                bits,
                undefined: u64::MAX,
                origin: Origin { term: new_term((slot, lane)), ..Origin::default() },
            },
        }
    }

    /// A source of the instruction at `place`.
    #[inline(always)]
    pub fn value(
        &self,
        frame: &Frame,
        source: Source,
        lane: usize,
        place: impl FnOnce() -> Place,
    ) -> Value {
        let (mut value, bits) = match source {
            Source::Constant(constant) => return frame.function.constants[constant][lane].into(),
            Source::Register(slot, bits) => (self.get(frame.first_slot + slot, lane), bits),
        };
        value.undefined &= low_bits(bits);
        if value.undefined != 0 && value.origin.cause.is_none() {
            (value.origin.cause, value.origin.place) = (Some(Cause::Register), place());
        }
        value
    }

    #[inline(always)]
    pub fn set(&mut self, slot: usize, lane: usize, value: Value) {
        self.rows[slot][lane] = value.bits;
        if value.undefined == 0 {
            self.undefined[slot] &= !(1 << lane);
        } else {
            self.set_undefined(slot, lane, value.undefined, value.origin);
        }
    }

    #[cold]
    fn set_undefined(&mut self, slot: usize, lane: usize, bits: u64, origin: Origin) {
        self.undefined[slot] |= 1 << lane;
        self.detailed[slot] |= 1 << lane;
        self.details[slot].get_or_insert_default()[lane] = (bits, origin);
    }

    /// Sets `lanes` to values that are initialised.
    #[inline]
    pub fn set_row(&mut self, slot: usize, lanes: Lanes, row: &Row) {
        let target = &mut self.rows[slot];
        if lanes == Lanes::MAX {
            *target = *row;
        } else {
            each(lanes).for_each(|lane| target[lane] = row[lane]);
        }
        self.undefined[slot] &= !lanes;
    }
}
