//! What kind of machine the fake pretends to be.

use cuda_sys::*;

pub(super) const DEVICE_NAME: &str = "cuda-tex fake GPU";

/// The machine behind a [`Gpu`](super::Gpu). The default is one 80 GB H100 under CUDA 13.0.
///
/// ```
/// use cuda_fake::{Gpu, Settings};
///
/// let small = Settings::new()
///     .devices(2)
///     .memory_bytes(1 << 20)
///     .driver_version(12020)
///     .attribute(cuda_sys::CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_WIDTH, 64);
/// let gpu = Gpu::with(small);
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Settings {
    pub(super) devices: usize,
    pub(super) memory_bytes: usize,
    pub(super) pinned_bytes: usize,
    linear_texture_texels: usize,
    pub(super) driver_version: i32,
    pub(super) kernel_steps: u64,
    pub(super) kernel_memory_bytes: usize,
    pub(super) implicit_waits: bool,
    overrides: Vec<(CUdevice_attribute, i32)>,
}

impl Default for Settings {
    fn default() -> Self {
        Self::new()
    }
}

impl Settings {
    /// One H100.
    pub fn new() -> Self {
        Self {
            devices: 1,
            memory_bytes: 80_000_000_000_u64.try_into().unwrap_or(usize::MAX),
            pinned_bytes: usize::MAX,
            linear_texture_texels: 1 << 30,
            driver_version: 13000,
            kernel_steps: 20_000_000,
            kernel_memory_bytes: (8_u64 << 30).try_into().unwrap_or(usize::MAX),
            implicit_waits: false,
            overrides: Vec::new(),
        }
    }

    /// How many devices there are. With none, `cuInit` fails as it does on such a machine.
    pub fn devices(self, devices: usize) -> Self {
        Self { devices, ..self }
    }

    /// The memory of each device. Only bytes that are written take host memory.
    pub fn memory_bytes(self, memory_bytes: usize) -> Self {
        Self { memory_bytes, ..self }
    }

    /// How much host memory can be pinned or registered at once.
    pub fn pinned_bytes(self, pinned_bytes: usize) -> Self {
        Self { pinned_bytes, ..self }
    }

    /// The most texels in a texture over linear memory. It never spans more than 4 GiB.
    pub fn linear_texture_texels(self, linear_texture_texels: usize) -> Self {
        Self { linear_texture_texels, ..self }
    }

    /// The version as `cuDriverGetVersion` gives it: 12040 for CUDA 12.4. Newer functions are
    /// missing from the driver, and newer PTX is refused.
    pub fn driver_version(self, driver_version: i32) -> Self {
        Self { driver_version, ..self }
    }

    /// How many steps a kernel may take with no block ending, before it counts as endless. A step is
    /// one arithmetic instruction of one warp; loads and fetches count several. The default is 20
    /// million.
    pub fn kernel_steps(self, kernel_steps: u64) -> Self {
        Self { kernel_steps, ..self }
    }

    /// How much host memory the checks of one launch may take. The default is 8 GiB.
    pub fn kernel_memory_bytes(self, kernel_memory_bytes: usize) -> Self {
        Self { kernel_memory_bytes, ..self }
    }

    /// Whether calls wait where NVIDIA's driver does without promising to. An asynchronous copy then
    /// finishes with pageable memory before it returns, and the release of pinned memory, an array
    /// or a module waits for the context. Much code counts on these waits; by default there are none.
    pub fn implicit_waits(self, implicit_waits: bool) -> Self {
        Self { implicit_waits, ..self }
    }

    /// Whether there are stream-ordered memory pools.
    pub fn memory_pools(self, supported: bool) -> Self {
        self.attribute(CU_DEVICE_ATTRIBUTE_MEMORY_POOLS_SUPPORTED, supported.into())
    }

    /// Sets a limit or a property of every device. The fake both reports and enforces it.
    pub fn attribute(mut self, attribute: CUdevice_attribute, value: i32) -> Self {
        self.overrides.push((attribute, value));
        self
    }

    /// Attributes that the fake knows nothing of are 0, which means "not supported".
    pub(super) fn value(&self, attribute: CUdevice_attribute) -> i32 {
        static BY_NUMBER: [i32; 256] = {
            let (mut table, mut at) = ([0; 256], 0);
            while at < H100.len() {
                table[H100[at].0.0 as usize] = H100[at].1;
                at += 1;
            }
            table
        };
        match self.overrides.iter().rfind(|(name, _)| *name == attribute) {
            Some(&(_, value)) => value,
            None => BY_NUMBER.get(attribute.0 as usize).copied().unwrap_or(0),
        }
    }

    pub(super) fn linear_texture_limit(&self, texel_bytes: usize) -> usize {
        self.linear_texture_texels.min(u32::MAX as usize / texel_bytes + 1)
    }

    pub(super) fn limit(&self, attribute: CUdevice_attribute) -> usize {
        self.value(attribute).try_into().unwrap_or(0)
    }
}

