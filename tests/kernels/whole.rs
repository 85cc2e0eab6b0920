//! Files that have host code.

use cuda_tex::{Buffer, CompileError, Error, Program};

use crate::names::check_names;
use crate::program::BASIC;
use crate::support::{Outcome, Rig, refused};
use crate::tools::{Compiler, Folder, NVCC, with_each_compiler};

const WHOLE: &str = r#"
    #include <fstream>
    #include <map>
    #include "helper.h"
    struct Pair { float a, b; };
    static __constant__ float gain;
    template <class T> __global__ void scale(T* data) { *data *= gain * TIMES; }
    extern "C" __global__ void first(const Pair* from, float* to) { *to = from->a; }
    int main() {
        float *data, two = 2;
        check(cudaMalloc(&data, 4));
        check(cudaMemcpyToSymbol(gain, &two, 4));
        scale<<<1, 1>>>(data);
        std::ofstream("out") << std::map<int, int>().size();
    }
"#;
const HELPER: &str = "#include <stdexcept>\ninline void check(int status) { if (status) throw std::runtime_error(\"\"); }";

#[test]
#[ignore = "needs nvcc"]
fn nvcc_takes_a_whole_program_with_the_same_names_and_checks() -> Outcome {
    let rig = Rig::new();
    let folder = Folder::with(&[("main.cu", WHOLE), ("inc/helper.h", HELPER)]);
    let program = Program::from_file(folder.path("main.cu")).include_dir(folder.path("inc"));
    let module = NVCC(program).define("TIMES", 3).instantiate("scale<uint>").load(&rig.context)?;
    assert_eq!(module.kernel_names(), ["first", "scale<float>", "scale<unsigned int>"]);
    assert_eq!(module.global_names(), ["gain"]);

    let mut data = Buffer::from_slice(&rig.stream, &[5.0_f32])?;
    module.global("gain")?.write(&rig.stream, &[2.0_f32])?;
    rig.run(&module.kernel("scale<float>")?, (&mut data,))?;
    assert_eq!(data.to_vec(&rig.stream)?, [30.0]);
    refused(rig.run(&module.kernel("scale<uint>")?, (&mut data,)), &["unsigned int*"]);
    refused(
        rig.run(&module.kernel("first")?, (&data, 0_u64)),
        &["const Pair* (elements of 8 bytes)"],
    );
    check_names(&NVCC(Program::new(BASIC)).load(&rig.context)?)
}

#[test]
#[ignore = "needs NVRTC"]
fn nvrtc_host_code_gives_one_error_that_names_nvcc() {
    let sources = [
        WHOLE,
        "#include <helper_cuda.h>\n__global__ void k() {}\nint main() {}",
        "#include <chrono>",
        "#include <sys/stat.h>",
        "void f(float** p) { cudaMalloc(p, 4); cudaFree(*p); cudaDeviceReset(); }",
        "#include <stdio.h>\nvoid f() { FILE* file = fopen(\"a\", \"r\"); fclose(file); }",
        "#include <vector>\nstd::vector<int> all;",
        "texture<float> t; void f() { t.normalized = 1; cudaUnbindTexture(t); }",
    ];
    for source in sources {
        let error = refused(Program::new(source).legacy_textures().compile("sm_75"), &["nvcc()"]);
        assert!(matches!(error, Error::Compile(CompileError::HostCode { .. })), "{source}");
        assert_eq!(error.to_string().matches("error:").count(), 1, "{error}");
    }
    for source in ["__global__ void k() { nothing(); }", "#include \"config\""] {
        let other = refused(Program::new(source).compile("sm_75"), &[]);
        assert!(!other.to_string().contains("nvcc()"), "{other}");
    }
}

