//! The examples that work beside another library, which the fake cannot serve.

use crate::support::{Outcome, Rig};

#[cfg(feature = "cudarc")]
#[path = "../../examples/cudarc_texture.rs"]
mod cudarc_texture;
#[path = "../../examples/runtime_mix.rs"]
mod runtime_mix;

#[cfg(feature = "cudarc")]
#[test]
#[ignore = "needs a GPU"]
fn gpu_samples_a_cudarc_buffer() -> Outcome {
    cudarc_texture::transpose(&Rig::gpu().context)
}

#[test]
#[ignore = "needs a GPU"]
fn gpu_mixes_in_the_runtime() -> Outcome {
    runtime_mix::transpose(&Rig::gpu().context)
}
