use cuda_tex::{Buffer, Program};

use crate::support::{Outcome, Rig, refused};
use crate::tools::{Compiler, Folder, NVCC, with_each_compiler};

const EVERYDAY: &str = include_str!("cu/everyday.cu");

#[test]
#[ignore = "needs NVRTC"]
fn nvrtc_everyday_names_and_headers_are_there() -> Outcome {
    assert!(Program::new(EVERYDAY).compile("sm_75")?.ptx().contains("everyday"));
    let bare = "__global__ void k(uint* out) { *out = INT_MAX + M_PI + (NULL == out); }";
    assert_eq!(Program::new(bare).compile("compute_75")?.log(), "");

    let clash = Program::new("typedef long uint;");
    refused(clash.compile("compute_75"), &["CUDA_TEX_NO_PRELUDE"]);
    clash.define("CUDA_TEX_NO_PRELUDE", "").compile("compute_75")?;
    Ok(())
}

#[test]
#[ignore = "needs NVRTC"]
fn nvrtc_everyday_constants_have_the_right_values() -> Outcome {
    let rig = Rig::new();
    let mut out = Buffer::<f32>::zeroed(&rig.stream, 12)?;
    rig.run(&Program::new(EVERYDAY).load(&rig.context)?.kernel("everyday")?, (&mut out, 2_u8))?;
    let limits = [
        f32::MAX,
        f32::MIN_POSITIVE,
        f32::EPSILON,
        f32::INFINITY,
        std::f32::consts::TAU,
        (f64::MAX / 1e300) as f32,
    ];
    assert_eq!(out.to_vec(&rig.stream)?, [limits, [1.0, 4.0, 4.0, 5.0, 2.0, 6.0]].concat());
    Ok(())
}

