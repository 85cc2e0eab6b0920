//! Kernels on the fake: their results, and the bugs that it finds in them.

mod bugs;
mod correct;
mod forms;
mod hostile;
mod launch;
mod output;
#[path = "../support/mod.rs"]
mod support;
