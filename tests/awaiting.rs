//! Awaiting events, and stream priorities: on the fake or on a GPU.

#![allow(dead_code, reason = "it uses a part of what the safety tests and the example bring")]

#[path = "safety/kernels.rs"]
mod kernels;
#[path = "safety/lab.rs"]
mod lab;
mod support;
#[path = "../examples/tokio_download.rs"]
mod tokio_download;

use std::pin::Pin;
use std::sync::{Arc, Mutex, mpsc};
use std::task::{self, Poll, Wake, Waker};
use std::time::Duration;
use std::{ptr, thread};

use cuda_tex::fake::{Hold, Settings};
use cuda_tex::*;
use kernels::{Kernels, ROW};
use lab::{Lab, assert_clean, machine, rounds, row};
use support::{Outcome, refused};

/// Only a test that has failed waits this long.
const NEVER: Duration = Duration::from_secs(if cfg!(miri) { 3600 } else { 30 });

/// A waker that runs a closure.
struct OnWake<F>(Mutex<Option<F>>);

impl<F: FnOnce() + Send + 'static> Wake for OnWake<F> {
    fn wake(self: Arc<Self>) {
        let action = self.0.lock().unwrap().take();
        action.into_iter().for_each(|action| action());
    }
}

/// A future that is polled by hand.
struct Task {
    future: EventFuture,
    woken: mpsc::Receiver<()>,
}

fn poll(future: &mut EventFuture, on_wake: impl FnOnce() + Send + 'static) -> Poll<Result<()>> {
    let waker = Waker::from(Arc::new(OnWake(Mutex::new(Some(on_wake)))));
    Pin::new(future).poll(&mut task::Context::from_waker(&waker))
}

impl Task {
    /// Polls an event that must not have been reached yet.
    #[track_caller]
    fn start(event: impl IntoFuture<IntoFuture = EventFuture>) -> Self {
        let (mut future, (wake, woken)) = (event.into_future(), mpsc::channel());
        assert!(poll(&mut future, move || _ = wake.send(())).is_pending());
        Self { future, woken }
    }

    /// Waits to be woken, after which one poll must be enough.
    #[track_caller]
    fn finish(mut self) -> Result<()> {
        self.woken.recv_timeout(NEVER).expect("it is woken");
        let Poll::Ready(outcome) = poll(&mut self.future, || ()) else { panic!("woken early") };
        outcome
    }
}

fn block_on<T>(future: impl IntoFuture<Output = T>) -> T {
    tokio::runtime::Builder::new_current_thread().build().unwrap().block_on(future.into_future())
}

/// Keeps what is queued next on the lab's stream pending: until the result is dropped on the fake,
/// and for a while on a GPU.
fn stall(lab: &Lab) -> Result<Option<Hold>> {
    lab.hold(&lab.stream).map(|()| lab.as_fake().map(fake::Gpu::hold))
}

#[test]
fn the_example_downloads_on_tokio() -> Outcome {
    tokio_download::run(&Lab::new().stream)
}

#[test]
fn a_download_leaves_the_executor_free() -> Outcome {
    let lab = Lab::new();
    let (frame, mut host) = (row(&lab.stream, 7)?, Pinned::zeroed(&lab.context, ROW)?);
    let (hold, end) = (stall(&lab)?, lab.stream.record()?);
    block_on(async {
        // The runtime has one thread, so this runs only if the download yields it.
        let other = tokio::spawn(async move { (end.is_finished(), drop(hold)).0 });
        assert_eq!(tokio_download::download(&lab.stream, &frame, &mut host).await?, 7);
        assert!(other.is_finished() && !other.await??);
        Ok(())
    })
}

#[test]
fn finished_work_is_ready_at_once_and_can_still_be_timed() -> Outcome {
    let lab = Lab::new();
    let (start, end) = (lab.stream.record()?, lab.stream.record()?);
    lab.stream.synchronize()?;
    assert!(matches!(poll(&mut (&end).into_future(), || ()), Poll::Ready(Ok(()))));
    Ok(end.since(&start).map(drop)?)
}

#[test]
fn a_pending_future_asks_the_driver_nothing_more() -> Outcome {
    let lab = Lab::fake(Settings::new());
    let (hold, task) = (stall(&lab)?, Task::start(lab.stream.record()?));
    assert!(task.woken.recv_timeout(Duration::from_millis(20)).is_err());
    drop(hold);
    task.finish()?;
    assert_eq!(["cuEventQuery", "cuEventSynchronize"].map(|it| lab.spy().calls_to(it)), [2, 1]);
    Ok(())
}

