//! Other libraries' handles, and graphs, on the fake or on a GPU.

#[path = "../support/mod.rs"]
mod support;

mod adopt;
mod dlpack;
mod graphs;
mod owners;
