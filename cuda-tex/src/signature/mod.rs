//! What a module declares: its kernels, their parameters and its globals, read from PTX text,
//! from a binary's tables and from mangled C++ names.
//!
//! Nothing here calls the driver, panics on bad input, or takes longer than a pass over its input.

#![forbid(unsafe_code)]
#![allow(dead_code, unused_imports)]

mod names;
pub mod ptx;

pub use names::source_name;
