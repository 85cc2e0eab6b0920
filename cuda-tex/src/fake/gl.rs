//! The test's handle on a fake machine's OpenGL.

use std::collections::BTreeMap;

use bytemuck::Pod;

use super::Gpu;
use super::model::{GlObject, GlState, thread_number};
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
pub struct Gl(Gpu);

impl Gpu {
    /// The machine's GL context, which this makes current on the calling thread.
    pub fn gl(&self) -> Gl {
        let gl = Gl(self.clone());
        gl.set_current(true);
        gl
    }
}

impl Gl {
    /// What [`Interop::with_context`] gives for a real GL context.
    pub fn interop(&self, context: &Context) -> Result<Interop> {
        Interop::over(context, || Ok(Box::new(self.clone())))
    }

    /// Makes the context current on this thread, or on none.
    pub fn set_current(&self, current: bool) {
        self.state(|gl| gl.thread = current.then(thread_number));
    }

    /// Makes a buffer that holds `data`.
    pub fn define_buffer<T: Pod>(&self, name: u32, data: &[T]) {
        let bytes = bytemuck::cast_slice(data).to_vec();
        let storage = Storage { extent: [bytes.len(), 1, 1], ..Storage::default() };
        let defined = GlObject { storage, format: format_of::<u8>(), levels: vec![bytes] };
        self.replace(Object::Buffer(name), Some(defined));
    }

    /// Makes an image of zeros. Layers lie along the third axis, and a cubemap has 6 there.
    pub fn define_image<T: Texel>(
        &self,
        name: u32,
        target: Target,
        extent: [usize; 3],
        levels: usize,
    ) {
        let image = GlObject::image(target, format_of::<T>(), extent, levels);
        self.replace(Object::Image(name, target), Some(image));
    }

    /// Makes a depth image that holds `depths`.
    #[track_caller]
    pub fn define_depth(&self, name: u32, target: Target, extent: [usize; 2], depths: &[f32]) {
        let mut image = GlObject::image(target, format_of::<f32>(), [extent[0], extent[1], 1], 1);
        image.storage.depth = true;
        self.replace(Object::Image(name, target), Some(image));
        self.write(Object::Image(name, target), 0, depths);
    }

    /// Deletes an object.
    pub fn delete(&self, object: Object) {
        self.replace(object, None);
    }

    /// Sets a whole level of an image, or with level 0 a whole buffer.
    ///
    /// # Panics
    ///
    /// Here and in [`read`](Self::read), if there is no such object or level, or the size is wrong.
    #[track_caller]
    pub fn write<T: Pod>(&self, object: Object, level: usize, data: &[T]) {
        let data: &[u8] = bytemuck::cast_slice(data);
        self.level(object, level, |bytes| bytes.copy_from_slice(data));
    }

    /// What OpenGL sees in a level of an image, or with level 0 in a buffer.
    #[track_caller]
    pub fn read<T: Pod>(&self, object: Object, level: usize) -> Vec<T> {
        self.level(object, level, |bytes| {
            let elements = bytes.chunks(size_of::<T>());
            elements.map(bytemuck::pod_read_unaligned).collect()
        })
    }

    /// How many objects there are, those that cuda-tex has made for itself included.
    pub fn live_objects(&self) -> usize {
        self.state(|gl| gl.objects.len())
    }

    #[track_caller]
    fn level<R>(&self, object: Object, level: usize, body: impl FnOnce(&mut [u8]) -> R) -> R {
        let found = self
            .touch(object, |objects| Some(body(objects.get_mut(&object)?.levels.get_mut(level)?)));
        found.unwrap_or_else(|| panic!("the fake OpenGL has no level {level} of {object}"))
    }

    fn replace(&self, object: Object, new: Option<GlObject>) {
        self.touch(object, |objects| match new {
            Some(new) => objects.insert(object, new),
            None => objects.remove(&object),
        });
    }

    fn touch<R>(
        &self,
        object: Object,
        body: impl FnOnce(&mut BTreeMap<Object, GlObject>) -> R,
    ) -> R {
        self.0.inspect(|state| {
            state.check_gl_use(object);
            body(&mut state.gl.objects)
        })
    }

    fn state<R>(&self, body: impl FnOnce(&mut GlState) -> R) -> R {
        self.0.inspect(|state| body(&mut state.gl))
    }
}

impl Backend for Gl {
    fn describe(&self, object: Object) -> Option<Storage> {
        self.state(|gl| Some(gl.objects.get(&object)?.storage.clone()))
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
