//! The committed bindings are what the generator gives.