#[test]
fn it_waits_for_no_later_work() -> Outcome {
    let lab = Lab::new();
    let (hold, task) = (stall(&lab)?, Task::start(lab.stream.record()?));
    Ok(lab.ahead_of_later_work(&lab.stream, || (drop(hold), task.finish()).1)?)
}

#[test]
fn it_waits_for_no_other_awaited_event() -> Outcome {
    let lab = Lab::new();
    for other in [&lab.stream, &lab.context.stream()?] {
        let (hold, early) = (stall(&lab)?, lab.stream.record()?);
        lab.kernels.linger(other, Duration::from_millis(200))?;
        let late = other.record()?;
        // The later one is awaited first, and a thread has time to start waiting for it.
        let late_task = Task::start(&late);
        thread::sleep(Duration::from_millis(5));
        let early_task = Task::start(&early);
        // On the fake, this runs the earlier work alone.
        early.synchronize()?;
        early_task.finish()?;
        assert!(!late.is_finished()?);
        drop(hold);
        late_task.finish()?;
    }
    Ok(())
}

#[test]
fn many_futures_of_a_stream_share_one_thread() -> Outcome {
    let lab = Lab::new();
    let (hold, (wake, woken)) = (stall(&lab)?, mpsc::channel());
    let events = Result::<Vec<_>>::from_iter((0..rounds(100)).map(|_| lab.stream.record()))?;
    let mut futures = Vec::from_iter(events.iter().rev().chain(&events).map(<&Event>::into_future));
    for future in &mut futures {
        let wake = wake.clone();
        assert!(poll(future, move || _ = wake.send(thread::current().id())).is_pending());
    }
    drop(hold);
    let threads = Vec::from_iter(futures.iter().map(|_| woken.recv_timeout(NEVER).unwrap()));
    assert!(threads.iter().all(|&id| id == threads[0]));
    Ok(futures.into_iter().try_for_each(block_on)?)
}

#[test]
fn only_the_latest_waker_is_woken_and_on_any_thread() -> Outcome {
    let lab = Lab::new();
    let (hold, first) = (stall(&lab)?, Task::start(lab.stream.record()?));
    let second = thread::spawn(move || Task::start(first.future)).join().unwrap();
    assert_eq!(first.woken.try_recv(), Err(mpsc::TryRecvError::Disconnected));
    drop(hold);
    Ok(second.finish()?)
}

#[test]
fn threads_await_while_others_drop_and_synchronize() {
    let lab = Lab::new();
    thread::scope(|scope| {
        for seed in 0..3 {
            let (lab, mut rng) = (&lab, fastrand::Rng::with_seed(seed));
            scope.spawn(move || {
                for value in 0..rounds(200) as u32 {
                    let _work = row(&lab.stream, value).unwrap();
                    let event = lab.stream.record().unwrap();
                    match rng.u8(..8) {
                        0 => lab.context.synchronize().unwrap(),
                        1 | 2 => drop(poll(&mut event.into_future(), || ())),
                        _ => assert!(block_on(&event).and_then(|()| event.is_finished()).unwrap()),
                    }
                }
            });
        }
    });
}

#[test]
fn a_dropped_future_lets_go_of_its_waker_and_leaves_nothing_behind() -> Outcome {
    let gpu = machine(Settings::new());
    let (stream, hold) = (gpu.context()?.stream()?, gpu.hold());
    let Task { future, woken } = Task::start(stream.record()?);
    thread::sleep(Duration::from_millis(5));
    drop(future);
    assert_eq!(woken.try_recv(), Err(mpsc::TryRecvError::Disconnected));
    drop(stream);
    assert_clean(&gpu);
    drop(hold);
    Ok(())
}

#[test]
fn a_future_may_be_the_last_owner_and_be_dropped_by_its_waker() -> Outcome {
    let gpu = machine(Settings::new());
    let (stream, hold) = (gpu.context()?.stream()?, gpu.hold());
    let (slot, (done, is_done)) = (Arc::new(Mutex::new(None)), mpsc::channel());
    let (mut future, in_waker) =
        (row(&stream, 1).and(stream.record())?.into_future(), slot.clone());
    let on_wake = move || {
        *in_waker.lock().unwrap() = None;
        done.send(()).unwrap();
    };
    assert!(poll(&mut future, on_wake).is_pending());
    *slot.lock().unwrap() = Some(future);
    drop((stream, hold));
    is_done.recv_timeout(NEVER)?;
    assert_clean(&gpu);
    Ok(())
}

