// Kernels for timing the host side.

extern "C" __global__ void add(const float* a, const float* b, float* sum, int count) {
    int at = blockIdx.x * blockDim.x + threadIdx.x;
    if (at < count) sum[at] = a[at] + b[at];
}

// Adds `input[0]` to `total` after about `nanoseconds`, as a stand-in for real work on `input`.
extern "C" __global__ void digest(const unsigned* input, unsigned* total, int nanoseconds) {
    unsigned long long start, now;
    asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(start));
    do {
        asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(now));
    } while (now - start < nanoseconds);
    *total += *(const volatile unsigned*)input;
}

__constant__ float taps[17];
__constant__ cudaTextureObject_t bound;
