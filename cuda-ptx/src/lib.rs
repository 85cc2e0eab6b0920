#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]
#![warn(missing_docs, clippy::missing_errors_doc)]

pub mod binary;
mod common_names;
mod declarations;
mod declarator;
mod lookup;
mod names;
pub mod notes;
mod packs;
mod parameter;
pub mod ptx;
pub mod reference;
mod spelling;
mod text;
mod types;

pub use declarations::Declarations;
pub use lookup::{Miss, Names, nested_symbol};
pub use names::{is_internal, source_name};
pub use parameter::Parameter;
pub use text::{ascii_text, cuda_release, needs_device_runtime, plain_text};
pub use types::{Class, Element, Given, is_self_describing};
