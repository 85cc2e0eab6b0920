//! A kernel's launch.

use std::sync::Arc;

use cuda_sys::*;

use super::Function;
use super::kernel::volume;
use crate::ffi::KernelParams;
use crate::launch::Run;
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

impl State {
    /// Refuses a grid whose blocks cannot all be resident at once.
    fn check_cooperative(&self, size: LaunchSize, resident_blocks: usize) -> Outcome {
        if self.settings.value(CU_DEVICE_ATTRIBUTE_COOPERATIVE_LAUNCH) == 0 {
            return Err(Refusal::new(
                CUDA_ERROR_NOT_SUPPORTED,
                "this device has no cooperative launch",
            ));
        }
        if volume(size.grid) > resident_blocks {
            let reason = format!("at most {resident_blocks} blocks fit at once");
            return Err(Refusal::new(CUDA_ERROR_COOPERATIVE_LAUNCH_TOO_LARGE, reason));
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
        let most = self.max_dynamic_shared_bytes(function);
        require!(most >= 0, "the kernel's static shared memory is {} bytes too large", -most);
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
        cooperative: bool,
    ) -> Outcome {
        let (stream, device) = self.working_stream(stream)?;
        let id = self.as_function(id)?;
        let function = self.function(id)?;
        self.check_size(function, size)?;
        let each = self.resident_blocks(id, volume(size.block), size.shared_bytes as usize)?;
        let resident_blocks = each * self.settings.limit(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT);
        if cooperative {
            self.check_cooperative(size, resident_blocks)?;
        }
        let body = self.body(function)?;
        // Miri forbids reading a struct's padding, so there only what the kernel reads is copied.
        let wanted = if cfg!(miri) { body.bytes_read() } else { None };
        let args = params.read(&function.entry, wanted.as_deref())?;
        let named = self.named_by(&args, device)?;
        let with_storage = |&id: &Id| self.storage_of(id).into_iter().chain([id]);
        let holds: Vec<_> = named.iter().flat_map(with_storage).chain([function.module]).collect();
        self.check_held(&holds)?;
        let writable = named
            .iter()
            .filter(|id| !self.textures.contains_key(id))
            .flat_map(with_storage)
            .collect();
        let (name, module) = (function.source_name().clone(), function.module);
        let run =
            Run { name, body, module, size, args, holds, writable, cooperative, resident_blocks };
        self.enqueue(stream, Work::Kernel(Arc::new(run)))
    }

    /// The objects that the arguments name. They count as used whether or not the kernel touches
    /// them, so that even an empty stand-in checks lifetimes.
    fn named_by(&self, args: &[Vec<u8>], device: usize) -> Outcome<Vec<Id>> {
        let mut held = Vec::new();
        for arg in args {
            for word in arg.as_chunks().0.iter().map(|word| u64::from_ne_bytes(*word)) {
                match self.registry.containing(word) {
                    Some(record)
                        if record.kind.is_linear()
                            || matches!(record.kind, Kind::Texture | Kind::Surface) =>
                    {
                        held.push(record.on_device(device)?.id);
                    }
                    // Inside a struct, a dead handle may be no more than stale padding.
                    None if arg.len() == 8 && was_issued(word) => {
                        self.registry.released(word).map_or(Ok(()), Err)?
                    }
                    _ => {}
                }
            }
        }
        Ok(held)
    }
}
