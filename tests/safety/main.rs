//! Ordering, release, threads and failures: the promises in docs/safety.md.

#[path = "../support/mod.rs"]
mod support;

mod kernels;
mod lab;

mod bindings;
mod borrows;
mod budget;
mod caches;
mod contexts;
mod costs;
mod drops;
mod exits;
mod graphs;
mod model;
mod neighbours;
mod order;
mod processes;
mod soak;
mod staging;
mod steps;
mod sweep;
mod threads;
mod waits;
