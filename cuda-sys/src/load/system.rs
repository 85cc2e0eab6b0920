//! The system's loader.

use std::error::Error;
use std::mem;
use std::path::{Path, PathBuf};

use super::Failure;
use crate::table::Slot;
use os::Library;

/// An open library, closed again on drop unless it is kept.
pub(crate) struct Opened {
    library: Library,
    id: usize,
}

impl Opened {
    /// Opens a file, or asks the system's loader for a bare name.
    pub fn open(path: &Path) -> Result<Self, Failure> {
        let bare = path.parent() == Some(Path::new(""));
        // An empty name would open the program itself, and Miri can open nothing.
        if cfg!(miri) || path.as_os_str().is_empty() || (!bare && !may_exist(path)) {
            return Err(Failure::NotFound);
        }
        let absolute = std::path::absolute(path).ok().filter(|_| !bare);
        // SAFETY: loading runs the library's initialisers. It is trusted like linked code.
        let library = unsafe { os::open(absolute.as_deref().unwrap_or(path)) };
        library.map(Self::new).map_err(|error| {
            let reason = error.source().unwrap_or(&error).to_string();
            if bare && os::means_not_found(&reason, &path.to_string_lossy()) {
                Failure::NotFound
            } else {
                Failure::Unloadable(reason)
            }
        })
    }

    /// The library of this name, if the process has loaded one.
    pub fn already_loaded(name: &str) -> Result<Self, Failure> {
        let library = if cfg!(miri) { None } else { os::already_loaded(name).ok() };
        library.map(Self::new).ok_or(Failure::NotFound)
    }

    fn new(library: Library) -> Self {
        let handle = library.into_raw();
        // SAFETY: the handle came from `into_raw` just now.
        let library = unsafe { Library::from_raw(handle) };
        Self { library, id: handle as usize }
    }

    /// Tells this library from every other that is open.
    pub fn id(&self) -> usize {
        self.id
    }

    pub fn function(&self, name: &str) -> Slot {
        // SAFETY: a slot is an address, null or not. Whoever calls it must know its signature.
        unsafe { self.library.get::<Slot>(name) }.map_or(None, |symbol| *symbol)
    }

    /// The real file that holds one of this library's functions.
    pub fn path(&self, function: unsafe extern "C" fn()) -> Option<PathBuf> {
        let path = os::file_of(self.id, function)?;
        Some(os::canonicalize(&path).unwrap_or(path))
    }

    /// Loads the file `name` from the folder that `function` came from, if it is there.
    #[cfg(feature = "nvrtc")]
    pub fn load_sibling(&self, function: &str, name: &str) {
        let path = self.function(function).and_then(|function| self.path(function));
        if let Some(Ok(sibling)) = path.map(|path| Self::open(&path.with_file_name(name))) {
            sibling.keep();
        }
    }

    /// Leaves the library loaded until the process ends.
    pub fn keep(self) {
        mem::forget(self);
    }
}

/// A link to nothing counts: it is a broken installation, not an absent one.
fn may_exist(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

#[cfg(unix)]
mod os {
    use std::ffi::{CStr, OsStr, c_void};
    pub use std::fs::canonicalize;
    use std::mem;
    use std::os::unix::ffi::OsStrExt;
    use std::path::{Path, PathBuf};

    use libloading::Error;
    pub use libloading::os::unix::Library;
    use libloading::os::unix::{RTLD_LAZY, RTLD_LOCAL};

    pub unsafe fn open(path: &Path) -> Result<Library, Error> {
        // SAFETY: the caller trusts the library.
        unsafe { Library::open(Some(path), RTLD_LAZY | RTLD_LOCAL) }
    }

    pub fn already_loaded(name: &str) -> Result<Library, Error> {
        // SAFETY: nothing new is loaded, so no initialiser runs.
        unsafe { Library::open(Some(name), RTLD_LAZY | libc::RTLD_NOLOAD) }
    }

    /// The message starts with the file at fault. That is the bare name only if none was found;
    /// otherwise it is a full path, or the name of a dependency.
    pub fn means_not_found(reason: &str, name: &str) -> bool {
        let subject = reason.split(':').next().unwrap_or(reason);
        subject.rsplit(' ').next() == Some(name)
    }

    pub fn file_of(_handle: usize, function: unsafe extern "C" fn()) -> Option<PathBuf> {
        // SAFETY: its fields are pointers, which may be null.
        let mut info: libc::Dl_info = unsafe { mem::zeroed() };
        // SAFETY: it writes one local, and only looks the address up.
        let found = unsafe { libc::dladdr(function as *const c_void, &mut info) };
        if found == 0 || info.dli_fname.is_null() {
            return None;
        }
        // SAFETY: the loader keeps this string for as long as the library is open.
        let file = unsafe { CStr::from_ptr(info.dli_fname) };
        Some(OsStr::from_bytes(file.to_bytes()).into())
    }
}

#[cfg(windows)]
mod os {
    use std::ffi::OsString;
    use std::os::windows::ffi::OsStringExt;
    use std::path::{Path, PathBuf};

    // The standard one gives a `\\?\` path, in which a compiler's `/` is no separator.
    pub use dunce::canonicalize;
    use libloading::Error;
    pub use libloading::os::windows::Library;
    use libloading::os::windows::{
        LOAD_LIBRARY_SEARCH_DEFAULT_DIRS, LOAD_LIBRARY_SEARCH_DLL_LOAD_DIR,
    };
    use windows_sys::Win32::System::LibraryLoader::GetModuleFileNameW;

    pub unsafe fn open(path: &Path) -> Result<Library, Error> {
        // Unlike the default search, these flags leave out the working directory.
        let beside = if path.is_absolute() { LOAD_LIBRARY_SEARCH_DLL_LOAD_DIR } else { 0 };
        // SAFETY: the caller trusts the library.
        unsafe { Library::load_with_flags(path, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS | beside) }
    }

    pub fn already_loaded(name: &str) -> Result<Library, Error> {
        Library::open_already_loaded(name)
    }

    /// `ERROR_MOD_NOT_FOUND`. libloading gives the code only as text.
    pub fn means_not_found(reason: &str, _name: &str) -> bool {
        reason.ends_with("(os error 126)")
    }

    pub fn file_of(handle: usize, _function: unsafe extern "C" fn()) -> Option<PathBuf> {
        let (module, mut name) = (std::ptr::without_provenance_mut(handle), vec![0; 1 << 15]);
        // SAFETY: `handle` is an open module, and `name` has the room that is claimed.
        let length = unsafe { GetModuleFileNameW(module, name.as_mut_ptr(), name.len() as u32) };
        (length > 0).then(|| OsString::from_wide(&name[..length as usize]).into())
    }
}
