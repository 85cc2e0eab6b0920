//! Contexts are shared, leave other libraries alone, and suit older machines.

use std::ptr;

use cuda_tex::fake::Settings;
use cuda_tex::sys::{CUcontext, Driver};
use cuda_tex::*;

use crate::drops::busy_owners;
use crate::kernels::{Kernels, ROW};
use crate::lab::{Lab, assert_clean, image, machine, row};
use crate::support::{Outcome, refused, sample};

pub fn current(driver: &Driver) -> CUcontext {
    let mut context = ptr::null_mut();
    // SAFETY: it writes one local.
    let status = unsafe { driver.cuCtxGetCurrent(&mut context) };
    assert_eq!(status, Ok(sys::CUDA_SUCCESS));
    context
}

/// Makes, uses and releases one of everything.
fn exercise(context: &Context) -> Result<()> {
    let (stream, kernels) = (context.stream()?, Kernels::load(context)?);
    drop(busy_owners(context, &stream)?);
    let (start, mut out) = (stream.record()?, Pinned::register(context, vec![0; ROW])?);
    kernels.fetch(&stream, &image(&stream, 7)?.texture(Sampler::point())?, &mut out)?;
    assert_eq!(out.into_vec()?, [7; ROW]);
    stream.record()?.since(&start)?;
    context.free_bytes()?;
    context.trim()
}

#[test]
fn another_librarys_current_context_is_left_as_found() -> Outcome {
    let gpu = machine(Settings::new().devices(2));
    let (driver, theirs) = (gpu.driver(), gpu.context_on(1)?);
    assert_eq!(current(&driver), theirs.raw());
    let ours = gpu.context()?;
    exercise(&ours)?;
    assert_eq!(current(&driver), theirs.raw());
    drop(ours);
    assert_eq!(current(&driver), theirs.raw());
    assert_eq!(gpu.calls_to("cuCtxPushCurrent"), gpu.calls_to("cuCtxPopCurrent"));
    drop(theirs);
    assert_clean(&gpu);
    Ok(())
}

#[test]
fn another_librarys_own_context_is_left_current() -> Outcome {
    let lab = Lab::new();
    let (driver, mut theirs) = (lab.context.driver(), ptr::null_mut());
    // SAFETY: it writes one local, and makes the new context current.
    unsafe { driver.cuCtxCreate_v2(&mut theirs, 0, 0) }?.result()?;
    exercise(&lab.context)?;
    assert_eq!(current(driver), theirs);
    // SAFETY: nothing was made in it.
    unsafe { driver.cuCtxDestroy_v2(theirs) }?.result()?;
    Ok(())
}

#[test]
fn two_contexts_of_one_device_share_one_state() -> Outcome {
    let lab = Lab::new();
    let again = match lab.as_fake() {
        Some(gpu) => gpu.context()?,
        None => Context::new(0)?,
    };
    assert_eq!(again, lab.context);
    let mut out = row(&again.stream()?, 0)?;
    lab.hold(&lab.stream)?;
    lab.kernels.add(&lab.stream, &row(&lab.stream, 7)?, &mut out)?;
    assert_eq!(out.to_vec(&again.stream()?)?, [7; ROW]);
    Ok(())
}

#[test]
fn two_devices_alternate_on_one_thread() -> Outcome {
    let lab = Lab::fake(Settings::new().devices(2));
    let far = lab.spy().context_on(1)?;
    let (far_stream, far_kernels) = (far.stream()?, Kernels::load(&far)?);
    let mut value = row(&lab.stream, 0)?;
    for (stream, kernels) in [(&far_stream, &far_kernels), (&lab.stream, &lab.kernels)].repeat(3) {
        let (mut arrived, mut sum) = (row(stream, 0)?, row(stream, 0)?);
        stream.copy(&value, &mut arrived)?;
        kernels.offset.fill(stream, 1)?;
        kernels.add(stream, &arrived, &mut sum)?;
        value = sum;
    }
    assert_eq!(value.to_vec(&lab.stream)?, [6; ROW]);
    Ok(())
}

#[test]
fn a_texture_of_one_device_is_refused_in_a_launch_on_another() -> Outcome {
    let lab = Lab::fake(Settings::new().devices(2));
    let far = lab.spy().context_on(1)?.stream()?;
    let (texture, mut out) = (image(&far, 7)?.texture(Sampler::point())?, row(&lab.stream, 0)?);
    let named = ["device 1", "device 0"];
    refused(lab.kernels.fetch(&lab.stream, &texture, &mut out), &named);
    refused(lab.kernels.bind(&lab.stream, &texture), &named);
    let record = |stream: &Stream| lab.kernels.fetch(stream, &texture, &mut out);
    refused(lab.context.capture(record), &named);
    assert_eq!(out.to_vec(&lab.stream)?, [0; ROW]);
    Ok(())
}

#[test]
fn a_device_without_pools_works() -> Outcome {
    let lab = Lab::fake(Settings::new().memory_pools(false));
    exercise(&lab.context)?;
    assert!(lab.spy().calls_to("cuMemAlloc") > 0);
    Ok(())
}

#[test]
fn old_drivers_work() -> Outcome {
    for version in sample([12080, 12040, 12000, 12030], 1) {
        exercise(&Lab::fake(Settings::new().driver_version(version)).context)?;
    }
    Ok(())
}

#[test]
fn a_driver_that_is_too_old_names_what_it_lacks() {
    let gpu = machine(Settings::new().driver_version(11000));
    let error = refused(gpu.context(), &["cuCtxGetId"]);
    assert!(matches!(error, Error::Missing(_)));
    assert_clean(&gpu);
}
