//! Finds a library, opens it and fills its table, once for each file.

mod error;
#[cfg_attr(not(all(feature = "runtime", feature = "nvrtc")), allow(dead_code))]
mod search;
mod system;

use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

pub use error::{Attempt, Failure, LoadError};
pub(crate) use search::*;
pub use search::{toolkit_files, toolkit_folders};
pub(crate) use system::Opened;

use crate::table::{Missing, Shared, Table};

/// A table that can be filled from a file.
pub(crate) trait Loadable: Table + 'static {
    const SEARCH: Search;

    /// Groups of `SEARCH`'s file names. Each group is tried in every folder before the next.
    fn file_groups() -> Vec<&'static [&'static str]>;

    /// The method that version 12 has in place of the function `name`.
    fn form_on_12(_name: &str) -> Option<&'static str> {
        None
    }

    fn cache() -> &'static Cache<Self>;

    /// Fills a table, or says why this file will not do.
    fn bind(library: &Opened) -> Result<Self, Failure>;
}

#[cold]
pub(crate) fn missing<T: Loadable>(name: &'static str) -> Missing {
    Missing { name, form_on_12: T::form_on_12(name) }
}

/// The libraries of one kind that this process has loaded. None is ever unloaded.
pub(crate) struct Cache<T> {
    /// What the search found.
    found: OnceLock<Arc<Shared<T>>>,
    /// By the system's handle, which is the same for every name of one file.
    loaded: Mutex<Vec<(usize, Arc<Shared<T>>)>>,
}

impl<T> Cache<T> {
    pub const fn new() -> Self {
        Self { found: OnceLock::new(), loaded: Mutex::new(Vec::new()) }
    }
}

/// Loads the file that the override variable names, or else the first usable one of the search.
pub(crate) fn find<T: Loadable>() -> Result<Arc<Shared<T>>, LoadError> {
    if let Some(path) = T::SEARCH.named_outright() {
        return named(&path, Some(T::SEARCH.variable));
    }
    let found = &T::cache().found;
    if let Some(library) = found.get() {
        return Ok(library.clone());
    }
    let library = T::SEARCH.run(&T::file_groups(), adopt)?;
    Ok(found.get_or_init(|| library).clone())
}

/// Loads each library of the search in turn, until one `suits`.
#[cfg(feature = "nvrtc")]
pub(crate) fn find_first<T: Loadable>(
    mut suits: impl FnMut(&Arc<Shared<T>>) -> bool,
) -> Option<Arc<Shared<T>>> {
    let usual = find().ok()?;
    if suits(&usual) {
        return Some(usual);
    }
    let take = |library| {
        let other = Some(adopt(library)?).filter(|other| !Arc::ptr_eq(other, &usual));
        other.filter(&mut suits).ok_or(Failure::WrongLibrary)
    };
    T::SEARCH.named_outright().is_none().then(|| T::SEARCH.run(&T::file_groups(), take).ok())?
}

/// Loads one file, named by the caller or by `variable`.
pub(crate) fn named<T: Loadable>(
    path: &Path,
    variable: Option<&'static str>,
) -> Result<Arc<Shared<T>>, LoadError> {
    Opened::open(path).and_then(adopt).map_err(|failure| {
        let attempt = Attempt::new(variable.unwrap_or("load_from"), path, failure);
        LoadError::named(&T::SEARCH, attempt)
    })
}

/// Gives an open library its table. One that is refused is closed again: a stub left open would
/// answer to the real driver's name.
fn adopt<T: Loadable>(library: Opened) -> Result<Arc<Shared<T>>, Failure> {
    let loaded = T::cache().loaded.lock();
    let mut loaded = loaded.unwrap_or_else(PoisonError::into_inner);
    if let Some((_, shared)) = loaded.iter().find(|(id, _)| *id == library.id()) {
        return Ok(shared.clone());
    }
    let table = T::bind(&library)?;
    let function = table.slots().iter().find_map(|slot| *slot);
    let path = library.path(function.ok_or(Failure::WrongLibrary)?);
    let shared = Arc::new(Shared { table, path, select: None });
    loaded.push((library.id(), shared.clone()));
    library.keep();
    Ok(shared)
}
