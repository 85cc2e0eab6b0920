//! `Build`, in processes that stand for runs of a build script.

use std::{env, fs};

use cuda_tex::fake::{Gpu, Settings};
use cuda_tex::{Build, Program, sys};

use crate::{NVRTC_12, Scene, tools};

const MAIN: &str = "#include <size.h>\n__device__ char target[__CUDA_ARCH__ + SIZE];\n__device__ int one();\n\
    extern \"C\" __global__ void k(int* out) { *out = one(); }\n";

/// A checkout of a project.
fn project(line_end: &str) -> Scene {
    let mut scene = Scene::new();
    for (name, text) in [
        ("src/k.cu", MAIN),
        ("src/one.cu", "__device__ int one() { return 1; }"),
        ("late/size.h", "#define SIZE 1\n"),
    ] {
        fs::write(scene.path(name), text.replace('\n', line_end)).unwrap();
    }
    // As in a conda environment, the user's header lies among the toolkit's.
    fs::write(scene.path("late/cuda_fp16.h"), "// NVIDIA").unwrap();
    scene.path("early/size.h");
    scene.set("OUT_DIR", "@/target/out");
    scene
}

/// Runs the script, and gives what it printed.
fn build(scene: &mut Scene, has_compiler: bool) -> String {
    scene.child.env("CUDA_SYS_NVRTC", tools().join(if has_compiler { NVRTC_12 } else { "none" }));
    Scene::finish(scene.start())
}

/// The size of `target` in what the build wrote, on a device of that major version.
fn load(scene: &Scene, major: i32) -> cuda_tex::Result<usize> {
    let gpu = Gpu::with(
        Settings::new().attribute(sys::CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, major),
    );
    let module = gpu.context()?.load_module_file(scene.path("target/out/k.bin"))?;
    assert_eq!(module.kernel("k")?.parameters().unwrap()[0].type_name(), "int*");
    Ok(module.global::<u8>("target")?.len())
}

#[test]
#[ignore = "needs NVIDIA's libraries"]
fn a_build_writes_each_target_and_uses_its_committed_file_only_while_that_is_fresh() {
    if env::var_os("SCENE").is_some() {
        let program = Program::from_file("src/k.cu")
            .file("src/one.cu")
            .include_dir("early")
            .include_dir("late");
        let written =
            Build::new(program, ["sm_75", "sm_90"]).committed("kernels/k.bin").write("k.bin");
        return println!("{written:?}");
    }
    let mut author = project("\n");
    assert!(
        build(&mut author, false)
            .contains("kernels/k.bin cannot be read, and there is no compiler")
    );
    let printed = build(&mut author, true);
    for watched in ["src/k.cu", "src/one.cu", "late/size.h", "early", "kernels/k.bin"] {
        let is_it =
            |line: &str| line.contains("cargo::rerun-if-changed=") && line.ends_with(watched);
        assert!(printed.lines().any(is_it), "{watched}: {printed}");
    }
    assert_eq!([8, 9, 12].map(|major| load(&author, major).unwrap()), [751, 901, 901]);
    assert!(load(&author, 6).unwrap_err().to_string().contains("it has `sm_75`, `sm_90`"));

    let mut user = project("\r\n");
    fs::copy(author.path("kernels/k.bin"), user.path("kernels/k.bin")).unwrap();
    assert!(build(&mut user, false).contains("Ok("));
    assert_eq!(load(&user, 9).unwrap(), 901);

    fs::write(user.path("early/size.h"), "#define SIZE 2").unwrap();
    assert!(build(&mut user, false).contains("kernels/k.bin is stale"));
    for has_compiler in [true, false] {
        assert!(build(&mut user, has_compiler).contains("Ok("));
        assert_eq!(load(&user, 9).unwrap(), 902);
    }

    let mut bytes = fs::read(user.path("kernels/k.bin")).unwrap();
    *bytes.last_mut().unwrap() ^= 1;
    fs::write(user.path("kernels/k.bin"), &bytes).unwrap();
    assert!(build(&mut user, false).contains("kernels/k.bin is stale"));
    bytes.pop();
    fs::write(user.path("kernels/k.bin"), bytes).unwrap();
    assert!(build(&mut user, false).contains("kernels/k.bin is damaged"));
}

#[test]
#[ignore = "needs nvcc"]
fn what_nvcc_takes_from_the_environment_counts_as_source() {
    if env::var_os("SCENE").is_some() {
        let program = Program::from_file("src/k.cu").file("src/one.cu").nvcc();
        return println!("{:?}", Build::new(program, ["sm_90"]).committed("k.bin").write("k.bin"));
    }
    let mut scene = project("\n");
    scene.child.env("PATH", "/usr/bin").env("CUDA_HOME", tools().join("cuda-13.0/nvidia/cu13"));
    scene.set("CPATH", "@/late");
    for (header, flags, size) in [
        ("1", "", 901),
        ("MORE", "-DMORE=2", 902),
        ("MORE", "-DMORE=3", 903),
        ("4", "-DMORE=3", 904),
    ] {
        fs::write(scene.path("late/size.h"), format!("#define SIZE {header}")).unwrap();
        scene.set("NVCC_APPEND_FLAGS", flags);
        assert!(build(&mut scene, true).contains("late/size.h"));
        assert_eq!(load(&scene, 9).unwrap(), size);
    }
}
