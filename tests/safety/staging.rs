//! Copies of ordinary host memory pass through pinned rings, which streams and threads share.

use cuda_tex::fake::Settings;
use cuda_tex::*;

use crate::kernels::Kernels;
use crate::lab::{Lab, in_child, machine, rounds};
use crate::support::Outcome;
use crate::threads::race;

/// Rings of 2 and 6 KiB, so that small copies go round them.
pub const TINY_RINGS: Budget =
    Budget { cache_bytes: 1 << 20, staging_bytes: 8 << 10, staging_threads: 7 };

/// Enough for the helper threads to be called.
const LARGE_BYTES: usize = if cfg!(miri) { 9 << 10 } else { 3 << 20 };

/// Uploads slices of up to `most_bytes` on two busy streams, and reads each back on either.
fn upload_and_check(
    context: &Context,
    kernels: &Kernels,
    seed: u64,
    count: usize,
    most_bytes: usize,
) -> Result<()> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let streams = [context.stream()?, context.stream()?];
    // Its period is prime, so no misplaced batch matches.
    let noise = Vec::from_iter((0..4099).map(|_| rng.u8(..))).repeat(most_bytes / 2048 + 1);
    let mut uploads = Vec::new();
    for _ in 0..count {
        let longest = most_bytes >> rng.u8(..6);
        let data = &noise[rng.usize(..most_bytes)..][..rng.usize(1..longest)];
        let (stream, mut brief) = (&streams[rng.usize(..2)], data.to_vec());
        let time = std::time::Duration::from_micros(200);
        kernels.linger(stream, time)?;
        uploads.push((Buffer::from_slice(stream, &brief)?, data));
        brief.fill(0);
    }
    for (buffer, data) in uploads {
        assert!(buffer.to_vec(&streams[rng.usize(..2)])? == data, "seed {seed}");
    }
    Ok(())
}

#[test]
fn no_part_of_a_ring_is_reused_before_its_copy_has_run() -> Outcome {
    let lab = Lab::new();
    lab.context.set_budget(TINY_RINGS)?;
    let checked = (0..rounds(8)).try_for_each(|seed| {
        upload_and_check(&lab.context, &lab.kernels, seed as u64, rounds(40), 3000)
    });
    lab.context.set_budget(Budget::default())?;
    Ok(checked?)
}

#[test]
fn threads_copy_at_once_while_the_rings_and_helpers_are_trimmed() -> Outcome {
    let lab = Lab::new();
    let (context, kernels) = (&lab.context, &lab.kernels);
    race(4, |index| {
        upload_and_check(context, kernels, index as u64, rounds(10), LARGE_BYTES)?;
        context.trim()
    })?;
    Ok(())
}

#[test]
fn a_busy_stream_does_not_hold_up_anothers_copies() -> Outcome {
    let lab = Lab::new();
    let (busy, free) = (&lab.stream, &lab.context.stream()?);
    let mut buffers = [Pitched::zeroed(busy, [50, 2])?, Pitched::zeroed(free, [50, 2])?];
    // The second time round, the rings exist.
    for _ in 0..2 {
        lab.context.synchronize()?;
        lab.hold(busy)?;
        buffers[0].write(busy, &[7_u8; 100])?;
        let end = busy.record()?;
        buffers[1].write(free, &[8; 100])?;
        assert_eq!(buffers[1].to_vec(free)?, [8; 100]);
        assert!(!end.is_finished()?);
    }
    Ok(())
}

#[test]
fn staging_pins_no_more_than_its_budget() -> Outcome {
    let lab = Lab::fake(Settings::new());
    lab.context.set_budget(TINY_RINGS)?;
    let streams = [(); 5].map(|()| lab.context.stream().unwrap());
    let uploads = streams.each_ref().map(|stream| Buffer::from_slice(stream, &[7_u8; 100]));
    assert_eq!(lab.spy().calls_to("cuMemHostAlloc"), 1);
    for buffer in uploads {
        assert_eq!(buffer?.to_vec(&lab.stream)?, [7; 100]);
    }
    lab.context.trim()?;
    assert_eq!(lab.spy().calls_to("cuMemFreeHost"), 1);
    Ok(())
}

#[test]
#[cfg(target_os = "linux")]
#[cfg_attr(miri, ignore = "starts a process")]
fn no_helper_thread_outlives_its_context() {
    let child = in_child(|| {
        let threads = || std::fs::read_dir("/proc/self/task").unwrap().count();
        let (before, cores) = (threads(), std::thread::available_parallelism().unwrap());
        let stream = machine(Settings::new()).context()?.stream()?;
        Buffer::from_slice(&stream, &vec![7_u8; LARGE_BYTES])?;
        assert_eq!(threads() - before, (cores.get() - 1).min(11));
        drop(stream);
        // A thread that has been joined stays listed for a moment.
        let pause = || std::thread::sleep(std::time::Duration::from_millis(1));
        assert!((0..5000).inspect(|_| pause()).any(|_| threads() == before));
        Ok(())
    });
    assert!(child.as_ref().is_none_or(|child| child.status.success()), "{child:?}");
}

#[test]
#[cfg(target_os = "linux")]
#[cfg_attr(miri, ignore = "starts a process")]
fn a_first_copy_from_a_pinned_thread_does_not_pin_the_helpers() {
    let cores = |task: &std::path::Path| {
        let status = std::fs::read_to_string(task.join("status")).unwrap_or_default();
        status.lines().find(|line| line.starts_with("Cpus_allowed:")).map(str::to_owned)
    };
    let child = in_child(|| {
        let stream = machine(Settings::new()).context()?.stream()?;
        let upload = || {
            // SAFETY: zeros are an empty set, and the call reads the size that it is given.
            unsafe {
                let mut one = std::mem::zeroed();
                libc::CPU_SET(libc::sched_getcpu() as usize, &mut one);
                assert_eq!(libc::sched_setaffinity(0, size_of_val(&one), &one), 0);
            }
            Buffer::from_slice(&stream, &vec![7_u8; 11 * LARGE_BYTES]).map(drop)
        };
        let tasks = || {
            Vec::from_iter(
                std::fs::read_dir("/proc/self/task").unwrap().map(|it| it.unwrap().path()),
            )
        };
        let before = tasks();
        let (uploader, helpers) = std::thread::scope(|scope| {
            let run = || {
                upload().map(|()| (std::fs::canonicalize("/proc/thread-self").unwrap(), tasks()))
            };
            scope.spawn(run).join().unwrap()
        })?;
        let is_new = |task: &&std::path::PathBuf| {
            !before.contains(task) && task.file_name() != uploader.file_name()
        };
        let allowed = Vec::from_iter(helpers.iter().filter(is_new).filter_map(|task| cores(task)));
        let count = (std::thread::available_parallelism().unwrap().get() - 1).min(11);
        assert_eq!(allowed, vec![cores("/proc/self".as_ref()).unwrap(); count]);
        Ok(())
    });
    assert!(child.as_ref().is_none_or(|child| child.status.success()), "{child:?}");
}

#[test]
fn a_full_ring_waits_for_its_oldest_copies_and_not_for_all() -> Outcome {
    let lab = Lab::fake(Settings::new());
    lab.context.set_budget(TINY_RINGS)?;
    let mut buffer = Buffer::zeroed(&lab.stream, 200)?;
    // Each takes one of the eight slots.
    (0..9).try_for_each(|value| buffer.write(&lab.stream, &[value as u8; 200]))?;
    assert!((2..9).contains(&lab.spy().pending_work()));
    Ok(())
}
