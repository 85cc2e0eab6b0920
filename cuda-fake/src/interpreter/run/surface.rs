//! Surface reads, writes and reductions.

use cuda_sys::{CUDA_ARRAY3D_LAYERED, CUDA_ERROR_MISALIGNED_ADDRESS};

use super::access::ELEMENTS;
use super::locate::Target;
use super::texture::wrong_shape;
use super::turn::Turn;
use crate::interpreter::memory::Value;
use crate::interpreter::op::{Boundary, Element, Space, Surface, SurfaceAction, Texel};
use crate::interpreter::race::{Scope, Strength};
use crate::interpreter::{Lanes, each};
use crate::model::{Geometry, Id, Mode, Rows};
use crate::report::{Outcome, Refusal, ViolationKind};

impl Turn<'_, '_> {
    pub fn surface(&mut self, active: Lanes, surface: &Surface) -> Outcome {
        let Surface { texel, size, action, .. } = surface;
        self.spend(active, 4);
        for &source in texel.coordinates.iter().chain(&texel.layer).chain([&texel.handle]) {
            self.require_defined(source, active, "addresses a surface by");
        }
        for lane in each(active) {
            let mut values = [Value::default(); ELEMENTS];
            match action {
                SurfaceAction::Load(dests) => {
                    let values = &mut values[..dests.len()];
                    if let Some(target) =
                        self.locate_texel(lane, surface, dests.len(), Mode::Read)?
                    {
                        self.move_texel(lane, target, *size, values, Mode::Read);
                    }
                    dests
                        .iter()
                        .zip(values)
                        .for_each(|(&dest, value)| self.set(dest, lane, *value));
                }
                SurfaceAction::Store(sources) => {
                    let values = &mut values[..sources.len()];
                    values
                        .iter_mut()
                        .zip(sources)
                        .for_each(|(value, &source)| *value = self.value(source, lane));
                    if let Some(target) =
                        self.locate_texel(lane, surface, sources.len(), Mode::Write)?
                    {
                        self.move_texel(lane, target, *size, values, Mode::Write);
                    }
                }
                SurfaceAction::Reduce(update) => {
                    let target = self.locate_texel(lane, surface, 1, Mode::Write)?;
                    if let Some(target) =
                        target.filter(|target| target.offset.is_multiple_of(*size))
                    {
                        let request = self.request(
                            Mode::Write,
                            Strength::Atomic(Scope::Device),
                            Element::unsigned(*size),
                            1,
                        );
                        self.update(lane, target, &request, update);
                    }
                }
            }
        }
        Ok(())
    }

    /// `None` if it is outside, and the instruction asks for zeros then.
    fn locate_texel(
        &mut self,
        lane: usize,
        surface: &Surface,
        count: usize,
        mode: Mode,
    ) -> Outcome<Option<Target>> {
        let (texel, len) = (&surface.texel, surface.size * count);
        let id = self.row(texel.handle)[lane];
        self.open(lane, id, "surface", self.grid.state.surfaces.contains_key(&id))?;
        let array: Id = self.grid.state.surfaces[&id].array;
        let mut shape = self.grid.state.shapes[&array];
        // A cubemap's faces are reached as layers.
        if shape.geometry == Geometry::Cube {
            (shape.geometry, shape.flags) = (Geometry::Plane, CUDA_ARRAY3D_LAYERED);
        }
        if let Some(mistake) = wrong_shape(texel, &shape, false) {
            self.misuse(lane, |grid| {
                format!("{} {}, but {mistake}", mode.verb(), grid.state.registry[array])
            });
        }
        let (at, whole) = (self.position(texel, lane), shape.byte_extent());
        let last = [
            whole[0] as i64 / len as i64 * len as i64 - len as i64,
            whole[1] as i64 - 1,
            whole[2] as i64 - 1,
        ];
        let inside: [i64; 3] = std::array::from_fn(|axis| at[axis].min(last[axis]).max(0));
        let refusal = match surface.boundary {
            _ if at[0] % len as i64 != 0 => {
                let reason = format!(
                    "at byte {} of a row, which is no multiple of that; x counts bytes",
                    at[0]
                );
                ViolationKind::Misuse.because(reason).with_status(CUDA_ERROR_MISALIGNED_ADDRESS)
            }
            Boundary::Trap if at != inside || last[0] < 0 => {
                let array = &self.grid.state.registry[array];
                ViolationKind::Overrun.because(format!(
                    "at {at:?}, outside the {whole:?} bytes, rows and slices of {array}"
                ))
            }
            Boundary::Zero if at != inside => return Ok(None),
            _ if last[0] < 0 => return Ok(None),
            _ => {
                let offset = Rows::packed(whole).start(inside[1] as usize, inside[2] as usize)
                    + inside[0] as usize;
                let region = self.grid.region(array)?;
                return Ok(Some(Target {
                    space: Space::Global,
                    region,
                    offset,
                    address: array + offset as u64,
                }));
            }
        };
        let reason = format!("{} {len} bytes of a surface {}", mode.verb(), refusal.reason);
        Err(self.fault(lane, Refusal { reason, ..refusal }))
    }

    /// `[byte, row, slice]`.
    fn position(&self, texel: &Texel, lane: usize) -> [i64; 3] {
        let mut at = [0; 3];
        for (axis, &source) in
            texel.coordinates.iter().enumerate().chain(texel.layer.iter().map(|layer| (2, layer)))
        {
            at[axis] = (self.row(source)[lane] as i32).into();
        }
        at
    }

    fn move_texel(
        &mut self,
        lane: usize,
        target: Target,
        size: usize,
        values: &mut [Value],
        mode: Mode,
    ) {
        let request = self.request(mode, Strength::Plain, Element::unsigned(size), values.len());
        match mode {
            Mode::Read if target.offset.is_multiple_of(request.len) => {
                self.read(lane, target, &request, values)
            }
            Mode::Write if target.offset.is_multiple_of(request.len) => {
                self.write(lane, target, &request, values)
            }
            // Rows are packed here, so what is aligned in its row need not be in the array.
            _ => {
                for index in 0..request.len {
                    let (value, shift) = (&mut values[index / size], 8 * (index % size));
                    let at = target.at(target.address + index as u64);
                    let mut byte = [Value {
                        bits: value.bits >> shift,
                        undefined: value.undefined >> shift,
                        ..*value
                    }];
                    self.move_texel(lane, at, 1, &mut byte, mode);
                    if mode == Mode::Read {
                        value.set_byte(index % size, byte[0]);
                    }
                }
            }
        }
    }
}
