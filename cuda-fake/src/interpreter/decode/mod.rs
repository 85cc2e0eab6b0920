//! From a function's instructions to [`Op`]s.

mod async_copy;
mod bits;
mod compare;
mod control;
mod convert;
mod float;
mod image;
mod integer;
mod mbarrier;
mod memory;
mod modifiers;
mod operands;
mod slots;
mod special;
mod sync;
mod video;

use cuda_ptx::ptx::{self, Body, Operand};
use rustc_hash::FxHashMap;

use super::op::{Flow, Function, Guard, Instruction, Op, Slot, Source};
use super::program::Program;
use super::{Lanes, Row, for_each};
use modifiers::{Modifiers, Type};
use slots::Slots;

/// A block of a function this large takes 2 GiB for its registers.
const MAX_SLOTS: usize = 1 << 18;

/// The error says why an instruction cannot be run.
type Decoded<T = ()> = Result<T, String>;

struct Decoder<'d> {
    program: &'d mut Program,
    body: &'d Body<'d>,
    is_kernel: bool,
    /// Gets the functions that this one calls by name.
    callees: &'d mut Vec<usize>,
    function: Function,
    slots: Slots,
    /// The entry of `function.constants` for each value.
    constants: FxHashMap<u64, usize>,
    /// For each of `body.locals` that is used, its entry of `function.variables` or `program.shared`.
    locals: FxHashMap<usize, usize>,
    /// The position of each of those that is a kernel's parameter.
    arguments: FxHashMap<usize, usize>,
    /// The carry flag.
    carry: Slot,
    /// The variable that `alloca` hands out, and how much of it is taken.
    dynamic_stack: Option<(usize, Slot)>,

    // The instruction being decoded.
    site: u32,
    quarters: usize,
    guard: Option<Guard>,
    modifiers: Modifiers<'d>,
    operands: &'d [Operand<'d>],
}

/// The error has the site of an instruction that cannot be run, and why.
pub fn decode<'d>(
    program: &'d mut Program,
    body: &'d Body<'d>,
    is_kernel: bool,
    first_site: u32,
    callees: &'d mut Vec<usize>,
) -> Result<Function, (u32, String)> {
    let mut slots = Slots::new(body);
    let mut decoder = Decoder {
        program,
        body,
        is_kernel,
        callees,
        function: Function::default(),
        carry: slots.permanent(),
        slots,
        constants: FxHashMap::default(),
        locals: FxHashMap::default(),
        arguments: FxHashMap::default(),
        dynamic_stack: None,
        site: first_site,
        quarters: 0,
        guard: None,
        modifiers: Modifiers::default(),
        operands: &[],
    };
    match decoder.function() {
        Ok(()) => Ok(Function { slots: decoder.slots.count(), ..decoder.function }),
        Err(why) => Err((decoder.site, why)),
    }
}

impl<'d> Decoder<'d> {
    fn function(&mut self) -> Decoded {
        self.enter()?;
        // Where each instruction's operations begin.
        let mut starts = Vec::new();
        for (index, instruction) in self.body.instructions.iter().enumerate() {
            starts.push(self.function.code.len());
            self.instruction(instruction)?;
            self.slots.finish_instruction(index);
            if self.slots.count() > MAX_SLOTS {
                return Err(format!("the function has over {MAX_SLOTS} values in use at once"));
            }
            self.site += 1;
        }
        starts.push(self.function.code.len());
        self.guard = None;
        self.emit(Op::Return);
        for instruction in &mut self.function.code {
            match &mut instruction.op {
                Op::Branch(target) => *target = starts[*target],
                Op::Switch { targets, .. } => targets.iter_mut().for_each(|at| *at = starts[*at]),
                _ => {}
            }
        }
        self.place_params()
    }

