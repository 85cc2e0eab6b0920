//! The fake GPU, as a crate that calls `cuda-sys` itself sees it.
//!
//! Tests that start from `Rig::any()` state what the real driver does too, and run on it when
//! `CUDA_TEX_TEST_GPU=1`. The rest are about what only the fake can tell.

#[macro_use]
mod rig;
#[path = "../support/mod.rs"]
mod support;

mod arrays;
mod contexts;
mod copies;
mod describe;
mod graphs;
mod host_work;
mod kernels;
mod layers;
mod libraries;
mod lifetimes;
mod machine;
mod neighbours;
mod order;
mod pointers;
mod runtime;
mod vectors;