#[test]
fn a_forgotten_future_holds_nothing_up() -> Outcome {
    let lab = Lab::new();
    let mut buffer = row(&lab.stream, 0)?;
    // It is never polled or dropped while the others run, which is all that forgetting does.
    let (hold, forgotten) = (stall(&lab)?, Task::start(lab.stream.record()?));
    buffer.fill(&lab.stream, 3)?;
    let later = Task::start(lab.stream.record()?);
    drop(hold);
    later.finish()?;
    lab.context.trim()?;
    assert_eq!(buffer.to_vec(&lab.stream)?, [3; ROW]);
    Ok(forgotten.woken.recv_timeout(NEVER)?)
}

#[test]
fn a_waker_may_panic_or_call_cuda_or_hold_its_thread() -> Outcome {
    let lab = Lab::new();
    let (hold, event, context) = (stall(&lab)?, lab.stream.record()?, lab.context.clone());
    let [mut panics, mut calls] = [(); 2].map(|()| (&event).into_future());
    let ((result, results), (release, released)) = (mpsc::channel(), mpsc::channel::<()>());
    assert!(poll(&mut panics, || panic!("a waker's panic")).is_pending());
    let use_cuda = move || {
        let values = context.stream().and_then(|stream| row(&stream, 4)?.to_vec(&stream));
        let values = context.synchronize().and(values);
        drop(context);
        result.send(values).unwrap();
        let _ = released.recv();
    };
    assert!(poll(&mut calls, use_cuda).is_pending());
    let last = Task::start(event);
    drop(hold);
    assert_eq!(results.recv_timeout(NEVER)??, [4; ROW]);
    // The stream goes on while that waker has not returned.
    assert_eq!(row(&lab.stream, 5)?.to_vec(&lab.stream)?, [5; ROW]);
    drop(release);
    Ok(last.finish()?)
}

#[test]
fn a_wait_that_fails_is_the_futures_error() -> Outcome {
    let lab = Lab::fake(Settings::new());
    let (hold, event) = (stall(&lab)?, lab.stream.record()?);
    lab.spy().fail_always("cuEventSynchronize", sys::CUDA_ERROR_UNKNOWN);
    refused(Task::start(&event).finish(), &["cuEventSynchronize", "UNKNOWN"]);
    lab.spy().clear_failures();
    drop(hold);
    Ok(block_on(event)?)
}

#[test]
fn an_await_releases_what_a_wait_would() -> Outcome {
    let lab = Lab::fake(Settings::new());
    let (theirs, owner) = (row(&lab.stream, 1)?, Arc::new(()));
    // SAFETY: `theirs` outlives it, and its fill is on the same stream.
    unsafe { Buffer::from_raw(&lab.stream, theirs.raw(), ROW, owner.clone()) }?
        .fill(&lab.stream, 2_u32)?;
    block_on(lab.stream.record()?)?;
    assert_eq!(Arc::strong_count(&owner), 1);
    Ok(())
}

#[test]
fn another_librarys_recording_survives() -> Outcome {
    let lab = Lab::new();
    let (theirs, driver, mut graph) =
        (lab.context.stream()?, lab.context.driver(), ptr::null_mut());
    let hold = stall(&lab)?;
    // SAFETY: the stream is alive, and gets nothing else meanwhile.
    unsafe { driver.cuStreamBeginCapture(theirs.raw(), sys::CU_STREAM_CAPTURE_MODE_GLOBAL) }?
        .result()?;
    let task = Task::start(lab.stream.record()?);
    drop(hold);
    task.finish()?;
    // SAFETY: it writes one local, whose graph is then destroyed once.
    unsafe {
        driver.cuStreamEndCapture(theirs.raw(), &mut graph)?.result()?;
        Ok(driver.cuGraphDestroy(graph)?.result()?)
    }
}

/// What ruins a context or ends a process, each in a process of its own.
#[cfg(not(miri))]
mod processes {
    use super::*;
    use crate::lab::{assert_quiet, driver, in_child};

