//! Memory, copies, textures and surfaces, on the fake or on a GPU.

#[path = "../support/mod.rs"]
mod support;

mod advice;
mod as_it_lies;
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
mod strided;
