#include "../common/pixel.h"

// Fills each square of `cell` pixels with the layer that `map` names for it.
__global__ void lay_tiles(cudaTextureObject_t tiles, const int* map, int cell, float4* out,
                          int2 size) {
    int x, y;
    if (!find_pixel(size, x, y)) return;

    int layer = map[y / cell * (size.x / cell) + x / cell];
    float u = (x % cell + 0.5f) / cell, v = (y % cell + 0.5f) / cell;
    out[y * size.x + x] = tex2DLayered<float4>(tiles, u, v, layer);
}
