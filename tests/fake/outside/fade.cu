// Reads `count` evenly spaced points of a gradient, and scales them.

__constant__ float gain;

extern "C" __global__ void fade(cudaTextureObject_t gradient, float* out, int count) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) out[i] = gain * tex1D<float>(gradient, (i + 0.5f) / count);
}
