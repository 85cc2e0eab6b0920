// What the interpreter is timed on.

const int TILE = 16;

// c = a b, for square matrices whose side is a multiple of TILE.
extern "C" __global__ void product(const float* a, const float* b, float* c, int side) {
    __shared__ float left[TILE][TILE], right[TILE][TILE];
    int x = threadIdx.x, y = threadIdx.y;
    int row = blockIdx.y * TILE + y, column = blockIdx.x * TILE + x;
    float sum = 0;
    for (int start = 0; start < side; start += TILE) {
        left[y][x] = a[row * side + start + x];
        right[y][x] = b[(start + y) * side + column];
        __syncthreads();
        for (int k = 0; k < TILE; k++) sum += left[y][k] * right[k][x];
        __syncthreads();
    }
    c[row * side + column] = sum;
}

// Turns an image about its centre.
extern "C" __global__ void warp(cudaTextureObject_t image, float4* out, int2 size, float2 turn) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= size.x || y >= size.y) return;
    float dx = x + 0.5f - size.x / 2, dy = y + 0.5f - size.y / 2;
    float u = size.x / 2 + dx * turn.x - dy * turn.y, v = size.y / 2 + dx * turn.y + dy * turn.x;
    out[y * size.x + x] = tex2D<float4>(image, u, v);
}

extern "C" __global__ void saxpy(float a, const float* x, float* y, int count) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) y[i] += a * x[i];
}

// Adds up `values` with shuffles, and then in whichever block ends last.
extern "C" __global__ void total(const int* values, int count, int* sums, unsigned* ended) {
    int i = blockIdx.x * blockDim.x + threadIdx.x, sum = i < count ? values[i] : 0;
    for (int step = 16; step > 0; step /= 2) sum += __shfl_down_sync(~0u, sum, step);
    if (threadIdx.x > 0) return;
    sums[blockIdx.x] = sum;
    __threadfence();
    if (atomicAdd(ended, 1) + 1 < gridDim.x) return;
    for (int block = 1; block < gridDim.x; block++) sums[0] += sums[block];
}
