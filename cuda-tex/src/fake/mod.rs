//! A CUDA driver written in Rust, for unit tests with no GPU.
