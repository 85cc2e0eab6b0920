// Makes one texture fetch per thread. The instruction's type does not change the result registers,
// so float4 serves integer texels too.

struct Probe {
    float x, y, z, lod;
    int layer;
    float answer[4];
};

// The order of `Form` in case.rs.
enum Form { Line, Plane, Volume, Lines, Planes, Cube, Cubes, Index, Gather };

__device__ float4 base(cudaTextureObject_t t, int form, Probe p) {
    switch (form) {
    case Line: return tex1D<float4>(t, p.x);
    case Plane: return tex2D<float4>(t, p.x, p.y);
    case Volume: return tex3D<float4>(t, p.x, p.y, p.z);
    case Lines: return tex1DLayered<float4>(t, p.x, p.layer);
    case Planes: return tex2DLayered<float4>(t, p.x, p.y, p.layer);
    case Cube: return texCubemap<float4>(t, p.x, p.y, p.z);
    case Cubes: return texCubemapLayered<float4>(t, p.x, p.y, p.z, p.layer);
    case Index: return tex1Dfetch<float4>(t, p.layer);
    default: return tex2Dgather<float4>(t, p.x, p.y, p.layer);
    }
}

__device__ float4 at_level(cudaTextureObject_t t, int form, Probe p) {
    switch (form) {
    case Line: return tex1DLod<float4>(t, p.x, p.lod);
    case Plane: return tex2DLod<float4>(t, p.x, p.y, p.lod);
    case Volume: return tex3DLod<float4>(t, p.x, p.y, p.z, p.lod);
    case Lines: return tex1DLayeredLod<float4>(t, p.x, p.layer, p.lod);
    case Planes: return tex2DLayeredLod<float4>(t, p.x, p.y, p.layer, p.lod);
    case Cube: return texCubemapLod<float4>(t, p.x, p.y, p.z, p.lod);
    default: return texCubemapLayeredLod<float4>(t, p.x, p.y, p.z, p.layer, p.lod);
    }
}

extern "C" __global__ void fetch(cudaTextureObject_t t, Probe* probes, size_t count, size_t form,
                                 size_t with_lod) {
    for (size_t i = threadIdx.x; i < count; i += blockDim.x) {
        float4 texel = with_lod ? at_level(t, form, probes[i]) : base(t, form, probes[i]);
        float* answer = probes[i].answer;
        answer[0] = texel.x, answer[1] = texel.y, answer[2] = texel.z, answer[3] = texel.w;
    }
}
