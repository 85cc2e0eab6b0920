// Every kernel here takes the same arguments, and runs as 4 blocks of 64 threads with 64 bytes of
// dynamic shared memory. Each buffer has an element for each thread: `in` holds its index, `out` holds
// 0, and `fresh` has never been written. The images are 16 x 16.

#define KERNEL(name)                                                                               \
    extern "C" __global__ void name(const int* in, int* out, int* fresh, cudaTextureObject_t floats, \
                                    cudaTextureObject_t bytes, cudaTextureObject_t blank,          \
                                    cudaTextureObject_t linear, cudaSurfaceObject_t surface)

#define T ((int)threadIdx.x)
#define I ((int)(blockIdx.x * blockDim.x + threadIdx.x))
#define ALL 0xffffffffu
#define EXPECT(condition) (assert(condition), out[I] = 1)
