#include "../common/pixel.h"

// Turns `image` about its centre. `turn` is the cosine and sine, times the source's pixels per pixel.
__global__ void rotate(cudaTextureObject_t image, float4* out, int2 size, float2 turn) {
    int x, y;
    if (!find_pixel(size, x, y)) return;

    float dx = x + 0.5f - size.x / 2.0f, dy = y + 0.5f - size.y / 2.0f;
    float u = size.x / 2.0f + dx * turn.x - dy * turn.y;
    float v = size.y / 2.0f + dx * turn.y + dy * turn.x;
    out[y * size.x + x] = tex2D<float4>(image, u, v);
}
