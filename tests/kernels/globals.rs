use bytemuck::{Pod, Zeroable};
use cuda_tex::{Array, Buffer, Error, ModuleError, Sampler};

use crate::support::{Outcome, Rig, refused};

#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Settings {
    pub gain: f32,
    pub count: i32,
}

#[test]
fn a_whole_write_must_have_the_globals_size() -> Outcome {
    let rig = Rig::new();
    let module = rig.basic();
    let taps = module.global::<f32>("taps")?;
    assert_eq!((taps.len(), taps.raw_parts().1), (17, 68));
    let error = refused(taps.write(&rig.stream, &[1.0; 33]), &["`taps`", "68 bytes", "132 bytes"]);
    assert!(matches!(
        error,
        Error::Module(ModuleError::GlobalSize { size_bytes: 68, given_bytes: 132, .. })
    ));
    refused(taps.write(&rig.stream, &[1.0; 9]), &["`taps`", "68 bytes", "36 bytes", "write_at"]);
    refused(taps.read(&rig.stream, &mut [0.0; 18]), &["`taps`", "72 bytes"]);
    assert_eq!(taps.to_vec(&rig.stream)?, [0.0; 17]);
    Ok(())
}

#[test]
fn a_part_must_fit() -> Outcome {
    let rig = Rig::new();
    let taps = rig.basic().global::<f32>("taps")?;
    taps.write_at(&rig.stream, 8, &[1.0; 9])?;
    for index in [9, usize::MAX] {
        refused(taps.write_at(&rig.stream, index, &[2.0; 9]), &["`taps`", "68 bytes", "36 bytes"]);
    }
    let mut edge = [9.0; 2];
    taps.read_at(&rig.stream, 7, &mut edge)?;
    assert_eq!(edge, [0.0, 1.0]);
    Ok(())
}

#[test]
fn it_has_the_parts_that_other_memory_has() -> Outcome {
    let rig = Rig::new();
    let (stream, mut taps) = (&rig.stream, rig.basic().global::<f32>("taps")?);
    assert_eq!((taps.extent(), taps.raw()), ([17], taps.raw_parts().0));
    taps.region_mut([15], [2])?.write(stream, &[1.0, 2.0])?;
    taps.copy_within(stream, [15], [0], [2])?;
    taps.split_at_mut(16)?[1].fill(stream, 3.0)?;
    assert_eq!(taps.region([0], [3])?.to_vec(stream)?, [1.0, 2.0, 0.0]);
    assert_eq!(taps.region([14], [3])?.to_vec(stream)?, [0.0, 1.0, 3.0]);
    refused(taps.region([16], [2]), &["starts at 16", "17"]);
    Ok(())
}

#[test]
fn the_element_must_divide_the_size() {
    let rig = Rig::new();
    refused(rig.basic().global::<f64>("twelve_bytes"), &["`twelve_bytes`", "12 bytes", "f64"]);
}

#[test]
fn kernels_see_namespaced_static_and_struct_globals() -> Outcome {
    let rig = Rig::new();
    let (module, stream) = (rig.basic(), &rig.stream);
    assert_eq!(module.global::<i32>("hidden")?.to_vec(stream)?, [3, 4]);
    module.global("taps")?.fill(stream, 1000.0_f32)?;
    module.global("filt::taps")?.write(stream, &[0.0_f32, 0.0, 200.0])?;
    module.global("hidden")?.write(stream, &[0, 30])?;
    module.global("settings")?.write(stream, &[Settings { gain: 2.0, count: 2 }])?;
    let mut out = Buffer::<f32>::zeroed(stream, 1)?;
    rig.run(&module.kernel("read_globals")?, (&mut out,))?;
    assert_eq!(out.to_vec(stream)?, [1234.0]);
    Ok(())
}

#[test]
fn copies_of_globals_are_ordered_with_launches_on_other_streams() -> Outcome {
    let rig = Rig::new();
    let (module, other) = (rig.basic(), rig.context.stream()?);
    let (kernel, launches) = (module.kernel("read_globals")?, module.global::<i32>("launches")?);
    let mut taps = module.global::<f32>("filt::taps")?;
    let (mut out, mut count) = (Buffer::<f32>::zeroed(&rig.stream, 1)?, Buffer::zeroed(&other, 1)?);
    for round in 1..4 {
        other.copy(&Buffer::from_slice(&other, &[round as f32; 3])?, &mut taps)?;
        rig.run(&kernel, (&mut out,))?;
        other.copy(&launches, &mut count)?;
        assert_eq!(count.to_vec(&other)?, [round]);
        assert_eq!(out.to_vec(&rig.stream)?, [4.0 + round as f32]);
    }
    Ok(())
}

#[test]
fn a_global_keeps_its_module_loaded() -> Outcome {
    let rig = Rig::new();
    let neighbour = rig.basic().global::<f32>("neighbour")?;
    rig.context.trim()?;
    assert_eq!(neighbour.to_vec(&rig.stream)?, [7.0]);
    Ok(())
}

#[test]
fn a_module_owns_the_texture_bound_to_a_handle() -> Outcome {
    let rig = Rig::new();
    let (module, other) = (rig.basic(), rig.context.stream()?);
    let mut out = Buffer::<f32>::zeroed(&rig.stream, 3)?;
    for at in 0..3 {
        let texture =
            Array::from_slice(&other, [2], &[0.0, at as f32 + 1.0])?.texture(Sampler::point())?;
        refused(module.bind_texture(&other, "taps", &texture), &["`taps`", "68 bytes"]);
        module.bind_texture(&other, "stored", &texture)?;
        drop(texture);
        rig.run(&module.kernel("sample_stored")?, (out.slice_mut(at..)?,))?;
    }
    drop(module);
    assert_eq!(out.to_vec(&rig.stream)?, [1.0, 2.0, 3.0]);
    Ok(())
}
