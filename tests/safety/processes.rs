//! What other code can do to the whole process: a reset, a fork, a limit, and waits that all fail.

#![cfg(not(miri))]

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use cuda_tex::sys::{CUevent, CUresult, CUstream};
use cuda_tex::*;

use crate::drops::busy_owners_with;
use crate::kernels::{Kernels, ROW};
use crate::lab::{assert_quiet, driver, image, in_child, row};
use crate::support::refused;

/// Large enough for the staging threads.
const LARGE: usize = 3 << 20;

/// One of everything, with a spare of each kind and the staging memory in place.
struct Owners {
    context: Context,
    stream: Stream,
    kernels: Kernels,
    large: Buffer<u8>,
    small: Buffer<u32>,
    array: Array<u32, 2>,
    pinned: Pinned<u32>,
    event: Event,
    graph: Graph,
    _others: Vec<Box<dyn std::any::Any>>,
}

impl Owners {
    fn new(driver: &sys::Driver, has_mipmap: bool) -> Result<Self> {
        let context = Context::with_driver(driver.clone(), 0)?;
        let (stream, kernels) = (context.stream()?, Kernels::load(&context)?);
        // An upload that would have to wait gets its ring at once.
        kernels.linger(&stream, std::time::Duration::from_millis(20))?;
        let (large, mut small) = (Buffer::from_slice(&stream, &vec![7; LARGE])?, row(&stream, 7)?);
        let (array, pinned) = (image(&stream, 7)?, Pinned::zeroed(&context, ROW)?);
        drop((
            image(&stream, 7)?,
            Pinned::<u32>::zeroed(&context, ROW)?,
            array.texture(Sampler::point())?,
        ));
        let (event, graph) = (stream.record()?, context.capture(|stream| small.fill(stream, 1))?);
        let _others = busy_owners_with(&context, &stream, has_mipmap)?;
        Ok(Self { context, stream, kernels, large, small, array, pinned, event, graph, _others })
    }

    /// Asserts that call `first`, and then every call, gives an error with `why` in it.
    fn assert_all_refused(&mut self, first: usize, why: &str) {
        let calls: [fn(&mut Self) -> Result<()>; CALLS] = [
            |it| it.large.write(&it.stream, &vec![8; LARGE]),
            |it| it.array.write(&it.stream, &[8; 3 * ROW]),
            |it| it.pinned.lock().map(drop),
            |it| Pinned::<u32>::zeroed(&it.context, ROW).map(drop),
            |it| it.array.texture(Sampler::point()).map(drop),
            |it| it.context.trim(),
            |it| it.small.write(&it.stream, &[8; ROW]),
            |it| it.large.to_vec(&it.stream).map(drop),
            |it| it.small.fill(&it.stream, 8),
            |it| it.kernels.add(&it.stream, &it.pinned, &mut it.small),
            |it| it.kernels.module.unbind(&it.stream, "bound"),
            |it| it.kernels.module.kernel("insist").map(drop),
            |it| it.kernels.add.attributes().map(drop),
            |it| it.graph.launch(&it.stream),
            |it| it.stream.external((&it.small,), |_| ()),
            |it| it.event.synchronize(),
            |it| it.stream.wait(&it.event),
            |it| it.stream.synchronize(),
            |it| image(&it.stream, 8).map(drop),
            |it| it.context.stream().map(drop),
            |it| it.context.capture(|_| Ok(())).map(drop),
            |it| it.context.synchronize(),
        ];
        for call in calls.iter().cycle().skip(first).take(CALLS) {
            refused(call(self), &[why]);
        }
    }
}

const CALLS: usize = 22;

fn reset(driver: &sys::Driver) {
    // SAFETY: no call is running, and no guard of pinned memory is held.
    assert_eq!(unsafe { driver.cuDevicePrimaryCtxReset(0) }, Ok(sys::CUDA_SUCCESS));
}

