//! Bound textures under capture and replay.

use cuda_tex::{Array, Buffer, Grid, Program, Sampler};

use crate::failures::flat;
use crate::support::{Outcome, Rig, refused};

#[test]
fn a_replay_keeps_and_orders_what_is_bound_then() -> Outcome {
    let rig = Rig::new();
    let (modules, other) = ([rig.basic(), rig.basic()], rig.context.stream()?);
    let mut out = Buffer::<f32>::zeroed(&rig.stream, 3)?;
    let first = flat(&other, 1.0);
    for module in &modules {
        module.bind_texture(&other, "stored", &first)?;
    }
    let graph = rig.context.capture(|stream| {
        refused(modules[0].bind_texture(stream, "stored", &first), &["binding"]);
        for (at, module) in modules.iter().cycle().take(3).enumerate() {
            let kernel = module.kernel("sample_stored")?;
            // SAFETY: the kernel writes one element.
            unsafe { kernel.launch(stream, Grid::new([1], [1]), (out.slice_mut(at..)?,)) }?;
        }
        Ok(())
    })?;

    let mut later = Array::from_slice(&other, [2], &[2.0_f32; 2])?;
    modules[0].bind_texture(&other, "stored", &later.texture(Sampler::point())?)?;
    drop((modules, first));
    rig.context.trim()?;
    for value in [3.0, 4.0] {
        later.fill(&other, value)?;
        graph.launch(&rig.stream)?;
        later.fill(&other, 9.0)?;
        other.synchronize()?;
        assert_eq!(out.to_vec(&rig.stream)?, [value, 1.0, value]);
    }
    Ok(())
}

#[test]
#[ignore = "needs NVRTC"]
fn nvrtc_a_replay_with_an_unbound_reference_is_refused() -> Outcome {
    let rig = Rig::new();
    let source =
        "texture<float> line; __device__ float out; __global__ void k() { out = tex1D(line, 0); }";
    let module = Program::new(source).legacy_textures().load(&rig.context)?;
    module.bind_texture(&rig.stream, "line", &flat(&rig.stream, 1.0))?;
    let kernel = module.kernel("k")?;
    // SAFETY: the kernel writes only its own global.
    let graph =
        rig.context.capture(|stream| unsafe { kernel.launch(stream, Grid::new([1], [1]), ()) })?;
    graph.launch(&rig.stream)?;
    module.unbind(&rig.stream, "line")?;
    refused(graph.launch(&rig.stream), &["`k` uses the reference `line`"]);
    Ok(())
}
