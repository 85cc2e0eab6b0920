//! What binding costs, and how it is ordered with launches.

use std::cell::{Cell, OnceCell};
use std::rc::Rc;

use cuda_tex::fake::Settings;
use cuda_tex::sys::{CUcontext, CUresult, Driver};
use cuda_tex::*;

use crate::kernels::{Kernels, ROW};
use crate::lab::{Lab, image, machine, row};
use crate::support::{Outcome, sample};

#[test]
fn binding_waits_for_nothing_on_any_driver_or_budget() -> Outcome {
    let labs = [Lab::new(), Lab::fake(Settings::new().driver_version(12000))];
    for (lab, staging_bytes) in sample(labs.iter().flat_map(|lab| [(lab, 0), (lab, 64 << 20)]), 2) {
        let (stream, kernels) = (&lab.stream, &lab.kernels);
        lab.context.set_budget(Budget { staging_bytes, ..Budget::default() })?;
        let (mut out, texture) = (row(stream, 0)?, image(stream, 7)?.texture(Sampler::point())?);
        let bound = kernels.module.global::<u64>("bound")?;
        bound.write(stream, &[u64::MAX])?;
        lab.hold(stream)?;
        lab.without_waiting(stream, || kernels.bind(stream, &texture))?;
        kernels.fetch_bound(stream, &mut out)?;
        assert_eq!(bound.to_vec(stream)?, [texture.handle()]);
        assert_eq!(out.to_vec(stream)?, [7; ROW]);
    }
    Ok(())
}

#[test]
fn binding_again_makes_two_driver_calls() -> Outcome {
    let lab = Lab::fake(Settings::new());
    let texture = image(&lab.stream, 7)?.texture(Sampler::point())?;
    lab.kernels.bind(&lab.stream, &texture)?;
    let before = lab.spy().driver_calls();
    lab.kernels.bind(&lab.stream, &texture)?;
    assert_eq!(lab.spy().driver_calls() - before, 2);
    Ok(())
}

#[test]
fn another_spelling_of_a_name_replaces_its_binding() -> Outcome {
    let lab = Lab::fake(Settings::new());
    let (stream, before) = (&lab.stream, lab.spy().live_objects());
    lab.kernels.bind(stream, &Buffer::<u32>::zeroed(stream, 4)?.texture(Sampler::point())?)?;
    lab.kernels.module.unbind(stream, "::bound")?;
    lab.context.trim()?;
    assert_eq!(lab.spy().live_objects(), before, "{:?}", lab.spy().leaks());
    Ok(())
}

thread_local! {
    static DRIVER: OnceCell<Driver> = const { OnceCell::new() };
    /// Stands for another thread that runs just as a launch has begun.
    static MEANWHILE: Cell<Option<Box<dyn FnOnce()>>> = const { Cell::new(None) };
}

unsafe extern "C" fn interrupted(context: CUcontext, id: *mut u64) -> CUresult {
    if let Some(action) = MEANWHILE.take() {
        action();
    }
    // SAFETY: the contract is the caller's.
    DRIVER.with(|driver| unsafe { driver.get().unwrap().cuCtxGetId(context, id) }).unwrap()
}

#[test]
fn a_launch_that_races_the_first_binding_is_ordered_with_its_texture() -> Outcome {
    let gpu = machine(Settings::new());
    DRIVER.with(|driver| _ = driver.set(gpu.driver()));
    // SAFETY: it ends in the function that it replaces.
    let driver = unsafe { gpu.driver().patched(|table| table.cuCtxGetId = Some(interrupted)) };
    let context = Context::with_driver(driver, 0)?;
    let (stream, other) = (context.stream()?, Rc::new(context.stream()?));
    let (kernels, mut out) = (Rc::new(Kernels::load(&context)?), row(&stream, 0)?);
    let mut pixels = image(&other, 7)?;
    let (texture, binder, on) = (pixels.texture(Sampler::point())?, kernels.clone(), other.clone());

    MEANWHILE.set(Some(Box::new(move || binder.bind(&on, &texture).unwrap())));
    kernels.fetch_bound(&stream, &mut out)?;
    pixels.fill(&other, 9)?;
    other.synchronize()?;
    assert_eq!(out.to_vec(&stream)?, [7; ROW]);
    assert_eq!(gpu.violations(), []);
    Ok(())
}
