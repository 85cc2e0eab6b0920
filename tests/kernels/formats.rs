//! Files that `Program` wrote, loaded by another version of this library or of the driver.

use cuda_tex::fake::Settings;
use cuda_tex::{Array, Buffer, Program, Sampler, sys};

use crate::support::{Outcome, Rig, refused};

#[test]
fn files_of_format_1_load_with_all_their_checks() -> Outcome {
    let files: [&[u8]; 3] = [
        include_bytes!("format1/sm_75.cubin"),
        include_bytes!("format1/sm_90.cubin"),
        include_bytes!("format1/compute_75.ptx"),
    ];
    let rig = Rig::recent();
    let stream = &rig.stream;
    let image = Array::from_slice(stream, [2, 1], &[3.0_f32, 4.0])?.texture(Sampler::point())?;
    let integers = Array::<i32, 2>::zeroed(stream, [2, 1])?.texture(Sampler::point())?;
    let at = Buffer::from_slice(stream, &[[1.5_f32, 0.5]])?;
    let mut out = Buffer::<f32>::zeroed(stream, 1)?;
    for file in files {
        let module = rig.context.load_module(file)?;
        assert_eq!(module.global_names(), ["filt::gain", "image"]);
        let (sample, scale) = (module.kernel("sample")?, module.kernel("scale<real>")?);
        refused(rig.run(&sample, (&out, 0_u64)), &["const Pair* (elements of 8 bytes)"]);
        refused(rig.run(&sample, (&at, &out)), &["float*", "`&mut`"]);
        refused(rig.run(&sample, (&at, &mut out)), &["`image`", "not bound"]);
        refused(module.bind_texture(stream, "image", &integers), &["f32", "i32"]);

        module.bind_texture(stream, "image", &image)?;
        rig.run(&sample, (&at, &mut out))?;
        rig.run(&scale, (&mut out, 3_f32))?;
        assert_eq!(out.to_vec(stream)?, [24.0]);
    }
    Ok(())
}

#[test]
#[ignore = "needs NVRTC"]
fn nvrtc_a_later_format_is_refused_by_its_number() -> Outcome {
    let rig = Rig::new();
    let compiled = Program::new("__global__ void k() {}").compile("sm_75")?;
    for mut file in [compiled.cubin().unwrap().to_vec(), compiled.ptx().into()] {
        let at = file.windows(17).position(|text| text == b"cuda-tex format 2").unwrap();
        file[at + 16] = b'3';
        refused(rig.context.load_module(file), &["format 3", "up to 2"]);
    }
    Ok(())
}

#[test]
#[ignore = "needs NVRTC"]
fn nvrtc_ptx_and_cubins_alike_load_on_a_driver_older_than_the_compiler() -> Outcome {
    let rig = Rig::fake(
        Settings::new().driver_version(sys::Nvrtc::load()?.version().unwrap() / 1000 * 1000),
    );
    for target in ["sm_75", "compute_75"] {
        rig.context
            .load_module(Program::new("__global__ void k() {}").compile(target)?)?
            .kernel("k")?;
    }
    Ok(())
}

#[test]
fn code_that_the_older_driver_then_refuses_is_blamed_on_both_versions() {
    let rig = Rig::new();
    let ptx = "// Cuda compilation tools, release 99.1, V99.1.0\n.version 95.1\n.target sm_75\n.address_size 64\n\
        .const .b8 more_than_this_driver_takes[100000];\n// cuda-tex format 2\n";
    let version = rig.context.driver().version().unwrap();
    let driver = format!("driver, of CUDA {}.{}", version / 1000, version % 1000 / 10);
    refused(rig.context.load_ptx(ptx), &["from CUDA 99.1", &driver, "no newer than the driver"]);
}
