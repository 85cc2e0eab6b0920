// Each kernel is launched as one block.

__constant__ unsigned offset;
__constant__ cudaTextureObject_t bound;

__device__ inline unsigned long long nanoseconds() {
    unsigned long long now;
    asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(now) : : "memory");
    return now;
}

// Whatever is queued behind this is still waiting while the host goes on.
extern "C" __global__ void linger(unsigned microseconds) {
    for (auto start = nanoseconds(); nanoseconds() - start < 1000ull * microseconds;) {}
}

extern "C" __global__ void add(const unsigned* from, unsigned* to, unsigned count) {
    unsigned i = threadIdx.x;
    if (i < count) to[i] = from[i] + offset;
}

extern "C" __global__ void fetch(cudaTextureObject_t from, unsigned* to, unsigned count) {
    unsigned i = threadIdx.x;
    if (i < count) to[i] = tex2D<unsigned>(from, i, 0);
}

extern "C" __global__ void fetch_bound(unsigned* to, unsigned count) {
    unsigned i = threadIdx.x;
    if (i < count) to[i] = tex2D<unsigned>(bound, i, 0);
}

extern "C" __global__ void paint(const unsigned* from, cudaSurfaceObject_t to, unsigned count) {
    unsigned i = threadIdx.x;
    if (i < count) surf2Dwrite(from[i], to, 4 * i, 0);
}

extern "C" __global__ void flag_stale(
    const unsigned char* bytes, unsigned count, unsigned expected, unsigned* stale
) {
    #pragma unroll 1
    for (unsigned i = threadIdx.x; i < count; i += blockDim.x)
        if (bytes[i] != expected) *stale = 1;
}

extern "C" __global__ void insist(unsigned truth) {
    assert(truth);
}

extern "C" __global__ void fetch_ends(cudaTextureObject_t from, unsigned* to, unsigned height) {
    unsigned i = threadIdx.x;
    if (i < 2) to[i] = tex2D<unsigned>(from, 0, i * (height - 1));
}
