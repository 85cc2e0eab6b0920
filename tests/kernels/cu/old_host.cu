
// Host code for `legacy.cu`, with each way in which old programs bound its references.

#include <cuda.h>
#include <cuda_texture_types.h>

template <class T, int N, cudaTextureReadMode mode> void release(texture<T, N, mode>& which) { cudaUnbindTexture(which); }

struct Window { unsigned texture, surface; };

#pragma nv_diag_suppress 2381
void fail() throw(int);

int main() {
    register cudaPointerAttributes pointer;
    pointer.memoryType = cudaMemoryTypeDevice;
    cudaPointerGetAttributes(&pointer, 0);
    cudaArray* array = 0;
    cudaMipmappedArray_t levels = 0;
    float* data = 0;
    size_t offset;
    cudaChannelFormatDesc channels = cudaCreateChannelDesc<float>();

    plane.addressMode[0] = cudaAddressModeClamp;
    plane.filterMode = plane.mipmapFilterMode = cudaFilterModeLinear;
    plane.normalized = second.sRGB = true;
    plane.maxMipmapLevelClamp = 3;
    cudaBindTextureToArray(plane, array);
    cudaBindTextureToArray(second, array, channels);
    cudaBindTextureToArray(&plane, array, &plane.channelDesc);
    cudaBindTextureToMipmappedArray(plane, levels, channels);
    cudaBindTexture(0, by_index, data);
    cudaBindTexture(NULL, by_index, data, channels, 64);
    cudaBindTexture<int2, 1, cudaReadModeElementType>(&offset, by_index, data, 64);
    cudaBindTexture2D(&offset, &plane, data, &channels, 4, 4, 512);
    cudaGetTextureAlignmentOffset(&offset, by_index);
    cudaBindSurfaceToArray(canvas, array, channels);

    const textureReference* found;
    cudaGetTextureReference(&found, "plane");
    const_cast<textureReference*>(found)->normalized = 0;
    cudaUnbindTexture(found);
    release(colour);

    struct cudaDeviceProp device;
    CUcontext context;
    cudaGetDeviceProperties(&device, 0);
    CUresult made = cuCtxCreate(&context, 0, 0);
    cudaMemPrefetchAsync(data, 64, 0);
    cudaConfigureCall(1, 1);
    cudaLaunch(none);
    cudaThreadSetLimit(cudaLimitStackSize, device.deviceOverlap + device.computeMode + made);
    return cudaThreadSynchronize() + cudaThreadExit();
}
