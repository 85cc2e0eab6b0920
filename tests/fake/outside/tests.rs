use cuda_tex::fake::Gpu;

use super::wrapper::fade;

#[test]
fn fades_between_the_stops() -> cuda_tex::Result<()> {
    let gpu = Gpu::new();
    let points = fade(&gpu.context()?, &[0.0, 1.0], 8.0, 4)?;
    assert_eq!(points, [0.0, 2.0, 6.0, 8.0]);
    assert_eq!(gpu.violations(), []);
    assert_eq!(gpu.live_objects(), 0, "{:?}", gpu.leaks());
    Ok(())
}

#[test]
fn any_failure_gives_an_error_or_the_right_answer() -> cuda_tex::Result<()> {
    for nth in 1.. {
        let gpu = Gpu::new();
        let context = gpu.context()?;
        gpu.fail_call(nth);
        if let Ok(points) = fade(&context, &[0.0, 1.0], 8.0, 4) {
            assert_eq!(points, [0.0, 2.0, 6.0, 8.0]);
        }
        assert_eq!(gpu.violations(), []);
        if gpu.failed_calls().is_empty() {
            break; // It made fewer than `nth` calls.
        }
    }
    Ok(())
}
