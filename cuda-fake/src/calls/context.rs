//! Devices, their primary contexts, and which one is current.

use std::collections::BTreeMap;

use cuda_sys::*;

use crate::model::{Id, Kind, fresh_id, process_id, thread_number};
use crate::report::{Outcome, Refusal, ViolationKind, require};
use crate::state::State;

pub struct Device {
    /// The primary context's handle, which stays the same from one retain to the next.
    pub context: Id,
    /// What `cuCtxGetId` gives. `None` until the context is retained, and again after a reset.
    incarnation: Option<u64>,
    retains: usize,
    pub used_bytes: usize,
    /// How much of the heap kernels have taken with `malloc`.
    pub heap_bytes: usize,
    /// The first kernel fault. It lasts as long as the machine, as it lasts for a real process.
    pub fault: Option<Refusal>,
    /// The legacy default stream under 0, and the per-thread ones under their threads' numbers.
    pub default_streams: BTreeMap<u64, Id>,
}

impl Device {
    pub fn new() -> Self {
        Self {
            context: fresh_id(0),
            incarnation: None,
            retains: 0,
            used_bytes: 0,
            heap_bytes: 0,
            fault: None,
            default_streams: BTreeMap::new(),
        }
    }
}

impl State {
    pub fn init(&mut self, flags: u32) -> Outcome {
        require!(flags == 0, "the flags must be 0");
        if self.devices.is_empty() {
            return Err(Refusal::new(CUDA_ERROR_NO_DEVICE, "this machine has no devices"));
        }
        self.process = Some(process_id());
        Ok(())
    }

    pub fn device(&self, device: CUdevice) -> Outcome<usize> {
        let known = usize::try_from(device).ok().filter(|&ordinal| ordinal < self.devices.len());
        known.ok_or_else(|| {
            Refusal::new(CUDA_ERROR_INVALID_DEVICE, format!("there is no device {device}"))
        })
    }

    pub fn retain_context(&mut self, device: CUdevice) -> Outcome<Id> {
        let ordinal = self.device(device)?;
        self.devices[ordinal].retains += 1;
        self.devices[ordinal].incarnation.get_or_insert_with(|| fresh_id(0));
        Ok(self.devices[ordinal].context)
    }

    pub fn release_context(&mut self, device: CUdevice) -> Outcome {
        let ordinal = self.device(device)?;
        let Some(retains) = self.devices[ordinal].retains.checked_sub(1) else {
            let reason = format!("the context of device {ordinal} is not retained");
            return Err(ViolationKind::DoubleFree
                .because(reason)
                .with_status(CUDA_ERROR_INVALID_CONTEXT));
        };
        self.devices[ordinal].retains = retains;
        if retains == 0 {
            self.destroy_context(ordinal, false);
        }
        Ok(())
    }

    /// Ends the context under its owners, whose references stay.
    pub fn reset_context(&mut self, device: CUdevice) -> Outcome {
        self.device(device).map(|ordinal| self.destroy_context(ordinal, true))
    }

    pub fn is_active(&self, device: CUdevice) -> Outcome<bool> {
        Ok(self.devices[self.device(device)?].incarnation.is_some())
    }

    /// The id of `context`, or with 0 of the current one. Asking is a fair way to find that it is gone.
    pub fn context_id(&self, context: Id) -> Outcome<u64> {
        let ordinal = match (context, self.top()) {
            (0, None) => return Err(Refusal { violation: None, ..no_context() }),
            (0, Some(current)) => current,
            _ => self.context_device(context)?,
        };
        let destroyed = || Refusal::new(CUDA_ERROR_CONTEXT_IS_DESTROYED, "the context has ended");
        self.devices[ordinal].incarnation.ok_or_else(destroyed)
    }

