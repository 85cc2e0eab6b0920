//! A device's attributes, gathered as the runtime gives them.

use cuda_sys::*;

use crate::report::Outcome;
use crate::settings::DEVICE_NAME;
use crate::state::State;

pub fn properties(gpu: &State, device: CUdevice) -> Outcome<cudaDeviceProp> {
    let (value, size) = (|of| gpu.settings.value(of), |of| gpu.settings.limit(of));
    Ok(cudaDeviceProp {
        name: std::array::from_fn(|at| DEVICE_NAME.as_bytes().get(at).map_or(0, |&byte| byte as _)),
        uuid: gpu.device_uuid(device)?,
        pciBusID: gpu.device_attribute(device, CU_DEVICE_ATTRIBUTE_PCI_BUS_ID)?,
        totalGlobalMem: gpu.settings.memory_bytes,
        sharedMemPerBlock: size(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK),
        sharedMemPerBlockOptin: size(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN),
        sharedMemPerMultiprocessor: size(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_MULTIPROCESSOR),
        reservedSharedMemPerBlock: size(CU_DEVICE_ATTRIBUTE_RESERVED_SHARED_MEMORY_PER_BLOCK),
        memPitch: size(CU_DEVICE_ATTRIBUTE_MAX_PITCH),
        totalConstMem: size(CU_DEVICE_ATTRIBUTE_TOTAL_CONSTANT_MEMORY),
        textureAlignment: size(CU_DEVICE_ATTRIBUTE_TEXTURE_ALIGNMENT),
        texturePitchAlignment: size(CU_DEVICE_ATTRIBUTE_TEXTURE_PITCH_ALIGNMENT),
        surfaceAlignment: size(CU_DEVICE_ATTRIBUTE_SURFACE_ALIGNMENT),
        regsPerBlock: value(CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_BLOCK),
        regsPerMultiprocessor: value(CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_MULTIPROCESSOR),
        warpSize: value(CU_DEVICE_ATTRIBUTE_WARP_SIZE),
        maxThreadsPerBlock: value(CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK),
        maxThreadsPerMultiProcessor: value(CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR),
        maxBlocksPerMultiProcessor: value(CU_DEVICE_ATTRIBUTE_MAX_BLOCKS_PER_MULTIPROCESSOR),
        major: value(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR),
        minor: value(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR),
        multiProcessorCount: value(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT),
        integrated: value(CU_DEVICE_ATTRIBUTE_INTEGRATED),
        canMapHostMemory: value(CU_DEVICE_ATTRIBUTE_CAN_MAP_HOST_MEMORY),
        concurrentKernels: value(CU_DEVICE_ATTRIBUTE_CONCURRENT_KERNELS),
        asyncEngineCount: value(CU_DEVICE_ATTRIBUTE_ASYNC_ENGINE_COUNT),
        unifiedAddressing: value(CU_DEVICE_ATTRIBUTE_UNIFIED_ADDRESSING),
        memoryBusWidth: value(CU_DEVICE_ATTRIBUTE_GLOBAL_MEMORY_BUS_WIDTH),
        l2CacheSize: value(CU_DEVICE_ATTRIBUTE_L2_CACHE_SIZE),
        streamPrioritiesSupported: value(CU_DEVICE_ATTRIBUTE_STREAM_PRIORITIES_SUPPORTED),
        managedMemory: value(CU_DEVICE_ATTRIBUTE_MANAGED_MEMORY),
        concurrentManagedAccess: value(CU_DEVICE_ATTRIBUTE_CONCURRENT_MANAGED_ACCESS),
        cooperativeLaunch: value(CU_DEVICE_ATTRIBUTE_COOPERATIVE_LAUNCH),
        hostRegisterSupported: value(CU_DEVICE_ATTRIBUTE_HOST_REGISTER_SUPPORTED),
        memoryPoolsSupported: value(CU_DEVICE_ATTRIBUTE_MEMORY_POOLS_SUPPORTED),
        maxThreadsDim: [
            CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_X,
            CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Y,
            CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Z,
        ]
        .map(value),
        maxGridSize: [
            CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_X,
            CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Y,
            CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Z,
        ]
        .map(value),
        maxTexture1D: value(CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE1D_WIDTH),
        maxTexture2D: [
            CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_WIDTH,
            CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_HEIGHT,
        ]
        .map(value),
        maxTexture3D: [
            CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE3D_WIDTH,
            CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE3D_HEIGHT,
            CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE3D_DEPTH,
        ]
        .map(value),
        maxTextureCubemap: value(CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURECUBEMAP_WIDTH),
        maxTexture1DLayered: [
            CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE1D_LAYERED_WIDTH,
            CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE1D_LAYERED_LAYERS,
        ]
        .map(value),
        maxTexture2DLayered: [
            CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_LAYERED_WIDTH,
            CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_LAYERED_HEIGHT,
            CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_LAYERED_LAYERS,
        ]
        .map(value),
        maxTextureCubemapLayered: [
            CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURECUBEMAP_LAYERED_WIDTH,
            CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURECUBEMAP_LAYERED_LAYERS,
        ]
        .map(value),
        maxSurface1D: value(CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE1D_WIDTH),
        maxSurface2D: [
            CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE2D_WIDTH,
            CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE2D_HEIGHT,
        ]
        .map(value),
        maxSurface3D: [
            CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE3D_WIDTH,
            CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE3D_HEIGHT,
            CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE3D_DEPTH,
        ]
        .map(value),
        maxSurfaceCubemap: value(CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACECUBEMAP_WIDTH),
        maxSurface1DLayered: [
            CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE1D_LAYERED_WIDTH,
            CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE1D_LAYERED_LAYERS,
        ]
        .map(value),
        maxSurface2DLayered: [
            CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE2D_LAYERED_WIDTH,
            CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE2D_LAYERED_HEIGHT,
            CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE2D_LAYERED_LAYERS,
        ]
        .map(value),
        maxSurfaceCubemapLayered: [
            CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACECUBEMAP_LAYERED_WIDTH,
            CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACECUBEMAP_LAYERED_LAYERS,
        ]
        .map(value),
        maxTexture1DMipmap: value(CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE1D_MIPMAPPED_WIDTH),
        maxTexture2DMipmap: [
            CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_MIPMAPPED_WIDTH,
            CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_MIPMAPPED_HEIGHT,
        ]
        .map(value),
        maxTexture2DLinear: [
            CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_LINEAR_WIDTH,
            CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_LINEAR_HEIGHT,
            CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_LINEAR_PITCH,
        ]
        .map(value),
        maxTexture2DGather: [
            CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_GATHER_WIDTH,
            CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_GATHER_HEIGHT,
        ]
        .map(value),
        maxTexture3DAlt: [
            CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE3D_WIDTH_ALTERNATE,
            CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE3D_HEIGHT_ALTERNATE,
            CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE3D_DEPTH_ALTERNATE,
        ]
        .map(value),
        ..Default::default()
    })
}