    /// A stream that is busy for a while on a GPU, or on the fake until the hold is dropped.
    fn busy() -> Result<(Stream, Kernels, Option<Hold>)> {
        let gpu = (!support::on_gpu()).then(|| machine(Settings::new()));
        let context = Context::with_driver(gpu.as_ref().map_or_else(driver, fake::Gpu::driver), 0)?;
        let (stream, kernels) = (context.stream()?, Kernels::load(&context)?);
        kernels.linger(&stream, Duration::from_millis(50))?;
        Ok((stream, kernels, gpu.as_ref().map(fake::Gpu::hold)))
    }

    #[test]
    fn a_fault_wakes_every_future_with_its_error() {
        let child = in_child(|| {
            let (stream, kernels, hold) = busy()?;
            let insist = kernels.module.kernel("insist")?;
            // A kernel's first launch may wait for the device.
            for truth in [1_u32, 0] {
                kernels.linger(&stream, Duration::from_millis(50))?;
                // SAFETY: it touches no memory.
                unsafe { insist.launch(&stream, Grid::cover([1], [1]), (truth,)) }?;
            }
            let tasks = [Task::start(stream.record()?), Task::start(stream.record()?)];
            let unpolled = stream.record()?;
            drop(hold);
            tasks.into_iter().for_each(|task| _ = refused(task.finish(), &["ASSERT"]));
            refused(block_on(unpolled), &["ASSERT"]);
            Ok(())
        });
        // A GPU prints the assertion.
        child.inspect(|child| assert!(child.status.success(), "{child:?}"));
    }

    #[test]
    fn after_a_reset_a_future_gives_an_error() {
        assert_quiet(in_child(|| {
            let (stream, _kernels, hold) = busy()?;
            let (unpolled, context) = (stream.record()?, stream.context());
            drop(Task::start(stream.record()?));
            context.synchronize()?;
            drop(hold);
            // SAFETY: no call is running, and no event is being awaited.
            unsafe { context.driver().cuDevicePrimaryCtxReset(0) }?.result()?;
            refused(block_on(unpolled), &["reset device 0"]);
            block_on(Context::with_driver(context.driver().clone(), 0)?.stream()?.record()?)
        }));
    }

    #[test]
    fn a_process_can_exit_with_a_forgotten_future() {
        assert_quiet(in_child(|| {
            let (stream, kernels, hold) = busy()?;
            std::mem::forget((Task::start(stream.record()?), stream, kernels, hold));
            thread::sleep(Duration::from_millis(5));
            Ok(())
        }));
    }

    #[test]
    #[cfg(unix)]
    fn a_forked_child_gets_an_error_and_its_parent_goes_on() {
        assert_quiet(in_child(|| {
            let (stream, kernels, hold) = busy()?;
            kernels.linger(&stream, Duration::from_millis(50))?;
            let (mut task, dropped) =
                (Task::start(stream.record()?), Task::start(stream.record()?));
            // SAFETY: the child only makes calls that must fail at once, and then exits.
            let (child, mut status) = (unsafe { libc::fork() }, -1);
            if child == 0 {
                let polled = poll(&mut task.future, || ());
                drop((task, dropped));
                // SAFETY: it ends the process.
                unsafe {
                    libc::_exit(i32::from(!matches!(polled, Poll::Ready(Err(Error::Forked)))))
                };
            }
            // SAFETY: it writes one local.
            assert_eq!((unsafe { libc::waitpid(child, &mut status, 0) }, status), (child, 0));
            drop(hold);
            task.finish()
        }));
    }
}

#[test]
fn a_stream_gets_the_nearest_priority_and_keeps_program_order() -> Outcome {
    let lab = Lab::new();
    let context = &lab.context;
    let most_urgent = *context.stream_priorities()?.start();
    let urgent = context.stream_with_priority(most_urgent)?;
    assert!(most_urgent < 0 && urgent.priority()? == most_urgent && lab.stream.priority()? == 0);
    for (asked, given) in [(i32::MIN, most_urgent), (-1, -1), (i32::MAX, 0)] {
        assert_eq!(context.stream_with_priority(asked)?.priority()?, given);
    }
    lab.hold(&lab.stream)?;
    assert_eq!(row(&lab.stream, 6)?.to_vec(&urgent)?, [6; ROW]);
    Ok(())
}
