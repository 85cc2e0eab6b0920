//! The library under a program: this test binary, run again with `CUDA_FAKE_TEST_PROGRAM` set.

#![cfg(all(target_os = "linux", not(miri)))]

use std::process::Command;
use std::ptr::null_mut;

use cuda_sys::*;

/// Does what `CUDA_FAKE_TEST_PROGRAM` says, with the driver that the loader finds.
fn program(words: &str) -> Result<(), Box<dyn std::error::Error>> {
    let (cu, mut context, mut memory, mut bytes) = (Driver::load()?, null_mut(), 0, [0_u8; 4]);
    let to = &raw mut bytes;
    // SAFETY: each call writes only locals, and the fake refuses the overrun.
    unsafe {
        cu.cuInit(0)?.result()?;
        cu.cuCtxCreate(&mut context, 0, 0)?.result()?;
        cu.cuMemAlloc(&mut memory, 4)?.result()?;
        cu.cuMemsetD8(memory, 7, 4)?.result()?;
        cu.cuMemcpyDtoHAsync(to.cast(), memory, 4, null_mut())?.result()?;
        println!("{:?} under CUDA {:?}", *to, cu.version());
        cu.cuCtxSynchronize()?.result()?;
        if words.contains("overrun") {
            assert_eq!(cu.cuMemsetD8(memory, 0, 5)?, CUDA_ERROR_INVALID_VALUE);
        }
        if words.contains("missing") {
            assert_eq!([cu.cuGLInit()?, cu.cuGLInit()?], [CUDA_ERROR_NOT_SUPPORTED; 2]);
        }
        if !words.contains("leak") {
            cu.cuCtxDestroy(context)?.result()?;
        }
    }
    Ok(())
}

/// Gives the exit code, the standard output and the library's lines.
fn run(words: &str, variables: &[(&str, &str)]) -> (Option<i32>, String, Vec<String>) {
    let this = std::env::current_exe().unwrap();
    let output = Command::new(&this)
        .args(["--exact", "a_correct_program_runs_in_silence", "--nocapture"])
        .env_clear()
        .env("CUDA_FAKE_TEST_PROGRAM", words)
        .env("LD_PRELOAD", this.with_file_name("libcuda_fake_driver.so"))
        .envs(variables.iter().copied())
        .output()
        .unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
    let said = err.lines().filter_map(|line| line.strip_prefix("cuda-fake: "));
    (output.status.code(), out, said.map(String::from).collect())
}

const STRICT: [(&str, &str); 2] =
    [("CUDA_FAKE_VIOLATION_EXIT_CODE", "3"), ("CUDA_FAKE_LEAK_EXIT_CODE", "4")];

#[test]
fn a_correct_program_runs_in_silence() {
    if let Ok(words) = std::env::var("CUDA_FAKE_TEST_PROGRAM") {
        return program(&words).unwrap();
    }
    let (code, out, said) = run("", &STRICT);
    assert_eq!((code, said), (Some(0), vec![]));
    assert!(out.contains("[7, 7, 7, 7] under CUDA Some(13000)"), "{out}");
}

#[test]
fn violations_and_leaks_are_shown_and_fail_the_run_if_asked() {
    let (code, _, said) = run("overrun leak", &[]);
    assert_eq!((code, said.len()), (Some(0), 3), "{said:?}");
    assert!(said[0].starts_with("Overrun: cuMemsetD8_v2"), "{said:?}");
    assert!(said[2].starts_with("never released: device memory"), "{said:?}");
    assert_eq!(run("overrun leak", &STRICT).0, Some(3));
    assert_eq!(run("leak", &STRICT).0, Some(4));
    assert_eq!(run("leak", &STRICT[..1]).0, Some(0));
}

#[test]
fn a_missing_function_is_named_once() {
    let (code, _, said) = run("missing", &STRICT);
    assert_eq!((code, said), (Some(0), vec!["this GPU has no cuGLInit".into()]));
}

#[test]
fn variables_set_up_the_machine() {
    let (_, out, _) = run("", &[("CUDA_FAKE_IMPLICIT_WAITS", "0")]);
    assert!(out.contains("[0, 0, 0, 0]"), "{out}");
    let (_, out, _) = run("", &[("CUDA_FAKE_MACHINE", "gtx-1080")]);
    assert!(out.contains("under CUDA Some(12000)"), "{out}");
    let (code, _, said) = run("", &[("CUDA_FAKE_MACHINE", "abacus")]);
    assert!(code != Some(0) && said[0].contains("no machine `abacus`"), "{said:?}");
}
