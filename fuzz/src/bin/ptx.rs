#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    _ = cuda_tex_fuzz::ptx(bytes).map(cuda_tex_fuzz::Module::look_up);
});
