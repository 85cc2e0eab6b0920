//! [`Registration`]: a GL object that CUDA knows.

use std::cell::{Cell, Ref, RefCell};
use std::fmt;
use std::rc::Rc;

use cuda_sys::CUDA_ERROR_INVALID_VALUE;

use super::graphics::Registered;
use super::object::Storage;
use super::shared::{Release, Shared};
use super::{Access, GlError, Object, Target};
use crate::{Error, Result};

/// A GL object that can be [mapped](super::Interop::map).
///
/// Dropping it unregisters the object, once no mapping holds it. That waits for the device.
#[doc(alias = "cudaGraphicsResource_t", alias = "CUgraphicsResource")]
pub struct Registration(pub(super) Rc<Entry>);

pub(super) struct Entry {
    pub shared: Rc<Shared>,
    pub object: Object,
    pub access: Access,
    pub mapped: Cell<bool>,
    /// With the storage that was registered. `None` if registering new storage has failed.
    registered: RefCell<Option<(Registered, Storage)>>,
}

impl Registration {
    pub(super) fn new(shared: &Rc<Shared>, object: Object, access: Access) -> Result<Self> {
        shared.enter()?;
        let entry = Entry {
            shared: shared.clone(),
            object,
            access,
            mapped: Cell::new(false),
            registered: RefCell::new(None),
        };
        entry.refresh()?;
        Ok(Self(Rc::new(entry)))
    }

    /// The object that was registered.
    pub fn object(&self) -> Object {
        self.0.object
    }
}

impl Entry {
    /// Registers the object's present storage, unless that has been done. The driver would go on
    /// giving a resized object's old size, and for a buffer, with the new address.
    pub fn refresh(&self) -> Result<()> {
        let (object, shared) = (self.object, &self.shared);
        let storage = shared.describe(object)?;
        if matches!(&*self.registered.borrow(), Some((_, known)) if *known == storage) {
            return Ok(());
        }
        if storage.depth {
            return Err(GlError::Depth { object }.into());
        }
        if matches!(object, Object::Image(_, Target::Cubemap)) && storage.levels.start > 0 {
            return Err(GlError::CubemapBaseLevel { object, base: storage.levels.start }.into());
        }
        if storage.partial_view {
            return Err(GlError::PartialView { object }.into());
        }
        self.unregister();
        if let Object::Image(name, Target::Cubemap) = object {
            shared.gl.claim_faces(name, &storage);
        }
        let bytes = storage.extent.iter().product();
        let register = || Registered::new(shared.api(), object, self.access);
        let registered = shared.context().create(bytes, register).map_err(|error| {
            match (object, error.status()) {
                (Object::Image(..), Some(CUDA_ERROR_INVALID_VALUE)) => {
                    Error::Gl(GlError::Format { object, internal_format: storage.internal_format })
                }
                _ => error,
            }
        })?;
        self.registered.replace(Some((registered, storage)));
        Ok(())
    }

    /// The handle and its storage, for an entry whose last `refresh` succeeded.
    pub fn registered(&self) -> Ref<'_, (Registered, Storage)> {
        Ref::map(self.registered.borrow(), |registered| {
            registered.as_ref().expect("it was refreshed")
        })
    }

    fn unregister(&self) {
        if let Some((registered, _)) = self.registered.take() {
            self.shared.release(Release::Unregister(registered));
        }
    }
}

impl Drop for Entry {
    fn drop(&mut self) {
        self.unregister();
    }
}

impl fmt::Debug for Registration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Registration({}, {:?})", self.0.object, self.0.access)
    }
}
