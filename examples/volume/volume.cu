#include "../common/pixel.h"

// Parallel rays, in the volume's coordinates from 0 to 1.
struct Camera {
    float3 corner, right, down, ahead;
    int steps;
};

__global__ void cast(cudaTextureObject_t density, cudaTextureObject_t table, Camera camera,
                     float4 background, float4* out, int2 size) {
    int x, y;
    if (!find_pixel(size, x, y)) return;

    // Back to front: each sample hides a share of what is behind it, and adds its own light.
    float4 seen = background;
    for (int step = camera.steps - 1; step >= 0; step--) {
        float u = camera.corner.x + x * camera.right.x + y * camera.down.x + step * camera.ahead.x;
        float v = camera.corner.y + x * camera.right.y + y * camera.down.y + step * camera.ahead.y;
        float w = camera.corner.z + x * camera.right.z + y * camera.down.z + step * camera.ahead.z;
        float4 sample = tex1D<float4>(table, tex3D<float>(density, u, v, w));
        seen = add_scaled(sample, 1 - sample.w, seen);
    }
    out[y * size.x + x] = seen;
}
