//! Correct kernels give their results, and no report.

use cuda_tex::{Context, Module, Result};

use crate::launch::{THREADS, kernels, launch, program};
use crate::support::{Outcome, Rig};

const SOURCE: &str = include_str!("cu/correct.cu");

fn check_all(source: &str, load: impl Fn(&Context) -> Result<Module>) -> Outcome {
    let rig = Rig::recent();
    for name in kernels(source) {
        // Each starts with the module's variables at zero.
        let done = launch(&rig.context, &load(&rig.context)?, name)?;
        assert_eq!(done, [1; THREADS], "{name}");
    }
    Ok(())
}

#[test]
#[cfg_attr(miri, ignore = "too large")]
fn code_that_looks_wrong_gets_no_report() -> Outcome {
    check_all(SOURCE, |context| context.load_ptx(include_str!("cu/correct.ptx")))
}

#[test]
#[ignore = "needs NVRTC"]
fn nvrtc_that_code_and_cub_get_no_report_optimised_or_with_debugging() -> Outcome {
    for (name, source) in
        [("correct.cu", SOURCE), ("libraries.cu", include_str!("cu/libraries.cu"))]
    {
        let optimised = program(name, source);
        check_all(source, |context| optimised.load(context))?;
        let debug = optimised.clone().option("-G");
        check_all(source, |context| debug.load(context))?;
    }
    Ok(())
}
