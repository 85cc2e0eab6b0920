//! Textures and surfaces whose handles are stored in a module's globals.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::{Acquire, Release};
use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard};

use super::function::Function;
use super::suit::{self, Bound};
use super::{Kernel, Module, ModuleError};
use crate::context::{Resource, Use};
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
        Use { resource: &self.resource, write: self.write }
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
        stream.refuse_capture("binding a texture or a surface")?;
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
        let mut list = bindings.list.write().unwrap_or_else(PoisonError::into_inner);
        bindings.any.store(true, Release);
        // Taken out first, so that a write which fails half way leaves the reference unbound.
        list.retain(|binding| binding.address != address);
        self.store_handle(stream, address, handle)?;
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

    /// Whether a launch of `function` has any binding to look up.
    #[inline(always)]
    pub(super) fn may_bind(&self, function: &Function) -> bool {
        self.0.bindings.any.load(Acquire) || !function.references.is_empty()
    }

    /// What is bound, if that includes every reference that `functions` use. While the guard is
    /// held nothing is rebound, so work that is queued meanwhile reads just these.
    #[inline]
    pub(super) fn bound_for<'a>(
        &self,
        mut functions: impl Iterator<Item = &'a Function> + Clone,
    ) -> Result<Option<RwLockReadGuard<'_, Vec<Binding>>>> {
        if !functions.clone().any(|function| self.may_bind(function)) {
            return Ok(None);
        }
        let list = self.0.bindings.list.read().unwrap_or_else(PoisonError::into_inner);
        functions.try_for_each(|function| self.require_bound(function, &list))?;
        Ok(Some(list))
    }

    fn require_bound(&self, function: &Function, list: &[Binding]) -> Result<()> {
        let unbound =
            |(address, _): &&(u64, String)| list.iter().all(|binding| binding.address != *address);
        let Some((_, name)) = function.references.iter().find(unbound) else {
            return Ok(());
        };
        let certain = self.0.declared.entry(&function.symbol).is_some();
        Err(ModuleError::Unbound { kernel: function.name.clone(), name: name.clone(), certain }
            .into())
    }
}

/// The kernels of a graph.
///
/// INVARIANT: sorted by module, so that each module's lock is taken once, and in one order.
pub(crate) struct KernelSet(Vec<Kernel>);

impl KernelSet {
    pub fn new(mut kernels: Vec<Kernel>) -> Self {
        let key = |kernel: &Kernel| (Arc::as_ptr(&kernel.module.0), Arc::as_ptr(&kernel.function));
        kernels.sort_by_key(key);
        kernels.dedup_by_key(|kernel| key(kernel));
        Self(kernels)
    }

    /// Lends `queue` the uses of what is bound now. That allocates only if something ever was.
    pub fn with_bound(&self, queue: impl FnOnce(&[Use<'_>]) -> Result<()>) -> Result<()> {
        let mut lists = Vec::new();
        for kernels in self.0.chunk_by(|a, b| Arc::ptr_eq(&a.module.0, &b.module.0)) {
            lists.extend(
                kernels[0].module.bound_for(kernels.iter().map(|kernel| &*kernel.function))?,
            );
        }
        queue(&lists.iter().flat_map(|list| list.iter().map(Binding::used)).collect::<Vec<_>>())
    }
}
