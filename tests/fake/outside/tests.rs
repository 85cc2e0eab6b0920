use cuda_tex::fake::Gpu;

use super::wrapper::fade;

fn gpu() -> Gpu {
    let gpu = Gpu::new();
    gpu.stand_in("fade", |launch| {
        let (gradient, out) = (launch.arg(0), launch.pointer::<f32>(1));
        let count = launch.arg::<i32>(2) as usize;
        let gain = launch.global::<f32>("gain").get(0);
        for [i, _, _] in launch.threads().filter(|&[i, _, _]| i < count) {
            let x = (i as f32 + 0.5) / count as f32;
            out.set(i, gain * launch.sample(gradient, [x])[0]);
        }
    });
    gpu
}

#[test]
fn fades_between_the_stops() -> cuda_tex::Result<()> {
    let gpu = gpu();
    let points = fade(&gpu.context()?, &[0.0, 1.0], 8.0, 4)?;
    assert_eq!(points, [0.0, 2.0, 6.0, 8.0]);
    assert_eq!(gpu.violations(), []);
    assert_eq!(gpu.live_objects(), 0, "{:?}", gpu.leaks());
    Ok(())
}

#[test]
fn any_failure_gives_an_error_or_the_right_answer() -> cuda_tex::Result<()> {
    for nth in 1.. {
        let gpu = gpu();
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