#[test]
fn after_a_reset_old_owners_give_errors_and_a_new_context_works() {
    assert_quiet(in_child(|| {
        let driver = driver();
        // The first call is the one that must notice. A GPU takes a second for each reset.
        for first in 0..if crate::support::on_gpu() { 6 } else { CALLS } {
            let mut old = Owners::new(&driver, first == 0)?;
            reset(&driver);
            let renewed = (first % 2 == 0).then(|| Context::with_driver(driver.clone(), 0));
            old.assert_all_refused(first, "reset device 0");

            let stream =
                renewed.unwrap_or_else(|| Context::with_driver(driver.clone(), 0))?.stream()?;
            let mut new = row(&stream, 9)?;
            refused(stream.copy(&old.small, &mut new), &["reset"]);
            refused(stream.copy(&old.pinned, &mut new), &["reset"]);
            refused(stream.wait(&old.event), &["reset"]);
            drop(old);
            assert_eq!(new.to_vec(&stream)?, [9; ROW]);
            // The first reset ended one, which only the real driver cannot survive.
            match mipmap(&stream) {
                made if crate::support::on_gpu() => {
                    drop(refused(made, &["a reset", "new process"]))
                }
                made => drop(made?),
            }
        }
        Ok(())
    }));
}

fn mipmap(stream: &Stream) -> Result<Mipmapped<Array<u8, 2>>> {
    Mipmapped::zeroed(stream, [8, 8], 2)
}

#[test]
fn mipmaps_can_be_made_after_a_reset_that_was_prepared_as_advised() {
    assert_quiet(in_child(|| {
        let driver = driver();
        let old = Context::with_driver(driver.clone(), 0)?;
        drop(mipmap(&old.stream()?)?.texture(Sampler::trilinear().unit_float())?);
        old.trim()?;
        reset(&driver);
        let stream = Context::with_driver(driver, 0)?.stream()?;
        assert_eq!(mipmap(&stream)?.level(1)?.to_vec(&stream)?, [0; 16]);
        Ok(())
    }));
}

#[test]
fn pool_memory_outlasts_a_reset_and_is_freed_by_its_drop() {
    assert_quiet(in_child(|| {
        let driver = driver();
        let stream = Context::with_driver(driver.clone(), 0)?.stream()?;
        // SAFETY: it is never read.
        let old = unsafe { Buffer::<u8>::uninit(&stream, 1 << 30) }?;
        reset(&driver);
        let new = Context::with_driver(driver, 0)?;
        let free_bytes = new.free_bytes()?;
        drop(old);
        assert!(new.free_bytes()? >= free_bytes + (1 << 30) - (32 << 20));
        Ok(())
    }));
}

#[test]
#[cfg(unix)]
fn a_forked_child_gets_errors_and_drops_quietly_and_its_parent_goes_on() {
    assert_quiet(in_child(|| {
        let driver = driver();
        let mut owners = Owners::new(&driver, true)?;
        // SAFETY: the child only makes calls that must fail at once, and then exits.
        let (child, mut status) = (unsafe { libc::fork() }, -1);
        if child == 0 {
            let passed = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
                owners.assert_all_refused(0, "fork");
                refused(Context::with_driver(driver, 0), &["fork"]);
                drop(owners);
            }));
            // SAFETY: it ends the process.
            unsafe { libc::_exit(passed.is_err().into()) };
        }
        // SAFETY: it writes one local.
        assert_eq!((unsafe { libc::waitpid(child, &mut status, 0) }, status), (child, 0));
        assert!(owners.large.to_vec(&owners.stream)? == vec![7; LARGE]);
        Ok(())
    }));
}

static FAILURE: AtomicU32 = AtomicU32::new(0);

extern "C" fn failing_wait<T>(_: T) -> CUresult {
    CUresult(FAILURE.load(Relaxed))
}

extern "C" fn failing_context_wait() -> CUresult {
    failing_wait(())
}

