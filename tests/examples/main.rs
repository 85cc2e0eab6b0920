//! The examples, compiled in as modules so that no test needs cargo.

// They read and write files, and their pictures are too large for Miri.
#![cfg(not(miri))]
#![allow(dead_code, reason = "no example's `main` is called")]
#![allow(clippy::duplicate_mod, reason = "each example brings examples/common")]

mod gallery;
mod interop;
mod pictures;
#[path = "../support/mod.rs"]
mod support;

#[path = "../../examples/common/mod.rs"]
mod common;
#[path = "../../examples/device_info.rs"]
mod device_info;

#[test]
fn device_info_reports_on_any_machine() {
    let report = device_info::report();
    for heading in ["\ndriver: ", "\nruntime ", "\nNVRTC ", "\ndevice"] {
        assert!(report.contains(heading), "{heading:?} is not in: {report}");
    }
}

#[test]
fn device_info_lists_texture_limits() -> support::Outcome {
    let text = device_info::device(&cuda_tex::fake::Gpu::new().context()?)?;
    let words = Vec::from_iter(text.split_whitespace()).join(" ");
    assert!(words.contains("compute capability 9.0"), "{text}");
    assert!(words.contains(" 2D array 131072 x 65536 "), "{text}");
    assert!(words.ends_with("pitched texture 131072 x 65000 - -"), "{text}");
    Ok(())
}
