// The kernels of imaging.rs.

template <class T> struct Image {
    T* data;
    size_t pitch_bytes;
    int width, height;

    __device__ T& at(int x, int y) const { return ((T*)((char*)data + y * pitch_bytes))[x]; }
};

// A struct with padding after its first field and after its last.
template <class T> struct Sampled {
    char mirrored;
    cudaTextureObject_t texture;
    int width;
};

// Each takes a thread for each pixel of `to`.
template <class T> __global__ void add(Image<const T> from, Image<T> to) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < min(from.width, to.width) && y < min(from.height, to.height)) to.at(x, y) += from.at(x, y);
}

template <class T> __global__ void fetch(Sampled<T> from, Image<T> to) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= to.width || y >= to.height) return;
    to.at(x, y) = tex2D<T>(from.texture, (from.mirrored ? from.width - 1 - x : x) + 0.5f, y + 0.5f);
}

#define PIXEL(T) \
    template __global__ void add<T>(Image<const T>, Image<T>); \
    template __global__ void fetch<T>(Sampled<T>, Image<T>);

PIXEL(unsigned char)
PIXEL(float)

// With nothing but templates in a file, NVRTC puts its process id in the PTX.
__global__ void nothing() {}