    fn instruction(&mut self, instruction: &'d ptx::Instruction<'d>) -> Decoded {
        self.modifiers = Modifiers::new(&instruction.modifiers);
        self.operands = &instruction.operands;
        self.guard = None;
        if let Some(guard) = &instruction.guard {
            self.guard = Some(self.read_guard(guard)?);
        }
        let opcode = instruction.opcode;
        let floats = self.modifiers.has_float();
        self.quarters = if self.modifiers.needs_software_floats(opcode) { 8 } else { 0 };
        match opcode {
            "add" | "sub" | "mul" | "fma" | "mad" | "div" | "rcp" | "sqrt" | "rsqrt" | "sin"
            | "cos" | "tanh" | "lg2" | "ex2" | "abs" | "neg" | "min" | "max" | "copysign"
            | "testp"
                if floats =>
            {
                self.float(opcode)
            }
            "add" | "addc" | "sub" | "subc" | "mul" | "mad" | "madc" | "mul24" | "mad24"
            | "sad" | "div" | "rem" | "abs" | "neg" | "min" | "max" | "dp4a" | "dp2a" => {
                self.integer(opcode)
            }
            "and" | "or" | "xor" | "not" | "cnot" | "lop3" | "shl" | "shr" | "shf" | "popc"
            | "clz" | "bfind" | "fns" | "brev" | "bfe" | "bfi" | "bmsk" | "szext" | "prmt" => {
                self.bits(opcode)
            }
            "set" | "setp" | "selp" | "slct" => self.compare(opcode),
            "mov" => self.mov(),
            "cvt" => self.convert(),
            "ld" | "ldu" | "st" | "atom" | "red" | "cvta" | "isspacep" | "cp" | "membar"
            | "fence" | "alloca" | "stacksave" | "stackrestore" => self.memory(opcode),
            "tex" | "tld4" | "txq" | "suld" | "sust" | "sured" | "suq" => self.image(opcode),
            "bar" | "barrier" | "mbarrier" | "shfl" | "vote" | "match" | "redux" | "elect"
            | "activemask" | "nanosleep" => self.sync(opcode),
            "bra" | "brx" | "call" | "ret" | "exit" | "trap" | "brkpt" => self.control(opcode),
            // Hints, and signals to a profiler or to a later kernel.
            "prefetch" | "prefetchu" | "applypriority" | "discard" | "pmevent" | "setmaxnreg"
            | "griddepcontrol" => return Ok(()),
            "createpolicy" => {
                let (zero, dest) = (self.constant(0), self.dest(self.operand(0)?)?);
                self.copy(dest, zero);
                return Ok(());
            }
            _ if opcode.starts_with('v') => self.video(opcode),
            _ => Err(unsupported()),
        }?;
        self.modifiers.finish()
    }

    fn emit(&mut self, op: Op) {
        self.function.code.push(Instruction {
            guard: self.guard,
            op,
            site: self.site,
            quarters: self.quarters,
        });
    }

    /// Emits `dest = function(sources)`, for each lane.
    fn compute<const N: usize>(
        &mut self,
        flow: Flow,
        dest: Slot,
        sources: [Source; N],
        function: impl Fn([u64; N]) -> u64 + Send + Sync + 'static,
    ) {
        let evaluate = Box::new(move |rows: &[&Row], lanes: Lanes, result: &mut Row| {
            let rows: [&Row; N] = std::array::from_fn(|source| rows[source]);
            let in_lane = |lane: usize| function(std::array::from_fn(|source| rows[source][lane]));
            for_each(lanes, |lane| result[lane] = in_lane(lane));
        });
        self.emit(Op::Compute { dest, sources: sources.into(), flow, evaluate });
    }

    /// [`compute`](Self::compute), into a slot that lasts until the end of this instruction.
    fn derive<const N: usize>(
        &mut self,
        flow: Flow,
        sources: [Source; N],
        function: impl Fn([u64; N]) -> u64 + Send + Sync + 'static,
    ) -> Source {
        let slot = self.slots.temporary();
        self.compute(flow, slot, sources, function);
        Source::Register(slot, 64)
    }

    fn copy(&mut self, dest: Slot, source: Source) {
        self.compute(Flow::Bitwise, dest, [source], |[value]| value);
    }

    /// Decodes the usual form: a destination, then one source of each of `types`.
    fn simple<const N: usize>(
        &mut self,
        flow: Flow,
        types: [Type; N],
        function: impl Fn([u64; N]) -> u64 + Send + Sync + 'static,
    ) -> Decoded {
        let sources = self.sources(types)?;
        let dest = self.dest(self.operand(0)?)?;
        self.compute(flow, dest, sources, function);
        Ok(())
    }
}

fn unsupported() -> String {
    "it has no such instruction; tensor cores, tensor maps and clusters are left out".into()
}

fn malformed() -> String {
    "the operands do not suit the instruction".into()
}
