//! NVRTC, the run-time compiler.

use core::ffi::*;
use std::path::PathBuf;
use std::sync::Arc;

use crate::load::{self, Cache, Failure, Loadable, Opened, Search};
use crate::table::{Shared, Table};
use crate::types::*;

/// NVRTC 12 or 13. It needs no driver. Clones are cheap and share one table.
///
/// `CUDA_SYS_NVRTC` names the file outright.
#[derive(Clone)]
pub struct Nvrtc(Arc<Shared<NvrtcTable>>);

include!("generated/nvrtc_functions.rs");

impl Nvrtc {
    /// As [`load`](Self::load), but the search goes on until a library `suits`. Those that it passes
    /// over stay loaded.
    pub fn load_first(mut suits: impl FnMut(&Self) -> bool) -> Option<Self> {
        load::find_first(|library| suits(&Self(library.clone()))).map(Self)
    }

    /// The files that decide what a search finds. None is loaded, which takes some 10 ms each.
    pub fn candidates() -> Vec<PathBuf> {
        let search = NvrtcTable::SEARCH;
        let loaded = search.files.iter().filter_map(|name| {
            let library = Opened::already_loaded(name).ok()?;
            library.path(library.function("nvrtcVersion")?)
        });
        let loaders_index = cfg!(unix).then(|| PathBuf::from("/etc/ld.so.cache"));
        match search.named_outright() {
            Some(file) if file.is_file() => vec![file],
            named => {
                named.into_iter().chain(loaded).chain(loaders_index).chain(search.files()).collect()
            }
        }
    }

    /// The library's version, as 1000 x major + 10 x minor.
    pub fn version(&self) -> Option<i32> {
        let (major, minor) = self.major_and_minor()?;
        major.checked_mul(1000)?.checked_add(minor.checked_mul(10)?)
    }

    fn major_and_minor(&self) -> Option<(c_int, c_int)> {
        let (mut major, mut minor) = (0, 0);
        // SAFETY: both are valid for the write.
        let status = unsafe { self.nvrtcVersion(&mut major, &mut minor) };
        (status == Ok(NVRTC_SUCCESS)).then_some((major, minor))
    }
}

impl Loadable for NvrtcTable {
    const SEARCH: Search = load::NVRTC;

    fn file_groups() -> Vec<&'static [&'static str]> {
        crate::driver::suiting_the_driver(Self::SEARCH.files)
    }

    fn cache() -> &'static Cache<Self> {
        static CACHE: Cache<NvrtcTable> = Cache::new();
        &CACHE
    }

    fn bind(library: &Opened) -> Result<Self, Failure> {
        // SAFETY: the generator checks that no signature differs between versions.
        let table = unsafe { Self::fill(&|name| library.function(name)) };
        // SAFETY: the table is the real library's.
        let nvrtc = unsafe { Nvrtc::from_table(table) };
        // NVRTC opens its builtins by bare name when it first compiles, and some builds do not look
        // beside themselves. The system's loader finds a library that is already loaded.
        if let Some((major, minor)) = nvrtc.major_and_minor() {
            let builtins = if cfg!(windows) {
                format!("nvrtc-builtins64_{major}{minor}.dll")
            } else {
                format!("libnvrtc-builtins.so.{major}.{minor}")
            };
            library.load_sibling("nvrtcVersion", &builtins);
        }
        Ok(table)
    }
}
