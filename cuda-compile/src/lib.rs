#![doc = include_str!("../README.md")]
#![deny(unsafe_code)]
#![warn(missing_docs, clippy::missing_errors_doc)]

// `program` gathers what the user gives, `options` sorts it, and `source` finds the headers.
// `compiler` chooses NVRTC or nvcc. `unit` takes one source from the `cache` or through a `backend`,
// and `probe` then asks for the types that PTX leaves out.
mod advice;
mod backend;
mod build_script;
mod cache;
mod compiled;
mod compiler;
mod error;
mod headers;
mod nvrtc;
mod options;
mod probe;
mod program;
mod source;
mod toolkit;
mod unit;

pub use build_script::Build;
pub use compiled::Compiled;
pub use compiler::Device;
pub use error::CompileError;
pub use headers::LEGACY_TEXTURES_HEADER;
pub use program::{Program, Units};

type Result<T, E = CompileError> = std::result::Result<T, E>;
