//! The names that CUDA has removed, other than the references themselves.

use cuda_tex::{Array, Buffer, Grid, Program, Sampler};

use crate::legacy::{LEGACY, check_fetches};
use crate::support::{Outcome, Rig, refused};
use crate::tools::{Compiler, NVCC, with_each_compiler};

#[path = "../../examples/old_program/main.rs"]
#[allow(dead_code, reason = "its `main` is not called")]
mod example;

#[test]
#[ignore = "needs nvcc"]
fn nvcc_runs_the_example() -> Outcome {
    let rig = Rig::new();
    example::run(&NVCC(example::program()), &rig.stream)
}

#[test]
#[ignore = "needs nvcc"]
fn nvcc_takes_each_way_to_bind_a_reference() -> Outcome {
    let rig = Rig::new();
    let source = [LEGACY, include_str!("cu/old_host.cu")].concat();
    let program = NVCC(Program::new(source)).define("ROUNDABOUT", "");
    refused(program.compile("compute_75"), &["legacy_textures()"]);
    let program = program.legacy_textures();
    assert_eq!(program.compile("compute_75")?.log(), "");
    check_fetches(&rig, &program.load(&rig.context)?)
}

fn old_intrinsics_work_as_they_did(compiler: Compiler) -> Outcome {
    let rig = Rig::new();
    let source = r#"
        __device__ float3 saturate(float3 v) { return make_float3(saturate(v.x), 0, 0); }
        __global__ void numbers(int* out, float x, int big) {
            int all[] = {
                int(8 * saturate(x)), int(8 * saturate(make_float3(x - 2, 0, 0)).x), mul24(big + 3, -2),
                int(umul24(big + 3, 2)), mulhi(big, -big), int(int_as_float(0x40400000)), float_as_int(x),
                float2int(x), float2int(-x, 3), int(int2float(big + 1, 2)),
            };
            for (int i = 0; i < 10; i++) out[i] = all[i];
        }
        __global__ void warp(int* out) {
            int lane = threadIdx.x;
            if (lane >= 8) return;
            int all[] = {
                __shfl(10 * lane, 3), __shfl_up(lane, 2), int(__shfl_down(0.5f + lane, 1, 4)), int(__shfl_xor(1.0 * lane, 1)),
                __any(lane == 7) != 0, __any(lane == 8), __all(lane < 8) != 0, __all(lane), int(__ballot(lane % 2)),
            };
            if (lane == 5) for (int i = 0; i < 9; i++) out[i] = all[i];
        }
    "#;
    let program = compiler(Program::new(source));
    refused(program.load(&rig.context), &["legacy_textures()"]);
    let module = program.legacy_textures().load(&rig.context)?;
    let mut out = Buffer::<i32>::zeroed(&rig.stream, 10)?;
    rig.run(&module.kernel("numbers")?, (&mut out, 2.75_f32, 1 << 24))?;
    assert_eq!(
        out.to_vec(&rig.stream)?,
        [8, 6, -6, 6, -65536, 3, 0x4030_0000, 2, -3, (1 << 24) + 2]
    );
    rig.run_grid(&module.kernel("warp")?, Grid::new([1], [32]), (&mut out,))?;
    assert_eq!(out.to_vec(&rig.stream)?[..9], [30, 3, 6, 4, 1, 0, 1, 0, 0b1010_1010]);
    Ok(())
}

fn the_old_names_do_not_clash_with_the_toolkits_or_the_users(compiler: Compiler) -> Outcome {
    let source = "
        #include <cooperative_groups.h>
        #include <cuda_fp16.h>
        __device__ float saturate(float x) { return x; }
        __global__ void k(__half* h, float* f, int texture, int surface) {
            atomicAdd(h, __float2half(1));
            atomicAdd(f, saturate(texture < surface) + cooperative_groups::coalesced_threads().any(1));
        }";
    compiler(Program::new(source)).legacy_textures().compile("sm_75")?;
    Ok(())
}

with_each_compiler!(old_intrinsics_work_as_they_did the_old_names_do_not_clash_with_the_toolkits_or_the_users);

#[test]
#[ignore = "needs NVRTC"]
fn nvrtc_a_reference_takes_the_arrays_that_it_took_in_c() -> Outcome {
    let rig = Rig::new();
    let source = "
        texture<float, 1> line; texture<float4, 2> wide; texture<float4> flat;
        __global__ void k(float* out) {
            float4 one = tex2D(wide, 3.5f, 0.5f);
            out[0] = tex1D(line, 5.0f), out[1] = one.x, out[2] = one.y, out[3] = tex1Dfetch(flat, 1).y;
        }";
    let (module, stream) =
        (Program::new(source).legacy_textures().load(&rig.context)?, &rig.stream);
    let values: Vec<f32> = (0..9_u8).map(f32::from).collect();
    let row = Array::from_slice(stream, [9, 1], &values)?;
    let bordered = row.texture(Sampler::linear().address(cuda_tex::Address::Border))?;
    refused(module.bind_texture(stream, "line", &bordered), &["border", "Array<T, 1>"]);
    module.bind_texture(stream, "line", &row.texture(Sampler::linear())?)?;
    module.bind_texture(stream, "wide", &row.texture(Sampler::point())?)?;

    let floats = Buffer::from_slice(stream, &values[..8])?;
    refused(module.bind_texture(stream, "flat", &floats.texture(Sampler::point())?), &["`cast`"]);
    module.bind_texture(stream, "flat", &floats.cast::<[f32; 4]>()?.texture(Sampler::point())?)?;

    let mut out = Buffer::<f32>::zeroed(stream, 4)?;
    rig.run(&module.kernel("k")?, (&mut out,))?;
    assert_eq!(out.to_vec(stream)?, [4.5, 3.0, 0.0, 5.0]);
    Ok(())
}
