//! What a process may be left with at its end, and what follows a kernel's fault.

use std::any::Any;
use std::cell::RefCell;

use cuda_tex::fake::Settings;
use cuda_tex::*;

use crate::drops::busy_owners;
use crate::kernels::{Kernels, ROW, launch};
use crate::lab::{assert_clean, assert_quiet, driver, image, in_child, machine, row};
use crate::support::{Outcome, refused};

fn context() -> Result<Context> {
    Context::with_driver(driver(), 0)
}

/// Busy owners, which alone keep their context alive.
fn orphans() -> Result<Vec<Box<dyn Any>>> {
    let context = context()?;
    busy_owners(&context, &context.stream()?)
}

#[test]
#[cfg_attr(miri, ignore = "starts a process")]
fn the_context_may_be_dropped_first() {
    assert_quiet(in_child(|| orphans().map(drop)));
}

#[test]
#[cfg_attr(miri, ignore = "starts a process")]
fn owners_may_be_left_in_a_thread_local() {
    thread_local!(static KEPT: RefCell<Vec<Box<dyn Any>>> = const { RefCell::new(Vec::new()) });
    fn keep() -> Result<()> {
        // Touched first, so that it is dropped after the locals that the calls bring into being.
        KEPT.take();
        KEPT.set(orphans()?);
        Ok(())
    }
    assert_quiet(in_child(|| {
        std::thread::spawn(keep).join().unwrap()?;
        keep()?;
        std::process::exit(0)
    }));
}

#[test]
#[cfg_attr(miri, ignore = "starts a process")]
fn any_owner_may_be_forgotten() {
    assert_quiet(in_child(|| {
        for forgotten in 0..orphans()?.len() {
            std::mem::forget(orphans()?.swap_remove(forgotten));
        }
        let stream = context()?.stream()?;
        assert_eq!(row(&stream, 7)?.to_vec(&stream)?, [7; ROW]);
        Ok(())
    }));
}

fn trip_an_assertion(stream: &Stream) -> Result<()> {
    let insist = Kernels::load(stream.context())?.module.kernel("insist")?;
    // SAFETY: it touches no memory.
    unsafe { insist.launch(stream, Grid::new([1], [1]), (0_u32,)) }
}

fn fault_and_drop_everything(context: Context) -> Result<()> {
    let stream = context.stream()?;
    let owners = busy_owners(&context, &stream)?;
    let (mut pinned, buffer) = (Pinned::zeroed(&context, ROW)?, row(&stream, 7)?);
    let insist = Kernels::load(&context)?.module.kernel("insist")?;
    launch(&insist, &stream, (1_u32,))?;
    stream.copy(&buffer, &mut pinned)?;
    trip_an_assertion(&stream)?;
    assert_eq!(context.fault(), None);

    let first = refused(stream.synchronize(), &["cuStreamSynchronize", "ASSERT"]);
    assert_eq!(first.status(), Some(sys::CUDA_ERROR_ASSERT));
    let fault = context.fault().expect("the fault is remembered");
    let named = ["cuStreamSynchronize first reported", "ASSERT"];
    for later in [
        refused(buffer.to_vec(&stream), &named),
        refused(image(&stream, 7), &named),
        refused(launch(&insist, &stream, (1_u32,)), &named),
        refused(pinned.lock(), &named),
        refused(context.synchronize(), &named),
    ] {
        assert!(matches!(later, Error::Driver { fault: Some(cause), .. } if cause == fault));
    }
    drop(owners);
    Ok(())
}

#[test]
#[cfg_attr(miri, ignore = "starts a process")]
fn after_a_kernel_fault_errors_name_it_and_the_process_ends_well() {
    if let Some(child) = in_child(|| fault_and_drop_everything(context()?)) {
        assert!(child.status.success(), "{child:?}");
    }
}

#[test]
fn everything_is_released_after_a_kernel_fault_whether_or_not_it_was_seen() -> Outcome {
    let gpu = machine(Settings::new());
    fault_and_drop_everything(gpu.context()?)?;
    assert_clean(&gpu);

    let gpu = machine(Settings::new());
    let stream = gpu.context()?.stream()?;
    let owners = busy_owners(stream.context(), &stream)?;
    trip_an_assertion(&stream)?;
    drop((stream, owners));
    assert_clean(&gpu);
    Ok(())
}

#[test]
fn a_fault_on_one_device_leaks_nothing_on_another() -> Outcome {
    let gpu = machine(Settings::new().devices(2));
    let (near, far) = (gpu.context()?.stream()?, gpu.context_on(1)?.stream()?);
    let (buffer, array) = (row(&near, 7)?, image(&near, 7)?);
    let (mut flat, mut rows) = (row(&far, 0)?, Pitched::<u32, 2>::zeroed(&far, [ROW, 3])?);
    far.copy(&buffer, &mut flat)?;
    far.copy(&array, &mut rows)?;
    trip_an_assertion(&far)?;
    refused(far.synchronize(), &["ASSERT"]);
    assert_eq!(row(&near, 8)?.to_vec(&near)?, [8; ROW]);
    drop((buffer, array, near));
    drop((flat, rows, far));
    assert_clean(&gpu);
    Ok(())
}