#[test]
#[ignore = "needs NVRTC"]
fn nvrtc_the_toolkits_headers_agree_with_the_built_in_ones() -> Outcome {
    let ours = "#include <stdint.h>\n#include <float.h>\n#include <math.h>\n";
    let theirs = "#include <cooperative_groups.h>\n#include <cuda_bf16.h>\n#include <limits>\n#include <type_traits>\n";
    let kernel = "
        __global__ void k(uint64_t* out, float* f) {
            static_assert(std::is_same<int32_t, int>::value, \"\");
            cooperative_groups::this_thread_block().sync();
            *out = std::numeric_limits<uint64_t>::max() - INT64_MAX;
            *f = FLT_MAX + INFINITY;
        }";
    for source in [[ours, theirs, kernel], [theirs, ours, kernel]] {
        Program::new(source.concat()).legacy_textures().compile("compute_75")?;
    }
    Ok(())
}

fn files_as_editors_save_them_give_the_same_code(compiler: Compiler) -> Outcome {
    let files = [
        (
            "src/main.cu",
            "#include \"parts/a.h\"\n#include \"math.h\"\n#include <b.h>\n__global__ void k(int* out) { *out = a() + B + MINE; }\n",
        ),
        ("src/math.h", "#include <math.h>\n#define MINE \\\n  100\n"),
        (
            "src/parts/a.h",
            "#pragma once\n  #  include \"common.h\"\n__device__ int a() { return A; }\n",
        ),
        ("src/parts/common.h", "#define A 1\n"),
        ("lib/b.h", "#include \"common.h\"\n#include \"..\\src\\parts\\a.h\"\n"),
        ("lib/common.h", "#define B 20\n"),
    ];
    let saves: [fn(&str) -> Vec<u8>; 4] = [
        |text| text.into(),
        |text| format!("// old\n{text}").replace('\n', "\r").into(),
        |text| format!("\u{feff}{}// café", text.replace('\n', "\r\n")).into(),
        |text| [b"// 20 \xb0C\n", text.as_bytes()].concat(),
    ];
    let mut results = Vec::new();
    for save in saves {
        let folder = Folder::with(&[]);
        files.iter().for_each(|(name, text)| folder.write(name, save(text)));
        let program =
            Program::from_file(folder.path("src/main.cu")).include_dir(folder.path("lib"));
        let compiled = compiler(program).compile("compute_75")?;
        assert_eq!(compiled.files().len(), files.len());
        results.push(compiled.ptx().to_owned());
    }
    assert!(results[0].contains(", 121;"), "{}", results[0]);
    assert!(results.iter().all(|ptx| *ptx == results[0]));
    Ok(())
}

#[test]
#[ignore = "needs NVRTC"]
fn nvrtc_headers_in_memory_find_each_other_and_replace_built_in_ones() -> Outcome {
    let source = "#include \"./lib/a.h\"\n#include <float.h>\nstatic_assert(A + B + C == 7, \"\");";
    Program::new(source)
        .header("lib/a.h", "\u{feff}#include \"b.h\"\n#include \"../lib/b.h\"\n#define A 1")
        .header("lib/b.h", "#pragma once\nenum { B = 2 };")
        .header("float.h", "#define C 4")
        .compile("compute_75")?;
    Ok(())
}

with_each_compiler!(files_as_editors_save_them_give_the_same_code);

#[test]
#[ignore = "needs NVRTC"]
fn nvrtc_sized_integers_need_no_include() -> Outcome {
    Program::new("__global__ void k(int64_t* a, uint8_t b) { *a = b + INT64_MAX / 2; }")
        .compile("sm_75")?;
    Program::new("typedef unsigned long uint64_t; __global__ void k(uint64_t a) {}")
        .compile("sm_75")?;
    if cfg!(target_os = "linux") {
        Program::new("__global__ void k(__int128* a) { *a *= *a; }").compile("sm_75")?;
    }
    Ok(())
}

const COMPLEX: &str =
    "#include <thrust/complex.h>\n__global__ void k(thrust::complex<float>* z) { *z = *z * *z; }";

#[test]
#[ignore = "needs NVRTC"]
fn nvrtc_thrust_compiles_or_is_sent_to_nvcc() {
    let outcome = Program::new(COMPLEX).compile("sm_75");
    assert!(
        outcome.as_ref().err().is_none_or(|it| it.to_string().contains("nvcc()")),
        "{outcome:?}"
    );
}

#[test]
#[ignore = "needs nvcc"]
fn nvcc_takes_thrust() -> Outcome {
    let rig = Rig::new();
    let module = NVCC(Program::new(COMPLEX)).load(&rig.context)?;
    let mut z = Buffer::from_slice(&rig.stream, &[[1.0_f32, 2.0]])?;
    rig.run(&module.kernel("k")?, (&mut z,))?;
    assert_eq!((z.to_vec(&rig.stream)?, module.global_names()), (vec![[-3.0, 4.0]], vec![]));
    Ok(())
}

#[cfg(unix)]
#[test]
#[ignore = "needs NVRTC"]
fn nvrtc_a_linked_header_looks_beside_each_link() -> Outcome {
    let source =
        "#include <a/t.h>\n#include <b/t.h>\n#include <a/u.h>\n#include <b/u.h>\nint both = A + B;";
    let files = [
        ("t.h", "#include \"own.h\""),
        ("u.h", "#pragma once\nenum { C };"),
        ("a/own.h", "enum { A };"),
        ("b/own.h", "enum { B };"),
    ];
    let folder = Folder::with(&files);
    for link in ["a/t.h", "b/t.h", "a/u.h", "b/u.h"] {
        std::os::unix::fs::symlink(folder.path(&link[2..]), folder.path(link))?;
    }
    Program::new(source).include_dir(folder.path("")).compile("compute_75")?;
    Ok(())
}

#[test]
#[ignore = "needs NVRTC"]
fn nvrtc_a_source_and_its_header_may_have_any_letters_in_their_paths() {
    let folder = Folder::with(&[("é/k.cu", "#include \"я.h\""), ("é/я.h", "\nnonsense;")]);
    refused(Program::from_file(folder.path("é/k.cu")).compile("sm_75"), &["я.h(2)"]);
}
