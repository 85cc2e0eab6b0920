//! What every owner is made of: a driver object, its context, and the record of its uses.

use std::any::Any;
use std::sync::{Arc, RwLock};

use super::ledger::Account;
use super::{Api, Context, Mark};
use crate::Result;

/// Whatever keeps an adopted handle alive.
pub(crate) type Owner = Box<dyn Any + Send + Sync>;

/// Held to revoke a resource, and shared by calls that need one to stay live.
static REVOKING: RwLock<()> = RwLock::new(());

/// A driver object that must be destroyed, once and after its last use.
pub(crate) trait Object: Any + Send + Sync {
    fn disposal(&self) -> Disposal;

    /// Destroys it. The context is current, and the work that used it has finished.
    fn destroy(self: Box<Self>, api: &Api) -> Result<()>;

    /// Whether work that counts as reading it may write it, as launches do a module's globals. A
    /// copy from it must then exclude that work, as a copy to it does.
    fn readers_may_write(&self) -> bool {
        false
    }
}

/// What destroying an object costs, which decides when it is done.
#[derive(Clone, Copy)]
pub(crate) enum Disposal {
    /// It waits for nothing.
    Cheap,
    /// It waits for the whole device, or the object is dear to make. So the object is set aside,
    /// where it may be reused.
    Stalls { bytes: usize },
    /// Pool memory, whose free is queued on a stream like any other work.
    Queued { address: u64, bytes: usize },
}

/// A driver object with an owner. Dropping it is safe at any time, and waits for nothing.
pub(crate) struct Resource {
    /// `None` only once it has been taken, on the way out.
    object: Option<Box<dyn Object>>,
    usage: Usage,
    context: Context,
}

enum Usage {
    Own(Account),
    /// A view, such as a texture: using it is using its storage, which it keeps alive.
    Of(Arc<Resource>),
}

/// A read or a write of a resource by one piece of work.
#[derive(Clone, Copy)]
pub(crate) struct Use<'a> {
    pub resource: &'a Arc<Resource>,
    pub write: bool,
}

/// All the uses of one piece of work.
pub(crate) trait Uses {
    fn each<'a>(&'a self, visit: &mut dyn FnMut(Use<'a>));
}

impl<const N: usize> Uses for [Option<Use<'_>>; N] {
    #[inline]
    fn each<'a>(&'a self, visit: &mut dyn FnMut(Use<'a>)) {
        for used in self {
            if let Some(used) = *used {
                visit(used);
            }
        }
    }
}

impl<'a> Use<'a> {
    #[inline]
    pub fn read(resource: &'a Arc<Resource>) -> Self {
        Self { resource, write: false }
    }

    /// The use that a copy makes of its source.
    #[inline]
    pub fn copy_from(resource: &'a Arc<Resource>) -> Self {
        Self {
            resource,
            write: resource.object.as_ref().is_some_and(|object| object.readers_may_write()),
        }
    }

    #[inline]
    pub fn write(resource: &'a Arc<Resource>) -> Self {
        Self { resource, write: true }
    }
}

impl Resource {
    pub fn new(context: &Context, object: Box<dyn Object>) -> Arc<Self> {
        let usage = Usage::Own(Account::open());
        Arc::new(Self { object: Some(object), usage, context: context.clone() })
    }

    /// An object through which work reaches `storage`.
    pub fn view(storage: &Arc<Self>, object: Box<dyn Object>) -> Arc<Self> {
        let usage = Usage::Of(storage.clone());
        Arc::new(Self { object: Some(object), usage, context: storage.context.clone() })
    }

    #[inline]
    pub fn context(&self) -> &Context {
        &self.context
    }

    #[inline]
    pub(super) fn account(&self) -> &Account {
        let mut resource = self;
        loop {
            match &resource.usage {
                Usage::Own(account) => return account,
                Usage::Of(storage) => resource = storage,
            }
        }
    }

    /// Refuses all later work on this and its views, and returns the unfinished.
    #[cfg(feature = "gl")]
    pub fn revoke(&self) -> Vec<Mark> {
        let _alone = REVOKING.write();
        self.account().revoke()
    }

    /// Refuses all later work that writes this or its views.
    #[cfg(feature = "gl")]
    pub fn forbid_writes(&self) {
        self.account().forbid_writes();
    }

    /// Refuses a resource that has been revoked.
    pub fn require_live(&self) -> Result<()> {
        self.account().require_live()
    }

    /// Makes a driver call on a resource outside any `submit`, unless it has been revoked.
    pub fn while_live<R>(&self, call: impl FnOnce() -> Result<R>) -> Result<R> {
        let _shared = REVOKING.read();
        self.require_live()?;
        call()
    }

    /// Waits until the host may read, or write, and keeps conflicting GPU work out until
    /// [`end_loan`](Self::end_loan). A write needs an exclusive borrow of the owner.
    pub fn lend_to_host(&self, write: bool) -> Result<()> {
        let marks = self.account().lend_to_host(write);
        marks.iter().try_for_each(Mark::wait).inspect_err(|_| self.end_loan())
    }

    pub fn end_loan(&self) {
        self.account().end_loan();
    }

    pub fn object_mut<O: Object>(&mut self) -> Option<&mut O> {
        (self.object.as_deref_mut()? as &mut dyn Any).downcast_mut()
    }
}

impl Drop for Resource {
    fn drop(&mut self) {
        if let Some(object) = self.object.take() {
            self.context.state().retire(object, self.account().marks());
        }
    }
}
