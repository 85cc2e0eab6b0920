//! Why a program did not compile.

use std::path::PathBuf;

use cuda_sys::nvrtcResult;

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
    #[error("`{name}` did not compile:\n{log}\nfolders searched for headers: {searched:?}{}", advice(.log))]
    Failed { name: String, log: String, searched: Vec<PathBuf> },

    #[error("NVRTC {}.{} has no target for this device, an sm_{device}; the oldest it has is sm_{oldest}", .version / 1000, .version % 1000 / 10)]
    DeviceTooOld { device: u32, oldest: u32, version: i32 },

    #[error(
        "a program of {count} sources is linked by the driver, so only `load` takes it; for a build \
         script, compile each with `option(\"-rdc=true\")` and give them to `Context::link`"
    )]
    NeedsLinking { count: usize },

    #[error("{call} failed with {status}")]
    Nvrtc { call: &'static str, status: nvrtcResult },
}

/// The message, since that is what a `main` that returns this error prints.
impl std::fmt::Debug for CompileError {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        std::fmt::Display::fmt(self, f)
    }
}

/// What to do about the errors whose cure is not in the source.
fn advice(log: &str) -> String {
    const ADVICE: [(&[&str], &str); 4] = [
        (
            &["texture is not a template", "surface is not a template"],
            "CUDA 12 removed `texture<>` and `surface<>`; `Program::legacy_textures()` brings them back",
        ),
        (
            &["open source file"],
            "add its folder with `Program::include_dir`, or its text with `Program::header`; a header \
             that only host code needs can be given as empty, and CUDA_HOME locates the toolkit's",
        ),
        (
            &["device-side kernel launch", "identifier \"cudaM", "identifier \"cudaB"],
            "NVRTC compiles device code only; remove the host code, or put it under `#ifndef __CUDACC_RTC__`",
        ),
        (
            &["cuda_tex/types.h"],
            "`define(\"CUDA_TEX_NO_PRELUDE\", \"\")` leaves out the names that nvcc would have declared",
        ),
    ];
    let fitting = ADVICE.iter().filter(|(signs, _)| signs.iter().any(|sign| log.contains(sign)));
    fitting.map(|(_, advice)| format!("\nhelp: {advice}")).collect()
}
