//! CUDA C compiled at run time.

/// Why a program did not compile.
#[derive(Debug, thiserror::Error)]
pub enum CompileError {}
