//! Ordering, release, threads and failures: the promises in docs/safety.md.

#[path = "../support/mod.rs"]
mod support;

mod kernels;
mod lab;

mod bindings;
mod borrows;
mod caches;
mod contexts;
mod costs;
mod drops;
mod exits;
mod graphs;
mod model;
mod order;
mod soak;
mod staging;
mod sweep;
mod threads;
