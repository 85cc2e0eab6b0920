//! The functions that the driver gives every module.

use cuda_sys::{CUDA_ERROR_ASSERT, CUDA_ERROR_LAUNCH_FAILED};

use super::turn::Turn;
use crate::interpreter::memory::Value;
use crate::interpreter::op::{Element, Passed};
use crate::interpreter::race::Strength;
use crate::interpreter::{Lanes, each};
use crate::model::{Kind, Mode};
use crate::report::{Outcome, Refusal, ViolationKind};

/// The least that one allocation takes of it.
const HEAP_GRAIN: usize = 64;
/// Where a string with no end is cut off.
const MAX_STRING_BYTES: u64 = 1 << 16;

/// Takes the lane and its arguments, and gives the result.
type BuiltIn = fn(&mut Turn, usize, [u64; 4]) -> Outcome<u64>;

fn find(name: &str) -> Option<BuiltIn> {
    Some(match name {
        "vprintf" => |turn, lane, [format, values, ..]| turn.printf(lane, format, values),
        "malloc" | "__cuda_syscall_aligned_malloc" => |turn, _, [size, ..]| Ok(turn.malloc(size)),
        "free" => |turn, lane, [address, ..]| turn.free(lane, address).map(|()| 0),
        "__assertfail" => |turn, lane, [condition, file, line, _]| {
            let (condition, file) = (turn.string(lane, condition)?, turn.string(lane, file)?);
            let reason = format!("fails the assertion `{condition}` ({file}:{})", line as u32);
            Err(turn.fault(lane, Refusal::new(CUDA_ERROR_ASSERT, reason)))
        },
        "__cxa_pure_virtual" => |turn, lane, _| {
            let refusal = ViolationKind::Misuse.because("calls a pure virtual function");
            Err(turn.fault(lane, refusal.with_status(CUDA_ERROR_LAUNCH_FAILED)))
        },
        _ => return None,
    })
}

pub fn is_built_in(name: &str) -> bool {
    find(name).is_some()
}

impl Turn<'_, '_> {
    /// False if there is none of that name.
    pub fn built_in(
        &mut self,
        name: &str,
        lanes: Lanes,
        args: &[Passed],
        results: &[Passed],
    ) -> Outcome<bool> {
        let Some(function) = find(name) else { return Ok(false) };
        self.spend(lanes, 64);
        let frame = self.frame.clone();
        for lane in each(lanes) {
            let mut words = [0; 4];
            for (word, &arg) in words.iter_mut().zip(args) {
                let value = self.warp.read_passed(&frame, arg, lane, 0);
                self.require_defined_value(value, lane, "makes a call with");
                *word = value.bits;
            }
            let result = function(self, lane, words)?;
            if let Some(&passed) = results.first() {
                self.warp.write_passed(&frame, passed, lane, 0, result.into());
            }
        }
        Ok(true)
    }

    /// Reads `size` bytes at a generic address, to be printed.
    pub fn peek(&mut self, lane: usize, address: u64, size: usize) -> Outcome<u64> {
        self.spend(1, 4);
        let request = self.request(Mode::Read, Strength::Plain, Element::unsigned(size), 1);
        let (target, mut value) = (self.locate(lane, address, &request)?, [Value::default()]);
        self.read(lane, target, &request, &mut value);
        self.require_defined_value(value[0], lane, "prints");
        Ok(value[0].bits)
    }

    pub fn string(&mut self, lane: usize, address: u64) -> Outcome<String> {
        self.string_of_at_most(lane, address, MAX_STRING_BYTES)
    }

    pub fn string_of_at_most(
        &mut self,
        lane: usize,
        address: u64,
        most_bytes: u64,
    ) -> Outcome<String> {
        let mut bytes = Vec::new();
        for offset in 0..most_bytes.min(MAX_STRING_BYTES) {
            match self.peek(lane, address.wrapping_add(offset), 1)? {
                0 => break,
                byte => bytes.push(byte as u8),
            }
        }
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }

    /// Null if the heap has no room.
    fn malloc(&mut self, size_bytes: u64) -> u64 {
        let (device, size_bytes) = (self.grid.device, size_bytes.try_into().unwrap_or(usize::MAX));
        let context = &mut self.grid.state.contexts[device];
        let taken = context.heap_bytes.get_or_insert(0).saturating_add(HEAP_GRAIN.max(size_bytes));
        if Some(taken) > context.limit(cuda_sys::CU_LIMIT_MALLOC_HEAP_SIZE) {
            return 0;
        }
        let allocated = self.grid.allocate(
            Kind::Heap,
            &format!("memory that `{}` took with malloc at", self.grid.run.name),
            size_bytes,
        );
        allocated
            .inspect(|_| self.grid.state.contexts[device].heap_bytes = Some(taken))
            .unwrap_or(0)
    }

    fn free(&mut self, lane: usize, address: u64) -> Outcome {
        let registry = &self.grid.state.registry;
        let refusal = match registry.live.get(&address) {
            _ if address == 0 => return Ok(()),
            Some(record) if record.kind == Kind::Heap && record.device == self.grid.device => {
                let heap = self.grid.state.contexts[record.device].heap_bytes.get_or_insert(0);
                *heap -= record.size.max(HEAP_GRAIN);
                self.grid.free(address, "a kernel's free");
                return Ok(());
            }
            _ => match registry.released(address) {
                Some(gone) => ViolationKind::DoubleFree
                    .because(format!("frees it again, but {}", gone.reason)),
                None => ViolationKind::Misuse
                    .because(format!("frees {address:#x}, which `malloc` did not give")),
            },
        };
        Err(self.fault(lane, refusal.with_status(CUDA_ERROR_LAUNCH_FAILED)))
    }
}
