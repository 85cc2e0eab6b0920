use crate::support::Outcome;

#[test]
fn the_driver_and_the_runtime_see_one_machine() -> Outcome {
    let gpu = cuda_fake::Gpu::new();
    let driver = gpu.driver();
    let runtime = gpu.runtime();

    let mut counts = [0; 2];
    // SAFETY: each call writes one `int` at most.
    unsafe {
        driver.cuInit(0)?.result()?;
        driver.cuDeviceGetCount(&mut counts[0])?.result()?;
        runtime.cudaGetDeviceCount(&mut counts[1])?.result()?;
    }
    assert_eq!(counts, [1, 1]);
    Ok(())
}
