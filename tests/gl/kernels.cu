// Each runs one thread for each texel of a box of floats. `kind` is 0 for a 2D array, 1 for a 3D
// one, 2 for a layered one and 3 for a cubemap.

extern "C" __global__ void paint(cudaSurfaceObject_t image, int kind) {
    int x = blockIdx.x, y = blockIdx.y, z = blockIdx.z;
    float number = (z * gridDim.y + y) * gridDim.x + x;
    if (kind == 0) surf2Dwrite(number, image, 4 * x, y);
    if (kind == 1) surf3Dwrite(number, image, 4 * x, y, z);
    if (kind == 2) surf2DLayeredwrite(number, image, 4 * x, y, z);
    if (kind == 3) surfCubemapwrite(number, image, 4 * x, y, z);
}

extern "C" __global__ void fetch(cudaTextureObject_t image, int kind, float* out) {
    int x = blockIdx.x, y = blockIdx.y, z = blockIdx.z;
    out += (z * gridDim.y + y) * gridDim.x + x;
    if (kind == 0) *out = tex2D<float>(image, x, y);
    if (kind == 1) *out = tex3D<float>(image, x, y, z);
    if (kind == 2) *out = tex2DLayered<float>(image, x, y, z);
}

// Takes some milliseconds, and then writes one word.
extern "C" __global__ void dawdle(int* out, int value) {
    for (long long start = clock64(); clock64() - start < 20000000;) {}
    *out = value;
}
