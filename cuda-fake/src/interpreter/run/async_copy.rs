//! Copies that a thread starts, and waits for later.

use std::collections::VecDeque;

use super::access::Request;
use super::locate::Target;
use super::turn::Turn;
use crate::interpreter::memory::{Cause, Origin, Value};
use crate::interpreter::op::{Address, Element, Source};
use crate::interpreter::race::Strength;
use crate::interpreter::{Lanes, each};
use crate::model::Mode;
use crate::report::Outcome;

/// How many a thread can have under way. Past that, the oldest ends unasked.
const MAX_PENDING: usize = 256;

/// One thread's.
#[derive(Default)]
pub struct Copies {
    /// The group that a new one joins.
    pub group: u64,
    pending: VecDeque<Pending>,
}

struct Pending {
    group: u64,
    target: Target,
    request: Request,
    words: [Value; 4],
}

impl Turn<'_, '_> {
    fn words(&mut self, mode: Mode, size: usize) -> Request {
        self.request(mode, Strength::Plain, Element::unsigned(4), size / 4)
    }

    fn read_at(
        &mut self,
        lane: usize,
        address: u64,
        request: &Request,
        values: &mut [Value],
    ) -> Outcome {
        self.spend(1, 8);
        let source = self.locate(lane, address, request)?;
        self.read(lane, source, request, values);
        Ok(())
    }

    pub fn bulk_copy(&mut self, active: Lanes, ends: [Address; 2], size: Source) -> Outcome {
        self.require_defined(size, active, "takes a size from");
        let [to, from] = ends.map(|end| self.addresses(active, end));
        let ([write, read], mut words) =
            ([Mode::Write, Mode::Read].map(|mode| self.words(mode, 16)), [Value::default(); 4]);
        for lane in each(active) {
            for offset in (0..u64::from(self.row(size)[lane] as u32)).step_by(read.len) {
                self.read_at(lane, from[lane].wrapping_add(offset), &read, &mut words)?;
                let target = self.locate(lane, to[lane].wrapping_add(offset), &write)?;
                self.write(lane, target, &write, &words);
            }
        }
        Ok(())
    }

    /// The destination is uninitialised until the thread waits for the copy.
    pub fn start_copy(
        &mut self,
        active: Lanes,
        ends: [Address; 2],
        size: usize,
        taken: Source,
    ) -> Outcome {
        self.require_defined(taken, active, "takes a size from");
        let [to, from] = ends.map(|end| self.addresses(active, end));
        let [request, read] = [Mode::Write, Mode::Read].map(|mode| self.words(mode, size));
        let origin = Origin {
            cause: Some(Cause::Copy),
            place: read.place,
            computed: true,
            float: false,
            term: 1,
        };
        for lane in each(active) {
            let (taken, mut words) = (self.row(taken)[lane] as u32 as usize, [Value::default(); 4]);
            if taken >= size {
                self.read_at(lane, from[lane], &read, &mut words[..size / 4])?;
            }
            for index in (0..taken).take_while(|_| taken < size) {
                let (request, mut byte) =
                    (Request { element: Element::unsigned(1), len: 1, ..read }, [Value::default()]);
                self.read_at(lane, from[lane].wrapping_add(index as u64), &request, &mut byte)?;
                words[index / 4].set_byte(index % 4, byte[0]);
            }
            let target = self.locate(lane, to[lane], &request)?;
            self.write(
                lane,
                target,
                &request,
                &words.map(|word| Value { undefined: u64::MAX, origin, ..word })[..size / 4],
            );
            let copies = &mut self.warp.copies[lane];
            copies.pending.push_back(Pending { group: copies.group, target, request, words });
            if copies.pending.len() > MAX_PENDING {
                self.finish_copy(lane);
            }
        }
        Ok(())
    }

    pub fn await_copies(&mut self, lane: usize, groups_left: Option<u64>) {
        let end =
            groups_left.map_or(u64::MAX, |left| self.warp.copies[lane].group.saturating_sub(left));
        while self.warp.copies[lane].pending.front().is_some_and(|copy| copy.group < end) {
            self.finish_copy(lane);
        }
    }

    fn finish_copy(&mut self, lane: usize) {
        if let Some(Pending { target, request, words, .. }) =
            self.warp.copies[lane].pending.pop_front()
        {
            self.write(lane, target, &request, &words[..request.len / 4]);
        }
    }
}