fn paths_and_macros_stay_text(compiler: Compiler) -> Outcome {
    let odd = "a,b $(echo) `echo` 'c' @d;&";
    let text = r#""$(echo) `echo`, $HOME \" \\ ' ;""#;
    let folder = Folder::with(&[
        (&format!("{odd}/{odd}.cu"), "#define NAME <one.h>\n#include NAME\n#include <two.h>"),
        (
            &format!("{odd} 1/one.h"),
            "static_assert(sizeof(LATE) == 30 && sizeof(_EARLY) == 30, \"\");",
        ),
        (&format!("{odd} 2/two.h"), "static_assert(sizeof(GIVEN) == 30 && PAIR(1, 2) == 3, \"\");"),
    ]);
    let program = Program::from_file(folder.path(format!("{odd}/{odd}.cu")))
        .include_dir(folder.path(format!("{odd} 1")))
        .option(&format!("-I{}", folder.path(format!("{odd} 2")).display()))
        .define("LATE", text)
        .define("_EARLY", text)
        .define("PAIR(a, b)", "a + b")
        .option(&format!("-DGIVEN={text}"));
    assert_eq!(compiler(program).option("-lineinfo").compile("sm_75")?.log(), "");
    Ok(())
}

fn options_and_errors_are_alike(compiler: Compiler) -> Outcome {
    let source = "static_assert(__cplusplus == 201402, \"\"); __global__ void k(float* x) { *x = 1 / sinf(*x); }";
    let options = [
        "--use_fast_math",
        "--std=c++14",
        "--maxrregcount=32",
        "-default-device",
        "-arch=compute_80",
    ];
    let compiled = options
        .into_iter()
        .fold(compiler(Program::new(source)), Program::option)
        .compile("sm_75")?;
    assert!(compiled.ptx().contains("sin.approx") && compiled.ptx().contains(".target sm_80"));
    assert!(compiled.cubin().is_none());

    let compile = |program| compiler(program).compile("sm_75");
    refused(
        compile(Program::named("mine.cu", "\n\n__global__ void k() { 1 + ; }")),
        &["mine.cu(3)"],
    );
    refused(compile(Program::new("#include \"a.h\"").header("a.h", "\nnonsense;")), &["a.h(2)"]);
    refused(compile(Program::new("#include \"gone.h\"")), &["gone.h", "include_dir"]);
    refused(compile(Program::new("").option("--no-such-option")), &["no-such-option"]);
    refused(
        compile(Program::new("").option("-gencode=arch=compute_75,code=sm_75")),
        &["sets the target"],
    );
    refused(compile(Program::new("").instantiate("missing<int>")), &["missing"]);
    refused(compile(Program::new(b"\xff\xfei\0n\0t\0")), &["kernel.cu", "UTF-16"]);
    Ok(())
}

fn a_header_in_memory_is_preferred_to_a_file(compiler: Compiler) -> Outcome {
    let files = [
        ("k.cu", "#include \"a.h\"\nstatic_assert(B == 2, \"\");"),
        ("a.h", "#include \"b.h\""),
        ("b.h", "#error"),
    ];
    let folder = Folder::with(&files);
    compiler(Program::from_file(folder.path("k.cu")))
        .header("b.h", "#define B 2")
        .compile("compute_75")?;
    Ok(())
}

fn the_last_word_on_a_macro_counts(compiler: Compiler) -> Outcome {
    let source = "static_assert(A == 2 && _B == 2 && C == 2, \"\");\n#ifdef D\n#error\n#endif";
    let program = compiler(Program::new(source))
        .define("A", 1)
        .option("-DA=2")
        .option("-D_B=1")
        .define("_B", 2);
    let program = program.option("-D").option("C=1").define("C", 2).define("D", 1).option("-UD");
    assert_eq!(program.compile("compute_75")?.log(), "");
    Ok(())
}

with_each_compiler!(the_last_word_on_a_macro_counts paths_and_macros_stay_text options_and_errors_are_alike a_header_in_memory_is_preferred_to_a_file);

#[test]
#[ignore = "needs nvcc"]
fn nvcc_is_given_no_option_that_its_shell_would_read() {
    refused(NVCC(Program::new("")).option("-Xptxas=$(true)").compile("sm_75"), &["shell"]);
    refused(NVCC(Program::new("")).compile("sm_75;true"), &["a target"]);
}

#[test]
#[cfg_attr(miri, ignore = "starts a process")]
fn a_missing_nvcc_is_named() {
    let path = std::path::absolute("/no/such/nvcc").unwrap();
    let program = Program::new("").nvcc_at(&path).no_cache();
    refused(program.compile("sm_75"), &["no nvcc", path.to_str().unwrap(), "nvidia-cuda-nvcc"]);
}
