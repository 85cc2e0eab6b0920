//! Ordering costs nothing on one stream, and keeps the overlap on several.

use cuda_tex::fake::Settings;
use cuda_tex::*;

use crate::kernels::ROW;
use crate::lab::{Lab, image, row};
use crate::support::Outcome;

#[test]
fn a_launch_on_one_stream_makes_two_driver_calls_even_beside_other_streams() -> Outcome {
    let lab = Lab::fake(Settings::new());
    let (stream, kernels, _other) = (&lab.stream, &lab.kernels, lab.context.stream()?);
    let texture = image(stream, 7)?.texture(Sampler::point())?;
    kernels.bind(stream, &texture)?;
    let mut out = row(stream, 0)?;
    let before = lab.spy().driver_calls();
    for _ in 0..3 {
        kernels.fetch(stream, &texture, &mut out)?;
        kernels.fetch_bound(stream, &mut out)?;
    }
    assert_eq!(lab.spy().driver_calls() - before, 6 * 2);
    Ok(())
}

#[test]
fn one_stream_needs_no_events() -> Outcome {
    let lab = Lab::fake(Settings::new());
    let (stream, kernels) = (&lab.stream, &lab.kernels);
    drop(lab.context.stream()?);
    for value in 0..3 {
        let (mut out, texture) =
            (row(stream, 0)?, image(stream, value)?.texture(Sampler::point())?);
        kernels.offset.write(stream, &[value])?;
        kernels.fetch(stream, &texture, &mut out)?;
        stream.copy(&out, &mut row(stream, 0)?)?;
        assert_eq!(out.to_vec(stream)?, [value; ROW]);
    }
    assert_eq!(lab.spy().calls_to("cuEventRecord"), 0);
    Ok(())
}

#[test]
fn a_kernel_waits_for_its_own_upload_and_not_for_the_next() -> Outcome {
    let lab = Lab::fake(Settings::new());
    let (upload, compute) = (&lab.stream, &lab.context.stream()?);
    let pinned = Pinned::from_slice(&lab.context, &[7; ROW])?;
    let (mut this, mut next, mut out) = (row(upload, 0)?, row(upload, 0)?, row(upload, 0)?);
    upload.copy(&pinned, &mut this)?;
    upload.copy(&pinned, &mut next)?;
    lab.kernels.add(compute, &this, &mut out)?;
    assert_eq!(out.to_vec(compute)?, [7; ROW]);
    assert_eq!(lab.spy().pending_work(), 1);
    Ok(())
}

#[test]
fn memory_that_changes_streams_is_handed_over_at_its_last_use() -> Outcome {
    let lab = Lab::fake(Settings::new());
    let (upload, compute) = (&lab.stream, &lab.context.stream()?);
    let (mut frame, mut out) = (row(upload, 1)?, row(compute, 0)?);
    lab.kernels.add(compute, &frame, &mut out)?;
    frame.fill(upload, 2)?;

    lab.kernels.add(compute, &frame, &mut out)?;
    lab.hold(compute)?;
    frame.fill(upload, 3)?;
    upload.synchronize()?;
    assert_eq!(lab.spy().pending_work(), 1, "the upload waited too long");
    assert_eq!(out.to_vec(compute)?, [2; ROW]);
    Ok(())
}

#[test]
fn memory_that_streams_only_read_is_waited_for_once() -> Outcome {
    let lab = Lab::fake(Settings::new());
    let [first, second, reader] = [(); 3].map(|()| lab.context.stream().unwrap());
    let (tables, mut out) = ([row(&first, 7)?, row(&second, 8)?], row(&reader, 0)?);
    let mut read = || {
        let mut twice = tables.iter().chain(&tables);
        twice.try_for_each(|table| lab.kernels.add(&reader, table, &mut out))
    };
    assert_eq!(lab.calls("cuStreamWaitEvent", &mut read), 2);
    assert_eq!(lab.calls("cuEventRecord", &mut read), 0);
    Ok(())
}

