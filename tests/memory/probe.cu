// Reads through any kind of texture and writes through any kind of surface.
// `kind` is a `cuda_tex::Kind`.

// `at` holds the coordinates, then the layer.
template <class T, bool LEVEL> __device__ T fetch_one(cudaTextureObject_t t, int kind, float4 at, float level) {
    int layer = (int)at.w;
    if (LEVEL) switch (kind) {
        case 0: return tex1DLod<T>(t, at.x, level);
        case 1: return tex2DLod<T>(t, at.x, at.y, level);
        case 2: return tex3DLod<T>(t, at.x, at.y, at.z, level);
        case 3: return tex1DLayeredLod<T>(t, at.x, layer, level);
        case 4: return tex2DLayeredLod<T>(t, at.x, at.y, layer, level);
        case 5: return texCubemapLod<T>(t, at.x, at.y, at.z, level);
        default: return texCubemapLayeredLod<T>(t, at.x, at.y, at.z, layer, level);
    }
    switch (kind) {
        case 0: return tex1D<T>(t, at.x);
        case 2: return tex3D<T>(t, at.x, at.y, at.z);
        case 3: return tex1DLayered<T>(t, at.x, layer);
        case 4: return tex2DLayered<T>(t, at.x, at.y, layer);
        case 5: return texCubemap<T>(t, at.x, at.y, at.z);
        case 6: return texCubemapLayered<T>(t, at.x, at.y, at.z, layer);
        case 7: return tex1Dfetch<T>(t, (int)at.x);
        default: return tex2D<T>(t, at.x, at.y);
    }
}

// One block a fetch. As four kernels, it is quick to decode under Miri.
template <class T, bool LEVEL>
__global__ void fetch(cudaTextureObject_t t, int kind, float level, const float4* at, uint4* out) {
    ((T*)out)[blockIdx.x] = fetch_one<T, LEVEL>(t, kind, at[blockIdx.x], level);
}

template __global__ void fetch<float4, false>(cudaTextureObject_t, int, float, const float4*, uint4*);
template __global__ void fetch<float4, true>(cudaTextureObject_t, int, float, const float4*, uint4*);
template __global__ void fetch<uint4, false>(cudaTextureObject_t, int, float, const float4*, uint4*);
template __global__ void fetch<uint4, true>(cudaTextureObject_t, int, float, const float4*, uint4*);

extern "C" __global__ void gather(cudaTextureObject_t t, float x, float y, float4* out) {
    *out = tex2Dgather<float4>(t, x, y, 0);
}

// One block a texel, which gets 1 + x + 100 y + 10000 z.
extern "C" __global__ void number(cudaSurfaceObject_t s, int kind) {
    int x = blockIdx.x * 4, y = blockIdx.y, z = blockIdx.z;
    unsigned value = 1 + blockIdx.x + 100 * y + 10000 * z;
    switch (kind) {
        case 0: surf1Dwrite(value, s, x); break;
        case 1: surf2Dwrite(value, s, x, y); break;
        case 2: surf3Dwrite(value, s, x, y, z); break;
        case 3: surf1DLayeredwrite(value, s, x, y); break;
        case 4: surf2DLayeredwrite(value, s, x, y, z); break;
        case 5: surfCubemapwrite(value, s, x, y, z); break;
        default: surfCubemapLayeredwrite(value, s, x, y, z); break;
    }
}
