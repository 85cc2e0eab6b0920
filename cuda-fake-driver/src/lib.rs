//! The fake GPU of `cuda-fake` as a shared library that stands in for `libcuda`.
//!
//! The process has one machine. Its violations go to the standard error as they are found, and its
//! leaks when the process exits. `docs/fake-api.md` says how to point a program at it.

#![deny(unsafe_code)]

mod exports;
mod machine;
