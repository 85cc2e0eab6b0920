//! Calls and returns.

use std::rc::Rc;

use cuda_sys::CUDA_ERROR_INVALID_PC;

use super::turn::{Then, Turn};
use super::warp::{Caller, Frame, Warp};
use crate::interpreter::memory::address::{self, MAX_VARIABLE_BYTES};
use crate::interpreter::op::{Op, Passed, Source};
use crate::interpreter::{Lanes, each, first, those};
use crate::report::{Outcome, ViolationKind};

/// A GPU's stack is 1 KiB unless its limit is raised, which is far fewer calls than this.
const MAX_DEPTH: usize = 1024;

impl Turn<'_, '_> {
    pub fn call(
        &mut self,
        mut active: Lanes,
        callee: Source,
        args: &[Passed],
        results: &[Passed],
    ) -> Outcome<Then> {
        self.require_defined(callee, active, "calls through");
        let (code, callees) = (self.grid.program.code.clone(), *self.row(callee));
        while active != 0 {
            let (lane, address) = (first(active), callees[first(active)]);
            let lanes = those(active, |other| callees[other] == address);
            active &= !lanes;
            let symbol =
                address::to_function(address).filter(|&symbol| symbol < code.ptx.symbols.len());
            let function =
                symbol.map(|symbol| self.grid.program.function(symbol)).transpose()?.flatten();
            let Some(function) = function.filter(|_| symbol != Some(self.grid.program.kernel))
            else {
                let name = symbol.map_or("", |symbol| &code.ptx.symbols[symbol].name);
                if self.built_in(name, lanes, args, results)? {
                    continue;
                }
                let reason =
                    format!("calls {address:#x}, which is no device function of its module");
                return Err(self.fault(
                    lane,
                    ViolationKind::Misuse.because(reason).with_status(CUDA_ERROR_INVALID_PC),
                ));
            };
            let (caller, place) = (self.frame.clone(), self.place());
            let frame = Frame {
                depth: caller.depth + 1,
                first_slot: caller.first_slot + caller.function.slots,
                first_variable: caller.first_variable + caller.function.variables.len(),
                first_byte: caller.first_byte + caller.function.frame_bytes,
                caller: Some(Caller { frame: caller.clone(), index: self.next - 1, place }),
                function,
            };
            if frame.depth > MAX_DEPTH
                || frame.first_byte + frame.function.frame_bytes > MAX_VARIABLE_BYTES
            {
                let reason = format!("overflows its stack, {} calls deep", frame.depth);
                return Err(self.fault(lane, ViolationKind::Overrun.because(reason)));
            }
            self.spend(lanes, 2 + frame.function.frame_bytes / 256);
            self.grid.steps += frame.function.slots as u64 / 16;
            self.warp.enter(&frame, lanes);
            for (&arg, &param) in args.iter().zip(frame.function.params.iter().flatten()) {
                self.pass(lanes, (&caller, arg), (&frame, param));
            }
            self.split_off(lanes, Rc::new(frame), 0);
        }
        Ok(Then::Reschedule)
    }

    pub fn leave(&mut self, lanes: Lanes) -> Then {
        let frame = self.frame.clone();
        if let Some(Caller { frame: caller, index, .. }) = &frame.caller {
            if let Op::Call { results, .. } = &caller.function.code[*index].op {
                for (&from, &to) in frame.function.results.iter().zip(results) {
                    self.pass(lanes, (&frame, from), (caller, to));
                }
            }
            self.split_off(lanes, caller.clone(), index + 1);
        }
        Then::Reschedule
    }

    fn pass(&mut self, lanes: Lanes, from: (&Frame, Passed), to: (&Frame, Passed)) {
        let len = Warp::passed_bytes(from.0, from.1).min(Warp::passed_bytes(to.0, to.1));
        self.spend(lanes, len.div_ceil(8));
        for (lane, offset) in
            each(lanes).flat_map(|lane| (0..len).step_by(8).map(move |offset| (lane, offset)))
        {
            let value = self.warp.read_passed(from.0, from.1, lane, offset);
            self.warp.write_passed(to.0, to.1, lane, offset, value);
        }
    }
}
