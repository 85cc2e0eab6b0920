//! Importing Vulkan's memory and semaphores.
//!
//! A mapping is a block over the memory's own bytes. An array lies there packed, level after level.

use std::sync::Arc;

use cuda_sys::*;

use super::array::{array_label, size_bytes};
use crate::ffi::HandleKey;
use crate::model::vulkan::{Mapping, Shared, SharedMemory};
use crate::model::{Block, Bytes, Id, Kind, Work, fresh_id, ordinal};
use crate::report::{Outcome, ViolationKind, require};
use crate::state::State;

impl State {
    /// What `handle` leads to, and the context that is to import it.
    fn exported(&mut self, handle: HandleKey) -> Outcome<(Shared, usize)> {
        let context = self.context()?;
        self.outside_strict_capture()?;
        let Some((shared, device)) = self.vulkan.exported.get(&handle) else {
            let reason = "this GPU's Vulkan has not exported the handle, or it was imported before";
            return Err(ViolationKind::Misuse.because(reason));
        };
        if *device != ordinal(context) {
            let reason = format!("the handle is of device {device}, not {}", ordinal(context));
            return Err(ViolationKind::WrongContext.because(reason));
        }
        Ok((shared.clone(), context))
    }

    fn finish_import(&mut self, handle: HandleKey, kind: Kind, label: &str, context: usize) -> Id {
        let id = self.create(kind, label, context);
        self.vulkan.imported.extend(self.vulkan.exported.remove(&handle).map(|it| (id, it.0)));
        id
    }

    pub fn import_memory(&mut self, handle: HandleKey, size: u64, flags: u32) -> Outcome<Id> {
        require!(flags & !CUDA_EXTERNAL_MEMORY_DEDICATED == 0, "unknown flags {flags:#x}");
        let (Shared::Memory(memory), context) = self.exported(handle)? else {
            return Err(ViolationKind::Misuse.because("the handle is a semaphore's"));
        };
        if size != memory.bytes.len() as u64 {
            let reason =
                format!("imports {size} bytes, but Vulkan allocated {}", memory.bytes.len());
            return Err(ViolationKind::Misuse.because(reason));
        }
        if memory.dedicated != (flags != 0) {
            let (is, said) = if memory.dedicated { ("", "not ") } else { ("not ", "") };
            let reason = format!("the memory is {is}dedicated, and is imported as {said}dedicated");
            self.complain(&ViolationKind::Misuse.because(reason));
        }
        Ok(self.finish_import(handle, Kind::ExternalMemory, "imported memory", context))
    }

    /// The memory of `import`, which must have `size` bytes at `offset`.
    fn mappable(&mut self, import: Id, offset: u64, size: usize) -> Outcome<Arc<SharedMemory>> {
        self.outside_strict_capture()?;
        self.own(import, Kind::ExternalMemory)?;
        let Shared::Memory(memory) = &self.vulkan.imported[&import] else {
            unreachable!("its record says that it is memory");
        };
        let len = memory.bytes.len();
        let fits = offset.checked_add(size as u64).is_some_and(|end| end <= len as u64);
        require!(size > 0 && fits, "{size} bytes from byte {offset} are not among its {len}");
        Ok(memory.clone())
    }

    fn map_block(&mut self, kind: Kind, label: String, mapping: Mapping, size: usize) -> Id {
        let (id, context) = (fresh_id(size), self.registry[mapping.import].device);
        self.create_at(id, kind, label, context).size = size;
        let bytes = Bytes::Host(mapping.memory.bytes.part(mapping.offset, size));
        self.blocks.insert(id, Block { bytes, mapping: Some(mapping), ..Block::default() });
        id
    }

    pub fn map_external_buffer(
        &mut self,
        import: Id,
        part: &CUDA_EXTERNAL_MEMORY_BUFFER_DESC,
    ) -> Outcome<Id> {
        require!(part.flags == 0, "unknown flags {:#x}", part.flags);
        let size = usize::try_from(part.size).unwrap_or(usize::MAX);
        let memory = self.mappable(import, part.offset, size)?;
        let mapping = Mapping { memory, offset: part.offset as usize, import };
        Ok(self.map_block(Kind::Memory, "buffer over imported memory".into(), mapping, size))
    }

    pub fn map_external_mipmap(
        &mut self,
        import: Id,
        image: &CUDA_EXTERNAL_MEMORY_MIPMAPPED_ARRAY_DESC,
    ) -> Outcome<Id> {
        let mut descriptor = image.arrayDesc;
        descriptor.Flags &= !CUDA_ARRAY3D_COLOR_ATTACHMENT;
        let (context, mut shape) = self.array_shape(&descriptor, true)?;
        shape.flags = image.arrayDesc.Flags;
        let count = image.numLevels;
        require!((1..=shape.most_levels()).contains(&count), "it cannot have {count} levels");
        let levels = (0..count).map(|level| shape.level(level));
        let size = levels.clone().map(|level| size_bytes(&level)).fold(0, usize::saturating_add);
        let (memory, mut offset) =
            (self.mappable(import, image.offset, size)?, image.offset as usize);
        let mipmap = self.create(Kind::Mipmap, "mipmapped array over imported memory", context);
        for level in levels {
            let (mapping, size) =
                (Mapping { memory: memory.clone(), offset, import }, size_bytes(&level));
            let label = array_label("array over imported memory", &level);
            let array = self.map_block(Kind::Array, label, mapping, size);
            self.shapes.insert(array, level);
            self.attach(array, mipmap);
            offset += size;
        }
        Ok(mipmap)
    }

    pub fn import_semaphore(&mut self, handle: HandleKey, binary: bool) -> Outcome<Id> {
        let (Shared::Semaphore(semaphore), context) = self.exported(handle)? else {
            return Err(ViolationKind::Misuse.because("the handle is of memory"));
        };
        if self.vulkan.semaphores[semaphore].binary != binary {
            let kind = if binary { "a timeline" } else { "binary" };
            return Err(ViolationKind::Misuse.because(format!("the semaphore is {kind}")));
        }
        Ok(self.finish_import(handle, Kind::Semaphore, "imported semaphore", context))
    }

    /// Checks a wait or a signal, and gives its semaphore, its stream and that stream's queue.
    fn turn(&mut self, import: Id, stream: Id) -> Outcome<(usize, Id, usize)> {
        let (stream, _) = self.working_stream(stream)?;
        // A GPU records these into a graph. The fake does not.
        self.invalidate_captures(vec![stream])?;
        self.outside_implicit_capture(stream)?;
        self.own(import, Kind::Semaphore)?;
        let Shared::Semaphore(semaphore) = self.vulkan.imported[&import] else {
            unreachable!("its record says that it is a semaphore");
        };
        Ok((semaphore, stream, self.streams[&stream].queue))
    }

    pub fn signal_semaphore(&mut self, import: Id, value: u64, stream: Id) -> Outcome {
        let (semaphore, stream, queue) = self.turn(import, stream)?;
        let stage = self.stage_to_signal(semaphore, value)?;
        self.enqueue(stream, Work::Signal(import, stage))?;
        self.submit_signal(stage, queue);
        Ok(())
    }

    pub fn wait_semaphore(&mut self, import: Id, value: u64, stream: Id) -> Outcome {
        let (semaphore, stream, queue) = self.turn(import, stream)?;
        let stage = self.stage_to_await(semaphore, value)?;
        self.submit_wait(stage, queue);
        self.enqueue(stream, Work::Wait(import))
    }
}
