//! What a module says about its kernels and globals.
