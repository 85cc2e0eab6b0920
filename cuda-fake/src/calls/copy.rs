//! Checks copies, and queues them.

use cuda_sys::*;

use crate::ffi::{HostAddress, HostPointer};
use crate::model::{Id, Kind, Rows, Side, Target, Transfer, Work, was_issued};
use crate::report::{Outcome, Refusal, ViolationKind, require};
use crate::state::State;

#[derive(Clone, Copy)]
pub enum Memory {
    Host(HostPointer),
    Address(u64),
    /// Host memory, pinned or not, that was given as a device address.
    Unified(HostAddress),
    Array(Id),
}

/// One side of a copy, as the caller describes it.
#[derive(Clone, Copy)]
pub struct End {
    pub memory: Memory,
    /// Bytes, rows and slices.
    pub origin: [usize; 3],
    /// The pitch and the rows of a slice; `None` for a plain run of bytes.
    pub layout: Option<(usize, usize)>,
    /// The context that a peer copy names.
    pub context: Option<Id>,
}

impl From<Memory> for End {
    fn from(memory: Memory) -> Self {
        Self { memory, origin: [0; 3], layout: None, context: None }
    }
}

impl Memory {
    /// An end of a flat copy, some bytes into an array.
    pub fn at(self, offset: usize) -> End {
        End { origin: [offset, 0, 0], ..self.into() }
    }

    /// An end of a flat peer copy.
    pub fn of_context(self, context: Id) -> End {
        End { context: Some(context), ..self.into() }
    }
}

impl State {
    /// Queues a copy on `stream`. With none, serves the blocking form of the call.
    pub fn copy(&mut self, ends: [End; 2], extent: [usize; 3], stream: Option<Id>) -> Outcome {
        self.queue_copy(ends, extent, stream, false)
    }

    /// Queues one copy of a batch. The `order` may ask it to finish with its source before it returns.
    pub fn copy_in_batch(
        &mut self,
        from: Memory,
        to: Memory,
        len: usize,
        order: CUmemcpySrcAccessOrder,
        stream: Id,
    ) -> Outcome {
        let (id, _) = self.working_stream(stream)?;
        require!(
            stream > 1 && self.streams[&id].capture.is_none(),
            "the legacy stream and a capturing one take no batch"
        );
        let now = order == CU_MEMCPY_SRC_ACCESS_ORDER_DURING_API_CALL;
        self.queue_copy([from.into(), to.into()], [len, 1, 1], Some(stream), now)
    }

    fn queue_copy(
        &mut self,
        ends: [End; 2],
        extent: [usize; 3],
        stream: Option<Id>,
        frees_source: bool,
    ) -> Outcome {
        let (id, device) = self.stream(stream.unwrap_or(0))?;
        // A peer copy names its contexts, so its stream need not be of the current one.
        match ends[0].context {
            Some(_) => self.context().and(self.healthy(device))?,
            None => _ = self.own(id, Kind::Stream)?,
        }
        if extent.contains(&0) {
            return Ok(());
        }
        let side = |end: &End, name: &str| {
            let resolved = self.side(end, extent, device);
            resolved.map_err(|e| Refusal { reason: format!("{name}: {}", e.reason), ..e })
        };
        let mut copy = Transfer {
            from: side(&ends[0], "source")?,
            to: side(&ends[1], "destination")?,
            extent,
        };
        self.check_overlap(&copy)?;
        if let [Memory::Array(from), Memory::Array(to)] = ends.map(|end| end.memory)
            && from == to
            && self.shapes[&to].has_layers()
        {
            // The driver reports success.
            self.complain(&ViolationKind::Misuse.because(format!(
                "a copy within {}, which has layers or faces, moves the wrong texels",
                self.registry[to]
            )));
        }

        let pageable = copy.from.block().is_none() || copy.to.block().is_none();
        let waits = self.settings.implicit_waits && pageable && self.streams[&id].capture.is_none();
        let stream = stream.filter(|_| !waits);
        let on_host = |side: &Side| side.block().is_none_or(|id| self.registry[id].kind.is_host());
        let blocks_host = match (on_host(&copy.from), on_host(&copy.to), stream) {
            (true, true, _) => self.streams[&id].capture.is_none(),
            (true, false, Some(_)) if frees_source => copy.from.block().is_some(),
            (_, _, Some(_)) | (false, false, None) => false,
            // Only the source is promised to be free when a pageable upload returns.
            (true, false, None) => copy.from.block().is_some(),
            (false, true, None) => true,
        };
        if (stream.is_none() || frees_source) && !blocks_host {
            copy.stage();
        }
        self.enqueue(id, Work::Copy(copy))?;
        if blocks_host { self.await_stream(id, true) } else { Ok(()) }
    }

    pub fn copy_bytes(
        &mut self,
        from: Memory,
        to: Memory,
        len: usize,
        stream: Option<Id>,
    ) -> Outcome {
        self.copy([from.into(), to.into()], [len, 1, 1], stream)
    }

