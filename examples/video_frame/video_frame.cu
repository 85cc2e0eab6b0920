#include "../common/pixel.h"

// Turns a frame's two planes into colours, by BT.709 with video levels. The chroma plane has half
// the size, and the texture unit blends it up to the luma's.
__global__ void to_rgb(cudaTextureObject_t luma, cudaTextureObject_t chroma, float4* out, int2 size) {
    int x, y;
    if (!find_pixel(size, x, y)) return;

    float light = (tex2D<float>(luma, x + 0.5f, y + 0.5f) * 255 - 16) / 219;
    float2 stored = tex2D<float2>(chroma, (x + 0.5f) / 2, (y + 0.5f) / 2);
    float blue = (stored.x * 255 - 128) / 224, red = (stored.y * 255 - 128) / 224;
    out[y * size.x + x] = {light + 1.5748f * red, light - 0.1873f * blue - 0.4681f * red,
                           light + 1.8556f * blue, 1};
}
