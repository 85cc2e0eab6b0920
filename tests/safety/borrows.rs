//! A call that borrows host memory has finished with it when it returns.

use cuda_tex::fake::Settings;
use cuda_tex::sys::CUDA_ERROR_OPERATING_SYSTEM as FAILURE;
use cuda_tex::*;

use crate::kernels::ROW;
use crate::lab::{Lab, in_child, row};
use crate::support::{Outcome, refused};

/// Turns staging off, so that the driver itself is given the borrowed memory.
fn unstaged(lab: Lab) -> Result<Lab> {
    let budget = Budget { staging_bytes: 0, ..Budget::default() };
    lab.context.set_budget(budget).map(|()| lab)
}

/// The wait after a copy is the second: the first is for the work before it.
fn fail_the_closing_wait(lab: &Lab) {
    lab.spy().fail_function("cuStreamSynchronize", 2, FAILURE);
}

/// A driver need not have read or written a slice when an asynchronous copy returns, and does not
/// if the slice lies in pinned memory.
#[test]
fn a_slice_may_be_changed_or_read_as_soon_as_its_copy_returns() -> Outcome {
    for staged in [true, false] {
        let lab = if staged { Lab::new() } else { unstaged(Lab::new())? };
        let (stream, mut pinned) = (&lab.stream, Pinned::from_slice(&lab.context, &[7; ROW])?);
        let (mut buffer, mut plain, mut locked) = (row(stream, 0)?, [7; ROW], pinned.lock_mut()?);
        for slice in [&mut plain[..], &mut locked[..]] {
            lab.hold(stream)?;
            buffer.write(stream, slice)?;
            slice.fill(9);
            lab.hold(stream)?;
            buffer.read(stream, slice)?;
            assert_eq!(slice, [7; ROW]);
        }
        lab.context.set_budget(Budget::default())?;
    }
    Ok(())
}

#[test]
fn a_copy_that_fails_half_way_leaves_nothing_queued() -> Outcome {
    // Rows this far apart take a driver call each.
    let narrow = Settings::new().attribute(sys::CU_DEVICE_ATTRIBUTE_MAX_PITCH, 256);
    let lab = unstaged(Lab::fake(narrow))?;
    let rows = Pitched::<u32, 2>::zeroed(&lab.stream, [ROW, 3])?;
    lab.spy().fail_function("cuMemcpy3DAsync", 2, FAILURE);
    refused(rows.to_vec(&lab.stream), &["cuMemcpy3DAsync"]);
    assert_eq!(lab.spy().pending_work(), 0);
    Ok(())
}

#[test]
fn if_the_streams_wait_fails_the_context_is_waited_for() -> Outcome {
    let lab = unstaged(Lab::fake(Settings::new()))?;
    let buffer = row(&lab.stream, 7)?;
    fail_the_closing_wait(&lab);
    refused(buffer.to_vec(&lab.stream), &["cuStreamSynchronize"]);
    assert_eq!(lab.spy().pending_work(), 0);
    Ok(())
}

#[test]
fn if_its_wait_fails_pinned_memory_stays_the_gpus() -> Outcome {
    let lab = Lab::fake(Settings::new());
    let mut pinned = Pinned::<u32>::zeroed(&lab.context, ROW)?;
    pinned.fill(&lab.stream, 7)?;
    lab.spy().fail_function("cuEventSynchronize", 1, FAILURE);
    refused(pinned.lock_mut(), &["cuEventSynchronize"]);
    pinned.fill(&lab.stream, 8)?;
    assert_eq!(*pinned.lock()?, [8; ROW]);
    Ok(())
}

#[test]
fn the_host_reads_pinned_memory_beside_the_gpu_and_writes_it_alone() -> Outcome {
    let lab = Lab::new();
    let (stream, mut pinned) = (&lab.stream, Pinned::from_slice(&lab.context, &[7; ROW])?);
    let mut buffer = row(stream, 0)?;
    lab.hold(stream)?;
    stream.copy(&pinned, &mut buffer)?;
    assert_eq!(*lab.without_waiting(stream, || pinned.lock())?, [7; ROW]);
    pinned.lock_mut()?.fill(9);
    assert_eq!(buffer.to_vec(stream)?, [7; ROW]);

    // One reader's guard does not end another's loan.
    let (kept, ended) = (pinned.lock()?, pinned.lock()?);
    drop(ended);
    std::mem::forget(kept);
    refused(pinned.fill(stream, 0), &["host is using"]);
    Ok(())
}

#[test]
#[cfg_attr(miri, ignore = "starts a process")]
fn if_every_wait_fails_the_process_aborts() {
    let child = in_child(|| {
        let lab = unstaged(Lab::fake(Settings::new()))?;
        let buffer = row(&lab.stream, 7)?;
        fail_the_closing_wait(&lab);
        for wait in ["cuEventSynchronize", "cuCtxSynchronize"] {
            lab.spy().fail_always(wait, FAILURE);
        }
        let _ = buffer.to_vec(&lab.stream);
        std::process::exit(0)
    });
    let child = child.expect("the child ends inside its body");
    let stderr = String::from_utf8_lossy(&child.stderr);
    assert!(stderr.contains("cannot be waited for"), "{child:?}");
    assert!(!child.status.success() && !stderr.contains("panicked"));
}