    fn check_overlap(&self, Transfer { from, to, extent }: &Transfer) -> Outcome {
        let (Some(source), Some(target)) = (from.block(), to.block()) else {
            return Ok(());
        };
        if source == target
            && let Some(shared) = from.rows.footprint(*extent).overlap(&to.rows.footprint(*extent))
        {
            let reason = format!(
                "source and destination share bytes {shared:?} of {}",
                self.registry[source]
            );
            return Err(ViolationKind::Misuse.because(reason));
        }
        Ok(())
    }

    fn side(&self, end: &End, extent: [usize; 3], current: usize) -> Outcome<Side> {
        let named = end.context.filter(|&context| context != 0);
        let named = named.map(|context| self.context_key(context)).transpose()?;
        let (address, host) = match end.memory {
            Memory::Array(array) => {
                return self.array_side(array, end.origin, extent, named.unwrap_or(current));
            }
            Memory::Address(address) => (Some(address), None),
            Memory::Host(host) if was_issued(host.address() as u64) => {
                let reason = format!("{:p} is a device address, not host memory", host.raw());
                return Err(ViolationKind::Misuse.because(reason));
            }
            Memory::Host(host) => (self.pinned_address(host.address()), Some(host)),
            Memory::Unified(host) => match self.pinned_address(host.address()) {
                Some(address) => (Some(address), None),
                None => (None, Some(host.pointer())),
            },
        };
        let (mut rows, len) = self.linear_rows(end, extent)?;
        let borrowed = host.map(|host| host.bytes(len)).transpose()?.map(|bytes| (bytes, rows));
        let address = match (address, &borrowed) {
            (None, Some((bytes, _))) => {
                return Ok(Side::new(Target::Pageable(bytes.clone()), rows));
            }
            (address, _) => address.unwrap_or_default(),
        };
        let (record, offset) = self.resolve(address, len)?;
        // Under unified addressing a plain copy reaches linear memory on any device, but a pool's
        // memory is mapped only on its own.
        if let Some(device) = named.or((record.kind == Kind::PoolMemory).then_some(current)) {
            record.on_device(device)?;
        }
        rows.offset += offset;
        Ok(Side { target: Target::Block(record.id), rows, borrowed })
    }

    /// The layout of a side that is no array, and how far past its pointer the copy reaches.
    pub(super) fn linear_rows(&self, end: &End, extent: [usize; 3]) -> Outcome<(Rows, usize)> {
        let Some((pitch, slice_rows)) = end.layout else {
            return Ok((Rows::packed(extent), extent[0]));
        };
        let ([x, y, z], [width, height, depth]) = (end.origin, extent);
        // The driver lets some of these through, and then copies the wrong bytes.
        if x.saturating_add(width) > pitch {
            return Err(ViolationKind::Misuse
                .because(format!("{width} bytes from byte {x} do not fit a pitch of {pitch}")));
        }
        if (depth > 1 || z > 0) && y.saturating_add(height) > slice_rows {
            return Err(ViolationKind::Misuse.because(format!(
                "{height} rows from row {y} do not fit a slice of {slice_rows}"
            )));
        }
        require!(
            pitch <= self.settings.limit(CU_DEVICE_ATTRIBUTE_MAX_PITCH),
            "a pitch of {pitch} is past the limit"
        );
        let base = Rows { offset: 0, pitch, slice_pitch: pitch.saturating_mul(slice_rows) };
        let far_corner = [x + width, y.saturating_add(height), z.saturating_add(depth)];
        let len = base
            .end(far_corner)
            .ok_or_else(|| ViolationKind::Overrun.because("the copy's size overflows"))?;
        Ok((Rows { offset: base.start(y, z) + x, ..base }, len))
    }

    fn array_side(
        &self,
        array: Id,
        origin: [usize; 3],
        extent: [usize; 3],
        device: usize,
    ) -> Outcome<Side> {
        let record = self.registry.get(array, Kind::Array)?.on_device(device)?;
        let shape = &self.shapes[&array];
        let (whole, element) = (shape.byte_extent(), shape.format.element_bytes);
        if (0..3).any(|axis| origin[axis].saturating_add(extent[axis]) > whole[axis]) {
            let reason = format!(
                "{extent:?} bytes, rows and slices at {origin:?} do not fit the {whole:?} of {record}"
            );
            return Err(ViolationKind::Overrun.because(reason));
        }
        if !origin[0].is_multiple_of(element) || !extent[0].is_multiple_of(element) {
            let reason = format!(
                "{} bytes from byte {} split the {element}-byte elements of {record}",
                extent[0], origin[0]
            );
            return Err(ViolationKind::Misuse.because(reason));
        }
        let packed = Rows::packed(whole);
        let rows = Rows { offset: packed.start(origin[1], origin[2]) + origin[0], ..packed };
        Ok(Side::new(Target::Block(array), rows))
    }
}
