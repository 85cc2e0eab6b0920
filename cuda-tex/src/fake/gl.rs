//! A fake machine's OpenGL, in this crate's types.

use bytemuck::Pod;
use cuda_fake::{GlName, GlStorage};

use super::Gpu;
use crate::gl::{Backend, GlError, Interop, Object, Storage, Target};
use crate::layout::format_of;
use crate::{Context, Result, Texel};

/// The names of the textures that cuda-tex makes for itself start here, above any test's.
const PRIVATE_NAMES: u32 = 1 << 31;

/// A fake machine's one GL context, on device 0. It holds objects' bytes, and draws nothing.
///
/// The test picks the names. Defining a name again gives it new storage, as `glBufferData` does.
/// Touching an object that is mapped is a violation.
#[derive(Clone, Debug)]
pub struct Gl(cuda_fake::Gl);

impl Gpu {
    /// The machine's GL context, which this makes current on the calling thread.
    pub fn gl(&self) -> Gl {
        Gl(self.0.gl())
    }
}

fn name_of(object: Object) -> GlName {
    match object {
        Object::Buffer(name) => GlName::Buffer(name),
        Object::Image(name, target) => GlName::Image(name, target as u32),
    }
}

fn storage<T: Texel>(extent: [usize; 3], levels: usize) -> GlStorage {
    GlStorage { extent, levels, format: format_of::<T>().raw(), depth: false }
}

impl Gl {
    /// What [`Interop::with_context`] gives for a real GL context.
    ///
    /// # Errors
    /// Those of [`Interop::with_context`].
    pub fn interop(&self, context: &Context) -> Result<Interop> {
        Interop::over(context, || Ok(Box::new(self.clone())))
    }

    /// Makes the context current on this thread, or on none.
    pub fn set_current(&self, current: bool) {
        self.0.set_current(current);
    }

    /// Makes a buffer that holds `data`.
    pub fn define_buffer<T: Pod>(&self, name: u32, data: &[T]) {
        self.0.define(GlName::Buffer(name), storage::<u8>([size_of_val(data), 1, 1], 1));
        self.write(Object::Buffer(name), 0, data);
    }

    /// Makes an image of zeros. Layers lie along the third axis, and a cubemap has 6 there.
    pub fn define_image<T: Texel>(
        &self,
        name: u32,
        target: Target,
        extent: [usize; 3],
        levels: usize,
    ) {
        self.0.define(GlName::Image(name, target as u32), storage::<T>(extent, levels));
    }

    /// Makes a depth image that holds `depths`.
    #[track_caller]
    pub fn define_depth(&self, name: u32, target: Target, extent: [usize; 2], depths: &[f32]) {
        let floats = storage::<f32>([extent[0], extent[1], 1], 1);
        self.0.define(GlName::Image(name, target as u32), GlStorage { depth: true, ..floats });
        self.write(Object::Image(name, target), 0, depths);
    }

    /// Deletes an object.
    pub fn delete(&self, object: Object) {
        self.0.delete(name_of(object));
    }

    /// Sets a whole level of an image, or with level 0 a whole buffer.
    ///
    /// # Panics
    ///
    /// Here and in [`read`](Self::read), if there is no such object or level, or the size is wrong.
    #[track_caller]
    pub fn write<T: Pod>(&self, object: Object, level: usize, data: &[T]) {
        self.0.write(name_of(object), level, data);
    }

    /// What OpenGL sees in a level of an image, or with level 0 in a buffer.
    #[track_caller]
    pub fn read<T: Pod>(&self, object: Object, level: usize) -> Vec<T> {
        self.0.read(name_of(object), level)
    }

    /// How many objects there are, those that cuda-tex has made for itself included.
    pub fn live_objects(&self) -> usize {
        self.0.live_objects()
    }
}

impl Backend for Gl {
    fn with_temporary_context(&self, _: usize, body: &dyn Fn()) {
        self.0.with_temporary_context(body);
    }

    fn describe(&self, object: Object) -> Option<Storage> {
        let GlStorage { extent, levels, format, depth } = self.0.storage(name_of(object))?;
        // Any number will do that tells formats apart.
        let internal_format = format.0.0 << 8 | format.1;
        Some(Storage { extent, levels: 0..levels, internal_format, depth, ..Storage::default() })
    }

    fn create_texture(&self, _: u32, extent: [usize; 3]) -> u32 {
        let unused = |&name: &u32| self.describe(Object::Image(name, Target::Texture2D)).is_none();
        let name = (PRIVATE_NAMES..u32::MAX).find(unused).unwrap_or(0);
        self.define_image::<f32>(name, Target::Texture2D, extent, 1);
        name
    }

    fn delete_texture(&self, name: u32) {
        self.delete(Object::Image(name, Target::Texture2D));
    }

    fn convert_depth(
        &self,
        (name, target): (u32, Target),
        _: &Storage,
        _: Option<u32>,
        to: u32,
    ) -> Result<(), GlError> {
        let depths = self.read::<f32>(Object::Image(name, target), 0);
        self.write(Object::Image(to, Target::Texture2D), 0, &depths);
        Ok(())
    }
}
