//! The test's handle on a fake machine's OpenGL.

use std::collections::BTreeMap;

use bytemuck::Pod;

use super::Gpu;
use super::model::{Format, GlObject, GlState, thread_number};
use crate::{GlName, GlStorage};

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
    /// Makes the context current on this thread, or on none.
    pub fn set_current(&self, current: bool) {
        self.state(|gl| gl.thread = current.then(thread_number));
    }

    /// Runs `body` while another GL context is current on this thread, which shares no objects.
    pub fn with_temporary_context(&self, body: impl FnOnce()) {
        self.state(|gl| gl.temporary.push(thread_number()));
        body();
        self.state(|gl| gl.temporary.retain(|&thread| thread != thread_number()));
    }

    /// Makes an object of zeros.
    ///
    /// # Panics
    ///
    /// If the fake does not know the format.
    #[track_caller]
    pub fn define(&self, object: GlName, storage: GlStorage) {
        let element_bytes = match Format::new(storage.format.0, storage.format.1) {
            Ok(format) => format.element_bytes,
            Err(refusal) => panic!("cannot define {object}: {}", refusal.reason),
        };
        let elements = |level| storage.level_extent(object, level).iter().product::<usize>();
        let levels = (0..storage.levels).map(|level| vec![0; elements(level) * element_bytes]);
        self.replace(object, Some(GlObject { storage, levels: levels.collect() }));
    }

    /// An object's storage, if there is such an object.
    pub fn storage(&self, object: GlName) -> Option<GlStorage> {
        self.state(|gl| Some(gl.objects.get(&object)?.storage))
    }

    /// Deletes an object.
    pub fn delete(&self, object: GlName) {
        self.replace(object, None);
    }

    /// Sets a whole level of an image, or with level 0 a whole buffer.
    ///
    /// # Panics
    ///
    /// Here and in [`read`](Self::read), if there is no such object or level, or the size is wrong.
    #[track_caller]
    pub fn write<T: Pod>(&self, object: GlName, level: usize, data: &[T]) {
        let data: &[u8] = bytemuck::cast_slice(data);
        self.level(object, level, |bytes| bytes.copy_from_slice(data));
    }

    /// What OpenGL sees in a level of an image, or with level 0 in a buffer.
    #[track_caller]
    pub fn read<T: Pod>(&self, object: GlName, level: usize) -> Vec<T> {
        self.level(object, level, |bytes| {
            let elements = bytes.chunks(size_of::<T>());
            elements.map(bytemuck::pod_read_unaligned).collect()
        })
    }

    /// How many objects there are.
    pub fn live_objects(&self) -> usize {
        self.state(|gl| gl.objects.len())
    }

    #[track_caller]
    fn level<R>(&self, object: GlName, level: usize, body: impl FnOnce(&mut [u8]) -> R) -> R {
        let found = self
            .touch(object, |objects| Some(body(objects.get_mut(&object)?.levels.get_mut(level)?)));
        found.unwrap_or_else(|| panic!("the fake OpenGL has no level {level} of {object}"))
    }

    fn replace(&self, object: GlName, new: Option<GlObject>) {
        self.touch(object, |objects| match new {
            Some(new) => objects.insert(object, new),
            None => objects.remove(&object),
        });
    }

    fn touch<R>(
        &self,
        object: GlName,
        body: impl FnOnce(&mut BTreeMap<GlName, GlObject>) -> R,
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
