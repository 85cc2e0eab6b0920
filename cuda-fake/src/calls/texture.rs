//! Texture and surface objects.

use cuda_sys::*;

use crate::model::{Bytes, Format, Geometry, Id, Kind, Number, Rows, Shape};
use crate::report::{Outcome, Refusal, ViolationKind, require};
use crate::state::State;
use crate::unit::{Fetch, Level, Storage, Unit};

#[derive(Clone, Copy)]
pub enum Resource {
    Array(Id),
    Mipmap(Id),
    Linear { address: u64, format: Format, size: usize },
    Pitched { address: u64, format: Format, width: usize, height: usize, pitch: usize },
}

pub struct Texture {
    pub resource: Resource,
    pub unit: Unit,
}

pub struct Surface {
    pub array: Id,
}

impl State {
    pub fn create_texture(
        &mut self,
        resource: Resource,
        sampler: CUDA_TEXTURE_DESC,
    ) -> Outcome<Id> {
        let device = self.context()?;
        let levels = self.levels(resource, device)?;
        let shape = levels[0].shape;
        let has = |flag| sampler.flags & flag != 0;
        require!(
            sampler.addressMode.iter().all(|mode| mode.0 <= CU_TR_ADDRESS_MODE_BORDER.0),
            "unknown address mode"
        );
        require!(
            sampler.filterMode.0.max(sampler.mipmapFilterMode.0) <= CU_TR_FILTER_MODE_LINEAR.0,
            "unknown filter"
        );
        require!(
            !has(CU_TRSF_SEAMLESS_CUBEMAP) || shape.geometry == Geometry::Cube,
            "only a cubemap can be seamless"
        );
        require!(
            sampler.flags < 2 * CU_TRSF_SEAMLESS_CUBEMAP,
            "unknown flags {:#x}",
            sampler.flags
        );
        require!(
            has(CU_TRSF_SRGB) || !shape.format.is_srgb(),
            "an sRGB format needs the sRGB flag"
        );
        self.outside_strict_capture()?;

        let storage = match resource {
            Resource::Array(_) | Resource::Pitched { .. } => Storage::Image,
            Resource::Mipmap(_) => Storage::Mipmap,
            Resource::Linear { .. } => Storage::Elements,
        };
        let unit = Unit::new(sampler, levels, storage);
        // The driver takes these, and fetches then fault or mislead.
        if unit.filters_integers() {
            self.complain(
                &ViolationKind::Misuse
                    .because("a linear filter needs texels that are read as floats"),
            );
        }
        if storage == Storage::Mipmap && !has(CU_TRSF_NORMALIZED_COORDINATES) {
            self.complain(
                &ViolationKind::Misuse.because("a mipmapped texture needs normalised coordinates"),
            );
        }
        if let Resource::Array(array) = resource
            && shape.has_layers()
            && let Some(mipmap) = self.registry[array].whole
            && self.registry[mipmap].parts.len() > 1
        {
            self.complain(&ViolationKind::Misuse.because(format!(
                "a texture over {}, one level of several, reads the wrong layers",
                self.registry[array]
            )));
        }
        let id = self.create(Kind::Texture, "texture", device);
        self.textures.insert(id, Texture { resource, unit });
        Ok(id)
    }

