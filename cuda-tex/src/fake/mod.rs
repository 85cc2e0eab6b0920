//! A CUDA driver written in Rust, for unit tests with no GPU.
//!
//! A [`Gpu`] stores real bytes, reads real PTX for its signatures and globals, and runs a Rust
//! [stand-in](Gpu::stand_in) in place of each kernel. It is suspicious where the hardware is
//! forgiving: new memory holds a pattern, queued work runs as late as the rules allow, and an
//! overrun, a race or a use after free becomes a [`Violation`] even where a GPU would have given
//! the right answer by luck.

// `ffi` turns C arguments into Rust values, `calls` gives each driver function its meaning, `model`
// holds memory, lifetimes and order, and `unit` is the texture unit.
#[cfg(feature = "fast-copy")]
mod builtin;
mod calls;
mod ffi;
mod model;
mod unit;

mod faults;
#[cfg(feature = "gl")]
mod gl;
mod gpu;
mod launch;
mod report;
mod settings;
mod state;

#[cfg(feature = "gl")]
pub use gl::Gl;
pub use gpu::Gpu;
pub use launch::{Launch, Pointer};
pub use report::{Violation, ViolationKind};
pub use settings::Settings;
pub use unit::Fetch;
