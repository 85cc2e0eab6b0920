//! The threads that wait for awaited events and wake their tasks: one for each stream that has some.
//!
//! A callback in the stream would hold up the work behind it, could not let a waker call CUDA, and
//! with `cuLaunchHostFunc` would never run after a fault. A thread's wait has none of those limits.
//! It is also the only way to wake a task in time, since the driver spins in it: see `docs/async.md`.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, PoisonError, Weak};
use std::task::Waker;
use std::thread;
use std::time::Duration;

use super::lock;
use super::queue::RawEvent;
use super::timeline::Timeline;
use crate::{Error, Result};

/// A thread that has had nothing to wait for this long ends.
const KEEP_ALIVE: Duration = Duration::from_secs(1);

/// Names one future. Keys sort as their events lie in the stream.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Key {
    serial: u64,
    future: u64,
}

impl Key {
    pub fn new(serial: u64) -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self { serial, future: NEXT.fetch_add(1, Relaxed) }
    }
}

/// A context's waiters. Each lives as long as its thread, or a future that it serves.
#[derive(Default)]
pub(super) struct Waiters(Mutex<Vec<Weak<Waiter>>>);

/// The awaited events of one stream. It does not own the context's state.
pub(super) struct Waiter {
    timeline: Arc<Timeline>,
    waits: Mutex<Waits>,
    changed: Condvar,
}

/// No waker is cloned, woken or dropped while this is locked, since that runs a user's code.
#[derive(Default)]
struct Waits {
    pending: BTreeMap<Key, (Weak<RawEvent>, Waker)>,
    /// Why the thread's wait failed, until the future is next polled.
    failed: BTreeMap<Key, Error>,
    has_thread: bool,
    /// Whether the thread is to end as soon as it is idle.
    dismissed: bool,
    /// While the thread is using the driver: an event that it will not wait beyond.
    limit: Option<Weak<RawEvent>>,
    /// The waits that the thread has ended.
    rounds: u64,
    /// Whether another thread waits for this round to end. Notifying would otherwise delay a wake.
    is_watched: bool,
}

impl Waiters {
    /// The waiter of a stream.
    pub fn of(&self, timeline: &Arc<Timeline>) -> Arc<Waiter> {
        let mut all = lock(&self.0);
        all.retain(|waiter| waiter.strong_count() > 0);
        let found = all.iter().filter_map(Weak::upgrade).find(|it| it.timeline.id == timeline.id);
        found.unwrap_or_else(|| {
            let (timeline, waits, changed) = (timeline.clone(), Mutex::default(), Condvar::new());
            let waiter = Arc::new(Waiter { timeline, waits, changed });
            all.push(Arc::downgrade(&waiter));
            waiter
        })
    }

    /// Ends the idle threads, and waits for the driver calls that the others are in. A dropped
    /// future can leave such a call behind, which keeps its event and the driver's context alive.
    pub fn dismiss(&self) {
        let all = Vec::from_iter(lock(&self.0).iter().filter_map(Weak::upgrade));
        all.iter().for_each(|waiter| waiter.dismiss());
    }
}

impl Waiter {
    /// Has `waker` woken once `event` is reached, in place of any earlier waker of `key`.
    pub fn register(self: &Arc<Self>, key: Key, event: &Arc<RawEvent>, waker: Waker) -> Result<()> {
        let mut waits = lock(&self.waits);
        if let Some(error) = waits.failed.remove(&key) {
            return Err(error);
        }
        if !waits.has_thread {
            let (waiter, named) =
                (self.clone(), thread::Builder::new().name("cuda-tex-await".into()));
            let started = named.spawn(move || waiter.run());
            started.map_err(|error| Error::Thread { reason: error.to_string() })?;
        }
        (waits.has_thread, waits.dismissed) = (true, false);
        let _replaced = waits.pending.insert(key, (Arc::downgrade(event), waker));
        drop(waits);
        self.changed.notify_all();
        Ok(())
    }

    pub fn cancel(&self, key: Key) {
        let mut waits = lock(&self.waits);
        let _removed = (waits.pending.remove(&key), waits.failed.remove(&key));
        drop(waits);
    }

    fn dismiss(&self) {
        let mut waits = lock(&self.waits);
        waits.dismissed = true;
        let (limit, rounds) = (waits.limit.clone(), waits.rounds);
        waits.is_watched = limit.is_some();
        drop(waits);
        self.changed.notify_all();
        let Some(limit) = limit else { return };
        // After a fault the thread's wait ends too. After any other failure it might not.
        let ends =
            |event: Arc<RawEvent>| event.synchronize().is_ok() || event.api().fault().is_some();
        if limit.upgrade().is_none_or(ends) {
            drop(self.changed.wait_while(lock(&self.waits), |waits| waits.rounds == rounds));
        }
    }

    fn run(&self) {
        let mut passed = 0;
        while let Some((key, awaited)) = self.next() {
            // An earlier event may be awaited at any moment, and must not have to wait for this one.
            let earlier = (self.timeline.queue())
                .and_then(|queue| queue.first_user_event(passed + 1..key.serial));
            let (serial, outcome) = match earlier {
                Some((serial, event)) => (serial, event.synchronize()),
                None => (key.serial, awaited.synchronize()),
            };
            passed = passed.max(serial);
            drop(awaited);
            if let Some(waker) = self.end_round(serial, outcome) {
                // The panic hook has told of a panic, and other tasks still need this thread.
                let _ = catch_unwind(AssertUnwindSafe(|| waker.wake()));
            }
        }
    }

    /// Sleeps until an event is awaited, and gives the earliest. With `None` the thread is to end.
    fn next(&self) -> Option<(Key, Arc<RawEvent>)> {
        let is_idle = |waits: &mut Waits| waits.pending.is_empty() && !waits.dismissed;
        let woken = self.changed.wait_timeout_while(lock(&self.waits), KEEP_ALIVE, is_idle);
        let (mut waits, _) = woken.unwrap_or_else(PoisonError::into_inner);
        let first = waits.pending.first_key_value().map(|(key, (event, _))| {
            (*key, event.upgrade().expect("a future cancels its wait before it drops its event"))
        });
        waits.has_thread = first.is_some();
        waits.limit = first.as_ref().map(|(_, event)| Arc::downgrade(event));
        first
    }

    /// Notes the end of a wait for event `serial`, and gives the waker of one of its futures.
    fn end_round(&self, serial: u64, outcome: Result<()>) -> Option<Waker> {
        let mut waits = lock(&self.waits);
        (waits.limit, waits.rounds) = (None, waits.rounds + 1);
        if std::mem::take(&mut waits.is_watched) {
            self.changed.notify_all();
        }
        let futures = Key { serial, future: 0 }..=Key { serial, future: u64::MAX };
        let key = *waits.pending.range(futures).next()?.0;
        waits.failed.extend(outcome.err().map(|error| (key, error)));
        waits.pending.remove(&key).map(|(_, waker)| waker)
    }
}
