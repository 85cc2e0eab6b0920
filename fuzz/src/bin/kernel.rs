//! Runs the statements of a kernel on the fake. A panic aborts, so the fake cannot catch it.

#![no_main]

use cuda_tex::fake::{Gpu, Settings};
use cuda_tex::{Array, Buffer, Grid, Result, Sampler};

/// What the statements may use. Registers are named as a compiler names them.
const HEAD: &str = ".version 8.3 .target sm_90 .address_size 64
    .extern .func (.param .b32 r) vprintf(.param .b64 a, .param .b64 b);
    .extern .func (.param .b64 r) malloc(.param .b64 a);
    .extern .func free(.param .b64 a);
    .global .b8 g[64] = {37, 42, 100, 37, 115, 37, 46, 51, 102}; .shared .b8 s[256];
    .entry k(.param .u64 p0, .param .u64 p1, .param .u64 p2) {
    .reg .pred %p<99>; .reg .b16 %rs<99>; .reg .b32 %r<99>, %f<99>; .reg .b64 %rd<99>, %fd<99>;
    .local .b8 l[32];
    ld.param.u64 %rd1, [p0]; ld.param.u64 %rd2, [p1]; ld.param.u64 %rd3, [p2];
    mov.u32 %r1, %tid.x; mov.u32 %r2, %ctaid.x; setp.lt.u32 %p1, %r1, 9;
";

fn run(statements: &[u8]) -> Result<()> {
    let gpu = Gpu::with(Settings::new().kernel_steps(3000).kernel_memory_bytes(16 << 20));
    let stream = gpu.context()?.stream()?;
    let module = stream.context().load_ptx([HEAD.as_bytes(), statements, b"}"].concat())?;
    let mut array = Array::<[f32; 2], 2>::from_slice(&stream, [3, 2], &[[1.0, 2.0]; 6])?;
    let mut buffer = Buffer::<u8>::zeroed(&stream, 1500)?;
    let args = (&mut buffer, &array.texture(Sampler::linear())?, &mut array.surface()?);
    // SAFETY: it is the fake.
    unsafe { module.kernel("k")?.launch(&stream, Grid::new([2], [40]), args) }?;
    stream.synchronize()
}

libfuzzer_sys::fuzz_target!(|statements: &[u8]| drop(run(statements)));
