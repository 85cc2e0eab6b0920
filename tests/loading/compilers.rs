//! Which NVRTC or nvcc a program gets, and the cache that processes share.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;

use cuda_tex::fake::{Gpu, Settings};
use cuda_tex::{Program, sys};

use crate::{NVRTC_12, NVRTC_13, Scene, for_each_case, in_scene, tools};

const KERNEL: &str = "__global__ void k() {}";

fn install_nvrtc(scene: &mut Scene, sets: &[&str]) {
    let folders: Vec<_> = sets.iter().map(|set| tools().join(set).display().to_string()).collect();
    scene.set("PYTHONPATH", &folders.join(":"));
}

#[test]
#[ignore = "needs NVIDIA's libraries"]
fn a_device_gets_the_compiler_that_suits_it_and_its_driver() {
    /// The sets installed, the device, the driver, the number of sources, and the PTX's version or
    /// the advice.
    type Case = (&'static [&'static str], [i32; 2], i32, usize, Result<&'static str, &'static str>);
    let cases: [Case; 7] = [
        (&["cuda-13", "cuda-12.9"], [9, 0], 13000, 1, Ok("13.5")),
        (&["cuda-13", "cuda-12.9"], [6, 1], 13000, 1, Ok("12.9")),
        (&["cuda-13", "cuda-12.9"], [9, 0], 12090, 1, Ok("12.9")),
        (&["cuda-13", "cuda-13.0"], [9, 0], 13000, 2, Ok("13.0")),
        (&["cuda-13"], [9, 0], 13000, 2, Ok("13.5")),
        (&["cuda-13"], [6, 1], 13000, 1, Err("nvidia-cuda-nvrtc-cu12")),
        (&["cuda-13"], [9, 0], 12090, 1, Err("nvidia-cuda-nvrtc-cu12")),
    ];
    let check = |_: &Path, &(_, [major, minor], driver, sources, expected): &Case| {
        let settings = Settings::new()
            .driver_version(driver)
            .attribute(sys::CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, major)
            .attribute(sys::CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, minor);
        let context = Gpu::with(settings).context().unwrap();
        let source = "__device__ char version[__CUDACC_VER_MAJOR__ * 100 + __CUDACC_VER_MINOR__];";
        let program = (1..sources).fold(Program::new(source), |it, _| it.source("b.cu", KERNEL));
        // The second time, the choice comes from the cache.
        for _ in 0..2 {
            let version = program.load(&context).and_then(|module| module.global::<u8>("version"));
            match (version.map(|it| format!("{}.{}", it.len() / 100, it.len() % 100)), expected) {
                (Ok(version), Ok(expected)) => assert_eq!(version, expected),
                (Err(error), Err(advice)) => assert!(error.to_string().contains(advice), "{error}"),
                (other, _) => panic!("{other:?}"),
            }
        }
    };
    for_each_case(&cases, |scene, case| install_nvrtc(scene, case.0), check);
}

#[test]
#[ignore = "needs nvcc"]
fn nvcc_is_found_where_toolkits_conda_and_pip_put_it() {
    let cases = [
        ("CUDA_HOME", "@/kit", "kit"),
        ("CUDA_PATH", "@/kit", "kit"),
        ("CONDA_PREFIX", "@/env", "env"),
        ("VIRTUAL_ENV", "@/env", "env/lib/python3.12/site-packages/nvidia/cu13"),
        ("PYTHONPATH", "@/site", "site/nvidia/cu13"),
        ("PATH", "@/old/bin:@/links/bin:@/host", "links"),
        ("CUDA_TEX_NVCC", "@/any/bin/nvcc", "any"),
    ];
    let arrange = |scene: &mut Scene, &(variable, value, root): &(&str, &str, &str)| {
        let nvcc = tools().join("cuda-13.0/nvidia/cu13/bin/nvcc");
        symlink(nvcc, scene.path(&format!("{root}/bin/nvcc"))).unwrap();
        let old = scene.path("old/bin/nvcc");
        fs::write(&old, "#!/bin/sh\necho Cuda compilation tools, release 11.8, V11.8.89\n")
            .unwrap();
        fs::set_permissions(old, fs::Permissions::from_mode(0o755)).unwrap();
        symlink("/usr/bin/gcc", scene.path("host/gcc")).unwrap();
        scene.set("PATH", "@/host");
        scene.set(variable, value);
    };
    for_each_case(&cases, arrange, |_, _| {
        assert!(
            Program::new(KERNEL)
                .nvcc()
                .compile("compute_75")
                .unwrap()
                .ptx()
                .contains("release 13.0")
        );
    });
}

