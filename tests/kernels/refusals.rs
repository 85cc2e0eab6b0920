//! A refused launch changes nothing.

use cuda_tex::{Buffer, Grid};

use crate::failures::flat;
use crate::support::{Outcome, Rig, refused};

#[test]
fn a_launch_refused_while_recording_is_no_part_of_the_graph() -> Outcome {
    let [rig, stranger] = [(); 2].map(|()| Rig::fake(Default::default()));
    let (module, texture) = (stranger.basic(), flat(&stranger.stream, 1.0));
    module.bind_texture(&stranger.stream, "stored", &texture)?;
    let kernel = module.kernel("sample_stored")?;
    let mut out = Buffer::<f32>::zeroed(&rig.stream, 1)?;
    let graph = rig.context.capture(|stream| {
        // SAFETY: the kernel writes one element.
        let launched = unsafe { kernel.launch(stream, Grid::new([1], [1]), (&mut out,)) };
        refused(launched, &["another context"]);
        out.fill(stream, 2.0)
    })?;

    // The graph neither keeps the module nor orders itself with what is bound there.
    drop((kernel, module, texture, stranger));
    graph.launch(&rig.stream)?;
    assert_eq!(out.to_vec(&rig.stream)?, [2.0]);
    Ok(())
}
