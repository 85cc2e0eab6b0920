//! One object of a mapping: the memory that it lends, and taking that back.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use bytemuck::Pod;

use super::registration::Entry;
use super::{Access, GlError, Object, Target};
use crate::context::{self, Api, Disposal, Mark, Resource, Use};
use crate::copy::{Memory, Place, RawArray, element_bytes, transfer};
use crate::{AnyArray, Buffer, Kind, Result, Side, Stream};

pub(super) struct Loan {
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
    parts: Vec<RawArray>,
    resource: Arc<Resource>,
    array: RawArray,
}

/// Memory that is OpenGL's to free.
struct Lent;

impl context::Object for Lent {
    fn disposal(&self) -> Disposal {
        Disposal::Cheap
    }

    fn destroy(self: Box<Self>, _: &Api) -> Result<()> {
        Ok(())
    }
}

impl Loan {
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
            resource: Resource::new(entry.session.context(), Box::new(Lent)),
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
    pub fn begin(&self, stream: &Stream) -> Result<()> {
        stream.note(Use::write(&self.resource))?;
        self.restrict(&self.resource);
        Ok(())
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
        let (address, bytes) = (self.entry.registered().0).pointer(self.entry.session.api())?;
        let element_bytes = element_bytes::<T>();
        if bytes % element_bytes != 0 {
            return Err(crate::Error::Gl(GlError::Ragged { object, bytes, element_bytes }));
        }
        let len = bytes / element_bytes;
        Ok(Buffer::over(self.resource.clone(), address, len))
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
            return Ok(AnyArray::over(staged.resource.clone(), staged.array));
        }
        let api = self.entry.session.api();
        if target == Target::Cubemap {
            let faces = (0..6).map(|face| registered.face(api, level, face));
            return self.stage(stream, level, Kind::Cubemap, faces.collect::<Result<_>>()?);
        }
        let array = registered.level(api, level - first)?;
        match target {
            Target::Texture2DArray if last > 0 => {
                self.stage(stream, level, Kind::Layered2D, vec![array])
            }
            _ => Ok(AnyArray::over(self.resource.clone(), array)),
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
        parts: Vec<RawArray>,
    ) -> Result<AnyArray> {
        let shape = parts[0].shape;
        let [width, height, depth] = shape.extent();
        let extent = [width, height, depth * parts.len()];
        let ours = AnyArray::allocate(stream, kind, shape.format, extent)?;
        let Memory::Array(resource, &array) = ours.place().memory else {
            unreachable!("an array's place is in an array")
        };
        let staged = Staged { level, parts, resource: resource.clone(), array };
        self.each_part(&staged, |theirs, ours| transfer(stream, theirs, ours))?;
        self.restrict(resource);
        self.staged.borrow_mut().push(staged);
        Ok(ours)
    }

    /// Calls `copy` with each of OpenGL's arrays, and its place in ours.
    fn each_part(&self, staged: &Staged, copy: impl Fn(Place, Place) -> Result<()>) -> Result<()> {
        let whole = Place::array(&staged.resource, &staged.array);
        staged.parts.iter().enumerate().try_for_each(|(at, part)| {
            let extent = part.shape.extent();
            let ours = whole.region(Side::Source, [0, 0, at * extent[2]], extent)?;
            copy(Place::array(&self.resource, part), ours)
        })
    }

    /// Refuses all later work, even if it fails, and adds the unfinished work to `marks`.
    pub fn end(&self, stream: &Stream, marks: &mut Vec<Mark>) -> Result<()> {
        let mut ended = Ok(());
        for staged in self.staged.take() {
            if self.entry.access != Access::ReadOnly {
                let back =
                    || self.each_part(&staged, |theirs, ours| transfer(stream, ours, theirs));
                // A drop could not report that the writes were lost.
                ended = ended.and(back().or_else(|_| back()));
            }
            marks.extend(staged.resource.revoke());
        }
        marks.extend(self.resource.revoke());
        ended
    }
}

impl Drop for Loan {
    fn drop(&mut self) {
        self.entry.mapped.set(false);
    }
}
