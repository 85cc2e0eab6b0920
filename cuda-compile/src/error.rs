//! Why a program did not compile.

use std::path::PathBuf;

use cuda_sys::nvrtcResult;

use crate::advice::{first_error, help, help_with_old_names};

/// Why a [`Program`](crate::Program) did not compile.
#[derive(thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant and fields mean")]
pub enum CompileError {
    #[error(transparent)]
    Load(#[from] cuda_sys::LoadError),

    #[error(transparent)]
    Missing(#[from] cuda_sys::Missing),

    #[error("cannot read {}: {cause}", .path.display())]
    Read { path: PathBuf, cause: std::io::Error },

    #[error(
        "`{name}` has a NUL at byte {offset_bytes}; source must be UTF-8 or 8-bit text, and not UTF-16"
    )]
    Nul { name: String, offset_bytes: usize },

    #[error("{text:?} cannot be {what}")]
    Invalid { what: &'static str, text: String },

    /// `log` is the compiler's, and `searched` the folders in which it looked for headers.
    #[error("`{name}` did not compile:\n{log}\nfolders searched for headers: {searched:?}{}", help(.log))]
    Failed { name: String, log: String, searched: Vec<PathBuf> },

    /// `log` is all of NVRTC's.
    #[error(
        "`{name}` has host code or a host header, which NVRTC cannot compile; add `Program::nvcc()`, \
         which takes the file as it is. NVRTC's first error was:\n{}{}",
        first_error(.log), help_with_old_names(.log)
    )]
    HostCode { name: String, log: String },

    /// `refused` has each file that was tried, and why it would not do.
    #[error(
        "found no nvcc of CUDA 12 or later; install a toolkit, conda-forge's cuda-nvcc or pip's \
         nvidia-cuda-nvcc, or name the program in CUDA_TEX_NVCC. It is looked for in CUDA_HOME, \
         CUDA_PATH, PATH, the conda environment, pip's packages and /usr/local/cuda{}",
        listed(.refused)
    )]
    NoNvcc { refused: Vec<String> },

    #[error("cannot run {} in a temporary folder under {}: {cause}", .path.display(), std::env::temp_dir().display())]
    Nvcc { path: PathBuf, cause: std::io::Error },

    #[error(
        "the compiler of CUDA {} has no target for this device, an sm_{device}, and the oldest it has \
         is sm_{oldest}; CUDA 12 has sm_50 and later, so install its toolkit, or pip's nvidia-cuda-nvrtc-cu12",
        dotted(.version)
    )]
    DeviceTooOld { device: u32, oldest: u32, version: i32 },

    #[error(
        "{compiler} is version {}, whose code this driver, of CUDA {}, cannot run; update the driver, or \
         install {}",
        dotted(.version), dotted(.driver_version),
        if *.compiler == "NVRTC" { "NVRTC 12, which is pip's nvidia-cuda-nvrtc-cu12" } else { "the toolkit of CUDA 12" }
    )]
    DriverTooOld { compiler: &'static str, version: i32, driver_version: i32 },

    #[error(
        "`{option}` asks for link-time optimisation (LTO), which is not supported; leave it out, and \
         the sources are linked as relocatable code"
    )]
    LinkTimeOptimization { option: String },

    #[error(
        "a program of {count} sources is linked by the driver, so `compile` cannot give it; use `load`, \
         or `Build` in a build script, or compile each with `option(\"-rdc=true\")` for `Context::link`"
    )]
    NeedsLinking { count: usize },

    #[error("cannot write {}: {cause}", .path.display())]
    Write { path: PathBuf, cause: std::io::Error },

    #[error(
        "{} {why}, and there is no compiler here to make it again; build on a machine that has one, \
         and commit the file. The search for one gave: {cause}",
        .path.display()
    )]
    Stale { path: PathBuf, why: &'static str, cause: Box<CompileError> },

    #[error("{call} failed with {status}")]
    Nvrtc { call: &'static str, status: nvrtcResult },
}

/// The message, since that is what a `main` that returns this error prints.
impl std::fmt::Debug for CompileError {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        std::fmt::Display::fmt(self, f)
    }
}

/// A version given as 1000 x major + 10 x minor.
fn dotted(version: &i32) -> String {
    format!("{}.{}", version / 1000, version % 1000 / 10)
}

fn listed(lines: &[String]) -> String {
    lines.iter().map(|line| format!("\n  {line}")).collect()
}
