//! How objects begin, are used, and end.

use cuda_sys::*;

use super::registry::{Record, usable};
use super::{Clock, Id, Kind, Origin, fresh_id, ordinal};
use crate::report::{Outcome, Refusal, ViolationKind};
use crate::state::State;

impl State {
    /// Enters an object that has no bytes.
    pub fn create(&mut self, kind: Kind, label: impl Into<String>, device: usize) -> Id {
        self.create_at(fresh_id(0), kind, label.into(), device).id
    }

    pub fn create_at(&mut self, id: Id, kind: Kind, label: String, device: usize) -> &mut Record {
        let record = Record::new(id, kind, label, device, (self.calls.current, self.calls.total));
        self.registry.live.entry(id).or_insert(record)
    }

    pub fn record(&mut self, id: Id) -> &mut Record {
        self.registry.live.get_mut(&id).expect("the caller looked this object up")
    }

    /// Ties `part`'s life to `whole`'s.
    pub fn attach(&mut self, part: Id, whole: Id) {
        self.record(part).borrowed = true;
        self.record(part).whole = Some(whole);
        self.record(whole).parts.push(part);
    }

    /// Looks up an object that must belong to the current context, which must be healthy.
    pub fn own(&self, id: Id, kind: Kind) -> Outcome<&Record> {
        self.registry.get(id, kind)?.on_device(self.context()?)
    }

    /// Notes that `origin`, which comes `after` some work, needs `id` to exist.
    pub fn note_use(&mut self, id: Id, origin: &Origin, after: &Clock) {
        let Some(record) = self.registry.live.get_mut(&id) else {
            return;
        };
        match record.users.iter_mut().find(|user| user.position.queue == origin.position.queue) {
            Some(user) if user.position.number >= origin.position.number => return,
            Some(user) => *user = origin.clone(),
            None => record.users.push(origin.clone()),
        }
        let refusal = if record.allocated.is_some_and(|position| !after.has(position)) {
            ViolationKind::Race.because(format!("nothing puts it after the allocation of {record}"))
        } else if record.freed.as_ref().is_some_and(|before| !before.has(origin.position)) {
            ViolationKind::UseAfterFree
                .because(format!("nothing puts it before the free of {record}"))
        } else {
            return;
        };
        self.report(origin, &refusal);
    }

    /// Checks that the caller may release `id`, and gives its device.
    pub fn releasable(&self, id: Id, kind: Kind) -> Outcome<usize> {
        let record = self.registry.get(id, kind).map_err(|refusal| match refusal.violation {
            Some(ViolationKind::UseAfterFree)
                if !self.registry.live.get(&id).is_some_and(|r| r.orphaned) =>
            {
                Refusal { violation: Some(ViolationKind::DoubleFree), ..refusal }
            }
            _ => refusal,
        })?;
        if record.borrowed {
            return Err(
                ViolationKind::Misuse.because(format!("{record} is not the caller's to release"))
            );
        }
        match kind {
            Kind::Stream | Kind::Event | Kind::Pool | Kind::Graph | Kind::GraphExec => {}
            Kind::Library => {}
            _ if kind.is_host() => drop(self.current_key()?),
            _ => drop(record.on_device(self.current_key()?)?),
        }
        Ok(record.device)
    }

    /// Serves a call that destroys `id` there and then. In a context that has faulted the call
    /// fails, but the object counts as released: its owner could have done no more.
    pub fn destroy(&mut self, id: Id, kind: Kind) -> Outcome {
        let device = self.releasable(id, kind)?;
        use Kind::*;
        if matches!(kind, Pinned | Registered | Array | Mipmap | Module | Semaphore) {
            self.stall_for_release(device);
        }
        if !matches!(kind, Stream | Event | Linker | Graph) {
            self.outside_strict_capture()?;
        }
        self.check_idle(id, &self.queues.host.clone());
        if matches!(kind, Memory | Managed) {
            // The programming guide says that this one waits for every stream.
            self.wait_for(&self.queues.everything(Some(device)));
        }
        self.erase(id, self.calls.current);
        self.healthy(device)
    }

    /// Reports work that uses `id` or its parts and is not among the `finished`.
    pub fn check_idle(&mut self, id: Id, finished: &Clock) {
        let whole = &self.registry[id];
        let records = whole.parts.iter().map(|&part| &self.registry[part]).chain([whole]);
        // Work in a context that has faulted is over, whether or not anything waited.
        let running = |position, device| !finished.has(position) && self.healthy(device).is_ok();
        let user = records
            .flat_map(|record| &record.users)
            .find(|user| running(user.position, user.device));
        let refusal = if let Some(user) = user {
            ViolationKind::FreedInUse.because(format!(
                "releases {whole}, but nothing has waited for {user}, which uses it"
            ))
        } else if whole.allocated.is_some_and(|position| running(position, whole.device)) {
            ViolationKind::Race.because(format!("nothing puts it after the allocation of {whole}"))
        } else {
            return;
        };
        self.complain(&refusal);
    }

    /// Removes every trace of `id` and its parts, but for a note of who released them.
    pub fn erase(&mut self, id: Id, by: &'static str) {
        let Some(record) = self.registry.live.remove(&id) else {
            return;
        };
        record.parts.iter().for_each(|&part| self.erase(part, by));
        self.release_block(&record);
        if let Some(stream) = self.streams.remove(&id) {
            self.queues.close(stream.queue);
        }
        if let Some(pool) = self.pools.remove(&id) {
            self.contexts[record.device].used_bytes -= pool.spare_bytes;
        }
        self.shapes.remove(&id);
        self.events.remove(&id);
        self.textures.remove(&id);
        self.surfaces.remove(&id);
        self.modules.remove(&id);
        self.functions.remove(&id);
        self.libraries.remove(&id);
        self.kernel_names.remove(&id);
        self.linkers.remove(&id);
        self.graphs.remove(&id);
        self.vulkan.imported.remove(&id);
        self.registry.remember(record, by);
    }

    /// Refuses work, about to be queued, that holds an object which is over.
    pub fn check_held(&self, held: &[Id]) -> Outcome {
        held.iter().try_for_each(|id| match self.registry.live.get(id) {
            Some(record) => usable(record).map(drop),
            None => Err(self.registry.missing(*id, "object")),
        })
    }
}

impl Record {
    /// Refuses an object of another context than `key`'s. Every one reaches pinned host memory.
    pub fn on_device(&self, key: usize) -> Outcome<&Self> {
        if self.device == key || self.kind.is_host() {
            return Ok(self);
        }
        let reason = match (ordinal(self.device), ordinal(key)) {
            (own, other) if own != other => {
                format!("{self} belongs to device {own}, not to device {other}")
            }
            _ if self.kind.is_pooled() => return Ok(self),
            (own, _) => format!("{self} belongs to another context of device {own}"),
        };
        Err(ViolationKind::WrongContext.because(reason).with_status(CUDA_ERROR_INVALID_CONTEXT))
    }
}
