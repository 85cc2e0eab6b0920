//! Host views of `image`'s buffers.
