//! Carries out copies and fills.

use std::mem;
use std::sync::Arc;

use super::{Bytes, Clock, Footprint, Id, Mode, Origin};
use crate::ffi::HostBytes;
use crate::report::Outcome;
use crate::state::State;

/// How many bytes move at a time. A multiple of every fill pattern's size.
const STEP: usize = 1 << 16;

/// Where a box of bytes lies in an allocation. The box's extent is `[row bytes, rows, slices]`.
#[derive(Clone, Copy)]
pub struct Rows {
    pub offset: usize,
    pub pitch: usize,
    pub slice_pitch: usize,
}

impl Rows {
    pub fn packed([width, height, _]: [usize; 3]) -> Self {
        Self { offset: 0, pitch: width, slice_pitch: width * height }
    }

    /// One past the last byte of a box that is not empty.
    pub fn end(self, [width, height, depth]: [usize; 3]) -> Option<usize> {
        let last_row = self.pitch.checked_mul(height - 1)?;
        let last_slice = self.slice_pitch.checked_mul(depth - 1)?;
        self.offset.checked_add(last_slice)?.checked_add(last_row)?.checked_add(width)
    }

    #[inline]
    pub fn start(self, row: usize, slice: usize) -> usize {
        self.offset + slice * self.slice_pitch + row * self.pitch
    }

    pub fn footprint(self, extent: [usize; 3]) -> Footprint {
        let mut bytes = Footprint::default();
        for_each_run([self], extent, |[start], len| bytes.add(start..start + len));
        bytes
    }
}

/// Visits each stretch of the box that is contiguous in all the `layouts`.
fn for_each_run<const N: usize>(
    layouts: [Rows; N],
    [mut width, mut height, mut depth]: [usize; 3],
    mut visit: impl FnMut([usize; N], usize),
) {
    if height == 1 || layouts.iter().all(|rows| rows.pitch == width) {
        width *= mem::replace(&mut height, 1);
        if layouts.iter().all(|rows| rows.slice_pitch == width) {
            width *= mem::replace(&mut depth, 1);
        }
    }
    for slice in 0..depth {
        let mut starts = layouts.map(|rows| rows.start(0, slice));
        for _ in 0..height {
            visit(starts, width);
            for side in 0..N {
                starts[side] = starts[side].wrapping_add(layouts[side].pitch);
            }
        }
    }
}

#[derive(Clone)]
pub enum Target {
    Block(Id),
    /// Host memory that the driver does not know. It is touched only when the copy runs.
    Pageable(HostBytes),
    /// What pageable memory held when a blocking upload returned.
    Staged(Arc<Bytes>),
}

#[derive(Clone)]
pub struct Side {
    pub target: Target,
    pub rows: Rows,
    /// Pinned memory as the caller's pointer reaches it. That pointer may be part of a borrow, which
    /// an access through the block's own would end.
    pub borrowed: Option<(HostBytes, Rows)>,
}

impl Side {
    pub fn new(target: Target, rows: Rows) -> Self {
        Self { target, rows, borrowed: None }
    }

    /// The side that the bytes move through.
    fn followed(&self) -> Self {
        match &self.borrowed {
            Some((host, rows)) => Self::new(Target::Pageable(host.clone()), *rows),
            None => self.clone(),
        }
    }

    pub fn block(&self) -> Option<Id> {
        if let Target::Block(id) = self.target { Some(id) } else { None }
    }
}

#[derive(Clone)]
pub struct Transfer {
    pub from: Side,
    pub to: Side,
    pub extent: [usize; 3],
}

impl Transfer {
    /// Reads a pageable source now, and leaves the rest of the copy for later.
    pub fn stage(&mut self) {
        let Target::Pageable(host) = &self.from.target else {
            return;
        };
        let rows = Rows::packed(self.extent);
        let mut staged = Bytes::device(self.extent.iter().product(), 0);
        move_box(
            Some(&Bytes::Host(host.clone())),
            &mut staged,
            [self.from.rows, rows],
            self.extent,
        );
        self.from = Side::new(Target::Staged(Arc::new(staged)), rows);
    }
}

/// With no `source`, the bytes move within `target`.
fn move_box(source: Option<&Bytes>, target: &mut Bytes, layouts: [Rows; 2], extent: [usize; 3]) {
    let (mut buffer, mut undefined) = (vec![0; STEP.min(extent.iter().product())], Vec::new());
    for_each_run(layouts, extent, |[from, to], len| {
        let mut done = 0;
        while done < len {
            let part = &mut buffer[..STEP.min(len - done)];
            let source = source.unwrap_or(target);
            source.read(from + done, part);
            if source.is_defined() {
                target.write(to + done, part);
            } else {
                undefined.resize(part.len(), 0);
                source.read_undefined(from + done, &mut undefined);
                target.write_with_undefined(to + done, part, &undefined);
            }
            done += part.len();
        }
    });
}

#[derive(Clone)]
pub struct Fill {
    pub block: Id,
    pub rows: Rows,
    pub extent: [usize; 3],
    pub pattern: Vec<u8>,
}

impl State {
    pub(super) fn run_copy(&mut self, copy: &Transfer, origin: &Origin, after: &Clock) -> Outcome {
        let Transfer { from, to, extent } = copy;
        for (side, mode) in [(from, Mode::Read), (to, Mode::Write)] {
            if let Some(id) = side.block() {
                self.bytes_mut(id)?;
                self.note_access(id, mode, side.rows.footprint(*extent), origin, after);
            }
        }

        let (from, to) = (from.followed(), to.followed());
        let mut target = match &to.target {
            Target::Block(id) => mem::take(self.bytes_mut(*id)?),
            Target::Pageable(host) => Bytes::Host(host.clone()),
            Target::Staged(_) => unreachable!("only sources are staged"),
        };
        let pageable;
        let source = match &from.target {
            Target::Block(id) if to.block() == Some(*id) => None,
            Target::Block(id) => Some(&self.blocks[id].bytes),
            Target::Pageable(host) => {
                pageable = Bytes::Host(host.clone());
                Some(&pageable)
            }
            Target::Staged(bytes) => Some(&**bytes),
        };
        move_box(source, &mut target, [from.rows, to.rows], *extent);
        if let Some(id) = to.block() {
            *self.bytes_mut(id)? = target;
        }
        Ok(())
    }

    pub(super) fn run_fill(&mut self, fill: &Fill, origin: &Origin, after: &Clock) -> Outcome {
        let bytes = self.bytes_mut(fill.block)?;
        let buffer =
            fill.pattern.repeat(STEP.min(fill.extent.iter().product()) / fill.pattern.len());
        for_each_run([fill.rows], fill.extent, |[start], len| {
            for done in (0..len).step_by(STEP) {
                bytes.write(start + done, &buffer[..STEP.min(len - done)]);
            }
        });
        self.note_access(fill.block, Mode::Write, fill.rows.footprint(fill.extent), origin, after);
        Ok(())
    }

    pub fn bytes_mut(&mut self, id: Id) -> Outcome<&mut Bytes> {
        let block = self.blocks.get_mut(&id).ok_or_else(|| self.registry.missing(id, "memory"))?;
        Ok(&mut block.bytes)
    }
}
