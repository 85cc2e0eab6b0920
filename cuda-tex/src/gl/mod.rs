//! Buffers and textures shared with OpenGL.

/// Why an OpenGL object cannot be shared.
#[derive(Debug, thiserror::Error)]
pub enum GlError {}
