//! What the pages take for granted: a device, the reader's files, and a look at a report.

use std::path::PathBuf;
use std::process::Command;
use std::{env, fs, thread};

use cuda_tex::fake::{Gpu, Violation};

use crate::support::Outcome;

thread_local!(static GPU: Gpu = Gpu::new());

/// `cuda_tex`, except that `Context::new` opens the fake.
pub mod on_fake {
    pub use cuda_tex::*;

    pub enum Context {}

    impl Context {
        #[allow(clippy::new_ret_no_self, reason = "it stands for another type's constructor")]
        pub fn new(ordinal: usize) -> Result<cuda_tex::Context> {
            super::GPU.with(|gpu| gpu.context_on(ordinal))
        }
    }
}

/// What the fake of [`on_fake`] has reported.
pub fn violations() -> Vec<Violation> {
    GPU.with(Gpu::violations)
}

/// Runs the calling test again in a process whose folder has the pages' `.cu` files, and which finds nvcc.
pub fn in_a_project(test: impl FnOnce() -> Outcome) -> Outcome {
    if env::var_os("IN_A_PROJECT").is_some() {
        return test();
    }
    let folder = tempfile::tempdir()?;
    fs::create_dir(folder.path().join("src"))?;
    for (name, text) in [
        ("blur.cu", include_str!("cu/blur.cu")),
        ("src/blur.cu", include_str!("cu/blur.cu")),
        ("old.cu", include_str!("cu/old.cu")),
        ("saxpy.cu", include_str!("cu/saxpy.cu")),
    ] {
        fs::write(folder.path().join(name), text)?;
    }
    let mut child = Command::new(env::current_exe()?);
    child.args([
        thread::current().name().expect("a test names its thread"),
        "--exact",
        "--ignored",
    ]);
    child.current_dir(&folder).env("IN_A_PROJECT", "1").env("OUT_DIR", folder.path().join("out"));
    let tools = env::var_os("CUDA_TOOLS").map_or(PathBuf::from(".tools"), PathBuf::from);
    if let Ok(nvcc) = tools.join("cuda-13.0/nvidia/cu13/bin/nvcc").canonicalize() {
        child.env("CUDA_TEX_NVCC", nvcc);
    }
    if let Some(nvrtc) = env::var_os("CUDA_SYS_NVRTC") {
        child.env("CUDA_SYS_NVRTC", fs::canonicalize(nvrtc)?);
    }
    let output = child.output()?;
    let printed = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success() && printed.contains(" 1 passed"), "{printed}");
    Ok(())
}

/// Asserts that `page` quotes `report`. Line breaks, addresses and the numbers of calls may differ.
#[track_caller]
pub fn assert_quotes(page: &str, report: &impl ToString) {
    fn outline(text: &str) -> String {
        let words: Vec<_> = text.split_whitespace().collect();
        let varies = |before: &str, word: &str| before.ends_with("call") || word.starts_with("0x");
        let kept =
            words.windows(2).map(|pair| if varies(pair[0], pair[1]) { "_" } else { pair[1] });
        words[..1].iter().copied().chain(kept).collect::<Vec<_>>().join(" ")
    }
    let report = report.to_string();
    assert!(outline(page).contains(&outline(&report)), "the page lacks:\n{report}");
}
