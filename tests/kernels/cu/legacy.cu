// Each way in which old code declares and reads references.

texture<float, 2> plane;
texture<int2> by_index;
texture<float, cudaTextureType1D, cudaReadModeElementType> ramp(1, cudaFilterModeLinear, cudaAddressModeWrap);
static texture<uchar4, 2, cudaReadModeNormalizedFloat> colour;
const texture<short, 3> volume;
namespace sky { texture<float, cudaTextureTypeCubemap> cube; }
namespace { texture<float, cudaTextureTypeCubemapLayered> cubes; }
texture<float, cudaTextureType1DLayered> rows;
texture<float, cudaTextureType2DLayered> layers;
surface<void, 2> canvas;

__device__ __noinline__ float read_plane(int x, int y) { return tex2D(plane, x, y); }

__global__ void one(float* out) { *out = read_plane(2, 1); }
__global__ void none() {}
__global__ void paint(float value) { surf2Dwrite(value + surf2Dread<float>(canvas, 0, 0), canvas, 8, 1); }

__global__ void all(float* out) {
    out[0] = tex1Dfetch(by_index, 1).y;
    out[1] = tex1D(ramp, 1.5f);
    out[2] = tex2D(colour, 0.5f, 0.5f).z;
    out[3] = tex3D(volume, 1, 0, 1);
    out[4] = texCubemap(sky::cube, 0.0f, 1.0f, 0.0f);
    out[5] = texCubemapLayered(cubes, 0.0f, 1.0f, 0.0f, 1);
    out[6] = tex1DLayered(rows, 1.5f, 2);
    out[7] = tex2DLayered(layers, 1.5f, 0.5f, 2);
    out[8] = tex2Dgather(plane, 1.0f, 1.0f, 0).y;
    out[9] = tex2DLod(plane, 1.5f, 0.5f, 0.0f);
    out[10] = tex2DGrad(plane, 2.5f, 0.5f, make_float2(0, 0), make_float2(0, 0));
}

// What keeps the references out of constant memory.
#ifdef ROUNDABOUT
typedef texture<float, 2> Image;
static Image second;

template <class T, cudaTextureReadMode mode> __device__ T pick(texture<T, 2, mode> from) { return tex2D<T>(from, 2, 1); }

__global__ void by_value(float* out, int surface) { *out = pick(plane) + pick(second) * surface; }
#endif