#[test]
#[ignore = "needs NVIDIA's libraries"]
fn processes_share_the_cache_and_each_compiler_has_its_own_entries() {
    if let Ok(expected) = std::env::var("EXPECTED") {
        let compiled = Program::new(KERNEL).compile("sm_75").unwrap();
        let (release, cached) = expected.split_once(' ').unwrap();
        assert!(compiled.ptx().contains(&format!("release {release}")));
        assert!(cached == "any" || cached == compiled.was_cached().to_string());
        // A result from the cache needs no compiler.
        let is_loaded = fs::read_to_string("/proc/self/maps").unwrap().contains("libnvrtc");
        return assert!(cached != "true" || !is_loaded);
    }
    let mut scene = Scene::new();
    let mut run = |library: &str, expected, count| {
        scene.child.env("CUDA_SYS_NVRTC", tools().join(library)).env("EXPECTED", expected);
        for child in Vec::from_iter((0..count).map(|_| scene.start())) {
            Scene::finish(child);
        }
    };
    run(NVRTC_12, "12.9 any", 4);
    run(NVRTC_12, "12.9 true", 1);
    run(NVRTC_13, "13.5 false", 1);
    run(NVRTC_12, "12.9 true", 1);
}

#[test]
#[ignore = "needs NVIDIA's libraries"]
fn the_cache_keeps_its_limit_and_what_was_used_last() {
    let arrange = |scene: &mut Scene| {
        install_nvrtc(scene, &["cuda-12.9"]);
        scene.set("CUDA_TEX_CACHE_MIB", "1");
        fs::write(scene.path("cache/cuda-tex/compiled/notes.txt"), "").unwrap();
    };
    in_scene(arrange, |root| {
        let was_cached = |at: usize| {
            let source = format!("__device__ char table[] = \"{at}{}\";", "x".repeat(50_000));
            Program::new(source).compile("compute_75").unwrap().was_cached()
        };
        assert!(!was_cached(0));
        for at in 1..8 {
            assert_eq!([was_cached(at), was_cached(0)], [false, true]);
        }
        let folder = root.join("cache/cuda-tex/compiled");
        let sizes = fs::read_dir(&folder).unwrap().map(|it| it.unwrap().metadata().unwrap().len());
        assert!(sizes.sum::<u64>() <= 1 << 20);
        assert!(!was_cached(1) && folder.join("notes.txt").exists());
    });
}

#[test]
#[ignore = "needs NVIDIA's libraries"]
fn a_header_in_the_working_directory_is_never_stale() {
    in_scene(
        |scene| install_nvrtc(scene, &["cuda-12.9"]),
        |_| {
            for name in ["one", "two"] {
                fs::write("here.h", format!("__global__ void {name}() {{}}")).unwrap();
                let compiled = Program::new("#include \"here.h\"").compile("compute_75").unwrap();
                assert!(compiled.ptx().contains(name) && compiled.files().len() == 1);
            }
        },
    );
}

#[test]
#[ignore = "needs nvcc"]
fn nvcc_is_not_run_in_a_folder_whose_name_its_shell_would_expand() {
    let arrange = |scene: &mut Scene| {
        scene.path("$(true)/file");
        scene.set("TMPDIR", "@/$(true)");
    };
    in_scene(arrange, |_| {
        let program = Program::new(KERNEL).nvcc_at(tools().join("cuda-13.0/nvidia/cu13/bin/nvcc"));
        assert!(program.compile("compute_75").unwrap_err().to_string().contains("set TMPDIR"));
    });
}
