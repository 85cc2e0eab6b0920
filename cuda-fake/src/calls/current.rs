//! Which context is current on each thread.

use cuda_sys::*;

use crate::model::{Id, ordinal, thread_number};
use crate::report::{Outcome, Refusal, ViolationKind};
use crate::state::State;

impl State {
    pub fn context_key(&self, context: Id) -> Outcome<usize> {
        let found = self.contexts.iter().find(|(_, it)| it.handle == context);
        found.map(|(key, _)| key).ok_or_else(|| {
            let reason = format!("{context:#x} is no context of this GPU");
            ViolationKind::WrongContext.because(reason).with_status(CUDA_ERROR_INVALID_CONTEXT)
        })
    }

    /// The key of `context`, or with 0 of the current one. Asking is a fair way to find that there
    /// is none, or that it has ended.
    pub fn running_context(&self, context: Id) -> Outcome<usize> {
        let key = match (context, self.top()) {
            (0, None) => return Err(Refusal { violation: None, ..no_context() }),
            (0, Some(current)) => current,
            _ => self.context_key(context)?,
        };
        let ended = || Refusal::new(CUDA_ERROR_CONTEXT_IS_DESTROYED, "the context has ended");
        self.contexts[key].incarnation.map(|_| key).ok_or_else(ended)
    }

    fn top(&self) -> Option<usize> {
        self.current.get(&thread_number())?.last().copied()
    }

    /// The current context's handle, or 0.
    pub fn current_context(&self) -> Id {
        self.top().map_or(0, |key| self.contexts[key].handle)
    }

    pub fn push_context(&mut self, context: Id) -> Outcome {
        let key = self.context_key(context)?;
        self.current.entry(thread_number()).or_default().push(key);
        Ok(())
    }

    pub fn pop_context(&mut self) -> Outcome<Id> {
        let popped = self.current_context();
        let stack = self.current.get_mut(&thread_number()).ok_or_else(no_context)?;
        stack.pop();
        if stack.is_empty() {
            self.current.remove(&thread_number());
        }
        Ok(popped)
    }

    pub fn set_context(&mut self, context: Id) -> Outcome {
        if context != 0 {
            self.context_key(context)?;
        }
        if self.top().is_some() {
            self.pop_context()?;
        }
        if context == 0 { Ok(()) } else { self.push_context(context) }
    }

    /// The key of the current context, which may have faulted.
    pub fn current_key(&self) -> Outcome<usize> {
        let key = self.top().ok_or_else(no_context)?;
        if self.contexts[key].incarnation.is_none() {
            let device = ordinal(key);
            let reason = format!("the current context, of device {device}, was released or reset");
            return Err(ViolationKind::WrongContext
                .because(reason)
                .with_status(CUDA_ERROR_CONTEXT_IS_DESTROYED));
        }
        Ok(key)
    }

    /// The key of the current context, which must be fit for work.
    pub fn context(&self) -> Outcome<usize> {
        let key = self.current_key()?;
        self.healthy(key).map(|()| key)
    }

    /// The runtime's current device: that of the current context, or else the first.
    pub fn runtime_device(&self) -> CUdevice {
        self.top().map_or(0, ordinal) as CUdevice
    }

    /// Starts a device's primary context for the runtime, and gives its handle.
    pub fn runtime_context(&mut self, device: CUdevice) -> Outcome<Id> {
        let key = self.device(device)?;
        self.contexts[key].kept_by_runtime = true;
        Ok(self.contexts[key].activate())
    }

    /// The runtime works in a context that the caller has made, and otherwise in a primary one.
    pub fn enter_runtime_context(&mut self) -> Outcome {
        if self.top().is_some_and(|key| key != ordinal(key)) {
            return Ok(());
        }
        let context = self.runtime_context(self.runtime_device())?;
        self.set_context(context)
    }
}

fn no_context() -> Refusal {
    let refusal = ViolationKind::WrongContext.because("no context is current on this thread");
    refusal.with_status(CUDA_ERROR_INVALID_CONTEXT)
}
