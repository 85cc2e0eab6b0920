//! Textures and surfaces whose handles are stored in a module's globals.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};

use cuda_ptx::reference::{self, Reference};
use cuda_ptx::source_name;

use super::bind_check::{self, Bound};
use super::loaded::Loaded;
use super::{Module, ModuleError};
use crate::context::{Resource, Use, Uses, lock};
use crate::copy::{Allocation, store_word};
use crate::{Result, Stream, Surface, Texture};

/// A global that has been bound, or asked to be.
struct Binding {
    /// As the user first spelled it. Binding by that spelling again looks nothing up.
    name: String,
    global: Arc<Target>,
    /// What is bound now, and whether launches write it.
    held: Option<(Arc<Resource>, bool)>,
}

struct Target {
    bytes: Allocation,
    declared: Option<Reference>,
}

/// What is bound changes only in a step that writes the module. A launch reads the module, so it sees
/// what was bound at its place in the order.
#[derive(Default)]
pub(super) struct Bindings {
    /// Spares the lock to launches of a module in which nothing was ever bound.
    any: AtomicBool,
    /// It only grows. The tracker may be locked around this lock, but not inside it.
    list: Mutex<Vec<Binding>>,
}

/// What a launch of one kernel uses through its module's globals.
pub(super) struct KernelBindings {
    all: Arc<Bindings>,
    /// The address and the name of each legacy reference that must be bound.
    required: Vec<(u64, String)>,
    kernel: String,
    /// The module has PTX, which tells the references that this kernel uses.
    certain: bool,
}

impl KernelBindings {
    pub fn new(module: &Loaded, symbol: &str, kernel: String) -> Result<Self> {
        let mut required = Vec::new();
        for reference in module.declared.references_of(symbol) {
            let found = module.raw.global(reference)?;
            required.extend(found.map(|it| (it.layout().address(), source_name(reference))));
        }
        let certain = module.declared.entry(symbol).is_some();
        Ok(Self { all: module.bindings.clone(), required, kernel, certain })
    }

    /// Whether the kernel needs nothing bound, and nothing ever was.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.required.is_empty() && !self.all.any.load(Relaxed)
    }
}

impl Uses for KernelBindings {
    fn each(&self, visit: &mut dyn FnMut(Use<'_>)) -> Result<()> {
        let list = lock(&self.all.list);
        for (address, name) in &self.required {
            let holds =
                |it: &Binding| it.global.bytes.layout().address() == *address && it.held.is_some();
            if !list.iter().any(holds) {
                let (kernel, name, certain) = (self.kernel.clone(), name.clone(), self.certain);
                return Err(ModuleError::Unbound { kernel, name, certain }.into());
            }
        }
        for (resource, write) in list.iter().filter_map(|binding| binding.held.as_ref()) {
            visit(Use::whole(resource, *write));
        }
        Ok(())
    }
}

impl Module {
    /// Stores a texture in the global `name`: a legacy `texture<>` reference, or a
    /// `cudaTextureObject_t`. It takes effect in stream order, and does not wait.
    ///
    /// The module owns the texture until `name` is bound again, and each launch counts as reading
    /// it. A reference's texel type, axes, read mode and constructor arguments must all match.
    ///
    /// # Errors
    /// [`NotFound`](crate::ModuleError::NotFound) or [`Ambiguous`](crate::ModuleError::Ambiguous)
    /// unless `name` means one global; [`Binding`](crate::ModuleError::Binding) if its declaration
    /// does not take this.
    #[doc(alias("cudaBindTexture", "cudaBindTexture2D", "cudaBindTextureToArray"))]
    pub fn bind_texture(&self, stream: &Stream, name: &str, texture: &Texture) -> Result<()> {
        self.bind(stream, name, Some(Bound::Texture(texture)))
    }

    /// As [`bind_texture`](Self::bind_texture), for a `surface<>` or a `cudaSurfaceObject_t`. Each
    /// launch counts as writing it.
    ///
    /// # Errors
    /// As for [`bind_texture`](Self::bind_texture).
    #[doc(alias = "cudaBindSurfaceToArray")]
    pub fn bind_surface(&self, stream: &Stream, name: &str, surface: &Surface) -> Result<()> {
        self.bind(stream, name, Some(Bound::Surface(surface)))
    }

    /// Lets go of whatever is bound to `name`. Launches that are already queued keep it.
    ///
    /// # Errors
    /// As for [`bind_texture`](Self::bind_texture).
    #[doc(alias = "cudaUnbindTexture")]
    pub fn unbind(&self, stream: &Stream, name: &str) -> Result<()> {
        self.bind(stream, name, None)
    }

    fn bind(&self, stream: &Stream, name: &str, bound: Option<Bound<'_>>) -> Result<()> {
        stream.refuse_capture("binding a texture or a surface")?;
        let (at, global) = self.binding(stream, name)?;
        bind_check::check(name, global.declared, global.bytes.layout().bytes(), bound)?;
        stream.context().require(self.context())?;
        let (handle, new) = match bound {
            Some(Bound::Texture(it)) => (it.handle(), Some((it.object.resource().clone(), false))),
            Some(Bound::Surface(it)) => (it.handle(), Some((it.object.resource().clone(), true))),
            None => (0, None),
        };
        if let Some((resource, _)) = &new {
            self.context().require(resource.context())?;
            resource.require_live()?;
        }

        let bindings = &self.0.bindings;
        stream.step(&[Some(Use::write(self.0.raw.resource()))], || {
            bindings.any.store(true, Relaxed);
            let stored = store_word(stream, global.bytes.place(), handle);
            // A write that fails half way leaves the reference unbound.
            let new = new.filter(|_| stored.is_ok());
            let old = std::mem::replace(&mut lock(&bindings.list)[at].held, new);
            drop(old);
            stored
        })
    }

    /// Where the global `name` is in the list, which it joins if it must.
    fn binding(&self, stream: &Stream, name: &str) -> Result<(usize, Arc<Target>)> {
        let list = &self.0.bindings.list;
        if let Some((at, known)) = lock(list).iter().enumerate().find(|(_, it)| it.name == name) {
            return Ok((at, known.global.clone()));
        }
        let (declared, bytes) = self.locate(name)?;
        let declared = match declared {
            // A compressed fatbin shows its globals only once it is loaded.
            None if bytes.layout().bytes() == reference::SIZE_BYTES => {
                Reference::read(&self.global::<u8>(name)?.to_vec(stream)?)
            }
            known => known,
        };
        let (global, mut list) = (Arc::new(Target { bytes, declared }), lock(list));
        let same = |it: &Binding| it.global.bytes.layout() == global.bytes.layout();
        let at = list.iter().position(same).unwrap_or_else(|| {
            list.push(Binding { name: name.to_owned(), global: global.clone(), held: None });
            list.len() - 1
        });
        Ok((at, global))
    }
}
