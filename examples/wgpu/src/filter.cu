// Twists `image` about its centre. The texture unit blends the four texels around each point.
extern "C" __global__ void swirl(cudaTextureObject_t image, cudaSurfaceObject_t out, int2 size) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= size.x || y >= size.y) return;

    float dx = x + 0.5f - size.x / 2.0f, dy = y + 0.5f - size.y / 2.0f;
    float inside = fmaxf(0.0f, 1.0f - sqrtf(dx * dx + dy * dy) / (0.6f * size.y));
    float sine = __sinf(3.0f * inside * inside), cosine = __cosf(3.0f * inside * inside);
    float4 colour = tex2D<float4>(image, size.x / 2.0f + dx * cosine - dy * sine,
                                  size.y / 2.0f + dx * sine + dy * cosine);

    auto byte = [](float unit) { return (unsigned char)(unit * 255.0f + 0.5f); };
    uchar4 pixel = {byte(colour.x), byte(colour.y), byte(colour.z), 255};
    surf2Dwrite(pixel, out, x * sizeof(uchar4), y);  // A surface takes x in bytes.
}
