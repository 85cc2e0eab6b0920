//! Arrays and mipmapped arrays. An array's handle is also the id of its bytes, which are packed.

use cuda_sys::*;

use crate::model::{Id, Kind, Shape};
use crate::report::{Outcome, require};
use crate::state::State;

impl State {
    pub(super) fn array_shape(
        &mut self,
        descriptor: &CUDA_ARRAY3D_DESCRIPTOR,
        mipmapped: bool,
    ) -> Outcome<(usize, Shape)> {
        let device = self.context()?;
        let shape = Shape::new(descriptor)?;
        shape.check_limits(&self.settings, mipmapped)?;
        self.outside_strict_capture()?;
        Ok((device, shape))
    }

    pub fn create_array(&mut self, descriptor: &CUDA_ARRAY3D_DESCRIPTOR) -> Outcome<Id> {
        let (device, shape) = self.array_shape(descriptor, false)?;
        self.allocate_array("array", device, shape)
    }

    pub fn allocate_array(&mut self, noun: &str, device: usize, shape: Shape) -> Outcome<Id> {
        let id =
            self.allocate(Kind::Array, array_label(noun, &shape), device, size_bytes(&shape))?;
        self.shapes.insert(id, shape);
        Ok(id)
    }

    pub fn array_descriptor(&self, array: Id) -> Outcome<CUDA_ARRAY3D_DESCRIPTOR> {
        self.own(array, Kind::Array)?;
        Ok(self.shapes[&array].descriptor())
    }

    pub fn create_mipmap(
        &mut self,
        descriptor: &CUDA_ARRAY3D_DESCRIPTOR,
        levels: u32,
    ) -> Outcome<Id> {
        let (device, shape) = self.array_shape(descriptor, true)?;
        // The driver clamps the count without a word.
        let levels = (0..levels.clamp(1, shape.most_levels())).map(|level| shape.level(level));
        self.check_room(
            device,
            levels.clone().map(|level| size_bytes(&level)).fold(0, usize::saturating_add),
        )?;
        let mipmap = self.create(Kind::Mipmap, "mipmapped array", device);
        for level in levels {
            let array = self.allocate_array("mip level", device, level)?;
            self.attach(array, mipmap);
        }
        Ok(mipmap)
    }

    pub fn mipmap_level(&self, mipmap: Id, level: u32) -> Outcome<Id> {
        let levels = &self.own(mipmap, Kind::Mipmap)?.parts;
        require!(
            (level as usize) < levels.len(),
            "there is no level {level} among {}",
            levels.len()
        );
        Ok(levels[level as usize])
    }
}

pub(super) fn array_label(noun: &str, shape: &Shape) -> String {
    let [width, height, depth] = shape.extent;
    format!("{width} x {height} x {depth} {noun}")
}

pub(super) fn size_bytes(shape: &Shape) -> usize {
    shape.byte_extent().into_iter().fold(1, usize::saturating_mul)
}
