//! What a module declares: its kernels, their parameters and its globals, read from PTX text,
//! from a binary's tables and from mangled C++ names.
//!
//! Nothing here calls the driver, panics on bad input, or takes longer than a pass over its input.

#![forbid(unsafe_code)]

pub mod binary;
mod declarations;
mod lookup;
mod names;
pub mod notes;
mod parameter;
pub mod ptx;
pub mod reference;
mod types;

pub use declarations::Declarations;
pub use lookup::{Miss, Names, nested_symbol};
pub use names::source_name;
pub use parameter::Parameter;
pub use types::{Class, Element, Given};
