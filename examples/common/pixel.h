// What the gallery's kernels share.
#pragma once

// Finds this thread's pixel, and says whether it lies inside `size`.
__device__ inline bool find_pixel(int2 size, int& x, int& y) {
    x = blockIdx.x * blockDim.x + threadIdx.x;
    y = blockIdx.y * blockDim.y + threadIdx.y;
    return x < size.x && y < size.y;
}

// sum + weight * colour
__device__ inline float4 add_scaled(float4 sum, float weight, float4 colour) {
    return {sum.x + weight * colour.x, sum.y + weight * colour.y, sum.z + weight * colour.z,
            sum.w + weight * colour.w};
}
