//! Separate compilation.

use cuda_tex::{Buffer, Module, Program};

use crate::binaries::architecture;
use crate::support::{Outcome, Rig, refused};
use crate::tools::{Compiler, NVCC, NVRTC, nvcc, nvcc_path, with_each_compiler};

const CALLER: &str = "extern __device__ int base; __device__ int twice(int);
    __global__ void call(int* out) { *out = twice(base); }";
const CALLEE: &str = "__device__ int base = 21; __device__ int twice(int x) { return 2 * x; }";
const PARENT: &str = "__global__ void child(int* out) { out[threadIdx.x] = 7; }
    __global__ void parent(int* out) { child<<<1, 3>>>(out); }";

fn whole() -> String {
    [CALLEE, &CALLER.replace("extern __device__ int base;", "")].concat()
}

fn check_call(rig: &Rig, module: &Module) -> Outcome {
    let mut out = Buffer::<i32>::zeroed(&rig.stream, 1)?;
    assert_eq!(
        (module.kernel_names(), module.global_names()),
        (vec!["call".into()], vec!["base".into()])
    );
    rig.run(&module.kernel("call")?, (&mut out,))?;
    assert_eq!(out.to_vec(&rig.stream)?, [42]);
    Ok(())
}

fn relocatable_code_loads_alone_or_linked(compiler: Compiler) -> Outcome {
    let rig = Rig::new();
    check_call(&rig, &compiler(Program::new(CALLER)).source("b.cu", CALLEE).load(&rig.context)?)?;
    let both = compiler(Program::new(whole())).option("-rdc=true");
    check_call(
        &rig,
        &rig.context.load_module(both.compile(&format!("sm_{}", architecture(&rig.context)))?)?,
    )?;
    refused(compiler(Program::new(CALLER)).load(&rig.context), &["twice", "Program::file"]);
    Ok(())
}

fn link_time_optimisation_is_refused_by_name(compiler: Compiler) -> Outcome {
    for option in ["-dlto", "--dlink-time-opt"] {
        refused(compiler(Program::new(CALLEE)).option(option).compile("sm_75"), &[option, "LTO"]);
    }
    Ok(())
}

fn a_kernel_that_launches_a_kernel_loads(compiler: Compiler) -> Outcome {
    let rig = Rig::new();
    assert_eq!(
        compiler(Program::new(PARENT)).load(&rig.context)?.kernel_names(),
        ["child", "parent"]
    );
    Ok(())
}

with_each_compiler!(relocatable_code_loads_alone_or_linked link_time_optimisation_is_refused_by_name a_kernel_that_launches_a_kernel_loads);

#[test]
#[ignore = "needs nvcc"]
fn nvcc_objects_archives_and_fatbins_are_linked() -> Outcome {
    let rig = Rig::new();
    let build =
        |source, form| nvcc(source, &format!("{form} -arch=sm_{}", architecture(&rig.context)));
    let (object, archive) = (build(CALLER, "-dc"), build(CALLEE, "-lib -rdc=true"));
    check_call(&rig, &rig.context.link(&[&archive, &object])?)?;
    refused(rig.context.link(&[&object[..], &archive[..archive.len() - 100]]), &["truncated"]);
    refused(rig.context.link(&[build(CALLEE, "-lib")]), &["no relocatable device code", "-dc"]);

    let both = whole();
    for form in ["-fatbin -rdc=true", "-fatbin -rdc=true -dlto", "-c"] {
        check_call(&rig, &rig.context.load_module(build(&both, form))?)?;
    }
    for only_lto in
        ["-fatbin -rdc=true -gencode arch=compute_75,code=lto_75", "-ltoir -dlto -rdc=true"]
    {
        refused(rig.context.link(&[nvcc(&both, only_lto)]), &["LTO", "-rdc=true"]);
    }
    Ok(())
}

#[test]
#[ignore = "needs nvcc"]
fn nvcc_default_fatbins_are_checked_like_their_ptx() -> Outcome {
    let rig = Rig::new();
    let module = rig.context.load_module(nvcc(crate::program::BASIC, "-fatbin"))?;
    let (fill, mut out) = (module.kernel("fill")?, Buffer::<f32>::zeroed(&rig.stream, 1)?);
    refused(rig.run(&fill, (&mut out, 5, 1, 0, 0_f32)), &["argument 2", "float", "i32"]);
    rig.run(&fill, (&mut out, 5_f32, 1, 0, 0_f32))?;
    assert_eq!(out.to_vec(&rig.stream)?, [5.0]);
    Ok(())
}

#[test]
#[ignore = "needs a GPU"]
fn gpu_a_kernel_launches_a_kernel() -> Outcome {
    let rig = Rig::gpu();
    let own = format!("sm_{}", architecture(&rig.context));
    let beside = [nvcc_path().with_file_name("../lib/libcudadevrt.a")];
    let archive = beside.into_iter().chain(cuda_tex::sys::toolkit_files(&["libcudadevrt.a"]));
    let archive = archive.flat_map(std::fs::read).next().expect("this test needs libcudadevrt.a");
    let modules = [
        NVRTC(Program::new(PARENT)).load(&rig.context)?,
        NVCC(Program::new(PARENT)).load(&rig.context)?,
        rig.context.load_module(Program::new(PARENT).compile("compute_75")?)?,
        rig.context.load_module(nvcc(PARENT, &format!("-cubin -rdc=true -arch={own}")))?,
        rig.context.link(&[archive, nvcc(PARENT, &format!("-dc -arch={own}"))])?,
    ];
    for module in modules {
        let mut out = Buffer::<i32>::zeroed(&rig.stream, 4)?;
        assert_eq!(module.kernel_names(), ["child", "parent"]);
        rig.run(&module.kernel("parent")?, (&mut out,))?;
        assert_eq!(out.to_vec(&rig.stream)?, [7, 7, 7, 0]);
    }
    let bare = nvcc(&whole(), &format!("-cubin -rdc=true -arch={own}"));
    check_call(&rig, &rig.context.load_module(bare)?)
}
