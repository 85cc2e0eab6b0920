//! [`Kernel`]: its description, attributes and occupancy.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::Ordering::{Acquire, Release};

use cuda_sys::{self as sys, CUfunction, CUfunction_attribute};

use super::function::Function;
use super::{Module, ModuleError, Parameter};
use crate::Result;

/// A `__global__` function, from [`Module::kernel`]. It keeps its module loaded.
#[doc(alias = "CUfunction")]
#[derive(Clone)]
pub struct Kernel {
    pub(super) module: Module,
    pub(super) function: Arc<Function>,
}

/// What a kernel needs of the device.
#[doc(alias = "cudaFuncAttributes")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct KernelAttributes {
    /// The most threads in a block, given its registers and `__launch_bounds__`.
    pub max_block_threads: usize,
    /// The registers of each thread.
    pub registers: usize,
    /// The `__shared__` memory that it declares.
    pub static_shared_bytes: usize,
    /// The most that [`Grid::shared_bytes`](crate::Grid::shared_bytes()) can add.
    pub max_dynamic_shared_bytes: usize,
    /// Its module's `__constant__` memory.
    pub constant_bytes: usize,
    /// The local memory of each thread.
    pub local_bytes: usize,
}

impl Kernel {
    /// Its name in the source, such as `ns::scale<float>`.
    pub fn name(&self) -> &str {
        &self.function.name
    }

    /// Its symbol, which is mangled unless it has C linkage.
    pub fn symbol(&self) -> &str {
        &self.function.symbol
    }

    /// The module that it is in.
    pub fn module(&self) -> &Module {
        &self.module
    }

    /// The raw handle, valid while the module has an owner.
    #[inline]
    pub fn raw(&self) -> CUfunction {
        self.function.raw.handle()
    }

    /// Its parameters. `None` only for a binary on a driver older than CUDA 12.4.
    pub fn parameters(&self) -> Option<&[Parameter]> {
        self.function.parameters.as_deref()
    }

    /// Its use of registers and memory.
    ///
    /// # Errors
    /// Only the [common ones](crate::Error).
    #[doc(alias = "cudaFuncGetAttributes")]
    pub fn attributes(&self) -> Result<KernelAttributes> {
        Ok(KernelAttributes {
            max_block_threads: self.function.most_threads,
            registers: self.attribute(sys::CU_FUNC_ATTRIBUTE_NUM_REGS)?,
            static_shared_bytes: self.attribute(sys::CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES)?,
            max_dynamic_shared_bytes: self.function.most_shared_bytes,
            constant_bytes: self.attribute(sys::CU_FUNC_ATTRIBUTE_CONST_SIZE_BYTES)?,
            local_bytes: self.attribute(sys::CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES)?,
        })
    }

    /// Any attribute, such as `CU_FUNC_ATTRIBUTE_BINARY_VERSION`.
    ///
    /// # Errors
    /// [`Driver`](crate::Error::Driver) if the driver does not know the attribute.
    #[doc(alias = "cuFuncGetAttribute")]
    pub fn attribute(&self, attribute: CUfunction_attribute) -> Result<usize> {
        self.function.raw.attribute(attribute)
    }

    /// Sets an attribute for all later launches, such as
    /// `CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT`.
    ///
    /// # Errors
    /// [`Driver`](crate::Error::Driver) if the attribute cannot be set, or not to that value.
    #[doc(alias("cudaFuncSetAttribute", "cuFuncSetAttribute", "cudaFuncSetCacheConfig"))]
    pub fn set_attribute(&self, attribute: CUfunction_attribute, value: i32) -> Result<()> {
        self.function.raw.set_attribute(attribute, value)?;
        if attribute == sys::CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES {
            self.function.granted_shared_bytes.store(value as usize, Release);
        }
        Ok(())
    }

    /// Refuses more dynamic shared memory than there is, and opts in to more than the default.
    pub(super) fn allow_shared(&self, asked_bytes: usize) -> Result<()> {
        if asked_bytes <= self.function.granted_shared_bytes.load(Acquire) {
            return Ok(());
        }
        let most_bytes = self.function.most_shared_bytes;
        if asked_bytes > most_bytes {
            return Err(ModuleError::SharedMemory {
                kernel: self.name().to_owned(),
                asked_bytes,
                most_bytes,
            }
            .into());
        }
        // Asking for all of it lets threads that race here agree.
        self.set_attribute(sys::CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, most_bytes as i32)
    }

    /// How many blocks of that size, each with that dynamic shared memory, fit on one
    /// multiprocessor.
    ///
    /// # Errors
    /// [`BlockThreads`](crate::ModuleError::BlockThreads) or
    /// [`SharedMemory`](crate::ModuleError::SharedMemory) if the kernel cannot run such a block.
    #[doc(alias = "cudaOccupancyMaxActiveBlocksPerMultiprocessor")]
    pub fn occupancy(&self, block_threads: usize, shared_bytes: usize) -> Result<usize> {
        self.function.check_block([block_threads, 1, 1])?;
        self.allow_shared(shared_bytes)?;
        self.function.raw.active_blocks(block_threads as i32, shared_bytes)
    }

    /// How many such blocks the whole device runs at once: the most in a cooperative launch.
    ///
    /// # Errors
    /// As for [`occupancy`](Self::occupancy).
    pub fn resident_blocks(&self, block_threads: usize, shared_bytes: usize) -> Result<usize> {
        let processors =
            self.module.context().attribute(sys::CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT)?;
        Ok(self.occupancy(block_threads, shared_bytes)? * processors as usize)
    }

    /// The block size that keeps the most threads resident.
    ///
    /// # Errors
    /// [`SharedMemory`](crate::ModuleError::SharedMemory) if a block cannot have that much.
    #[doc(alias = "cudaOccupancyMaxPotentialBlockSize")]
    pub fn best_block_threads(&self, shared_bytes: usize) -> Result<usize> {
        self.allow_shared(shared_bytes)?;
        self.function.raw.best_block_threads(shared_bytes)
    }
}

impl fmt::Debug for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Kernel")
            .field("name", &self.name())
            .field("context", self.module.context())
            .finish_non_exhaustive()
    }
}
