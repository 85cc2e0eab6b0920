#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]
#![warn(missing_docs)]

pub mod binary;
mod declarations;
mod lookup;
mod names;
pub mod notes;
mod parameter;
pub mod ptx;
pub mod reference;
mod text;
mod types;

pub use declarations::Declarations;
pub use lookup::{Miss, Names, nested_symbol};
pub use names::source_name;
pub use parameter::Parameter;
pub use text::plain_text;
pub use types::{Class, Element, Given};
