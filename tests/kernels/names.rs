use cuda_tex::{Buffer, Module};

use crate::support::{Outcome, Rig, refused};

/// Holds for `cu/basic.cu` in every form.
pub fn check_names(module: &Module) -> Outcome {
    for name in [
        "fill",
        "blur",
        "blur(float*, int)",
        "_Z4blurPfi",
        "scale<float>",
        "ns::scale<unsigned, 3>",
        "internal",
        "anonymous",
    ] {
        module.kernel(name)?;
    }
    for name in module.kernel_names() {
        module.kernel(&name)?;
    }
    assert_eq!(module.kernel("_Z4blurPfi")?.name(), "blur");
    assert_eq!(module.global::<f32>("filt::taps")?.len(), 3);
    assert_eq!(module.global::<i32>("hidden")?.len(), 2);
    refused(module.kernel("blurr"), &["no kernel named `blurr`; it has `blur`", "`scale<float>`"]);
    refused(module.kernel("add"), &["`add(float const*, float*)`", "`add(int const*, int*)`"]);
    Ok(())
}

#[test]
fn kernels_and_globals_go_by_their_source_names() -> Outcome {
    check_names(&Rig::new().basic())
}

#[test]
fn a_miss_lists_what_there_is() {
    let rig = Rig::new();
    let module = rig.basic();
    refused(module.kernel("scale<double>"), &["`scale<float>`", "instantiate"]);
    refused(module.global::<f32>("tap"), &["no global named `tap`", "`taps`", "`filt::taps`"]);
    for name in ["", "fill\0", "taps", "é<(", ")3"] {
        refused(module.kernel(name), &["no kernel named"]);
    }
    let globals = [
        "filt::taps",
        "hidden",
        "launches",
        "neighbour",
        "settings",
        "stored",
        "taps",
        "twelve_bytes",
    ];
    assert_eq!(module.global_names(), globals);
}

#[test]
fn parameter_types_choose_an_overload() -> Outcome {
    let rig = Rig::new();
    rig.stand_in("add", |launch| {
        launch.pointer(1).set(0, launch.pointer::<i32>(0).get(0) + launch.pointer::<i32>(1).get(0));
    });
    let add = rig.basic().kernel("add(const int *, int *)")?;
    let (from, mut to) =
        (Buffer::from_slice(&rig.stream, &[-2])?, Buffer::from_slice(&rig.stream, &[5])?);
    rig.run(&add, (&from, &mut to))?;
    assert_eq!(to.to_vec(&rig.stream)?, [3]);
    Ok(())
}
