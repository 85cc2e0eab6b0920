#include "../common/pixel.h"

// Sets each texel of `smaller` to the rounded mean of the four that it covers in `larger`.
__global__ void halve(cudaTextureObject_t larger, cudaSurfaceObject_t smaller, int2 size) {
    int x, y;
    if (!find_pixel(size, x, y)) return;

    int4 sum = {2, 2, 2, 2};
    for (int i = 0; i < 4; i++) {
        uchar4 texel = tex2D<uchar4>(larger, 2 * x + i % 2, 2 * y + i / 2);
        sum = {sum.x + texel.x, sum.y + texel.y, sum.z + texel.z, sum.w + texel.w};
    }
    uchar4 mean = make_uchar4(sum.x / 4, sum.y / 4, sum.z / 4, sum.w / 4);
    surf2Dwrite(mean, smaller, x * sizeof(uchar4), y);
}

// A floor that runs to the horizon. Each square takes one of `count` textures of `side` texels.
__global__ void pave(const cudaTextureObject_t* table, int count, int side, float4* out, int2 size) {
    int x, y;
    if (!find_pixel(size, x, y)) return;

    float below = y + 24.5f;
    float u = 1.5f * (x + 0.5f - size.x / 2.0f) / below, v = 3.0f * size.y / below;
    cudaTextureObject_t square = table[abs((int)floorf(u) + (int)v) % count];
    // From one row to the next, v changes by v / below.
    out[y * size.x + x] = tex2DLod<float4>(square, u, v, log2f(side * v / below));
}
