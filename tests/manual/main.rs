//! The code that the README and `docs/` show, run on the fake. A module is a page.
//!
//! `scripts/check-manual` holds each block of a page to its copy here.

#![allow(clippy::needless_borrow, reason = "the pages own a stream that these tests borrow")]

#[path = "../support/mod.rs"]
mod support;

mod compiling;
mod fake_api;
mod guide;
mod interop;
mod kernels;
mod memory;
mod opengl;
mod porting;
mod raw;
mod reader;
mod readme;
mod testing;

/// The kernels of the blocks that do not say where theirs come from.
const SMALL: &str = include_str!("cu/small.ptx");
