//! Sharing with OpenGL. On a GPU these tests need EGL too.
//!
//! The `egl_` tests run the GL calls on whatever EGL finds, Mesa's software renderer included.

#[path = "../../examples/headless/mod.rs"]
mod headless;
#[path = "../support/mod.rs"]
mod support;

mod depth;
mod fake;
mod formats;
mod images;
mod lifetimes;
mod native;
mod refusals;
mod world;
