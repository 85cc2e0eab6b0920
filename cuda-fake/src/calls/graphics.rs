//! Registering and mapping OpenGL's objects.
//!
//! A mapping is new memory each time: filled from the object at the map, and copied back and erased
//! at the unmap. So a handle kept from an earlier mapping is a use after free.

use cuda_sys::*;

use crate::model::gl::{GlName, TEXTURE_2D_ARRAY, TEXTURE_CUBE_MAP};
use crate::model::{GlObject, Id, Kind, Number, Registered, Work, thread_number};
use crate::report::{Outcome, Refusal, ViolationKind, require};
use crate::state::State;

impl State {
    pub fn require_gl(&self) -> Outcome {
        match self.gl.thread.iter().chain(&self.gl.temporary).any(|&it| it == thread_number()) {
            true => Ok(()),
            false => Err(Refusal::new(
                CUDA_ERROR_INVALID_GRAPHICS_CONTEXT,
                "no GL context is current on this thread",
            )),
        }
    }

    /// Reports OpenGL's use of an object that CUDA has mapped.
    pub fn check_gl_use(&mut self, object: GlName) {
        let mapped = |(id, registered): (&Id, &Registered)| {
            registered.object == object && self.mapping(*id).is_some()
        };
        if self.gl.registered.iter().any(mapped) {
            let reason = format!("uses {object} while it is mapped");
            self.report("OpenGL", &ViolationKind::Misuse.because(reason));
        }
    }

    fn mapping(&self, id: Id) -> Option<Id> {
        self.registry.live.get(&id)?.parts.first().copied()
    }

    /// Registers a buffer, or with a `target` an image.
    pub fn register_gl(&mut self, name: u32, target: Option<u32>, flags: u32) -> Outcome<Id> {
        let device = self.context()?;
        self.require_gl()?;
        let named = |(object, _): &(&GlName, &GlObject)| match **object {
            GlName::Buffer(known) => (known, None) == (name, target),
            GlName::Image(known, kind) => (known, Some(kind)) == (name, target),
        };
        let Some((&object, found)) = self.gl.objects.iter().find(named) else {
            let reason = format!("OpenGL has no such object as {name}");
            return Err(Refusal::new(CUDA_ERROR_INVALID_HANDLE, reason));
        };
        let storage = found.storage;
        require!(!storage.depth, "{object} holds depth");
        require!(!storage.extent.contains(&0), "{object} has no storage");
        let registered = Registered { object, flags, storage };
        if let GlName::Image(..) = object {
            let number = registered.shape(0)?.format.number;
            require!(number != Number::Compressed, "{object} is compressed");
        }
        let id = self.create(Kind::Graphics, format!("registration of {object}"), device);
        self.gl.registered.insert(id, registered);
        Ok(id)
    }

    /// With no GL context the handle goes and its memory never does, as on a GPU.
    pub fn unregister_gl(&mut self, id: Id) -> Outcome {
        let device = self.releasable(id, Kind::Graphics)?;
        if self.mapping(id).is_some() && self.healthy(device).is_ok() {
            return Err(Refusal::new(CUDA_ERROR_ALREADY_MAPPED, "it is mapped"));
        }
        self.stall(device);
        self.gl.registered.remove(&id);
        self.require_gl().inspect_err(|_| self.record(id).orphaned = true)?;
        self.destroy(id, Kind::Graphics)
    }

    /// Checks a map or an unmap, and gives its stream and device.
    fn check_batch(&mut self, ids: &[Id], stream: Id, mapped: bool) -> Outcome<(Id, usize)> {
        let (stream, device) = self.working_stream(stream)?;
        self.invalidate_captures(vec![stream])?;
        require!(!ids.is_empty(), "the count is 0");
        for (at, &id) in ids.iter().enumerate() {
            let record = self.own(id, Kind::Graphics)?;
            let (status, state) = match self.mapping(id) {
                _ if ids[..at].contains(&id) => (CUDA_ERROR_INVALID_HANDLE, "listed twice"),
                Some(_) if !mapped => (CUDA_ERROR_ALREADY_MAPPED, "mapped already"),
                None if mapped => (CUDA_ERROR_NOT_MAPPED, "not mapped"),
                _ => continue,
            };
            return Err(Refusal::new(status, format!("{record} is {state}")));
        }
        Ok((stream, device))
    }

