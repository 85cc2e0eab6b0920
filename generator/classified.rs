//! Every known difference between CUDA 12 and 13, and what is done about it.
//!
//! `skew::check` holds these lists to the headers and libraries, both ways: a difference that is
//! not here fails the build, and so does an entry that is untrue or no longer needed.

pub struct Differences {
    /// The name means something else in CUDA 12, where the second name has the 13 signature.
    pub remapped: &'static [(&'static str, &'static str)],
    /// CUDA 12 has no export with the 13 signature. The second name is bound to its own form.
    pub refused: &'static [(&'static str, &'static str)],
    /// Records whose old members kept their places, so that a zeroed new one serves both.
    /// Before listing one that grew, see that no function takes an array of them.
    pub extended: &'static [&'static str],
    /// Records whose members moved. The old layout is bound with the suffix `_v12`.
    pub rearranged: &'static [&'static str],
    /// Counts, masks and versions. They have their CUDA 13 values.
    pub revalued: &'static [&'static str],
}

const NONE: Differences =
    Differences { remapped: &[], refused: &[], extended: &[], rearranged: &[], revalued: &[] };

pub const DRIVER: Differences = Differences {
    extended: &[
        "CUDA_EVENT_RECORD_NODE_PARAMS_st",
        "CUDA_EXT_SEM_SIGNAL_NODE_PARAMS_v2_st",
        "CUDA_EXT_SEM_WAIT_NODE_PARAMS_v2_st",
        "CUDA_HOST_NODE_PARAMS_v2_st",
        "CUcheckpointCheckpointArgs_st",
        "CUcheckpointRestoreArgs_st",
        "CUdevResource_st",
        "CUdevSmResource_st",
        "CUgraphNodeParams_st",
        "CUlaunchAttributeValue_union",
        "CUmemLocation_st",
        "CUmemPoolProps_st",
        "CUstreamBatchMemOpParams_union",
        "CUtensorMap_st",
    ],
    revalued: &[
        "CUDA_VERSION",
        "CU_COREDUMP_LIGHTWEIGHT_FLAGS",
        "CU_DEVICE_ATTRIBUTE_MAX",
        "CU_FUNC_ATTRIBUTE_MAX",
        "CU_JIT_NUM_OPTIONS",
        "CU_LIMIT_MAX",
    ],
    ..NONE
};

pub const RUNTIME: Differences = Differences {
    remapped: &[
        ("cudaGraphAddDependencies", "cudaGraphAddDependencies_v2"),
        ("cudaGraphAddNode", "cudaGraphAddNode_v2"),
        ("cudaGraphGetEdges", "cudaGraphGetEdges_v2"),
        ("cudaGraphNodeGetDependencies", "cudaGraphNodeGetDependencies_v2"),
        ("cudaGraphNodeGetDependentNodes", "cudaGraphNodeGetDependentNodes_v2"),
        ("cudaGraphRemoveDependencies", "cudaGraphRemoveDependencies_v2"),
        ("cudaMemAdvise", "cudaMemAdvise_v2"),
        ("cudaMemPrefetchAsync", "cudaMemPrefetchAsync_v2"),
        ("cudaSignalExternalSemaphoresAsync", "cudaSignalExternalSemaphoresAsync_v2"),
        ("cudaStreamGetCaptureInfo", "cudaStreamGetCaptureInfo_v3"),
        ("cudaStreamUpdateCaptureDependencies", "cudaStreamUpdateCaptureDependencies_v2"),
        ("cudaWaitExternalSemaphoresAsync", "cudaWaitExternalSemaphoresAsync_v2"),
    ],
    refused: &[
        ("cudaChooseDevice", "cudaChooseDevice_v12"),
        ("cudaGetDeviceProperties", "cudaGetDeviceProperties_v2"),
        ("cudaMemcpy3DBatchAsync", "cudaMemcpy3DBatchAsync_v12"),
        ("cudaMemcpyBatchAsync", "cudaMemcpyBatchAsync_v12"),
    ],
    rearranged: &["cudaDeviceProp"],
    extended: &[
        "cudaConditionalNodeParams",
        "cudaEventRecordNodeParams",
        "cudaExternalMemoryBufferDesc",
        "cudaExternalMemoryHandleDesc",
        "cudaExternalMemoryMipmappedArrayDesc",
        "cudaExternalSemaphoreHandleDesc",
        "cudaExternalSemaphoreSignalNodeParamsV2",
        "cudaExternalSemaphoreWaitNodeParamsV2",
        "cudaFuncAttributes",
        "cudaGraphNodeParams",
        "cudaHostNodeParamsV2",
        "cudaKernelNodeParamsV2",
        "cudaLaunchAttributeValue",
        "cudaMemLocation",
        "cudaMemPoolProps",
        "cudaMemcpyNodeParams",
        "cudaMemsetParamsV2",
        "cudaPointerAttributes",
        "cudaResourceDesc",
        "cudaResourceViewDesc",
    ],
    revalued: &[
        "CUDART_VERSION",
        "cudaDevAttrMax",
        "cudaFuncAttributeMax",
        "cudaGraphNodeTypeCount",
    ],
};

pub const NVRTC: Differences = NONE;
