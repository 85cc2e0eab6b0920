//! The examples that work with the raw APIs, or beside another library.

use cuda_sys::Runtime;
use cuda_tex::fake::Settings;

use crate::support::{Outcome, Rig};

#[cfg(feature = "cudarc")]
#[path = "../../examples/cudarc_texture.rs"]
mod cudarc_texture;
#[path = "../../examples/raw_driver.rs"]
mod raw_driver;
#[path = "../../examples/raw_runtime.rs"]
mod raw_runtime;
#[path = "../../examples/runtime_mix.rs"]
mod runtime_mix;

#[cfg(feature = "cudarc")]
#[test]
#[ignore = "needs a GPU"]
fn gpu_samples_a_cudarc_buffer() -> Outcome {
    cudarc_texture::transpose(&Rig::gpu().context)
}

#[test]
fn uses_the_driver_api() -> Outcome {
    raw_driver::transpose(Rig::new().context.driver())
}

#[test]
fn uses_the_runtime_api() -> Outcome {
    // Its library needs CUDA 12.8, which not every machine has.
    raw_runtime::transpose(&Rig::fake(Settings::new()).spy().runtime())
}

#[test]
#[ignore = "needs a GPU"]
fn gpu_uses_the_runtime_api() -> Outcome {
    raw_runtime::transpose(&Runtime::load()?)
}

#[test]
fn mixes_in_the_runtime() -> Outcome {
    let rig = Rig::new();
    let runtime = rig.as_fake().map_or_else(Runtime::load, |gpu| Ok(gpu.runtime()))?;
    runtime_mix::transpose(&rig.context, &runtime)
}
