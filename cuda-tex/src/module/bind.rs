//! Textures and surfaces whose handles are stored in a module's globals.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::{Acquire, Release};
use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard};

use super::function::Function;
use super::suit::{self, Bound};
use super::{Module, ModuleError};
use crate::context::{Resource, Use, Work};
use crate::copy::{Place, fill};
use crate::layout::{Layout, Space};
use crate::signature::reference::{self, Reference};

use crate::{Result, Stream, Surface, Texture};

pub(super) struct Binding {
    /// Of the global.
    address: u64,
    resource: Arc<Resource>,
    write: bool,
}

impl Binding {
    #[inline]
    pub fn used(&self) -> Use<'_> {
        Use {
            resource: &self.resource,
            write: self.write,
        }
    }
}

#[derive(Default)]
pub(super) struct Bindings {
    /// Spares the lock to launches of a module in which nothing was ever bound.
    any: AtomicBool,
    list: RwLock<Vec<Binding>>,
}

impl Module {
    /// Stores a texture in the global `name`: a legacy `texture<>` reference, or a
    /// `cudaTextureObject_t`. It takes effect in stream order, and does not wait.
    ///
    /// The module owns the texture until `name` is bound again, and each launch counts as reading
    /// it. A reference's texel type, axes, read mode and constructor arguments must all match.
    #[doc(alias("cudaBindTexture", "cudaBindTexture2D", "cudaBindTextureToArray"))]
    pub fn bind_texture(&self, stream: &Stream, name: &str, texture: &Texture) -> Result<()> {
        self.bind(stream, name, Some(Bound::Texture(texture)))
    }

    /// As [`bind_texture`](Self::bind_texture), for a `surface<>` or a `cudaSurfaceObject_t`. Each
    /// launch counts as writing it.
    #[doc(alias = "cudaBindSurfaceToArray")]
    pub fn bind_surface(&self, stream: &Stream, name: &str, surface: &Surface) -> Result<()> {
        self.bind(stream, name, Some(Bound::Surface(surface)))
    }

    /// Lets go of whatever is bound to `name`. Launches that are already queued keep it.
    #[doc(alias = "cudaUnbindTexture")]
    pub fn unbind(&self, stream: &Stream, name: &str) -> Result<()> {
        self.bind(stream, name, None)
    }

    fn bind(&self, stream: &Stream, name: &str, bound: Option<Bound<'_>>) -> Result<()> {
        let (symbol, address, size_bytes) = self.locate(name)?;
        let declared = match self.0.declared.references.get(&symbol) {
            // A compressed fatbin shows its globals only once it is loaded.
            None if size_bytes == reference::SIZE_BYTES => {
                Reference::read(&self.global::<u8>(name)?.to_vec(stream)?)
            }
            known => known.copied(),
        };
        suit::check(name, declared, size_bytes, bound)?;
        stream.context().require(self.context())?;
        let (handle, new) = match bound {
            Some(Bound::Texture(texture)) => (texture.handle, Some((&texture.resource, false))),
            Some(Bound::Surface(surface)) => (surface.handle, Some((&surface.resource, true))),
            None => (0, None),
        };
        if let Some((resource, _)) = new {
            self.context().require(resource.context())?;
            resource.require_live()?;
        }

        let bindings = &self.0.bindings;
        let mut list = bindings
            .list
            .write()
            .unwrap_or_else(PoisonError::into_inner);
        bindings.any.store(true, Release);
        // Taken out first, so that a write which fails half way leaves the reference unbound.
        let old = list
            .iter()
            .position(|binding| binding.address == address)
            .map(|at| list.swap_remove(at));
        let stored = self.store_handle(stream, address, handle);
        if let Some(old) = &old {
            // Work that read the handle without declaring the texture, as a replayed graph may,
            // precedes the write above. A use after that write outlasts it all. A texture whose
            // mapping has ended refuses the use, and needs none.
            _ = stream.submit(
                Work::Launch,
                std::iter::once(Use::read(&old.resource)),
                |_| Ok(()),
            );
        }
        stored?;
        list.extend(new.map(|(resource, write)| Binding {
            address,
            resource: resource.clone(),
            write,
        }));
        Ok(())
    }

    /// Writes by two fills, since a copy from the host would wait for the stream.
    fn store_handle(&self, stream: &Stream, address: u64, handle: u64) -> Result<()> {
        for (word, address) in handle.to_le_bytes().chunks(4).zip([address, address + 4]) {
            let layout = Layout::flat(Space::Device, address, 4, 1);
            fill(stream, Place::linear(&self.0.resource, layout), word)?;
        }
        Ok(())
    }

    /// What is bound, if that includes every reference that `function` uses.
    #[inline]
    pub(super) fn bound_for(
        &self,
        function: &Function,
    ) -> Result<Option<RwLockReadGuard<'_, Vec<Binding>>>> {
        if function.references.is_empty() && !self.0.bindings.any.load(Acquire) {
            return Ok(None);
        }
        let list = self
            .0
            .bindings
            .list
            .read()
            .unwrap_or_else(PoisonError::into_inner);
        match function
            .references
            .iter()
            .find(|(address, _)| list.iter().all(|binding| binding.address != *address))
        {
            None => Ok(Some(list)),
            Some((_, name)) => {
                let certain = self.0.declared.entry(&function.symbol).is_some();
                Err(ModuleError::Unbound {
                    kernel: function.name.clone(),
                    name: name.clone(),
                    certain,
                }
                .into())
            }
        }
    }
}
