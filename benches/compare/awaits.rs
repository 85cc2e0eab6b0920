//! How soon an awaited event wakes its task, and what a stream's priority buys.

use std::ptr;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::mpsc;
use std::time::Instant;

use cuda_tex::sys::*;
use cuda_tex::{Buffer, Grid};

use crate::bare::{self, cu};
use crate::table::{Row, Sample};
use crate::{Bench, Outcome};

pub fn rows(bench: &Bench) -> Outcome {
    for (micros, rounds) in [(100, 1000), (5000, 100)] {
        wake(bench, micros, rounds)?;
    }
    priorities(bench)
}

/// The kernel's last act is a write to pinned memory, which a thread watches for. The time runs from
/// there until the task goes on, or for the driver until `cuEventSynchronize` returns.
fn wake(bench: &Bench, micros: u64, rounds: u32) -> Outcome {
    let name = format!("await: wake after a kernel of {micros} µs");
    if !bench.table.wants(&name) {
        return Ok(());
    }
    let (stream, digest) = (&bench.stream, bench.module.kernel("digest")?);
    let runtime = tokio::runtime::Builder::new_current_thread().build()?;
    let (one, mut host) = (Buffer::from_slice(stream, &[1_u32])?, ptr::null_mut());
    cu!(bench, cuMemHostAlloc(&mut host, 4, 0));
    // SAFETY: it is a word that is freed only after its last use, and is set before it is read.
    let ended = unsafe { AtomicU32::from_ptr(host.cast()) };
    ended.store(0, Relaxed);

    let mut samples = [vec![], vec![]];
    std::thread::scope(|scope| -> Outcome {
        let (seen, times) = mpsc::channel();
        scope.spawn(move || {
            for round in 0..2 * rounds {
                while ended.load(Relaxed) <= round {}
                let _ = seen.send(Instant::now());
            }
        });
        let timed = (0..2 * rounds as usize).try_for_each(|round| {
            let way = round % 2;
            bare::launch(&digest, stream, 1, [one.raw(), host.addr() as u64, 1000 * micros])?;
            let event = stream.record()?;
            match way {
                0 => runtime.block_on((&event).into_future())?,
                _ => cu!(bench, cuEventSynchronize(event.raw())),
            }
            let wall = Instant::now().saturating_duration_since(times.recv()?);
            samples[way].push(Sample { wall, cpu: None });
            Ok(())
        });
        // After a failure, this ends the watching thread.
        ended.store(u32::MAX / 2, Relaxed);
        timed
    })?;
    cu!(bench, cuMemFreeHost(host));

    let row = |name| Row { goals: [0.0; 2], ..Row::new(name) };
    bench.table.report(&row(name.clone()), [&samples[0], &samples[1], &[]]);
    let [ours, driver] = samples.map(|mut all| {
        all.sort_by_key(|it| it.wall);
        [all[all.len() * 99 / 100 - 1]]
    });
    bench.table.report(&row(format!("{name}: 99th percentile")), [&ours, &driver, &[]]);
    Ok(())
}

fn priorities(bench: &Bench) -> Outcome {
    let (context, add) = (&bench.context, bench.module.kernel("add")?);
    let most_urgent = *context.stream_priorities()?.start();
    crate::calls::repeated(
        bench,
        Row { repeats: 20, ..Row::new("priority: create and drop a stream") },
        &mut || Ok(context.stream_with_priority(most_urgent).map(drop)?),
        &mut || {
            let (mut raw, flags) = (ptr::null_mut(), CU_STREAM_NON_BLOCKING.0);
            cu!(bench, cuStreamCreateWithPriority(&mut raw, flags, most_urgent));
            Ok(cu!(bench, cuStreamDestroy(raw)))
        },
        None,
    )?;

    // One small kernel and a wait for it, while another stream's blocks fill the device.
    let (digest, urgent) =
        (bench.module.kernel("digest")?, context.stream_with_priority(most_urgent)?);
    let (plain, zeros) = (context.stream()?, Buffer::<f32>::zeroed(&bench.stream, 32)?);
    let (zero, mut total) = (Buffer::<u32>::zeroed(&plain, 1)?, Buffer::<u32>::zeroed(&plain, 1)?);
    let mut sum = Buffer::<f32>::zeroed(&plain, 32)?;
    for blocks in [10, 20_000] {
        let name = |stream| format!("priority: {stream} launch and wait beside {blocks} blocks");
        for (name, stream) in [(name("urgent"), &urgent), (name("plain"), &plain)] {
            let mut samples = [vec![], vec![]];
            for way in (0..60).map(|round| round % 2).filter(|_| bench.table.wants(&name)) {
                let grid = Grid::cover([blocks * 1024], [1024]);
                // SAFETY: every thread adds 0 to `total`, which nothing reads.
                unsafe { digest.launch(&bench.stream, grid, (&zero, &mut total, 20_000)) }?;
                let mut work = || {
                    if way == 0 {
                        // SAFETY: it writes the 32 elements of `sum`.
                        unsafe {
                            add.launch(
                                stream,
                                Grid::cover([32], [32]),
                                (&zeros, &zeros, &mut sum, 32),
                            )
                        }?;
                        return Ok(stream.synchronize()?);
                    }
                    bare::launch(&add, stream, 32, [zeros.raw(), zeros.raw(), sum.raw(), 32])?;
                    Ok(cu!(bench, cuStreamSynchronize(stream.raw())))
                };
                samples[way].push(Sample::of(&mut work, false)?);
                bare::wait(bench)?;
            }
            if !samples[0].is_empty() {
                bench.table.report(&Row::new(name), [&samples[0], &samples[1], &[]]);
            }
        }
    }
    Ok(())
}
