//! The committed bindings are what the generator gives.

use std::collections::BTreeMap;
use std::fs;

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
    files(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/cuda-sys/src/generated"
    ))
}

#[test]
fn committed_bindings_are_current() {
    let (committed, generated) = (committed(), files(concat!(env!("OUT_DIR"), "/generated")));
    assert!(committed.keys().eq(generated.keys()));
    for (name, text) in generated {
        assert!(
            committed[&name] == text,
            "{name} is stale: run scripts/generate-bindings"
        );
    }
}

#[test]
fn no_header_prose_is_committed() {
    for (name, text) in committed() {
        let mut comments = ["#[doc", "///", "/*"].iter();
        assert!(!comments.any(|start| text.contains(start)), "{name}");
    }
}
