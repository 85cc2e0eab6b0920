//! Runs a stand-in, and keeps account of what it touches.

use std::any::Any;
use std::cell::RefCell;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, PoisonError};

use cuda_sys::*;

use super::Launch;
use crate::calls::LaunchSize;
use crate::interpreter::Program;
use crate::model::{Bytes, Clock, Footprint, Id, Kind, Mode, Origin, Rows};
use crate::report::{Outcome, Refusal, ViolationKind};
use crate::state::State;
use crate::unit::Fetch;

pub type StandIn = Arc<dyn Fn(&Launch<'_>) + Send + Sync>;

pub enum Body {
    StandIn(StandIn),
    Ptx(Arc<Mutex<Program>>),
}

impl Body {
    /// The parts of its arguments that it can read, each with the argument's position, if known.
    pub fn bytes_read(&self) -> Option<Vec<(usize, Range<usize>)>> {
        let Self::Ptx(program) = self else { return None };
        Some(program.lock().unwrap_or_else(PoisonError::into_inner).bytes_read())
    }
}

/// A queued launch.
pub struct Run {
    pub name: Arc<str>,
    pub body: Body,
    pub module: Id,
    pub size: LaunchSize,
    pub args: Vec<Vec<u8>>,
    pub holds: Vec<Id>,
    /// The memory that its arguments let it write.
    pub writable: Vec<Id>,
    pub cooperative: bool,
    /// How many of its blocks the device runs at once.
    pub resident_blocks: usize,
}

/// An object that the running kernel has used.
struct Touched {
    id: Id,
    /// How many bytes of it have addresses.
    addressable: usize,
    constant: bool,
    read: Footprint,
    written: Footprint,
}

/// The machine as one running kernel sees it.
pub(super) struct Running<'a> {
    pub state: &'a mut State,
    device: usize,
    touched: Vec<Touched>,
    sampled: Vec<Id>,
    /// The memory under the textures that the kernel was passed or has sampled.
    textured: Vec<Id>,
    /// What that memory held before the kernel wrote to it. A texture is not coherent with its own
    /// kernel's writes, so here it never sees them.
    stale: Vec<(Id, Bytes)>,
}

impl State {
    pub fn run_kernel(&mut self, run: &Run, origin: &Origin, after: &Clock) -> Outcome {
        if let Some(&gone) = run.holds.iter().find(|id| !self.registry.live.contains_key(id)) {
            return Err(self
                .registry
                .missing(gone, "object")
                .with_status(CUDA_ERROR_ILLEGAL_ADDRESS));
        }
        match &run.body {
            Body::StandIn(body) => self.run_stand_in(run, body, origin, after),
            Body::Ptx(program) => {
                let mut program = program.lock().unwrap_or_else(PoisonError::into_inner);
                self.interpret(run, &mut program, origin, after)
            }
        }
    }

    fn run_stand_in(
        &mut self,
        run: &Run,
        body: &StandIn,
        origin: &Origin,
        after: &Clock,
    ) -> Outcome {
        let textures = run.holds.iter().filter(|id| self.textures.contains_key(id));
        let running = Running {
            textured: textures.flat_map(|&id| self.storage_of(id)).collect(),
            stale: Vec::new(),
            state: self,
            device: origin.device,
            touched: Vec::new(),
            sampled: Vec::new(),
        };
        let launch = Launch { run, running: RefCell::new(running) };
        // A panic must not unwind into the C caller. Nothing that it leaves half done matters,
        // since the context is then beyond use.
        let ended = catch_unwind(AssertUnwindSafe(|| body(&launch)));
        let Running { touched, sampled, .. } = launch.running.into_inner();
        sampled.into_iter().for_each(|texture| self.note_fetches(texture, origin, after));
        for Touched { id, read, written, .. } in touched {
            self.note_use(id, origin, after);
            self.note_access(id, Mode::Read, read, origin, after);
            self.note_access(id, Mode::Write, written, origin, after);
        }
        ended.map_err(fault)
    }
}

fn fault(payload: Box<dyn Any + Send>) -> Refusal {
    match payload.downcast::<Refusal>() {
        Ok(refusal) if refusal.status == CUDA_ERROR_INVALID_VALUE => {
            refusal.with_status(CUDA_ERROR_ILLEGAL_ADDRESS)
        }
        Ok(refusal) => *refusal,
        Err(payload) => {
            let text = payload
                .downcast_ref::<String>()
                .map(String::as_str)
                .or(payload.downcast_ref().copied());
            Refusal::new(
                CUDA_ERROR_ASSERT,
                format!("the stand-in panicked: {}", text.unwrap_or("no message")),
            )
        }
    }
}

