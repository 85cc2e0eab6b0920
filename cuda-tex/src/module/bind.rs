//! Textures and surfaces whose handles are stored in a module's globals.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::{Acquire, Release};
use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard};

use super::function::Function;
use super::suit::{self, Bound};
use super::{Kernel, Module, ModuleError};
use crate::context::{Kept, Owner, Use, Uses};
use crate::copy::store_word;
use crate::{Result, Stream, Surface, Texture};
use cuda_ptx::reference::{self, Reference};

/// A global that has been bound, or asked to be.
pub(super) struct Binding {
    /// As the user first spelled it. Binding by that spelling again looks nothing up.
    name: String,
    global: Target,
    /// What is bound now, and whether launches write it.
    held: Option<Kept>,
}

#[derive(Clone, Copy)]
struct Target {
    address: u64,
    size_bytes: usize,
    declared: Option<Reference>,
}

impl Uses for [Binding] {
    #[inline(always)]
    fn each<'a>(&'a self, visit: &mut dyn FnMut(Use<'a>)) {
        for binding in self {
            if let Some((resource, write)) = &binding.held {
                visit(Use { resource, write: *write });
            }
        }
    }
}

/// While this is held nothing is rebound, so work that is queued meanwhile reads just these.
type Guard<'a> = RwLockReadGuard<'a, Vec<Binding>>;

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
        let bindings = &self.0.bindings;
        let write = || bindings.list.write().unwrap_or_else(PoisonError::into_inner);
        let mut list = write();
        let at = match list.iter().position(|binding| binding.name == name) {
            Some(at) => at,
            None => {
                drop(list);
                let global = self.target(stream, name)?;
                list = write();
                let same = |binding: &Binding| binding.global.address == global.address;
                list.iter().position(same).unwrap_or_else(|| {
                    list.push(Binding { name: name.to_owned(), global, held: None });
                    list.len() - 1
                })
            }
        };
        let Binding { global, held, .. } = &mut list[at];
        suit::check(name, global.declared, global.size_bytes, bound)?;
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

        bindings.any.store(true, Release);
        // Taken out first, so that a write which fails half way leaves the reference unbound.
        *held = None;
        store_word(stream, &self.0.resource, global.address, handle)?;
        *held = new.map(|(resource, write)| (resource.clone(), write));
        Ok(())
    }

    fn target(&self, stream: &Stream, name: &str) -> Result<Target> {
        let (declared, address, size_bytes) = self.locate(name)?;
        let declared = match declared {
            // A compressed fatbin shows its globals only once it is loaded.
            None if size_bytes == reference::SIZE_BYTES => {
                Reference::read(&self.global::<u8>(name)?.to_vec(stream)?)
            }
            known => known,
        };
        Ok(Target { address, size_bytes, declared })
    }

    #[inline(always)]
    pub(super) fn has_bound(&self) -> bool {
        self.0.bindings.any.load(Acquire)
    }

    /// Whether a launch of `function` has any binding to look up.
    #[inline(always)]
    pub(super) fn may_bind(&self, function: &Function) -> bool {
        self.has_bound() || !function.references.is_empty()
    }

    /// What is bound, if that includes every reference that `kernels` use.
    pub(super) fn bound_for(&self, kernels: &[Kernel]) -> Result<Guard<'_>> {
        let list = self.0.bindings.list.read().unwrap_or_else(PoisonError::into_inner);
        for Kernel { function, .. } in kernels {
            for (address, name) in &function.references {
                let holds = |it: &Binding| it.global.address == *address && it.held.is_some();
                if !list.iter().any(holds) {
                    let (kernel, name) = (function.name.clone(), name.clone());
                    let certain = self.0.declared.entry(&function.symbol).is_some();
                    return Err(ModuleError::Unbound { kernel, name, certain }.into());
                }
            }
        }
        Ok(list)
    }
}

/// The kernels of a graph.
///
/// INVARIANT: sorted by module, so that each module's lock is taken once, and in one order.
pub(crate) struct KernelSet(Vec<Kernel>);

/// What is bound in each of a graph's modules. With one module, that takes no allocation.
pub(crate) struct AllBound<'a> {
    last: Option<Guard<'a>>,
    rest: Vec<Guard<'a>>,
}

impl KernelSet {
    pub fn new(recorded: Vec<Owner>) -> Self {
        let mut kernels: Vec<Kernel> =
            recorded.iter().filter_map(|owner| owner.downcast_ref().cloned()).collect();
        kernels.sort_by_key(|it| (Arc::as_ptr(&it.module.0), Arc::as_ptr(&it.function)));
        kernels.dedup_by_key(|it| Arc::as_ptr(&it.function));
        Self(kernels)
    }

    pub fn bound(&self) -> Result<AllBound<'_>> {
        let mut all = AllBound { last: None, rest: Vec::new() };
        for kernels in self.0.chunk_by(|a, b| Arc::ptr_eq(&a.module.0, &b.module.0)) {
            if let Some(earlier) = all.last.replace(kernels[0].module.bound_for(kernels)?) {
                all.rest.push(earlier);
            }
        }
        Ok(all)
    }
}

impl Uses for AllBound<'_> {
    fn each<'a>(&'a self, visit: &mut dyn FnMut(Use<'a>)) {
        for list in self.last.iter().chain(&self.rest) {
            list[..].each(visit);
        }
    }
}
