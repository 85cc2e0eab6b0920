#include "../common/pixel.h"

// The Catmull-Rom weight of a texel whose centre is `offset` away.
__device__ float weight(float offset) {
    float d = fabsf(offset);
    return d < 1 ? (1.5f * d - 2.5f) * d * d + 1 : ((2.5f - 0.5f * d) * d - 4) * d + 2;
}

// Enlarges `image` by `zoom`. Left of column `split` it takes the nearest texel, for comparison.
__global__ void enlarge(cudaTextureObject_t image, float zoom, int split, float4* out, int2 size) {
    int x, y;
    if (!find_pixel(size, x, y)) return;

    float u = (x + 0.5f) / zoom, v = (y + 0.5f) / zoom;
    float4 sum = {0, 0, 0, 0};
    for (int i = 0; i < 16; i++) {
        float column = floorf(u - 1.5f) + i % 4 + 0.5f, row = floorf(v - 1.5f) + i / 4 + 0.5f;
        float4 texel = tex2D<float4>(image, column, row);
        sum = add_scaled(sum, weight(column - u) * weight(row - v), texel);
    }
    out[y * size.x + x] = x < split ? tex2D<float4>(image, u, v) : sum;
}
