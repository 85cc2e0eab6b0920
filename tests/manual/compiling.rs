use std::{env, fs};

use crate::reader::in_a_project;
use crate::support::{Outcome, Rig};

mod build_script {
    use cuda_compile::{Build, CompileError, Program};

    fn main() -> Result<(), CompileError> {
        Build::new(Program::from_file("src/blur.cu"), ["sm_75", "sm_90"])
            .committed("kernels/blur.bin")
            .write("blur.bin")?;
        Ok(())
    }

    pub const RUN: fn() -> Result<(), CompileError> = main;
}

#[test]
#[ignore = "needs NVRTC"]
fn nvrtc_a_program_loads_what_its_build_script_wrote() -> Outcome {
    // The file is written after this test is compiled, so it is read at run time.
    macro_rules! include_bytes {
        (concat!(env!($variable:literal), $name:literal)) => {
            &fs::read(env::var($variable)? + $name)?
        };
    }
    in_a_project(|| {
        build_script::RUN()?;
        let Rig { context, .. } = &Rig::recent();

        let module = context.load_module(include_bytes!(concat!(env!("OUT_DIR"), "/blur.bin")))?;

        assert_eq!(module.kernel_names(), ["blur"]);
        assert!(fs::exists("kernels/blur.bin")?);
        Ok(())
    })
}
