// Each thread moves one texel of a row.

struct Job { cudaTextureObject_t from; float* out; };
struct Image { const float* data; size_t pitch; int width, height; };

__global__ void fetch(cudaTextureObject_t from, float* out) { out[threadIdx.x] = tex2D<float>(from, threadIdx.x, 0); }

__global__ void fetch_job(Job job) { job.out[threadIdx.x] = tex2D<float>(job.from, threadIdx.x, 0); }

__global__ void last_row(Image image, float* out) {
    out[threadIdx.x] = image.data[(image.height - 1) * image.pitch / sizeof(float) + threadIdx.x];
}

__global__ void lift(cudaTextureObject_t from, float4* vertices) {
    vertices[threadIdx.x] = make_float4(threadIdx.x, 0, tex2D<uchar4>(from, threadIdx.x, 0).x, 1);
}
