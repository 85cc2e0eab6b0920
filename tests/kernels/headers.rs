use std::fs;

use cuda_tex::{Buffer, Program};

use crate::support::{Outcome, Rig, refused};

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
#[ignore = "needs a GPU"]
fn gpu_everyday_constants_have_the_right_values() -> Outcome {
    let rig = Rig::gpu();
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

#[test]
#[ignore = "needs NVRTC"]
fn nvrtc_files_as_editors_save_them_give_the_same_code() -> Outcome {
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
        let folder = tempfile::Builder::new().prefix("mes noyaux é ").tempdir()?;
        for (name, text) in files {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap())?;
            fs::write(path, save(text))?;
        }
        let program = Program::from_file(folder.path().join("src/main.cu"))
            .include_dir(folder.path().join("lib"));
        let compiled = program.compile("compute_75")?;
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
