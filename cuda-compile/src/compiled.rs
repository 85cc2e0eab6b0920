//! [`Compiled`]: what a program came to.

use std::fmt;
use std::path::PathBuf;

use cuda_ptx::binary::PTX_TRAILER;

/// A compiled [`Program`](crate::Program), to keep or to write out from a build script.
///
/// Its PTX and its cubin both carry the kernels' types, so `cuda-tex` checks either as fully as a
/// program that is compiled on the spot.
#[derive(Clone)]
pub struct Compiled {
    ptx: String,
    cubin: Option<Vec<u8>>,
    log: String,
    files: Vec<PathBuf>,
    was_cached: bool,
}

impl Compiled {
    pub(super) fn new(
        ptx: String,
        cubin: Vec<u8>,
        log: String,
        files: Vec<PathBuf>,
        was_cached: bool,
    ) -> Self {
        let cubin = (!cubin.is_empty()).then(|| [&cubin, PTX_TRAILER, ptx.as_bytes()].concat());
        Self { ptx, cubin, log, files, was_cached }
    }

    /// The PTX, which runs on the target and on later GPUs.
    pub fn ptx(&self) -> &str {
        &self.ptx
    }

    /// The cubin, for an `sm_` target. The PTX follows its last table, and is loaded in its place
    /// on a GPU that the cubin does not suit.
    pub fn cubin(&self) -> Option<&[u8]> {
        self.cubin.as_deref()
    }

    /// The compiler's warnings.
    pub fn log(&self) -> &str {
        &self.log
    }

    /// The source file and the user's header files, for `cargo::rerun-if-changed`.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// Whether it came from the cache, with no compiler run.
    pub fn was_cached(&self) -> bool {
        self.was_cached
    }
}

/// The cubin if there is one, and otherwise the PTX.
impl AsRef<[u8]> for Compiled {
    fn as_ref(&self) -> &[u8] {
        self.cubin().unwrap_or(self.ptx.as_bytes())
    }
}

impl fmt::Debug for Compiled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Compiled")
            .field("files", &self.files)
            .field("log", &self.log)
            .finish_non_exhaustive()
    }
}
