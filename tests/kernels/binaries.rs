//! Modules as nvcc builds them.

use cuda_tex::fake::Settings;
use cuda_tex::{Buffer, Compiled, Context, Error, ModuleError, Program, sys};

use crate::legacy::{LEGACY, check_fetches};
use crate::names::check_names;
use crate::program::BASIC;
use crate::support::{Outcome, Rig, refused};
use crate::tools::nvcc;

pub fn architecture(context: &Context) -> String {
    let [major, minor] = [
        sys::CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR,
        sys::CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR,
    ]
    .map(|attribute| context.attribute(attribute).unwrap());
    format!("{major}{minor}")
}

/// The cubin without the PTX that follows it.
pub fn bare_cubin(compiled: &Compiled) -> &[u8] {
    let cubin = compiled.cubin().unwrap();
    &cubin[..cubin.windows(13).position(|bytes| bytes == b"\0cuda-tex ptx").unwrap()]
}

/// Checks that `binary` reaches the fake's driver, and that nothing shorter does.
fn check_truncations(binary: &[u8]) {
    let rig = Rig::fake(Settings::new());
    for length in (4..binary.len()).rev().step_by(binary.len() / 500 + 1) {
        let error = refused(
            rig.context.load_module(&binary[..length]),
            &["truncated", &length.to_string()],
        );
        assert!(matches!(error, Error::Module(ModuleError::Binary(_))));
    }
    assert_eq!(rig.spy().calls_to("cuModuleLoadDataEx"), 0);
    _ = rig.context.load_module(binary);
    assert!(rig.spy().calls_to("cuModuleLoadDataEx") + rig.spy().calls_to("cuLinkAddData_v2") > 0);
}

#[test]
#[ignore = "needs NVRTC"]
fn nvrtc_a_truncated_cubin_is_refused() -> Outcome {
    for (target, option) in [("sm_75", "-lineinfo"), ("sm_90", "-rdc=true"), ("sm_120", "-G")] {
        let compiled = Program::new(BASIC).option(option).compile(target)?;
        check_truncations(bare_cubin(&compiled));
    }
    Ok(())
}

#[test]
#[ignore = "needs nvcc"]
fn nvcc_binaries_pass_the_checks_only_when_whole() {
    for options in [
        "-cubin -arch=sm_100 -rdc=true",
        "-fatbin -arch=sm_80",
        "-fatbin -arch=sm_80 -Xfatbin -compress-all",
    ] {
        check_truncations(&nvcc(BASIC, options));
    }
}

#[test]
#[ignore = "needs nvcc"]
fn nvcc_takes_the_legacy_header() -> Outcome {
    let rig = Rig::new();
    let module = rig.context.load_module(nvcc(
        LEGACY,
        "-fatbin -arch=sm_75 --no-compress -include cuda_tex_legacy.h",
    ))?;
    refused(rig.run(&module.kernel("one")?, (0_u64,)), &["`one` uses the reference `plane`"]);
    Ok(())
}

#[test]
#[ignore = "needs nvcc"]
fn nvcc_relocatable_ptx_keeps_its_source_names() -> Outcome {
    check_names(&Rig::new().context.load_ptx(nvcc(BASIC, "-ptx -arch=sm_75 -rdc=true"))?)
}

#[test]
#[ignore = "needs a GPU"]
fn gpu_cubins_and_fatbins_run_by_their_source_names() -> Outcome {
    let rig = Rig::gpu();
    let (own, stream) = (architecture(&rig.context), &rig.stream);
    let link = |options: String| rig.context.link(&[nvcc(BASIC, &options)]);
    let load = |options: String| rig.context.load_module(nvcc(BASIC, &options));
    let modules = [
        load(format!("-cubin -arch=sm_{own}"))?,
        load(format!(
            "-fatbin -gencode arch=compute_75,code=sm_75 -gencode arch=compute_{own},code=sm_{own}"
        ))?,
        load("-fatbin -arch=compute_75".into())?,
        link(format!("-cubin -rdc=true -arch=sm_{own}"))?,
        link(format!("-fatbin -rdc=true -arch=sm_{own}"))?,
        link("-ptx -rdc=true -arch=compute_75".into())?,
    ];
    for module in modules {
        check_names(&module)?;
        let mut out = Buffer::<f32>::zeroed(stream, 1)?;
        refused(
            rig.run(&module.kernel("fill")?, (&mut out, 5.0, 1, 0, 0_f32)),
            &["argument 2", "4 bytes", "f64"],
        );
        refused(rig.run(&module.kernel("blur")?, (&mut out, 1_f32)), &["int", "f32"]);
        module.global("filt::taps")?.write_at(stream, 2, &[3.0_f32])?;
        rig.run(&module.kernel("read_globals")?, (&mut out,))?;
        assert_eq!(out.to_vec(stream)?, [7.0]);
    }
    let other = if own == "75" { "90" } else { "75" };
    refused(load(format!("-cubin -arch=sm_{other}")), &[&format!("-arch=sm_{own}")]);
    Ok(())
}

#[test]
#[ignore = "needs a GPU"]
fn gpu_references_work_in_a_cubin_from_nvcc() -> Outcome {
    let rig = Rig::gpu();
    let options =
        format!("-cubin -arch=sm_{} -include cuda_tex_legacy.h", architecture(&rig.context));
    let module = rig.context.load_module(nvcc(LEGACY, &options))?;
    refused(rig.run(&module.kernel("one")?, (0_u64,)), &["no PTX", "not bound"]);
    check_fetches(&rig, &module)
}
