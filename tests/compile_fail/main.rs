//! What must not compile, each beside a twin that does.
//!
//! `twins.rs` holds ordinary tests. A line there may follow two comments: `Not:` gives a mistake to
//! put in its place, and `Error:` the phrases, between `|`, that the compiler must then print.
//! Whole messages are not compared, since they quote the library's private source and change with
//! the compiler.

mod twins;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

/// The build of cuda-tex that `cargo test --workspace` uses.
fn library() -> PathBuf {
    let built = Command::new(env!("CARGO"))
        .args(["test", "--workspace", "--test=compile_fail", "--no-run"])
        .arg("--message-format=json")
        .output()
        .unwrap();
    let messages = std::str::from_utf8(&built.stdout).unwrap();
    let mut strings = messages.split('"');
    let path = strings.find(|text| text.contains("libcuda_tex-") && text.ends_with(".rlib"));
    path.unwrap_or_else(|| panic!("{built:?}")).into()
}

/// Goes as far as code generation, since `cargo check` does not evaluate generic constants.
fn compile(library: &Path, lines: &[&str]) -> Output {
    let mut rustc = Command::new("rustc")
        .args(["-", "--test", "--edition=2024", "--emit=obj", "--cap-lints=allow"])
        .args(["--out-dir", env!("CARGO_TARGET_TMPDIR")])
        .arg(format!("--extern=cuda_tex={}", library.display()))
        .arg(format!("-Ldependency={}", library.parent().unwrap().display()))
        .stdin(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let source = lines.join("\n");
    rustc.stdin.take().unwrap().write_all(source.as_bytes()).unwrap();
    rustc.wait_with_output().unwrap()
}

#[test]
#[cfg_attr(miri, ignore = "starts processes")]
fn each_mistake_is_refused_with_its_reason() {
    let (library, lines) = (library(), Vec::from_iter(include_str!("twins.rs").lines()));
    let unchanged = compile(&library, &lines);
    assert!(unchanged.status.success(), "{unchanged:?}");

    let comment = |at: usize, label| lines[at].trim_start().strip_prefix(label);
    let mistakes = (0..lines.len()).filter_map(|at| Some((at, comment(at, "// Not: ")?)));
    let mistakes = Vec::from_iter(mistakes);
    assert!(!mistakes.is_empty());
    for (at, mistake) in mistakes {
        let mut changed = lines.clone();
        // The comment is blanked so that a message cannot pass by quoting it.
        changed[at..at + 3].copy_from_slice(&["", "", mistake]);
        let output = compile(&library, &changed);
        let printed = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success(), "this compiles: {mistake}");
        for phrase in comment(at + 1, "// Error: ").unwrap().split(" | ") {
            assert!(printed.contains(phrase), "no {phrase:?} for {mistake}\n{printed}");
        }
    }
}
