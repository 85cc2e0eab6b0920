//! Texture and surface instructions.

use cuda_ptx::ptx::Operand;

use super::memory::combine;
use super::operands::{base_and_offset, elements};
use super::{Decoded, Decoder, Type, malformed};
use crate::interpreter::float::Round;
use crate::interpreter::op::{
    Boundary, Flow, Op, Source, Surface, SurfaceAction, Texel, Texture, Update,
};
use crate::model::Geometry;

impl Decoder<'_> {
    pub(super) fn image(&mut self, opcode: &str) -> Decoded {
        match opcode {
            "tex" | "tld4" => self.texture(opcode == "tld4"),
            "txq" | "suq" => {
                let axes = ["width", "height", "depth"];
                let name = self.modifiers.require(&axes)?;
                let axis = axes.iter().position(|axis| *axis == name).unwrap_or(0);
                self.modifiers.next_type()?;
                let handle = self.source(base_and_offset(self.operand(1)?)?.0, Type::U64)?;
                let dest = self.dest(self.operand(0)?)?;
                self.emit(Op::Extent { dest, handle, axis });
                Ok(())
            }
            _ => self.surface(opcode),
        }
    }

    /// Reads the geometry, and `[handle, {layer, x, y}]` with coordinates `of` a type.
    fn texel(&mut self, operand: &Operand, of: Type) -> Decoded<Texel> {
        let name = self.modifiers.require(&["1d", "2d", "3d", "cube", "a1d", "a2d", "acube"])?;
        let (geometry, axes) = match name.trim_start_matches('a') {
            "1d" => (Geometry::Line, 1),
            "2d" => (Geometry::Plane, 2),
            "3d" => (Geometry::Volume, 3),
            _ => (Geometry::Cube, 3),
        };
        let Operand::Address(parts) = operand else { return Err(malformed()) };
        let [handle, position] = &parts[..] else { return Err(malformed()) };
        let mut position = elements(position).iter();
        let mut next =
            |this: &mut Self, of| this.source(position.next().ok_or_else(malformed)?, of);
        Ok(Texel {
            handle: self.source(handle, Type::U64)?,
            geometry,
            layer: name.starts_with('a').then(|| next(self, Type::U32)).transpose()?,
            coordinates: (0..axes).map(|_| next(self, of)).collect::<Decoded<_>>()?,
        })
    }

    fn texture(&mut self, gathers: bool) -> Decoded {
        let channel = |name: &str| ["r", "g", "b", "a"].iter().position(|it| *it == name);
        let gather =
            gathers.then(|| self.modifiers.find(channel).ok_or_else(malformed)).transpose()?;
        let level = self.modifiers.one_of(&["base", "level", "grad"]);
        let (result, count) = self.element_type()?;
        let of = self.modifiers.next_type()?;
        let texel = self.texel(self.operand(1)?, of)?;

        let mut rest = self.operands[2..].iter();
        let mut next = || rest.next().ok_or_else(malformed);
        let lod = (level == Some("level")).then(|| self.source(next()?, Type::F32)).transpose()?;
        let mut gradients = [Vec::new(), Vec::new()];
        for gradient in gradients.iter_mut().filter(|_| level == Some("grad")) {
            *gradient = self.source_vector(next()?, Type::F32)?;
        }
        let offset = match rest.as_slice() {
            [] => Vec::new(),
            [offset @ Operand::Vector(_)] => self.source_vector(offset, Type::U32)?,
            _ => return Err("it has no depth comparison".into()),
        };

        let (to, resident) = match self.operand(0)? {
            Operand::Pair(pair) => (&pair[0], Some(self.dest(&pair[1])?)),
            to => (to, None),
        };
        let outputs = self.dest_vector(to)?;
        if outputs.len() != count || count * result.elements as usize != 4 {
            return Err(malformed());
        }
        let narrow = result.float.filter(|format| format.bits() < 32);
        let dests = std::array::from_fn(|index| match outputs.get(index) {
            Some(&slot) if narrow.is_none() => slot,
            _ => self.slots.temporary(),
        });
        let (integer_coordinates, floats) = (of.float.is_none(), result.float.is_some());
        let texture =
            Texture { texel, integer_coordinates, lod, gradients, offset, gather, floats, dests };
        self.emit(Op::Texture(Box::new(texture)));

        if let Some(format) = narrow {
            let convert = move |bits| {
                format.round(f32::from_bits(bits as u32).into(), Round::NearestTiesToEven)
            };
            for (output, channels) in outputs.into_iter().zip(dests.chunks(4 / count)) {
                let ends = [channels[0], channels[channels.len() - 1]]
                    .map(|slot| Source::Register(slot, 32));
                self.compute(Flow::Arithmetic, output, ends, move |[low, high]| {
                    convert(high) << 16 | convert(low)
                });
            }
        }
        if let Some(resident) = resident {
            let always = self.constant(1);
            self.copy(resident, always);
        }
        Ok(())
    }

    fn surface(&mut self, opcode: &str) -> Decoded {
        self.modifiers.require(&["b"])?;
        self.modifiers.ignore(|name| ["ca", "cg", "cs", "cv", "wb", "wt"].contains(&name));
        let boundary = match self.modifiers.one_of(&["trap", "clamp", "zero"]) {
            Some("clamp") => Boundary::Clamp,
            Some("zero") => Boundary::Zero,
            _ => Boundary::Trap,
        };
        let (of, count) = self.element_type()?;
        let (size, loads) = (of.element().size, opcode == "suld");
        let texel = self.texel(self.operand(loads.into())?, Type::U32)?;
        let data = self.vector((!loads).into(), count)?;
        let action = match opcode {
            "suld" => SurfaceAction::Load(self.dest_vector(data)?),
            "sust" => SurfaceAction::Store(self.source_vector(data, of)?),
            _ => {
                let operands = [self.source(data, of)?; 2];
                let combine = combine(self.atomic_name()?, of);
                SurfaceAction::Reduce(Update {
                    size,
                    dest: None,
                    operands,
                    combine,
                    compares: false,
                })
            }
        };
        self.emit(Op::Surface(Box::new(Surface { texel, boundary, size, action })));
        Ok(())
    }
}
