//! Modules, globals, kernels and the launch.

/// What is wrong with a module, a name or a launch.
#[derive(Debug, thiserror::Error)]
pub enum ModuleError {}
