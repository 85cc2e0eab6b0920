//! [`EventFuture`]: an [`Event`] that is being awaited.

use std::fmt;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{self, Poll};

use super::Event;
use super::waiter::{Key, Waiter};
use crate::Result;

/// Waits for the work before an [`Event`] without blocking, on any executor.
///
/// Its output is what [`Event::synchronize`] would return, or [`Error::Thread`](crate::Error::Thread).
/// It can be dropped or forgotten at any time, which does not cancel the work.
///
/// ```
/// use cuda_tex::{Buffer, Pinned, Result, Stream};
///
/// async fn download(stream: &Stream, from: &Buffer<f32>, to: &mut Pinned<f32>) -> Result<()> {
///     stream.copy(from, to)?;
///     stream.record()?.await
/// }
/// ```
#[must_use = "a future does nothing until it is awaited"]
pub struct EventFuture {
    event: Event,
    key: Key,
    /// The stream's waiter, once a poll has found the work unfinished.
    waiter: Option<Arc<Waiter>>,
}

impl IntoFuture for Event {
    type Output = Result<()>;
    type IntoFuture = EventFuture;

    fn into_future(self) -> EventFuture {
        EventFuture { key: Key::new(self.serial), event: self, waiter: None }
    }
}

/// The event is still there afterwards, to be timed.
impl IntoFuture for &Event {
    type Output = Result<()>;
    type IntoFuture = EventFuture;

    fn into_future(self) -> EventFuture {
        self.share().into_future()
    }
}

impl EventFuture {
    /// Whether the work has finished. If it has not, `waker` is woken when it does.
    fn is_ready(&mut self, waker: &task::Waker) -> Result<bool> {
        let Event { raw, latest, context, .. } = &self.event;
        if self.event.is_finished()? {
            context.state().after_wait(None);
            return Ok(true);
        }
        let waiter =
            self.waiter.get_or_insert_with(|| context.state().waiters.of(&latest.timeline));
        waiter.register(self.key, raw, waker.clone()).map(|()| false)
    }

    fn cancel(&mut self) {
        match self.waiter.take() {
            Some(waiter) if self.event.context.api().is_inherited() => std::mem::forget(waiter),
            Some(waiter) => waiter.cancel(self.key),
            None => {}
        }
    }
}

impl Future for EventFuture {
    type Output = Result<()>;

    fn poll(mut self: Pin<&mut Self>, task: &mut task::Context<'_>) -> Poll<Result<()>> {
        let ready = self.is_ready(task.waker());
        if let Ok(false) = ready {
            return Poll::Pending;
        }
        self.cancel();
        Poll::Ready(ready.map(drop))
    }
}

impl Drop for EventFuture {
    fn drop(&mut self) {
        self.cancel();
    }
}

impl fmt::Debug for EventFuture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("EventFuture").field(&self.event).finish()
    }
}