    pub fn map_gl(&mut self, ids: &[Id], stream: Id) -> Outcome {
        self.require_gl()?;
        let (stream, device) = self.check_batch(ids, stream, false)?;
        let mut bytes = 0;
        for id in ids {
            let Registered { object, storage, .. } = &self.gl.registered[id];
            match self.gl.objects.get(object) {
                Some(found) if found.storage == *storage => {
                    bytes += found.levels.iter().map(Vec::len).sum::<usize>();
                }
                // A GPU maps it, with the old size.
                _ => {
                    let reason = format!("{object} was resized or deleted after it was registered");
                    return Err(ViolationKind::Misuse.because(reason));
                }
            }
        }
        self.check_room(device, bytes)?;
        let position = self.queues.next_position(self.streams[&stream].queue);
        for &id in ids {
            let mapping = self.create(Kind::Mipmap, "mapping", device);
            self.attach(mapping, id);
            self.with_object(id, |state, registered, found| {
                let object = registered.object;
                for (level, piece) in found.pieces(object) {
                    let noun = format!("mapping of {object}");
                    let block = match object {
                        GlName::Buffer(_) => {
                            state.allocate(Kind::Memory, noun, device, piece.len())
                        }
                        GlName::Image(..) => {
                            let shape = registered.shape(level)?;
                            state.allocate_array(&noun, device, shape)
                        }
                    }?;
                    state.attach(block, mapping);
                    state.record(block).allocated = Some(position);
                    if !registered.has(CU_GRAPHICS_REGISTER_FLAGS_WRITE_DISCARD) {
                        let block = state.blocks.entry(block).or_default();
                        block.bytes.write(0, piece);
                    }
                }
                Ok(())
            })?;
            self.record(mapping).allocated = Some(position);
        }
        self.enqueue(stream, Work::Allocate)
    }

    /// With no GL context this fails, but the mapping ends all the same, as on a GPU.
    pub fn unmap_gl(&mut self, ids: &[Id], stream: Id) -> Outcome {
        let (stream, _) = self.check_batch(ids, stream, true)?;
        // OpenGL may look at any time from now, so the stream's work runs. The host has not waited.
        let before = self.stream_clock(stream);
        self.run_to(&before);
        for &id in ids {
            let mapping = self.record(id).parts.remove(0);
            self.check_idle(mapping, &before);
            self.with_object(id, |state, registered, found| {
                let kept = !registered.has(CU_GRAPHICS_REGISTER_FLAGS_READ_ONLY);
                if kept && state.require_gl().is_ok() && found.storage == registered.storage {
                    let blocks = &state.registry[mapping].parts;
                    for ((_, piece), block) in found.pieces(registered.object).zip(blocks) {
                        state.blocks[block].bytes.read(0, piece);
                    }
                }
                Ok(())
            })?;
            self.erase(mapping, self.calls.current);
        }
        self.require_gl()
    }

    /// Runs `body` with a registration's object, if that still exists.
    fn with_object(
        &mut self,
        id: Id,
        body: impl FnOnce(&mut Self, &Registered, &mut GlObject) -> Outcome,
    ) -> Outcome {
        let registered = self.gl.registered[&id].clone();
        let Some(mut found) = self.gl.objects.remove(&registered.object) else {
            return Ok(());
        };
        let outcome = body(self, &registered, &mut found);
        self.gl.objects.insert(registered.object, found);
        outcome
    }

    fn mapped(&self, id: Id) -> Outcome<(GlName, Id)> {
        self.own(id, Kind::Graphics)?;
        let unmapped = || Refusal::new(CUDA_ERROR_NOT_MAPPED, "it is not mapped");
        Ok((self.gl.registered[&id].object, self.mapping(id).ok_or_else(unmapped)?))
    }

    pub fn mapped_pointer(&self, id: Id) -> Outcome<(u64, usize)> {
        let (GlName::Buffer(_), mapping) = self.mapped(id)? else {
            return Err(Refusal::new(CUDA_ERROR_NOT_MAPPED_AS_POINTER, "it is an image"));
        };
        let memory = &self.registry[self.registry[mapping].parts[0]];
        Ok((memory.id, memory.size))
    }

    /// A mapped image's mapping and target. The fake cannot also lend it as `unless`, since two of
    /// its arrays never share bytes.
    fn mapped_image(&self, id: Id, unless: u32) -> Outcome<(Id, u32)> {
        match self.mapped(id)? {
            (GlName::Buffer(_), _) => {
                Err(Refusal::new(CUDA_ERROR_NOT_MAPPED_AS_ARRAY, "it is a buffer"))
            }
            (GlName::Image(_, target), _) if target == unless => Err(Refusal::new(
                CUDA_ERROR_NOT_SUPPORTED,
                "the fake GPU lends a cubemap only by faces, and an array texture only by levels",
            )),
            (GlName::Image(_, target), mapping) => Ok((mapping, target)),
        }
    }

    pub fn mapped_mipmap(&self, id: Id) -> Outcome<Id> {
        Ok(self.mapped_image(id, TEXTURE_CUBE_MAP)?.0)
    }

    pub fn mapped_array(&self, id: Id, face: u32, level: u32) -> Outcome<Id> {
        let (mapping, target) = self.mapped_image(id, TEXTURE_2D_ARRAY)?;
        let faces = if target == TEXTURE_CUBE_MAP { 6 } else { 1 };
        require!(face < faces, "there is no face or layer {face}");
        self.mipmap_level(mapping, level.saturating_mul(faces).saturating_add(face))
    }
}
