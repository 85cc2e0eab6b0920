//! Results that come from registers alone, and how uninitialised bits spread into them.

use super::turn::Turn;
use super::warp::coordinates;
use crate::interpreter::memory::{Origin, Value, address, new_term};
use crate::interpreter::op::{Evaluate, Flow, Slot, Source, Special};
use crate::interpreter::{Lanes, Row, WARP, each};
use crate::report::Outcome;
use cuda_sys::CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT;

/// The most sources that an operation has.
const SOURCES: usize = 4;
/// How far the clock moves each time it is read, so that a kernel that waits for it soon ends.
const NANOSECONDS_PER_READ: u64 = 10_000;

impl Turn<'_, '_> {
    #[inline]
    pub fn compute(
        &mut self,
        active: Lanes,
        dest: Slot,
        sources: &[Source],
        flow: Flow,
        evaluate: &Evaluate,
    ) {
        let (mut result, mut suspect) = ([0; WARP], 0);
        let mut rows = [&[0; WARP]; SOURCES];
        for (row, &source) in rows.iter_mut().zip(sources) {
            *row = self.row(source);
            suspect |= self.undefined(source) & active;
        }
        evaluate(&rows, active, &mut result);
        if suspect != 0 {
            self.spread(suspect, dest, sources, flow, evaluate, &result);
        }
        self.warp.registers.set_row(self.slot(dest), active & !suspect, &result);
    }

    /// A bit of the result is uninitialised if it changes with those of a source. Each source's are
    /// flipped in turn, with the others' all 0 and then all 1.
    #[cold]
    fn spread(
        &mut self,
        lanes: Lanes,
        dest: Slot,
        sources: &[Source],
        flow: Flow,
        evaluate: &Evaluate,
        result: &Row,
    ) {
        self.spend(lanes, 2);
        let mut values = [[Value::default(); WARP]; SOURCES];
        for (index, &source) in sources.iter().enumerate() {
            each(lanes).for_each(|lane| values[index][lane] = self.value(source, lane));
        }
        let values = &values[..sources.len()];
        let trial = |set: &dyn Fn(usize) -> bool| {
            let (mut rows, mut result) = ([[0; WARP]; SOURCES], [0; WARP]);
            for (index, lane) in
                (0..sources.len()).flat_map(|index| each(lanes).map(move |lane| (index, lane)))
            {
                let Value { bits, undefined, .. } = values[index][lane];
                rows[index][lane] = if set(index) { bits | undefined } else { bits & !undefined };
            }
            evaluate(&rows.each_ref(), lanes, &mut result);
            result
        };

        let mut results: [Value; WARP] = result.map(Value::from);
        for (index, source) in
            values.iter().enumerate().filter(|(_, it)| it.iter().any(|it| it.undefined != 0))
        {
            let mut changed = source.map(|value| value.undefined);
            if matches!(flow, Flow::Bitwise | Flow::Product) {
                let [a, b, c, d] = [(false, false), (true, false), (false, true), (true, true)]
                    .map(|(own, others)| trial(&|at| if at == index { own } else { others }));
                changed = std::array::from_fn(|lane| a[lane] ^ b[lane] | c[lane] ^ d[lane]);
            }
            for lane in each(lanes).filter(|&lane| changed[lane] != 0) {
                let (result, origin) = (&mut results[lane], source[lane].origin);
                let computed = origin.computed || flow != Flow::Bitwise;
                if result.undefined == 0 || computed && !result.origin.computed {
                    result.origin = Origin { computed, ..origin };
                }
                result.undefined |= if flow == Flow::Bitwise { changed[lane] } else { u64::MAX };
            }
        }
        for lane in each(lanes) {
            let term = |source: usize| {
                values
                    .get(source)
                    .map(|it| it[lane])
                    .filter(|it| it.undefined != 0)
                    .map_or(0, |it| it.origin.term)
            };
            let is_copy = |source: &[Value; WARP]| {
                source[lane].undefined != 0 && source[lane].bits as u32 == result[lane] as u32
            };
            let mut result = results[lane];
            match flow {
                Flow::Sum { subtracts } => {
                    result.origin.term = term(0).wrapping_add(if subtracts {
                        term(1).wrapping_neg()
                    } else {
                        term(1)
                    });
                    result.undefined &= if result.origin.term == 0 { 0 } else { u64::MAX };
                }
                Flow::Bitwise if values.iter().any(is_copy) => {}
                _ => result.origin.term = new_term((result.bits, term(0), term(1), term(2))),
            }
            self.set(dest, lane, result);
        }
    }

    /// Where a guard is not initialised, neither is the result that it guards.
    #[cold]
    pub fn compute_unsure(&mut self, guard: Source, lanes: Lanes, dest: Slot) {
        for lane in each(lanes) {
            let Value { undefined, origin, .. } = self.value(guard, lane);
            if undefined != 0 {
                let bits = self.warp.registers.row(self.slot(dest))[lane];
                self.set(dest, lane, Value { bits, undefined: u64::MAX, origin });
            }
        }
    }

    pub fn special(&mut self, active: Lanes, dest: Slot, special: Special) -> Outcome {
        let size = self.grid.run.size;
        let multiprocessors = |turn: &Self| {
            turn.grid.state.settings.limit(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT) as u64
        };
        let row = match special {
            Special::Thread(axis) => self.warp.threads[axis],
            Special::Lane => std::array::from_fn(|lane| lane as u64),
            Special::BlockSize(axis) => [size.block[axis].into(); WARP],
            Special::Block(axis) => [coordinates(self.block.number, size.grid)[axis]; WARP],
            Special::GridSize(axis) => [size.grid[axis].into(); WARP],
            Special::Warp => [self.warp.number as u64; WARP],
            Special::Active => [active.into(); WARP],
            Special::Multiprocessor => [self.block.number % multiprocessors(self).max(1); WARP],
            Special::Multiprocessors => [multiprocessors(self); WARP],
            Special::DynamicSharedBytes => [size.shared_bytes.into(); WARP],
            Special::StaticSharedBytes => [self.grid.program.static_shared_bytes() as u64; WARP],
            Special::Nanoseconds => {
                self.grid.nanoseconds += NANOSECONDS_PER_READ;
                [self.grid.nanoseconds; WARP]
            }
            Special::Workspace => [self.grid.workspace()?; WARP],
            Special::Variable(variable) => {
                [address::of_variable(self.frame.first_variable + variable); WARP]
            }
            Special::Argument { index, offset, element } => {
                let mut word = [0; 8];
                word[..element.size]
                    .copy_from_slice(&self.grid.run.args[index][offset..][..element.size]);
                [element.extend(u64::from_le_bytes(word)); WARP]
            }
        };
        self.warp.registers.set_row(self.slot(dest), active, &row);
        Ok(())
    }
}