    fn levels(&self, resource: Resource, device: usize) -> Outcome<Vec<Level>> {
        let limit = |attribute| self.settings.limit(attribute);
        let array_level = |&block: &Id| {
            let shape = self.shapes[&block];
            Level { block, shape, rows: Rows::packed(shape.byte_extent()) }
        };
        let (address, format, geometry, [width, height], pitch) = match resource {
            Resource::Array(array) => {
                return Ok(vec![array_level(&self.own(array, Kind::Array)?.id)]);
            }
            Resource::Mipmap(mipmap) => {
                return Ok(self.own(mipmap, Kind::Mipmap)?.parts.iter().map(array_level).collect());
            }
            Resource::Linear { address, format, size } => {
                let width = size / format.element_bytes;
                require!(
                    width <= self.settings.linear_texture_limit(format.element_bytes),
                    "{width} texels are past the limit"
                );
                (address, format, Geometry::Line, [width, 1], size)
            }
            Resource::Pitched { address, format, width, height, pitch } => {
                let fits = width <= limit(CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_LINEAR_WIDTH)
                    && height <= limit(CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_LINEAR_HEIGHT)
                    && pitch <= limit(CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_LINEAR_PITCH);
                require!(fits, "{width} x {height} with a pitch of {pitch} is past the limits");
                let alignment = limit(CU_DEVICE_ATTRIBUTE_TEXTURE_PITCH_ALIGNMENT);
                require!(
                    pitch.is_multiple_of(alignment),
                    "the pitch, {pitch}, is no multiple of {alignment}"
                );
                if width == 0 || height == 0 || pitch < width * format.element_bytes {
                    return Err(ViolationKind::Misuse.because(format!("{width} x {height} texels are none, or their rows overlap at a pitch of {pitch}")));
                }
                (address, format, Geometry::Plane, [width, height], pitch)
            }
        };
        let alignment = limit(CU_DEVICE_ATTRIBUTE_TEXTURE_ALIGNMENT);
        require!(
            address.is_multiple_of(alignment as u64),
            "{address:#x} is no multiple of {alignment}"
        );

        require!(format.number != Number::Compressed, "only arrays can be compressed");
        require!(
            !format.is_normalised() || format.is_packed(),
            "only arrays can be {:?}",
            format.raw
        );
        let (record, offset) =
            self.resolve(address, pitch * (height - 1) + width * format.element_bytes)?;
        let shape = Shape { geometry, format, extent: [width, height, 1], flags: 0 };
        Ok(vec![Level {
            block: record.on_device(device)?.id,
            shape,
            rows: Rows { offset, pitch, slice_pitch: 0 },
        }])
    }

    pub fn texture(&self, id: Id) -> Outcome<&Texture> {
        self.own(id, Kind::Texture)?;
        Ok(&self.textures[&id])
    }

    /// Fetches, seeing the `stale` bytes in place of those blocks' own.
    #[inline]
    pub fn fetch(&self, id: Id, fetch: &Fetch, stale: &[(Id, Bytes)]) -> Outcome<[u32; 4]> {
        let texture = self.textures.get(&id).ok_or_else(|| self.registry.missing(id, "texture"))?;
        texture.unit.fetch(fetch, |block| {
            let old = stale.iter().find(|(id, _)| *id == block).map(|(_, bytes)| bytes);
            let bytes = old.or_else(|| Some(&self.blocks.get(&block)?.bytes));
            bytes.ok_or_else(|| self.registry.missing(block, "memory"))
        })
    }

    pub fn create_surface(&mut self, resource: Resource) -> Outcome<Id> {
        let Resource::Array(array) = resource else {
            return Err(Refusal::invalid("only an array has a surface"));
        };
        let record = self.own(array, Kind::Array)?;
        // An H100 lets this through, but it is not promised.
        if !self.shapes[&array].has(CUDA_ARRAY3D_SURFACE_LDST) {
            return Err(ViolationKind::Misuse
                .because(format!("{record} was made without the surface flag")));
        }
        let device = record.device;
        self.outside_strict_capture()?;
        let id = self.create(Kind::Surface, "surface", device);
        self.surfaces.insert(id, Surface { array });
        Ok(id)
    }

    pub fn surface(&self, id: Id) -> Outcome<&Surface> {
        self.own(id, Kind::Surface)?;
        Ok(&self.surfaces[&id])
    }

    /// The memory behind `id`, if it is a texture or a surface.
    pub fn storage_of(&self, id: Id) -> Vec<Id> {
        let levels = self.textures.get(&id).into_iter().flat_map(|texture| &texture.unit.levels);
        levels
            .map(|level| level.block)
            .chain(self.surfaces.get(&id).map(|surface| surface.array))
            .collect()
    }
}