    /// What is left in the context stays in the leak report, unless a fault made releasing it futile
    /// or a `reset` took it. Pools and their memory are the device's, and outlast the context.
    fn destroy_context(&mut self, ordinal: usize, reset: bool) {
        self.devices[ordinal].incarnation = None;
        self.wait_for(&self.queues.everything(Some(ordinal)));
        self.devices[ordinal].heap_bytes = 0;
        let by = self.calls.current;
        for stream in std::mem::take(&mut self.devices[ordinal].default_streams).into_values() {
            self.erase(stream, by);
        }
        let left = self.registry.live.values().filter(|record| record.device == ordinal);
        for (id, kind) in left.map(|record| (record.id, record.kind)).collect::<Vec<_>>() {
            let outlasts = matches!(kind, Kind::Pool | Kind::PoolMemory);
            if self.devices[ordinal].fault.is_some() || kind == Kind::Heap || (reset && !outlasts) {
                self.erase(id, by);
            } else if !outlasts {
                self.record(id).orphaned = true;
            }
        }
    }

    pub fn retained_contexts(&self) -> impl Iterator<Item = String> {
        let retained = self.devices.iter().enumerate().filter(|(_, device)| device.retains > 0);
        retained.map(|(ordinal, device)| {
            format!("the context of device {ordinal} (retain count {})", device.retains)
        })
    }

    pub fn context_device(&self, context: Id) -> Outcome<usize> {
        self.devices.iter().position(|device| device.context == context).ok_or_else(|| {
            let reason = format!("{context:#x} is no context of this GPU");
            ViolationKind::WrongContext.because(reason).with_status(CUDA_ERROR_INVALID_CONTEXT)
        })
    }

    fn top(&self) -> Option<usize> {
        self.current.get(&thread_number())?.last().copied()
    }

    /// The current context's handle, or 0.
    pub fn current_context(&self) -> Id {
        self.top().map_or(0, |ordinal| self.devices[ordinal].context)
    }

    pub fn push_context(&mut self, context: Id) -> Outcome {
        let ordinal = self.context_device(context)?;
        self.current.entry(thread_number()).or_default().push(ordinal);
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
            self.context_device(context)?;
        }
        if self.top().is_some() {
            self.pop_context()?;
        }
        if context == 0 { Ok(()) } else { self.push_context(context) }
    }

    /// Asking which device is current is a fair way to find out that none is.
    pub fn ask_device(&self) -> Outcome<CUdevice> {
        let asked = self.current_device().map_err(|refusal| Refusal { violation: None, ..refusal });
        Ok(asked? as CUdevice)
    }

    /// The device of the current context, which may have faulted.
    pub fn current_device(&self) -> Outcome<usize> {
        let ordinal = self.top().ok_or_else(no_context)?;
        if self.devices[ordinal].incarnation.is_none() {
            let reason = format!("the current context, of device {ordinal}, was released or reset");
            return Err(ViolationKind::WrongContext
                .because(reason)
                .with_status(CUDA_ERROR_CONTEXT_IS_DESTROYED));
        }
        Ok(ordinal)
    }

    /// The device of the current context, which must be fit for work.
    pub fn context(&self) -> Outcome<usize> {
        let ordinal = self.current_device()?;
        self.healthy(ordinal).map(|()| ordinal)
    }

    pub fn healthy(&self, ordinal: usize) -> Outcome {
        self.devices[ordinal].fault.clone().map_or(Ok(()), Err)
    }

    pub fn synchronize_context(&mut self) -> Outcome {
        let ordinal = self.context()?;
        let streams =
            self.streams.keys().copied().filter(|&id| self.registry[id].device == ordinal);
        self.invalidate_captures(streams.collect())?;
        self.wait_for(&self.queues.everything(Some(ordinal)));
        self.healthy(ordinal)
    }
}

fn no_context() -> Refusal {
    let refusal = ViolationKind::WrongContext.because("no context is current on this thread");
    refusal.with_status(CUDA_ERROR_INVALID_CONTEXT)
}
