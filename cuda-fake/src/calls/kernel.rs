//! Kernels: their code, their attributes and their occupancy.

use std::sync::{Arc, Mutex};

use cuda_ptx::ptx::Entry;
use cuda_sys::*;

use super::Function;
use crate::interpreter::Program;
use crate::launch::Body;
use crate::model::Id;
use crate::report::{Outcome, Refusal, require};
use crate::state::State;

pub(super) fn volume(sides: [u32; 3]) -> usize {
    sides.into_iter().fold(1, |volume, side| volume.saturating_mul(side as usize))
}

/// The offset and size of each parameter, in one buffer of arguments.
pub fn packed_params(kernel: &Entry) -> impl Iterator<Item = (usize, usize)> {
    kernel.params.iter().scan(0_usize, |end, param| {
        let offset = end.next_multiple_of(param.align_bytes.max(1));
        *end = offset + param.size_bytes;
        Some((offset, param.size_bytes))
    })
}

impl State {
    /// Its stand-in, or else its PTX.
    pub(super) fn body(&self, function: &Function) -> Outcome<Body> {
        let name = &**function.source_name();
        let template = name.split('<').next().unwrap_or(name);
        let bare = template.rsplit("::").next().unwrap_or(template);
        let names = [&function.entry.name, name, template, bare];
        if let Some(stand_in) = names.into_iter().find_map(|key| self.stand_ins.get(key)) {
            return Ok(Body::StandIn(stand_in.clone()));
        }
        let decode = || {
            let code = self.modules[&function.module].code.clone();
            Ok(Arc::new(Mutex::new(Program::new(code, &function.entry)?)))
        };
        function.program.get_or_init(decode).clone().map(Body::Ptx)
    }

    /// Only code that can be run is known to have any.
    fn static_shared_bytes(&self, function: &Function) -> i32 {
        let Ok(Body::Ptx(program)) = self.body(function) else { return 0 };
        program.lock().map_or(0, |program| program.static_shared_bytes() as i32)
    }

    pub(super) fn max_dynamic_shared_bytes(&self, function: &Function) -> i32 {
        let in_all = self.settings.value(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK);
        function.max_dynamic_shared_bytes.unwrap_or(in_all - self.static_shared_bytes(function))
    }

    pub(super) fn max_threads(&self, function: &Function) -> usize {
        let bounds = [function.entry.max_threads, function.entry.required_threads];
        let device = self.settings.limit(CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK);
        bounds.into_iter().flatten().map(volume).fold(device, usize::min)
    }

    pub fn function_attribute(&self, id: Id, attribute: CUfunction_attribute) -> Outcome<i32> {
        let function = self.function(id)?;
        let module = &self.modules[&function.module];
        let cluster = function.entry.required_cluster.unwrap_or_default();
        Ok(match attribute {
            CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK => self.max_threads(function) as i32,
            CU_FUNC_ATTRIBUTE_CONST_SIZE_BYTES => module.constant_bytes as i32,
            CU_FUNC_ATTRIBUTE_PTX_VERSION => module.target,
            CU_FUNC_ATTRIBUTE_BINARY_VERSION => self.architecture(),
            CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES => {
                self.max_dynamic_shared_bytes(function)
            }
            CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES => self.static_shared_bytes(function),
            CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT => function.carveout,
            CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_WIDTH => cluster[0] as i32,
            CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_HEIGHT => cluster[1] as i32,
            CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_DEPTH => cluster[2] as i32,
            // Only a compiler knows the rest: every kernel here is a light one.
            CU_FUNC_ATTRIBUTE_NUM_REGS => 32,
            _ => 0,
        })
    }

    pub fn set_function_attribute(
        &mut self,
        id: Id,
        attribute: CUfunction_attribute,
        value: i32,
    ) -> Outcome {
        let taken = self.static_shared_bytes(self.function(id)?);
        let most =
            self.settings.value(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN) - taken;
        let function = self.functions.get_mut(&id).expect("it was just looked up");
        let within = |allowed: std::ops::RangeInclusive<i32>| {
            require!(allowed.contains(&value), "{value} is outside {allowed:?}");
            Ok(value)
        };
        match attribute {
            CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES => {
                function.max_dynamic_shared_bytes = Some(within(0..=most)?);
            }
            CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT => {
                function.carveout = within(-1..=100)?
            }
            _ => return Err(Refusal::invalid(format!("{attribute:?} cannot be set"))),
        }
        Ok(())
    }

    /// The offset and size of a parameter.
    pub fn parameter(&self, id: Id, index: usize) -> Outcome<(usize, usize)> {
        let params = &self.function(id)?.entry.params;
        require!(index < params.len(), "the kernel has {} parameters", params.len());
        Ok(packed_params(&self.functions[&id].entry).nth(index).unwrap_or_default())
    }

    /// How many blocks fit one multiprocessor at once.
    pub fn resident_blocks(&self, id: Id, threads: usize, shared_bytes: usize) -> Outcome<usize> {
        let (function, limit) = (self.function(id)?, |attribute| self.settings.limit(attribute));
        require!(threads > 0, "a block needs threads");
        if threads > self.max_threads(function)
            || shared_bytes > self.max_dynamic_shared_bytes(function).max(0) as usize
        {
            return Ok(0);
        }
        let shared_bytes = shared_bytes
            + self.static_shared_bytes(function) as usize
            + limit(CU_DEVICE_ATTRIBUTE_RESERVED_SHARED_MEMORY_PER_BLOCK);
        Ok(limit(CU_DEVICE_ATTRIBUTE_MAX_BLOCKS_PER_MULTIPROCESSOR)
            .min(
                limit(CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR)
                    / threads.next_multiple_of(32),
            )
            .min(
                limit(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_MULTIPROCESSOR)
                    / shared_bytes.max(1),
            ))
    }

    /// The most dynamic shared memory with which `blocks` still fit one multiprocessor.
    pub fn spare_shared_bytes(&self, id: Id, blocks: i32, threads: i32) -> Outcome<usize> {
        let fit = |bytes| Ok(self.resident_blocks(id, threads.max(0) as usize, bytes)? as i32);
        require!(
            blocks > 0 && fit(0)? >= blocks,
            "{blocks} blocks of {threads} threads do not fit"
        );
        let (mut fits, mut too_much) = (0, i32::MAX as usize + 1);
        while too_much - fits > 1 {
            let middle = fits.midpoint(too_much);
            if fit(middle)? >= blocks { fits = middle } else { too_much = middle }
        }
        Ok(fits)
    }

    /// The block size that keeps the most threads resident, after the grid that fills the device.
    pub fn best_block(
        &self,
        id: Id,
        shared_bytes: impl Fn(i32) -> usize,
        limit: i32,
    ) -> Outcome<(i32, i32)> {
        require!(limit >= 0, "the block size limit is negative");
        let most = self.max_threads(self.function(id)?) as i32;
        let most = if limit == 0 { most } else { most.min(limit) };
        let mut best = (0, 0);
        for warps in (1..=(most + 31) / 32).rev() {
            let threads = most.min(32 * warps);
            let blocks = self.resident_blocks(id, threads as usize, shared_bytes(threads))? as i32;
            if blocks * threads > best.0 * best.1 {
                best = (blocks, threads);
            }
        }
        Ok((best.0 * self.settings.value(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT), best.1))
    }
}
