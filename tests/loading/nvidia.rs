//! NVIDIA's own libraries, as `scripts/setup` installs them. None of them needs a GPU.

use std::collections::BTreeSet;
use std::ffi::CStr;
use std::fs;
use std::os::unix::fs::symlink;
use std::path::Path;
use std::process::Command;
use std::ptr::{null, null_mut};

use cuda_sys::*;

use crate::{NVRTC_12, NVRTC_13, for_each_case, tools};

const STUB: &str = "stub-driver/targets/x86_64-linux/lib/stubs/libcuda.so";

/// Each version, with its runtime and its NVRTC.
const VERSIONS: [(i32, &str, &str); 4] = [
    (
        12000,
        "cuda-12.0/nvidia/cuda_runtime/lib/libcudart.so.12",
        "cuda-12.0/nvidia/cuda_nvrtc/lib/libnvrtc.so.12",
    ),
    (12090, "cuda-12.9/nvidia/cuda_runtime/lib/libcudart.so.12", NVRTC_12),
    (
        13000,
        "cuda-13.0/nvidia/cu13/lib/libcudart.so.13",
        "cuda-13.0/nvidia/cu13/lib/libnvrtc.so.13",
    ),
    (13050, "cuda-13/nvidia/cu13/lib/libcudart.so.13", NVRTC_13),
];

fn exports(library: &Path, prefix: &str) -> BTreeSet<String> {
    let output = Command::new("nm").args(["-D", "--defined-only"]).arg(library).output().unwrap();
    let listing = String::from_utf8(output.stdout).unwrap();
    let names = listing.lines().filter_map(|line| line.split_once(" T ")?.1.split('@').next());
    let names: BTreeSet<_> =
        names.filter(|name| name.starts_with(prefix)).map(String::from).collect();
    assert!(names.len() > 20, "{}", library.display());
    names
}

fn compile(nvrtc: &Nvrtc) -> String {
    let source = c"extern \"C\" __global__ void fetch(cudaTextureObject_t t, float *out) { *out = tex2D<float>(t, 1, 2); }";
    let (mut program, mut size) = (null_mut(), 0);
    // SAFETY: the strings end in NUL, and `ptx` has the size that NVRTC asked for.
    unsafe {
        let created =
            nvrtc.nvrtcCreateProgram(&mut program, source.as_ptr(), null(), 0, null(), null());
        assert_eq!(created, Ok(NVRTC_SUCCESS));
        assert_eq!(nvrtc.nvrtcCompileProgram(program, 0, null()), Ok(NVRTC_SUCCESS));
        assert_eq!(nvrtc.nvrtcGetPTXSize(program, &mut size), Ok(NVRTC_SUCCESS));
        let mut ptx = vec![0u8; size];
        assert_eq!(nvrtc.nvrtcGetPTX(program, ptx.as_mut_ptr().cast()), Ok(NVRTC_SUCCESS));
        assert_eq!(nvrtc.nvrtcDestroyProgram(&mut program), Ok(NVRTC_SUCCESS));
        String::from_utf8(ptx).unwrap()
    }
}

#[test]
#[ignore = "needs scripts/setup"]
fn each_compiler_resolves_every_export_and_compiles_a_kernel() {
    let mut seen = BTreeSet::new();
    for (version, _, file) in VERSIONS {
        let nvrtc = Nvrtc::load_from(tools().join(file)).unwrap();
        assert_eq!(nvrtc.version(), Some(version));
        for export in exports(nvrtc.path().unwrap(), "nvrtc") {
            assert!(nvrtc.has(&export), "{version}: {export}");
            seen.insert(export);
        }
        let ptx = compile(&nvrtc);
        let release = format!("release {}.{}", version / 1000, version % 1000 / 10);
        assert!(
            ptx.contains(&release) && ptx.contains(".entry fetch") && ptx.contains("tex.2d"),
            "{ptx}"
        );
    }
    assert!(seen.iter().eq(Nvrtc::FUNCTIONS));
}

