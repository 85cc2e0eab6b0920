//! The committed bindings are what the generator gives, and agree with the C compiler.

use std::collections::BTreeMap;
use std::fs;
use std::mem::offset_of;
use std::process::Command;

use cuda_sys::*;

fn files(folder: &str) -> BTreeMap<String, String> {
    let entries = fs::read_dir(folder).unwrap().map(Result::unwrap);
    entries
        .map(|entry| {
            let name = entry.file_name().into_string().unwrap();
            (name, fs::read_to_string(entry.path()).unwrap())
        })
        .collect()
}

fn committed() -> BTreeMap<String, String> {
    files(concat!(env!("CARGO_MANIFEST_DIR"), "/cuda-sys/src/generated"))
}

#[test]
fn committed_bindings_are_current() {
    let (committed, generated) = (committed(), files(concat!(env!("OUT_DIR"), "/generated")));
    assert!(committed.keys().eq(generated.keys()));
    for (name, text) in generated {
        assert!(committed[&name] == text, "{name} is stale: run scripts/generate-bindings");
    }
}

#[test]
fn no_header_prose_is_committed() {
    for (name, text) in committed() {
        let mut comments = ["#[doc", "///", "/*"].iter();
        assert!(!comments.any(|start| text.contains(start)), "{name}");
    }
}

/// C expressions over one section of `wrapper.h`, each with the value that the bindings give.
struct Probes {
    section: &'static str,
    include: &'static [&'static str],
    rows: &'static [(&'static str, i128)],
}

static PROBES: &[Probes] = include!(concat!(env!("OUT_DIR"), "/probes.rs"));

impl Probes {
    /// Runs the C compiler with the system's own C library. Only GL and EGL come from the stubs.
    fn cc(&self, arguments: &[&str]) -> Result<String, String> {
        let output = Command::new("cc")
            .current_dir(env!("CARGO_MANIFEST_DIR"))
            .args(["-std=gnu11", "-w", "-I.", "-idirafter", "generator/stubs"])
            .args(["-D", self.section])
            .args(self.include.iter().flat_map(|folder| ["-I", folder]))
            .args(arguments)
            .output()
            .unwrap();
        if output.status.success() {
            Ok(String::from_utf8_lossy(&output.stdout).into_owned())
        } else {
            Err(String::from_utf8_lossy(&output.stderr).into_owned())
        }
    }

    fn check(&self, rows: &[(&str, i128)]) -> Result<String, String> {
        let headers = self.cc(&["-E", "wrapper.h"])?;
        let ends = headers.split('}').filter_map(|rest| rest.split_once(';'));
        let typedefs: Vec<_> = ends.map(|(name, _)| name.trim()).collect();

        let mut source = String::from("#include <stddef.h>\n#include \"wrapper.h\"\n");
        for (c, value) in rows {
            // A record that is defined inside a typedef may have no tag to go by.
            let c = match c.split(['(', ' ', ',', ')']).collect::<Vec<_>>()[..] {
                [_, keyword, name, ..] if typedefs.contains(&name) => {
                    c.replace(&format!("({keyword} "), "(")
                }
                _ => c.to_string(),
            };
            source +=
                &format!("_Static_assert((__int128)({c}) == {value}, \"{c} is not {value}\");\n");
        }
        let file = tempfile::Builder::new().suffix(".c").tempfile().unwrap();
        fs::write(&file, source).unwrap();
        self.cc(&["-fsyntax-only", file.path().to_str().unwrap()])
    }
}

#[test]
fn layouts_and_constants_are_the_c_compilers() {
    for probes in PROBES {
        if let Err(errors) = probes.check(probes.rows) {
            panic!("{errors}");
        }
    }
}

#[test]
fn a_wrong_layout_is_caught() {
    let wrong = ("offsetof(struct CUDA_MEMCPY2D_st, srcY)", 4);
    assert!(PROBES[0].check(&[wrong]).unwrap_err().contains("srcY) is not 4"));
}

#[test]
fn every_record_is_probed() {
    let rows = || PROBES.iter().flat_map(|probes| probes.rows);
    let mut records = 0;
    for text in committed().values() {
        for (line, next) in text.lines().zip(text.lines().skip(1)) {
            // Unnamed records are probed through their owners, and opaque ones have no layout.
            if let ["pub", keyword @ ("struct" | "union"), name, "{"] =
                line.split(' ').collect::<Vec<_>>()[..]
                && !name.contains("__bindgen")
                && !next.contains("_unused:")
            {
                let size = format!("sizeof({keyword} {})", name.trim_end_matches("_v12"));
                assert!(rows().any(|(c, _)| *c == size), "{name}");
                records += 1;
            }
        }
    }
    assert!(records > 200, "{records}");
    println!("{records} records, {} values", rows().count());
}
