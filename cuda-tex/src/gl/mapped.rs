//! One object of a mapping: the memory that it lends, and taking that back.

#![allow(unsafe_code, reason = "vouches for mapped memory until it is revoked")]

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use bytemuck::Pod;

use super::registration::Entry;
use super::{Access, GlError, Object, Target};
use crate::context::{Resource, Submission, Use};
use crate::copy::{Allocation, ArrayRef, Place, copy, element_bytes};
use crate::layout::{Layout, Space};
use crate::{AnyArray, Buffer, Kind, Result, Side, Stream};

pub(super) struct Mapped {
    /// INVARIANT: its `mapped` is set for as long as this lives.
    entry: Rc<Entry>,
    /// Stands for the mapped memory, which work can reach only until this is revoked.
    resource: Arc<Resource>,
    staged: RefCell<Vec<Staged>>,
}

/// A level that is lent as a copy, because the driver's array for it is unsound: a cubemap's has no
/// depth, so copies reach only its first face, and textures over one level of several in an array
/// texture look for its layers in the wrong places.
struct Staged {
    level: usize,
    /// OpenGL's arrays, which make up ours one behind another.
    parts: Vec<ArrayRef>,
    array: ArrayRef,
}

impl Mapped {
    /// Reserves an object that is about to be mapped.
    pub fn new(entry: &Rc<Entry>) -> Result<Self> {
        if entry.mapped.get() {
            let object = entry.object;
            return Err(GlError::AlreadyMapped { object }.into());
        }
        entry.refresh()?;
        entry.mapped.set(true);
        Ok(Self {
            entry: entry.clone(),
            resource: Resource::empty(entry.shared.context()),
            staged: RefCell::default(),
        })
    }

    pub fn object(&self) -> Object {
        self.entry.object
    }

    pub fn is_of(&self, entry: &Rc<Entry>) -> bool {
        Rc::ptr_eq(&self.entry, entry)
    }

    /// Puts all work on the memory after the map that has just been queued on `stream`.
    pub fn begin(&self, stream: &Stream) {
        stream.note_new(&self.resource);
        self.restrict(&self.resource);
    }

    fn restrict(&self, resource: &Resource) {
        if self.entry.access == Access::ReadOnly {
            resource.forbid_writes();
        }
    }

    pub fn buffer<T: Pod>(&self) -> Result<Buffer<T>> {
        let object @ Object::Buffer(_) = self.object() else {
            return Err(self.wrong_kind("image").into());
        };
        let (address, bytes) = (self.entry.registered().0).pointer(self.entry.shared.api())?;
        let element_bytes = element_bytes::<T>();
        if bytes % element_bytes != 0 {
            return Err(crate::Error::Gl(GlError::Ragged { object, bytes, element_bytes }));
        }
        let layout = Layout::of_bytes(Space::Device, address, bytes);
        // SAFETY: the driver has given those bytes, which are unmapped only after `end` revokes them.
        Ok(Buffer::over(unsafe { Allocation::from_raw(self.resource.clone(), layout) }))
    }

    pub fn image(&self, stream: &Stream, level: usize) -> Result<AnyArray> {
        let object @ Object::Image(_, target) = self.object() else {
            return Err(self.wrong_kind("buffer").into());
        };
        let (registered, storage) = &*self.entry.registered();
        let (first, last) = (storage.levels.start, storage.levels.end - 1);
        if !storage.levels.contains(&level) {
            return Err(crate::Error::Gl(GlError::NoSuchLevel { object, level, first, last }));
        }
        if let Some(staged) = self.staged.borrow().iter().find(|it| it.level == level) {
            return Ok(AnyArray(staged.array.clone()));
        }
        let api = self.entry.shared.api();
        // SAFETY: the driver has given each array and its shape. It is unmapped only after `end`
        // revokes it.
        let lend = |raw| unsafe { ArrayRef::from_raw(self.resource.clone(), raw) };
        if target == Target::Cubemap {
            let faces = (0..6).map(|face| registered.face(api, level, face).map(lend));
            return self.stage(stream, level, Kind::Cubemap, faces.collect::<Result<_>>()?);
        }
        let array = lend(registered.level(api, level - first)?);
        match target {
            Target::Texture2DArray if last > 0 => {
                self.stage(stream, level, Kind::Layered2D, vec![array])
            }
            _ => Ok(AnyArray(array)),
        }
    }

    fn wrong_kind(&self, instead: &'static str) -> GlError {
        let object = self.object();
        GlError::WrongKind { object, instead }
    }

    fn stage(
        &self,
        stream: &Stream,
        level: usize,
        kind: Kind,
        parts: Vec<ArrayRef>,
    ) -> Result<AnyArray> {
        let shape = parts[0].raw().shape;
        let [width, height, depth] = shape.texels;
        let texels = [width, height, depth * parts.len()];
        let ours = AnyArray::allocate(stream, kind, shape.format, texels)?;
        let staged = Staged { level, parts, array: ours.0.clone() };
        self.each_part(&staged, |theirs, ours| copy(stream, theirs, ours))?;
        self.restrict(staged.array.resource());
        self.staged.borrow_mut().push(staged);
        Ok(ours)
    }

    /// Calls `copy` with each of OpenGL's arrays, and its place in ours.
    fn each_part(&self, staged: &Staged, copy: impl Fn(Place, Place) -> Result<()>) -> Result<()> {
        let whole = staged.array.place();
        staged.parts.iter().enumerate().try_for_each(|(at, part)| {
            let extent = part.raw().shape.extent();
            let ours = whole.region(Side::Source, [0, 0, at * extent[2]], extent)?;
            copy(part.place(), ours)
        })
    }

    /// Refuses all later work, even if it fails, and adds the unfinished work to `unfinished`.
    pub fn end(&self, stream: &Stream, unfinished: &mut Vec<Submission>) -> Result<()> {
        let mut ended = Ok(());
        for staged in self.staged.take() {
            if self.entry.access != Access::ReadOnly {
                let back = || self.each_part(&staged, |theirs, ours| copy(stream, ours, theirs));
                ended = ended.and(stream.step(&[Some(Use::read(staged.array.resource()))], back));
            }
            unfinished.extend(staged.array.resource().revoke());
        }
        unfinished.extend(self.resource.revoke());
        ended
    }
}

impl Drop for Mapped {
    fn drop(&mut self) {
        self.entry.mapped.set(false);
    }
}
