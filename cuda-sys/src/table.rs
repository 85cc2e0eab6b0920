//! A table of optional function pointers, and the error for one that is absent.

use std::panic::RefUnwindSafe;
use std::path::PathBuf;
use std::sync::Arc;
use std::{fmt, ptr, slice};

/// A slot of a table, with its signature forgotten.
pub(crate) type Slot = Option<unsafe extern "C" fn()>;

/// A table of functions.
///
/// # Safety
///
/// The type must be `repr(C)` and consist of one optional function pointer for each of `NAMES`.
pub(crate) unsafe trait Table: Default {
    /// The fields' names, in order, which is sorted.
    const NAMES: &[&str];

    fn slots(&self) -> &[Slot] {
        // SAFETY: by the trait's contract, the table has the layout of this array.
        unsafe { slice::from_raw_parts(ptr::from_ref(self).cast(), Self::NAMES.len()) }
    }

    /// # Safety
    ///
    /// Each function that `find` gives must have the signature of the field that it was asked for.
    unsafe fn fill(find: &dyn Fn(&'static str) -> Slot) -> Self {
        let mut table = Self::default();
        let slots = ptr::from_mut(&mut table).cast::<Slot>();
        for (index, name) in Self::NAMES.iter().enumerate() {
            // SAFETY: by the trait's contract there is a slot at `index`.
            unsafe { slots.add(index).write(find(name)) };
        }
        table
    }

    fn has(&self, name: &str) -> bool {
        (Self::NAMES.binary_search(&name)).is_ok_and(|index| self.slots()[index].is_some())
    }
}

/// What the clones of a library value share.
pub(crate) struct Shared<T> {
    pub table: T,
    pub path: Option<PathBuf>,
    /// Runs before each function of the table.
    pub select: Option<Arc<dyn Fn() + Send + Sync>>,
}

// Nothing here changes after it is made, and a C library's state is no better guarded than
// whatever `select` holds.
impl<T> RefUnwindSafe for Shared<T> {}

impl<T> Shared<T> {
    #[inline]
    pub fn enter(&self) {
        if let Some(select) = &self.select {
            select();
        }
    }
}

/// The loaded library does not have the function that was called.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Missing {
    pub(crate) name: &'static str,
    /// The method that runtime 12 has in its place.
    pub(crate) form_on_12: Option<&'static str>,
}

impl Missing {
    /// The function's export name.
    pub fn name(&self) -> &'static str {
        self.name
    }
}

impl fmt::Display for Missing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.name;
        write!(f, "{name} is not available in the loaded CUDA library")?;
        if let Some(other) = self.form_on_12 {
            write!(f, "; runtime 12 has it in another form, as {other}")?;
        }
        Ok(())
    }
}

impl std::error::Error for Missing {}
