use cuda_tex::{Buffer, Module, Program};

use crate::support::{Outcome, Rig, refused, sample};
use crate::tools::{Compiler, with_each_compiler};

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
    for name in sample(module.kernel_names(), 2) {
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
    let add = rig.basic().kernel("add(const int *, int *)")?;
    let (from, mut to) =
        (Buffer::from_slice(&rig.stream, &[-2])?, Buffer::from_slice(&rig.stream, &[5])?);
    rig.run(&add, (&from, &mut to))?;
    assert_eq!(to.to_vec(&rig.stream)?, [3]);
    Ok(())
}

#[test]
fn abi_tags_and_a_namespace_that_tells_nothing_may_be_left_out() -> Outcome {
    let rig = Rig::new();
    let module = rig.context.load_ptx(
        ".version 8.0\n.target sm_50\n.address_size 64\n\
         .entry _ZN8__main__4rampB2v1B8cw51cXTLE5ArrayIfLi1E1C7mutable7alignedE(.param .u64 a, .param .u64 b) { ret; }",
    )?;
    assert_eq!(module.kernel_names(), ["__main__::ramp"]);
    assert_eq!(module.kernel("ramp")?.parameters().unwrap().len(), 2);
    // A name that something has in full means that.
    assert_eq!(rig.basic().global::<f32>("taps")?.len(), 17);
    Ok(())
}

fn only_the_users_names_are_listed_and_each_spelling_is_shown(compiler: Compiler) -> Outcome {
    let rig = Rig::new();
    let source = r#"
        #include <cooperative_groups.h>
        namespace cuda { __device__ int ours; }
        namespace app { __device__ int mine; enum Mode { Fast, Exact }; }
        template <app::Mode M> __global__ void tuned() { app::mine = M; printf("text"); }
        template __global__ void tuned<app::Exact>();
    "#;
    let module =
        compiler(Program::new(["#include <stdio.h>", source].concat())).load(&rig.context)?;
    assert_eq!(module.global_names(), ["app::mine", "cuda::ours"]);
    module.global::<i32>("mine")?;
    refused(module.kernel("tuned<app::Exact>"), &["`tuned<(app::Mode)1>`", "enumerator"]);
    module.kernel("tuned<(app::Mode)1>")?;
    Ok(())
}

with_each_compiler!(only_the_users_names_are_listed_and_each_spelling_is_shown);
