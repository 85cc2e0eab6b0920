use cuda_tex::{Array, Buffer, CompileError, Error, Grid, Program, Sampler};

use crate::globals::Settings;
use crate::names::check_names;
use crate::support::{Outcome, Rig, refused};

pub const BASIC: &str = include_str!("cu/basic.cu");

#[test]
#[ignore = "needs NVRTC"]
fn nvrtc_a_program_loads_at_once_or_from_what_a_build_script_kept() -> Outcome {
    let rig = Rig::new();
    check_names(&Program::new(BASIC).load(&rig.context)?)?;
    // No GPU that this runs on takes the cubin, so its PTX has to.
    let compiled = Program::new(BASIC).compile("sm_75")?;
    check_names(&rig.context.load_module(compiled.cubin().unwrap())?)?;
    assert!(Program::new(BASIC).compile("compute_75")?.cubin().is_none());
    Ok(())
}

#[test]
#[ignore = "needs NVRTC"]
fn nvrtc_c_linkage_and_struct_pointers_are_checked_in_full() -> Outcome {
    let rig = Rig::new();
    let source = r#"
        struct Pair { float a, b; };
        struct Hidden;
        extern "C" __global__ void plain(const float* from, Pair* to, Hidden* any) {}
        namespace ns { extern "C" __global__ void nested(float value) {} }
        __global__ void mangled(const Pair* from) {}
    "#;
    let program = Program::new(source);
    let texture = Array::<f32, 1>::zeroed(&rig.stream, [1])?.texture(Sampler::point())?;
    let (floats, bytes) =
        (Buffer::<f32>::zeroed(&rig.stream, 2)?, Buffer::<u8>::zeroed(&rig.stream, 8)?);
    let mut pairs = Buffer::<Settings>::zeroed(&rig.stream, 1)?;
    for module in [program.load(&rig.context)?, rig.context.load_module(program.compile("sm_75")?)?]
    {
        let plain = module.kernel("plain")?;
        rig.run(&plain, (&floats, &mut pairs, 0_u64))?;
        refused(rig.run(&plain, (&texture, &mut pairs, 0_u64)), &["const float*", "Texture"]);
        refused(rig.run(&plain, (&bytes, &mut pairs, 0_u64)), &["const float*", "Buffer<u8>"]);
        refused(
            rig.run(&module.kernel("mangled")?, (&floats,)),
            &["const Pair* (elements of 8 bytes)", "4 bytes"],
        );
        refused(rig.run(&module.kernel("nested")?, (1,)), &["float", "i32"]);
    }
    Ok(())
}

#[test]
#[ignore = "needs NVRTC"]
fn nvrtc_templates_are_found_as_they_were_asked_for() -> Outcome {
    let rig = Rig::new();
    let source = "
        #include <stdint.h>
        typedef float real;
        enum Mode { Fast, Exact };
        template <class T, Mode M = Exact> __global__ void tuned(const T* data, T by) {}
        template <class... T> __global__ void any(T... values) {}
    ";
    let names = ["tuned<real>", "tuned<uint64_t, Fast>", "any<int, float>"];
    let module =
        names.into_iter().fold(Program::new(source), Program::instantiate).load(&rig.context)?;
    let types = |name| -> cuda_tex::Result<Vec<String>> {
        Ok(module
            .kernel(name)?
            .parameters()
            .unwrap()
            .iter()
            .map(|p| p.type_name().to_owned())
            .collect())
    };
    assert_eq!(types("tuned<real>")?, ["const float*", "float"]);
    assert_eq!(types("tuned<float, 1>")?, ["const float*", "float"]);
    assert_eq!(types("tuned<uint64_t, 0>")?[1], "unsigned long long");
    assert_eq!(types("any<int,float>")?, ["int", "float"]);
    refused(Program::new(source).instantiate("tuned<missing>").compile("sm_75"), &["missing"]);
    Ok(())
}

#[test]
#[ignore = "needs NVRTC"]
fn nvrtc_an_error_has_the_users_own_file_and_line() {
    let compile = |program: Program| program.legacy_textures().compile("sm_75");
    let error = refused(
        compile(Program::named("mine.cu", "\n\n__global__ void k() { 1 + ; }")),
        &["mine.cu(3)", "expected an expression"],
    );
    assert!(matches!(error, Error::Compile(CompileError::Failed { .. })));
    refused(compile(Program::new("#include \"a.h\"").header("a.h", "\nnonsense;")), &["a.h(2)"]);
    refused(
        compile(Program::new("\n#include \"gone.h\"").include_dir("/no/such dir")),
        &["kernel.cu(2)", "gone.h", "such dir", "include_dir"],
    );
    refused(compile(Program::from_file("/no/such.cu")), &["cannot read /no/such.cu"]);
    refused(compile(Program::new(b"\xff\xfei\0n\0t\0")), &["kernel.cu", "UTF-16"]);
    refused(compile(Program::new("").option("--no-such-option")), &["--no-such-option"]);
    refused(Program::new("").compile("sm_1"), &["architecture"]);
    refused(Program::new("").source("b.cu", "").compile("sm_75"), &["2 sources", "Context::link"]);
}

