//! [`Registration`]: a GL object that CUDA knows.

use std::cell::{Cell, Ref, RefCell};
use std::fmt;
use std::rc::Rc;

use cuda_sys::CUDA_ERROR_INVALID_VALUE;

use super::graphics::Registered;
use super::object::Storage;
use super::session::Session;
use super::{Access, GlError, Object, Target};
use crate::{Error, Result};

/// A GL object that can be [mapped](super::Interop::map).
///
/// Dropping it unregisters the object, once no mapping holds it. That waits for the device.
#[doc(alias = "cudaGraphicsResource_t", alias = "CUgraphicsResource")]
pub struct Registration(pub(super) Rc<Entry>);

pub(super) struct Entry {
    pub session: Rc<Session>,
    pub object: Object,
    pub access: Access,
    pub mapped: Cell<bool>,
    /// With the storage that was registered. `None` if registering new storage has failed.
    registered: RefCell<Option<(Registered, Storage)>>,
}

impl Registration {
    pub(super) fn new(session: &Rc<Session>, object: Object, access: Access) -> Result<Self> {
        session.enter()?;
        let entry = Entry {
            session: session.clone(),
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
        let (object, session) = (self.object, &self.session);
        let storage = session.describe(object)?;
        if matches!(&*self.registered.borrow(), Some((_, known)) if *known == storage) {
            return Ok(());
        }
        if storage.depth {
            return Err(GlError::Depth { object }.into());
        }
        if matches!(object, Object::Image(_, Target::Cubemap)) && storage.levels.start > 0 {
            return Err(Error::Unsupported {
                what: "registering a cubemap whose base level is not 0",
                why: "the driver gives the wrong texels for its faces",
            });
        }
        if storage.partial_view {
            return Err(Error::Unsupported {
                what: "registering a view of part of a texture",
                why: "the driver gives the wrong texels; register the whole texture",
            });
        }
        self.unregister();
        if let Object::Image(name, Target::Cubemap) = object {
            session.gl.claim_faces(name, &storage);
        }
        let bytes = storage.extent.iter().product();
        let register = || Registered::new(session.api(), object, self.access);
        let registered = session.context().create(bytes, register).map_err(|error| {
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
            self.session.release(|session| {
                session.settle();
                let _ = registered.unregister(session.api());
            });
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