impl Running<'_> {
    /// Where `id` is in `touched`, after checking it on its first use.
    fn touch(&mut self, id: Id) -> Outcome<usize> {
        if let Some(index) = self.touched.iter().position(|touched| touched.id == id) {
            return Ok(index);
        }
        let record = self
            .state
            .registry
            .live
            .get(&id)
            .ok_or_else(|| self.state.registry.missing(id, "object"))?;
        record
            .on_device(self.device)
            .map_err(|refusal| refusal.with_status(CUDA_ERROR_ILLEGAL_ADDRESS))?;
        self.touched.push(Touched {
            id,
            addressable: if record.kind.is_linear() { record.size } else { 0 },
            constant: self.state.blocks.get(&id).is_some_and(|block| block.constant),
            read: Footprint::default(),
            written: Footprint::default(),
        });
        Ok(self.touched.len() - 1)
    }

    #[inline]
    fn access(
        &mut self,
        index: usize,
        offset: usize,
        len: usize,
        mode: Mode,
    ) -> Outcome<(&mut Bytes, usize)> {
        let touched = &mut self.touched[index];
        match mode {
            Mode::Read => touched.read.add(offset..offset + len),
            Mode::Write if touched.constant => {
                return Err(ViolationKind::Misuse
                    .because(format!("writes the constant {}", self.state.registry[touched.id])));
            }
            Mode::Write => {
                if touched.written.is_empty() && self.textured.contains(&touched.id) {
                    self.stale.push((touched.id, self.state.bytes_mut(touched.id)?.clone()));
                }
                touched.written.add(offset..offset + len);
            }
        }
        Ok((self.state.bytes_mut(touched.id)?, offset))
    }

    /// The `len` bytes that lie `skip` bytes past `base`, in the allocation that `base` points
    /// into.
    #[inline]
    pub fn memory(
        &mut self,
        base: u64,
        skip: usize,
        len: usize,
        mode: Mode,
    ) -> Outcome<(&mut Bytes, usize)> {
        let around = |touched: &Touched| base.wrapping_sub(touched.id) < touched.addressable as u64;
        let index = match self.touched.iter().position(around) {
            Some(index) => index,
            None => self.touch(self.state.locate(base, 0)?.0.id)?,
        };
        let Touched { id, addressable, .. } = self.touched[index];
        let offset = ((base - id) as usize).saturating_add(skip);
        if offset.saturating_add(len) > addressable {
            let reason = format!(
                "{len} bytes from byte {offset} run past the end of {}",
                self.state.registry[id]
            );
            return Err(ViolationKind::Overrun.because(reason));
        }
        self.access(index, offset, len, mode)
    }

    /// The `len` bytes of a surface at `[byte, row, slice]`.
    pub fn surface(
        &mut self,
        id: Id,
        [x, y, z]: [usize; 3],
        len: usize,
        mode: Mode,
    ) -> Outcome<(&mut Bytes, usize)> {
        let array = self
            .state
            .surfaces
            .get(&id)
            .ok_or_else(|| self.state.registry.missing(id, "surface"))?
            .array;
        self.touch(id)?;
        let index = self.touch(array)?;
        let whole = self.state.shapes[&array].byte_extent();
        if x.saturating_add(len) > whole[0] || y >= whole[1] || z >= whole[2] {
            let record = self.state.registry.get(array, Kind::Array)?;
            let reason = format!(
                "{len} bytes at {:?} lie outside the {whole:?} bytes, rows and slices of {record}",
                [x, y, z]
            );
            return Err(ViolationKind::Overrun.because(reason));
        }
        self.access(index, Rows::packed(whole).start(y, z) + x, len, mode)
    }

    #[inline]
    pub fn fetch(&mut self, id: Id, fetch: &Fetch) -> Outcome<[u32; 4]> {
        if !self.sampled.contains(&id) {
            self.touch(id)?;
            for block in self.state.storage_of(id) {
                self.touch(block)?;
                self.textured.push(block);
            }
            self.sampled.push(id);
        }
        self.state.fetch(id, fetch, &self.stale)
    }
}
