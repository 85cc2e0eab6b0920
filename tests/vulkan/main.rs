//! Sharing with the fake's Vulkan. `examples/wgpu` has the checks against a real one.

#[path = "../support/mod.rs"]
mod support;

mod fake;
mod handles;
mod lifetimes;
mod manual;
mod memory;
mod order;
mod world;
