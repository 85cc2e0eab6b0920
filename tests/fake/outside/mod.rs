//! The example in `docs/testing.md`: a crate that wraps a kernel of its own, and its unit tests.

mod tests;
mod wrapper;

use cuda_tex::Context;

#[test]
fn the_manual_shows_this_code() {
    let manual = include_str!("../../../docs/testing.md");
    for code in [include_str!("fade.cu"), include_str!("wrapper.rs"), include_str!("tests.rs")] {
        assert!(manual.contains(code), "docs/testing.md lacks:\n{code}");
    }
}

#[test]
#[ignore = "needs a GPU"]
fn gpu_agrees_with_the_fake() -> cuda_tex::Result<()> {
    let points = wrapper::fade(&Context::new(0)?, &[0.0, 1.0], 8.0, 4)?;
    assert_eq!(points, [0.0, 2.0, 6.0, 8.0]);
    Ok(())
}
