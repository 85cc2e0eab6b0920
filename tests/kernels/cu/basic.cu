// Kernels and globals in each of the ways that C++ can name them.

__constant__ float taps[17];
__device__ float neighbour = 7;
__device__ float3 twelve_bytes;
static __constant__ int hidden[2] = {3, 4};
namespace filt { __constant__ float taps[3]; }

struct Settings { float gain; int count; };
__constant__ Settings settings;
__device__ int launches;

extern "C" __global__ void fill(float* out, float value, int count, int step, float bias) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) out[i] = value + i * step + bias;
}

extern "C" __global__ void read_globals(float* out) {
    out[0] = taps[16] + filt::taps[2] + hidden[1] + settings.gain * settings.count;
    launches += 1;
}

__global__ void blur(float* data, int count) {
    if (threadIdx.x < count) data[threadIdx.x] *= 0.5f;
}

__global__ void add(const float* __restrict__ from, float* to) { *to += *from; }
__global__ void add(const int* from, int* to) { *to += *from; }

template <class T> __global__ void scale(T* data, T by) { data[threadIdx.x] *= by; }
template __global__ void scale(float*, float);

namespace ns {
template <class T, int N> __global__ void scale(T* data) { data[threadIdx.x] *= N; }
template __global__ void scale<unsigned, 3>(unsigned*);
}

static __global__ void internal(int* out) { *out = 1; }
namespace { __global__ void anonymous(int* out) { *out = 2; } }

__global__ void vectors(float4* out, float4 a, uchar3 b, Settings c, bool d, size_t e) {
    *out = make_float4(a.w, b.z, c.gain + c.count, d + e);
}

__global__ void sample(cudaTextureObject_t from, float* out) { *out = tex1D<float>(from, 1.5f); }

struct Job { cudaTextureObject_t from; float* out; };
__global__ void indirect(Job job) { *job.out = tex1D<float>(job.from, 1.5f); }

__constant__ cudaTextureObject_t stored;
__global__ void sample_stored(float* out) { *out = tex1D<float>(stored, 1.5f); }

#define FOUR(p) int p##0, int p##1, int p##2, int p##3
#define SUM(p) p##0 + p##1 + p##2 + p##3
__global__ void many(int* out, FOUR(a), FOUR(b), FOUR(c), FOUR(d), FOUR(e), FOUR(f), FOUR(g), int x, int y, int z) {
    *out = SUM(a) + SUM(b) + SUM(c) + SUM(d) + SUM(e) + SUM(f) + SUM(g) + x + y + 1000 * z;
}

__global__ void __launch_bounds__(64) bounded() {}

__global__ void last_shared(int* out, int count) {
    extern __shared__ int tile[];
    for (int i = threadIdx.x; i < count; i += blockDim.x) tile[i] = i;
    __syncthreads();
    *out = tile[count - 1];
}
