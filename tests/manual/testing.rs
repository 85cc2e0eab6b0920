use cuda_tex::fake::{Gpu, Settings};
use cuda_tex::{Context, Result};

use crate::guide::nvrtc_walk_through::enlarge;
use crate::support::Outcome;

#[test]
#[ignore = "needs NVRTC"]
fn nvrtc_any_failure_gives_an_error_or_the_right_answer() -> Result<()> {
    for nth in 1.. {
        let gpu = Gpu::new();
        let context = gpu.context()?;
        gpu.fail_call(nth);
        if let Ok(large) = enlarge(&context, &[8.0], [1, 1]) {
            assert_eq!(large, [8.0; 4]);
        }
        assert_eq!(gpu.violations(), []);
        if gpu.failed_calls().is_empty() {
            break;
        }
    }
    Ok(())
}

#[test]
#[ignore = "needs NVRTC"]
fn nvrtc_a_stand_in_runs_in_place_of_the_kernel() -> Outcome {
    let gpu = Gpu::with(Settings::t4());

    gpu.stand_in("enlarge", |launch| {
        let count = launch.arg::<i32>(2) * launch.arg::<i32>(3);
        launch.pointer::<f32>(1).write(0, &vec![1.0; count as usize]);
    });

    assert_eq!(enlarge(&gpu.context()?, &[8.0], [1, 1])?, [1.0; 4]);
    assert_eq!(gpu.live_objects(), 0, "{:?}", gpu.leaks());
    Ok(())
}

#[test]
#[ignore = "needs a GPU"]
fn gpu_agrees_with_the_fake() -> Outcome {
    let on = |context: &Context| enlarge(context, &[0.0, 8.0, 3.0, 5.0], [2, 2]);
    assert_eq!(on(&Context::new(0)?)?, on(&Gpu::new().context()?)?);
    Ok(())
}
