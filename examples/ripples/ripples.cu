// Places a side x side grid of vertices on water into which two stones have fallen.

__device__ float ring(float x, float z, float seconds) {
    float reach = hypotf(x, z);
    return 0.09f * __cosf(26 * reach - 7 * seconds) * __expf(-1.7f * reach);
}

extern "C" __global__ void ripples(float4* vertices, int side, float seconds) {
    int column = blockIdx.x * blockDim.x + threadIdx.x;
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    if (column >= side || row >= side) return;

    float x = 2.0f * column / (side - 1) - 1, z = 2.0f * row / (side - 1) - 1;
    float y = ring(x + 0.4f, z - 0.2f, seconds) + ring(x - 0.45f, z + 0.25f, seconds);
    vertices[row * side + column] = make_float4(x, y, z, 1);
}
