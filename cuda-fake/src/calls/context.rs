//! Devices, and how their contexts begin and end.

use cuda_sys::*;

use crate::model::{Id, Kind, ordinal, process_id};
use crate::report::{Outcome, Refusal, ViolationKind, require};
use crate::state::State;

impl State {
    pub fn init(&mut self, flags: u32) -> Outcome {
        require!(flags == 0, "the flags must be 0");
        if self.contexts.device_count() == 0 {
            return Err(Refusal::new(CUDA_ERROR_NO_DEVICE, "this machine has no devices"));
        }
        self.process = Some(process_id());
        Ok(())
    }

    pub fn device(&self, device: CUdevice) -> Outcome<usize> {
        let known = usize::try_from(device).ok().filter(|&it| it < self.contexts.device_count());
        known.ok_or_else(|| {
            Refusal::new(CUDA_ERROR_INVALID_DEVICE, format!("there is no device {device}"))
        })
    }

    pub fn device_attribute(&self, device: CUdevice, of: CUdevice_attribute) -> Outcome<i32> {
        self.device(device)?;
        Ok(if of == CU_DEVICE_ATTRIBUTE_PCI_BUS_ID { device + 1 } else { self.settings.value(of) })
    }

    pub fn device_uuid(&self, device: CUdevice) -> Outcome<CUuuid> {
        let number = u128::from_be_bytes(*b"cuda-fake-GPU\0\0\0") + self.device(device)? as u128;
        Ok(CUuuid { bytes: number.to_be_bytes().map(|byte| byte as _) })
    }

    pub fn retain_context(&mut self, device: CUdevice) -> Outcome<Id> {
        let key = self.device(device)?;
        self.contexts[key].retains += 1;
        Ok(self.contexts[key].activate())
    }

    pub fn release_context(&mut self, device: CUdevice) -> Outcome {
        let key = self.device(device)?;
        let Some(retains) = self.contexts[key].retains.checked_sub(1) else {
            let reason = format!("the context of device {device} is not retained");
            return Err(ViolationKind::DoubleFree
                .because(reason)
                .with_status(CUDA_ERROR_INVALID_CONTEXT));
        };
        self.contexts[key].retains = retains;
        if retains == 0 && !self.contexts[key].kept_by_runtime {
            self.end_context(key, false);
        }
        Ok(())
    }

    /// Ends the context under its owners, whose references stay.
    pub fn reset_context(&mut self, device: CUdevice) -> Outcome {
        self.device(device).map(|key| self.end_context(key, true))
    }

    /// Makes a context that is not primary, and pushes it.
    pub fn create_context(&mut self, flags: u32, device: CUdevice) -> Outcome<Id> {
        let (ordinal, flags) = (self.device(device)?, context_flags(flags)?);
        let key = self.contexts.add(ordinal);
        let context = &mut self.contexts[key];
        (context.flags, context.retains) = (flags, 1);
        let handle = context.activate();
        self.push_context(handle).map(|()| handle)
    }

    pub fn destroy_context(&mut self, context: Id) -> Outcome {
        let key = self.context_key(context)?;
        let refuse = |kind: ViolationKind, why: &str| {
            let refusal = kind.because(format!("context {context:#x} {why}"));
            Err(refusal.with_status(CUDA_ERROR_INVALID_CONTEXT))
        };
        if key == ordinal(key) {
            return refuse(ViolationKind::Misuse, "is primary: use cuDevicePrimaryCtxRelease");
        }
        if std::mem::take(&mut self.contexts[key].retains) == 0 {
            return refuse(ViolationKind::DoubleFree, "has been destroyed already");
        }
        self.end_context(key, true);
        if self.current_context() == context {
            self.pop_context()?;
        }
        Ok(())
    }

    /// What is left in the context stays in the leak report, unless a fault made releasing it futile
    /// or the call `clears` it. Pools and their memory are the device's and outlast the context, and
    /// libraries are the process's.
    fn end_context(&mut self, key: usize, clears: bool) {
        self.contexts[key].incarnation = None;
        self.wait_for(&self.queues.everything(Some(key)));
        self.contexts[key].heap_bytes = None;
        self.contexts[key].limits.clear();
        let by = self.calls.current;
        for stream in std::mem::take(&mut self.contexts[key].default_streams).into_values() {
            self.erase(stream, by);
        }
        let left = self.registry.live.values().filter(|record| record.device == key);
        let left = left.filter(|record| !matches!(record.kind, Kind::Library | Kind::Kernel));
        for (id, kind) in left.map(|record| (record.id, record.kind)).collect::<Vec<_>>() {
            let outlasts = kind.is_pooled();
            if self.contexts[key].fault.is_some() || kind == Kind::Heap || (clears && !outlasts) {
                self.erase(id, by);
            } else if !outlasts {
                self.record(id).orphaned = true;
            }
        }
    }

    pub fn retained_contexts(&self) -> impl Iterator<Item = String> {
        let retained = self.contexts.iter().filter(|(_, context)| context.retains > 0);
        retained.map(|(key, context)| match ordinal(key) {
            device if device == key => {
                format!("the context of device {device} (retain count {})", context.retains)
            }
            device => format!("context {:#x} (device {device}, from cuCtxCreate)", context.handle),
        })
    }

    pub fn set_context_flags(&mut self, key: usize, flags: u32) -> Outcome {
        self.contexts[key].flags = context_flags(flags)?;
        Ok(())
    }

    pub fn limit(&self, limit: CUlimit) -> Outcome<usize> {
        self.contexts[self.context()?].limit(limit).ok_or_else(|| {
            Refusal::new(CUDA_ERROR_UNSUPPORTED_LIMIT, format!("the fake GPU has no {limit:?}"))
        })
    }

    pub fn set_limit(&mut self, limit: CUlimit, value: usize) -> Outcome {
        let key = self.limit(limit).and(self.context())?;
        // Kernels that were launched under the old limit run under it.
        self.run_to(&self.queues.everything(Some(key)));
        require!(
            limit != CU_LIMIT_MALLOC_HEAP_SIZE || self.contexts[key].heap_bytes.is_none(),
            "the heap's size is fixed once a kernel has used malloc"
        );
        self.contexts[key].limits.insert(limit.0, value);
        Ok(())
    }

    /// Waits for `context`, or with 0 for the current one.
    pub fn synchronize_context(&mut self, context: Id) -> Outcome {
        let key = if context == 0 { self.context()? } else { self.running_context(context)? };
        let streams = self.streams.keys().copied().filter(|&id| self.registry[id].device == key);
        self.invalidate_captures(streams.collect())?;
        self.await_work(key, &self.queues.everything(Some(key)), true)
    }

    pub fn healthy(&self, key: usize) -> Outcome {
        self.contexts[key].fault.clone().map_or(Ok(()), Err)
    }
}

fn context_flags(flags: u32) -> Outcome<u32> {
    require!(flags & !CU_CTX_FLAGS_MASK.0 == 0, "unknown flags {flags:#x}");
    Ok(flags)
}

/// No device of the fake reaches another's memory, but by a copy.
pub fn no_peer_access(status: CUresult) -> Outcome {
    Err(Refusal::new(status, "the fake GPU's devices have no peer access"))
}
