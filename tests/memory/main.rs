//! Memory, copies, textures and surfaces, on the fake or on a GPU.

#[path = "../support/mod.rs"]
mod support;

mod copies;
mod extremes;
mod habits;
mod kinds;
mod limits;
mod model;
mod pinned;
mod probe;
mod property;
mod samplers;
mod staging;
