//! Texture fetches.

use std::ops::Range;

use super::locate::Target;
use super::turn::Turn;
use crate::interpreter::float::single;
use crate::interpreter::memory::{Origin, Value};
use crate::interpreter::op::{Element, Slot, Source, Space, Texel, Texture};
use crate::interpreter::race::Strength;
use crate::interpreter::{Lanes, WARP, each, first, those};
use crate::model::{Geometry, Id, Mode, Shape};
use crate::report::{Outcome, Refusal};
use crate::unit::{Fetch, Storage, Unit};
use cuda_sys::{CUDA_ARRAY3D_LAYERED, CUDA_ERROR_ILLEGAL_ADDRESS};

impl Turn<'_, '_> {
    /// Checks a handle on its first use.
    pub fn open(&mut self, lane: usize, id: Id, wanted: &str, exists: bool) -> Outcome {
        if exists && self.grid.memory.objects.contains(&id) {
            return Ok(());
        }
        let state = &self.grid.state;
        let usable = match exists {
            true => state
                .storage_of(id)
                .into_iter()
                .chain([id])
                .try_for_each(|id| self.grid.reach(id, "memory")),
            false => {
                Err(state.registry.missing(id, wanted).with_status(CUDA_ERROR_ILLEGAL_ADDRESS))
            }
        };
        usable.map_err(|why| {
            self.fault(
                lane,
                Refusal { reason: format!("uses a {wanted}, but {}", why.reason), ..why },
            )
        })?;
        self.grid.memory.objects.insert(id);
        Ok(())
    }

    pub fn texture(&mut self, mut active: Lanes, texture: &Texture) -> Outcome {
        let Texture { texel, lod, gradients, offset, .. } = texture;
        self.spend(active, 16);
        self.require_defined(texel.handle, active, "takes a texture from");
        let inputs = texel
            .coordinates
            .iter()
            .chain(&texel.layer)
            .chain(lod)
            .chain(gradients.iter().flatten())
            .chain(offset);
        let doubtful = inputs.clone().fold(0, |lanes, &input| lanes | self.undefined(input));
        let (handles, mut taps) = (*self.row(texel.handle), Vec::new());
        while active != 0 {
            let (lane, id) = (first(active), handles[first(active)]);
            let lanes = those(active, |other| handles[other] == id);
            active &= !lanes;
            self.open(lane, id, "texture", self.grid.state.textures.contains_key(&id))?;
            let unit = &self.grid.state.textures[&id].unit;
            let watched = unit.levels.iter().any(|level| self.needs_watching(level.block));
            if let Some(mistake) = mismatch(texture, unit) {
                self.misuse(lane, |grid| {
                    format!("fetches from {}, but {mistake}", grid.state.registry[id])
                });
            }
            let (state, mut results) = (&*self.grid.state, [[0; WARP]; 4]);
            let (unit, bytes) =
                (&state.textures[&id].unit, |block| Ok(&state.blocks[&block].bytes));
            for lane in each(lanes) {
                let tap = |block, offset, len| {
                    taps.extend(watched.then_some((lane, (block, offset, len))))
                };
                let channels = unit.fetch_watched(&self.fetch(texture, lane), bytes, tap)?;
                results.iter_mut().zip(channels).for_each(|(row, bits)| row[lane] = bits.into());
            }
            // A fetch at any coordinates is safe, so only its result is in doubt.
            let mut doubts = Vec::new();
            for lane in each(lanes & doubtful) {
                let values = Vec::from_iter(inputs.clone().map(|&input| self.value(input, lane)));
                let origin =
                    values.iter().find(|value| value.undefined != 0).map(|value| value.origin);
                doubts
                    .extend(origin.map(|origin| (lane, 0..4, Origin { computed: true, ..origin })));
            }
            for (lane, tap) in taps.drain(..) {
                self.watch(lane, id, tap, texture.gather, &mut doubts)?;
            }
            for (&dest, row) in texture.dests.iter().zip(&results) {
                self.warp.registers.set_row(self.slot(dest), lanes, row);
            }
            for (lane, channels, origin) in doubts {
                for channel in channels {
                    self.set(
                        texture.dests[channel],
                        lane,
                        Value { bits: results[channel][lane], undefined: u64::MAX, origin },
                    );
                }
            }
        }
        Ok(())
    }

    /// Whether a fetch from this memory could find it uninitialised, or race with the kernel's writes.
    fn needs_watching(&self, block: Id) -> bool {
        self.grid.run.writable.contains(&block)
            || self.grid.has_region(block)
            || !self.grid.state.blocks[&block].bytes.is_defined()
    }

