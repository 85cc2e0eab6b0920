#![doc = include_str!("../README.md")]
#![deny(unsafe_code)]
#![warn(missing_docs)]

// `ffi` turns C arguments into Rust values, `calls` gives each driver function its meaning, `model`
// holds memory, lifetimes and order, `interpreter` runs PTX, and `unit` is the texture unit.
mod calls;
mod ffi;
mod interpreter;
mod model;
mod unit;

mod faults;
mod gl;
mod gpu;
mod hold;
mod launch;
mod machines;
mod report;
mod settings;
mod state;
mod vulkan;

pub use ffi::ExportedHandle;
pub use gl::Gl;
pub use gpu::Gpu;
pub use hold::Hold;
pub use launch::{Launch, Pointer};
pub use machines::UnknownMachine;
pub use model::gl::{GlName, GlStorage};
pub use report::{Violation, ViolationKind};
pub use settings::Settings;
pub use unit::Fetch;
pub use vulkan::{Vulkan, VulkanMemory, VulkanSemaphore};
