// A whole program as CUDA 8 took it: it stretches an image through a texture reference, tints it from a
// table, and sums the result. No toolkit of today compiles it. `main.rs` runs it unchanged.

#include <cuda_runtime.h>
#include <texture_fetch_functions.h>

#include <cstdio>
#include <vector>

typedef texture<unsigned char, 2, cudaReadModeNormalizedFloat> Image;
Image source;
__constant__ float tint[2];

template <int ZOOM> __global__ void stretch(float* out, int width, int height) {
    int x = mul24(blockIdx.x, blockDim.x) + threadIdx.x, y = mul24(blockIdx.y, blockDim.y) + threadIdx.y;
    if (x >= width || y >= height) return;
    float grey = tex2D(source, (x + 0.5f) / ZOOM, (y + 0.5f) / ZOOM);
    out[y * width + x] = saturate(tint[0] + tint[1] * grey);
}

__device__ double atomicAdd(double* to, double value) {
    unsigned long long *word = (unsigned long long*)to, seen = 0, before;
    do {
        before = seen;
        seen = atomicCAS(word, before, __double_as_longlong(__longlong_as_double(before) + value));
    } while (seen != before);
    return __longlong_as_double(seen);
}

__global__ void sum(const float* values, int count, double* total) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float mine = i < count ? values[i] : 0;
    for (int step = 16; step > 0; step /= 2) mine += __shfl_down(mine, step);
    if (threadIdx.x % 32 == 0) atomicAdd(total, (double)mine);
}

int main() {
    const int width = 20, height = 12, count = 4 * width * height;
    std::vector<unsigned char> pixels(width * height);
    for (int i = 0; i < width * height; i++) pixels[i] = i;

    cudaDeviceProp device;
    cudaGetDeviceProperties(&device, 0);
    printf("%s at %d kHz\n", device.name, device.clockRate);

    cudaArray* array;
    cudaMallocArray(&array, &source.channelDesc, width, height);
    cudaMemcpyToArray(array, 0, 0, pixels.data(), pixels.size(), cudaMemcpyHostToDevice);
    source.addressMode[0] = source.addressMode[1] = cudaAddressModeWrap;
    source.filterMode = cudaFilterModePoint;
    source.normalized = false;
    cudaBindTextureToArray(source, array);
    const float levels[] = {-0.25f, 1.5f};
    cudaMemcpyToSymbol(tint, levels, sizeof levels);

    float* out;
    double *total, result;
    cudaMalloc(&out, count * sizeof(float));
    cudaMalloc(&total, sizeof(double));
    cudaMemset(total, 0, sizeof(double));
    stretch<2><<<dim3(3, 2), dim3(16, 16)>>>(out, 2 * width, 2 * height);
    sum<<<(count + 63) / 64, 64>>>(out, count, total);
    cudaThreadSynchronize();
    cudaMemcpy(&result, total, sizeof result, cudaMemcpyDeviceToHost);
    printf("sum %.2f\n", result);

    cudaUnbindTexture(source);
    cudaFreeArray(array);
    cudaThreadExit();
}