const H100: &[(CUdevice_attribute, i32)] = &[
    (CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK, 1024),
    (CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_X, 1024),
    (CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Y, 1024),
    (CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Z, 64),
    (CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_X, i32::MAX),
    (CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Y, 65535),
    (CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Z, 65535),
    (CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK, 49152),
    (CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN, 232448),
    (CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_MULTIPROCESSOR, 233472),
    (CU_DEVICE_ATTRIBUTE_RESERVED_SHARED_MEMORY_PER_BLOCK, 1024),
    (CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR, 2048),
    (CU_DEVICE_ATTRIBUTE_MAX_BLOCKS_PER_MULTIPROCESSOR, 32),
    (CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_BLOCK, 65536),
    (CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_MULTIPROCESSOR, 65536),
    (CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT, 132),
    (CU_DEVICE_ATTRIBUTE_TOTAL_CONSTANT_MEMORY, 65536),
    (CU_DEVICE_ATTRIBUTE_WARP_SIZE, 32),
    (CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, 9),
    (CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, 0),
    (CU_DEVICE_ATTRIBUTE_CLOCK_RATE, 1980000),
    (CU_DEVICE_ATTRIBUTE_MEMORY_CLOCK_RATE, 2619000),
    (CU_DEVICE_ATTRIBUTE_GLOBAL_MEMORY_BUS_WIDTH, 5120),
    (CU_DEVICE_ATTRIBUTE_L2_CACHE_SIZE, 52428800),
    (CU_DEVICE_ATTRIBUTE_ASYNC_ENGINE_COUNT, 3),
    (CU_DEVICE_ATTRIBUTE_CONCURRENT_KERNELS, 1),
    (CU_DEVICE_ATTRIBUTE_COOPERATIVE_LAUNCH, 1),
    (CU_DEVICE_ATTRIBUTE_CAN_MAP_HOST_MEMORY, 1),
    (CU_DEVICE_ATTRIBUTE_HOST_REGISTER_SUPPORTED, 1),
    (CU_DEVICE_ATTRIBUTE_UNIFIED_ADDRESSING, 1),
    (CU_DEVICE_ATTRIBUTE_MANAGED_MEMORY, 1),
    (CU_DEVICE_ATTRIBUTE_CONCURRENT_MANAGED_ACCESS, 1),
    (CU_DEVICE_ATTRIBUTE_STREAM_PRIORITIES_SUPPORTED, 1),
    (CU_DEVICE_ATTRIBUTE_MEMORY_POOLS_SUPPORTED, 1),
    (CU_DEVICE_ATTRIBUTE_MAX_PITCH, i32::MAX),
    (CU_DEVICE_ATTRIBUTE_TEXTURE_ALIGNMENT, 512),
    (CU_DEVICE_ATTRIBUTE_TEXTURE_PITCH_ALIGNMENT, 32),
    (CU_DEVICE_ATTRIBUTE_SURFACE_ALIGNMENT, 512),
    (CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE1D_WIDTH, 131072),
    (CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE1D_LINEAR_WIDTH, 1 << 28),
    (CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE1D_MIPMAPPED_WIDTH, 32768),
    (CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE1D_LAYERED_WIDTH, 32768),
    (CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE1D_LAYERED_LAYERS, 2048),
    (CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_WIDTH, 131072),
    (CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_HEIGHT, 65536),
    (CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_MIPMAPPED_WIDTH, 32768),
    (CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_MIPMAPPED_HEIGHT, 32768),
    (CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_GATHER_WIDTH, 32768),
    (CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_GATHER_HEIGHT, 32768),
    (CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_LAYERED_WIDTH, 32768),
    (CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_LAYERED_HEIGHT, 32768),
    (CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_LAYERED_LAYERS, 2048),
    (CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_LINEAR_WIDTH, 131072),
    (CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_LINEAR_HEIGHT, 65000),
    (CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_LINEAR_PITCH, 2097120),
    (CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE3D_WIDTH, 16384),
    (CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE3D_HEIGHT, 16384),
    (CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE3D_DEPTH, 16384),
    (CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE3D_WIDTH_ALTERNATE, 8192),
    (CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE3D_HEIGHT_ALTERNATE, 8192),
    (CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE3D_DEPTH_ALTERNATE, 32768),
    (CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURECUBEMAP_WIDTH, 32768),
    (CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURECUBEMAP_LAYERED_WIDTH, 32768),
    (CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURECUBEMAP_LAYERED_LAYERS, 2046),
    (CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE1D_WIDTH, 32768),
    (CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE1D_LAYERED_WIDTH, 32768),
    (CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE1D_LAYERED_LAYERS, 2048),
    (CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE2D_WIDTH, 131072),
    (CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE2D_HEIGHT, 65536),
    (CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE2D_LAYERED_WIDTH, 32768),
    (CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE2D_LAYERED_HEIGHT, 32768),
    (CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE2D_LAYERED_LAYERS, 2048),
    (CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE3D_WIDTH, 16384),
    (CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE3D_HEIGHT, 16384),
    (CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE3D_DEPTH, 16384),
    (CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACECUBEMAP_WIDTH, 32768),
    (CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACECUBEMAP_LAYERED_WIDTH, 32768),
    (CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACECUBEMAP_LAYERED_LAYERS, 2046),
];
