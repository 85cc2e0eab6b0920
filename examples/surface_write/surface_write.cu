#include "../common/pixel.h"

// A cell moves on to the next of `states` if one of its four neighbours is in it.
__global__ void advance(cudaTextureObject_t before, cudaSurfaceObject_t after, int2 size,
                        int states) {
    int x, y;
    if (!find_pixel(size, x, y)) return;

    auto cell = [&](int dx, int dy) {
        return tex2D<int>(before, (x + dx + 0.5f) / size.x, (y + dy + 0.5f) / size.y);
    };
    int state = cell(0, 0), next = (state + 1) % states;
    if (cell(-1, 0) == next || cell(1, 0) == next || cell(0, -1) == next || cell(0, 1) == next) {
        state = next;
    }
    surf2Dwrite(state, after, x * sizeof(int), y);  // A surface takes x in bytes.
}
