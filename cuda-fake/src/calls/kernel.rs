//! Kernels: their attributes, their occupancy and their launch.

use std::sync::Arc;

use cuda_sys::*;

use super::Function;
use crate::ffi::KernelParams;
use crate::launch::{Run, StandIn};
use crate::model::{Id, Kind, Work, was_issued};
use crate::report::{Outcome, Refusal, require};
use crate::state::State;

/// The size of a launch.
#[derive(Clone, Copy)]
pub struct LaunchSize {
    pub grid: [u32; 3],
    pub block: [u32; 3],
    pub shared_bytes: u32,
}

fn volume(sides: [u32; 3]) -> usize {
    sides.into_iter().fold(1, |volume, side| volume.saturating_mul(side as usize))
}

impl State {
    fn max_threads(&self, function: &Function) -> usize {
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
            CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES => function.max_dynamic_shared_bytes,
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
        self.function(id)?;
        let most = self.settings.value(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN);
        let function = self.functions.get_mut(&id).expect("it was just looked up");
        let (field, allowed) = match attribute {
            CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES => {
                (&mut function.max_dynamic_shared_bytes, 0..=most)
            }
            CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT => {
                (&mut function.carveout, -1..=100)
            }
            _ => return Err(Refusal::invalid(format!("{attribute:?} cannot be set"))),
        };
        require!(allowed.contains(&value), "{value} is outside {allowed:?}");
        *field = value;
        Ok(())
    }

    /// The offset and size of a parameter.
    pub fn parameter(&self, id: Id, index: usize) -> Outcome<(usize, usize)> {
        let params = &self.function(id)?.entry.params;
        require!(index < params.len(), "the kernel has {} parameters", params.len());
        Ok(params[..=index].iter().fold((0, 0), |(offset, size): (usize, usize), param| {
            ((offset + size).next_multiple_of(param.align_bytes.max(1)), param.size_bytes)
        }))
    }

    /// How many blocks fit one multiprocessor at once.
    pub fn resident_blocks(&self, id: Id, threads: usize, shared_bytes: usize) -> Outcome<usize> {
        let (function, limit) = (self.function(id)?, |attribute| self.settings.limit(attribute));
        require!(threads > 0, "a block needs threads");
        if threads > self.max_threads(function)
            || shared_bytes > function.max_dynamic_shared_bytes as usize
        {
            return Ok(0);
        }
        let shared_bytes =
            shared_bytes + limit(CU_DEVICE_ATTRIBUTE_RESERVED_SHARED_MEMORY_PER_BLOCK);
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

    /// Refuses a grid whose blocks cannot all be resident at once.
    pub fn check_cooperative(&self, id: Id, size: LaunchSize) -> Outcome {
        if self.settings.value(CU_DEVICE_ATTRIBUTE_COOPERATIVE_LAUNCH) == 0 {
            return Err(Refusal::new(
                CUDA_ERROR_NOT_SUPPORTED,
                "this device has no cooperative launch",
            ));
        }
        self.check_size(self.function(id)?, size)?;
        let each = self.resident_blocks(id, volume(size.block), size.shared_bytes as usize)?;
        let most = each * self.settings.limit(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT);
        if volume(size.grid) > most {
            return Err(Refusal::new(
                CUDA_ERROR_COOPERATIVE_LAUNCH_TOO_LARGE,
                format!("at most {most} blocks fit at once"),
            ));
        }
        Ok(())
    }

    fn check_size(
        &self,
        function: &Function,
        LaunchSize { grid, block, shared_bytes }: LaunchSize,
    ) -> Outcome {
        let fits = |sides: [u32; 3], limits: [CUdevice_attribute; 3]| {
            sides
                .iter()
                .zip(limits)
                .all(|(&side, limit)| (1..=self.settings.limit(limit)).contains(&(side as usize)))
        };
        let grid_limits = [
            CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_X,
            CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Y,
            CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Z,
        ];
        let block_limits = [
            CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_X,
            CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Y,
            CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Z,
        ];
        require!(fits(grid, grid_limits), "the grid {grid:?} is empty or past the limits");
        let allowed = volume(block) <= self.max_threads(function)
            && function.entry.required_threads.is_none_or(|required| required == block);
        require!(
            fits(block, block_limits) && allowed,
            "the kernel does not take blocks of {block:?}"
        );
        if let Some(cluster) = function.entry.required_cluster
            && !grid.iter().zip(cluster).all(|(blocks, side)| blocks.is_multiple_of(side))
        {
            let reason = format!("the grid {grid:?} is not made of whole clusters of {cluster:?}");
            return Err(Refusal::new(CUDA_ERROR_INVALID_CLUSTER_SIZE, reason));
        }
        let most = function.max_dynamic_shared_bytes;
        require!(
            i64::from(shared_bytes) <= i64::from(most),
            "{shared_bytes} bytes of shared memory are more than {most}"
        );
        Ok(())
    }

    pub fn launch(
        &mut self,
        id: Id,
        size: LaunchSize,
        stream: Id,
        params: KernelParams,
    ) -> Outcome {
        let (stream, device) = self.working_stream(stream)?;
        let function = self.function(id)?;
        self.check_size(function, size)?;
        let args = params.read(&function.entry)?;
        let mut holds = self.held_by(&args, device)?;
        holds.push(function.module);
        let run = Run {
            name: function.source_name.clone(),
            body: self.stand_in_for(function)?,
            module: function.module,
            size,
            args,
            holds,
        };
        self.enqueue(stream, Work::Kernel(Arc::new(run)))
    }

    /// The objects that the arguments name. They count as used whether or not the stand-in touches
    /// them, so that even an empty one checks lifetimes.
    fn held_by(&self, args: &[Vec<u8>], device: usize) -> Outcome<Vec<Id>> {
        let mut held = Vec::new();
        for arg in args {
            for word in arg.as_chunks().0.iter().map(|word| u64::from_ne_bytes(*word)) {
                match self.registry.containing(word) {
                    Some(record)
                        if record.kind.is_linear()
                            || matches!(record.kind, Kind::Texture | Kind::Surface) =>
                    {
                        held.push(record.on_device(device)?.id);
                        held.extend(self.storage_of(record.id));
                    }
                    // Inside a struct, a dead handle may be no more than stale padding.
                    None if arg.len() == 8 && was_issued(word) => {
                        self.registry.released(word).map_or(Ok(()), Err)?
                    }
                    _ => {}
                }
            }
        }
        self.check_held(&held).map(|()| held)
    }

    fn stand_in_for(&self, function: &Function) -> Outcome<StandIn> {
        let name = &*function.source_name;
        let template = name.split('<').next().unwrap_or(name);
        let bare = template.rsplit("::").next().unwrap_or(template);
        let found = [&function.entry.name, name, template, bare]
            .into_iter()
            .find_map(|key| self.stand_ins.get(key));
        let reason =
            || format!("kernel `{name}` has no stand-in: give it one with `Gpu::stand_in`");
        found.cloned().ok_or_else(|| Refusal::new(CUDA_ERROR_NOT_SUPPORTED, reason()))
    }
}
