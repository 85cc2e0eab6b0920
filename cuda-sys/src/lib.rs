//! CUDA driver, runtime and NVRTC bindings, loaded at run time.
