#![doc = include_str!("../README.md")]
#![deny(unsafe_code)]
#![warn(missing_docs)]

// `program` gathers what the user gives, `includes` finds the headers, `unit` compiles one source
// through `nvrtc`, and `probe` then asks the compiler for the types that PTX leaves out.
mod compiled;
mod error;
mod headers;
mod includes;
mod nvrtc;
mod probe;
mod program;
mod toolkit;
mod unit;

pub use compiled::Compiled;
pub use error::CompileError;
pub use headers::LEGACY_TEXTURES_HEADER;
pub use program::{Program, Units};

type Result<T, E = CompileError> = std::result::Result<T, E>;