#[test]
fn work_that_the_host_has_waited_for_is_not_waited_for_again() -> Outcome {
    let lab = Lab::fake(Settings::new());
    let (first, second) = (&lab.stream, &lab.context.stream()?);
    let mut pinned = Pinned::zeroed(&lab.context, ROW)?;
    type Wait<'a> = &'a mut dyn FnMut(&Buffer<u32>) -> Result<()>;
    let mut waits: [Wait<'_>; 4] = [
        &mut |_| first.synchronize(),
        &mut |_| first.record()?.synchronize(),
        &mut |_| lab.context.synchronize(),
        &mut |buffer| {
            first.copy(buffer, &mut pinned)?;
            pinned.lock().map(drop)
        },
    ];
    for wait in &mut waits {
        let (mut buffer, from) = (row(first, 7)?, row(second, 8)?);
        wait(&buffer)?;
        let mut write = || lab.kernels.add(second, &from, &mut buffer);
        assert_eq!(lab.calls("cuStreamWaitEvent", &mut write), 0);
        assert_eq!(lab.calls("cuEventRecord", &mut write), 0);
    }
    Ok(())
}

#[test]
fn a_stream_keeps_few_events_and_reuses_finished_ones() -> Outcome {
    let lab = Lab::fake(Settings::new());
    let (stream, _other) = (&lab.stream, lab.context.stream()?);
    let mut buffer = row(stream, 0)?;
    let waited = || {
        (0..5).try_for_each(|value| stream.synchronize().and_then(|()| buffer.fill(stream, value)))
    };
    assert_eq!(lab.calls("cuEventCreate", waited), 0);
    (0..40).try_for_each(|value| buffer.fill(stream, value))?;
    assert_eq!(lab.spy().calls_to("cuEventCreate"), 32);
    Ok(())
}

/// The built-in kernels are loaded first, since loading any module waits for the device.
#[test]
fn copies_fills_and_creations_return_at_once() -> Outcome {
    let lab = Lab::new();
    let (stream, context) = (&lab.stream, &lab.context);
    let extent = [ROW, 3];
    let (array, rows) =
        (Array::<u32, 2>::zeroed(stream, extent)?, Pitched::<u32, 2>::zeroed(stream, extent)?);
    let mut pinned = [(); 2].map(|()| Pinned::<u32>::zeroed(context, 3 * ROW).unwrap());
    let [from, to] = &mut pinned;
    Buffer::from_slice(stream, &[7_u32; ROW])?;
    Array::<u32, 2>::zeroed(stream, [64, 32])?;

    let mut waited = Vec::new();
    let mut check = |what, action: &mut dyn FnMut() -> Result<()>| {
        stream.synchronize()?;
        lab.hold(stream)?;
        let end = stream.record()?;
        action()?;
        waited.extend(end.is_finished()?.then_some(what));
        Result::<()>::Ok(())
    };
    check("array to rows", &mut || {
        stream.copy(&array, &mut Pitched::<_, 2>::zeroed(stream, extent)?)
    })?;
    check("rows to array", &mut || {
        stream.copy(&rows, &mut Array::<_, 2>::zeroed(stream, extent)?)
    })?;
    check("rows to pinned", &mut || stream.copy(&rows, &mut to.view_mut(extent)?))?;
    check("array to pinned", &mut || stream.copy(&array, &mut to.view_mut(extent)?))?;
    check("pinned to buffer", &mut || stream.copy(from, &mut Buffer::zeroed(stream, 3 * ROW)?))?;
    check("pinned to pinned", &mut || stream.copy(from, to))?;
    check("fill of pinned", &mut || to.fill(stream, 0x0102_0304))?;
    check("small upload", &mut || Buffer::from_slice(stream, &[7_u32; ROW]).map(drop))?;
    check("volume", &mut || Array::<u32, 3>::zeroed(stream, [ROW, 3, 2]).map(drop))?;
    check("texture", &mut || rows.texture(Sampler::point()).map(drop))?;
    assert_eq!(waited, [""; 0]);
    Ok(())
}

#[test]
fn one_wait_serves_all_the_work_that_its_event_follows() -> Outcome {
    let lab = Lab::fake(Settings::new());
    let (writer, reader) = (&lab.stream, &lab.context.stream()?);
    let (from, mut out) = (row(writer, 7)?, row(reader, 0)?);
    let mut sums = [row(writer, 0)?, row(writer, 0)?];
    sums.iter_mut().try_for_each(|sum| lab.kernels.add(writer, &from, sum))?;
    let read = || sums.iter().try_for_each(|sum| lab.kernels.add(reader, sum, &mut out));
    assert_eq!(lab.calls("cuStreamWaitEvent", read), 1);
    Ok(())
}
