#include "../common/pixel.h"

// A mirror ball of `radius` pixels, seen along +z. A direction need not have length 1.
__global__ void mirror_ball(cudaTextureObject_t world, float4* out, int2 size, float radius) {
    int x, y;
    if (!find_pixel(size, x, y)) return;

    float right = x + 0.5f - size.x / 2.0f, up = size.y / 2.0f - (y + 0.5f);
    float depth_squared = radius * radius - right * right - up * up;
    float3 ray = {right, up, (float)size.y};
    if (depth_squared > 0) {
        float depth = sqrtf(depth_squared);
        ray = {2 * depth * right, 2 * depth * up, radius * radius - 2 * depth_squared};
    }
    out[y * size.x + x] = texCubemap<float4>(world, ray.x, ray.y, ray.z);
}