#[test]
#[ignore = "needs NVRTC"]
fn nvrtc_defines_stay_text() -> Outcome {
    let source = "static_assert(sizeof(TEXT) == 12 && TWICE(N) == -6, \"\"); FLAG";
    let program = Program::new(source)
        .define("TEXT", "\"a, b -G =c'\"")
        .define("TWICE(x)", "2 * x")
        .define("N", -3)
        .define("FLAG", "");
    program.compile("compute_75")?;
    let source = r#"texture<T> t; extern "C" __global__ void k(T* out) { assert(0); *out = tex1D(t, width); }"#;
    let common = Program::new(source).define("T", "float").define("width", 3).define("NDEBUG", 1);
    assert!(!common.legacy_textures().compile("compute_75")?.ptx().contains("assert"));
    refused(program.clone().define("A=1", 2).compile("sm_75"), &["name of a macro"]);
    refused(program.clone().define("A", "1\n#error").compile("sm_75"), &["value of a macro"]);
    refused(program.instantiate("k\n#error").compile("sm_75"), &["name of a kernel"]);
    Ok(())
}

#[test]
#[ignore = "needs NVRTC"]
fn nvrtc_several_sources_are_linked() -> Outcome {
    let rig = Rig::new();
    let caller = r#"
        __device__ float fetch(int);
        extern __constant__ float gain;
        extern "C" __global__ void call(float* out) { *out = gain * fetch(1); }
        __global__ void alone() {}
    "#;
    let library = "texture<float> table; __constant__ float gain; __device__ float fetch(int i) { return tex1Dfetch(table, i); }";
    let module =
        Program::new(caller).source("library.cu", library).legacy_textures().load(&rig.context)?;
    let (call, mut out) = (module.kernel("call")?, Buffer::<f32>::zeroed(&rig.stream, 1)?);
    refused(rig.run(&call, (&mut out,)), &["uses the reference `table`"]);
    rig.run(&module.kernel("alone")?, ())?;

    let table = Buffer::from_slice(&rig.stream, &[1.0_f32, 2.0])?.texture(Sampler::point())?;
    module.bind_texture(&rig.stream, "table", &table)?;
    module.global("gain")?.write(&rig.stream, &[3.0_f32])?;
    refused(rig.run(&call, (&table,)), &["float*"]);
    rig.run(&call, (&mut out,))?;
    assert_eq!(out.to_vec(&rig.stream)?, [6.0]);
    Ok(())
}

#[test]
#[ignore = "needs a GPU"]
fn gpu_a_link_error_names_what_is_missing() -> Outcome {
    let program =
        Program::new("__device__ int fetch(); __global__ void k(int* out) { *out = fetch(); }");
    refused(program.source("empty.cu", "").load(&Rig::gpu().context), &["fetch", "Program::file"]);
    Ok(())
}

#[test]
#[ignore = "needs NVRTC"]
fn nvrtc_a_cooperative_grid_synchronizes() -> Outcome {
    let rig = Rig::new();
    let source = "
        #include <cooperative_groups.h>
        __global__ void count(int* total, int* seen) {
            if (threadIdx.x == 0) atomicAdd(total, 1);
            cooperative_groups::this_grid().sync();
            seen[blockIdx.x] = *total;
        }
    ";
    let count = Program::new(source).load(&rig.context)?.kernel("count")?;
    // The fake would take a minute over a whole device of threads.
    let blocks = if rig.as_fake().is_some() { 8 } else { count.resident_blocks(64, 0)? };
    let (mut total, mut seen) =
        (Buffer::<i32>::zeroed(&rig.stream, 1)?, Buffer::<i32>::zeroed(&rig.stream, blocks)?);
    rig.run_grid(&count, Grid::new([blocks], [64]).cooperative(), (&mut total, &mut seen))?;
    assert_eq!(seen.to_vec(&rig.stream)?, vec![blocks as i32; blocks]);
    Ok(())
}