#[test]
#[ignore = "needs scripts/setup"]
fn each_runtime_resolves_every_export() {
    // Per-thread stream variants, VDPAU, and what no header declares.
    let unbound = ["_ptsz", "_ptds", "VDPAU", "cudaSubgrid"];
    let mut seen = BTreeSet::new();
    for (version, file, _) in VERSIONS {
        let runtime = Runtime::load_from(tools().join(file)).unwrap();
        assert_eq!(runtime.version(), Some(version));
        let exports = exports(runtime.path().unwrap(), "cuda");
        for export in exports.iter().filter(|name| !unbound.iter().any(|part| name.contains(part)))
        {
            // On 12, a name whose meaning changed is reached through its successor, if there is
            // one.
            let forms = ["", "_v2", "_v12"].map(|suffix| format!("{export}{suffix}"));
            let too_old = version == 12000 && Runtime::FUNCTIONS.contains(&&*forms[1]);
            let forms = if version < 13000 { &forms[..] } else { &forms[..1] };
            assert!(too_old || forms.iter().any(|name| runtime.has(name)), "{version}: {export}");
        }
        seen.extend(Runtime::FUNCTIONS.iter().filter(|name| runtime.has(name)).copied());

        // SAFETY: the result is a static string.
        let name = unsafe {
            CStr::from_ptr(runtime.cudaGetErrorName(cudaErrorInvalidPitchValue).unwrap())
        };
        assert_eq!(name.to_str().ok(), cudaErrorInvalidPitchValue.name());
        assert!(matches!(runtime.device_properties(-1), Err(RuntimeError::Status(_))));
    }
    assert!(seen.iter().eq(Runtime::FUNCTIONS));
}

#[test]
#[ignore = "needs scripts/setup stub-driver"]
fn the_stub_driver_exports_every_bound_function_of_its_time() {
    let exports = exports(&tools().join(STUB), "cu");
    let header = fs::read_to_string(tools().join("cuda-13.0/nvidia/cu13/include/cuda.h")).unwrap();
    // The stub is from 13.2, so it may lack only what 13.0 did not yet declare.
    for name in Driver::FUNCTIONS.iter().filter(|name| !exports.contains(**name)) {
        assert!(!header.contains(&format!(" {name}(")), "{name}");
    }
}

#[test]
#[ignore = "needs scripts/setup stub-driver, on a machine with no CUDA installed"]
fn a_stub_alone_is_named_as_a_stub() {
    for_each_case(
        &["stubs/libcuda.so", "stubs/libcuda.so.1"],
        |scene, name| {
            symlink(tools().join(STUB), scene.path(name)).unwrap();
            scene.set("LD_LIBRARY_PATH", "@/stubs");
        },
        |_, name| {
            let error = Driver::load().unwrap_err();
            let line = format!("{name} (LD_LIBRARY_PATH): the toolkit's stub");
            assert!(error.is_absent() && error.to_string().contains(&line), "{error}");
        },
    );
}

#[test]
#[ignore = "needs scripts/setup, on a machine with no CUDA installed"]
fn the_compiler_is_found_with_its_builtins_and_headers_wherever_users_have_it() {
    // The variable, its value, a folder, what that folder is, and the version.
    let cases = [
        ("VIRTUAL_ENV", "@/env", "env/lib/python3.12/site-packages", "cuda-13.0", 13000),
        ("VIRTUAL_ENV", "@/env", "env/lib64/python3.9/site-packages", "cuda-12.9", 12090),
        ("CONDA_PREFIX", "@/env", "env/lib/python3.13t/site-packages", "cuda-13", 13050),
        ("CONDA_PREFIX", "@/env", "env", "cuda-12.9/nvidia/cuda_nvrtc", 12090),
        ("CONDA_PREFIX", "@/env", "env/targets/x86_64-linux", "cuda-13.0/nvidia/cu13", 13000),
        ("CUDA_HOME", "@/cuda/", "cuda", "cuda-13.0/nvidia/cu13", 13000),
        ("CUDA_PATH", "@/cuda", "cuda", "cuda-12.0/nvidia/cuda_nvrtc", 12000),
        ("PYTHONPATH", "@/other:@/site", "site", "cuda-12.9", 12090),
        ("PATH", "@/other:@/usr/bin", "usr/lib/python3.11/site-packages", "cuda-13", 13050),
        ("HOME", "@", ".local/lib/python3.10/site-packages", "cuda-12.9", 12090),
        ("PYENV_ROOT", "@", "versions/3.11.7/lib/python3.11/site-packages", "cuda-13", 13050),
    ];
    for_each_case(
        &cases,
        |scene, (variable, value, folder, contents, _)| {
            symlink(tools().join(contents), scene.path(folder)).unwrap();
            fs::write(scene.path("usr/bin/python3"), "").unwrap();
            scene.set(variable, value);
        },
        |_, (.., version)| {
            let nvrtc = Nvrtc::load().unwrap();
            assert_eq!(nvrtc.version(), Some(*version));
            assert!(compile(&nvrtc).contains("tex.2d"));
            assert!(nvrtc.path().unwrap().with_file_name("../include/nvrtc.h").exists());
        },
    );
}
