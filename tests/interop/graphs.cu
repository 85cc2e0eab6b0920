extern "C" __global__ void accumulate(cudaTextureObject_t image, float* sums) {
    sums[threadIdx.x] += tex2D<float>(image, threadIdx.x + 0.5f, 0.5f);
}
