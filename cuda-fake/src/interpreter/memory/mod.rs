//! Memory as a running kernel has it.

pub mod address;
mod cells;
mod meter;
mod region;

pub use cells::{Cause, Cells, Offsets, Origin, Value, new_term};
pub use meter::{Charge, Meter};
pub use region::{PAGE_BYTES, Page, Region};
