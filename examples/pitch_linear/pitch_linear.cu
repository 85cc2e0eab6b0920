#include "../common/pixel.h"

// Shifts a repeating image by `by` texels. Transposed, neighbouring threads read down a column.
__global__ void shift(cudaTextureObject_t image, int* out, int2 size, int2 by, bool transposed) {
    int x, y;
    if (!find_pixel(size, x, y)) return;

    float u = ((transposed ? y : x) + by.x + 0.5f) / size.x;
    float v = ((transposed ? x : y) + by.y + 0.5f) / size.y;
    out[y * size.x + x] = tex2D<int>(image, u, v);
}
