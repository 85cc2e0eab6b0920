//! Host views of `ndarray`'s arrays.