#[test]
fn when_every_wait_fails_calls_give_errors_and_the_process_lives() {
    assert_quiet(in_child(|| {
        for status in [999, 810, 911, 220] {
            FAILURE.store(status, Relaxed);
            // SAFETY: a wait that reports failure promises nothing.
            let driver = unsafe {
                driver().patched(|table| {
                    table.cuStreamSynchronize = Some(failing_wait::<CUstream>);
                    table.cuEventSynchronize = Some(failing_wait::<CUevent>);
                    table.cuCtxSynchronize = Some(failing_context_wait);
                })
            };
            let context = Context::with_driver(driver, 0)?;
            let (stream, mut pinned) = (context.stream()?, Pinned::<u32>::zeroed(&context, ROW)?);
            let named = [&*status.to_string()];
            // SAFETY: no copy from it succeeds.
            let mut array = unsafe { Array::<u32, 2>::uninit(&stream, [ROW, 3]) }?;
            // On an idle stream, a small upload is the driver's, and ends in a wait.
            refused(array.write(&stream, &[7; ROW * 3]), &named);
            let buffer = row(&stream, 7)?;
            stream.copy(&buffer, &mut pinned)?;
            refused(stream.synchronize(), &named);
            refused(array.to_vec(&stream), &named);
            refused(pinned.lock(), &named);
            refused(context.synchronize(), &named);
        }
        Ok(())
    }));
}

#[test]
#[cfg(target_os = "linux")]
fn a_context_works_where_there_is_no_room_for_a_pool() {
    assert_quiet(in_child(|| {
        let context = if crate::support::on_gpu() {
            let limit = libc::rlimit { rlim_cur: 32 << 30, rlim_max: 32 << 30 };
            // SAFETY: it reads one local.
            assert_eq!(unsafe { libc::setrlimit(libc::RLIMIT_AS, &limit) }, 0);
            Context::new(0)?
        } else {
            let gpu = crate::lab::machine(fake::Settings::new());
            gpu.fail_always("cuMemPoolCreate", sys::CUDA_ERROR_OUT_OF_MEMORY);
            gpu.context()?
        };
        let stream = context.stream()?;
        let first = row(&stream, 7)?.raw();
        let second = row(&stream, 8)?;
        assert_eq!((second.raw(), second.to_vec(&stream)?), (first, vec![8; ROW]));
        Ok(())
    }));
}

/// Windows runs a thread-local's destructor under a lock that keeps every other thread from ending.
/// Here a signal handler does that to the staging threads.
#[test]
#[cfg(target_os = "linux")]
fn the_last_owner_does_not_wait_for_threads_to_end() {
    static HELD: AtomicU32 = AtomicU32::new(0);
    extern "C" fn hold(_: i32) {
        HELD.fetch_add(1, Relaxed);
        // SAFETY: both may be called in a handler.
        unsafe {
            libc::sleep(10);
            libc::_exit(1)
        }
    }
    assert_quiet(in_child(|| {
        let owners = Owners::new(&driver(), true)?;
        std::thread::sleep(std::time::Duration::from_millis(100));
        let tasks = std::fs::read_dir("/proc/self/task").unwrap().map(|task| task.unwrap().path());
        let is_ours = |task: &std::path::PathBuf| {
            std::fs::read(task.join("comm")).unwrap() == b"cuda-tex copy\n"
        };
        let ours = Vec::from_iter(tasks.filter(is_ours));
        assert_eq!(ours.is_empty(), std::thread::available_parallelism().unwrap().get() == 1);
        for task in &ours {
            let id: i32 = task.file_name().unwrap().to_str().unwrap().parse().unwrap();
            // SAFETY: the handler has the right type, and the thread is one of this process's.
            unsafe {
                libc::signal(libc::SIGUSR1, hold as extern "C" fn(i32) as usize);
                libc::syscall(libc::SYS_tgkill, libc::getpid(), id, libc::SIGUSR1);
            }
        }
        while (HELD.load(Relaxed) as usize) < ours.len() {
            std::thread::yield_now();
        }
        drop(owners);
        std::process::exit(0)
    }));
}