    /// Checks one texel that a fetch has taken, and adds the channels that it leaves uninitialised.
    fn watch(
        &mut self,
        lane: usize,
        id: Id,
        (block, offset, len): (Id, usize, usize),
        gather: Option<usize>,
        doubts: &mut Vec<(usize, Range<usize>, Origin)>,
    ) -> Outcome {
        let format = self.grid.state.textures[&id].unit.levels[0].shape.format;
        let count = if format.block_side() > 1 || format.is_packed() { 2 } else { format.channels };
        let request = self.request(
            Mode::Read,
            Strength::Texture,
            Element { float: true, ..Element::unsigned(len / count) },
            count,
        );
        let target = Target {
            space: Space::Global,
            region: self.grid.region(block)?,
            offset,
            address: block + offset as u64,
        };
        let values = &mut [Value::default(); 4][..count];
        self.read(lane, target, &request, values);
        for (channel, value) in values.iter().enumerate().filter(|(_, value)| value.undefined != 0)
        {
            let channels = match gather {
                None if count == format.channels && format.block_side() == 1 => {
                    channel..channel + 1
                }
                Some(gathered) if gathered != channel => continue,
                _ => 0..4,
            };
            doubts.push((lane, channels, value.origin));
        }
        Ok(())
    }

    fn fetch(&self, texture: &Texture, lane: usize) -> Fetch {
        let word = |source: Source| self.row(source)[lane];
        let axes = |sources: &[Source]| {
            std::array::from_fn(|axis| sources.get(axis).map_or(0, |&it| word(it)))
        };
        let at: [u64; 3] = axes(&texture.texel.coordinates);
        let mut fetch = match texture.integer_coordinates {
            true => Fetch {
                index: Some(at[0] as i32),
                ..Fetch::at(at.map(|it| it as i32 as f32 + 0.5))
            },
            false => Fetch::at(at.map(single)),
        };
        fetch.layer = Some(texture.texel.layer.map_or(0, |layer| word(layer) as i32));
        fetch.lod = texture.lod.map(|lod| single(word(lod)));
        fetch.gather = texture.gather;
        fetch.offset = axes(&texture.offset).map(|it| it as i32);
        if !texture.gradients[0].is_empty() {
            fetch.gradients =
                Some(texture.gradients.each_ref().map(|gradient| axes(gradient).map(single)));
        }
        fetch
    }

    pub fn extent(&mut self, active: Lanes, dest: Slot, handle: Source, axis: usize) -> Outcome {
        for lane in each(active) {
            let (id, state) = (self.row(handle)[lane], &self.grid.state);
            let texture = state.textures.get(&id).map(|texture| texture.unit.levels[0].shape);
            let shape =
                texture.or_else(|| state.shapes.get(&state.surfaces.get(&id)?.array).copied());
            self.open(lane, id, "texture or surface", shape.is_some())?;
            self.set(dest, lane, shape.map_or(0, |shape| shape.extent[axis] as u64).into());
        }
        Ok(())
    }
}

/// Why the hardware would give something other than this texture's texels.
fn mismatch(texture: &Texture, unit: &Unit) -> Option<String> {
    let by_index = texture.integer_coordinates && texture.texel.geometry == Geometry::Line;
    let reason = match (texture.floats, unit.reads_integers(), unit.storage == Storage::Elements) {
        (true, true, _) => {
            "it asks for floats and the texels are read as integers; fetch an integer type, or read them as unit floats"
        }
        (false, false, _) => {
            "it asks for integers and the texels are read as floats; fetch a float type, or read them as integers"
        }
        (.., true) if !by_index || texture.texel.layer.is_some() => {
            "that is over linear memory, which only `tex1Dfetch` reads"
        }
        (.., false) if by_index => {
            "`tex1Dfetch` reads only textures over linear memory; use `tex1D` or `tex2D`"
        }
        _ => return wrong_shape(&texture.texel, &unit.levels[0].shape, true),
    };
    Some(reason.into())
}

/// If `rows_are_lines`, a 1D image and a 2D one of a single row stand for each other.
pub fn wrong_shape(texel: &Texel, shape: &Shape, rows_are_lines: bool) -> Option<String> {
    let (asked, has) = (
        (texel.geometry, texel.layer.is_some()),
        (shape.geometry, shape.has(CUDA_ARRAY3D_LAYERED)),
    );
    let flat = |(geometry, layered): (_, bool)| {
        matches!(geometry, Geometry::Line | Geometry::Plane) && !layered
    };
    if asked == has || rows_are_lines && flat(asked) && flat(has) && shape.extent[1] == 1 {
        return None;
    }
    let name = |(geometry, layered): (_, bool)| {
        let name = match geometry {
            Geometry::Line => "1D",
            Geometry::Plane => "2D",
            Geometry::Volume => "3D",
            Geometry::Cube => "cubemap",
        };
        format!("{}{name}", if layered { "layered " } else { "" })
    };
    Some(format!("it is a {} image and the instruction is for a {} one", name(has), name(asked)))
}
